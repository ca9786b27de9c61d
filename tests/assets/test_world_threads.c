#include "wilds.h"

#include <stdlib.h>
#include <string.h>

/* Sanitizers run ten times slower, so there the same world is smaller. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { NPCS = 1000, TICKS = 300 };
#else
enum { NPCS = 10000, TICKS = 900 };
#endif

static uint64_t hash_after(int npcs, const char *threads, const char *setting)
{
    test_world *world = open_world((WILDS_PACK), threads, setting);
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

static test_world *open_showcase(const char *threads, const char *setting)
{
    test_world *world = open_world((WILDS_PACK), HILLS, SCARCE_PATHS, WILDLIFE, threads, setting);
    stage_showcase(world);
    return world;
}

static void the_showcase_is_the_same_on_threads_shuffled_and_reloaded(void **state)
{
    (void)state;
    enum { TICKS_BETWEEN = 23 };
    test_world *plain = open_showcase("server.threads=1", "server.shuffle=false");
    test_world *shuffled = open_showcase("server.threads=4", "server.shuffle=true");
    test_world *reloaded = open_showcase("server.threads=2", "server.shuffle=false");
    assert_true(number_at(ask(plain, "stats"), "paths.waiting") > 0);
    assert_contains(wk_host_command(host_of(plain), "list"), "Minion_Archer");
    assert_contains(wk_host_command(host_of(plain), "events"), "\"damaged\"");

    cJSON *plugins = cJSON_Duplicate(json_at(ask(plain, "plugin list"), "plugins"), true);
    for (const cJSON *plugin = plugins->child; plugin; plugin = plugin->next) {
        const char *name = string_at(plugin, "name");
        const char *reply = wk_host_command(host_of(reloaded), text_of("plugin reload %s", name));
        assert_true(strstr(reply, "\"ok\":true") || strstr(reply, "restart the server"));
        ask(plain, "step %d", TICKS_BETWEEN);
        ask(shuffled, "step %d", TICKS_BETWEEN);
        ask(reloaded, "step %d", TICKS_BETWEEN);
        assert_int_equal(hash_of(shuffled), hash_of(plain));
        if (hash_of(reloaded) != hash_of(plain)) {
            fail_msg("the worlds parted after reloading %s", name);
        }
    }
    cJSON_Delete(plugins);
    close_world(plain);
    close_world(shuffled);
    close_world(reloaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_order_of_rows),
        cmocka_unit_test(the_showcase_is_the_same_on_threads_shuffled_and_reloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
