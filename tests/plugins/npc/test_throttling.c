/* The lower think rate for NPCs that are far from players. */
#include "wilds.h"

#define BENCH_PACK ("assets.pack=" SOURCE_DIR "/tests/bench/pack")

/* A walker by the player and one far off, each 20 blocks from its goal. */
static test_world *open_walkers(const char *setting)
{
    test_world *world = open_world(BENCH_PACK, "npc.far_distance=50", setting);
    ask(world, "player alice 0 0 10");
    ask(world, "spawn Walker 0 0 0 as near");
    ask(world, "spawn Walker 500 0 0 as far");
    ask(world, "teleport near 20 0 0");
    ask(world, "teleport far 520 0 0");
    return world;
}

static double ticks_lived(test_world *world, const char *who)
{
    return number_at(ask(world, "get %s", who), "entity.statistics.ticks_alive");
}

static double ticks_taken(test_world *world, const char *who, int ticks)
{
    double before = ticks_lived(world, who);
    ask(world, "step %d", ticks);
    return ticks_lived(world, who) - before;
}

static void everyone_takes_every_tick_by_default(void **state)
{
    (void)state;
    test_world *world = open_walkers("server.seed=1");
    assert_int_equal(ticks_taken(world, "far", 40), 40);
    close_world(world);
}

static void a_far_npc_takes_its_share_until_a_player_comes(void **state)
{
    (void)state;
    test_world *world = open_walkers("npc.far_interval=4");
    ask(world, "step 4");
    assert_int_equal(ticks_taken(world, "near", 40), 40);
    assert_int_equal(ticks_taken(world, "far", 40), 10);
    ask(world, "player alice 500 0 10");
    ask(world, "step 4");
    assert_int_equal(ticks_taken(world, "far", 40), 40);
    assert_int_equal(ticks_taken(world, "near", 40), 10);
    close_world(world);
}

static void a_far_npc_finds_its_way_round_a_wall(void **state)
{
    (void)state;
    test_world *world = open_walkers("npc.far_interval=4");
    ask(world, "fill 510 0 -4 510 3 4 Stone");
    ask(world, "step 400");
    assert_true(number_at(ask(world, "get far"), "entity.position.0") > 505);
    ask(world, "step 1000");
    assert_float_equal(number_at(ask(world, "get far"), "entity.position.0"), 500, 1);
    close_world(world);
}

static void a_blow_wakes_it_for_a_tick(void **state)
{
    (void)state;
    test_world *world = open_walkers("npc.far_interval=100");
    ask(world, "step 100");
    assert_int_equal(ticks_taken(world, "far", 1), 0);
    ask(world, "damage far 1");
    assert_int_equal(ticks_taken(world, "far", 5), 1);
    close_world(world);
}

static uint64_t hash_with(const char *threads, const char *shuffle, bool reloads)
{
    test_world *world =
        open_world((WILDS_PACK), "npc.far_interval=3", "npc.far_distance=30", threads, shuffle);
    populate_wilds(world, 400);
    ask(world, "player alice 0 0 0");
    ask(world, "step 100");
    if (reloads) {
        ask(world, "plugin reload npc");
    }
    ask(world, "step 100");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void it_is_deterministic(void **state)
{
    (void)state;
    assert_int_equal(hash_with("server.threads=1", "server.shuffle=false", false),
                     hash_with("server.threads=2", "server.shuffle=true", true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_takes_every_tick_by_default),
        cmocka_unit_test(a_far_npc_takes_its_share_until_a_player_comes),
        cmocka_unit_test(a_far_npc_finds_its_way_round_a_wall),
        cmocka_unit_test(a_blow_wakes_it_for_a_tick),
        cmocka_unit_test(it_is_deterministic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
