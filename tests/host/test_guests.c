/* The worlds that a tool opens. */
#include <harness.h>

#include <stdio.h>

static void a_reset_guest_plays_as_a_fresh_one_with_that_seed(void **state)
{
    (void)state;
    run_result result = run_shell(PROGRAM " reset --pack " SOURCE_DIR
                                          "/assets/wilds --plugin " TEST_MOD("resetter"));
    char fresh[100];
    char other_seed[100];
    char reset[100];
    assert_int_equal(result.status, 0);
    assert_int_equal(sscanf(result.out, "%99s %99s %99s", fresh, other_seed, reset), 3);
    assert_string_equal(fresh, reset);
    assert_string_not_equal(fresh, other_seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reset_guest_plays_as_a_fresh_one_with_that_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
