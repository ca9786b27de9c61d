#include "harness.h"

#include <string.h>

#define PACK ("assets.pack=" SOURCE_DIR "/tests/plugins/spawning/scenarios/pack")

static const char *pack_with(const char *name, const char *json)
{
    const char *folder = scratch_folder();
    write_file(folder, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Lists'}"));
    write_file(folder, text_of("Server/NPC/Spawn/%s.json", name), quoted(json));
    return folder;
}

static void a_list_that_can_spawn_nobody_is_reported_and_skipped(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"Markers/Bad", "{'NPCs': []}", "names no role"},
        {"Markers/Bad", "{'NPCs': [{'Weight': 1}]}", "names no role"},
        {"Markers/Bad", "{'NPCs': [{'Name': 'Hare', 'Weight': 0}]}", "has Weight 0"},
        {"Beacons/Bad", "{'Environments': ['*'], 'NPCs': []}", "names no role"},
        {"Beacons/Bad", "{'Environments': ['*'], 'NPCs': [{'Id': 'Haer'}]}", "mean \"Hare\""},
        {"World/Bad", "{'Environments': ['*'], 'NPCs': [{'Id': 'Rat', 'Weight': 0}]}", "Weight 0"},
        {"World/Bad", "{'Environments': ['*'], 'NPCs': [{'Id': 'Template_Critter'}]}", "spawnable"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const char *folder = pack_with(cases[i][0], cases[i][1]);
        assert_int_equal(run_shell(PROGRAM " check --strict %s", folder).status, 1);

        test_world *world =
            open_world(PACK, text_of("assets.pack=%s", folder), "spawning.world=true");
        ask(world, "biome Desert");
        ask(world, "player walker 0 0 0");
        wk_host_command(host_of(world), "spawner marker Bad 0 0 0");
        ask(world, "step 60");
        assert_int_equal(number_at(ask(world, "stats"), "npcs"), 0);
        assert_contains(log_of(world), "Bad.json:1:");
        assert_contains(log_of(world), cases[i][2]);
        close_world(world);
    }
}

static void the_base_packs_files_read_without_errors(void **state)
{
    (void)state;
    run_result run = run_shell(
        PROGRAM " check %s | grep 'NPC/Spawn/\\| files, ' | grep -v 'can only swim'", base_pack());
    assert_contains(run.out, " files, ");
    assert_lacks(run.out, "NPC/Spawn/");
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()), "spawning.world=true");
    ask(world, "player walker 0 0 0");
    ask(world, "step 300");
    assert_true(number_at(ask(world, "stats"), "npcs") > 0);
    close_world(world);
}

static uint64_t hash_with(const char *setting, const char *first, const char *second)
{
    test_world *world = open_world(PACK, "spawning.world=true", "world.terrain=hills", setting);
    for (int i = 0; i < 4; i++) {
        ask(world, "player walker%d %d 0 12", i, i * 5);
        ask(world, "spawner marker Burrow %d 0 0", i * 5);
        ask(world, "spawner beacon Nest %d 0 5", i * 5);
    }
    ask(world, "step 35");
    ask(world, "%s", first);
    ask(world, "%s", second);
    ask(world, "step 120");
    assert_true(number_at(ask(world, "stats"), "npcs") > 20);
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void spawners_go_on_through_reloads_saves_and_shuffles(void **state)
{
    (void)state;
    const char *file = text_of("%s/world.db", scratch_folder());
    uint64_t expected = hash_with("server.seed=1", "hash", "hash");
    assert_int_equal(hash_with("server.shuffle=true", "hash", "hash"), expected);
    assert_int_equal(hash_with("server.seed=1", "plugin reload spawning", "pack reload"), expected);
    assert_int_equal(hash_with("server.seed=1", text_of("save %s", file), text_of("load %s", file)),
                     expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_that_can_spawn_nobody_is_reported_and_skipped),
        cmocka_unit_test(the_base_packs_files_read_without_errors),
        cmocka_unit_test(spawners_go_on_through_reloads_saves_and_shuffles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
