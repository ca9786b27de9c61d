/* One file for each kind of mistake: what the game refuses, what loads and does nothing, and what
 * only looks wrong. */
#include "verdicts.h"

#define ROLES "NPC/Roles"
#define ACTING(action) DOING("{'Sensor': {'Type': 'Player', 'Range': 9}, 'Actions': [" action "]}")
#define SENSING(sensor) DOING("{'Sensor': " sensor "}")
#define FILTERING(filters) SENSING("{'Type': 'Player', 'Range': 9, 'Filters': " filters "}")
#define VARIANT(changes) "{'Type': 'Variant', 'Reference': 'Template_Beast', 'Modify': " changes "}"
#define BEACON(keys) "{'NPCs': [{'Id': 'Cub'}], " keys "}"
#define ENCOUNTER(keys) "{'Type': 'Generic', 'Class': 'EncounterManager', " keys "}"
#define WITH_ONE "'Parameters': {'One': {'Value': 1}}, "

typedef struct sample {
    const char *code;
    const char *folder;
    const char *json;
} sample;

/* Wildkin runs all of these. */
static const sample only_the_game_refuses[] = {
    {"strict-json", ROLES, DOING("{'Continue': true},")},
    {"strict-json", ROLES, SENSING("{'Type': 'Player', 'Range': 020}")},
    {"strict-json", ROLES, SENSING("{'Type': 'Player', 'Range': .5}")},
    {"strict-json", ROLES, DOING("/* nothing */ {}")},
    {"wrong-case", ROLES, SENSING("{'Type': 'player', 'Range': 9}")},
    {"wrong-case", ROLES, SENSING("{'Type': 'Player', 'range': 9}")},
    {"wrong-case", "NPC/Spawn/Beacons", "{'NPCs': [{'Id': 'cub'}]}"},
    {"wrong-type", ROLES, FILTERING("[{'Type': 'Attitude', 'Attitudes': 'Hostile'}]")},
    {"wrong-type", ROLES, ACTING("{'Type': 'Timeout', 'Delay': 2}")},
    {"wrong-type", ROLES, ACTING("{'Type': 'Timeout', 'Delay': {'Min': 1, 'Max': 2}}")},
    {"wrong-type", ROLES, ACTING("{'Type': 'Timeout', 'Delay': [{'Compute': '1'}, 2]}")},
    {"not-computable", ROLES, DOING("{'Continue': {'Compute': 'true'}}")},
    {"not-computable", ROLES, ACTING("{'Type': 'Despawn', 'Force': {'Compute': 'true'}}")},
    {"not-computable", ROLES, ROLE(WITH_ONE "'Inertia': {'Compute': 'One'}")},
    {"duplicate-item", ROLES, FILTERING("[{'Type': 'LineOfSight'}, {'Type': 'LineOfSight'}]")},
    {"duplicate-item", ROLES,
     SENSING("{'Type': 'Player', 'Range': 9, 'Prioritiser':"
             "{'Type': 'Attitude', 'AttitudesByPriority': ['Hostile', 'Hostile']}}")},
    {"bad-parameter", ROLES,
     ROLE("'Parameters': {'One': {'Value': 1}, 'Two': {'Value': {'Compute': 'One + 1'}}},"
          "'KnockbackScale': {'Compute': 'Two'}")},
    {"misplaced-comment", ROLES, VARIANT("{'$Comment': 'far', 'Sight': 9}")},
    {"unknown-parameter", ROLES, VARIANT("{'Hearing': 9}")},
    {"unknown-parameter", ROLES, DOING("{'Reference': 'Roam', 'Modify': {'Haste': 1}}")},
    {"missing-attribute", ROLES,
     ROLE("'Parameters': {'How': {'Value': 'Roam'}},"
          "'Instructions': [{'Reference': {'Compute': 'How'}}]")},
    {"unknown-state", ROLES, ROLE("'BusyStates': ['Asleep']")},
    {"missing-asset", ROLES, ROLE("'DropList': 'Riches'")},
    {"missing-asset", ROLES, ACTING("{'Type': 'Attack', 'Attack': 'Maul'}")},
    {"unknown-sound", ROLES, ACTING("{'Type': 'PlaySound', 'SoundEventId': 'Growll'}")},
    {"out-of-range", "NPC/Spawn/Beacons", BEACON("'SpawnRadius': 0")},
    {"empty-value", "NPC/Spawn/Beacons", BEACON("'TargetSlot': ''")},
    {"out-of-range", "NPC/Spawn/World",
     BEACON("'Environments': ['*'], 'MoonPhaseWeightModifiers': [3]")},
};

