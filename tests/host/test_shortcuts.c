/* What only serves speed must change no outcome. */
#include "harness.h"

#include <wildkin/maths.h>

#define BENCH_PACK "assets.pack=" SOURCE_DIR "/tests/bench/pack"

enum { FLOCKS = 600, SIDE = 200, TICKS = 25 };

/* Enough for rows to be arranged. The square lies across the origin, where fixed point wraps. */
static test_world *open_flocks(const char *setting)
{
    test_world *world = open_world(BENCH_PACK, "plugins.load=" TEST_MOD("row_order"), setting);
    wk_random random = {0};
    for (int i = 0; i < FLOCKS; i++) {
        double x = wk_random_between(&random, -0.5, 0.5) * SIDE;
        double z = wk_random_between(&random, -0.5, 0.5) * SIDE;
        ask(world, "spawn %s %f 0 %f flock 4", i % 5 ? "Boid" : "Raider", x, z);
    }
    return world;
}

static uint64_t hash_with(const char *setting)
{
    test_world *world = open_flocks(setting);
    ask(world, "step %d", TICKS);
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void the_vector_and_scalar_paths_give_the_same_hash(void **state)
{
    (void)state;
    assert_int_equal(hash_with("world.vectors=true"), hash_with("world.vectors=false"));
}

static void arranged_and_shuffled_rows_give_the_same_hash(void **state)
{
    (void)state;
    assert_int_equal(hash_with("server.shuffle=false"), hash_with("server.shuffle=true"));
}

static void neighbours_come_together_in_memory(void **state)
{
    (void)state;
    test_world *world = open_flocks("server.shuffle=false");
    assert_true(number_at(ask(world, "spread"), "blocks") > 20);
    ask(world, "step %d", TICKS);
    assert_true(number_at(ask(world, "spread"), "blocks") < 10);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vector_and_scalar_paths_give_the_same_hash),
        cmocka_unit_test(arranged_and_shuffled_rows_give_the_same_hash),
        cmocka_unit_test(neighbours_come_together_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
