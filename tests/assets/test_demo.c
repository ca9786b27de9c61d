/* The demo world, as its log tells it. */
#include "harness.h"

/* Runs the demo's script and then so many seconds, as fast as it can. */
static run_result run_demo(int seconds, const char *options)
{
    return run_shell("cd " SOURCE_DIR "/config && (cat demo.txt; echo step %d) | " PROGRAM
                     " batch --config wildkin.ini --set web.port=0 %s",
                     seconds * 30, options);
}

static void the_pack_is_clean(void **state)
{
    (void)state;
    assert_int_equal(run_shell(PROGRAM " check --strict " SOURCE_DIR "/assets/wilds").status, 0);
}

static void wolves_hunt_a_herd_within_ten_seconds(void **state)
{
    (void)state;
    enum { MOST_LINES = 40 };
    run_result run = run_demo(10, "");
    assert_lacks(run.out, "\"ok\":false");
    assert_lacks(run.err, "warning");
    assert_contains(run.err, "the Wolf turns to Hunt");
    assert_contains(run.err, "turns to Flee");
    assert_contains(run.err, " kills ");
    assert_contains(run.err, "Maud the Villager says \"Fresh turnips!\"");
    int lines = 0;
    for (const char *letter = run.err; *letter; letter++) {
        lines += *letter == '\n';
    }
    assert_in_range(lines, 1, MOST_LINES);
}

static void without_flocks_the_rest_still_runs(void **state)
{
    (void)state;
    run_result run = run_demo(20, "--set plugins.disable=flock");
    assert_lacks(run.err, "the Wolf turns");
    assert_contains(run.err, "Maud the Villager uses the Door");
    assert_contains(run.err, "Skeleton #");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pack_is_clean),
        cmocka_unit_test(wolves_hunt_a_herd_within_ten_seconds),
        cmocka_unit_test(without_flocks_the_rest_still_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
