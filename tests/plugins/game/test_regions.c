/* NPCs that sleep as bytes with a game's map. */
#include "toy_game.h"

static toy_game toy;
static wk_game_region outcome;

typedef struct stored {
    char bytes[1 << 16];
    size_t size;
} stored;

static void save(stored *to, int32_t west, bool remove)
{
    assert_ok(wk_game_save_region(toy.host, (wk_cell){west, -16, 0}, (wk_cell){west + 15, 15, 15},
                                  remove, &outcome));
    assert_in_range(outcome.byte_count, 1, sizeof to->bytes);
    memcpy(to->bytes, outcome.bytes, outcome.byte_count);
    to->size = outcome.byte_count;
}

static wk_status restore(const stored *from)
{
    return wk_game_restore_region(toy.host, from->bytes, from->size, NULL, NULL, &outcome);
}

static uint32_t npc_count(void)
{
    return wk_game_read_npcs(toy.host, NULL, 0);
}

static void a_flock_sleeps_whole_and_wakes_in_another_run(void **state)
{
    (void)state;
    static stored west;
    open_toy(&toy, WILDS_PACK);
    wk_entity leader = spawn(&toy, "Crow", 100, 0, 1);
    assert_ok(wk_game_remove(toy.host, leader));
    serve_chunk(&toy, (wk_cell){0, -16, 0});
    leader = wk_game_spawn(toy.host, &(wk_game_spawning){"Sheep", {8, 0, 8}, .count = 3});
    wk_game_npc npcs[4];
    wk_game_read_npcs(toy.host, npcs, 3);
    ask(toy.world, "teleport %llu -8 0 8", wk_entity_number(npcs[npcs[0].id == leader ? 1 : 0].id));
    spawn(&toy, "Wolf", 100, 0, 1);
    assert_ok(wk_game_hurt(toy.host, &(wk_game_hit){leader, .amount = 2}));
    double health = number_at(get(&toy, leader), "health");
    uint64_t key = wk_game_key_of(toy.host, leader);
    wk_cell regions[2];
    assert_int_equal(wk_game_occupied_regions(toy.host, 16, regions, 2), 2);
    assert_true(regions[0].x == 0 && regions[1].x == 96);
    reported(&toy, WK_GAME_REMOVED);
    toy.report_count = 0;
    save(&west, 0, true);
    assert_true(outcome.key_count == 3 && outcome.keys[0] == key && npc_count() == 1);
    assert_null(reported(&toy, WK_GAME_REMOVED));
    close_world(toy.world);

    open_toy(&toy, WILDS_PACK);
    for (int i = 0; i < 8; i++) {
        wk_entity newborn = spawn(&toy, "Crow", 100, 0, 1);
        assert_int_not_equal(wk_game_key_of(toy.host, newborn), key);
        assert_ok(wk_game_remove(toy.host, newborn));
    }
    assert_ok(restore(&west));
    play(&toy, 30);
    assert_int_equal(wk_game_read_npcs(toy.host, npcs, 4), 3);
    assert_true(npcs[0].flock && npcs[0].flock == npcs[1].flock && npcs[1].flock == npcs[2].flock);
    assert_true(number_at(get(&toy, wk_game_find_npc(toy.host, key)), "health") == health);
    assert_ok(restore(&west));
    assert_true(outcome.key_count == 0 && npc_count() == 3);
    close_world(toy.world);
}

static bool is_not(void *unwanted, uint64_t key)
{
    return key != *(const uint64_t *)unwanted;
}

