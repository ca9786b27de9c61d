/* The drawing of weather, the moon, and items in water. */
#include "harness.h"

#include <string.h>

static const char *next_weather(test_world *world, int hour)
{
    ask(world, "time %d", hour);
    return text_of("%s", string_at(ask(world, "stats"), "world.weather"));
}

/* The first letter of the weather in each six hours of 25 days. */
static const char *forecast(int seed)
{
    test_world *world =
        open_world("world.weather=Clear", "world.weather=Rain", text_of("server.seed=%d", seed));
    const char *letters = "";
    for (int spell = 0; spell < 100; spell++) {
        int hour = (19 + 6 * spell) % 24;
        const char *weather = next_weather(world, hour);
        assert_string_equal(next_weather(world, hour + 4), weather);
        letters = text_of("%s%c", letters, weather[0]);
    }
    close_world(world);
    return letters;
}

static void weather_is_drawn_for_each_spell_from_the_seed(void **state)
{
    (void)state;
    const char *letters = forecast(1);
    int wet = 0;
    for (const char *letter = letters; *letter; letter++) {
        wet += *letter == 'R';
    }
    assert_int_equal(strspn(letters, "CR"), strlen(letters));
    assert_in_range(wet, 35, 65);
    assert_string_equal(forecast(1), letters);
    assert_string_not_equal(forecast(2), letters);
}

static void a_weather_by_command_lasts_until_the_next_draw(void **state)
{
    (void)state;
    test_world *world = open_world("world.weather=Clear", "world.weather=Rain");
    ask(world, "weather Hail");
    assert_string_equal(next_weather(world, 17), "Hail");
    assert_string_not_equal(next_weather(world, 19), "Hail");
    close_world(world);
}

static void the_moon_goes_through_five_phases(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    for (int day = 0; day < 7; day++) {
        ask(world, "time 23");
        assert_int_equal(number_at(ask(world, "stats"), "world.moon_phase"), day % 5);
        ask(world, "time 1");
    }
    close_world(world);
}

static void items_float_up_and_settle_at_the_surface(void **state)
{
    (void)state;
    static const int heights[] = {-5, 3};
    test_world *world = open_default_world();
    ask(world, "fill -3 -6 -3 3 -1 3 Water");
    for (size_t i = 0; i < WK_COUNT(heights); i++) {
        const char *id =
            text_of("%s", string_at(ask(world, "drop Cork 0.5 %d 0.5", heights[i]), "id"));
        ask(world, "step 300");
        for (int tick = 0; tick < 30; tick++) {
            ask(world, "step 1");
            assert_float_equal(number_at(ask(world, "get %s", id), "entity.position.1"), 0, 0.5);
        }
    }
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weather_is_drawn_for_each_spell_from_the_seed),
        cmocka_unit_test(a_weather_by_command_lasts_until_the_next_draw),
        cmocka_unit_test(the_moon_goes_through_five_phases),
        cmocka_unit_test(items_float_up_and_settle_at_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