static const sample both_refuse[] = {
    {"wrong-context", ROLES, ACTING("{'Type': 'SetEncounterBossBar', 'Name': 'boss'}")},
    {"missing-attribute", "NPC/Spawn/CompanionBlockSpawners",
     "{'SpawnerBlockTypeKey': 'Stone', 'RequiredBlocks': [{'MatchBy': 'Tag', 'Value': 'Bed'}]}"},
    {"out-of-range", "NPC/Spawn/Beacons", BEACON("'YRange': [5, -5]")},
};

static const sample warned[] = {
    {"never-set", ROLES, SENSING("{'Type': 'Flag', 'Name': 'Fed'}")},
    {"never-set", ROLES, SENSING("{'Type': 'Timer', 'Name': 'Nap', 'State': 'Running'}")},
    {"never-set", ROLES, SENSING("{'Type': 'Alarm', 'Name': 'Dawn', 'State': 'Passed'}")},
    {"never-set", ROLES, SENSING("{'Type': 'Target', 'TargetSlot': 'Prey'}")},
    {"never-set", ROLES, SENSING("{'Type': 'Beacon', 'Message': 'Supper'}")},
    {"unused-parameter", ROLES, VARIANT("{'Spare': 700}")},
    {"unused-parameter", ROLES, ROLE("'Parameters': {'MaxHealth': {'Value': 700}}")},
    {"unknown-animation", ROLES,
     ACTING("{'Type': 'PlayAnimation', 'Slot': 'Action', 'Animation': 'Hole'}")},
    {"unknown-translation", ROLES,
     "{'Type': 'Generic', 'MaxHealth': 1, 'Appearance': 'Beast', 'NameTranslationKey':"
     "'server.best', 'MotionControllerList': [{'Type': 'Walk'}]}"},
    {"no-effect", ROLES, ACTING("{'Type': 'Attack', 'Attack': 'Untagged'}")},
    {"no-effect", "EncounterManager",
     ENCOUNTER("'Instructions': [{'BodyMotion': {'Type': 'Wander'}}]")},
    {"conflict", ROLES, ACTING("{'Type': 'Attack', 'Attack': 'Bite', 'SkipAiming': true}")},
    {"cannot-spawn", "NPC/Spawn/Beacons",
     "{'NPCs': [{'Id': 'Minnow', 'SpawnBlockSet': 'Leaves'}]}"},
    {"cannot-spawn", "NPC/Spawn/Beacons", "{'NPCs': [{'Id': 'Cub', 'MovementModes': ['Fly']}]}"},
    {"cannot-spawn", "NPC/Spawn/Beacons", BEACON("'MinDistanceFromPlayer': 99")},
};

static const sample accepted[] = {
    {"", "Entity/Effects",
     "{'DamageResistance': {'Physical': [{'Amount': 0.5, 'CalculationType': 'Percent'}]}}"},
    {"", "Item/Interactions",
     "{'Type': 'Selector', 'Selector': {'Id': 'Stab', 'StartDistance': -0.5, 'EndDistance': 2}}"},
    {"", ROLES,
     DOING("{'Sensor': {'Type': 'Or', 'Sensors': [{'Type': 'DroppedItem', 'Range': 3, 'Enabled':"
           "false}, {'Type': 'Player', 'Range': 3}]}, 'Actions': [{'Type': 'PickUpItem'}]}")},
    {"", ROLES, ACTING("{'Type': 'PlayAnimation', 'Slot': 'Action', 'Animation': 'Howl'}")},
    {"", ROLES, ACTING("{'Type': 'PlaySound', 'SoundEventId': 'Growl'}")},
    {"", ROLES, ROLE(WITH_ONE "'KnockbackScale': {'Compute': 'One'}")},
    {"", "NPC/Spawn/Beacons",
     BEACON("'YRange': [-5, 5], 'Debug': 'All', 'MaxSpawnsScalingCurve': {'XRange': [1, 4]}")},
};

