/* A server under a service manager, whose socket the test stands in for. */
#include "operation.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000, TWO_LOOKS_MS = 2000 };

static int listen_at(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    assert_true(strlen(path) < sizeof address.sun_path);
    memcpy(address.sun_path, path, strlen(path));
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(manager, (const struct sockaddr *)&address, sizeof address), 0);
    return manager;
}

/* Empty if none comes in that time. */
static const char *next_news(int manager, int milliseconds)
{
    char news[64] = "";
    if (poll(&(struct pollfd){.fd = manager, .events = POLLIN}, 1, milliseconds) > 0) {
        assert_true(recv(manager, news, sizeof news - 1, 0) > 0);
    }
    return text_of("%s", news);
}

static void await_news(int manager, const char *wanted)
{
    for (const char *news = ""; strcmp(news, wanted) != 0;) {
        news = next_news(manager, PATIENCE_MS);
        assert_string_not_equal(news, "");
    }
}

/* The folder has its socket, pack and log. */
static pid_t serve(const char *folder, const char *script)
{
    write_file(folder, "script", script);
    run_result run = run_shell(
        "cd %s; NOTIFY_SOCKET=$PWD/notify WATCHDOG_USEC=60000000 TMPDIR=$PWD timeout -s KILL 300 "
        "sh -c 'echo $$ >pid; exec \"$@\"' - " PROGRAM
        " run --config /dev/null --threads 2 --pack . "
        "--set server.script=script --plugin " TEST_MOD("sleeper") " </dev/null >log 2>&1 & %s",
        folder, shell_await("pid", "[0-9]"));
    assert_int_equal(run.status, 0);
    return (pid_t)strtol(read_file(text_of("%s/pid", folder)), NULL, 10);
}

static void a_paused_server_is_ready_and_alive_until_it_stops(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_role(folder, "Idler", "'Instructions': [{}]");
    int manager = listen_at(text_of("%s/notify", folder));
    pid_t server = serve(folder, "pause");
    await_news(manager, "READY=1");
    await_news(manager, "WATCHDOG=1");
    await_news(manager, "WATCHDOG=1");
    kill(server, SIGTERM);
    await_news(manager, "STOPPING=1");
    close(manager);
}

static void a_callback_that_blocks_is_named_and_starves_the_watchdog(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_role(folder, "Dozer", "'Instructions': [{'Sensor': {'Type': 'Asleep'}}]");
    int manager = listen_at(text_of("%s/notify", folder));
    pid_t server = serve(folder, "spawn Dozer 0 0 0");
    run_shell("cd %s; %s", folder, shell_await("log", "has waited"));
    while (*next_news(manager, 0)) {
    }
    const char *late_news = next_news(manager, TWO_LOOKS_MS);
    kill(server, SIGKILL);
    assert_contains(read_file(text_of("%s/log", folder)),
                    "waited 5 s for plugin sleeper in matches of Sensor \"Asleep\", for entity 1");
    assert_string_equal(late_news, "");
    close(manager);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_server_is_ready_and_alive_until_it_stops),
        cmocka_unit_test(a_callback_that_blocks_is_named_and_starves_the_watchdog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