static void the_game_turns_down_one_that_was_saved_elsewhere_since(void **state)
{
    (void)state;
    static stored west;
    open_toy(&toy, WILDS_PACK, "game.key_seed=7");
    uint64_t moved = wk_game_key_of(toy.host, spawn(&toy, "Sheep", 1, 0, 1));
    spawn(&toy, "Sheep", 2, 0, 1);
    save(&west, 0, false);
    assert_int_equal(npc_count(), 2);
    close_world(toy.world);
    open_toy(&toy, WILDS_PACK, "game.key_seed=7");
    wk_entity twin = spawn(&toy, "Sheep", 1, 0, 1);
    assert_int_equal(wk_game_key_of(toy.host, twin), moved);
    assert_ok(wk_game_remove(toy.host, twin));
    assert_ok(wk_game_restore_region(toy.host, west.bytes, west.size, is_not, &moved, &outcome));
    assert_true(outcome.key_count == 1 && outcome.keys[0] != moved && npc_count() == 1);
    close_world(toy.world);
}

static void a_missing_role_holds_back_only_its_own_and_loses_none(void **state)
{
    (void)state;
    static stored west;
    const char *pack = scratch_folder();
    open_toy(&toy, WILDS_PACK, add_role(pack, "Rare", STANDS));
    spawn(&toy, "Rare", 1, 0, 1);
    spawn(&toy, "Sheep", 2, 0, 1);
    save(&west, 0, true);
    close_world(toy.world);
    open_toy(&toy, WILDS_PACK);
    assert_refused(&toy, restore(&west), "Rare");
    assert_true(npc_count() == 1 && outcome.key_count == 1);
    memcpy(west.bytes, outcome.bytes, west.size = outcome.byte_count);
    close_world(toy.world);
    open_toy(&toy, text_of("assets.pack=%s", pack));
    assert_ok(restore(&west));
    assert_true(npc_count() == 1 && outcome.byte_count == 0);
    close_world(toy.world);
}

static void damaged_bytes_are_refused_and_handed_back(void **state)
{
    (void)state;
    static stored west;
    open_toy(&toy, WILDS_PACK);
    spawn(&toy, "Sheep", 2, 0, 1);
    save(&west, 0, true);
    for (size_t at = 0; at < west.size; at += at < 16 ? 1 : 97) {
        west.bytes[at] ^= 1;
        assert_refused(&toy, restore(&west), "damaged");
        assert_int_equal(outcome.byte_count, west.size);
        west.bytes[at] ^= 1;
        assert_int_equal(wk_game_restore_region(toy.host, west.bytes, at, NULL, NULL, &outcome),
                         at ? WK_FAILED : WK_OK);
    }
    assert_int_equal(npc_count(), 0);
    assert_int_equal(wk_game_occupied_regions(toy.host, 0, NULL, 0), 0);
    assert_contains(wk_host_error(toy.host), "side");
    close_world(toy.world);
}

static void wildlife_stays_wild_through_a_region_unless_it_is_kept(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK, WILDLIFE, "world.game_radius=32", "spawning.min_distance=8",
             "spawning.max_distance=24");
    wk_game_player player = player_at(0, 0, 0);
    player.mode = WK_CREATIVE;
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    uint64_t key = play_until(&toy, WK_GAME_SPAWNED)->key;
    play(&toy, 90);
    assert_ok(wk_game_save_region(toy.host, (wk_cell){-99, -99, -99}, (wk_cell){99, 99, 99}, true,
                                  &outcome));
    assert_true(outcome.key_count > 1);
    assert_ok(
        wk_game_restore_region(toy.host, outcome.bytes, outcome.byte_count, NULL, NULL, &outcome));
    assert_ok(wk_game_keep(toy.host, wk_game_find_npc(toy.host, key)));
    assert_refused(&toy, wk_game_keep(toy.host, player.id), "no NPC");
    assert_ok(wk_game_remove(toy.host, player.id));
    play(&toy, 300);
    assert_true(npc_count() == 1 && wk_game_find_npc(toy.host, key));
    close_world(toy.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_sleeps_whole_and_wakes_in_another_run),
        cmocka_unit_test(the_game_turns_down_one_that_was_saved_elsewhere_since),
        cmocka_unit_test(a_missing_role_holds_back_only_its_own_and_loses_none),
        cmocka_unit_test(damaged_bytes_are_refused_and_handed_back),
        cmocka_unit_test(wildlife_stays_wild_through_a_region_unless_it_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
