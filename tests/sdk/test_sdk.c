/* The boundary between the host and its plugins: headers, includes and exported symbols. */
#include <glob.h>

#include "harness.h"

static void for_each_file(const char *pattern, void (*check)(const char *path))
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check(found.gl_pathv[i]);
    }
    globfree(&found);
}

static void assert_compiles(const char *compiler, const char *path)
{
    run_result result = run_shell("%s -Wall -Wextra -Wconversion -Wshadow -Werror -fsyntax-only "
                                  "-I'%s/sdk/include' '%s'",
                                  compiler, SOURCE_DIR, path);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

static void check_header(const char *path)
{
    const char *source = write_file(scratch_folder(), "alone", text_of("#include \"%s\"\n", path));
    assert_compiles("cc -x c -std=c11 -pedantic", source);
    assert_compiles("c++ -x c++ -std=c++17 -pedantic", source);
}

static void each_header_compiles_alone_as_c_and_as_cpp(void **state)
{
    (void)state;
    for_each_file(SOURCE_DIR "/sdk/include/wildkin/*.h", check_header);
    for_each_file(SOURCE_DIR "/sdk/include/wildkin/*/*.h", check_header);
}

static void check_exports(const char *path)
{
    /* The sanitizers add symbols of their own, which begin with two underscores. */
    run_result result =
        run_shell("nm -D --defined-only --format=just-symbols '%s' | grep -v '^__'", path);
    assert_string_equal(text_of("%s: %s", path, result.out),
                        text_of("%s: wk_plugin_entry\n", path));
    assert_lacks(run_shell("readelf -d '%s'", path).out, "libwildkin");
}

static void each_plugin_exports_one_symbol_and_does_not_link_the_host(void **state)
{
    (void)state;
    for_each_file(BINARY_DIR "/lib/wildkin/plugins/*.so", check_exports);
    for_each_file(BINARY_DIR "/examples/*.so", check_exports);
}

/* Asks the compiler for every file outside the system's folders that the sources include. */
static void check_includes(const char *folder)
{
    run_result result = run_shell(
        "cd '%s' && find . -name '*.c' | xargs cc -MM -MG -D_GNU_SOURCE -I. -I../../sdk/include "
        "-I../../support/include | "
        "tr ' ' '\\n' | grep '[.][ch]$' | xargs realpath -m --relative-to=. | sort -u",
        folder);
    assert_contains(result.out, "../../sdk/include/wildkin/plugin.h");
    const char *list = write_file(scratch_folder(), "included", result.out);
    assert_string_equal(
        run_shell("grep '^[.][.]/' '%s' | grep -Ev '/(sdk|support)/include/'", list).out, "");
}

static void shipped_plugins_include_only_the_sdk_and_their_own_files(void **state)
{
    (void)state;
    for_each_file(SOURCE_DIR "/plugins/*/", check_includes);
}

static void the_first_example_is_under_forty_lines(void **state)
{
    (void)state;
    int lines = 0;
    for (const char *at = read_file(SOURCE_DIR "/sdk/examples/prospector/prospector.c"); *at;
         at++) {
        lines += *at == '\n';
    }
    assert_in_range(lines, 1, 39);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_header_compiles_alone_as_c_and_as_cpp),
        cmocka_unit_test(each_plugin_exports_one_symbol_and_does_not_link_the_host),
        cmocka_unit_test(shipped_plugins_include_only_the_sdk_and_their_own_files),
        cmocka_unit_test(the_first_example_is_under_forty_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
