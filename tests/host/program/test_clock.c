/* The pace of a world has no bearing on what happens in it. */
#include "operation.h"
#include "wilds.h"

enum { NPCS = 60, TICKS = 90 };

static test_world *open_wilds(void)
{
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, NPCS);
    return world;
}

static void real_time_full_speed_and_single_steps_give_one_hash(void **state)
{
    (void)state;
    test_world *real_time = open_wilds();
    test_world *full_speed = open_wilds();
    test_world *single_steps = open_wilds();
    ask(full_speed, "step %d", TICKS);
    for (int i = 0; i < TICKS; i++) {
        wk_host_update(host_of(real_time));
        ask(single_steps, "step");
    }
    assert_int_equal(hash_of(real_time), hash_of(full_speed));
    assert_int_equal(hash_of(single_steps), hash_of(full_speed));
    close_world(real_time);
    close_world(full_speed);
    close_world(single_steps);
}

static void speed_paces_the_server_and_shows_in_stats(void **state)
{
    (void)state;
    test_world *world = open_world(BARE);
    assert_contains(refusal(world, "speed 0"), "0.1");
    ask(world, "speed 4");
    ask(world, "pause");
    const cJSON *stats = ask(world, "stats");
    assert_int_equal(number_at(stats, "speed"), 4);
    assert_true(cJSON_IsTrue(json_at(stats, "paused")));
    close_world(world);

    run_result run =
        run_shell(PROGRAM " run --seconds 0.3 --config /dev/null --set server.script=%s",
                  write_file(scratch_folder(), "script", "speed 0.1\n"));
    assert_contains(run.err, "stopped at tick 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_time_full_speed_and_single_steps_give_one_hash),
        cmocka_unit_test(speed_paces_the_server_and_shows_in_stats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
