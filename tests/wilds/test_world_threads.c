#include "wilds.h"

#include <stdlib.h>

/* Sanitizers run ten times slower, so there the same world is smaller. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { NPCS = 1000, TICKS = 300 };
#else
enum { NPCS = 10000, TICKS = 900 };
#endif

static uint64_t hash_after(int npcs, const char *threads, const char *setting)
{
    test_world *world = open_world(WILDS_PACK, threads, setting);
    populate_wilds(world, npcs);
    ask(world, "step %d", TICKS);
    assert_in_range(number_at(ask(world, "stats"), "npcs"), npcs / 2, npcs - 1);
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void the_hash_is_the_same_on_any_number_of_threads(void **state)
{
    (void)state;
    uint64_t expected = hash_after(NPCS, "server.threads=1", "server.seed=1");
    assert_int_equal(hash_after(NPCS, "server.threads=2", "server.seed=1"), expected);
    assert_int_equal(hash_after(NPCS, "server.threads=4", "server.seed=1"), expected);
}

static void the_hash_follows_the_seed_and_not_the_order_of_rows(void **state)
{
    (void)state;
    uint64_t expected = hash_after(500, "server.threads=1", "server.seed=1");
    assert_int_equal(hash_after(500, "server.threads=2", "server.shuffle=true"), expected);
    assert_int_not_equal(hash_after(500, "server.threads=1", "server.seed=2"), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_order_of_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
