/* A game's players, creatures and things, and the reports of what happens to them. */
#include "toy_game.h"

static toy_game toy;

static void a_player_has_any_name_and_is_known_by_their_key(void **state)
{
    (void)state;
    open_toy(&toy, "world.game_radius=0");
    wk_game_player players[] = {player_at(0, 0, 0), player_at(1, 0, 0), player_at(2, 0, 0)};
    players[1].name = players[2].name = "玩家 \"Ёж\"";
    players[1].key = "abc";
    players[2].key = "ABC";
    players[2].held_item = "default:apple";
    players[2].mode = WK_CREATIVE;
    assert_ok(wk_game_set_players(toy.host, players, 3));
    play(&toy, 1);
    assert_true(number_at(ask(toy.world, "stats"), "world.players") == 3);
    assert_string_equal(string_at(get(&toy, players[0].id), "name"), "1337gamer");
    assert_string_equal(string_at(get(&toy, players[2].id), "name"), players[2].name);
    assert_string_equal(string_at(get(&toy, players[2].id), "mode"), "creative");
    assert_contains(wk_host_command(toy.host, text_of("get %llu", wk_entity_number(players[2].id))),
                    "default:apple");
    wk_game_player renamed = player_at(5, 0, 0);
    renamed.name = "@home";
    renamed.id = players[1].id;
    assert_ok(wk_game_set_players(toy.host, &renamed, 1));
    assert_int_equal(renamed.id, players[0].id);
    assert_ok(wk_game_remove(toy.host, renamed.id));
    assert_refused(&toy, wk_game_remove(toy.host, renamed.id), "there is no");

    players[1].health = NAN;
    assert_refused(&toy, wk_game_set_players(toy.host, players, 2), "player 1: its health");
    players[0].key = "";
    assert_refused(&toy, wk_game_set_players(toy.host, players, 1), "key");
    players[0].max_health = 0;
    assert_refused(&toy, wk_game_set_players(toy.host, players, 1), "max_health");
    close_world(toy.world);
}

static void a_hit_is_reported_and_its_outcome_is_the_games(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK, "world.game_radius=0");
    wk_game_player player = player_at(0, 0, -3);
    player.health = 1;
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    wk_entity imp = spawn(&toy, "Minion", 0, 0, 0);
    const wk_game_report *hit = play_until(&toy, WK_GAME_HIT);
    assert_true(hit->entity == player.id && hit->other == imp && hit->amount > 1);
    assert_int_equal(reported(&toy, WK_GAME_ATTACKED)->key, wk_game_key_of(toy.host, imp));
    assert_true(number_at(get(&toy, player.id), "health") == 1);
    player.health = 0;
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    assert_true(cJSON_IsFalse(json_at(get(&toy, player.id), "alive")));
    assert_true(number_at(get(&toy, imp), "statistics.kills") == 1);
    assert_null(reported(&toy, WK_GAME_DIED));
    player.health = 15;
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    ask(toy.world, "plugin reload npc");
    play(&toy, 1);
    assert_true(cJSON_IsTrue(json_at(get(&toy, player.id), "alive")));
    assert_true(number_at(get(&toy, player.id), "health") == 15);
    close_world(toy.world);
}

static void a_hit_that_the_game_dealt_is_noticed_and_not_reported(void **state)
{
    (void)state;
    open_toy(&toy, "world.game_radius=0", "game.event=damaged");
    wk_game_player players[] = {player_at(0, 0, 0), player_at(1, 0, 0)};
    players[1].key = "43";
    assert_ok(wk_game_set_players(toy.host, players, 2));
    assert_ok(wk_game_hurt(toy.host, &(wk_game_hit){players[0].id, players[1].id, .amount = 3}));
    wk_game_event event;
    assert_int_equal(wk_game_take_events(toy.host, &event, 1), 1);
    assert_int_equal(event.entity, players[0].id);
    assert_null(reported(&toy, WK_GAME_HIT));
    assert_true(number_at(get(&toy, players[0].id), "health") == 20);
    ask(toy.world, "damage %llu 2", wk_entity_number(players[0].id));
    assert_true(reported(&toy, WK_GAME_HIT)->amount == 2);
    close_world(toy.world);
}

