/* Seeded properties of blocks and grids, and determinism on generated terrain. */
#include "harness.h"

#include <string.h>
#include <wildkin/maths.h>

enum { SIDE = 8 };

static int draw(wk_random *random, uint32_t count)
{
    return (int)wk_random_index(random, count);
}

static void queries_agree_with_a_search_of_every_body(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    ask(world, "plugin load %s", TEST_MOD("grid_check"));
    wk_random random = {1};
    for (int count = 1; count <= 1100; count++) {
        uint32_t spread = count % 3 ? 600 : 6;
        ask(world, "drop Apple %d %d %d", draw(&random, spread) - 3, draw(&random, 3),
            -draw(&random, spread));
        if (count == 5 || count == 100 || count == 1100) {
            ask(world, "check_grids");
            ask(world, "step 1");
            ask(world, "check_grids");
        }
    }
    const cJSON *reply = ask(world, "check_grids");
    assert_int_equal(number_at(reply, "checked"), 3 * (5 + 100 + 1100) + 1100);
    assert_int_equal(number_at(reply, "wrong"), 0);
    close_world(world);
}

/* The cube straddles the ground and the corner of four chunks. */
static void fill_cube(test_world *world, const int *low, const int *high, const char *block)
{
    const int half = SIDE / 2;
    ask(world, "fill %d %d %d %d %d %d %s", low[0] - half, low[1] - half, low[2] - half,
        high[0] - half, high[1] - half, high[2] - half, block);
}

static void equal_blocks_hash_alike_however_they_were_filled(void **state)
{
    (void)state;
    static const char *const blocks[] = {"Empty", "Dirt", "Grass", "Water", "Rock_Marble"};
    const char *expected[SIDE][SIDE][SIDE];
    test_world *painted = open_default_world();
    test_world *copied = open_default_world();
    wk_random random = {2};
    for (int stroke = 0; stroke < 200; stroke++) {
        int low[3] = {0, 0, 0};
        int high[3] = {SIDE - 1, SIDE - 1, SIDE - 1};
        for (int axis = 0; stroke > 0 && axis < 3; axis++) {
            low[axis] = draw(&random, SIDE);
            high[axis] = low[axis] + draw(&random, (uint32_t)(SIDE - low[axis]));
        }
        const char *block = blocks[draw(&random, WK_COUNT(blocks))];
        fill_cube(painted, low, high, block);
        for (int x = low[0]; x <= high[0]; x++) {
            for (int y = low[1]; y <= high[1]; y++) {
                for (int z = low[2]; z <= high[2]; z++) {
                    expected[x][y][z] = block;
                }
            }
        }
    }
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int at[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        const cJSON *seen =
            ask(painted, "look %d %d %d", at[0] - SIDE / 2, at[1] - SIDE / 2, at[2] - SIDE / 2);
        assert_string_equal(string_at(seen, "block"), expected[at[0]][at[1]][at[2]]);
        fill_cube(copied, at, at, expected[at[0]][at[1]][at[2]]);
    }
    assert_int_equal(hash_of(painted), hash_of(copied));
    close_world(painted);
    close_world(copied);
}

static uint64_t run_on_hills(const char *setting, bool reload)
{
    test_world *world =
        open_world("world.terrain=hills", setting,
                   text_of("assets.pack=%s/tests/plugins/world/scenarios/pack", SOURCE_DIR));
    wk_random random = {3};
    ask(world, "path Round 400 0 400 -400 0 0");
    for (int i = 0; i < 150; i++) {
        int x = draw(&random, 600);
        int z = draw(&random, 600);
        int y = (int)number_at(ask(world, "look %d 0 %d", x, z), "ground");
        ask(world, "fill %d %d %d %d %d %d Ore", x + 2, y, z, x + 2, y, z + 1);
        ask(world, "spawn Claimer %d.5 %d %d.5", x, y, z);
        ask(world, "player p%d %d %d %d", i, -x, y, z);
        ask(world, "stroll p%d Round 20", i);
    }
    ask(world, "step 20");
    if (reload) {
        ask(world, "plugin reload world");
    }
    ask(world, "step 40");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void hills_give_one_hash_across_threads_and_reloads(void **state)
{
    (void)state;
    uint64_t plain = run_on_hills("server.threads=1", false);
    assert_int_equal(run_on_hills("server.threads=4", true), plain);
    assert_int_equal(run_on_hills("server.shuffle=true", false), plain);
    assert_int_not_equal(run_on_hills("server.seed=77", false), plain);
}

static void terrain_has_every_biome_and_is_forgotten_when_unused(void **state)
{
    (void)state;
    static const char *const biomes[] = {"Plains", "Forest",    "Desert",
                                         "Tundra", "Mountains", "Lake"};
    test_world *world = open_world("world.terrain=hills");
    uint32_t seen = 0;
    for (int i = 0; i < 300; i++) {
        const char *biome = string_at(ask(world, "look %d 0 %d", i * 211, i * -97), "biome");
        for (uint32_t j = 0; j < WK_COUNT(biomes); j++) {
            seen |= (uint32_t)(strcmp(biome, biomes[j]) == 0) << j;
        }
    }
    assert_int_equal(seen, (1U << WK_COUNT(biomes)) - 1);
    assert_true(number_at(ask(world, "stats"), "world.cached_chunks") >= 300);
    ask(world, "step 1800");
    assert_int_equal(number_at(ask(world, "stats"), "world.cached_chunks"), 0);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_a_search_of_every_body),
        cmocka_unit_test(equal_blocks_hash_alike_however_they_were_filled),
        cmocka_unit_test(hills_give_one_hash_across_threads_and_reloads),
        cmocka_unit_test(terrain_has_every_biome_and_is_forgotten_when_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
