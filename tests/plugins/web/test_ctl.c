/* `wildkin ctl` against a real server. */
#include "harness.h"

#include <stdio.h>
#include <string.h>

typedef struct server {
    const char *folder;
    FILE *log;
} server;

static run_result ctl(const server *to, const char *words)
{
    return run_shell("cd %s && " PROGRAM " ctl %s", to->folder, words);
}

static int start_server(void **state)
{
    static server started;
    started.folder = scratch_folder();
    write_file(started.folder, "wildkin.ini",
               "[server]\nthreads = 1\n[web]\nport = 0\ntoken_file = state/token\n"
               "[assets]\npack = " SOURCE_DIR "/assets/wilds\n");
    /* NOLINTNEXTLINE(cert-env33-c): the command is the test's own. */
    started.log =
        popen(text_of("cd %s && " PROGRAM " run --seconds 300 2>&1", started.folder), "r");
    char line[1024] = "";
    while (!strstr(line, "is running")) {
        assert_non_null(fgets(line, sizeof line, started.log));
        assert_lacks(line, "token=");
    }
    *state = &started;
    return ctl(&started, "pause").status;
}

static void json_is_the_reply_as_it_is(void **state)
{
    run_result spawned = ctl(*state, "spawn Sheep -5 0 0 as 'Old \"Ma\"' --format json");
    assert_int_equal(spawned.status, 0);
    assert_contains(spawned.out, "{\"ok\":true,\"ids\":[");
    assert_contains(ctl(*state, "--format json 'list Sheep'").out, "\"label\":\"Old \\\"Ma\\\"\"");
    run_result refused = ctl(*state, "get Nobody --format json");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.out, "{\"ok\":false,\"error\":");
}

static void text_is_for_people(void **state)
{
    ctl(*state, "spawn Wolf 30 0 0 as \"$(printf 'A\\033[2J')\"");
    const char *table = ctl(*state, "list Wolf").out;
    assert_contains(table, "id  label     role  state");
    assert_contains(table, "A\\x1b[2J  Wolf");
    assert_string_equal(ctl(*state, "list Goat").out, "none\n");
    assert_contains(ctl(*state, "help spawn").out, "spawn ROLE X Y Z");
    run_result refused = ctl(*state, "get Nobody");
    assert_int_equal(refused.status, 1);
    assert_string_equal(refused.out, "");
    assert_contains(refused.err, "wildkin: get: WHO must be");
}

static void a_long_step_yields_to_health_questions_and_stop(void **state)
{
    const server *running = *state;
    run_result run = run_shell(
        "cd %s; " PROGRAM " ctl step 100000000 2>step & for i in $(seq 600); do " PROGRAM
        " ctl hash --format json | grep -qE '\"tick\":[0-9]{5}' && break; sleep 0.05; done; "
        "port=$(sed 's/.*://' state/token.url); bash -c \"exec 3<>/dev/tcp/127.0.0.1/$port; "
        "printf 'GET /health HTTP/1.0\\r\\nHost: localhost:$port\\r\\n\\r\\n' >&3; cat "
        "<&3\"; " PROGRAM " ctl spawn Wolf 0 0 0 --timeout 0.3 || echo held; " PROGRAM
        " ctl stop; wait; cat step",
        running->folder);
    assert_contains(run.out, "200 OK");
    assert_contains(run.out, "held");
    assert_contains(run.out, "ticks left");
}

static int stop_server(void **state)
{
    server *running = *state;
    if (running->log) {
        ctl(running, "stop");
        while (fgetc(running->log) != EOF) {
        }
        pclose(running->log);
    }
    return 0;
}

static void stop_is_answered_and_then_nobody_is_there(void **state)
{
    server *running = *state;
    assert_contains(ctl(running, "stop").out, "tick  ");
    while (fgetc(running->log) != EOF) {
    }
    assert_int_equal(pclose(running->log), 0);
    running->log = NULL;
    run_result late = ctl(running, "hash");
    assert_int_equal(late.status, 1);
    assert_contains(late.err, "no server is running");
    assert_int_equal(ctl(running, "hash --set web.port=-1").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(json_is_the_reply_as_it_is, start_server, stop_server),
        cmocka_unit_test_setup_teardown(a_long_step_yields_to_health_questions_and_stop,
                                        start_server, stop_server),
        cmocka_unit_test_setup_teardown(text_is_for_people, start_server, stop_server),
        cmocka_unit_test_setup_teardown(stop_is_answered_and_then_nobody_is_there, start_server,
                                        stop_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
