#include "broker.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LISTENING "Listening for client connections on 127.0.0.1:"

enum { PATIENCE_SECONDS = 120, NAP_MS = 10 };

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void keep_waiting(double since, const char *awaited)
{
    if (seconds_now() - since > PATIENCE_SECONDS) {
        fail_msg("gave up waiting for %s", awaited);
    }
    nats_Sleep(NAP_MS);
}

pid_t launch(const char *command, const char *log)
{
    const char *line =
        text_of("PATH=$PATH:/usr/sbin; exec %s </dev/null >>'%s' 2>&1", command, log);
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    assert_true(pid > 0);
    return pid;
}

void kill_program(pid_t *pid)
{
    int status = 0;
    if (*pid > 0) {
        kill(*pid, SIGKILL);
        waitpid(*pid, &status, 0);
        *pid = 0;
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    }
}

/* It ends at once if an outgoing connection has its old port for the moment, so it is tried again.
 */
void restart_broker(broker *server)
{
    const char *log = write_file(server->folder, "log", "");
    const char *command = text_of("nats-server -a 127.0.0.1 -p %d -js -sd '%s' -c '%s/config'",
                                  server->port, server->folder, server->folder);
    server->pid = launch(command, log);
    for (double since = seconds_now(); !strstr(read_file(log), "Server is ready");) {
        keep_waiting(since, read_file(log));
        if (waitpid(server->pid, NULL, WNOHANG) > 0) {
            assert_contains(read_file(log), "address already in use");
            server->pid = launch(command, log);
        }
    }
    server->port = (int)strtol(strstr(read_file(log), LISTENING) + strlen(LISTENING), NULL, 10);
    server->url = text_of("nats://127.0.0.1:%d", server->port);
}

broker start_broker(const char *config)
{
    broker server = {.folder = scratch_folder(), .port = -1};
    write_file(server.folder, "config", text_of("server_name: test\n%s\n", config));
    restart_broker(&server);
    return server;
}
