/* The inputs and scores that `why` reports, against values worked out on paper. */
#include "harness.h"

#include <math.h>
#include <string.h>

#define TOLERANCE 1e-4

static const char *write_judge(const char *conditions)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Scores'}"));
    write_file(pack, "Server/NPC/Groups/Judges.json", quoted("{'IncludeRoles': ['Judge']}"));
    write_file(
        pack, "Server/NPC/Roles/Judge.json",
        quoted(text_of("{'Type': 'Generic', 'Appearance': 'Default', 'NameTranslationKey': 'Judge',"
                       " 'MaxHealth': 200, 'SpawnLockTime': 0, 'DefaultNPCAttitude': 'Friendly',"
                       " 'MotionControllerList': [{'Type': 'Walk'}],"
                       " 'CombatConfig': {'CombatActionEvaluator': {"
                       "   'RunConditions': [{'Type': 'Randomiser', 'MaxValue': 0}],"
                       "   'AvailableActions': {'Look': {'Type': 'SelectBasicAttackTarget',"
                       "     'WeightCoefficient': 2, 'Conditions': [%s]}},"
                       "   'ActionSets': {'Default': {'Actions': ['Look']}}}},"
                       " 'Instructions': [{'Continue': true, 'Sensor': {'Type': 'Mob', 'Range': 20,"
                       "   'GetPlayers': true, 'ExcludeOwnType': false,"
                       "   'Collector': {'Type': 'CombatTargets'}}},"
                       "  {'Sensor': {'Type': 'CombatActionEvaluator', 'TargetInRange': true}}]}",
                       conditions)));
    return pack;
}

/* A judge with 150 of 200 health and two friends. A player with 60 of 100 stands 5 blocks off, and
 * faces so that the judge is behind it and to one side. */
static test_world *open_court(const char *conditions)
{
    test_world *world = open_world(text_of("assets.pack=%s", write_judge(conditions)));
    ask(world, "spawn Judge 0 0 0 as judge");
    ask(world, "spawn Judge 0 0 4");
    ask(world, "spawn Judge 0 0 12");
    ask(world, "player foe 3 0 -4");
    ask(world, "damage foe 40");
    ask(world, "step 2");
    ask(world, "damage judge 50");
    ask(world, "step 1");
    ask(world, "time 15");
    return world;
}

typedef struct expectation {
    const char *condition;
    double input;
    double score;
} expectation;

static void check_all(const expectation *cases, size_t count)
{
    const char *conditions = cases[0].condition;
    for (size_t i = 1; i < count; i++) {
        conditions = text_of("%s, %s", conditions, cases[i].condition);
    }
    test_world *world = open_court(conditions);
    const cJSON *why = ask(world, "why judge");
    for (size_t i = 0; i < count; i++) {
        const cJSON *found = json_at(why, text_of("options.0.conditions.%zu", i));
        double input = cJSON_IsNull(json_at(found, "input")) ? INFINITY : number_at(found, "input");
        double score = number_at(found, "score");
        if (fabs(input - cases[i].input) > TOLERANCE || fabs(score - cases[i].score) > TOLERANCE) {
            fail_msg("%s: input %g and score %g, not %g and %g", cases[i].condition, input, score,
                     cases[i].input, cases[i].score);
        }
    }
    close_world(world);
}

#define AT_THREE_QUARTERS(curve, score)                                                            \
    {                                                                                              \
        "{'Type': 'OwnStatPercent', 'Stat': 'Health', 'Curve': " curve "}", 0.75, score            \
    }
#define AT_FIVE(curve, score)                                                                      \
    {                                                                                              \
        "{'Type': 'TargetDistance', 'Curve': " curve "}", 5, score                                 \
    }
#define OUT_OF_200 "'Curve': {'ResponseCurve': 'Linear', 'XRange': [0, 200]}}"

static void curves_give_their_formulas(void **state)
{
    (void)state;
    static const expectation cases[] = {
        AT_THREE_QUARTERS("'Linear'", 0.75),
        AT_THREE_QUARTERS("'ReverseLinear'", 0.25),
        AT_THREE_QUARTERS("'Quadratic'", 0.5625),
        AT_THREE_QUARTERS("'ConstantMidpoint'", 0.5),
        AT_THREE_QUARTERS("'InverseExponential'", 0.97501), /* 1.1 * 0.65^0.28 */
        AT_THREE_QUARTERS("'SimpleLogistic'", 0.92414),     /* 1 / (1 + e^-2.5) */
        AT_THREE_QUARTERS("'SimpleDescendingLogistic'", 0.07586),
        AT_THREE_QUARTERS("'LateRise'", 0.26894), /* 1 / (1 + e) */
        AT_THREE_QUARTERS("'LateFalloff'", 0.73106),
        AT_THREE_QUARTERS("'SimpleParabola'", 0.70711),
        AT_THREE_QUARTERS("{'Type': 'Exponential', 'Slope': 2, 'Exponent': 3, 'HorizontalShift': "
                          "0.25, 'VerticalShift': 0.1}",
                          0.35),
        AT_THREE_QUARTERS(
            "{'Type': 'Logistic', 'Ceiling': 0.6, 'HorizontalShift': 0.75, 'VerticalShift': 0.2}",
            0.5),
        AT_THREE_QUARTERS(
            "{'Type': 'SineWave', 'Amplitude': 0.25, 'Frequency': 1, 'VerticalShift': 0.5}", 0.25),
        AT_THREE_QUARTERS("{'Type': 'Exponential', 'Slope': 3}", 1),
        AT_THREE_QUARTERS("{'Type': 'Exponential', 'Slope': -3}", 0),
        AT_FIVE("'Linear'", 1),
        AT_FIVE("{'ResponseCurve': 'Linear', 'XRange': [4, 8]}", 0.25),
        AT_FIVE("{'ResponseCurve': 'Linear', 'XRange': [8, 4]}", 0.75),
        AT_FIVE("{'ResponseCurve': 'ReverseLinear', 'XRange': [6, 8]}", 1),
        AT_FIVE("{'ResponseCurve': 'InverseExponential', 'XRange': [0, 100]}", 0), /* NaN */
        AT_FIVE("{'Type': 'Switch', 'SwitchPoint': 5}", 1),
        AT_FIVE("{'Type': 'Switch', 'SwitchPoint': 5.1}", 0),
        AT_FIVE("{'Type': 'Switch', 'SwitchPoint': 9, 'InitialState': 0.3, 'FinalState': 0}", 0.3),
    };
    check_all(cases, WK_COUNT(cases));
}

