/* Loading, reloading and refusing real libraries, by command. */
#include <dirent.h>
#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "mods.h"

static test_world *open_with_ledger(const char *build)
{
    test_world *world = open_world(BARE, text_of("plugins.load=%s", build));
    ask(world, "step 3");
    return world;
}

static void assert_ledger(test_world *world, int build, int ticks)
{
    const cJSON *ledger = ask(world, "ledger");
    assert_int_equal(number_at(ledger, "build"), build);
    assert_int_equal(number_at(ledger, "ticks"), ticks);
}

static void fields_carry_over_by_name_and_new_ones_get_defaults(void **state)
{
    (void)state;
    test_world *world = open_with_ledger(TEST_MOD("ledger_1"));
    ask(world, "plugin load %s", TEST_MOD("ledger_2"));
    assert_ledger(world, 2, 3);
    assert_int_equal(number_at(ask(world, "ledger"), "added"), 7);
    assert_int_equal(number_at(ask(world, "ledger"), "seconds"), 3);
    ask(world, "step 1");
    ask(world, "plugin load %s", TEST_MOD("ledger_1"));
    assert_ledger(world, 1, 4);
    assert_int_equal(number_at(ask(world, "ledger"), "dropped"), 5);
    close_world(world);
}

static void a_callback_migrates_what_names_cannot(void **state)
{
    (void)state;
    test_world *world = open_with_ledger(TEST_MOD("ledger_1"));
    ask(world, "step 117");
    ask(world, "plugin load %s", TEST_MOD("ledger_migrating"));
    ask(world, "plugin reload ledger");
    assert_int_equal(number_at(ask(world, "ledger"), "minutes"), 2);
    close_world(world);
}

static void state_waits_while_its_plugin_is_away(void **state)
{
    (void)state;
    test_world *world = open_with_ledger(TEST_MOD("ledger_1"));
    ask(world, "plugin unload ledger");
    assert_string_equal(listed(world, "ledger", "status"), "unloaded");
    refusal(world, "ledger");
    ask(world, "step 5");
    ask(world, "plugin reload ledger");
    assert_ledger(world, 1, 3);
    close_world(world);
}

static void a_start_that_fails_half_way_changes_nothing(void **state)
{
    (void)state;
    test_world *world = open_world(BARE);
    uint64_t before = hash_of(world);
    assert_contains(refusal(world, "plugin load %s", TEST_MOD("ledger_failing")), "out of ink");
    refusal(world, "ledger");
    assert_int_equal(hash_of(world), before);

    ask(world, "plugin load %s", TEST_MOD("ledger_1"));
    ask(world, "step 2");
    before = hash_of(world);
    refusal(world, "plugin load %s", TEST_MOD("ledger_failing"));
    assert_int_equal(hash_of(world), before);
    assert_ledger(world, 1, 2);
    close_world(world);
}

static void the_old_code_runs_until_a_whole_file_arrives(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *path = copy_to(TEST_MOD("ledger_1"), folder, "ledger.so");
    test_world *world = open_with_ledger(path);
    struct stat whole;
    assert_int_equal(stat(TEST_MOD("ledger_2"), &whole), 0);
    int ticks = 3;
    for (off_t kept = 0; kept < whole.st_size; kept += whole.st_size / 23) {
        copy_to(TEST_MOD("ledger_2"), folder, "ledger.so");
        assert_int_equal(truncate(path, kept), 0);
        assert_contains(refusal(world, "plugin reload ledger"), kept ? "incomplete" : "empty");
        assert_int_equal(truncate(path, whole.st_size), 0);
        if (kept < whole.st_size - 64) {
            assert_contains(refusal(world, "plugin reload ledger"), path);
        }
        ask(world, "step 1");
        assert_ledger(world, 1, ++ticks);
    }
    copy_to(TEST_MOD("ledger_2"), folder, "ledger.so");
    ask(world, "plugin reload ledger");
    assert_ledger(world, 2, ticks);
    close_world(world);
}

static void a_library_that_cannot_be_unloaded_still_reloads(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_with_ledger(copy_to(TEST_MOD("ledger_pinned_1"), folder, "ledger.so"));
    copy_to(TEST_MOD("ledger_pinned_2"), folder, "ledger.so");
    ask(world, "plugin reload ledger");
    assert_ledger(world, 2, 3);
    close_world(world);
}

static void each_kind_of_bad_file_has_its_own_message(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *cases[][2] = {
        {TEST_MOD("flawed_newer_sdk"),
         text_of("SDK 1.99, and this host has SDK %d.%d", WK_SDK_MAJOR, WK_SDK_MINOR)},
        {TEST_MOD("flawed_no_entry"), "has no entry symbol wk_plugin_entry"},
        {write_file(folder, "notes.so", "not code at all"), "is not an ELF shared library"},
        {TEST_MOD("greeter_hen"), "hen needs egg, which is not loaded"},
        {TEST_MOD("flawed_unresolved"), "undefined symbol: not_written_yet"},
        {TEST_MOD("flawed_crashes"), "crashed in a trial load"},
        {text_of("%s/absent.so", folder), "No such file"},
        {folder, "is not a file"},
    };
    test_world *world = open_world(BARE);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(refusal(world, "plugin load %s", cases[i][0]), cases[i][1]);
    }
    close_world(world);
}

