/* Whatever goes wrong, the last completed save is still there. */
#include "harness.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <wildkin/maths.h>

#define LEDGER "plugins.load=" TEST_MOD("ledger")

static size_t size_of(const char *path)
{
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    return (size_t)info.st_size;
}

static void assert_holds(const char *path, const char *bytes, size_t size)
{
    assert_int_equal(size_of(path), size);
    assert_memory_equal(read_file(path), bytes, size);
}

static const char *small_save(uint64_t *hash)
{
    const char *path = text_of("%s/world.db", scratch_folder());
    test_world *world = open_world(LEDGER);
    ask(world, "account open 300");
    ask(world, "step 2");
    ask(world, "save %s", path);
    *hash = hash_of(world);
    close_world(world);
    return path;
}

static void assert_refused_untouched(const char *bytes, size_t size, const char *reason)
{
    const char *path = write_bytes(scratch_folder(), "world.db", bytes, size);
    run_result run = run_shell(PROGRAM " batch --set save.file=%s", path);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, reason);
    assert_holds(path, bytes, size);
}

static void a_newer_or_damaged_save_stops_the_start_and_is_left_alone(void **state)
{
    (void)state;
    enum { VERSION_BYTE = 63 };
    uint64_t hash;
    const char *path = small_save(&hash);
    size_t size = size_of(path);
    char *bytes = (char *)read_file(path);
    assert_refused_untouched(bytes, size / 2, "malformed");
    assert_refused_untouched("", 0, "it is empty");
    assert_refused_untouched("notes, and no save", 18, "not a database");
    bytes[VERSION_BYTE] = 2;
    assert_refused_untouched(bytes, size, "a newer Wildkin wrote it, in format 2");

    const char *newer = write_bytes(scratch_folder(), "newer.db", bytes, size);
    test_world *world = open_default_world();
    assert_contains(refusal(world, "save %s", newer), "a newer Wildkin");
    assert_holds(newer, bytes, size);
    close_world(world);
}

static void a_flipped_bit_or_a_lost_end_is_refused_or_harmless(void **state)
{
    (void)state;
    uint64_t saved;
    const char *path = small_save(&saved);
    size_t size = size_of(path);
    char *bytes = (char *)read_file(path);
    test_world *world = open_world(LEDGER);
    wk_random random = {1};
    int refused = 0;
    for (int i = 0; i < 150; i++) {
        uint64_t before = hash_of(world);
        uint32_t place = wk_random_index(&random, (uint32_t)size);
        bytes[place] ^= 4;
        const char *copy =
            write_bytes(scratch_folder(), "flipped.db", bytes, i % 10 ? size : place);
        bytes[place] ^= 4;
        bool loaded = strstr(wk_host_command(host_of(world), text_of("load %s", copy)), ":true");
        assert_int_equal(hash_of(world), loaded ? saved : before);
        refused += !loaded;
        ask(world, "step 1");
    }
    assert_true(refused > 50);
    close_world(world);
}

static void a_view_in_place_of_the_table_is_not_run(void **state)
{
    (void)state;
    uint64_t saved;
    const char *path = small_save(&saved);
    const char *sql =
        "DROP TABLE parts; CREATE VIEW parts AS WITH RECURSIVE endless (name, data) AS "
        "(SELECT 1, 2 UNION ALL SELECT * FROM endless) SELECT * FROM endless LIMIT 1 OFFSET 1e18";
    run_result forging =
        run_shell("python3 -c 'import sqlite3, sys; "
                  "sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])' %s '%s'",
                  path, sql);
    assert_int_equal(forging.status, 0);
    test_world *world = open_default_world();
    assert_contains(refusal(world, "load %s", path), "cannot load");
    close_world(world);
}

static void a_full_disk_is_reported_and_costs_no_save(void **state)
{
    (void)state;
    uint64_t saved;
    const char *path = small_save(&saved);
    test_world *world = open_world(LEDGER);
    ask(world, "account open 50000");
    struct rlimit roomy;
    getrlimit(RLIMIT_FSIZE, &roomy);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_of(path) * 3, roomy.rlim_max});
    const char *reply = text_of("%s", wk_host_command(host_of(world), text_of("save %s", path)));
    setrlimit(RLIMIT_FSIZE, &roomy);
    assert_contains(reply, "cannot save to");
    ask(world, "load %s", path);
    assert_int_equal(hash_of(world), saved);
    close_world(world);
}

static long last_saved_tick(const char *replies)
{
    long tick = 0;
    for (const char *at = replies; (at = strstr(at, ".db\",\"tick\":")); at++) {
        tick = strtol(strchr(at, ':') + 1, NULL, 10);
    }
    return tick;
}

/* The victim does little but save, and prints each hash before it does. */
static void after_a_kill_in_mid_save_the_file_alone_has_the_last_save(void **state)
{
    (void)state;
    enum { KILLS = 100 };
    const char *folder = scratch_folder();
    const char *file = text_of("%s/world.db", folder);
    test_world *world = open_world(LEDGER);
    ask(world, "account open 4000");
    ask(world, "save %s", file);
    wk_random random = {7};
    int cut_short = 0;
    for (int i = 0; i < KILLS; i++) {
        run_result run = run_shell(
            "cd %s; : >out; yes \"$(printf 'step 1\\nhash\\nsave')\" | TMPDIR=$PWD " PROGRAM
            " batch --set %s --set save.file=%s >out & "
            "while ! grep -q hash out && kill -0 $!; do sleep 0.005; done; "
            "sleep %.4f; kill -KILL $!; wait; cat out; cp world.db alone.db; "
            "test -e world.db.saving",
            folder, LEDGER, file, wk_random_between(&random, 0, 0.03));
        cut_short += run.status == 0;
        long tick = (long)number_at(ask(world, "load %s/alone.db", folder), "tick");
        assert_true(tick >= last_saved_tick(run.out));
        const char *line = strstr(run.out, text_of("\",\"tick\":%ld}", tick));
        assert_true(!line || strtoull(line - 16, NULL, 16) == hash_of(world));
    }
    print_message("%d of %d kills fell while a save was being written\n", cut_short, KILLS);
    close_world(world);
}

static void a_final_save_that_fails_fails_the_program(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result run = run_shell("cd %s; mkdir world.db.saving; " PROGRAM
                               " batch /dev/null --set save.file=world.db",
                               folder);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot save to world.db");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newer_or_damaged_save_stops_the_start_and_is_left_alone),
        cmocka_unit_test(a_flipped_bit_or_a_lost_end_is_refused_or_harmless),
        cmocka_unit_test(a_view_in_place_of_the_table_is_not_run),
        cmocka_unit_test(a_full_disk_is_reported_and_costs_no_save),
        cmocka_unit_test(after_a_kill_in_mid_save_the_file_alone_has_the_last_save),
        cmocka_unit_test(a_final_save_that_fails_fails_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
