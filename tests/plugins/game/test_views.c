/* What a view tells, and when. */
#include "toy_game.h"

static toy_game toy;
static wk_game_figure figures[8];

static uint32_t read_view(const wk_game_view *view, uint32_t capacity)
{
    return wk_game_read_view(toy.host, view, figures, capacity);
}

static void npcs_enter_change_and_leave_each_view_apart(void **state)
{
    (void)state;
    begin_toy(&toy, open_world(add_role(
                        scratch_folder(), "Napper",
                        "'Instructions': [{'Sensor': {'Type': 'Player', 'Range': 3}, 'Actions': "
                        "[{'Type': 'PlayAnimation', 'Slot': 'Status', 'Animation': 'Alert'}]}]")));
    wk_entity npc = spawn(&toy, "Napper", 9, 0, 0);
    spawn(&toy, "Napper", -10.5, 0, 0);
    play(&toy, 60);
    wk_vec3 point = {0};
    wk_game_view view = {.points = &point, .point_count = 1, .range = 10};
    assert_int_equal(read_view(&view, 8), 1);
    assert_true(figures[0].id == npc && figures[0].key == wk_game_key_of(toy.host, npc));
    assert_int_equal(figures[0].changes, 0xFF & ~WK_GAME_LEFT);
    assert_string_equal(figures[0].appearance, "Thing");
    ask(toy.world, "plugin reload npc");
    point.y = 5;
    assert_int_equal(read_view(&view, 8), 0);

    ask(toy.world, "player ana 9 0 2");
    play(&toy, 2);
    assert_int_equal(read_view(&view, 8), 1);
    assert_int_equal(figures[0].changes, WK_GAME_ANIMATED);
    assert_string_equal(figures[0].status_animation, "Alert");
    assert_ok(wk_game_hurt(toy.host, &(wk_game_hit){npc, .amount = 99}));
    assert_int_equal(read_view(&view, 8), 1);
    assert_int_equal(figures[0].changes, WK_GAME_ANIMATED | WK_GAME_HEALTH);
    assert_int_equal(figures[0].pose, WK_POSE_DEAD);

    wk_game_view other = {1, 1, &point, .range = 99, .limit = 1};
    assert_int_equal(read_view(&other, 8), 1);
    assert_true(figures[0].id == npc && figures[0].changes & WK_GAME_ENTERED);
    view.point_count = 0;
    assert_int_equal(read_view(&view, 8), 1);
    assert_true(figures[0].id == npc && figures[0].changes == WK_GAME_LEFT);
    assert_int_equal(read_view(&view, 8) + read_view(&other, 8), 0);

    other.number = WK_GAME_VIEWS;
    assert_int_equal(read_view(&other, 8), 0);
    assert_contains(wk_host_error(toy.host), "out of range");
    close_world(toy.world);
}

static void steady_motion_is_no_news_and_the_game_is_never_far_off(void **state)
{
    (void)state;
    begin_toy(&toy, open_world(add_role(scratch_folder(), "Seeker", SEEKS)));
    ask(toy.world, "player ana 20 0 0");
    spawn(&toy, "Seeker", 0, 0, 0);
    wk_game_view view = {0, 1, &(wk_vec3){0}, 99, .position_slack = 0.1F, .angle_slack = 10};
    wk_game_figure drawn = {0};
    int moves = 0;
    bool ran = false;
    for (int tick = 0; tick < 300; tick++) {
        play(&toy, 1);
        drawn.position = wk_add(drawn.position, wk_scale(drawn.velocity, WK_TICK_SECONDS));
        if (read_view(&view, 8) && figures[0].changes & WK_GAME_MOVED) {
            drawn = figures[0];
            moves++;
        }
        ran |= figures[0].pose == WK_POSE_RUN;
        wk_game_npc truth;
        wk_game_read_npcs(toy.host, &truth, 1);
        assert_true(wk_distance(truth.position, drawn.position) < 0.101);
    }
    assert_true(ran && drawn.position.x > 18 && wk_length(drawn.velocity) == 0);
    assert_in_range(moves, 3, 15);
    close_world(toy.world);
}

static void slack_grows_with_distance(void **state)
{
    (void)state;
    begin_toy(&toy, open_world(add_role(scratch_folder(), "Post", STANDS)));
    ask(toy.world, "spawn Post 3 0 0 as near");
    ask(toy.world, "spawn Post 60 0 0 as far");
    wk_game_view view = {0, 1, &(wk_vec3){0}, 99, .position_slack = 0.1F, .slack_distance = 6};
    assert_int_equal(read_view(&view, 8), 2);
    ask(toy.world, "teleport near 3 0 0.2");
    ask(toy.world, "teleport far 60 0 0.9");
    assert_int_equal(read_view(&view, 8), 1);
    assert_true(figures[0].position.x == 3);
    ask(toy.world, "teleport far 60 0 1.1");
    assert_int_equal(read_view(&view, 8), 1);
    close_world(toy.world);
}

static void an_encounter_is_not_drawn(void **state)
{
    (void)state;
    begin_toy(&toy, open_world(WILDS_PACK));
    spawn(&toy, "Warden_Trial", 0, 0, 0);
    assert_int_equal(read_view(&(wk_game_view){0, 1, &(wk_vec3){0}, .range = 10}, 8), 0);
    close_world(toy.world);
}

static void what_does_not_fit_comes_first_in_the_next_read(void **state)
{
    (void)state;
    begin_toy(&toy, open_world(add_role(scratch_folder(), "Seeker", SEEKS)));
    ask(toy.world, "player ana 50 0 0");
    for (int i = 0; i < 3; i++) {
        spawn(&toy, "Seeker", 0, 0, 3 * i);
    }
    play(&toy, 60);
    wk_game_view view = {0, 1, &(wk_vec3){0}, .range = 99};
    wk_entity told[9];
    for (int i = 0; i < 9; i++) {
        play(&toy, 1);
        assert_int_equal(read_view(&view, 1), 1);
        told[i] = figures[0].id;
        assert_true(i < 2 || (told[i] != told[i - 1] && told[i] != told[i - 2]));
    }
    close_world(toy.world);
}

static void an_attack_shows_as_a_pose(void **state)
{
    (void)state;
    open_toy(&toy, WILDS_PACK);
    wk_game_player player = player_at(0, 0, -3);
    assert_ok(wk_game_set_players(toy.host, &player, 1));
    spawn(&toy, "Minion", 0, 0, 0);
    wk_game_view view = {0, 1, &player.position, .range = 20};
    assert_int_equal(read_view(&view, 8), 1);
    play_until(&toy, WK_GAME_ATTACKED);
    assert_int_equal(read_view(&view, 8), 1);
    assert_int_equal(figures[0].pose, WK_POSE_ATTACK);
    close_world(toy.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(npcs_enter_change_and_leave_each_view_apart),
        cmocka_unit_test(steady_motion_is_no_news_and_the_game_is_never_far_off),
        cmocka_unit_test(slack_grows_with_distance),
        cmocka_unit_test(an_encounter_is_not_drawn),
        cmocka_unit_test(what_does_not_fit_comes_first_in_the_next_read),
        cmocka_unit_test(an_attack_shows_as_a_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
