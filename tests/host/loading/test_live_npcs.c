/* NPCs that live through loads, reloads and faults. */
#include "mods.h"

#define MARCHER                                                                                    \
    "'StartState': 'Idle', 'Instructions': ["                                                      \
    " {'Sensor': {'Type': 'State', 'State': 'Idle'}, 'Actions': ["                                 \
    "   {'Type': 'TimerStart', 'Name': 'Shift', 'StartValueRange': [60, 60],"                      \
    "    'RestartValueRange': [60, 60]},"                                                          \
    "   {'Type': 'SetFlag', 'Name': 'Started'}, {'Type': 'State', 'State': 'Marching'}]},"         \
    " {'Sensor': {'Type': 'State', 'State': 'Marching'},"                                          \
    "  'BodyMotion': {'Type': 'March'}, 'Actions': [{'Type': 'KeepBusy'}]}]"

static const char *pack_setting(const char *role, const char *members)
{
    return text_of("assets.pack=%s", write_role(scratch_folder(), role, members));
}

static const char *entity_text(test_world *world, const char *who)
{
    char *json = cJSON_PrintUnformatted(json_at(ask(world, "get %s", who), "entity"));
    const char *text = text_of("%s", json);
    cJSON_free(json);
    return text;
}

static double x_of(test_world *world, const char *who)
{
    return number_at(ask(world, "get %s", who), "entity.position.0");
}

static void a_rebuilt_mod_changes_behaviour_and_nothing_else(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    copy_to(TEST_MOD("witness_1"), folder, "witness.so");
    test_world *world = open_world(pack_setting("Marcher", MARCHER), "plugins.watch=true",
                                   text_of("plugins.folder=%s", folder));
    ask(world, "pause");
    ask(world, "spawn Marcher 0 0 0 as walker");
    ask(world, "damage walker 3");
    ask(world, "step 60");
    double turning_point = x_of(world, "walker");
    assert_true(turning_point > 2);
    const char *before = entity_text(world, "walker");
    assert_contains(before, "Shift");
    uint64_t hash = hash_of(world);

    copy_to(TEST_MOD("witness_2"), folder, "witness.so");
    await_log(world, "reloaded witness", 1);
    assert_string_equal(entity_text(world, "walker"), before);
    assert_int_equal(hash_of(world), hash);
    ask(world, "step 150");
    assert_true(x_of(world, "walker") < turning_point - 2);
    assert_int_equal(count_in(log_of(world), "build 1 stops after 59 ticks"), 1);
    close_world(world);
}

static void npcs_are_parked_while_their_mod_is_away(void **state)
{
    (void)state;
    test_world *world =
        open_world(pack_setting("Marcher", MARCHER), "plugins.load=" TEST_MOD("witness_1"));
    ask(world, "spawn Marcher 0 0 0 as walker");
    ask(world, "step 60");
    double parked_at = x_of(world, "walker");
    ask(world, "plugin unload witness");
    /* Its code is unmapped now, so any call into it would end this test. */
    assert_string_equal(run_shell("grep witness /proc/%d/maps", getpid()).out, "");
    ask(world, "step 2000");
    assert_true(x_of(world, "walker") == parked_at);
    assert_int_equal(count_in(log_of(world), "build 1 stops"), 1);

    ask(world, "plugin reload witness");
    ask(world, "step 30");
    assert_true(x_of(world, "walker") > parked_at + 1);
    assert_contains(string_at(ask(world, "get walker"), "entity.state"), "Marching");
    ask(world, "remove walker");
    assert_contains(log_of(world), "build 1 stops after 89 ticks");
    close_world(world);
}

