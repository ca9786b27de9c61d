/* The SDK's calls for roles and creatures, made by mods and seen through commands. */
#include "../plugins/instruction/roles.h"

#include <wildkin/instruction.h>

/* A world with both mods, in which "npc" has a role with these keys. */
static test_world *open_with_subject(const char *pack, const char *keys)
{
    write_role(pack, "Subject", keys);
    write_role(pack, "Idle", "'Instructions': []");
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "plugin load " TEST_MOD("caller_of_elements"));
    ask(world, "plugin load " TEST_MOD("caller_of_relations"));
    ask(world, "spawn Subject 1 0 1 as npc");
    return world;
}

static test_world *open_with_instructions(const char *instructions)
{
    return open_with_subject(scratch_folder(), text_of("'Instructions': [%s]", instructions));
}

static double counter(test_world *world, const char *name)
{
    return number_at(ask(world, "get npc"), text_of("entity.statistics.counters.%s", name));
}

static void a_held_action_keeps_its_own_readiness(void **state)
{
    (void)state;
    test_world *world =
        open_with_instructions("{'Actions': [{'Type': 'Counted', 'Action': {'Type': 'EmitEvent', "
                               "'Name': 'x', 'Cooldown': 1}}]}");
    ask(world, "step 70");
    assert_int_equal(counter(world, "runs"), 3);
    ask(world, "expect event(\"role_event\") == 3");
    close_world(world);
}

static void a_held_motion_starts_steers_and_stops_once(void **state)
{
    (void)state;
    test_world *world =
        open_with_instructions("{'Sensor': {'Type': 'Flag', 'Name': 'Rest'}, 'Continue': true, "
                               "'BodyMotion': {'Type': 'Nothing'}},"
                               "{'BodyMotion': {'Type': 'Halved', 'Motion': {'Type': 'North'}}}");
    ask(world, "step 60");
    /* Walk goes 3 blocks a second. */
    assert_float_equal(number_at(ask(world, "get npc"), "entity.velocity.2"), -1.5, 0.01);
    ask(world, "flag npc Rest true");
    ask(world, "step 10");
    assert_int_equal(counter(world, "offers"), 70);
    assert_int_equal(counter(world, "starts"), 1);
    assert_int_equal(counter(world, "stops"), 1);
    close_world(world);
}

static void a_sensors_own_data_reaches_the_action_through_any_wrapping(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{'Type': 'Scent'}", "{'Type': 'Sniff'}"},
        {"{'Type': 'And', 'Sensors': [{'Type': 'Any'}, {'Type': 'Scent'}]}", "{'Type': 'Sniff'}"},
        {"{'Type': 'Or', 'Sensors': [{'Type': 'Null'}, {'Type': 'Scent'}]}", "{'Type': 'Sniff'}"},
        {"{'Type': 'ValueProviderWrapper', 'Sensor': {'Type': 'Scent'}, "
         "'ValueToParameterMappings': [{'FromValue': 'Near', 'ToParameter': 'MinRange', "
         "'ValueType': 'Double'}]}",
         "{'Type': 'Sniff'}"},
        {"{'Type': 'Scent'}", "{'Type': 'Sequence', 'Actions': [{'Type': 'Sniff'}]}"},
        {"{'Type': 'Scent'}", "{'Type': 'Defer', 'Action': {'Type': 'Sniff'}}"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        test_world *world = open_with_instructions(
            text_of("{'Sensor': {'Type': 'And', 'Once': true, 'Sensors': [%s]}, 'Actions': [%s]}",
                    cases[i][0], cases[i][1]));
        const char *save = text_of("%s/world.db", scratch_folder());
        ask(world, "step 5");
        ask(world, "save %s", save);
        ask(world, "load %s", save);
        ask(world, "step 40");
        assert_int_equal(counter(world, "scent"), 7);
        assert_int_equal(counter(world, "range"), 2);
        assert_int_equal(counter(world, "done"), 1);
        close_world(world);
    }
}

