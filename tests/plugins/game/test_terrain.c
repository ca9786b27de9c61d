/* Terrain, block kinds and the sky, when a game owns them. */
#include "toy_game.h"

#include <malloc.h>
#include <sys/stat.h>

static toy_game toy;

static const char *block_at(int x, int y, int z)
{
    return string_at(ask(toy.world, "look %d %d %d", x, y, z), "block");
}

static void the_nearest_chunks_are_asked_for_first_and_again_when_unanswered(void **state)
{
    (void)state;
    open_toy(&toy, "world.game_radius=16");
    wk_game_player player = player_at(-1, 0, 17);
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    wk_cell wanted[100];
    assert_int_equal(wk_game_take_wanted_chunks(toy.host, wanted, 1), 1);
    assert_true(wanted[0].x == -16 && wanted[0].y == 0 && wanted[0].z == 16);
    assert_int_equal(wk_game_take_wanted_chunks(toy.host, wanted, 100), 3 * 3 * 6 - 1);
    ask(toy.world, "step 50");
    assert_int_equal(wk_game_take_wanted_chunks(toy.host, wanted, 100), 0);
    assert_ok(wk_game_refresh_chunks(toy.host, (wk_cell){-3, 2, 17}, (wk_cell){-3, 3, 17}));
    assert_int_equal(wk_game_take_wanted_chunks(toy.host, wanted, 100), 1);
    ask(toy.world, "step 70");
    serve_chunks(&toy);
    play(&toy, 400);
    assert_int_equal(toy.chunks_served, 3 * 3 * 6);
    close_world(toy.world);
}

static void an_npc_waits_unharmed_while_its_chunk_is_missing(void **state)
{
    (void)state;
    open_toy(&toy, add_role(scratch_folder(), "Stander", STANDS));
    wk_entity npc = spawn(&toy, "Stander", 0.5, 5, 0.5);
    ask(toy.world, "step 100");
    assert_true(number_at(get(&toy, npc), "position.1") == 5);
    play(&toy, 60);
    assert_true(number_at(get(&toy, npc), "position.1") == 0);
    assert_ok(wk_game_forget_chunks(toy.host, (wk_cell){9, 9, 9}, (wk_cell){0, -1, 0}));
    assert_string_equal(block_at(0, -1, 0), "Unloaded");
    assert_string_equal(block_at(16, -1, 0), "toy:rock");
    ask(toy.world, "step 200");
    assert_true(cJSON_IsFalse(json_at(get(&toy, npc), "body.loaded")));
    play(&toy, 20);
    assert_true(cJSON_IsTrue(json_at(get(&toy, npc), "body.loaded")));
    assert_true(number_at(get(&toy, npc), "health") == 10);
    close_world(toy.world);
}

static void chunks_come_in_any_layout_and_changes_reach_them(void **state)
{
    (void)state;
    open_toy(&toy, add_role(scratch_folder(), "Stander", STANDS));
    uint16_t kinds[4096] = {[1 * 256 + 2 + 3 * 16] = LAMP};
    wk_game_chunk chunk = {{0, 0, 0}, kinds, {256, 1, 16}, .biome = "Tundra"};
    assert_ok(wk_game_set_chunk(toy.host, &chunk));
    assert_string_equal(block_at(1, 2, 3), "toy:lamp");
    assert_string_equal(block_at(3, 2, 1), "toy:rock");
    assert_string_equal(block_at(1, 16, 3), "Empty");
    assert_string_equal(string_at(ask(toy.world, "look 1 2 3"), "environment"), "Env_Zone3_Tundra");
    assert_true(number_at(ask(toy.world, "look 1 2 3"), "light") == 100);
    build(&toy, (wk_cell){15, 1, 1}, (wk_cell){16, 1, 1}, SLAB);
    assert_string_equal(block_at(15, 1, 1), "toy:slab");
    assert_string_equal(block_at(16, 1, 1), "Unloaded");

    spawn(&toy, "Stander", 1, 16, 1);
    play(&toy, 1);
    assert_ok(wk_game_refresh_chunks(toy.host, (wk_cell){1, 1, 1}, (wk_cell){1, 1, 1}));
    assert_string_equal(block_at(1, 2, 3), "toy:lamp");
    toy.chunks_served = 0;
    serve_chunks(&toy);
    assert_int_equal(toy.chunks_served, 1);
    assert_string_equal(block_at(1, 2, 3), "Empty");
    close_world(toy.world);
}

static void terrain_outlasts_reloads_and_loads_and_is_in_no_hash(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    open_toy(&toy, add_role(folder, "Stander", STANDS));
    ask(toy.world, "save %s/empty.db", folder);
    uint64_t before = hash_of(toy.world);
    serve_chunk(&toy, (wk_cell){0, -16, 0});
    assert_int_equal(hash_of(toy.world), before);
    assert_contains(refusal(toy.world, "plugin reload world"), "a game owns the terrain");
    ask(toy.world, "plugin reload npc");
    ask(toy.world, "load %s/empty.db", folder);
    assert_string_equal(block_at(0, -1, 0), "toy:rock");
    serve_chunk(&toy, (wk_cell){16, -16, 0});
    close_world(toy.world);
}

