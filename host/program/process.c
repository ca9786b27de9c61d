/* The standard streams and the signals. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <termios.h>
#include <unistd.h>

static wk_host *_Atomic stoppable;
static atomic_bool interrupted;
static atomic_bool reload_requested;
static atomic_bool began_on_terminal;

void prepare_process(void)
{
    /* The next file to be opened would take a closed stream's number, and get its text. Opened the
     * wrong way round, the stand-in fails as the closed stream would. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) {
            _exit((int)complain(WK_EXIT_FINDINGS, "cannot open /dev/null: %s", strerror(errno)));
        }
    }
    /* A closed pipe and a file's size limit are to fail a write, and not end us before the save. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void request_stop(int signal_number)
{
    (void)signal_number;
    interrupted = true;
    wk_host *host = stoppable;
    if (host) {
        wk_host_stop(host); /* NOLINT(bugprone-signal-handler): it only sets a flag */
    }
}

/* SIGHUP also comes when the terminal closes, and then nobody is left to stop the server. */
static void request_reload(int signal_number)
{
    int outer = errno;
    struct termios unused;
    if (began_on_terminal && tcgetattr(STDERR_FILENO, &unused) != 0) {
        request_stop(signal_number);
    } else {
        reload_requested = true;
    }
    errno = outer;
}

static bool is_ignored(int signal_number)
{
    struct sigaction now;
    return sigaction(signal_number, NULL, &now) == 0 && now.sa_handler == SIG_IGN;
}

void stop_on_signals(wk_host *host, bool reloads)
{
    stoppable = host;
    if (!host) {
        return;
    }
    began_on_terminal = isatty(STDERR_FILENO);
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action = (struct sigaction){.sa_handler = reloads ? request_reload : request_stop,
                                .sa_flags = SA_RESTART};
    if (reloads || !is_ignored(SIGHUP)) { /* as it is under nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool was_interrupted(void)
{
    return interrupted;
}

bool take_reload_request(void)
{
    return atomic_exchange(&reload_requested, false);
}

wk_exit finish_output(wk_exit status)
{
    int error = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout)) {
        return status;
    }
    /* A reader that has left, as `head` does, needs no message. */
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) <= 0 || !(output.revents & POLLERR)) {
        complain(status, "cannot write to standard output%s%s", error ? ": " : "",
                 error ? strerror(error) : "");
    }
    return status == WK_EXIT_OK ? WK_EXIT_FINDINGS : status;
}
