/* A brawl of swings, arrows, bombs, effects and evaluators comes out the same however it is run. */
#include "harness.h"

enum { RINGS = 12, ROUNDS = 12, ROUND_TICKS = 11 };

static uint64_t hash_of_brawl(const char *setting, bool reloading)
{
    static const char *const roles[] = {"Fencer",  "Poor_Archer", "Lobber",  "Witch",
                                        "Clubber", "Charger",     "Fighter", "Brawler"};
    test_world *world = open_world(
        "assets.pack=" SOURCE_DIR "/tests/plugins/combat/scenarios/pack",
        "assets.pack=" SOURCE_DIR "/tests/plugins/combat_evaluator/scenarios/pack", setting);
    for (int ring = 0; ring < RINGS; ring++) {
        ask(world, "player victim%d %d 0 0", ring, ring * 15);
        for (size_t i = 0; i < WK_COUNT(roles); i++) {
            ask(world, "spawn %s %d 0 %g", roles[i], ring * 15 + (int)i % 3 - 1,
                i % 2 ? 1.0 + (double)i : -2.0);
        }
    }
    const char *save = text_of("%s/brawl.db", scratch_folder());
    for (int round = 0; round < ROUNDS; round++) {
        ask(world, "step %d", ROUND_TICKS);
        if (reloading) {
            ask(world, "save %s", save);
            const char *changes[] = {"plugin reload combat", "pack reload",
                                     text_of("load %s", save)};
            ask(world, "%s", changes[round % 3]);
        }
    }
    assert_true(number_at(ask(world, "get victim0"), "entity.health") < 60);
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void threads_row_order_reloads_and_saves_change_nothing(void **state)
{
    (void)state;
    uint64_t plain = hash_of_brawl("server.threads=1", false);
    assert_int_equal(hash_of_brawl("server.threads=4", false), plain);
    assert_int_equal(hash_of_brawl("server.shuffle=true", false), plain);
    assert_int_equal(hash_of_brawl("server.threads=1", true), plain);
    assert_int_not_equal(hash_of_brawl("server.seed=2", false), plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_row_order_reloads_and_saves_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
