/* What fighters choose, counted over many random streams. */
#include "harness.h"

#include <string.h>

#define FIGHTERS_PACK SOURCE_DIR "/tests/scenarios/evaluator/pack"

/* Every NPC has a random stream of its own, drawn from the seed and its id. */
enum { SEEDS = 5, FIGHTERS = 200, TRIALS = SEEDS * FIGHTERS, SPACING = 60 };

typedef struct trial {
    const char *balancing; /* replaces the pack's own, unless NULL */
    double damage;
    double distance;
} trial;

static test_world *open_arena(const trial *setup, int seed)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Choices'}"));
    write_file(pack,
               text_of("Server/NPC/Balancing/%s.json", setup->balancing ? "Fighter" : "Unused"),
               quoted(setup->balancing ? setup->balancing : "{}"));
    test_world *world =
        open_world(text_of("assets.pack=%s", FIGHTERS_PACK), text_of("assets.pack=%s", pack),
                   text_of("server.seed=%d", seed));
    for (int i = 0; i < FIGHTERS; i++) {
        ask(world, "spawn Fighter %d 0 0 as fighter%d", i * SPACING, i);
        ask(world, "player foe%d %d 0 %g", i, i * SPACING, -setup->distance);
        if (setup->damage > 0) {
            ask(world, "damage fighter%d %g", i, setup->damage);
        }
    }
    return world;
}

/* How many fighters' first decision is one of these, written "First Second". */
static int count_choosing(const trial *setup, const char *wanted)
{
    int count = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        test_world *world = open_arena(setup, seed);
        ask(world, "step 2");
        for (int i = 0; i < FIGHTERS; i++) {
            count += strstr(wanted,
                            string_at(ask(world, "why fighter%d", i), "evaluator.chosen")) != NULL;
        }
        close_world(world);
    }
    return count;
}

static void the_badly_hurt_mostly_heal_or_retreat(void **state)
{
    (void)state;
    trial hurt = {.damage = 70, .distance = 3};
    assert_in_range(count_choosing(&hurt, "Heal Retreat"), 800, TRIALS);
    assert_in_range(count_choosing(&hurt, "Retreat"), 100, 700);
}

static void the_healthy_shoot_from_afar_and_cut_from_near(void **state)
{
    (void)state;
    assert_in_range(count_choosing(&(trial){.distance = 12}, "Shoot"), 950, TRIALS);
    assert_in_range(count_choosing(&(trial){.distance = 3}, "Cut"), 950, TRIALS);
}

/* Three options that score 1, 0.9 and 0.3. */
static trial three_options(const char *keys)
{
    const char *balancing =
        text_of("{'CombatActionEvaluator': {%s 'AvailableActions': {"
                "  'Poor': {'Type': 'SelectBasicAttackTarget', 'WeightCoefficient': 0.3},"
                "  'Best': {'Type': 'SelectBasicAttackTarget'},"
                "  'Close': {'Type': 'State', 'SubState': 'Retreat', 'WeightCoefficient': 0.9}},"
                " 'ActionSets': {'Default': {'Actions': ['Poor', 'Best', 'Close']}}}}",
                keys);
    return (trial){.balancing = balancing, .distance = 5};
}

static void without_randomness_the_best_always_wins(void **state)
{
    (void)state;
    trial plain = three_options("");
    assert_int_equal(count_choosing(&plain, "Best"), TRIALS);
}

static void fuzziness_lets_a_close_second_win_at_times(void **state)
{
    (void)state;
    /* A draw from 0.72..1.08 beats one from 0.8..1.2 with the chance 0.28^2 / 2 / 0.144 = 0.272. */
    trial fuzzy = three_options("'Fuzziness': 0.2,");
    assert_in_range(count_choosing(&fuzzy, "Close"), 220, 325);
    assert_int_equal(count_choosing(&fuzzy, "Poor"), 0);
}

static void the_unpredictable_draw_by_weight_among_good_options(void **state)
{
    (void)state;
    /* 0.9 / 1.9 = 0.474, and 0.3 is less than half of the best. */
    trial moody = three_options("'PredictabilityRange': [0.5, 0.5],");
    assert_in_range(count_choosing(&moody, "Close"), 420, 530);
    assert_int_equal(count_choosing(&moody, "Poor"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_badly_hurt_mostly_heal_or_retreat),
        cmocka_unit_test(the_healthy_shoot_from_afar_and_cut_from_near),
        cmocka_unit_test(without_randomness_the_best_always_wins),
        cmocka_unit_test(fuzziness_lets_a_close_second_win_at_times),
        cmocka_unit_test(the_unpredictable_draw_by_weight_among_good_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