static void bad_kinds_and_chunks_are_refused_with_their_place(void **state)
{
    (void)state;
    open_toy(&toy, "game.catch_up=8");
    const struct {
        wk_game_block_kind kind;
        const char *reason;
    } cases[] = {
        {{7, .name = NULL}, "kind 0: it has no name"},
        {{7, "odd", .traits = 1U << 20}, "traits"},
        {{7, "odd", .height = NAN}, "out of range"},
        {{7, "odd", .glow = 2}, "out of range"},
        {{ROCK, .name = "odd"}, "already that of \"toy:rock\""},
        {{7, .name = "toy:rock"}, "cannot be changed"},
        {{7, "Empty", .traits = WK_BLOCK_SOLID}, "the library's own"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_refused(&toy, wk_game_define_blocks(toy.host, &cases[i].kind, 1), cases[i].reason);
    }
    begin_toy(&toy, toy.world);
    assert_refused(&toy, wk_game_set_chunk(toy.host, &(wk_game_chunk){.corner = {0, 8, 0}}),
                   "multiple of 16");
    assert_refused(&toy, wk_game_set_chunk(toy.host, &(wk_game_chunk){.corner = {0, 4096, 0}}),
                   "outside the world");
    uint16_t kinds[4096] = {[4095] = 9};
    assert_refused(&toy, wk_game_set_chunk(toy.host, &(wk_game_chunk){.kinds = kinds}), "number 9");
    assert_string_equal(block_at(0, 0, 0), "Unloaded");
    serve_chunk(&toy, (wk_cell){0, 4080, 0});
    serve_chunk(&toy, (wk_cell){0, -4096, 0});
    assert_string_equal(block_at(0, -4096, 0), "toy:rock");
    wk_game_cell cells[] = {{{0, INT32_MIN, 0}, .kind = 9}, {{0, 4095, 0}, .kind = 9}};
    assert_refused(&toy, wk_game_set_cells(toy.host, cells, 2), "cell 1: ");
    assert_contains(refusal(toy.world, "fill 0 0 0 1 1 1 Stone"), "the game owns the terrain");
    close_world(toy.world);

    begin_toy(&toy, open_default_world());
    assert_refused(&toy, wk_game_set_chunk(toy.host, &(wk_game_chunk){0}), "world.terrain=game");
    close_world(toy.world);
}

static void a_chase_goes_round_a_wall_that_was_just_built(void **state)
{
    (void)state;
    open_toy(&toy, add_role(scratch_folder(), "Seeker", SEEKS), "world.game_radius=16");
    wk_game_player player = player_at(12.5, 0, 0.5);
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    wk_entity npc = spawn(&toy, "Seeker", 0.5, 0, 0.5);
    play(&toy, 10);
    build(&toy, (wk_cell){6, 0, -5}, (wk_cell){6, 2, 5}, ROCK);
    double widest = 0;
    for (int i = 0; i < 30; i++) {
        play(&toy, 10);
        widest = fmax(widest, fabs(number_at(get(&toy, npc), "position.2")));
    }
    assert_true(widest > 5 && number_at(get(&toy, npc), "position.0") > 11);
    close_world(toy.world);
}

static void figures_stand_on_the_true_top_of_slabs_and_carpets(void **state)
{
    (void)state;
    open_toy(&toy, add_role(scratch_folder(), "Stander", STANDS));
    build(&toy, (wk_cell){0, 0, 0}, (wk_cell){0, 0, 0}, SLAB);
    build(&toy, (wk_cell){4, 0, 0}, (wk_cell){4, 0, 0}, CARPET);
    wk_entity on_slab = spawn(&toy, "Stander", 0.5, 2, 0.5);
    spawn(&toy, "Stander", 4.5, 2, 0.5);
    play(&toy, 60);
    wk_game_figure figures[2];
    wk_game_view view = {.points = &(wk_vec3){0}, .point_count = 1, .range = 10};
    assert_int_equal(wk_game_read_view(toy.host, &view, figures, 2), 2);
    for (int i = 0; i < 2; i++) {
        assert_true(figures[i].position.y == (figures[i].id == on_slab ? 0.5 : 0.125));
    }
    close_world(toy.world);
}

static void tags_put_a_kind_in_block_sets(void **state)
{
    (void)state;
    open_toy(&toy, add_role(scratch_folder(), "Grazer",
                            "'Instructions': [{'Sensor': {'Type': 'Block', 'Blocks': 'Grass', "
                            "'Range': 4}, 'Actions': [{'Type': 'EmitEvent', 'Name': 'Graze', "
                            "'Text': 'Mm', 'Value': 3}]}]"));
    wk_entity npc = spawn(&toy, "Grazer", 0.5, 0, 0.5);
    const wk_game_report *signal = play_until(&toy, WK_GAME_SIGNAL);
    assert_true(signal->entity == npc && signal->amount == 3);
    assert_string_equal(signal->name, "Graze");
    assert_string_equal(signal->text, "Mm");
    close_world(toy.world);
}

static void the_game_sets_the_hour_the_light_and_the_pace(void **state)
{
    (void)state;
    open_toy(&toy, "game.catch_up=5");
    serve_chunk(&toy, (wk_cell){0, -16, 0});
    assert_ok(wk_game_set_sky(toy.host, &(wk_game_sky){13, 0.25, "Rain"}));
    assert_int_equal(wk_game_advance(toy.host, 2.5 * WK_TICK_SECONDS), 2);
    assert_true(fabs(wk_game_tick_fraction(toy.host) - 0.5) < 1e-6);
    assert_int_equal(wk_game_advance(toy.host, NAN) + wk_game_advance(toy.host, -1), 0);
    assert_int_equal(wk_game_advance(toy.host, 0.5 * WK_TICK_SECONDS), 1);
    assert_int_equal(wk_game_advance(toy.host, 60) + wk_game_advance(toy.host, INFINITY), 10);
    assert_int_equal(wk_game_advance(toy.host, 0), 0);
    assert_true(number_at(ask(toy.world, "look 1 0 1"), "light") == 25);
    assert_ok(wk_game_set_sky(toy.host, &(wk_game_sky){12.999, .daylight = 1}));
    const cJSON *sky = json_at(ask(toy.world, "stats"), "world");
    assert_true(number_at(sky, "hour") == 13 && number_at(sky, "day") == 0);
    assert_string_equal(string_at(sky, "weather"), "Rain");
    assert_ok(wk_game_set_sky(toy.host, &(wk_game_sky){.hour = 2}));
    assert_true(number_at(ask(toy.world, "stats"), "world.day") == 1);
    assert_refused(&toy, wk_game_set_sky(toy.host, &(wk_game_sky){.hour = NAN}), "hour");
    close_world(toy.world);
}

typedef struct footprint {
    size_t heap;
    size_t save;
    double chunks;
    uint32_t npcs;
} footprint;

/* The game puts to sleep what the player leaves behind. */
static footprint walk_to(wk_game_player *player, double end)
{
    wk_game_figure figures[64];
    footprint most = {0};
    while (player->position.x < end) {
        player->position.x += 2;
        assert_ok(wk_game_set_players(toy.host, player, 1));
        play(&toy, 1);
        wk_game_view view = {.points = &player->position, .point_count = 1, .range = 40};
        wk_game_read_view(toy.host, &view, figures, 64);
        wk_game_take_reports(toy.host, toy.reports, 1024);
        wk_game_region asleep;
        wk_cell behind = {(int32_t)player->position.x - 50, 99, 999};
        assert_ok(wk_game_save_region(toy.host, (wk_cell){-999, -99, -999}, behind, true, &asleep));
        most.npcs += asleep.key_count;
    }
    const char *path = text_of("%s/walk.db", scratch_folder());
    struct stat file;
    ask(toy.world, "save %s", path);
    assert_int_equal(stat(path, &file), 0);
    most.save = (size_t)file.st_size;
    most.heap = mallinfo2().uordblks;
    most.chunks = number_at(ask(toy.world, "stats"), "world.edited_chunks");
    return most;
}

static void walking_ten_thousand_blocks_leaves_memory_and_the_save_flat(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK, WILDLIFE, "world.game_radius=16", "spawning.min_distance=4",
             "spawning.max_distance=16");
    wk_game_player player = player_at(0, 0, 0);
    footprint early = walk_to(&player, 3600);
    footprint late = walk_to(&player, 3 * 3600);
    assert_true(late.npcs > 20);
    assert_true(late.chunks <= early.chunks + 2);
    assert_in_range(late.save, 1, early.save + early.save / 4);
    assert_in_range(late.heap, 0, early.heap + (512 << 10));
    close_world(toy.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_chunks_are_asked_for_first_and_again_when_unanswered),
        cmocka_unit_test(an_npc_waits_unharmed_while_its_chunk_is_missing),
        cmocka_unit_test(chunks_come_in_any_layout_and_changes_reach_them),
        cmocka_unit_test(terrain_outlasts_reloads_and_loads_and_is_in_no_hash),
        cmocka_unit_test(bad_kinds_and_chunks_are_refused_with_their_place),
        cmocka_unit_test(a_chase_goes_round_a_wall_that_was_just_built),
        cmocka_unit_test(figures_stand_on_the_true_top_of_slabs_and_carpets),
        cmocka_unit_test(tags_put_a_kind_in_block_sets),
        cmocka_unit_test(the_game_sets_the_hour_the_light_and_the_pace),
        cmocka_unit_test(walking_ten_thousand_blocks_leaves_memory_and_the_save_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
