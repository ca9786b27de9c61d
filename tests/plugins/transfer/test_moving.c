/* `export` and `import` between two worlds, and the ledger behind `transfer`. */
#include "../npc/roles.h"
#include "wilds.h"

#define HUNGER "plugins.load=" EXAMPLE_MOD("hunger")

static const char *export_from(test_world *world, const char *who)
{
    return text_of("%s", string_at(ask(world, "export %s", who), "parcel"));
}

static int npcs_in(test_world *world)
{
    return (int)number_at(ask(world, "stats"), "npcs");
}

static void an_npc_keeps_its_state_and_forgets_those_left_behind(void **state)
{
    (void)state;
    test_world *home = open_world(WILDS_PACK);
    test_world *away = open_world(WILDS_PACK);
    ask(home, "player ana 3 0 0");
    ask(home, "spawn Sheep 0 0 0 as dolly flock 3");
    ask(home, "step 60");
    ask(home, "give dolly Wool 2");
    ask(home, "damage dolly 5 by ana");
    ask(home, "step 3");
    double x = number_at(ask(home, "get dolly"), "entity.position.0");
    assert_string_equal(string_at(ask(home, "get dolly"), "entity.targets.LockedTarget"), "1");
    ask(away, "player stranger 3 0 0");
    ask(away, "import %s", export_from(home, "dolly"));

    const cJSON *dolly = json_at(ask(away, "get dolly"), "entity");
    assert_true(number_at(dolly, "health") == 19 && number_at(dolly, "position.0") == x);
    assert_contains(string_at(dolly, "state"), "Flee");
    assert_true(cJSON_IsNull(json_at(dolly, "flock")));
    assert_false(cJSON_IsString(cJSON_GetObjectItem(json_at(dolly, "targets"), "LockedTarget")));
    assert_contains(wk_host_command(host_of(away), "get dolly"), "Wool");
    assert_contains(wk_host_command(host_of(away), "events"), "\"arrived\"");
    assert_int_equal(npcs_in(home), 2);
    close_world(home);
    close_world(away);
}

static void a_large_flock_arrives_whole_and_on_top_of_the_ground(void **state)
{
    (void)state;
    test_world *home = open_world(WILDS_PACK);
    test_world *away = open_world(WILDS_PACK);
    ask(home, "spawn Sheep 0 0 0 as dolly flock 100");
    ask(home, "step 5");
    const char *flock = text_of("%s", string_at(ask(home, "get dolly"), "entity.flock.id"));
    const char *parcel = export_from(home, flock);
    assert_true(strlen(parcel) > 65536);
    refusal(home, "get %s", flock);

    ask(away, "spawn Sheep 0 0 0 as dolly");
    ask(away, "fill 50 0 50 150 3 150 Stone");
    const cJSON *ids = json_at(ask(away, "import 100 0 100 %s", parcel), "ids");
    assert_int_equal(cJSON_GetArraySize(ids), 100);
    const char *leader = text_of("%s", string_at(ids, "0"));
    const cJSON *first = json_at(ask(away, "get %s", leader), "entity");
    assert_true(number_at(first, "position.0") == 100 && number_at(first, "position.1") == 4);
    assert_string_equal(string_at(first, "flock.leader"), leader);
    ask(away, "step 30");
    assert_int_equal(number_at(ask(away, "get %s", leader), "entity.flock.size"), 100);
    assert_string_equal(string_at(ask(away, "get dolly"), "entity.id"), "1");
    assert_contains(log_of(away), "without its name \"dolly\"");
    close_world(home);
    close_world(away);
}

static const char *hunt_after_arriving(const char *parcel, int ticks_before)
{
    test_world *world = open_world(WILDS_PACK, "world.day_seconds=1e9");
    ask(world, "step %d", ticks_before);
    ask(world, "import 0 0 0 %s", parcel);
    ask(world, "spawn Sheep 2 0 0 flock 8");
    ask(world, "step 150");
    assert_contains(wk_host_command(host_of(world), "events"), "\"damaged\"");
    const char *outcome = text_of(
        "%s", strstr(wk_host_command(host_of(world), "positions -99 -99 99 99"), "entities"));
    close_world(world);
    return outcome;
}

