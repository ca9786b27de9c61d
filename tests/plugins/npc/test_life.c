/* What a mod's elements hear of an NPC's life, and what becomes of NPCs when code or packs change.
 */
#include "roles.h"

#include <string.h>

#define LOAD_PROBE "plugin load " TEST_MOD("npc_probe")
#define LISTENER                                                                                   \
    "'MaxHealth': 10, 'DeathAnimationTime': 1, 'Instructions': [{'Continue': true, 'BodyMotion': " \
    "{'Type': 'Stand'}}, {'Actions': [{'Type': 'Listen'}, {'Type': 'SetFlag', 'Name': 'Ran'}]}]"

static int times_logged(const test_world *world, const char *words)
{
    int count = 0;
    for (const char *at = log_of(world); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

/* A world in which "npc" has the role Subject, and has thought once. */
static test_world *open_with_subject(const char *pack, const char *keys)
{
    write_role(pack, "Subject", keys);
    test_world *world = open_with_pack(pack);
    ask(world, LOAD_PROBE);
    ask(world, "spawn Subject 1 0 1 as npc");
    ask(world, "step 1");
    return world;
}

static double runs_of(test_world *world)
{
    return number_at(ask(world, "get npc"), "entity.statistics.counters.runs");
}

static void elements_hear_each_moment_once(void **state)
{
    (void)state;
    test_world *world = open_with_subject(scratch_folder(), LISTENER);
    ask(world, "teleport npc 2 0 2");
    ask(world, "chunk unload 0 0");
    ask(world, "step 2");
    ask(world, "chunk load 0 0");
    ask(world, "step 2");
    assert_int_equal(times_logged(world, "heard spawned."), 1);
    ask(world, "role npc Subject");
    ask(world, "remove npc");
    assert_int_equal(times_logged(world, "heard spawned."), 2);
    const char *const moments[] = {"teleported", "unloaded", "loaded", "role changed", "removed"};
    for (size_t i = 0; i < WK_COUNT(moments); i++) {
        assert_int_equal(times_logged(world, text_of("heard %s.", moments[i])), 1);
    }
    close_world(world);
}

static void a_motion_hears_one_stop_however_it_ends(void **state)
{
    (void)state;
    const char *const endings[] = {"kill npc", "remove npc", "role npc Ewe", "chunk unload 0 0"};
    for (size_t i = 0; i < WK_COUNT(endings); i++) {
        test_world *world = open_with_subject(scratch_folder(), LISTENER);
        ask(world, "plugin reload npc");
        ask(world, "step 1");
        assert_int_equal(times_logged(world, "stopped by reload."), 1);
        assert_int_equal(times_logged(world, "stopped by loss."), 0);
        ask(world, "%s", endings[i]);
        ask(world, "step 40");
        assert_int_equal(times_logged(world, "stopped by loss."), 1);
        close_world(world);
    }
}

static void npcs_wait_for_an_absent_mod(void **state)
{
    (void)state;
    test_world *world = open_with_subject(scratch_folder(), LISTENER);
    ask(world, "spawn Subject 5 0 5");
    ask(world, "damage npc 3");
    ask(world, "plugin unload npc_probe");
    ask(world, "pack reload");
    ask(world, "step 10");
    ask(world, "pack reload");
    assert_int_equal(times_logged(world, "2 NPCs are parked"), 1);
    assert_true(cJSON_IsTrue(json_at(ask(world, "get npc"), "entity.parked")));
    assert_contains(string_at(ask(world, "get npc"), "entity.not_thinking"), "Listen");
    assert_contains(refusal(world, "flag npc Ran false"), "parked");
    ask(world, "damage npc 1000");
    assert_true(cJSON_IsTrue(json_at(ask(world, "get npc"), "entity.alive")));
    assert_true(cJSON_IsTrue(json_at(ask(world, "why npc"), "parked")));
    assert_contains(string_at(ask(world, "why npc"), "not_thinking"), "Listen");
    ask(world, "player ann 40 0 40");
    assert_contains(refusal(world, "why ann"), "not an NPC");
    assert_int_equal(runs_of(world), 1);

    ask(world, LOAD_PROBE);
    const cJSON *woken = ask(world, "get npc");
    assert_true(cJSON_IsTrue(json_at(woken, "entity.flags.Ran")));
    assert_int_equal(number_at(woken, "entity.health"), 7);
    ask(world, "step 2");
    assert_int_equal(runs_of(world), 3);
    assert_int_equal(times_logged(world, "heard loaded."), 2);
    close_world(world);
}

static void a_saved_npc_waits_for_its_role_to_return(void **state)
{
    (void)state;
    const char *keys = "'MaxHealth': 10, 'Instructions': [{'Sensor': {'Type': 'Damage', 'Other': "
                       "true}, 'Actions': [{'Type': 'SetFlag', 'Name': 'Hurt'}]}]";
    const char *file = text_of("%s/world.db", scratch_folder());
    test_world *world = open_with_subject(scratch_folder(), keys);
    ask(world, "damage npc 1");
    ask(world, "step 1");
    ask(world, "save %s", file);
    close_world(world);

    const char *pack = scratch_folder();
    write_role(pack, "Renamed", keys);
    world = open_with_pack(pack);
    ask(world, "load %s", file);
    ask(world, "step 5");
    assert_int_equal(times_logged(world, "1 NPC is parked"), 1);
    write_role(pack, "Subject", keys);
    ask(world, "pack reload");
    ask(world, "step 1");
    assert_true(cJSON_IsTrue(json_at(ask(world, "get npc"), "entity.flags.Hurt")));
    close_world(world);
}

static void a_parked_npc_can_take_another_role(void **state)
{
    (void)state;
    test_world *world = open_with_subject(scratch_folder(), LISTENER);
    ask(world, "plugin unload npc_probe");
    ask(world, "role npc Ewe");
    ask(world, LOAD_PROBE);
    ask(world, "role npc Subject");
    assert_true(cJSON_IsFalse(json_at(ask(world, "get npc"), "entity.flags.Ran")));
    close_world(world);
}

static void a_broken_edit_is_refused_and_a_sound_one_taken_up(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    test_world *world = open_with_subject(pack, LISTENER);
    ask(world, "damage npc 5");
    uint64_t before = hash_of(world);
    write_role(pack, "Subject", "'MaxHealth': 10, 'Instructions': [{'Sensor': {'Type': 'Playr'}}]");
    assert_contains(refusal(world, "pack reload"), "Playr");
    assert_true(hash_of(world) == before);
    ask(world, "step 1");
    assert_int_equal(runs_of(world), 2);

    write_role(pack, "Subject", "'MaxHealth': 50");
    ask(world, "pack reload");
    ask(world, "step 1");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.health"), 25);
    close_world(world);
}

static void npcs_outlive_the_variations_of_their_role(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    test_world *world =
        open_with_subject(pack, "'MaxHealth': {'Compute': 'randomInRange(10, 1000)'}");
    for (int i = 0; i < 8; i++) {
        ask(world, "spawn Subject %d 0 9", i);
    }
    const cJSON *varied = ask(world, "list Subject");
    double first = number_at(varied, "entities.0.health");
    assert_true(first != number_at(varied, "entities.1.health") ||
                first != number_at(varied, "entities.2.health"));

    write_role(pack, "Subject", LISTENER);
    ask(world, "pack reload");
    ask(world, "step 1");
    const cJSON *entity = NULL;
    cJSON_ArrayForEach(entity, json_at(ask(world, "list Subject"), "entities"))
    {
        assert_true(cJSON_IsTrue(json_at(entity, "flags.Ran")));
    }
    close_world(world);
}

static void a_faulting_mod_stops_no_other_npc(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    test_world *world =
        open_with_subject(pack, "'MaxHealth': 10, 'Instructions': [{'Sensor': {'Type': 'Damage', "
                                "'Other': true}, 'Actions': [{'Type': 'Crash'}]}]");
    ask(world, "spawn Mortal 9 0 9 as bystander");
    ask(world, "damage npc 1");
    ask(world, "step 1");
    assert_true(cJSON_IsTrue(json_at(ask(world, "get bystander"), "entity.flags.Idle")));
    ask(world, "step 2");
    assert_true(cJSON_IsTrue(json_at(ask(world, "get npc"), "entity.parked")));
    assert_contains(log_of(world), "Subject");
    close_world(world);
}

static void scales_change_health_and_blows_until_the_role_changes(void **state)
{
    (void)state;
    test_world *world = open_with_subject(
        scratch_folder(),
        "'MaxHealth': 10, 'Instructions': [{'Actions': [{'Type': 'Strengthen'}]}]");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.health"), 20);
    ask(world, "player ann 0 0 0");
    ask(world, "damage ann 4 by npc");
    assert_int_equal(number_at(ask(world, "get ann"), "entity.health"), 88);
    ask(world, "role npc Statue");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.max_health"), 100);
    close_world(world);
}

static void health_regenerates_as_its_file_says(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/Entity/Stats/Health.json",
               quoted("{'Regenerating': [{'Interval': 0.5, 'Amount': 0.1, 'RegenType': "
                      "'Percentage', 'Conditions': [{'Id': 'Player', 'Inverse': true}, {'Id': "
                      "'NoDamageTaken', 'Delay': 1}]}]}"));
    test_world *world = open_with_subject(pack, "'MaxHealth': 50");
    ask(world, "player ann 0 0 0");
    ask(world, "damage ann 20");
    ask(world, "damage npc 20");
    ask(world, "step 25");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.health"), 30);
    ask(world, "step 30");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.health"), 40);
    ask(world, "step 90");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.health"), 50);
    assert_int_equal(number_at(ask(world, "get ann"), "entity.health"), 80);
    close_world(world);
}

static void a_collector_hears_of_all_in_range(void **state)
{
    (void)state;
    test_world *world = open_with_subject(
        scratch_folder(),
        "'MaxHealth': 10, 'Instructions': [{'Sensor': {'Type': 'Mob', 'Range': 9, 'Collector': "
        "{'Type': 'Tally'}, 'Filters': [{'Type': 'NPCGroup', 'IncludeGroups': ['Grazers']}]}}]");
    ask(world, "spawn Ewe 3 0 0");
    ask(world, "spawn Ewe 6 0 0");
    ask(world, "spawn Lynx 0 0 6");
    ask(world, "spawn Ewe 20 0 0");
    ask(world, "step 1");
    const cJSON *counters = json_at(ask(world, "get npc"), "entity.statistics.counters");
    assert_int_equal(number_at(counters, "matched"), 2);
    assert_int_equal(number_at(counters, "unmatched"), 1);
    close_world(world);
}

static void a_kill_of_the_target_gives_the_place_of_that_kill(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Mourner",
               "'MaxHealth': 9, 'Instructions': [{'Sensor': {'Type': 'Kill', 'TargetSlot': "
               "'LockedTarget'}, 'Actions': [{'Type': 'SetLeashPosition', 'ToTarget': true}]}]");
    test_world *world = open_with_pack(pack);
    ask(world, "spawn Mourner 0 0 0 as npc");
    ask(world, "player ann 3 0 0");
    ask(world, "player bob 7 0 0");
    ask(world, "target npc bob");
    ask(world, "damage ann 500 by npc");
    ask(world, "damage bob 500 by npc");
    ask(world, "step 2");
    assert_int_equal(number_at(ask(world, "get npc"), "entity.leash.0"), 7);
    close_world(world);
}

