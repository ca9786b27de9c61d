/* The node budget: capped, fair, and the same on any number of threads and across reloads. */
#include "movement_test.h"

#define BUDGET 2000

static void besiege_a_player(test_world *world, int chasers)
{
    ask(world, "fill -3 0 -3 3 3 3 Stone");
    ask(world, "fill -2 0 -2 2 3 2 Empty");
    ask(world, "player walled 0.5 0 0.5");
    for (int i = 0; i < chasers; i++) {
        ask(world, "spawn %s %d 0 %d as n%d", i % 2 ? "Aloof" : "Seeker", 6 + i % 12, i / 12 - 8,
            i);
        ask(world, "target n%d walled", i);
    }
}

static void a_siege_stays_within_the_budget_and_starves_nobody(void **state)
{
    (void)state;
    const int ticks = 300;
    test_world *world = open_world(MOVEMENT_PACK, text_of("movement.path_budget=%d", BUDGET));
    besiege_a_player(world, 200);
    ask(world, "fill 105 0 -5 105 2 5 Stone");
    ask(world, "player free 110.5 0 0.5");
    ask(world, "step 20");
    ask(world, "spawn Seeker 100.5 0 0.5 as other");
    ask(world, "target other free");
    assert_true(number_at(ask(world, "stats"), "paths.waiting") > 100);
    ask(world, "trace n0");
    ask(world, "step %d", ticks - 20);

    const cJSON *paths = json_at(ask(world, "stats"), "paths");
    assert_true(number_at(paths, "budget") == BUDGET);
    assert_true(number_at(paths, "nodes") > BUDGET * ticks / 2.0);
    assert_true(number_at(paths, "nodes") - number_at(paths, "overdraft") <= BUDGET * ticks);
    assert_true(number_at(paths, "nodes_peak") < 2 * BUDGET);
    assert_true(wk_distance(position_of(world, "other"), wk_vec(110.5, 0, 0.5)) <= 1);
    assert_contains(string_at(ask(world, "why n0"), "navigation.summary"), "no path");
    close_world(world);
}

static void no_search_outgrows_a_small_budget(void **state)
{
    (void)state;
    test_world *world = open_world(MOVEMENT_PACK, "movement.path_budget=50");
    besiege_a_player(world, 10);
    ask(world, "step 60");
    assert_true(number_at(ask(world, "stats"), "paths.nodes_peak") < 100);
    close_world(world);
}

static uint64_t hash_after_siege(const char *setting, const char *interruption)
{
    test_world *world = open_world(MOVEMENT_PACK, "movement.path_budget=900", setting);
    besiege_a_player(world, 60);
    static const char *const others[] = {"Rover", "Coward", "Bat", "Careful_Evade", "Guard_Line"};
    ask(world, "path beat -9 0 0 9 0 0");
    for (size_t i = 0; i < WK_COUNT(others); i++) {
        ask(world, "spawn %s -8 0 %d as o%d", others[i], (int)i, (int)i);
        ask(world, "target o%d walled", (int)i);
    }
    for (int round = 0; round < 3; round++) {
        ask(world, "step %d", round ? 20 : 5);
        assert_true(number_at(ask(world, "stats"), "paths.waiting") > 0);
        if (interruption) {
            ask(world, "%s", interruption);
        }
    }
    ask(world, "fill 3 0 0 3 1 0 Empty");
    ask(world, "step 60");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void the_hash_agrees_with_requests_pending(void **state)
{
    (void)state;
    uint64_t plain = hash_after_siege("server.threads=1", NULL);
    assert_int_equal(hash_after_siege("server.threads=4", NULL), plain);
    assert_int_equal(hash_after_siege("server.shuffle=true", NULL), plain);
    assert_int_equal(hash_after_siege("server.threads=2", "plugin reload movement"), plain);
    assert_int_equal(hash_after_siege("server.threads=1", "pack reload"), plain);
    assert_int_equal(hash_after_siege("server.threads=1", "trace n1"), plain);
    assert_int_not_equal(hash_after_siege("server.seed=2", NULL), plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_siege_stays_within_the_budget_and_starves_nobody),
        cmocka_unit_test(no_search_outgrows_a_small_budget),
        cmocka_unit_test(the_hash_agrees_with_requests_pending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
