/* Success means success, and whatever ends the program, the world is saved. */
#include "operation.h"

#define WILDS " --pack " SOURCE_DIR "/assets/wilds --threads 1"
#define SAVED " --set save.file=world.db"
#define FAULTY " --plugin " TEST_MOD("faulty") " --set faulty.where="

static void assert_saved(const char *folder, const char *label)
{
    succeeds(run_shell("cd %s; echo get %s | " PROGRAM " batch" WILDS SAVED, folder, label));
}

static void a_last_save_that_fails_is_a_failure(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "batch many.txt", "run --config /dev/null --seconds 0 --set server.script=many.txt"};
    for (size_t i = 0; i < WK_COUNT(ways); i++) {
        /* Room for the plugins' copies, and a world that needs more. */
        run_result run = run_shell(
            "cd %s; room=$(wc -c " BINARY_DIR "/lib/wildkin/plugins/*.so | sort -n | tail -n 2 | "
            "awk '{ print int($1 / 512) + 1; exit }'); "
            "for i in $(seq $((room * 4))); do echo \"player p$i $i 0 0\"; done >many.txt; "
            "ulimit -f $room; " PROGRAM " %s" SAVED " >/dev/null",
            scratch_folder(), ways[i]);
        assert_contains(run.err, "cannot save");
        assert_int_equal(run.status, 1);
    }
}

static void output_that_cannot_be_written_is_a_failure(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "--version", "--help", "run --help",     "config",
        "elements",  "schema", "batch hash.txt", ("check " SOURCE_DIR "/assets/wilds")};
    const char *folder = scratch_folder();
    write_file(folder, "hash.txt", "hash\n");
    for (size_t i = 0; i < WK_COUNT(commands); i++) {
        run_result run = run_shell("cd %s; " PROGRAM " %s >&-", folder, commands[i]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "cannot write to standard output");
    }
}

static void a_closed_pipe_ends_a_batch_with_a_save(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result run = run_shell("cd %s; (echo spawn Wolf 0 0 0 as Ash; yes hash) | (" PROGRAM
                               " batch" WILDS SAVED "; echo $? >status) | head -1; cat status",
                               folder);
    assert_contains(run.out, "}\n1\n");
    assert_contains(run.err, "as its reply cannot be written (Broken pipe): {\"ok\":true,\"hash\"");
    assert_saved(folder, "Ash");
}

static void no_file_takes_the_place_of_a_closed_stream(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "spawn.txt", "spawn Wolf 0 0 0 as Ash\n");
    run_shell("cd %s; " PROGRAM " batch spawn.txt" WILDS SAVED
              " --set journal.folder=. <&- >&- 2>&-",
              folder);
    succeeds(run_shell(PROGRAM " replay %s/000001.journal", folder));
    assert_saved(folder, "Ash");
    run_result run = run_shell(PROGRAM " batch <&-");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot read standard input");
}

static void a_signal_cuts_a_long_step_short_and_the_journal_replays(void **state)
{
    (void)state;
    static const char *const ways[] = {"batch long.txt",
                                       "run --config /dev/null --set server.script=long.txt"};
    for (size_t i = 0; i < WK_COUNT(ways); i++) {
        const char *folder = scratch_folder();
        write_file(folder, "long.txt", "spawn Wolf 0 0 0 as Ash\nstep 100000000\n");
        run_result run = run_shell("cd %s; " PROGRAM " %s" WILDS SAVED
                                   " --set journal.folder=. & %s; kill $!; wait $!",
                                   folder, ways[i], shell_await("000001.journal", "step 1000"));
        assert_int_equal(run.status, i == 0 ? 1 : 0);
        assert_contains(i == 0 ? run.out : run.err, "ticks left");
        succeeds(run_shell(PROGRAM " replay %s/000001.journal", folder));
        assert_saved(folder, "Ash");
    }
}

