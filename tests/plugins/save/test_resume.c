/* A world that is saved, and loaded in another process, goes on as if it never stopped. */
#include "wilds.h"

#include <stdlib.h>
#include <string.h>

#define LEDGER "plugins.load=" TEST_MOD("ledger")
#define ORBIT_PACK "assets.pack=" SOURCE_DIR "/sdk/examples/orbit/pack"

static uint64_t hash_in_new_process(const char *file, int more_ticks)
{
    run_result run = run_shell("printf 'load %s\\nstep %d\\nhash\\n' | " PROGRAM
                               " batch --seed 99 --set %s --set %s --set %s --set %s",
                               file, more_ticks, WILDS_PACK, HILLS, SCARCE_PATHS, WILDLIFE);
    assert_int_equal(run.status, 0);
    return strtoull(strstr(run.out, "\"hash\":\"") + 8, NULL, 16);
}

static void any_tick_resumes_to_the_same_hash(void **state)
{
    (void)state;
    enum { SAVES = 12, APART = 23, END = SAVES * APART + 30 };
    const char *folder = scratch_folder();
    test_world *world = open_world((WILDS_PACK), HILLS, SCARCE_PATHS, WILDLIFE);
    stage_showcase(world);
    assert_true(number_at(ask(world, "stats"), "paths.waiting") > 0);
    for (int i = 0; i < SAVES; i++) {
        ask(world, "save %s/%d.db", folder, i);
        ask(world, "step %d", APART);
        ask(world, "hash");
    }
    ask(world, "step 30");
    uint64_t expected = hash_of(world);
    assert_contains(wk_host_command(host_of(world), "events"), "\"damaged\"");
    close_world(world);
    for (int i = 0; i < SAVES; i++) {
        assert_int_equal(hash_in_new_process(text_of("%s/%d.db", folder, i), END - i * APART),
                         expected);
    }
}

static void a_world_saves_on_stop_and_resumes_on_start(void **state)
{
    (void)state;
    const char *setting = text_of("save.file=%s/new/folder/world.db", scratch_folder());
    test_world *world = open_world(WILDS_PACK, setting);
    populate_wilds(world, 50);
    ask(world, "fill 0 0 0 3 3 3 Stone");
    ask(world, "step 40");
    uint64_t expected = hash_of(world);

    run_result second = run_shell(PROGRAM " batch --set %s", setting);
    assert_int_equal(second.status, 1);
    assert_contains(second.err, "another server is using it");
    close_world(world);

    world = open_world(WILDS_PACK, setting);
    assert_int_equal(hash_of(world), expected);
    close_world(world);
}

static void a_world_that_was_saved_before_its_first_tick_is_not_new(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *serve = text_of("cd %s && " PROGRAM " run --seconds 0 --config /dev/null --set %s "
                                "--set save.file=world.db --set server.script=script",
                                folder, WILDS_PACK);
    assert_int_equal(run_shell("%s", serve).status, 2);
    write_file(folder, "script", "spawn Sheep 0 0 0");
    assert_int_equal(run_shell("%s && %s", serve, serve).status, 0);
    test_world *world = open_world(WILDS_PACK, text_of("save.file=%s/world.db", folder));
    assert_int_equal(number_at(ask(world, "stats"), "npcs"), 1);
    close_world(world);
}

static void the_data_of_an_absent_mod_and_role_is_kept(void **state)
{
    (void)state;
    const char *setting = text_of("save.file=%s/world.db", scratch_folder());
    test_world *world =
        open_world(setting, LEDGER, ORBIT_PACK, "plugins.load=" EXAMPLE_MOD("orbit"));
    ask(world, "account open 3 as first");
    ask(world, "spawn Moth 0 0 0 as moth");
    ask(world, "spawn Moth 9 0 0");
    ask(world, "step 90");
    double balance = number_at(ask(world, "get first"), "entity.components.account.balance");
    close_world(world);

    world = open_world(setting);
    ask(world, "step 30");
    assert_contains(log_of(world), "2 NPCs");
    double x = number_at(ask(world, "get moth"), "entity.position.0");
    close_world(world);

    world = open_world(setting, LEDGER, ORBIT_PACK, "plugins.load=" EXAMPLE_MOD("orbit"));
    assert_true(number_at(ask(world, "get first"), "entity.components.account.balance") == balance);
    ask(world, "step 30");
    assert_true(number_at(ask(world, "get moth"), "entity.position.0") != x);
    close_world(world);
}

static void autosaves_follow_the_simulated_clock(void **state)
{
    (void)state;
    const char *file = text_of("%s/world.db", scratch_folder());
    test_world *world = open_world(LEDGER, text_of("save.file=%s", file), "save.interval=1");
    ask(world, "account open 3");
    for (int i = 0; i <= WK_TICKS_PER_SECOND; i++) {
        wk_host_update(host_of(world));
    }
    assert_int_equal(number_at(ask(world, "load"), "tick"), WK_TICKS_PER_SECOND);
    assert_int_equal(number_at(ask(world, "stats"), "saves.completed"), 1);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tick_resumes_to_the_same_hash),
        cmocka_unit_test(a_world_saves_on_stop_and_resumes_on_start),
        cmocka_unit_test(a_world_that_was_saved_before_its_first_tick_is_not_new),
        cmocka_unit_test(the_data_of_an_absent_mod_and_role_is_kept),
        cmocka_unit_test(autosaves_follow_the_simulated_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