static void nonsense_in_the_unused_first_section_is_passed_over(void **state)
{
    (void)state;
    struct stat facts;
    assert_int_equal(stat(TEST_MOD("ledger_1"), &facts), 0);
    char *bytes = (char *)read_file(TEST_MOD("ledger_1"));
    ElfW(Ehdr) header;
    ElfW(Shdr) endless = {.sh_type = SHT_DYNSYM, .sh_offset = 1U << 30, .sh_size = UINT64_MAX / 2};
    memcpy(&header, bytes, sizeof header);
    memcpy(bytes + header.e_shoff, &endless, sizeof endless);
    test_world *world = open_world(BARE);
    ask(world, "plugin load %s",
        write_bytes(scratch_folder(), "ledger.so", bytes, (size_t)facts.st_size));
    assert_ledger(world, 1, 0);
    close_world(world);
}

static void a_folder_loads_all_but_its_junk_and_its_cycles(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "000.so", "junk");
    copy_to(TEST_MOD("greeter_hen"), folder, "hen.so");
    copy_to(TEST_MOD("greeter_egg"), folder, "egg.so");
    copy_to(TEST_MOD("greeter_ash"), folder, "ash.so");
    test_world *world = open_world(BARE, text_of("plugins.folder=%s", folder));
    assert_contains(log_of(world), "000.so is not an ELF");
    assert_contains(log_of(world), "in a cycle: egg -> hen -> egg");
    assert_string_equal(listed(world, "ash", "status"), "active");
    close_world(world);
}

static void of_two_that_register_one_name_the_first_keeps_working(void **state)
{
    (void)state;
    test_world *world = open_world(BARE, "plugins.load=" TEST_MOD("greeter_birch"));
    ask(world, "plugin load %s", TEST_MOD("greeter_ash"));
    const char *error = refusal(world, "plugin load %s", TEST_MOD("greeter_copycat"));
    assert_contains(error, "copycat");
    assert_true(count_in(error, "ash") >= 2);
    /* Both export a helper of the same name, too. */
    assert_string_equal(string_at(ask(world, "ash"), "from"), "ash");
    assert_string_equal(string_at(ask(world, "birch"), "from"), "birch");
    close_world(world);
}

static int count_files(const char *path, const char *part)
{
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int count = 0;
    for (struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        count += item->d_name[0] != '.' && strstr(item->d_name, part);
    }
    closedir(folder);
    return count;
}

static int count_mappings(const char *part)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    assert_non_null(maps);
    int count = 0;
    for (char line[1024]; fgets(line, sizeof line, maps);) {
        count += strstr(line, part) != NULL;
    }
    fclose(maps);
    return count;
}

static void reload_ledger(test_world *world, int times)
{
    for (int i = 0; i < times; i++) {
        ask(world, "plugin reload ledger");
        ask(world, "step 1");
    }
}

/* A sanitizer's allocator hides the heap and maps as it pleases; its leak check serves instead. */
static void a_thousand_reloads_grow_nothing(void **state)
{
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    enum { RELOADS = 20 };
    const char *mapped = ".so";
#else
    enum { RELOADS = 1000 };
    const char *mapped = "";
#endif
    enum { WARMING = 20, SLACK_BYTES = 4096 };
    test_world *world = open_world("log.level=error", "plugins.guard=true", "plugins.watch=true",
                                   "plugins.load=" TEST_MOD("ledger_1"));
    reload_ledger(world, WARMING);
    int descriptors = count_files("/proc/self/fd", "");
    int mappings = count_mappings(mapped);
    size_t heap = mallinfo2().uordblks;
    reload_ledger(world, RELOADS);
    assert_in_range(mallinfo2().uordblks, 0, heap + SLACK_BYTES);
    assert_int_equal(count_mappings(mapped), mappings);
    assert_int_equal(count_files("/proc/self/fd", ""), descriptors);
    assert_ledger(world, 1, WARMING + RELOADS);
    close_world(world);
}

static void keep_loaded_leaves_old_code_mapped(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    setenv("TMPDIR", folder, 1);
    test_world *world = open_world(BARE, "plugins.keep_loaded=true");
    unsetenv("TMPDIR");
    ask(world, "plugin load %s", copy_to(TEST_MOD("ledger_1"), folder, "kept.so"));
    int mappings = count_mappings("kept.so");
    ask(world, "plugin reload ledger");
    close_world(world);
    assert_int_equal(count_mappings("kept.so"), 2 * mappings);
    assert_int_equal(count_mappings("kept.so (deleted)"), 0);
}

