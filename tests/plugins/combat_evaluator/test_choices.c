/* What fighters choose, counted over many random streams. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

#define FIGHTERS_PACK SOURCE_DIR "/tests/plugins/combat_evaluator/scenarios/pack"

enum { TRIALS = 1000, USUAL_SEEDS = 5, SPACING = 60 };

/* Every NPC has a random stream of its own, drawn from the seed and its id, so a few worlds of many
 * fighters will do. WILDKIN_SEEDS=1000 gives each fighter a world and a seed to itself. */
static int seed_count(void)
{
    const char *written = getenv("WILDKIN_SEEDS");
    long count = written ? strtol(written, NULL, 10) : USUAL_SEEDS;
    if (count < 1 || TRIALS % count != 0) {
        fail_msg("WILDKIN_SEEDS must divide %d", TRIALS);
    }
    return (int)count;
}

typedef struct trial {
    const char *balancing; /* replaces the pack's own, unless NULL */
    double damage;
    double distance;
} trial;

static const char *write_balancing(const trial *setup)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Choices'}"));
    write_file(pack,
               text_of("Server/NPC/Balancing/%s.json", setup->balancing ? "Fighter" : "Unused"),
               quoted(setup->balancing ? setup->balancing : "{}"));
    return pack;
}

static test_world *open_arena(const trial *setup, const char *pack, int seed)
{
    test_world *world =
        open_world(text_of("assets.pack=%s", FIGHTERS_PACK), text_of("assets.pack=%s", pack),
                   text_of("server.seed=%d", seed));
    for (int i = 0; i < TRIALS / seed_count(); i++) {
        ask(world, "spawn Fighter %d 0 0 as fighter%d", i * SPACING, i);
        ask(world, "player foe%d %d 0 %g", i, i * SPACING, -setup->distance);
        if (setup->damage > 0) {
            ask(world, "damage fighter%d %g", i, setup->damage);
        }
    }
    return world;
}

typedef struct poll {
    const char *choices[TRIALS]; /* each fighter's first decision */
} poll;

static poll take_poll(const trial *setup)
{
    const char *pack = write_balancing(setup);
    poll taken;
    int count = 0;
    for (int seed = 1; seed <= seed_count(); seed++) {
        test_world *world = open_arena(setup, pack, seed);
        ask(world, "step 2");
        for (int i = 0; i < TRIALS / seed_count(); i++) {
            taken.choices[count++] =
                text_of("%s", string_at(ask(world, "why fighter%d", i), "evaluator.chosen"));
        }
        close_world(world);
    }
    return taken;
}

/* How many chose one of these, written "First Second". */
static int count_choosing(const poll *taken, const char *wanted)
{
    int count = 0;
    for (int i = 0; i < TRIALS; i++) {
        count += strstr(wanted, taken->choices[i]) != NULL;
    }
    print_message("%s: %d of %d, over %d seeds\n", wanted, count, TRIALS, seed_count());
    return count;
}

static void the_badly_hurt_mostly_heal_or_retreat(void **state)
{
    (void)state;
    poll hurt = take_poll(&(trial){.damage = 70, .distance = 3});
    assert_in_range(count_choosing(&hurt, "Heal Retreat"), 800, TRIALS);
    assert_in_range(count_choosing(&hurt, "Retreat"), 100, 700);
}

static void the_healthy_shoot_from_afar_and_cut_from_near(void **state)
{
    (void)state;
    poll far = take_poll(&(trial){.distance = 12});
    poll near = take_poll(&(trial){.distance = 3});
    assert_in_range(count_choosing(&far, "Shoot"), 950, TRIALS);
    assert_in_range(count_choosing(&near, "Cut"), 950, TRIALS);
}

/* Three options that score 1, 0.9 and 0.3. */
static poll three_options(const char *keys)
{
    const char *balancing =
        text_of("{'CombatActionEvaluator': {%s 'AvailableActions': {"
                "  'Poor': {'Type': 'SelectBasicAttackTarget', 'WeightCoefficient': 0.3},"
                "  'Best': {'Type': 'SelectBasicAttackTarget'},"
                "  'Close': {'Type': 'State', 'SubState': 'Retreat', 'WeightCoefficient': 0.9}},"
                " 'ActionSets': {'Default': {'Actions': ['Poor', 'Best', 'Close']}}}}",
                keys);
    return take_poll(&(trial){.balancing = balancing, .distance = 5});
}

static void without_randomness_the_best_always_wins(void **state)
{
    (void)state;
    poll plain = three_options("");
    assert_int_equal(count_choosing(&plain, "Best"), TRIALS);
}

static void fuzziness_lets_a_close_second_win_at_times(void **state)
{
    (void)state;
    /* A draw from 0.72..1.08 beats one from 0.8..1.2 with the chance 0.28^2 / 2 / 0.144 = 0.272. */
    poll fuzzy = three_options("'Fuzziness': 0.2,");
    assert_in_range(count_choosing(&fuzzy, "Close"), 220, 325);
    assert_int_equal(count_choosing(&fuzzy, "Poor"), 0);
}

static void the_unpredictable_draw_by_weight_among_good_options(void **state)
{
    (void)state;
    /* 0.9 / 1.9 = 0.474, and 0.3 is less than half of the best. */
    poll moody = three_options("'PredictabilityRange': [0.5, 0.5],");
    assert_in_range(count_choosing(&moody, "Close"), 420, 530);
    assert_int_equal(count_choosing(&moody, "Poor"), 0);
}

static void a_pending_action_ends_with_its_target(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Choices'}"));
    /* The death instruction runs without the evaluator's turn, which drops lost targets. */
    write_file(
        pack, "Server/NPC/Roles/Spiteful.json",
        quoted("{'Type': 'Generic', 'Appearance': 'Default', 'NameTranslationKey': 'test',"
               " 'MaxHealth': 100, 'SpawnLockTime': 0, 'MotionControllerList': [{'Type': 'Walk'}],"
               " 'CombatConfig': {'CombatActionEvaluator': {"
               "   'AvailableActions': {'Cut': {'Type': 'Ability', 'AttackDistanceRange': [1, 1]}},"
               "   'ActionSets': {'Default': {'Actions': ['Cut']}}}},"
               " 'Instructions': [{'Continue': true, 'Sensor': {'Type': 'Player', 'Range': 20,"
               "   'Collector': {'Type': 'CombatTargets'}}},"
               "   {'Sensor': {'Type': 'CombatActionEvaluator', 'TargetInRange': true}}],"
               " 'DeathInstruction': {'Actions': [{'Type': 'CombatAbility'}]}}"));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Spiteful 0 0 0 as spiteful");
    ask(world, "player foe 0 0 -10");
    ask(world, "expect within 5t chosen(spiteful) == \"Cut\"");
    ask(world, "kill spiteful");
    ask(world, "remove foe");
    ask(world, "step 5");
    assert_true(cJSON_IsNull(json_at(ask(world, "why spiteful"), "evaluator.pending")));
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_badly_hurt_mostly_heal_or_retreat),
        cmocka_unit_test(the_healthy_shoot_from_afar_and_cut_from_near),
        cmocka_unit_test(without_randomness_the_best_always_wins),
        cmocka_unit_test(fuzziness_lets_a_close_second_win_at_times),
        cmocka_unit_test(the_unpredictable_draw_by_weight_among_good_options),
        cmocka_unit_test(a_pending_action_ends_with_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