static void a_wolf_hunts_what_passes_for_a_sheep_and_is_hurt_by_it(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK);
    wk_game_body bodies[] = {
        {.role = "Sheep", .position = {0, 0, -4}, .health = 3, .max_health = 3},
        {.role = "Crow", .position = {2, 7, 2}, .width = 2}};
    assert_ok(wk_game_set_bodies(toy.host, bodies, 2));
    wk_entity wolf = wk_game_spawn(toy.host, &(wk_game_spawning){"Wolf", .count = 3});
    assert_int_equal(play_until(&toy, WK_GAME_HIT)->entity, bodies[0].id);
    assert_int_equal(reported(&toy, WK_GAME_SPAWNED)->entity, wolf);
    assert_int_equal(wk_game_read_npcs(toy.host, NULL, 0), 3);
    assert_true(number_at(get(&toy, bodies[0].id), "position.2") == -4);
    assert_true(number_at(get(&toy, bodies[1].id), "position.1") == 7);
    assert_true(number_at(get(&toy, bodies[1].id), "body.width") == 2);
    assert_ok(wk_game_hurt(toy.host, &(wk_game_hit){wolf, bodies[0].id, .amount = 5}));
    const wk_game_report *hurt = reported(&toy, WK_GAME_HURT);
    assert_true(hurt->entity == wolf && hurt->other == bodies[0].id && hurt->amount == 5);

    assert_refused(&toy, wk_game_hurt(toy.host, &(wk_game_hit){.victim = 999}), "no NPC");
    assert_refused(&toy, wk_game_hurt(toy.host, &(wk_game_hit){wolf, .amount = NAN}), "amount");
    assert_refused(&toy, wk_game_set_bodies(toy.host, &(wk_game_body){.role = "Shep"}, 1), "Shep");
    assert_refused(&toy, wk_game_set_bodies(toy.host, &(wk_game_body){.width = -1}, 1), "width");
    assert_refused(&toy, wk_game_set_bodies(toy.host, &(wk_game_body){.item = "x"}, 1), "count");
    assert_refused(&toy, wk_game_set_bodies(toy.host, &(wk_game_body){0}, 1), "a role or an item");
    assert_int_equal(wk_game_spawn(toy.host, &(wk_game_spawning){0}), 0);
    assert_contains(wk_host_error(toy.host), "no role");
    close_world(toy.world);
}

static void a_kill_is_reported_with_its_drops_and_then_the_removal(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/Drops/Meat.json",
               quoted("{'Container': {'Type': 'Single', 'Item': {'ItemId': 'toy:meat', "
                      "'QuantityMin': 2, 'QuantityMax': 2}}}"));
    open_toy(&toy, add_role(pack, "Pig", "'DropList': 'Meat', " STANDS));
    wk_entity pig = spawn(&toy, "Pig", 3, 0, 0);
    uint64_t key = wk_game_key_of(toy.host, pig);
    play(&toy, 2);
    assert_ok(wk_game_hurt(toy.host, &(wk_game_hit){pig, .amount = 99}));
    assert_int_equal(reported(&toy, WK_GAME_DIED)->key, key);
    const wk_game_report *drop = play_until(&toy, WK_GAME_DROP);
    assert_string_equal(drop->name, "toy:meat");
    assert_true(drop->amount == 2 && drop->position.x == 3);
    assert_true(number_at(ask(toy.world, "stats"), "world.dropped_items") == 0);
    assert_int_equal(play_until(&toy, WK_GAME_REMOVED)->key, key);
    assert_int_equal(wk_game_find_npc(toy.host, key), 0);
    close_world(toy.world);
}

static void the_games_item_is_found_and_picked_up(void **state)
{
    (void)state;
    open_toy(&toy,
             add_role(scratch_folder(), "Magpie",
                      "'Instructions': [{'Sensor': {'Type': 'DroppedItem', 'Range': 5}, "
                      "'Actions': [{'Type': 'PickUpItem', 'Range': 2, 'StorageTarget': "
                      "'Destroy'}]}]"),
             "world.item_seconds=0.1");
    wk_game_body items[] = {{.item = "toy:far", .count = 3, .position = {9, 0, 0}},
                            {.item = "toy:ring", .count = 3, .position = {1, 0, 0}}};
    assert_ok(wk_game_set_bodies(toy.host, items, 2));
    spawn(&toy, "Magpie", 0, 0, 0);
    const wk_game_report *picked = play_until(&toy, WK_GAME_PICKED_UP);
    assert_true(picked->other == items[1].id && picked->amount == 3);
    assert_null(reported(&toy, WK_GAME_DROP));
    play(&toy, 10);
    assert_ok(wk_game_remove(toy.host, items[0].id));
    close_world(toy.world);
}

