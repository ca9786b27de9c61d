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
                              "branch = north,\xC2\xA0south\xC2\xA0; after a no-break space\r\n"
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
        {"[ledger] motto\n[server", "w.ini:1: expected"},
        {"[log] level = info\n[log] ; empty\nlevel\n= 1", "w.ini:3: expected"},
        {"[ledger]\n; caf\xE9\nmotto = caf\xE9", "w.ini:3: this value is not UTF-8"},
        {"\ninclude = gone.ini", "w.ini:2: cannot read "},
        {"include = *.ini", "w.ini: it includes itself"},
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
        scratch_folder(),
        "[server]\nsede = 1\n[legder]\na = 1\n[plugins]\ndisable = flok\nfolder = ~/no such", "");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "w.ini:2: [server] has no key \"sede\"; did you mean \"seed\"?");
    assert_contains(run.err, "w.ini:4: no loaded plugin reads the section [legder]; did you mean");
    assert_contains(run.err, "w.ini:7: cannot read the plugin folder");
    assert_contains(run.err, "w.ini:6: there is no plugin \"flok\" to disable; did you mean");
}

static void a_key_may_share_the_line_of_its_section(void **state)
{
    (void)state;
    run_result run = config_of(scratch_folder(), "[log]\n[ledger] opening = 5\naudited = on", "");
    assert_string_equal(shown(run, "opening", "value"), "5");
    assert_contains(shown(run, "opening", "source"), "w.ini:2");
    assert_contains(shown(run, "audited", "source"), "w.ini:3");
}

static void includes_are_read_in_order_from_their_own_folders(void **state)
{
    (void)state;
    const char *folder = text_of("%s/[odd]", scratch_folder());
    write_file(folder, "conf.d/2.ini", "[ledger]\nbranch = two\nbook = b\n[log]");
    write_file(folder, "conf.d/1.ini", "[ledger]\nbranch = one\nopening = 1\nmotto = inner");
    write_file(folder, "conf.d/1.ini~", "broken");
    write_file(
        folder, "w.ini",
        "include = gone/*.ini\n[ledger]\nopening = 9\ninclude = conf.d/*.ini\nmotto = outer");
    run_result run = run_shell(
        PROGRAM " config --plugin " TEST_MOD("ledger") " --format json --config '%s/w.ini'",
        folder);
    assert_string_equal(shown(run, "branch", "value"), quoted("['one','two']"));
    assert_string_equal(shown(run, "branch", "source"),
                        text_of("\"%s/conf.d/1.ini:2, %s/conf.d/2.ini:2\"", folder, folder));
    assert_string_equal(shown(run, "opening", "value"), "1");
    assert_string_equal(shown(run, "motto", "value"), "\"outer\"");
    assert_string_equal(shown(run, "book", "value"), text_of("\"%s/conf.d/b\"", folder));
    assert_contains(run.err, "w.ini:1: there is no folder");
}

static void each_layer_beats_those_beneath_it(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "a.ini", "[ledger]\nopening = 1\nmotto = a\nbook = a\naudited = yes");
    write_file(folder, "b.ini", "[ledger]\nopening = 2\nmotto = b\nbook = b");
    run_result run =
        run_shell("cd %s; WILDKIN_LEDGER_MOTTO=e WILDKIN_LEDGER_BOOK=e " PROGRAM
                  " config --format json --config a.ini --config b.ini --set ledger.book=c "
                  "--plugin " TEST_MOD("ledger"),
                  folder);
    assert_string_equal(shown(run, "audited", "source"), "\"a.ini:5\"");
    assert_string_equal(shown(run, "opening", "value"), "2");
    assert_string_equal(shown(run, "motto", "value"), "\"e\"");
    assert_string_equal(shown(run, "motto", "source"), "\"environment WILDKIN_LEDGER_MOTTO\"");
    assert_string_equal(shown(run, "book", "value"), "\"c\"");
}

static void only_a_variable_that_is_nearly_a_setting_warns(void **state)
{
    (void)state;
    run_result run =
        run_shell("WILDKIN_BASE_PACK=x WILDKIN_BUILD=y WILDKIN_PLUGINS_KEEP_LOADED=on " PROGRAM
                  " config --config /dev/null | grep keep_loaded");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "= true");
    run = run_shell("WILDKIN_SEVER_SEED=1 " PROGRAM " batch");
    assert_contains(
        run.err, "WILDKIN_SEVER_SEED: there is no such setting; did you mean WILDKIN_SERVER_SEED?");
    run = run_shell("WILDKIN_SERVER_SEED=many " PROGRAM " batch");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "environment WILDKIN_SERVER_SEED: server.seed must be");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ini_reads_as_it_was_meant),
        cmocka_unit_test(the_command_line_beats_the_file_which_beats_the_default),
        cmocka_unit_test(a_bad_line_stops_the_start_with_its_place),
        cmocka_unit_test(what_is_unknown_warns_with_the_nearest),
        cmocka_unit_test(a_key_may_share_the_line_of_its_section),
        cmocka_unit_test(includes_are_read_in_order_from_their_own_folders),
        cmocka_unit_test(each_layer_beats_those_beneath_it),
        cmocka_unit_test(only_a_variable_that_is_nearly_a_setting_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
