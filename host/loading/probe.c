#include "probe.h"

#include "core.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_VERDICT = 1024, GLANCE_MILLISECONDS = 5 };

/* The wait is in wall time, which a busy machine stretches. */
#define LEAST_PROBE_SECONDS 3.0

/* Gives an error number, or zero. A plain fork of a threaded process can hang in dlopen. */
static int spawn_probe(const char *probe, const char *path, int verdict, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, verdict, VERDICT_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {(char *)probe, (char *)path, NULL};
    int error = posix_spawn(child, probe, &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* False if the time ran out. */
static bool await_verdict(wk_host *host, int descriptor, double seconds)
{
    struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
    double deadline = monotonic_seconds() + seconds;
    while (poll(&waiting, 1, GLANCE_MILLISECONDS) <= 0) {
        if (monotonic_seconds() > deadline) {
            return false;
        }
        tick_if_due(host);
    }
    return true;
}

static bool judge_probe(wk_host *host, pid_t child, int descriptor, buffer *problem)
{
    double seconds = fmax(host->plugins.timeout, LEAST_PROBE_SECONDS);
    bool in_time = await_verdict(host, descriptor, seconds);
    if (!in_time) {
        kill(child, SIGKILL);
    }
    /* The verdict is one write, so one read has it all. */
    char verdict[LONGEST_VERDICT] = "";
    bool answered = in_time && read(descriptor, verdict, sizeof verdict - 1) > 0;
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    bool passed = strcmp(verdict, VERDICT_PASSED) == 0;
    if (!in_time) {
        buffer_format(problem, "hung for %g s in a trial load, in a constructor or destructor",
                      seconds);
    } else if (!answered) {
        buffer_format(problem,
                      "crashed in a trial load (%s): it is damaged, or a constructor or destructor "
                      "is at fault",
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it ended the process");
    } else if (!passed) {
        buffer_add(problem, verdict);
    }
    return passed;
}

bool passes_probe(wk_host *host, const char *path, buffer *problem)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        buffer_format(problem, "cannot be tried: %s", strerror(errno));
        return false;
    }
    buffer probe = {0};
    buffer_format(&probe, "%s/lib/wildkin/wildkin-probe", host->prefix);
    pid_t child = 0;
    int error = spawn_probe(probe.bytes, path, ends[1], &child);
    close(ends[1]);
    if (error) {
        buffer_format(problem, "cannot be tried: %s: %s", probe.bytes, strerror(error));
    }
    bool passed = !error && judge_probe(host, child, ends[0], problem);
    close(ends[0]);
    buffer_free(&probe);
    return passed;
}
