/* Mods that crash or never return, in each callback that the host makes. */
#include <fenv.h>
#include <signal.h>

#include "mods.h"

static test_world *open_guarded(const char *where, const char *how)
{
    return open_world(BARE, "plugins.guard=true", "plugins.timeout=0.1", "server.threads=3",
                      "plugins.load=" TEST_MOD("ledger_1"), text_of("faulty.where=%s", where),
                      text_of("faulty.how=%s", how));
}

static const char *words_for(const char *how)
{
    bool loops = strcmp(how, "loop") == 0 || strcmp(how, "churn") == 0;
    return loops ? "plugin faulty was stopped in an endless loop" : "plugin faulty crashed";
}

/* Reaches every callback of a running plugin, whether or not it is still there. */
static void exercise(test_world *world)
{
    wk_host_command(host_of(world), "poke");
    ask(world, "step 3");
    ask(world, "stats");
    ask(world, "plugin reload ledger");
}

static void check_contained(const char *where, const char *how, const char *callback)
{
    test_world *world = open_guarded(where, how);
    ask(world, "plugin load %s", TEST_MOD("faulty"));
    exercise(world);
    assert_string_equal(listed(world, "faulty", "status"), "faulted");
    assert_contains(listed(world, "faulty", "reason"), callback);
    exercise(world);
    assert_contains(log_of(world), callback);
    assert_int_equal(count_in(log_of(world), words_for(how)), 1);
    assert_int_equal(number_at(ask(world, "ledger"), "ticks"), 6);
    close_world(world);
}

static void a_fault_in_any_callback_disables_the_mod_and_the_world_goes_on(void **state)
{
    (void)state;
    static const char *const callbacks[][2] = {
        {"run", "in run of system \"visit\""},        {"task", "in run of system \"visit\""},
        {"each", "in each of system \"visit\", for"}, {"hear", "in hear of listener \"nudged\""},
        {"write", "in write of reporter \"stats\""},  {"poke", "in run of command \"poke\""},
        {"stop", "in stop of plugin faulty"},
    };
    for (size_t i = 0; i < WK_COUNT(callbacks); i++) {
        check_contained(callbacks[i][0], "crash", callbacks[i][1]);
        check_contained(callbacks[i][0], "loop", callbacks[i][1]);
    }
}

static void every_kind_of_fault_is_contained_on_every_thread(void **state)
{
    (void)state;
    static const char *const kinds[] = {"overflow", "trap", "wild", "churn"};
    for (size_t i = 0; i < WK_COUNT(kinds); i++) {
        check_contained("each", kinds[i], "each of system");
    }
}

static void a_fault_while_loading_refuses_the_load(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"start", "crash"}, {"start", "loop"}, {"ready", "crash"}, {"ready", "loop"}};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        test_world *world = open_guarded(cases[i][0], cases[i][1]);
        const char *error = refusal(world, "plugin load %s", TEST_MOD("faulty"));
        assert_contains(error, words_for(cases[i][1]));
        assert_contains(error, text_of("in %s of", cases[i][0]));
        refusal(world, "poke");
        ask(world, "step 1");
        close_world(world);
    }
}

static void dependents_wait_and_return_with_the_mod(void **state)
{
    (void)state;
    test_world *world = open_guarded("poke", "crash");
    ask(world, "plugin load %s", TEST_MOD("faulty"));
    ask(world, "plugin load %s", TEST_MOD("greeter_friend"));
    assert_contains(refusal(world, "plugin unload faulty"), "friend");
    assert_contains(refusal(world, "poke"), "plugin faulty crashed");
    assert_string_equal(listed(world, "friend", "status"), "waiting");
    refusal(world, "friend");
    ask(world, "plugin reload faulty");
    assert_string_equal(listed(world, "faulty", "status"), "active");
    ask(world, "friend");
    close_world(world);
}

static void long_work_that_says_so_is_left_alone(void **state)
{
    (void)state;
    test_world *world = open_guarded("poke", "toil");
    ask(world, "plugin load %s", TEST_MOD("faulty"));
    ask(world, "poke");
    assert_string_equal(listed(world, "faulty", "status"), "active");
    close_world(world);
}

static void (*crash_handler(void))(int)
{
    struct sigaction present;
    sigaction(SIGSEGV, NULL, &present);
    return present.sa_handler;
}

static void an_embedder_keeps_its_signals_and_its_arithmetic(void **state)
{
    (void)state;
    void (*own)(int) = crash_handler();
    test_world *unguarded = open_world(BARE);
    assert_true(crash_handler() == own);

    fesetround(FE_UPWARD);
    test_world *first = open_guarded("poke", "crash");
    test_world *second = open_guarded("poke", "crash");
    close_world(first);
    ask(second, "plugin load %s", TEST_MOD("faulty"));
    refusal(second, "poke");
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);

    close_world(second);
    assert_true(crash_handler() == own);
    close_world(unguarded);
}

static run_result poke_in_batch(const char *settings)
{
    return run_shell("ulimit -c 0; export ASAN_OPTIONS=handle_segv=0; printf 'poke\\nhash\\n' | "
                     "'%s' batch --set " BARE " --plugin '%s' --set faulty.where=poke %s",
                     PROGRAM, TEST_MOD("faulty"), settings);
}

static void the_program_is_guarded_unless_told_otherwise(void **state)
{
    (void)state;
    assert_contains(poke_in_batch("").out, "\"hash\"");
    run_result unguarded = poke_in_batch("--set plugins.guard=false");
    assert_int_not_equal(unguarded.status, 0);
    assert_string_equal(unguarded.out, "");
}

static void a_fault_inside_libc_is_fatal_but_named(void **state)
{
    (void)state;
    static const char *const kinds[] = {"libc", "abort"};
    for (size_t i = 0; i < WK_COUNT(kinds); i++) {
        run_result result = poke_in_batch(text_of("--set faulty.how=%s", kinds[i]));
        assert_int_not_equal(result.status, 0);
        assert_string_equal(result.out, "");
        assert_contains(result.err, "fatal: plugin faulty");
        assert_contains(result.err, "run of command \"poke\"");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_in_any_callback_disables_the_mod_and_the_world_goes_on),
        cmocka_unit_test(every_kind_of_fault_is_contained_on_every_thread),
        cmocka_unit_test(a_fault_while_loading_refuses_the_load),
        cmocka_unit_test(dependents_wait_and_return_with_the_mod),
        cmocka_unit_test(long_work_that_says_so_is_left_alone),
        cmocka_unit_test(an_embedder_keeps_its_signals_and_its_arithmetic),
        cmocka_unit_test(the_program_is_guarded_unless_told_otherwise),
        cmocka_unit_test(a_fault_inside_libc_is_fatal_but_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