/* The clocks differ by whole minutes, since some work is done in every so many ticks. */
static void wolves_in_mid_hunt_do_the_same_on_an_earlier_clock_and_a_later(void **state)
{
    (void)state;
    test_world *home = open_world(WILDS_PACK);
    ask(home, "step 1800");
    ask(home, "spawn Wolf 0 0 0 as alpha flock 3");
    ask(home, "spawn Sheep 5 0 0 flock 8");
    for (int i = 0; !strstr(wk_host_command(host_of(home), "events"), "\"damaged\""); i++) {
        assert_true(i < 1000);
        ask(home, "step 1");
    }
    const char *parcel = export_from(home, "alpha flock");
    close_world(home);
    assert_string_equal(hunt_after_arriving(parcel, 0), hunt_after_arriving(parcel, 7200));
}

static void an_alarm_keeps_its_time_left_and_elements_hear_of_the_move(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(
        pack, "Sleeper",
        "'MaxHealth': 5, 'Instructions': [{'Sensor': {'Type': 'Alarm', 'Name': 'Wake', 'State': "
        "'Unset'},"
        " 'Actions': [{'Type': 'SetAlarm', 'Name': 'Wake', 'DurationRange': ['PT1M', 'PT1M']}]},"
        "{'Sensor': {'Type': 'Alarm', 'Name': 'Wake', 'State': 'Passed'},"
        " 'Actions': [{'Type': 'SetFlag', 'Name': 'Awake'}, {'Type': 'Listen'}]}]");
    const char *roles = text_of("assets.pack=%s", pack);
    const char *probe = "plugins.load=" TEST_MOD("npc_probe");
    test_world *home = open_world(roles, probe, "world.start_hour=20");
    test_world *away = open_world(roles, probe, "world.start_hour=3");
    ask(home, "spawn Sleeper 0 0 0 as sleeper");
    ask(home, "step 30");
    ask(away, "import %s", export_from(home, "sleeper"));
    assert_contains(log_of(away), "heard teleported.");
    assert_lacks(log_of(away), "heard spawned.");
    ask(away, "step 25");
    assert_true(cJSON_IsFalse(json_at(ask(away, "get sleeper"), "entity.flags.Awake")));
    ask(away, "step 10");
    assert_true(cJSON_IsTrue(json_at(ask(away, "get sleeper"), "entity.flags.Awake")));
    close_world(home);
    close_world(away);
}

static void wildlife_that_has_moved_stays_though_no_player_is_near(void **state)
{
    (void)state;
    const char *pack = "assets.pack=" SOURCE_DIR "/tests/plugins/spawning/scenarios/pack";
    test_world *home = open_world(pack, "spawning.world=true");
    test_world *away = open_world(pack, "spawning.world=true");
    ask(home, "player walker 0 0 0");
    ask(home, "step 900");
    const char *hare = text_of("%s", string_at(ask(home, "list Hare"), "entities.0.id"));
    ask(away, "import %s", export_from(home, hare));
    ask(away, "step 600");
    assert_int_equal(npcs_in(away), 1);
    close_world(home);
    close_world(away);
}

static void assert_import_refused(test_world *world, const char *parcel, const char *reason)
{
    uint64_t before = hash_of(world);
    assert_contains(refusal(world, "import %s", parcel), reason);
    assert_int_equal(hash_of(world), before);
    close_world(world);
}

static void a_refusal_gives_the_reason_and_changes_nothing(void **state)
{
    (void)state;
    test_world *home = open_world(WILDS_PACK, HUNGER);
    ask(home, "spawn Sheep 0 0 0 as dolly flock 3");
    ask(home, "player ana 0 0 0");
    ask(home, "spawn Sheep 9 0 0 as mutton");
    ask(home, "kill mutton");
    assert_contains(refusal(home, "export ana"), "is a player");
    assert_contains(refusal(home, "export mutton"), "is dead");
    assert_contains(refusal(home, "transfer dolly north"), "cluster.world");
    const char *parcel = export_from(home, "dolly flock");

    assert_import_refused(open_world(HUNGER), parcel, "Sheep");
    assert_import_refused(open_world(WILDS_PACK), parcel, "\"stomach\" of the plugin hunger");
    assert_import_refused(open_world(WILDS_PACK, HUNGER, "npc.limit=2"), parcel, "npc.limit");
    assert_contains(refusal(home, "import 0 1e9 0 %s", parcel), "outside the world");
    assert_contains(refusal(home, "import 0 0 %s", parcel), "expected [X Y Z] PARCEL");
    assert_contains(refusal(home, "import %s!", parcel), "damaged");
    assert_import_refused(home, text_of("%.900s", parcel), "damaged");
}

