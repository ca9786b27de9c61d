/* The bash completion, as a shell calls it. */
#include "harness.h"

/* What is offered for the last of `words`, each followed by a space. */
static const char *offers(const char *words)
{
    run_result result = run_shell("bash -c '. \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
                                  "_wildkin \"$1\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                                  "printf \"%%s \" \"${COMPREPLY[@]}\"' "
                                  "'%s/host/program/completion.bash' '%s' %s",
                                  SOURCE_DIR, PROGRAM, words);
    assert_string_equal(result.err, "");
    return result.out;
}

static void every_command_in_the_help_is_offered(void **state)
{
    (void)state;
    run_result listed =
        run_shell("'%s' --help | awk '/^  [a-z]/ {print $1}' | sort -u | tr '\\n' ' '", PROGRAM);
    assert_contains(listed.out, "run ");
    assert_string_equal(offers("''"), listed.out);
    assert_string_equal(offers("--seed 3 che"), "check ");
    assert_string_equal(offers("new ''"), "mod pack types ");
}

static void options_and_formats_are_the_commands_own(void **state)
{
    (void)state;
    assert_string_equal(offers("test --see"), "--seed --seeds ");
    assert_string_equal(offers("check --see"), "--seed ");
    assert_string_equal(offers("elements --format m"), "markdown ");
    assert_string_equal(offers("check --format j"), "json ");
}

static void paths_are_left_to_the_shell(void **state)
{
    (void)state;
    assert_string_equal(offers("check ''"), " ");
    assert_string_equal(offers("--pack ''"), " ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_in_the_help_is_offered),
        cmocka_unit_test(options_and_formats_are_the_commands_own),
        cmocka_unit_test(paths_are_left_to_the_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