static void a_villager_answers_and_trades_for_what_is_in_hand(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK, "world.start_hour=13", "world.game_radius=0");
    wk_game_player player = player_at(2, 0, 0);
    player.held_item = "Coin";
    player.held_count = 50;
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    wk_entity villager = spawn(&toy, "Villager", 0, 0, 0);
    wk_entity far = spawn(&toy, "Villager", 40, 0, 0);
    assert_string_equal(play_until(&toy, WK_GAME_SAID)->name, "Fresh turnips!");
    assert_refused(&toy, wk_game_interact(toy.host, player.id, far), "blocks away");
    assert_ok(wk_game_interact(toy.host, player.id, villager));
    assert_int_equal(play_until(&toy, WK_GAME_SHOP_OPENED)->other, player.id);
    assert_int_equal(reported(&toy, WK_GAME_INTERACTED)->entity, villager);
    assert_non_null(reported(&toy, WK_GAME_PROMPT));
    ask(toy.world, "trade %llu %llu Food_Turnip", wk_entity_number(player.id),
        wk_entity_number(villager));
    const wk_game_report *paid = reported(&toy, WK_GAME_ITEM_GIVEN);
    assert_true(paid->entity == player.id && paid->amount < 0 && paid[1].amount > 0);
    assert_string_equal(paid->name, "Coin");
    assert_string_equal(paid[1].name, "Food_Turnip");
    close_world(toy.world);
}

static void a_shot_can_be_drawn_from_its_reports(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK, "world.game_radius=0");
    wk_game_player player = player_at(0, 0, -8);
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    spawn(&toy, "Minion_Archer", 0, 0, 0);
    const wk_game_report *landed = play_until(&toy, WK_GAME_SHOT_LANDED);
    const wk_game_report *shot = reported(&toy, WK_GAME_SHOT);
    assert_true(shot->other == landed->other && shot->vector.z < 0 && shot->amount > 0);
    assert_true(landed->position.z < shot->position.z);
    close_world(toy.world);
}

static void what_the_game_does_not_set_again_is_gone_after_a_load(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    open_toy(&toy, "world.game_radius=0", add_role(scratch_folder(), "Cart", STANDS));
    wk_game_player players[] = {player_at(0, 0, 0), player_at(1, 0, 0)};
    wk_game_body body = {.role = "Cart"};
    players[1].key = "43";
    assert_ok(wk_game_set_players(toy.host, players, 2));
    assert_ok(wk_game_set_bodies(toy.host, &body, 1));
    ask(toy.world, "save %s/world.db", folder);
    ask(toy.world, "load %s/world.db", folder);
    assert_ok(wk_game_set_players(toy.host, &players[1], 1));
    play(&toy, 1);
    assert_true(number_at(get(&toy, players[1].id), "position.0") == 1);
    assert_refused(&toy, wk_game_remove(toy.host, players[0].id), "there is no");
    assert_refused(&toy, wk_game_remove(toy.host, body.id), "there is no");
    close_world(toy.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_has_any_name_and_is_known_by_their_key),
        cmocka_unit_test(a_hit_is_reported_and_its_outcome_is_the_games),
        cmocka_unit_test(a_hit_that_the_game_dealt_is_noticed_and_not_reported),
        cmocka_unit_test(a_wolf_hunts_what_passes_for_a_sheep_and_is_hurt_by_it),
        cmocka_unit_test(a_kill_is_reported_with_its_drops_and_then_the_removal),
        cmocka_unit_test(the_games_item_is_found_and_picked_up),
        cmocka_unit_test(a_villager_answers_and_trades_for_what_is_in_hand),
        cmocka_unit_test(a_shot_can_be_drawn_from_its_reports),
        cmocka_unit_test(what_the_game_does_not_set_again_is_gone_after_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