static void a_transfer_is_taken_in_once_and_a_refusal_stays_one(void **state)
{
    (void)state;
    const char *save = text_of("%s/south.db", scratch_folder());
    test_world *north = open_world(WILDS_PACK);
    test_world *south = open_world(WILDS_PACK, "npc.limit=1");
    ask(north, "transfers join north 10");
    ask(north, "spawn Sheep 0 0 0 as dolly");
    ask(north, "spawn Sheep 5 0 0 as polly");
    assert_int_equal(number_at(ask(north, "transfer dolly south"), "transfer"), 10);
    ask(north, "transfer polly south");
    const char *dolly = text_of("%s", string_at(ask(north, "transfers read 10"), "parcel"));
    const char *polly = text_of("%s", string_at(ask(north, "transfers read 11"), "parcel"));

    ask(south, "transfers receive north 10 10 %s", dolly);
    assert_contains(string_at(ask(south, "transfers receive north 11 10 %s", polly), "reason"),
                    "npc.limit");
    ask(south, "remove dolly");
    ask(south, "save %s", save);
    ask(south, "load %s", save);
    assert_true(
        cJSON_IsNull(json_at(ask(south, "transfers receive north 10 10 %s", dolly), "reason")));
    assert_contains(string_at(ask(south, "transfers receive north 11 11 %s", polly), "reason"),
                    "npc.limit");
    assert_true(
        cJSON_IsTrue(json_at(ask(south, "transfers receive north 10 10 %s", dolly), "stale")));
    assert_int_equal(npcs_in(south), 0);

    refusal(north, "transfers settle east 10");
    ask(north, "transfers settle south 10");
    ask(north, "transfers settle south 11 no room");
    refusal(north, "transfers settle south 11 no room");
    assert_int_equal(npcs_in(north), 1);
    assert_true(number_at(ask(north, "get polly"), "entity.position.0") == 5);
    assert_string_equal(string_at(ask(north, "transfers"), "refused.0.reason"), "no room");
    close_world(north);
    close_world(south);
}

static void npcs_who_cannot_come_back_wait_until_they_can(void **state)
{
    (void)state;
    test_world *world = open_world(WILDS_PACK, HUNGER);
    ask(world, "transfers join north 1");
    ask(world, "spawn Sheep 0 0 0 as dolly");
    ask(world, "transfer dolly south");
    ask(world, "plugin unload hunger");
    assert_true(cJSON_IsFalse(json_at(ask(world, "transfers settle south 1 no"), "returned")));
    assert_contains(refusal(world, "transfers read 1"), "was refused");
    ask(world, "plugin load " EXAMPLE_MOD("hunger"));
    assert_true(cJSON_IsTrue(json_at(ask(world, "transfers recall 1"), "returned")));
    ask(world, "feed dolly");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_keeps_its_state_and_forgets_those_left_behind),
        cmocka_unit_test(a_large_flock_arrives_whole_and_on_top_of_the_ground),
        cmocka_unit_test(wolves_in_mid_hunt_do_the_same_on_an_earlier_clock_and_a_later),
        cmocka_unit_test(an_alarm_keeps_its_time_left_and_elements_hear_of_the_move),
        cmocka_unit_test(wildlife_that_has_moved_stays_though_no_player_is_near),
        cmocka_unit_test(a_refusal_gives_the_reason_and_changes_nothing),
        cmocka_unit_test(a_transfer_is_taken_in_once_and_a_refusal_stays_one),
        cmocka_unit_test(npcs_who_cannot_come_back_wait_until_they_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
