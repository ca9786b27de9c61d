/* `wildkin balance`, over the showcase. */
#include <harness.h>

#include <math.h>

#define BALANCE                                                                                    \
    PROGRAM " balance --pack " SOURCE_DIR "/assets/wilds --pack " SOURCE_DIR                       \
            "/tests/plugins/balance/pack "

static cJSON *balance(const char *options)
{
    run_result result = run_shell(BALANCE "--format json %s", options);
    assert_int_equal(result.status, 0);
    return cJSON_Parse(result.out);
}

static void the_figures_add_up_and_are_the_same_on_any_threads(void **state)
{
    (void)state;
    cJSON *one = balance("Guard --against Guard --seeds 50 --vary MaxHealth=20 --threads 1");
    cJSON *two = balance("Guard --against Guard --seeds 50 --vary MaxHealth=20 --threads 2");
    assert_true(cJSON_Compare(one, two, true));
    const cJSON *result = json_at(one, "results.0");
    double wins = number_at(result, "wins");
    assert_true(wins + number_at(result, "losses") + number_at(result, "draws") == 50);
    assert_true(wins > 5 && number_at(result, "losses") > 5);
    assert_true(number_at(result, "interval.0") < wins / 50 &&
                wins / 50 < number_at(result, "interval.1"));
    assert_true(number_at(result, "seconds.p10") <= number_at(result, "seconds.median"));
    assert_true(number_at(result, "abilities.Slash.damage") >= 20 * wins - 1);
    assert_true(number_at(result, "abilities.Slash.hits") +
                    number_at(result, "abilities.Slash.misses") ==
                number_at(result, "abilities.Slash.uses"));
    cJSON_Delete(one);
    cJSON_Delete(two);
}

static void a_varied_parameter_turns_the_fight(void **state)
{
    (void)state;
    const char *plot = text_of("%s/new/plot.svg", scratch_folder());
    cJSON *report = balance(text_of("Skeleton --against player --weapon Weapon_Sword --seeds 4 "
                                    "--vary maxhealth=10,900 --plot %s",
                                    plot));
    assert_true(number_at(report, "results.0.value") == 10);
    assert_true(number_at(report, "results.0.losses") == 4);
    /* Wilson's interval for none of four. */
    assert_true(fabs(number_at(report, "results.0.interval.1") - 0.4899) < 1e-4);
    assert_true(number_at(report, "results.0.opponent_abilities.Slash.hits") > 0);
    assert_true(number_at(report, "results.1.wins") == 4);
    assert_contains(read_file(plot), "Skeleton against player with Weapon_Sword, 4 duels each");
    cJSON_Delete(report);
}

static void numbers_and_armour_count(void **state)
{
    (void)state;
    cJSON *bare = balance("Skeleton --against player --seeds 3 --count 3");
    cJSON *clad = balance("Skeleton --against player --seeds 3 --count 3 --armour Armor_Mail");
    assert_true(number_at(bare, "results.0.wins") == 3);
    assert_true(number_at(clad, "results.0.seconds.median") >
                number_at(bare, "results.0.seconds.median"));
    cJSON_Delete(bare);
    cJSON_Delete(clad);
}

static void fallbacks_are_named(void **state)
{
    (void)state;
    const char *out = run_shell(BALANCE "Post --against player --seeds 2").out;
    assert_contains(out, "Absent (fallback)");
    assert_contains(out, "Fallback attacks stood in");
    assert_lacks(run_shell(BALANCE "Skeleton --against player --seeds 2").out, "allback");
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Skeletn --against player", "did you mean \"Skeleton\""},
        {"Guard --against player --weapon Weapon_Swrd", "did you mean \"Weapon_Sword\""},
        {"Guard --against player --weapon Coin", "no Primary attack"},
        {"Guard --against player --armour Coin", "Coin"},
        {"Guard --against Guard --weapon Weapon_Sword", "--against player"},
        {"Guard --against player --vary MaxHelth=1", "did you mean \"MaxHealth\""},
        {"Guard --against player --vary MaxHealth=lots", "must be a number"},
        {"Guard --against player --vary MaxHealth", "such as MaxHealth="},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result result = run_shell(BALANCE "--seeds 2 %s", cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_add_up_and_are_the_same_on_any_threads),
        cmocka_unit_test(a_varied_parameter_turns_the_fight),
        cmocka_unit_test(numbers_and_armour_count),
        cmocka_unit_test(fallbacks_are_named),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