static const char *pack_with(const sample *one, const char *manifest)
{
    return write_asset(named_pack(scratch_folder(), "Mine", manifest), one->folder, "It",
                       one->json);
}

static void expect(const sample *one, const char *manifest, const char *severity)
{
    const char *out = check_over_game(pack_with(one, manifest), "--format json").out;
    bool found = strstr(out, text_of("\"severity\":\"%s\",\"code\":\"%s\"", severity, one->code));
    if (!found || (severity[0] == 'w' && strstr(out, "\"severity\":\"error\""))) {
        fail_msg("%s is no %s in %s: %s", one->code, severity, one->json, out);
    }
}

static void what_the_game_refuses_is_an_error_unless_the_pack_is_for_wildkin(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof only_the_game_refuses / sizeof(sample); i++) {
        expect(&only_the_game_refuses[i], "", "error");
        verdict_of(pack_with(&only_the_game_refuses[i], ", 'Target': 'Wildkin'"), "", 0);
    }
}

static void what_cannot_run_is_an_error_for_any_target(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof both_refuse / sizeof(sample); i++) {
        expect(&both_refuse[i], ", 'Target': 'Wildkin'", "error");
    }
}

static void what_loads_and_does_nothing_is_a_warning(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof warned / sizeof(sample); i++) {
        expect(&warned[i], "", "warning");
    }
}

static void what_the_game_loads_is_clean(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof accepted / sizeof(sample); i++) {
        verdict_of(pack_with(&accepted[i], ""), "--strict", 0);
    }
}

static void a_server_still_runs_what_the_game_refuses(void **state)
{
    (void)state;
    const char *pack = put_role(new_pack(), "Loose", SENSING("{'Type': 'player', 'range': .5,}"));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    assert_string_equal(string_at(ask(world, "spawn Loose 0 0 0"), "ids.0"), "1");
    close_world(world);
}

static void one_error_hides_no_other(void **state)
{
    (void)state;
    const char *out = verdict_of(
        put_role(new_pack(), "It", ACTING("{'Type': 'Pounce'}, {'Type': 'State', 'State': 'Fed'}")),
        "", 1);
    assert_contains(out, "[unknown-type]");
    assert_contains(out, "[unlinked-state]");
}

static void an_encounters_action_may_not_stand_in_a_transition(void **state)
{
    (void)state;
    static const sample one = {
        "wrong-context", "EncounterManager",
        ENCOUNTER("'StartState': 'A', 'StateTransitions': [{'States': [{'From': ['A'], 'To': []}],"
                  "'Actions': [{'Type': 'ClearEncounterWeather'}]}],"
                  "'Instructions': [{'Sensor': {'Type': 'State', 'State': 'A'}}]")};
    expect(&one, "", "error");
}

static void every_code_in_the_plugins_is_explained(void **state)
{
    (void)state;
    /* A code is the hyphenated word that follows a problem's place. */
    char *used =
        (char *)run_shell("find '" SOURCE_DIR
                          "/plugins' -name '*.c' -not -path '*/probe/*' | xargs cat |"
                          "tr -d '\\n' | grep -oE '(problem|REFUSES|note_on_pack|note_at)\\([^;\"]*"
                          "\"[a-z]+-[a-z-]+\"' | grep -oE '\"[a-z-]+\"$' | sort -u")
            .out;
    const char *listed = run_shell(PROGRAM " codes --format json").out;
    assert_true(occurrences(used, "\n") > 30);
    for (const char *code = strtok(used, "\n"); code; code = strtok(NULL, "\n")) {
        assert_contains(listed, text_of("\"code\":%s", code));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_game_refuses_is_an_error_unless_the_pack_is_for_wildkin),
        cmocka_unit_test(what_cannot_run_is_an_error_for_any_target),
        cmocka_unit_test(what_loads_and_does_nothing_is_a_warning),
        cmocka_unit_test(what_the_game_loads_is_clean),
        cmocka_unit_test(a_server_still_runs_what_the_game_refuses),
        cmocka_unit_test(one_error_hides_no_other),
        cmocka_unit_test(an_encounters_action_may_not_stand_in_a_transition),
        cmocka_unit_test(every_code_in_the_plugins_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