static void a_summon_never_hurts_its_owner(void **state)
{
    (void)state;
    test_world *world = open_world(SCENARIO_PACK);
    ask(world, "spawn Summoner 0 0 0 as boss");
    ask(world, "flag boss Summon true");
    ask(world, "step 1");
    const char *summon = text_of("%s", string_at(ask(world, "list Victim"), "entities.0.id"));
    ask(world, "damage boss 9 by %s", summon);
    assert_int_equal(number_at(ask(world, "get boss"), "entity.health"), 100);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_hear_each_moment_once),
        cmocka_unit_test(a_motion_hears_one_stop_however_it_ends),
        cmocka_unit_test(npcs_wait_for_an_absent_mod),
        cmocka_unit_test(a_saved_npc_waits_for_its_role_to_return),
        cmocka_unit_test(a_parked_npc_can_take_another_role),
        cmocka_unit_test(a_broken_edit_is_refused_and_a_sound_one_taken_up),
        cmocka_unit_test(npcs_outlive_the_variations_of_their_role),
        cmocka_unit_test(a_faulting_mod_stops_no_other_npc),
        cmocka_unit_test(scales_change_health_and_blows_until_the_role_changes),
        cmocka_unit_test(health_regenerates_as_its_file_says),
        cmocka_unit_test(a_collector_hears_of_all_in_range),
        cmocka_unit_test(a_kill_of_the_target_gives_the_place_of_that_kill),
        cmocka_unit_test(a_summon_never_hurts_its_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
