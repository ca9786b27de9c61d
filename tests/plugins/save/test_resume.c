/* A world that is saved, and loaded in another process, goes on as if it never stopped. */
#include "wilds.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wildkin/save.h>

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

static void a_long_step_is_autosaved(void **state)
{
    (void)state;
    test_world *world =
        open_world(text_of("save.file=%s/world.db", scratch_folder()), "save.interval=1");
    ask(world, "step %d", WK_TICKS_PER_SECOND + 5);
    assert_int_equal(number_at(ask(world, "load"), "tick"), WK_TICKS_PER_SECOND);
    close_world(world);
}

static void a_server_says_when_nothing_is_being_saved(void **state)
{
    (void)state;
    const char *serve =
        text_of("cd %s; " PROGRAM " run --seconds 0 --config /dev/null --set", scratch_folder());
    assert_contains(run_shell("%s save.file=", serve).err, "nothing is being saved");
    assert_contains(run_shell("%s plugins.disable=save", serve).err, "nothing is being saved");
    assert_lacks(run_shell("%s save.file=world.db", serve).err, "nothing is being saved");
}

static void await_saves(test_world *world, int count)
{
    while (number_at(ask(world, "stats"), "saves.completed") < count) {
        assert_int_equal(number_at(ask(world, "stats"), "saves.failed"), 0);
        wk_host_update(host_of(world));
        usleep(1000);
    }
}

static void a_paused_world_is_autosaved_when_it_has_changed(void **state)
{
    (void)state;
    test_world *world = open_world(LEDGER, text_of("save.file=%s/world.db", scratch_folder()),
                                   "save.interval=1e-6");
    ask(world, "pause");
    await_saves(world, 1);
    for (int i = 0; i < 20; i++) {
        wk_host_update(host_of(world));
    }
    assert_int_equal(number_at(ask(world, "autosave status"), "finished"), 1);
    ask(world, "account open 1 as first");
    await_saves(world, 2);
    ask(world, "load");
    ask(world, "get first");
    close_world(world);
}

static void the_service_tells_when_a_save_is_on_disk_or_has_failed(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_world(text_of("save.file=%s/world.db", folder));
    wk_saves *saves = wk_host_borrow(host_of(world), "save", 1);
    wk_host_give_back(host_of(world));
    assert_string_equal(wk_save_file(saves), text_of("%s/world.db", folder));
    const wk_save_state outcomes[] = {WK_SAVE_DONE, WK_SAVE_FAILED};
    for (size_t i = 0; i < WK_COUNT(outcomes); i++) {
        uint32_t number = wk_request_save(saves);
        assert_int_equal(wk_save_state_of(saves, number), WK_SAVE_PENDING);
        while (wk_save_state_of(saves, number) == WK_SAVE_PENDING) {
            wk_host_update(host_of(world));
            usleep(1000);
        }
        assert_int_equal(wk_save_state_of(saves, number), outcomes[i]);
        run_shell("mkdir -p %s/world.db.saving", folder);
    }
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
        cmocka_unit_test(a_server_says_when_nothing_is_being_saved),
        cmocka_unit_test(a_long_step_is_autosaved),
        cmocka_unit_test(a_paused_world_is_autosaved_when_it_has_changed),
        cmocka_unit_test(the_service_tells_when_a_save_is_on_disk_or_has_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