static void the_next_server_removes_the_copies_of_a_killed_one_and_of_no_other(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    setenv("TMPDIR", folder, 1);
    test_world *living = open_world(BARE);
    run_shell("mkfifo '%1$s/.in' '%1$s/.out'; '%2$s' batch <'%1$s/.in' >'%1$s/.out' & "
              "exec 3>'%1$s/.in' 4<'%1$s/.out'; echo hash >&3; read -r reply <&4; kill -9 $!; wait",
              folder, PROGRAM);
    assert_int_equal(count_files(folder, "wildkin-plugins-"), 2);
    close_world(open_world(BARE));
    unsetenv("TMPDIR");
    assert_int_equal(count_files(folder, "wildkin-plugins-"), 1);
    close_world(living);
    assert_int_equal(count_files(folder, "wildkin-plugins-"), 0);
}

static void loading_goes_on_after_the_temporary_folder_is_deleted(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    setenv("TMPDIR", folder, 1);
    test_world *world = open_with_ledger(TEST_MOD("ledger_1"));
    succeeds(run_shell("rm -r '%s'/wildkin-*", folder));
    ask(world, "plugin load %s", TEST_MOD("ledger_2"));
    unsetenv("TMPDIR");
    assert_ledger(world, 2, 3);
    close_world(world);
}

/* perf and gdb read symbols from the path in the memory map, and perf does so afterwards. */
static void the_file_that_was_mapped_outlasts_the_process(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result result = run_shell(
        "cd '%1$s'; mkfifo in out; TMPDIR='%1$s' '%2$s' batch --set " BARE " --plugin '%3$s' <in "
        ">out & exec 3>in 4<out; echo hash >&3; read -r reply <&4; "
        "mapped=$(grep -o '/.*ledger_1.so.*' /proc/$!/maps | head -n 1); exec 3>&-; wait; "
        "cmp \"$mapped\" '%3$s'",
        folder, PROGRAM, TEST_MOD("ledger_1"));
    succeeds(result);
}

static const char *compile(const char *compiler, const char *source, const char *name)
{
    const char *output = text_of("%s/%s", scratch_folder(), name);
    succeeds(run_shell("%s -shared -fPIC -I'%s/include' '%s/tests/host/loading/builds/%s' -o '%s'",
                       compiler, BINARY_DIR, SOURCE_DIR, source, output));
    return output;
}

static void a_reloaded_cpp_mod_has_its_own_inline_variables(void **state)
{
    (void)state;
    skip_without(run_shell("command -v g++").status == 0, "g++");
    test_world *world = open_world(BARE);
    for (int build = 1; build <= 2; build++) {
        ask(world, "plugin load %s",
            compile(text_of("g++ -std=c++17 -DBUILD=%d", build), "inline.cpp", "inline.so"));
        assert_contains(log_of(world), text_of("the inline variable is %d", build));
    }
    close_world(world);
}

static void a_mod_built_with_asan_is_told_what_it_needs_and_that_works(void **state)
{
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip_without(false, "a host built with no sanitizer");
#endif
    const char *mod = compile("gcc -fsanitize=address -DNAME=ash", "greeter.c", "ash.so");
    const char *batch = text_of("'%s' batch --set " BARE " --plugin '%s'", PROGRAM, mod);
    assert_contains(run_shell("echo ash | %s 2>&1", batch).out,
                    "LD_PRELOAD=$(gcc -print-file-name=libasan.so)");
    run_result preloaded = run_shell("echo ash | ASAN_OPTIONS=detect_leaks=0 "
                                     "LD_PRELOAD=$(gcc -print-file-name=libasan.so) %s",
                                     batch);
    assert_contains(preloaded.out, "\"from\":\"ash\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_carry_over_by_name_and_new_ones_get_defaults),
        cmocka_unit_test(a_callback_migrates_what_names_cannot),
        cmocka_unit_test(state_waits_while_its_plugin_is_away),
        cmocka_unit_test(a_start_that_fails_half_way_changes_nothing),
        cmocka_unit_test(the_old_code_runs_until_a_whole_file_arrives),
        cmocka_unit_test(a_library_that_cannot_be_unloaded_still_reloads),
        cmocka_unit_test(each_kind_of_bad_file_has_its_own_message),
        cmocka_unit_test(nonsense_in_the_unused_first_section_is_passed_over),
        cmocka_unit_test(a_folder_loads_all_but_its_junk_and_its_cycles),
        cmocka_unit_test(of_two_that_register_one_name_the_first_keeps_working),
        cmocka_unit_test(a_thousand_reloads_grow_nothing),
        cmocka_unit_test(keep_loaded_leaves_old_code_mapped),
        cmocka_unit_test(the_next_server_removes_the_copies_of_a_killed_one_and_of_no_other),
        cmocka_unit_test(loading_goes_on_after_the_temporary_folder_is_deleted),
        cmocka_unit_test(the_file_that_was_mapped_outlasts_the_process),
        cmocka_unit_test(a_reloaded_cpp_mod_has_its_own_inline_variables),
        cmocka_unit_test(a_mod_built_with_asan_is_told_what_it_needs_and_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
