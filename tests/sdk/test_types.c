/* Types that mods share, override, wrap and rename. */
#include "../host/loading/mods.h"

#define GLOW(build) "plugins.load=" TEST_MOD("glow_" build)
#define SET_FLAG "{'Type': 'SetFlag', 'Name': 'lit'}"

static const char *role_with(const char *pack, const char *id, const char *actions)
{
    write_role(pack, id, text_of("'Instructions': [{'Actions': [%s]}]", actions));
    return text_of("assets.pack=%s", pack);
}

static const char *lamp_with(const char *actions)
{
    return role_with(scratch_folder(), "Lamp", actions);
}

static const char *shown(test_world *world, const char *command)
{
    return wk_host_command(host_of(world), command);
}

static test_world *after_three_ticks(test_world *world)
{
    ask(world, "spawn Lamp 0 0 0 as lamp");
    ask(world, "step 3");
    return world;
}

static void two_mods_share_a_name_and_a_role_says_whose_it_means(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    role_with(pack, "Vague", "{'Type': 'Glow'}");
    test_world *world = after_three_ticks(open_world(
        GLOW("ember"), GLOW("spark"),
        role_with(pack, "Lamp", "{'Type': 'ember:Glow'}, {'Type': 'spark:Glow', 'By': 10}")));
    assert_contains(shown(world, "get lamp"), "\"ember\":3");
    assert_contains(shown(world, "get lamp"), "\"spark\":30");
    assert_contains(refusal(world, "spawn Vague 0 0 0"), "write \"ember:Glow\" or \"spark:Glow\"");
    assert_contains(shown(world, "elements Action"), "\"spark:Glow\"");
    ask(world, "plugin unload ember");
    ask(world, "spawn Vague 0 0 0");
    close_world(world);
}

static void a_mods_own_roles_get_its_own_type(void **state)
{
    (void)state;
    const char *mod = scratch_folder();
    role_with(mod, "Lamp", "{'Type': 'Glow'}");
    write_file(mod, "plugins/README", "");
    copy_to(TEST_MOD("glow_spark"), mod, "plugins/spark.so");
    test_world *world = after_three_ticks(open_world(text_of("plugins.load=%s", mod)));
    ask(world, "plugin load %s", TEST_MOD("glow_ember"));
    ask(world, "step 2");
    assert_contains(shown(world, "memory lamp Glow"), "\"count\":5");
    assert_lacks(shown(world, "get lamp"), "\"ember\"");
    close_world(world);
}

static void an_override_takes_every_use_until_it_is_unloaded(void **state)
{
    (void)state;
    const char *shipped = "{'Type': 'instruction:SetFlag', 'Name': 'kept'}";
    test_world *world = after_three_ticks(
        open_world(GLOW("usurper"), lamp_with(text_of(SET_FLAG ", %s", shipped))));
    assert_contains(shown(world, "get lamp"), "\"usurper\":3");
    ask(world, "expect flag(lamp, \"kept\")");
    assert_lacks(shown(world, "get lamp"), "\"lit\":true");
    assert_contains(refusal(world, "plugin load %s", TEST_MOD("glow_veteran")),
                    "overridden by usurper");
    ask(world, "plugin unload usurper");
    ask(world, "expect within 1s flag(lamp, \"lit\")");
    close_world(world);
}

static void only_a_mod_from_an_older_sdk_takes_a_shipped_name_unasked(void **state)
{
    (void)state;
    test_world *world = open_world(lamp_with(SET_FLAG));
    assert_contains(refusal(world, "plugin load %s", TEST_MOD("glow_squatter")), "WK_OVERRIDE");
    assert_contains(refusal(world, "plugin load %s", TEST_MOD("glow_halo")),
                    "no type Action \"Glow\" to wrap");
    ask(world, "plugin load %s", TEST_MOD("glow_veteran"));
    assert_contains(shown(after_three_ticks(world), "get lamp"), "\"veteran\":3");
    close_world(world);
}

static void a_wrapper_adds_attributes_and_stays_round_an_override(void **state)
{
    (void)state;
    test_world *world = after_three_ticks(
        open_world(GLOW("escort"), lamp_with("{'Type': 'SetFlag', 'Name': 'lit', 'By': 2}")));
    assert_lacks(log_of(world), "attribute");
    assert_contains(shown(world, "get lamp"), "\"escort\":6");
    ask(world, "expect flag(lamp, \"lit\")");
    ask(world, "plugin load %s", TEST_MOD("glow_usurper"));
    ask(world, "step 1");
    assert_contains(shown(world, "get lamp"), "\"escort\":8");
    assert_contains(shown(world, "get lamp"), "\"usurper\":2");
    close_world(world);
}

