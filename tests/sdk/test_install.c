/* A modder's first steps, from a tree that was installed and then moved. */
#include "harness.h"

static const char *prefix;

/* Runs a script in `folder` with the installed program on the path; it must succeed. */
static const char *run_in(const char *folder, const char *script)
{
    run_result result =
        run_shell("export PATH='%s/bin':\"$PATH\" PKG_CONFIG_PATH='%s/lib/pkgconfig'"
                  "; cd '%s' && { %s; } 2>&1",
                  prefix, prefix, folder, script);
    if (result.status != 0) {
        fail_msg("%s gave %d:\n%s", script, result.status, result.out);
    }
    return result.out;
}

static int install_and_move(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    prefix = text_of("%s/moved", folder);
    return run_shell("cd '%s' && cmake --install '%s' --prefix installed && mv installed moved",
                     folder, BINARY_DIR)
        .status;
}

static void the_installed_tree_runs_the_demo_and_names_no_other_tree(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_in(folder, "wildkin run --seconds 0.1");
    assert_lacks(run_in(folder, "wildkin config"), SOURCE_DIR);
    assert_lacks(run_in(prefix, "cat lib/cmake/wildkin/* lib/pkgconfig/*"), SOURCE_DIR);
}

static void the_man_page_and_the_completion_lie_where_they_are_looked_for(void **state)
{
    (void)state;
    assert_contains(run_in(prefix, "cat share/man/man1/wildkin.1"), ".TH WILDKIN 1");
    assert_contains(run_in(prefix, "cat share/bash-completion/completions/wildkin"), "complete ");
}

static void a_new_mod_builds_with_cmake_and_passes_its_scenario(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *steps = run_in(folder, "wildkin new mod 'my mods/Lucky-star/'");
    assert_contains(steps, text_of("folder = %s/my mods/Lucky-star/build\n", folder));
    run_in(folder, "cd my*/Lucky-star && cmake -B build && cmake --build build && "
                   "wildkin test --plugin build/lucky_star.so pack");
    assert_contains(run_in(folder, "cd my*/Lucky-star && echo plugin list | "
                                   "wildkin batch --config wildkin.ini"),
                    "\"lucky_star\"");
}

static void a_new_mods_presets_test_it_and_the_sanitizer_finds_its_fault(void **state)
{
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip_without(false, "a library built with no sanitizer");
#endif
    const char *folder = scratch_folder();
    const char *passed = "0 tests failed out of 2";
    run_in(folder, "wildkin new mod scout");
    assert_contains(run_in(folder, "cd scout && cmake --workflow --preset release"), passed);
    assert_contains(run_in(folder, "echo spawn Scout_Greeter 0 0 0 | wildkin batch --plugin "
                                   "scout/build-release/package/scout.zip"),
                    "\"ok\":true");
    assert_contains(run_in(folder, "cd scout && cmake --workflow --preset sanitize"), passed);
    const char *report =
        run_in(folder, "cd scout && sed -i 's/(void)state;/char two[2]; volatile int at = 2; "
                       "memset(two, 0, at + 1U); WK_FOUND(npc, \"%s\", two);/' scout.c && ! cmake "
                       "--workflow --preset sanitize");
    assert_contains(report, "stack-buffer-overflow");
    assert_contains(report, "in sees_matches");
    assert_contains(report, "2 tests failed out of 2");
}

static void a_new_mod_builds_with_one_line_and_survives_stripping(void **state)
{
    (void)state;
    run_in(scratch_folder(), "wildkin new mod x && cd x && cc -shared -fPIC -Wall -Wextra -Werror "
                             "-s -Wl,--gc-sections $(pkg-config --cflags wildkin) x.c -lm -o x.so "
                             "&& wildkin test --plugin x.so pack");
}

static void a_new_pack_is_clean_and_passes_its_scenario(void **state)
{
    (void)state;
    run_in(scratch_folder(),
           "wildkin new pack den && wildkin check --strict den && wildkin test den");
}

static void new_overwrites_nothing_and_refuses_names_that_cannot_work(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *precious = write_file(folder, "old/old.c", "precious");
    const char *cases[][2] = {
        {"old", "already holds files"}, {"9lives", "begin with a letter"}, {"npc", "another name"}};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result result = run_shell("cd '%s' && '%s' new mod %s", folder, PROGRAM, cases[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i][1]);
    }
    assert_string_equal(read_file(precious), "precious");
    assert_string_equal(run_in(folder, "ls"), "old\n");
}

static void an_installed_example_builds_alone(void **state)
{
    (void)state;
    run_in(scratch_folder(),
           text_of("cmake -S '%s/share/wildkin/examples/tumbleweed' -B . && cmake --build . && "
                   "test -f tumbleweed.so",
                   prefix));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_installed_tree_runs_the_demo_and_names_no_other_tree),
        cmocka_unit_test(the_man_page_and_the_completion_lie_where_they_are_looked_for),
        cmocka_unit_test(a_new_mod_builds_with_cmake_and_passes_its_scenario),
        cmocka_unit_test(a_new_mods_presets_test_it_and_the_sanitizer_finds_its_fault),
        cmocka_unit_test(a_new_mod_builds_with_one_line_and_survives_stripping),
        cmocka_unit_test(a_new_pack_is_clean_and_passes_its_scenario),
        cmocka_unit_test(new_overwrites_nothing_and_refuses_names_that_cannot_work),
        cmocka_unit_test(an_installed_example_builds_alone),
    };
    return cmocka_run_group_tests(tests, install_and_move, NULL);
}