static void every_kind_of_element_hears_every_moment(void **state)
{
    (void)state;
    static const char *const kinds[] = {"Sensor",
                                        "Action",
                                        "BodyMotion",
                                        "HeadMotion",
                                        "IEntityFilter",
                                        "ISensorEntityCollector",
                                        "ISensorEntityPrioritiser",
                                        "MotionController"};
    const char *pack = scratch_folder();
    write_role_file(
        pack, "Listener",
        "{'Type': 'Generic', 'Appearance': 'Default', 'MaxHealth': 20, 'NameTranslationKey': 'x',"
        "'MotionControllerList': [{'Type': 'Plinth'}], 'Instructions': ["
        "{'Sensor': {'Type': 'State', 'State': 'Calm', 'IgnoreMissingSetState': true}},"
        "{'Sensor': {'Type': 'Mob', 'Range': 5, 'Filters': [{'Type': 'Anyone'}],"
        " 'Collector': {'Type': 'Census'}, 'Prioritiser': {'Type': 'Weakest'}}},"
        "{'Sensor': {'Type': 'Scent'}, 'Actions': [{'Type': 'Sniff'}],"
        " 'BodyMotion': {'Type': 'North'}, 'HeadMotion': {'Type': 'North'}}]}");
    test_world *world = open_with_subject(pack, "'Instructions': []");
    static const char *const life[] = {
        "role npc Listener", "state npc Calm", "teleport npc 2 0 2", "chunk unload 0 0", "step 2",
        "chunk load 0 0",    "step 2",         "role npc Listener",  "remove npc"};
    for (size_t i = 0; i < WK_COUNT(life); i++) {
        ask(world, "%s", life[i]);
    }
    for (size_t i = 0; i < WK_COUNT(kinds); i++) {
        for (int moment = WK_MOMENT_SPAWNED; moment <= WK_MOMENT_RESET; moment++) {
            assert_contains(log_of(world), text_of("%s heard %d.", kinds[i], moment));
        }
    }
    close_world(world);
}

static void a_prioritiser_ranks_and_leaves_out(void **state)
{
    (void)state;
    test_world *world = open_with_instructions(
        "{'Sensor': {'Type': 'Player', 'Range': 20, 'Prioritiser': {'Type': 'Weakest'}},"
        " 'Actions': [{'Type': 'SetMarkedTarget', 'TargetSlot': 'Prey'}]}");
    ask(world, "player near 2 0 1");
    ask(world, "player middle 5 0 1");
    ask(world, "player far 9 0 1");
    ask(world, "expect always 3t target(npc, \"Prey\") == nobody");
    ask(world, "damage middle 10");
    ask(world, "damage far 30");
    ask(world, "expect within 2t target(npc, \"Prey\") == far");
    ask(world, "damage middle 20");
    ask(world, "expect within 2t target(npc, \"Prey\") == middle");
    close_world(world);
}

static void the_last_four_states_are_kept_with_their_ticks(void **state)
{
    (void)state;
    test_world *world = open_with_instructions(
        "{'Sensor': {'Type': 'State', 'State': 'Up', 'IgnoreMissingSetState': true}},"
        "{'Sensor': {'Type': 'State', 'State': 'Down', 'IgnoreMissingSetState': true}}");
    ask(world, "spawn Idle 5 0 5 as idle");
    assert_null(json_at(ask(world, "history idle"), "left")->child);
    assert_null(json_at(ask(world, "history npc"), "left")->child);
    for (int i = 0; i < 5; i++) {
        ask(world, "step 10");
        ask(world, "state npc %s", i % 2 ? "Down" : "Up");
    }
    const cJSON *reply = ask(world, "history npc");
    assert_int_equal(cJSON_GetArraySize(json_at(reply, "left")), 8);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(string_at(reply, text_of("left.%d", 2 * i)), i % 2 ? "Up" : "Down");
        assert_int_equal(number_at(reply, text_of("left.%d", 2 * i + 1)), 50 - 10 * i);
    }
    close_world(world);
}

static void roles_are_found_judged_and_compared(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role_file(pack, "Clone", "{'Type': 'Variant', 'Reference': 'Subject'}");
    write_role(pack, "Broken", "'Inertia': 0");
    write_role(pack, "Heavy", "'Inertia': 3, 'Invulnerable': true");
    test_world *world = open_with_subject(pack, "'Inertia': 2");
    assert_int_equal(number_at(ask(world, "compare Subject Clone"), "count"), 0);
    const cJSON *reply = ask(world, "compare Clone Heavy");
    assert_int_equal(number_at(reply, "count"), 2);
    assert_string_equal(string_at(reply, "differences.0.path"), "Inertia");
    assert_int_equal(number_at(reply, "differences.0.to.value"), 3);
    assert_contains(refusal(world, "compare Subject Broken"), "Broken.json:2");
    assert_contains(refusal(world, "compare Subject Hevy"), "did you mean \"Heavy\"");
    close_world(world);
}