static void a_wrapped_action_still_waits_and_once_counts_for_the_whole(void **state)
{
    (void)state;
    test_world *world = after_three_ticks(open_world(
        GLOW("waiter"),
        lamp_with("{'Type': 'Timeout', 'Once': true, 'Delay': [1, 1], 'Action': " SET_FLAG "}")));
    ask(world, "expect never 0.5s flag(lamp, \"lit\")");
    ask(world, "expect within 1s flag(lamp, \"lit\")");
    ask(world, "flag lamp lit false");
    ask(world, "expect never 3s flag(lamp, \"lit\")");
    close_world(world);
}

static void old_names_of_types_attributes_and_state_go_on_working(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    role_with(pack, "Old", "{'Type': 'Shine', 'Pace': 7}");
    test_world *world = after_three_ticks(
        open_world(GLOW("ember"), role_with(pack, "Lamp", "{'Type': 'Glow', 'By': 2}")));
    ask(world, "plugin load %s", TEST_MOD("glow_renamed"));
    ask(world, "spawn Old 0 0 0 as old");
    ask(world, "step 1");
    assert_contains(shown(world, "memory lamp Glow"), "\"total\":8");
    assert_contains(shown(world, "memory old Glow"), "\"total\":7");
    assert_lacks(log_of(world), "attribute");
    ask(world, "remove old");
    ask(world, "plugin load %s", TEST_MOD("glow_ember"));
    assert_contains(shown(world, "memory lamp Glow"), "\"count\":8");
    close_world(world);
}

static const char *const judge =
    "'CombatConfig': {'Type': 'CombatActionEvaluator', 'CombatActionEvaluator': {"
    "'RunConditions': [{'Type': 'TimeSinceLastUsed', 'Curve': 'ConstantMidpoint'}], "
    "'MinRunUtility': 0.1,"
    "'AvailableActions': {'Watch': {'Type': 'SelectBasicAttackTarget', 'Conditions': [{'Type': "
    "'TargetDistance', 'Curve': {'ResponseCurve': 'Linear', 'XRange': [0, 10]}}]}},"
    "'ActionSets': {'Default': {'Actions': ['Watch']}}}},"
    "'Instructions': [{'Continue': true, 'Sensor': {'Type': 'Mob', 'Range': 20, 'GetPlayers': true,"
    "'Collector': {'Type': 'CombatTargets'}}}, {'Sensor': {'Type': 'CombatActionEvaluator', "
    "'TargetInRange': true}}]";

static void a_cpp20_mod_wraps_a_sensor_motion_condition_curve_and_interaction(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    const char *seeker =
        "'Instructions': [{'Sensor': {'Type': 'Player', 'Range': 20, 'Blind': %s}, "
        "'BodyMotion': {'Type': 'Seek', 'StopDistance': 1}}]";
    write_role(pack, "Seeker", text_of(seeker, "false"));
    write_role(pack, "Blind", text_of(seeker, "true"));
    write_role(pack, "Judge", judge);
    succeeds(run_shell(
        "c++ -std=c++20 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror -shared -fPIC "
        "-I'%s/sdk/include' '%s/tests/sdk/builds/wrappers.cpp' -o '%s/wrappers.so'",
        SOURCE_DIR, SOURCE_DIR, pack));
    test_world *world =
        open_world(text_of("assets.pack=%s", pack), text_of("plugins.load=%s/wrappers.so", pack));
    ask(world, "player ann 4 0 0");
    ask(world, "spawn Seeker 0 0 3 as seeker");
    ask(world, "spawn Blind 2 0 0 as blind yaw -90");
    ask(world, "spawn Judge 4 0 -4 as judge");
    ask(world, "trace judge");
    ask(world, "expect within 2s x(seeker) < -1");
    ask(world, "expect x(blind) == 2");
    assert_contains(shown(world, "why judge"),
                    "\"type\":\"TargetDistance\",\"input\":6,\"score\":0.3");
    ask(world, "attack blind Default_Melee_Attack at ann");
    ask(world, "expect within 2s health(ann) < 100");
    assert_contains(shown(world, "get blind"), "\"hits\":1");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_mods_share_a_name_and_a_role_says_whose_it_means),
        cmocka_unit_test(a_mods_own_roles_get_its_own_type),
        cmocka_unit_test(an_override_takes_every_use_until_it_is_unloaded),
        cmocka_unit_test(only_a_mod_from_an_older_sdk_takes_a_shipped_name_unasked),
        cmocka_unit_test(a_wrapper_adds_attributes_and_stays_round_an_override),
        cmocka_unit_test(a_wrapped_action_still_waits_and_once_counts_for_the_whole),
        cmocka_unit_test(old_names_of_types_attributes_and_state_go_on_working),
        cmocka_unit_test(a_cpp20_mod_wraps_a_sensor_motion_condition_curve_and_interaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