static uint64_t fly_moth(test_world *world)
{
    ask(world, "spawn Moth 0 0 0 as moth");
    ask(world, "damage moth 10");
    ask(world, "step 150");
    assert_true(number_at(ask(world, "get moth"), "entity.health") > 10);
    assert_true(x_of(world, "moth") != 0);
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void a_pack_may_load_before_the_mod_that_it_uses(void **state)
{
    (void)state;
    const char *pack = "assets.pack=" SOURCE_DIR "/sdk/examples/orbit/pack";
    test_world *late = open_world(pack);
    const char *error = refusal(late, "spawn Moth 0 0 0");
    assert_contains(error, "NearHome");
    assert_contains(error, "Orbit");
    assert_contains(error, "Mend");
    ask(late, "plugin load %s", EXAMPLE_MOD("orbit"));
    assert_int_equal(fly_moth(late),
                     fly_moth(open_world(pack, "plugins.load=" EXAMPLE_MOD("orbit"))));
}

static void an_edited_pack_reaches_live_npcs(void **state)
{
    (void)state;
    const char *pack = write_role(scratch_folder(), "Marcher", "'Instructions': []");
    test_world *world = open_world(text_of("assets.pack=%s", pack), "plugins.watch=true",
                                   "plugins.load=" TEST_MOD("witness_1"));
    ask(world, "spawn Marcher 0 0 0 as walker");
    write_role(pack, "Marcher", "'Instructions': [{'BodyMotion': {'Type': 'March'}}]");
    await_log(world, "build 1 starts", 1);
    close_world(world);
}

static void a_service_is_found_again_after_a_reload_and_holds_its_provider(void **state)
{
    (void)state;
    test_world *world =
        open_world("assets.pack=" SOURCE_DIR "/sdk/examples/tumbleweed/pack",
                   "plugins.load=" EXAMPLE_MOD("tumbleweed"), "plugins.load=" EXAMPLE_MOD("wind"));
    ask(world, "spawn Tumbleweed 0 0 0 as weed");
    ask(world, "plugin reload wind");
    ask(world, "wind 270 1");
    ask(world, "step 120");
    assert_true(x_of(world, "weed") > 2);
    assert_contains(refusal(world, "plugin unload wind"), "tumbleweed");
    close_world(world);
}

static test_world *open_with_bad_elements(const char *where, const char *how)
{
    const char *pack = write_role(
        scratch_folder(), "Victim",
        "'Instructions': [{'Continue': true, 'Sensor': {'Type': 'Player', 'Range': 50, 'Filters': "
        "[{'Type': 'BadFilter'}]}}, {'Sensor': {'Type': 'BadSensor'}, 'BodyMotion': {'Type': "
        "'BadMotion'}, 'Actions': [{'Type': 'BadAction'}]}]");
    write_role(pack, "Bystander", "'Instructions': [{'BodyMotion': {'Type': 'March'}}]");
    test_world *world = open_world(
        text_of("assets.pack=%s", pack), "plugins.guard=true", "plugins.timeout=0.1",
        "plugins.load=" TEST_MOD("faulty_elements"), "plugins.load=" TEST_MOD("witness_1"),
        text_of("faulty.where=%s", where), text_of("faulty.how=%s", how));
    ask(world, "player visitor 0 0 20");
    ask(world, "spawn Bystander 0 0 -10 as bystander");
    return world;
}

static void check_element_fault(const char *where, const char *how, const char *type)
{
    test_world *world = open_with_bad_elements(where, how);
    ask(world, "spawn Victim 0 0 0 as victim");
    ask(world, "spawn Victim 0 0 10");
    ask(world, "step 60");
    wk_host_command(host_of(world), "remove victim");
    ask(world, "step 1");
    assert_string_equal(listed(world, "faulty", "status"), "faulted");
    const char *reason = listed(world, "faulty", "reason");
    assert_contains(reason, text_of("in %s of", where));
    assert_contains(reason, type);
    assert_contains(reason, "\"victim\" (role Victim)");
    assert_int_equal(count_in(log_of(world), reason), 1);
    assert_true(x_of(world, "bystander") > 2);
    close_world(world);
}

static void a_fault_in_an_element_names_mod_callback_role_and_npc(void **state)
{
    (void)state;
    static const char *const callbacks[][2] = {
        {"matches", "BadSensor"}, {"done", "BadSensor"},  {"notify", "BadSensor"},
        {"ready", "BadAction"},   {"run", "BadAction"},   {"apply", "BadAction"},
        {"start", "BadMotion"},   {"steer", "BadMotion"}, {"stop", "BadMotion"},
        {"passes", "BadFilter"},
    };
    for (size_t i = 0; i < WK_COUNT(callbacks); i++) {
        check_element_fault(callbacks[i][0], "crash", callbacks[i][1]);
        check_element_fault(callbacks[i][0], "loop", callbacks[i][1]);
    }
}

static void a_fault_while_a_role_is_built_refuses_the_spawn(void **state)
{
    (void)state;
    test_world *world = open_with_bad_elements("build", "crash");
    refusal(world, "spawn Victim 0 0 0");
    assert_contains(listed(world, "faulty", "reason"), "build of Sensor \"BadSensor\"");
    ask(world, "step 60");
    assert_true(x_of(world, "bystander") > 2);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebuilt_mod_changes_behaviour_and_nothing_else),
        cmocka_unit_test(npcs_are_parked_while_their_mod_is_away),
        cmocka_unit_test(a_pack_may_load_before_the_mod_that_it_uses),
        cmocka_unit_test(an_edited_pack_reaches_live_npcs),
        cmocka_unit_test(a_service_is_found_again_after_a_reload_and_holds_its_provider),
        cmocka_unit_test(a_fault_in_an_element_names_mod_callback_role_and_npc),
        cmocka_unit_test(a_fault_while_a_role_is_built_refuses_the_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
