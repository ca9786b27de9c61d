/* A real server keeps ticking, and answering, while a slow command is at work. */
#include "wilds.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Enough for a copy of the server to be worth making. */
enum { SHEEP = 300, PATIENCE = 1200, GLANCE_MICROSECONDS = 50000 };

typedef struct server {
    const char *folder;
    FILE *log;
} server;

static const char *ctl(const server *to, const char *words)
{
    return run_shell("cd %s && " PROGRAM " ctl --format json %s", to->folder, words).out;
}

static double number_in(const char *reply, const char *path)
{
    cJSON *json = cJSON_Parse(reply);
    double number = number_at(json, path);
    cJSON_Delete(json);
    return number;
}

static int start_server(void **state)
{
    static server started;
    started.folder = scratch_folder();
    run_shell("cp -r " SOURCE_DIR "/assets/wilds %s/pack", started.folder);
    write_file(started.folder, "wildkin.ini",
               "[server]\nthreads = 1\n[web]\nport = 0\ntoken_file = token\n[assets]\npack = pack\n"
               "[save]\nfile = world.db\n[journal]\nfolder = journal\n"
               "[plugins]\nwatch = false\nload = " TEST_MOD("dawdler") "\n");
    const char *log = write_file(started.folder, "log", "");
    /* NOLINTNEXTLINE(cert-env33-c): the command is the test's own. */
    started.log =
        popen(text_of("cd %s && " PROGRAM " run --seconds 300 2>log", started.folder), "r");
    for (int i = 0; i < PATIENCE && !strstr(read_file(log), "is running"); i++) {
        usleep(GLANCE_MICROSECONDS);
    }
    assert_contains(ctl(&started, text_of("spawn Sheep 0 0 0 flock %d", SHEEP)), "\"ok\":true");
    *state = &started;
    return 0;
}

static int stop_server(void **state)
{
    server *running = *state;
    ctl(running, "stop");
    return pclose(running->log);
}

/* Has the command wait until the world has been seen to tick on, and gives its reply. */
static const char *dawdle(const server *on, const char *manner)
{
    const char *gate = text_of("%s/%s", on->folder, manner);
    /* NOLINTNEXTLINE(cert-env33-c): the command is the test's own. */
    FILE *asked = popen(text_of("cd %s && " PROGRAM " ctl --format json dawdle %s %s >reply",
                                on->folder, manner, gate),
                        "r");
    const char *begun = text_of("%s.begun", gate);
    for (int i = 0; i < PATIENCE && access(begun, F_OK) != 0; i++) {
        usleep(GLANCE_MICROSECONDS);
    }
    double first = number_in(ctl(on, "stats"), "tick");
    for (int i = 0; number_in(ctl(on, "stats"), "tick") < first + 3; i++) {
        assert_true(i < PATIENCE);
    }
    write_file(on->folder, manner, "");
    pclose(asked);
    return read_file(text_of("%s/reply", on->folder));
}

static void the_answer_is_of_one_moment_while_the_world_goes_on(void **state)
{
    const char *reply = dawdle(*state, "answer");
    assert_int_equal(number_in(reply, "saw_ticks"), 0);
    assert_true(number_in(ctl(*state, "stats"), "tick") >= number_in(reply, "began") + 3);
}

static void a_refusal_comes_back_with_its_reason_alone(void **state)
{
    assert_string_equal(dawdle(*state, "refuse"), "{\"ok\":false,\"error\":\"not today\"}\n");
}

static void a_mod_that_crashes_in_the_copy_is_named_and_taken_out(void **state)
{
    assert_contains(dawdle(*state, "crash"), "dawdler");
    assert_contains(ctl(*state, "plugin list"), "faulted");
    assert_contains(ctl(*state, "stats"), "\"ok\":true");
}

static void a_copy_lists_what_the_world_itself_does(void **state)
{
    const server *on = *state;
    ctl(on, "pause");
    ctl(on, "save copy.db");
    run_result direct = run_shell("cd %s && printf 'load copy.db\\nhash\\nlist\\n' | " PROGRAM
                                  " batch --config /dev/null --pack pack | tail -n 2",
                                  on->folder);
    const char *hash = ctl(on, "hash");
    assert_string_equal(text_of("%s%s", hash, ctl(on, "list")), direct.out);
    ctl(on, "resume");
}

static void a_reload_that_reads_ahead_takes_the_edit_and_replays(void **state)
{
    const server *on = *state;
    const char *role = "pack/Server/NPC/Roles/Ram.json";
    run_shell("cd %s && sed '/MaxHealth/s/24/77/' pack/Server/NPC/Roles/Sheep.json >%s", on->folder,
              role);
    write_file(on->folder, "pack/Server/NPC/Roles/Lame.json",
               quoted("{'Type': 'Variant', 'Reference': 'Nobody'}"));
    assert_contains(ctl(on, "pack reload"), "\"ok\":true");
    assert_contains(read_file(text_of("%s/log", on->folder)), "Nobody");
    ctl(on, "spawn Ram 5 0 5 as ram");
    assert_int_equal(number_in(ctl(on, "get ram"), "entity.health"), 77);

    write_file(on->folder, role, "{");
    assert_contains(ctl(on, "pack reload"), "Ram.json:1:");
    assert_int_equal(number_in(ctl(on, "get ram"), "entity.health"), 77);
    run_result replay =
        run_shell("cd %s && " PROGRAM " replay --config /dev/null journal/*", on->folder);
    assert_int_equal(replay.status, 0);
}

#define ON_A_SERVER(test) cmocka_unit_test_setup_teardown(test, start_server, stop_server)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_SERVER(the_answer_is_of_one_moment_while_the_world_goes_on),
        ON_A_SERVER(a_refusal_comes_back_with_its_reason_alone),
        ON_A_SERVER(a_mod_that_crashes_in_the_copy_is_named_and_taken_out),
        ON_A_SERVER(a_copy_lists_what_the_world_itself_does),
        ON_A_SERVER(a_reload_that_reads_ahead_takes_the_edit_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