static void factions_and_overrides_decide_attitudes(void **state)
{
    (void)state;
    test_world *world = open_with_instructions("");
    ask(world, "player ann 3 0 3");
    assert_true(cJSON_IsNull(json_at(ask(world, "enlist npc Reds"), "before")));
    ask(world, "expect attitude(npc, ann) == \"Hostile\"");
    ask(world, "enlist ann Reds");
    ask(world, "expect attitude(npc, ann) == \"Friendly\"");
    ask(world, "revere npc ann 1");
    ask(world, "expect always 900ms attitude(npc, ann) == \"Revered\"");
    ask(world, "expect within 200ms attitude(npc, ann) == \"Friendly\"");
    assert_string_equal(string_at(ask(world, "enlist npc"), "before"), "Reds");
    ask(world, "expect attitude(npc, ann) == \"Hostile\"");
    close_world(world);
}

static int mark_count(test_world *world)
{
    return cJSON_GetArraySize(json_at(ask(world, "recall npc"), "marks"));
}

static void marks_keep_their_order_place_and_time(void **state)
{
    (void)state;
    test_world *world = open_with_instructions("");
    ask(world, "player ann 0 0 0");
    ask(world, "walk ann 100 0 0 3");
    ask(world, "step 30");
    ask(world, "mark npc ann Guest 1 -1");
    ask(world, "mark npc ann Thief 5 1");
    ask(world, "step 20");
    const cJSON *reply = ask(world, "recall npc");
    assert_string_equal(string_at(reply, "marks.0.type"), "Thief");
    assert_float_equal(number_at(reply, "marks.0.position.0"), 3, 0.11);
    assert_float_equal(number_at(reply, "marks.0.velocity.0"), 3, 0.01);
    assert_string_equal(string_at(ask(world, "get npc"), "entity.marks.1.type"), "Guest");
    ask(world, "step 20");
    assert_int_equal(mark_count(world), 1);
    ask(world, "mark npc ann Guest 1 0");
    assert_int_equal(mark_count(world), 0);
    close_world(world);
}

static void statistics_add_up(void **state)
{
    (void)state;
    test_world *world = open_with_instructions("{'BodyMotion': {'Type': 'North'}}");
    ask(world, "player ann 9 0 9");
    ask(world, "step 60");
    ask(world, "damage npc 4 by ann");
    ask(world, "damage ann 100 by npc");
    double travelled = 1 - number_at(ask(world, "get npc"), "entity.position.2");
    const cJSON *reply = ask(world, "recall npc");
    assert_int_equal(number_at(reply, "ticks"), 60);
    assert_true(travelled > 3);
    assert_float_equal(number_at(reply, "distance"), travelled, 0.11);
    assert_int_equal(number_at(reply, "taken"), 4);
    assert_int_equal(number_at(reply, "dealt"), 100);
    assert_int_equal(number_at(reply, "kills"), 1);
    close_world(world);
}

static void an_interaction_waits_for_what_it_calls_and_not_for_what_it_forks(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(
        pack, "Server/Item/RootInteractions/Echo.json",
        quoted("{'Interactions': [{'Type': 'Selector', 'Selector': {'Id': 'AOECircle', 'Range': 5},"
               " 'HitEntity': {'Interactions': [{'Type': 'Echo',"
               "  'Twice': {'Type': 'DamageEntity', 'RunTime': 1, 'DamageCalculator': "
               "{'BaseDamage': {'Physical': 10}}},"
               "  'Recoil': {'Type': 'Simple', 'RunTime': 3, 'Next': {'Type': 'DamageEntity', "
               "'DamageCalculator': {'BaseDamage': {'Physical': 1}}}}}]}}]}"));
    test_world *world = open_with_subject(pack, "'Instructions': []");
    ask(world, "player ann 2 0 2");
    ask(world, "step 1");
    ask(world, "attack npc Echo");
    ask(world, "expect within 2t health(ann) == 90");
    ask(world, "expect always 900ms health(ann) == 90");
    ask(world, "plugin reload caller_of_relations");
    ask(world, "expect within 200ms health(ann) == 80");
    ask(world, "expect always 1800ms attacking(npc) && health(npc) == 20");
    ask(world, "expect within 400ms !attacking(npc) && health(npc) == 19 && health(ann) == 80");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_action_keeps_its_own_readiness),
        cmocka_unit_test(a_held_motion_starts_steers_and_stops_once),
        cmocka_unit_test(a_sensors_own_data_reaches_the_action_through_any_wrapping),
        cmocka_unit_test(every_kind_of_element_hears_every_moment),
        cmocka_unit_test(a_prioritiser_ranks_and_leaves_out),
        cmocka_unit_test(the_last_four_states_are_kept_with_their_ticks),
        cmocka_unit_test(roles_are_found_judged_and_compared),
        cmocka_unit_test(factions_and_overrides_decide_attitudes),
        cmocka_unit_test(marks_keep_their_order_place_and_time),
        cmocka_unit_test(statistics_add_up),
        cmocka_unit_test(an_interaction_waits_for_what_it_calls_and_not_for_what_it_forks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
