/* Standard error: folding, levels, JSON and progress. */
#include "operation.h"

#define FLOOD "echo step 100 | " PROGRAM " batch --set " BURDEN " --set burden.complaints=10"

static void repeated_lines_are_folded_and_counted(void **state)
{
    (void)state;
    const char *log = run_shell(FLOOD).err;
    assert_int_equal(count_in(log, "[burden] warning: the \"roof\" leaks\n"), 3);
    assert_contains(log, "leaks (repeated 997 more times)\n");
}

static void a_level_hides_what_is_below_it(void **state)
{
    (void)state;
    assert_contains(run_shell(FLOOD " --set log.level=warning").err, "leaks");
    assert_string_equal(run_shell(FLOOD " --set log.level=error").err, "");
}

static void each_line_of_a_json_log_is_an_object(void **state)
{
    (void)state;
    const char *rest = run_shell(FLOOD " --set log.format=json").err;
    double told = 0;
    for (; *rest; rest++) {
        cJSON *line = cJSON_ParseWithOpts(rest, &rest, false);
        assert_non_null(line);
        assert_int_equal(*rest, '\n');
        assert_string_equal(string_at(line, "level"), "warning");
        assert_string_equal(string_at(line, "source"), "burden");
        assert_string_equal(string_at(line, "message"), "the \"roof\" leaks");
        assert_int_equal(strlen(string_at(line, "time")), strlen("2000-01-01T00:00:00.000Z"));
        told += cJSON_HasObjectItem(line, "repeats") ? number_at(line, "repeats") : 1;
        cJSON_Delete(line);
    }
    assert_int_equal(told, 1000);
}

static void long_work_shows_progress_on_a_terminal_only(void **state)
{
    (void)state;
    const char *batch = text_of(
        PROGRAM " batch %s --set " BURDEN " --set burden.milliseconds=300 --pack %s",
        write_file(scratch_folder(), "long", "spawn Heavy 0 0 0\nstep 6\n"), write_burdened_pack());
    const char *screen = run_shell("TERM=xterm script -qec '%s' /dev/null </dev/null", batch).out;
    assert_contains(screen, "\rticks: 5 of 6 (83%)");
    assert_contains(screen, "\r\033[K{\"ok\":true,\"tick\":6}");
    assert_lacks(run_shell("%s", batch).err, "ticks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_lines_are_folded_and_counted),
        cmocka_unit_test(a_level_hides_what_is_below_it),
        cmocka_unit_test(each_line_of_a_json_log_is_an_object),
        cmocka_unit_test(long_work_shows_progress_on_a_terminal_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
