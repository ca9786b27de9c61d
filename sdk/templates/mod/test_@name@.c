/* Each test gets a fresh world with the mod's zip loaded. */
#include <wildkin/testing.h>

static void the_greeter_walks_up_to_a_player_in_range(void **world)
{
    wk_test_command(world, "spawn @Name@_Greeter 0 0 0 as greeter");
    wk_test_command(world, "player visitor 7 0 0");
    wk_test_step(world, 150);
    wk_test_expect(world, "distance(greeter, visitor) < 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WK_TEST(the_greeter_walks_up_to_a_player_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
