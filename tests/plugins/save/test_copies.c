/* A save is never the only copy, and has one writer. */
#include "harness.h"

#define RELEASED_SAVE SOURCE_DIR "/tests/releases/1.0/world.db"

static run_result batch(const char *folder, const char *commands, const char *options)
{
    return run_shell("cd %s; printf '%s' | " PROGRAM " batch --set save.file=world.db %s", folder,
                     commands, options);
}

static long tick_in(const char *folder, const char *name)
{
    test_world *world = open_default_world();
    long tick = (long)number_at(ask(world, "load %s/%s", folder, name), "tick");
    close_world(world);
    return tick;
}

static const char *files_in(const char *folder)
{
    return run_shell("cd %s; echo *", folder).out;
}

static void a_few_earlier_saves_are_kept_and_idle_starts_push_none_out(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    batch(folder, "step\\nsave\\nstep\\nsave\\nstep\\nsave\\n", "--set save.keep=2");
    batch(folder, "step\\n", "--set save.keep=2");
    batch(folder, "stats\\nsave\\n", "--set save.keep=2");
    assert_string_equal(files_in(folder), "world.db world.db.earlier-1 world.db.earlier-2\n");
    assert_int_equal(tick_in(folder, "world.db"), 4);
    assert_int_equal(tick_in(folder, "world.db.earlier-1"), 3);
    assert_int_equal(tick_in(folder, "world.db.earlier-2"), 2);

    assert_contains(batch(folder, "load world.db.earlier-2\\n", "").out, "\"tick\":2");
    assert_int_equal(tick_in(folder, "world.db"), 2);
    assert_int_equal(tick_in(folder, "world.db.earlier-1"), 4);

    write_file(folder, "world.db", "");
    assert_contains(batch(folder, "", "").err, "it is empty; to go back to the save before it, "
                                               "copy world.db.earlier-1 over it");
}

static void another_worlds_save_is_set_aside(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    batch(folder, "step 5\\n", "");
    test_world *world = open_world("save.keep=0");
    ask(world, "save %s/world.db", folder);
    ask(world, "step 9");
    ask(world, "save %s/world.db", folder);
    ask(world, "save %s/other.db", folder);
    close_world(world);
    assert_string_equal(files_in(folder), "other.db world.db world.db.replaced-1\n");
    assert_int_equal(tick_in(folder, "world.db.replaced-1"), 5);

    folder = scratch_folder();
    batch(folder, "step 3\\n", "");
    world = open_default_world();
    ask(world, "save %s/other.db", folder);
    close_world(world);
    batch(folder, "load other.db\\n", "");
    assert_int_equal(tick_in(folder, "world.db.replaced-1"), 3);
}

static void after_each_fault_saving_goes_on_and_the_last_save_is_set_aside(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *mod = "--plugin " TEST_MOD("stumbler");
    batch(folder, "step 2\\n", "");
    run_result run = batch(folder, "step\\nstumble\\nsave\\nstep\\n", mod);
    assert_contains(run.err, "before the fault is kept as world.db.before-fault-1");
    batch(folder, "stumble\\nstep\\n", mod);
    assert_int_equal(tick_in(folder, "world.db"), 5);
    assert_int_equal(tick_in(folder, "world.db.before-fault-1"), 2);
    assert_int_equal(tick_in(folder, "world.db.before-fault-2"), 4);
    assert_lacks(files_in(folder), "before-fault-3");
}

static void one_save_has_one_lock_by_any_path_and_a_link_stays_a_link(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_shell("cd %s; mkdir real; ln -s real/world.db soft.db; ln -s real linked", folder);
    test_world *world = open_world(text_of("save.file=%s/soft.db", folder));
    ask(world, "save");
    run_shell("cd %s; chmod 640 real/world.db", folder);
    ask(world, "save %s/linked/world.db", folder);
    run_shell("cd %s; ln real/world.db hard.db", folder);
    const char *const paths[] = {"soft.db", "real/world.db", "linked/../real/world.db", "hard.db"};
    test_world *other = open_default_world();
    for (size_t i = 0; i < WK_COUNT(paths); i++) {
        assert_contains(batch(folder, "", text_of("--set save.file=%s", paths[i])).err,
                        "another server is using it");
        assert_contains(refusal(other, "save %s/%s", folder, paths[i]), "another server");
    }
    close_world(other);
    close_world(world);
    assert_string_equal(run_shell("cd %s; stat -c '%%F %%a' soft.db real/world.db", folder).out,
                        "symbolic link 777\nregular file 640\n");
}

