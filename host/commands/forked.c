#include "forked.h"

#include "core.h"
#include "guard/trap.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Glances are counted, not seconds, so that a process that was stopped is not taken for stuck. */
enum { GLANCE_MILLISECONDS = 1, GLANCES_UNTIL_STUCK = 2000, READ_SIZE = 64 * 1024 };
/* The workers come first. */
enum { NICENESS = 10 };

/* The child's exit status. What it has written is more of the reply, or the reason to refuse. */
typedef enum outcome { ANSWERED = 80, REFUSED, NO_ANSWER } outcome;

typedef struct question {
    wk_plugin *caller;
    wk_answer_fn *answer;
    const void *argument;
    wk_reply *reply;
} question;

/* Only the forking thread lives on, so the child must not need the workers, nor the log, whose
 * locks another thread may have held. Signals from outside are the server's. */
static void settle_in_child(wk_host *host)
{
    sigset_t outside;
    sigemptyset(&outside);
    sigaddset(&outside, SIGINT);
    sigaddset(&outside, SIGTERM);
    sigaddset(&outside, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &outside, NULL);
    renew_pulses();
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    pthread_mutex_init(&host->log_lock, NULL);
    host->log = NULL;
    host->program.show_progress = NULL;
    host->workers.count = 1;
    host->pace.next_due = 0;
    host->is_forked = true;
}

static outcome answer_in_child(const question *asked, pid_t parent, int descriptor)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        return NO_ANSWER;
    }
    wk_host *host = host_of(asked->caller);
    settle_in_child(host);
    uint32_t faults = host->clock.faults;
    reply_mark before = reply_get_mark(asked->reply);
    bool ok = asked->answer(asked->caller, asked->argument, asked->reply) == WK_OK;
    const char *text = ok ? reply_since(asked->reply, before) : buffer_text(&host->failure);
    if (host->clock.faults != faults || dprintf(descriptor, "%s", text) < 0) {
        return NO_ANSWER;
    }
    return ok ? ANSWERED : REFUSED;
}

/* False if the child has stopped using the processor, as when it waits for one of a mod's threads.
 */
static bool read_answer(const question *asked, pid_t child, int descriptor)
{
    clockid_t childs_clock = CLOCK_MONOTONIC;
    clock_getcpuclockid(child, &childs_clock);
    int64_t used_before = 0;
    for (uint32_t idle_glances = 0; idle_glances < GLANCES_UNTIL_STUCK;) {
        keep_time(asked->caller);
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, GLANCE_MILLISECONDS) > 0) {
            char bytes[READ_SIZE];
            ssize_t size = TEMP_FAILURE_RETRY(read(descriptor, bytes, sizeof bytes));
            if (size <= 0) {
                return size == 0;
            }
            reply_continue(asked->reply, bytes, (size_t)size);
        }
        int64_t used = clock_nanoseconds(childs_clock);
        idle_glances = used == used_before ? idle_glances + 1 : 0;
        used_before = used;
    }
    return false;
}

static outcome await_child(const question *asked, pid_t child, int descriptor)
{
    bool whole = read_answer(asked, child, descriptor);
    if (!whole) {
        kill(child, SIGKILL);
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return whole && WIFEXITED(status) ? (outcome)WEXITSTATUS(status) : NO_ANSWER;
}

static outcome ask_child(const question *asked)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NO_ANSWER;
    }
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        _exit((int)answer_in_child(asked, parent, ends[1]));
    }
    close(ends[1]);
    outcome result = child > 0 ? await_child(asked, child, ends[0]) : NO_ANSWER;
    close(ends[0]);
    return result;
}

/* A mod that has crashed or hung in the child does so again here, where it is named and taken out.
 */
wk_status ask_copy(wk_plugin *caller, wk_answer_fn *answer, const void *argument, wk_reply *reply)
{
    wk_host *host = host_of(caller);
    if (!pace_can_tick(host)) {
        return answer(caller, argument, reply);
    }
    reply_mark before = reply_get_mark(reply);
    outcome result = ask_child(&(question){caller, answer, argument, reply});
    if (result == ANSWERED) {
        return WK_OK;
    }
    if (result == REFUSED) {
        host_fail(host, "%s", reply_since(reply, before));
    }
    reply_rewind(reply, before);
    if (result == REFUSED) {
        return WK_FAILED;
    }
    host_log(host, WK_WARNING, "a copy of the server gave no answer, so the world waits for one");
    return answer(caller, argument, reply);
}
