#include "harness.h"

#include <string.h>

static run_result config_of(const char *folder, const char *ini, const char *options)
{
    return run_shell(PROGRAM " config --plugin " TEST_MOD("ledger") " --format json --config %s %s",
                     write_file(folder, "w.ini", ini), options);
}

/* One member of a [ledger] setting, as JSON. */
static const char *shown(run_result run, const char *key, const char *member)
{
    cJSON *all = cJSON_Parse(run.out);
    const cJSON *each;
    const char *found = NULL;
    cJSON_ArrayForEach(each, json_at(all, "settings"))
    {
        if (strcmp(string_at(each, "section"), "ledger") == 0 &&
            strcmp(string_at(each, "key"), key) == 0) {
            char *json = cJSON_PrintUnformatted(json_at(each, member));
            found = text_of("%s", json);
            cJSON_free(json);
        }
    }
    cJSON_Delete(all);
    return found;
}

static void an_ini_reads_as_it_was_meant(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *ini = text_of("\xEF\xBB\xBF; %0300d opening = 1\r\n"
                              "  [ Ledger ] ; a comment\r\n"
                              "OPENING=2.5 # another\r\n"
                              "\t audited : Yes\r\n"
                              "motto = \"save; # spend\" ; a third\r\n"
                              "book = %0300d\r\n"
                              "branch = north, south\xC2\xA0; after a no-break space\r\n"
                              "branch = east",
                              0, 7);
    run_result run = config_of(folder, ini, "");
    assert_string_equal(run.err, "");
    assert_string_equal(shown(run, "opening", "value"), "2.5");
    assert_string_equal(shown(run, "opening", "source"), text_of("\"%s/w.ini:3\"", folder));
    assert_string_equal(shown(run, "audited", "value"), "true");
    assert_string_equal(shown(run, "motto", "value"), "\"save; # spend\"");
    assert_string_equal(shown(run, "book", "value"), text_of("\"%s/%0300d\"", folder, 7));
    assert_string_equal(shown(run, "branch", "value"), quoted("['north','south','east']"));
}

static void the_command_line_beats_the_file_which_beats_the_default(void **state)
{
    (void)state;
    run_result run = config_of(scratch_folder(), "[ledger]\nopening = 2\nbranch = north\n",
                               "--set ledger.opening=3 --set=ledger.branch=");
    assert_string_equal(shown(run, "opening", "value"), "3");
    assert_string_equal(shown(run, "opening", "source"), "\"command line\"");
    assert_string_equal(shown(run, "branch", "value"), "[]");
    assert_string_equal(shown(run, "audited", "source"), "\"default\"");
}

static void a_bad_line_stops_the_start_with_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"[server]\n\nthreads = lots", "w.ini:3: server.threads must be a whole number"},
        {"[ledger]\nopening = -1", "w.ini:2: ledger.opening must be at least 0, not \"-1\""},
        {"[ledger]\naudited = maybe", "w.ini:2: ledger.audited must be true or false"},
        {"[ledger]\nmotto = \"open", "w.ini:2: a quote is left open"},
        {"[ledger]\nmotto", "w.ini:2: expected \"key = value\""},
        {"[ledger\nmotto = x", "w.ini:1: expected"},
        {"seed = 1", "w.ini:1: this key needs a [section]"},
        {"[server]\n= 1", "w.ini:2: a key is missing"},
        {"[plugins]\nload = gone.so", "w.ini:2: "},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result run = config_of(scratch_folder(), cases[i][0], "");
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
        assert_ptr_equal(strchr(run.err, '\n'), strrchr(run.err, '\n'));
    }
}

static void what_is_unknown_warns_with_the_nearest(void **state)
{
    (void)state;
    run_result run = config_of(
        scratch_folder(), "[server]\nsede = 1\n[legder]\na = 1\n[plugins]\ndisable = flok", "");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "w.ini:2: [server] has no key \"sede\"; did you mean \"seed\"?");
    assert_contains(run.err, "w.ini:4: no loaded plugin reads the section [legder]; did you mean");
    assert_contains(run.err, "w.ini:6: there is no plugin \"flok\" to disable; did you mean");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ini_reads_as_it_was_meant),
        cmocka_unit_test(the_command_line_beats_the_file_which_beats_the_default),
        cmocka_unit_test(a_bad_line_stops_the_start_with_its_place),
        cmocka_unit_test(what_is_unknown_warns_with_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
