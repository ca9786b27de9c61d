#include "harness.h"

#include <string.h>

#define LEDGER "plugins.load=" TEST_MOD("ledger")

static void a_wrong_command_says_what_is_wrong_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"stpe 1", "no command named \"stpe\"; did you mean \"step\"?"},
        {"account", "must be followed by one of: open, close"},
        {"account open", "COUNT is missing (usage: account open COUNT [as NAME])"},
        {"account open many", "COUNT must be a whole number, not \"many\""},
        {"account open 0", "must be at least 1 and at most 100000"},
        {"account open 1 ass x", "\"ass\" is not expected here; did you mean \"as\"?"},
        {"account open 1 as", "as NAME is incomplete"},
        {"account open 1 as \"x", "a quote is left open"},
        {"account open 1 as 7up", "may not begin with a digit"},
        {"account open 1 as FIRST", "is taken by entity 1"},
        {"account close 9 1", "TO must be the id or name of an entity that exists"},
        {"account close first nan", "AMOUNT must be a number"},
        {"plugin unload nothing", "no plugin named \"nothing\""},
    };
    test_world *world = open_world(LEDGER);
    ask(world, "account open 2 as first");
    uint64_t before = hash_of(world);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(refusal(world, "%s", cases[i][0]), cases[i][1]);
    }
    assert_contains(refusal(world, "step %070000d", 1), "at most 65536 characters");
    assert_int_equal(hash_of(world), before);
    close_world(world);
}

static void an_id_is_refused_after_its_slot_is_reused(void **state)
{
    (void)state;
    test_world *world = open_world(LEDGER);
    ask(world, "account open 2");
    ask(world, "account close 1 1");
    assert_string_equal(string_at(ask(world, "account open 1 as heir"), "id"), "3");
    refusal(world, "account close 1 1");
    ask(world, "step 1");
    /* Account 2 still pays account 1, whose slot is now the heir's. */
    const cJSON *payers = json_at(ask(world, "get 3"), "entity.components.account.payers");
    assert_int_equal(cJSON_GetArraySize(payers), 2);
    assert_string_equal(string_at(payers, "0"), "3");
    close_world(world);
}

static void text_stays_text_in_replies(void **state)
{
    (void)state;
    test_world *world = open_world(LEDGER);
    ask(world, "ACCOUNT Open 1 AS \"a \\\"b\\\" \033[31m\xFF\" # a comment");
    assert_string_equal(string_at(ask(world, "get 1"), "entity.label"),
                        "a \"b\" \033[31m\xEF\xBF\xBD");
    close_world(world);
}

static void batch_answers_each_command_and_goes_on_after_a_refusal(void **state)
{
    (void)state;
    const char *file =
        write_file(scratch_folder(), "a.txt", "\xEF\xBB\xBF# note\r\nstep 2\r\n\r\nzigzag\r\nstep");
    run_result run = run_shell(PROGRAM " batch %s", file);
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, text_of("{\"ok\":true,\"tick\":2}\n"
                                         "{\"ok\":false,\"error\":\"%s:4: no command named "
                                         "\\\"zigzag\\\"\"}\n{\"ok\":true,\"tick\":3}\n",
                                         file));
    assert_int_equal(run_shell("echo step | " PROGRAM " batch").status, 0);
}

static void wrong_usage_exits_with_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"bacth", "did you mean \"batch\"?"},
        {"run --secnds 1", "did you mean \"seconds\"?"},
        {"batch --seed", "--seed needs a value"},
        {"batch --seed x", "server.seed must be a whole number"},
        {"batch --set seed", "section.key=value"},
        {"batch --format xml", "must be one of text|json"},
        {"batch --plugin nowhere.so", "nowhere.so"},
        {"batch nowhere.txt", "cannot read nowhere.txt"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result run = run_shell(PROGRAM " %s", cases[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
        assert_ptr_equal(strchr(run.err, '\n'), strrchr(run.err, '\n'));
    }
}

static void new_takes_the_common_options(void **state)
{
    (void)state;
    run_result help = run_shell(PROGRAM " new --help");
    assert_int_equal(help.status, 0);
    assert_contains(help.out, "wildkin new mod");
    assert_contains(help.out, "wildkin new pack");
    run_result made = run_shell(PROGRAM " new mod %s/lucky-star --format json", scratch_folder());
    assert_int_equal(made.status, 0);
    assert_contains(made.out, quoted("{'name':'lucky_star','folder':'/"));
}

static void run_stops_cleanly_on_a_signal(void **state)
{
    (void)state;
    static const char *const signals[] = {"INT", "TERM"};
    for (size_t i = 0; i < WK_COUNT(signals); i++) {
        run_result run = run_shell("cd %s; : >empty.ini; : >log; " PROGRAM
                                   " run --config empty.ini --seconds 100 2>log & "
                                   "while ! grep -q running log && kill -0 $!; do sleep 0.02; done;"
                                   "kill -%s $!; wait $!; status=$?; cat log; exit $status",
                                   scratch_folder(), signals[i]);
        assert_int_equal(run.status, 0);
        assert_contains(run.out, "stopped at tick");
        assert_lacks(run.out, "stopped at tick 3000");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_command_says_what_is_wrong_and_changes_nothing),
        cmocka_unit_test(an_id_is_refused_after_its_slot_is_reused),
        cmocka_unit_test(text_stays_text_in_replies),
        cmocka_unit_test(batch_answers_each_command_and_goes_on_after_a_refusal),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(new_takes_the_common_options),
        cmocka_unit_test(run_stops_cleanly_on_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
