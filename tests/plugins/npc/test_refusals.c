/* Wrong commands and wrong roles get a reason, and change nothing. */
#include "roles.h"

typedef struct refused {
    const char *input;
    const char *reason;
} refused;

static void wrong_commands_change_nothing(void **state)
{
    (void)state;
    static const refused commands[] = {
        {"spawn Ew 0 0 0", "Ewe"},
        {"spawn Ewe 0 0 0 as npc", "npc"},
        {"spawn Ewe 1e30 0 0", "outside the world"},
        {"spawn Ewe 0 0 0 flock 0", "whole number"},
        {"spawn Ewe 0 0 0 flock 2.5", "whole number"},
        {"damage npc -1", "at least 0"},
        {"state npc Flying", "Idle."},
        {"state ann Idle", "not an NPC"},
        {"flag npc Fly true", "Linger"},
        {"target npc ann Elsewhere", "LockedTarget"},
        {"role npc Nobody", "Nobody"},
        {"role ann Ewe", "NPC"},
        {"teleport npc 0 1e9 0", "outside the world"},
    };
    test_world *world = open_world(SCENARIO_PACK);
    ask(world, "spawn Mortal 0 0 0 as npc");
    ask(world, "player ann 5 0 0");
    uint64_t before = hash_of(world);
    for (size_t i = 0; i < WK_COUNT(commands); i++) {
        assert_contains(refusal(world, "%s", commands[i].input), commands[i].reason);
        assert_true(hash_of(world) == before);
    }
    close_world(world);
}

static void a_removed_id_stays_dead_when_its_slot_is_reused(void **state)
{
    (void)state;
    test_world *world = open_world(SCENARIO_PACK);
    const char *id = text_of("%s", string_at(ask(world, "spawn Ewe 0 0 0"), "ids.0"));
    ask(world, "remove %s", id);
    assert_contains(refusal(world, "remove %s", id), id);
    ask(world, "spawn Ewe 0 0 0");
    assert_contains(refusal(world, "kill %s", id), id);
    assert_true(cJSON_IsTrue(json_at(ask(world, "list"), "entities.0.alive")));
    assert_int_equal(number_at(ask(world, "stats"), "npcs"), 1);
    close_world(world);
}

static void breeding_stops_at_the_limit(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(
        pack, "Rabbit",
        "'MaxHealth': 1, 'Instructions': [{'Actions': [{'Type': 'Spawn', 'Kind': 'Rabbit'}]}]");
    test_world *world = open_world(text_of("assets.pack=%s", pack), "npc.limit=50");
    ask(world, "spawn Rabbit 0 0 0");
    ask(world, "step 30");
    assert_int_equal(number_at(ask(world, "stats"), "npcs"), 50);
    assert_contains(refusal(world, "spawn Rabbit 0 0 0"), "npc.limit is 50");
    close_world(world);
}

static void spawning_a_missing_role_only_warns(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Den",
               "'MaxHealth': 1, 'Instructions': [{'Actions': [{'Type': 'Spawn', 'Kind': 'Cub'}]}]");
    test_world *world = open_with_pack(pack);
    ask(world, "spawn Den 0 0 0");
    assert_contains(log_of(world), "no spawnable role named \"Cub\"");
    ask(world, "step 30");
    assert_int_equal(number_at(ask(world, "stats"), "npcs"), 1);
    close_world(world);
}

static void wrong_elements_break_their_role(void **state)
{
    (void)state;
    static const refused instructions[] = {
        {"'Sensor': {'Type': 'Player', 'MinRange': 9, 'Range': 3}", "at most Range"},
        {"'Sensor': {'Type': 'Mob', 'Range': 3, 'GetNPCs': false}", "GetPlayers"},
        {"'Sensor': {'Type': 'Damage', 'Combat': false}", "count nothing"},
        {"'Sensor': {'Type': 'Damage', 'Other': true, 'TargetSlot': 'Foe'}", "needs an attacker"},
        {"'Sensor': {'Type': 'Eval', 'Expression': 'helth < 3'}", "health"},
        {"'Sensor': {'Type': 'Eval', 'Expression': 'health + 3'}", "condition"},
        {"'Sensor': {'Type': 'Self', 'Filters': [{'Type': 'NPCGroup'}]}", "IncludeGroups"},
        {"'Sensor': {'Type': 'AdjustPosition', 'Offset': [1, 0, 0], 'Sensor': {'Type': 'Any'}}",
         "Any does not"},
        {"'Actions': [{'Type': 'SetAlarm', 'Name': 'Wake', 'DurationRange': [1, 2]}]",
         "DurationRange"},
        {"'Actions': [{'Type': 'SetLeashPosition'}]", "ToCurrent"},
        {"'Actions': [{'Type': 'Remove'}]", "needs a player or an NPC"},
        {"'Actions': [{'Type': 'Role', 'Role': 'Eldr'}]", "did you mean \"Elder\""},
    };
    const char *pack = scratch_folder();
    for (size_t i = 0; i < WK_COUNT(instructions); i++) {
        write_role(pack, text_of("Wrong%zu", i),
                   text_of("'MaxHealth': 1, 'Instructions': [{%s}]", instructions[i].input));
    }
    test_world *world = open_with_pack(pack);
    for (size_t i = 0; i < WK_COUNT(instructions); i++) {
        const char *reason = refusal(world, "spawn Wrong%zu 0 0 0", i);
        assert_contains(reason, instructions[i].reason);
        assert_contains(reason, text_of("Wrong%zu.json:3:", i));
    }
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_commands_change_nothing),
        cmocka_unit_test(a_removed_id_stays_dead_when_its_slot_is_reused),
        cmocka_unit_test(breeding_stops_at_the_limit),
        cmocka_unit_test(spawning_a_missing_role_only_warns),
        cmocka_unit_test(wrong_elements_break_their_role),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