static void a_reader_blocks_no_save(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    batch(folder, "step\\n", "");
    run_result run = run_shell("cd %s; python3 -c 'import sqlite3, subprocess, sys; "
                               "rows = sqlite3.connect(\"world.db\").execute(\"SELECT name FROM "
                               "parts\"); rows.fetchone(); "
                               "subprocess.run(sys.argv[1:], input=b\"step\", check=True); assert "
                               "rows.fetchall()' " PROGRAM " batch --set save.file=world.db",
                               folder);
    assert_int_equal(run.status, 0);
    assert_int_equal(tick_in(folder, "world.db"), 2);
}

static const char *fingerprint_of(const char *folder)
{
    return run_shell("cd %s; find . -type f -printf '%%p %%i %%T@\\n' | sort", folder).out;
}

static void a_refused_start_changes_no_file(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *journal = "--set journal.folder=journals --set journal.keep=2";
    batch(folder, "step\\n", journal);
    batch(folder, "step\\n", journal);
    write_file(folder, "cut.db", "");
    const char *before = fingerprint_of(folder);
    const char *const refusals[] = {"save.file=cut.db", "journal.folder=cut.db/j",
                                    "web.port=1 --set web.token_file=cut.db/token"};
    for (size_t i = 0; i < WK_COUNT(refusals); i++) {
        run_result run = run_shell("cd %s; " PROGRAM " run --config /dev/null --seconds 0 --set "
                                   "save.file=world.db %s --set %s",
                                   folder, journal, refusals[i]);
        assert_int_not_equal(run.status, 0);
        assert_string_equal(fingerprint_of(folder), before);
    }
}

/* It writes as release 1.0 did, in place, and dies before it commits. */
static void die_in_a_transaction(const char *folder)
{
    run_shell("cd %s; cp " RELEASED_SAVE " world.db; chmod u+w world.db; python3 -c '"
              "import os, sqlite3; save = sqlite3.connect(\"world.db\"); "
              "save.execute(\"PRAGMA cache_size = 1\"); save.execute(\"DELETE FROM parts\"); "
              "save.execute(\"INSERT INTO parts VALUES (1, randomblob(3000000))\"); os._exit(0)'",
              folder);
    assert_string_equal(files_in(folder), "world.db world.db-journal\n");
    assert_int_equal(run_shell("cmp -s " RELEASED_SAVE " %s/world.db", folder).status, 1);
}

static void a_save_that_release_1_0_left_half_written_opens_whole(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_default_world();
    ask(world, "load " RELEASED_SAVE);
    uint64_t whole = hash_of(world);
    die_in_a_transaction(folder);
    assert_int_equal(batch(folder, "", "").status, 0);
    assert_string_equal(files_in(folder),
                        "world.db world.db.replaced-1 world.db.replaced-1-journal\n");
    const char *const names[] = {"world.db", "world.db.replaced-1"};
    for (size_t i = 0; i < WK_COUNT(names); i++) {
        ask(world, "step");
        ask(world, "load %s/%s", folder, names[i]);
        assert_int_equal(hash_of(world), whole);
    }
    close_world(world);
}

static void its_leftover_journal_leaves_a_backup_alone(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *backups = scratch_folder();
    batch(backups, "step 7\\n", "");
    die_in_a_transaction(folder);
    run_shell("cp %s/world.db %s", backups, folder);
    assert_contains(batch(folder, "step\\n", "").err, "at tick 7");
    assert_int_equal(tick_in(folder, "world.db"), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_earlier_saves_are_kept_and_idle_starts_push_none_out),
        cmocka_unit_test(another_worlds_save_is_set_aside),
        cmocka_unit_test(after_each_fault_saving_goes_on_and_the_last_save_is_set_aside),
        cmocka_unit_test(one_save_has_one_lock_by_any_path_and_a_link_stays_a_link),
        cmocka_unit_test(a_reader_blocks_no_save),
        cmocka_unit_test(a_refused_start_changes_no_file),
        cmocka_unit_test(a_save_that_release_1_0_left_half_written_opens_whole),
        cmocka_unit_test(its_leftover_journal_leaves_a_backup_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
