/* A save knows what it was made with. */
#include "wilds.h"

#define OLD "plugins.load=" TEST_MOD("vault_1")
#define NEW "plugins.load=" TEST_MOD("vault_2")

static double ground(test_world *world)
{
    return number_at(ask(world, "look -32 0 -144"), "ground");
}

static const char *save_hills(const char *folder, double *height)
{
    const char *file = text_of("save.file=%s/world.db", folder);
    test_world *world = open_world(file, HILLS, "world.relief=2", "world.start_hour=3");
    *height = ground(world);
    assert_true(*height < -5);
    close_world(world);
    return file;
}

static void forgotten_settings_come_from_the_save_and_outlast_reloads(void **state)
{
    (void)state;
    double height;
    const char *folder = scratch_folder();
    test_world *world =
        open_world(save_hills(folder, &height), text_of("journal.folder=%s", folder));
    assert_true(ground(world) == height);
    assert_lacks(log_of(world), "stays");
    ask(world, "config reload");
    ask(world, "plugin load " TEST_MOD("ledger"));
    assert_true(ground(world) == height);
    ask(world, "player ann -32 30 -144");
    ask(world, "step 60");
    close_world(world);
    assert_int_equal(run_shell(PROGRAM " replay %s/000001.journal", folder).status, 0);
}

static void a_contradicting_setting_is_named_and_changes_nothing(void **state)
{
    (void)state;
    double height;
    test_world *world = open_world(save_hills(scratch_folder(), &height), "world.terrain=flat",
                                   "server.seed=5", "world.start_hour=3");
    assert_contains(log_of(world), "world.terrain stays \"hills\", as the world was saved");
    assert_contains(log_of(world), "server.seed stays 1");
    assert_lacks(log_of(world), "start_hour");
    ask(world, "config reload");
    assert_true(ground(world) == height);
    close_world(world);
}

static void a_reload_changes_the_terrain_on_purpose_and_the_former_save_is_kept(void **state)
{
    (void)state;
    double height;
    const char *folder = scratch_folder();
    save_hills(folder, &height);
    run_result run = run_shell(
        "cd %s; : >a.ini; mkfifo in; " PROGRAM " batch --config a.ini --set save.file=world.db <in "
        ">out & exec 3>in; echo hash >&3; until grep -q hash out || ! kill -0 $!; do sleep 0.01; "
        "done; printf '[world]\\nterrain = flat\\n' >a.ini; echo config reload >&3; exec 3>&-; "
        "wait $!",
        folder);
    assert_int_equal(run.status, 0);
    test_world *world = open_default_world();
    double level = ground(world);
    ask(world, "load %s/world.db.replaced-1", folder);
    assert_true(ground(world) == height);
    ask(world, "load %s/world.db", folder);
    assert_true(ground(world) == level);
    close_world(world);
}

static void a_mods_defining_settings_last_while_it_is_away_or_older(void **state)
{
    (void)state;
    const char *file = text_of("save.file=%s/world.db", scratch_folder());
    close_world(open_world(file, NEW, "vault.depth=7", "vault.seam=Tin, Coal", "vault.fee=3"));
    close_world(open_world(file, OLD));
    test_world *world = open_world(file);
    ask(world, "plugin load " TEST_MOD("vault_2"));
    const cJSON *settings = ask(world, "vault settings");
    assert_int_equal(number_at(settings, "depth"), 7);
    assert_string_equal(string_at(settings, "seam.1"), "Coal");
    assert_int_equal(number_at(settings, "fee"), 0);
    close_world(world);
}

static void a_pack_that_is_absent_or_has_another_version_is_named(void **state)
{
    (void)state;
    const char *file = text_of("save.file=%s/world.db", scratch_folder());
    const char *packs[2];
    for (int i = 0; i < 2; i++) {
        const char *folder = scratch_folder();
        write_file(folder, "Server/notes.txt", "");
        write_file(folder, "manifest.json",
                   quoted(text_of("{'Group': 'Us', 'Name': 'Fen', 'Version': '1.%d.0'}", 9 + i)));
        packs[i] = text_of("assets.pack=%s", folder);
    }
    close_world(open_world(file, packs[1]));
    test_world *world = open_world(file, packs[0]);
    assert_contains(log_of(world), "the pack Us:Fen 1.10.0, which is now 1.9.0");
    close_world(world);
    world = open_world(file);
    assert_contains(log_of(world), "the pack Us:Fen 1.9.0, which is not loaded");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forgotten_settings_come_from_the_save_and_outlast_reloads),
        cmocka_unit_test(a_contradicting_setting_is_named_and_changes_nothing),
        cmocka_unit_test(a_reload_changes_the_terrain_on_purpose_and_the_former_save_is_kept),
        cmocka_unit_test(a_mods_defining_settings_last_while_it_is_away_or_older),
        cmocka_unit_test(a_pack_that_is_absent_or_has_another_version_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