static void a_batch_that_waits_for_input_saves_on_a_signal(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result run = run_shell("cd %s; mkfifo in; " PROGRAM " batch" WILDS SAVED " <in >out & "
                               "exec 3>in; printf 'spawn Wolf 0 0 0 as Ash\\nremove Ash' >&3; %s; "
                               "kill $!; wait $!",
                               folder, shell_await("out", "ids"));
    assert_int_equal(run.status, 1);
    assert_saved(folder, "Ash");
}

static void a_long_line_is_whole_or_refused(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result run = run_shell(
        "cd %s; printf 'spawn Sheep 0 0 0 as a flock 200\\nexport a flock\\n' | " PROGRAM
        " batch" WILDS " | sed -n 's/.*\"parcel\":\"\\([^\"]*\\).*/import \\1/p' >parcel; "
        "test $(wc -c <parcel) -gt 140000 && " PROGRAM " batch" WILDS " <parcel && " PROGRAM
        " batch parcel" WILDS,
        folder);
    succeeds(run);
    assert_int_equal(count_in(run.out, "\"ok\":true"), 2);
    run = run_shell("printf '%%70000000s\\nstep 2\\n' 'step 100' | " PROGRAM " batch");
    assert_contains(run.out, "line 1: a line may have at most 64 MB\"}\n{\"ok\":true,\"tick\":2}");
}

static void a_line_in_another_encoding_is_refused_but_not_its_comment(void **state)
{
    (void)state;
    const char *script =
        write_file(scratch_folder(), "s", "player Ren\xE9 0 0 0\nstep 2 # caf\xE9\n");
    run_result run = run_shell(PROGRAM " batch %s", script);
    assert_contains(run.out, "s:1: this line is not UTF-8");
    assert_contains(run.out, "\"tick\":2");
}

static void a_mod_that_crashes_fails_a_test_and_a_batch(void **state)
{
    (void)state;
    const char *scenario = write_file(scratch_folder(), "a.scenario", "step 2\nexpect true\n");
    run_result run = run_shell(PROGRAM " test %s --seeds 2 --pass-rate 1" FAULTY "run", scenario);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "plugin faulty crashed");
    assert_int_equal(run_shell(PROGRAM " test %s" FAULTY "stop", scenario).status, 1);
    assert_int_equal(run_shell("echo step 2 | " PROGRAM " batch" FAULTY "run").status, 1);
    succeeds(run_shell(PROGRAM " test %s" FAULTY "nowhere", scenario));
}

static void only_wrong_usage_is_2(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        int status;
    } cases[] = {
        {"batch --pack nowhere", 2},
        {"check nowhere", 2},
        {"run --config nowhere.ini", 2},
        {"run --config /dev/null --set server.script=nowhere", 2},
        {"batch --plugin junk", 1},
        {"batch --set save.file=junk", 1},
        {"batch --set journal.folder=junk/below", 1},
    };
    const char *folder = scratch_folder();
    write_file(folder, "junk", "neither a mod, nor a save, nor a folder");
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result run = run_shell("cd %s; " PROGRAM " %s", folder, cases[i].arguments);
        if (run.status != cases[i].status) {
            fail_msg("`%s` gave %d: %s", cases[i].arguments, run.status, run.err);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_last_save_that_fails_is_a_failure),
        cmocka_unit_test(output_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(a_closed_pipe_ends_a_batch_with_a_save),
        cmocka_unit_test(no_file_takes_the_place_of_a_closed_stream),
        cmocka_unit_test(a_signal_cuts_a_long_step_short_and_the_journal_replays),
        cmocka_unit_test(a_batch_that_waits_for_input_saves_on_a_signal),
        cmocka_unit_test(a_long_line_is_whole_or_refused),
        cmocka_unit_test(a_line_in_another_encoding_is_refused_but_not_its_comment),
        cmocka_unit_test(a_mod_that_crashes_fails_a_test_and_a_batch),
        cmocka_unit_test(only_wrong_usage_is_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