static void conditions_measure_the_situation(void **state)
{
    (void)state;
    static const expectation cases[] = {
        {"{'Type': 'OwnStatAbsolute', 'Stat': 'Health', " OUT_OF_200, 150, 0.75},
        {"{'Type': 'TargetStatPercent', 'Stat': 'Health', 'Curve': 'Linear'}", 0.6, 0.6},
        {"{'Type': 'TargetStatAbsolute', 'Stat': 'Health', " OUT_OF_200, 60, 0.3},
        {"{'Type': 'TimeOfDay', " OUT_OF_200, 15, 0.075},
        {"{'Type': 'TimeSinceLastUsed', " OUT_OF_200, INFINITY, 1},
        {"{'Type': 'RecentSustainedDamage', " OUT_OF_200, 50, 0.25},
        {"{'Type': 'TotalSustainedDamage', " OUT_OF_200, 50, 0.25},
        {"{'Type': 'KnownTargetCount', " OUT_OF_200, 1, 0.005},
        {"{'Type': 'KnownTargetCount', 'TargetType': 'Friendly', " OUT_OF_200, 2, 0.01},
        {"{'Type': 'NearbyCount', 'NPCGroup': 'Judges', 'Range': 10, " OUT_OF_200, 1, 0.005},
        {"{'Type': 'FlankingAngle', " OUT_OF_200, 143.1301, 0.71565}, /* 180 - atan(3/4) */
        {"{'Type': 'Randomiser', 'MinValue': 0.4, 'MaxValue': 0.4}", 0.4, 0.4},
        {"{'Type': 'TargetMovementState', 'State': 'Idle', 'TrueValue': 0.7}", 1, 0.7},
        {"{'Type': 'TargetMovementState', 'State': 'Crouching', 'FalseValue': 0.2}", 0, 0.2},
        {"{'Type': 'HasTarget'}", 0, 0},
        {"{'Type': 'IsInState', 'State': 'start'}", 1, 1},
        {"{'Type': 'IsInState', 'State': 'start', 'SubState': 'Other'}", 0, 0},
        {"{'Type': 'LineOfSight'}", 1, 1},
        {"{'Type': 'CooldownReady'}", 1, 1},
        {"{'Type': 'TargetType', 'TargetType': 'Player', 'Attitudes': ['Hostile']}", 1, 1},
        {"{'Type': 'TargetType', 'TargetType': 'NPC'}", 0, 0},
        {"{'Type': 'TargetType', 'NPCGroup': 'Judges'}", 0, 0},
    };
    check_all(cases, WK_COUNT(cases));
}

static void scores_are_lifted_multiplied_and_weighted(void **state)
{
    (void)state;
    test_world *world =
        open_court("{'Type': 'OwnStatPercent', 'Stat': 'Health', 'Curve': 'Linear'},"
                   "{'Type': 'TargetStatPercent', 'Stat': 'Health', 'Curve': 'Linear'}");
    /* 2 * (0.75 + 0.75 * 0.25 / 2) * (0.6 + 0.6 * 0.4 / 2) */
    assert_float_equal(number_at(ask(world, "why judge"), "options.0.score"), 1.215, TOLERANCE);
    close_world(world);
}

static void asking_why_changes_nothing(void **state)
{
    (void)state;
    test_world *world = open_court("{'Type': 'Randomiser'}");
    uint64_t before = hash_of(world);
    assert_string_equal(string_at(ask(world, "why judge"), "options.0.name"), "Look");
    assert_int_equal(hash_of(world), before);
    close_world(world);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{'Type': 'TargetDistanse', 'Curve': 'Linear'}", "did you mean \"TargetDistance\""},
        {"{'Type': 'TargetDistance'}", "TargetDistance needs a \"Curve\""},
        {"{'Type': 'TargetDistance', 'Curve': {'Type': 'Switch'}}", "needs \"SwitchPoint\""},
        {"{'Type': 'TargetDistance', 'Curve': 'Lineer'}", "did you mean \"Linear\""},
        {"{'Type': 'Randomiser', 'MaxValeu': 1}", "did you mean \"MaxValue\""},
        {"'Never_Written'", "no Condition named \"Never_Written\""},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result result = run_shell(PROGRAM " check --strict %s", write_judge(cases[i][0]));
        assert_int_equal(result.status, 1);
        assert_contains(result.out, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_give_their_formulas),
        cmocka_unit_test(conditions_measure_the_situation),
        cmocka_unit_test(scores_are_lifted_multiplied_and_weighted),
        cmocka_unit_test(asking_why_changes_nothing),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
