/* What movement does for mods and for the other plugins. */
#include "movement_test.h"

static int open_with_mod(void **state)
{
    const char *pack = scratch_folder();
    write_role(pack, "Sledder",
               "'MotionControllerList': [{'Type': 'Sledge'}],"
               "'Instructions': [{'BodyMotion': {'Type': 'Deliver'}}]");
    write_role(pack, "Babbler",
               "'MotionControllerList': [{'Type': 'Walk'}],"
               "'Instructions': [{'BodyMotion': {'Type': 'Babble'}}]");
    write_role(pack, "Flanker",
               "'MotionControllerList': [{'Type': 'Walk'}], 'Instructions': [{"
               "'Sensor': {'Type': 'Behind'},"
               "'BodyMotion': {'Type': 'MaintainDistance', 'DesiredDistanceRange': [8, 9]}}]");
    *state = open_world(MOVEMENT_PACK, text_of("assets.pack=%s", pack),
                        "plugins.load=" TEST_MOD("courier"));
    return 0;
}

static int close_it(void **state)
{
    close_world(*state);
    return 0;
}

static void a_mods_controller_gets_paths_that_suit_it(void **state)
{
    test_world *world = *state;
    ask(world, "fill 5 0 -4 5 0 4 Stone");
    ask(world, "spawn Sledder 0.5 0 0.5 as sledder");
    const cJSON *reading = ask(world, "measure sledder 1 0 0");
    assert_true(number_at(reading, "clear") == 4);
    assert_true(number_at(reading, "top_speed") == 6);
    ask(world, "step 150");
    assert_true(wk_distance(position_of(world, "sledder"), wk_vec(10.5, 0, 0.5)) <= 0.5);
    assert_string_equal(string_at(ask(world, "get sledder"), "entity.controller"), "Sledge");
}

static void steering_that_is_not_a_number_is_ignored(void **state)
{
    test_world *world = *state;
    ask(world, "spawn Babbler 1 0 1 as babbler yaw 30");
    ask(world, "step 5");
    assert_true(wk_distance(position_of(world, "babbler"), wk_vec(1, 0, 1)) == 0);
    assert_true(number_at(ask(world, "get babbler"), "entity.yaw") == 30);
}

static void an_impulse_carries_a_heavy_body_less_far(void **state)
{
    test_world *world = *state;
    ask(world, "spawn Seeker 0 0 0 as light");
    ask(world, "spawn Seeker_Heavy 0 0 5 as heavy");
    ask(world, "step 1");
    ask(world, "shove light 10 0 0");
    ask(world, "shove heavy 10 0 0");
    ask(world, "step 60");
    assert_float_equal(position_of(world, "light").x, 2.3, 0.1);
    assert_float_equal(position_of(world, "heavy").x, 2.3 / 8, 0.05);
}

static void a_throw_keeps_its_speed_until_it_lands(void **state)
{
    test_world *world = *state;
    ask(world, "spawn Seeker 0 0 0 as thrown");
    ask(world, "step 1");
    ask(world, "shove thrown 4 5 0");
    ask(world, "step 15");
    assert_float_equal(position_of(world, "thrown").y, 1.2, 0.1);
    ask(world, "step 14");
    assert_float_equal(position_of(world, "thrown").x, 4, 0.2);
}

static void knockback_heeds_walls_but_not_cliffs(void **state)
{
    test_world *world = *state;
    ask(world, "fill -3 0 -3 0 9 3 Stone");
    ask(world, "fill 4 0 -3 4 20 3 Stone");
    ask(world, "spawn Seeker 0.5 10 0.5 as victim");
    ask(world, "step 2");
    ask(world, "shove victim 150 0 0");
    ask(world, "step 90");
    assert_true(wk_distance(position_of(world, "victim"), wk_vec(3.7, 0, 0.5)) < 1e-3);
}

static void an_aim_request_turns_the_body_whatever_the_motion(void **state)
{
    test_world *world = *state;
    ask(world, "spawn Seeker 0 0 0 as fighter");
    ask(world, "player goal 0 0 -50");
    ask(world, "target fighter goal");
    ask(world, "point fighter 1 0 0");
    ask(world, "step 15");
    assert_float_equal(number_at(ask(world, "get fighter"), "entity.yaw"), -90, 0.01);
    assert_true(position_of(world, "fighter").z < -1);
    ask(world, "step 30");
    assert_float_equal(number_at(ask(world, "get fighter"), "entity.yaw"), 0, 0.01);
}

static void a_sensors_values_override_maintain_distance(void **state)
{
    test_world *world = *state;
    ask(world, "player foe 0 0 0");
    ask(world, "spawn Flanker 1 0 -8 as flanker");
    ask(world, "target flanker foe");
    ask(world, "step 240");
    assert_true(wk_distance(position_of(world, "flanker"), wk_vec(0, 0, 2)) < 0.7);
}

static void a_blow_from_behind_slows_a_walker_for_a_second(void **state)
{
    test_world *world = *state;
    ask(world, "spawn Seeker 0 0 0 as runner");
    ask(world, "player ahead 0 0 -50");
    ask(world, "player behind 0 0 5");
    ask(world, "target runner ahead");
    const char *const attackers[] = {"ahead", "behind"};
    const double speeds[] = {5, 4.5};
    for (size_t i = 0; i < WK_COUNT(attackers); i++) {
        ask(world, "step 30");
        ask(world, "damage runner 1 by %s", attackers[i]);
        ask(world, "step 10");
        assert_float_equal(number_at(ask(world, "get runner"), "entity.velocity.2"), -speeds[i],
                           0.01);
    }
}

static void placement_suits_the_controller_and_the_size(void **state)
{
    test_world *world = *state;
    ask(world, "fill 10 -4 -1 12 -1 1 Water");
    ask(world, "fill 20 0 -9 20 20 9 Stone");
    assert_true(vector_in(ask(world, "place Seeker 0 30 0"), "position").y == 0);
    assert_true(vector_in(ask(world, "place Bat 0 30 0"), "position").y == 30);
    assert_true(vector_in(ask(world, "place Fish 11 2 0"), "position").y == -1);
    assert_contains(refusal(world, "place Fish 0 0 0"), "no room");
    assert_true(vector_in(ask(world, "place Seeker 19.5 0 0.5"), "position").x == 19.5);
    assert_true(vector_in(ask(world, "place Seeker_Broad 19.5 0 0.5"), "position").x == 18.5);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_with_mod, close_it)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_mods_controller_gets_paths_that_suit_it),
        TEST(steering_that_is_not_a_number_is_ignored),
        TEST(an_impulse_carries_a_heavy_body_less_far),
        TEST(a_throw_keeps_its_speed_until_it_lands),
        TEST(knockback_heeds_walls_but_not_cliffs),
        TEST(an_aim_request_turns_the_body_whatever_the_motion),
        TEST(a_sensors_values_override_maintain_distance),
        TEST(a_blow_from_behind_slows_a_walker_for_a_second),
        TEST(placement_suits_the_controller_and_the_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
