/* Where `stats` and the log say that the time has gone. A busy machine only makes the costly
 * sensor costlier, so nothing here depends on speed. */
#include "../../host/program/operation.h"

#include <stdlib.h>

static void assert_heavy_tops(const cJSON *stats)
{
    assert_string_equal(string_at(stats, "cost.elements.0.name"), "Costly");
    assert_string_equal(string_at(stats, "cost.elements.0.kind"), "Sensor");
    assert_string_equal(string_at(stats, "cost.elements.0.plugin"), "burden");
    assert_string_equal(string_at(stats, "cost.plugins.0.name"), "burden");
    assert_string_equal(string_at(stats, "cost.roles.0.name"), "Heavy");
    assert_true(number_at(stats, "cost.elements.0.ms") > 1);
}

static void one_costly_sensor_among_twenty_cheap_ones_tops_stats(void **state)
{
    (void)state;
    test_world *world =
        open_world(BURDEN, "server.threads=2", text_of("assets.pack=%s", write_burdened_pack()));
    for (int i = 0; i < 140; i++) {
        ask(world, "spawn %s %d 0 %d", i % 45 ? "Light" : "Heavy", i % 12 * 3, i / 12 * 3);
    }
    ask(world, "step 100");
    assert_heavy_tops(ask(world, "stats"));

    ask(world, "plugin reload burden");
    ask(world, "step 5");
    const cJSON *stats = ask(world, "stats");
    assert_heavy_tops(stats);
    assert_int_equal(number_at(stats, "cost.ticks"), 105);
    assert_int_equal(number_at(stats, "slow_ticks"), 0);
    close_world(world);
}

static void costs_cover_only_the_last_minute_or_two(void **state)
{
    (void)state;
    test_world *world = open_world(BURDEN, "burden.milliseconds=10",
                                   text_of("assets.pack=%s", write_burdened_pack()));
    ask(world, "spawn Heavy 0 0 0 as heavy");
    ask(world, "step 30");
    ask(world, "remove heavy");
    ask(world, "step 3570");
    assert_string_equal(string_at(ask(world, "stats"), "cost.roles.0.name"), "Heavy");
    ask(world, "step 1");
    const cJSON *stats = ask(world, "stats");
    assert_int_equal(cJSON_GetArraySize(json_at(stats, "cost.roles")), 0);
    assert_int_equal(number_at(stats, "cost.ticks"), 1801);
    close_world(world);
}

static void an_overloaded_server_runs_slow_and_names_the_cause(void **state)
{
    (void)state;
    run_result run = run_shell(
        PROGRAM " run --seconds 1.2 --config /dev/null --set " BURDEN " --pack %s --set "
                "burden.milliseconds=400 --set server.script=%s",
        write_burdened_pack(), write_file(scratch_folder(), "script", "spawn Heavy 0 0 0\n"));
    succeeds(run);
    assert_contains(run.err, "ms: Sensor \"Costly\" of plugin burden took ");
    assert_contains(run.err, "; among roles, Heavy took ");
    assert_contains(run.err, "cannot keep up");

    /* To catch up, it would have run 36 ticks. */
    assert_contains(run.err, "stopped at tick ");
    const char *ticks = strstr(run.err, "stopped at tick ") + strlen("stopped at tick ");
    assert_in_range(strtol(ticks, NULL, 10), 1, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_costly_sensor_among_twenty_cheap_ones_tops_stats),
        cmocka_unit_test(costs_cover_only_the_last_minute_or_two),
        cmocka_unit_test(an_overloaded_server_runs_slow_and_names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
