/* The expression language. */
#include "shop.h"

static int open_calculator(void **state)
{
    *state = open_shop(write_gadget(scratch_folder(), "A", "{}"));
    return 0;
}

static int close_calculator(void **state)
{
    close_world(*state);
    return 0;
}

static void expressions_give_their_values(void **state)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3", "7"},
        {"(1 + 2) * 3", "9"},
        {"10 - 4 - 3", "3"},
        {"2 ** 3 ** 2", "512"},
        {"-2 ** 2", "-4"},
        {"2 ** -1", "0.5"},
        {"-7.5 % 2", "-1.5"},
        {"2.5E3 / +.5", "5000"},
        {"1 < 2 == 2 <= 2", "true"},
        {"true || false && false", "true"},
        {"!(1 >= 2) && 3 > 2 && 1 != 2", "true"},
        {"min(3, max(1, 2))", "2"},
        {"PI > 3.14 && PI < 3.15", "true"},
        {"\"moss\" + 'y'", "'mossy'"},
        {"\"Flee\" == \"flee\"", "true"},
        {"isEmpty(\"\") && !isEmpty(\"a\")", "true"},
        {"isEmptyStringArray([]) && !isEmptyNumberArray([1])", "true"},
        {"[1, 1 + 3]", "[1,4]"},
        {"makeRange(2) == [2, 2]", "true"},
        {"random() < 1 && randomInRange(5, 6) >= 5 && random() != random()", "true"},
        {"measure(\"four\") + measure(Three, 10)", "19"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_json(ask(*state, "evaluate %s", cases[i][0]), "value", cases[i][1]);
    }
}

static void mistakes_are_found_without_evaluating(void **state)
{
    static const char *const cases[][2] = {
        {"false && Nope", "unknown-identifier at 9"},
        {"mix(1, 2)", "did you mean \"min\"?"},
        {"1 + true", "wrong-type at 2: + cannot stand between a number and true or false"},
        {"!3", "! needs true or false, not a number"},
        {"[1, \"a\"]", "a list holds only"},
        {"isEmpty(1)", "isEmpty needs text here, not a number"},
        {"min(1)", "min takes 2 arguments"},
        {"measure(a, 1, 2)", "measure takes 1 to 2 arguments"},
        {"1 = 1", "write == to compare"},
        {"(1", "expected )"},
        {"[1", "expected a comma or ]"},
        {"1 +", "expected a value at the end"},
        {"1 2", "expected an operator"},
        {"\"open\\", "no closing quote"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(refusal(*state, "evaluate %s", cases[i][0]), cases[i][1]);
    }
}

static void huge_expressions_are_refused(void **state)
{
    assert_contains(refusal(*state, "evaluate %s1", repeated("(", 2000)), "the limit is 64");
    assert_contains(refusal(*state, "evaluate %s1", repeated("-", 2000)), "the limit is 64");
    assert_contains(refusal(*state, "evaluate %s1", repeated("1+", 1000)), "1000 terms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_give_their_values),
        cmocka_unit_test(mistakes_are_found_without_evaluating),
        cmocka_unit_test(huge_expressions_are_refused),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
