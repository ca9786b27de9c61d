/* Reading by field table, Parent, references between assets, and parameters. */
#include "shop.h"

static const char *pack_with(const char *json)
{
    return write_gadget(scratch_folder(), "A", json);
}

static void defaults_fill_what_is_not_written(void **state)
{
    (void)state;
    test_world *world = open_shop(pack_with("{'Title': null}"));
    const cJSON *gadget = json_at(ask(world, "gadget a"), "gadget");
    assert_json(gadget, "Shiny", "true");
    assert_json(gadget, "Teeth", "12");
    assert_json(gadget, "Weight", "1.5");
    assert_json(gadget, "Mode", "'Fast'");
    assert_json(gadget, "Uses", "['Cut','Sew']");
    assert_json(gadget, "Reach", "[1,3]");
    assert_json(gadget, "Casing", "{'Width':2,'Colour':'Grey'}");
    assert_json(gadget, "Tags", "['New','Boxed']");
    assert_json(gadget, "Letters", "4");
    close_world(world);
}

static void every_type_is_read_with_keys_and_choices_in_any_case(void **state)
{
    (void)state;
    test_world *world = open_shop(pack_with(
        "{'shiny': false, 'TEETH': -7.9, 'Weight': -1, 'Title': 'Caf\\u00e9', 'Mode': 'SLOW',"
        " 'Uses': ['dig'], 'Reach': [2, {'Compute': '2 * 3'}], 'Hours': [22, .25],"
        " 'Warranty': ['T1H30M', 'P1DT0.5S'], 'Offset': {'X': 1, 'Z': 3}, 'Casing': {'Width': 5},"
        " 'Tags': 'Lone', 'Prices': {'Gold': 2, '$Comment': 'x', 'Tin': {'Amount': 9}},"
        " 'Alien': 'Zork', 'Parts': [{'Type': 'spring', 'Coils': 3}], 'Letters': 'eleven'}"));
    const cJSON *gadget = json_at(ask(world, "gadget A"), "gadget");
    assert_json(gadget, "Shiny", "false");
    assert_json(gadget, "Teeth", "-7");
    assert_json(gadget, "Weight", "-1");
    assert_json(gadget, "Title", "'Caf\xC3\xA9'");
    assert_json(gadget, "Mode", "'Slow'");
    assert_json(gadget, "Uses", "['Dig']");
    assert_json(gadget, "Reach", "[2,6]");
    assert_json(gadget, "Hours", "[22,0.25]");
    assert_json(gadget, "Warranty", "[5400,86400.5]");
    assert_json(gadget, "Offset", "[1,0,3]");
    assert_json(gadget, "Casing", "{'Width':5,'Colour':'Grey'}");
    assert_json(gadget, "Tags", "['Lone']");
    assert_json(gadget, "Prices", "[{'Coin':'Gold','Amount':2},{'Coin':'Tin','Amount':9}]");
    assert_json(gadget, "Alien", "'Zork'");
    assert_json(gadget, "Coils", "[3]");
    assert_json(gadget, "Letters", "6");
    assert_lacks(log_of(world), "A.json");
    close_world(world);
}

static void an_element_of_roles_is_refused_elsewhere(void **state)
{
    (void)state;
    const char *pack = pack_with("{}");
    write_file(pack, "Server/Shop/Alarms/Bell.json", quoted("{'Type': 'Flag', 'Name': 'Rung'}"));
    assert_contains(errors_of(pack), "Bell.json:1:1: error: a sensor can stand only in a role");
}

static void one_run_reports_every_wrong_value_with_its_place(void **state)
{
    (void)state;
    const char *out = errors_of(pack_with("{'Shiny': 'yes',\n"
                                          " 'Teeth': 300,\n"
                                          " 'Weight': '2',\n"
                                          " 'Title': '',\n"
                                          " 'Mode': 'Fasst',\n"
                                          " 'Reach': [3, 1],\n"
                                          " 'Warranty': [5, 10],\n"
                                          " 'Offset': [1, 2],\n"
                                          " 'Wieght': 1,\n"
                                          " 'Parts': [{'Type': 'Sprung'},\n"
                                          "  {'Type': 'Spring'},\n"
                                          "  {'Type': 'Spring', 'Coils': 13}]}"));
    assert_contains(out, "A.json:1:11: error: \"Shiny\" must be true or false");
    assert_contains(out, "A.json:2:11: error: \"Teeth\" must be a whole number from -128 to 127");
    assert_contains(out, "A.json:3:12: error: \"Weight\" must be a number without quotes");
    assert_contains(out, "A.json:4:11: error: \"Title\" must not be empty [empty-value]");
    assert_contains(out, "must be Slow or Fast, not \"Fasst\"; did you mean \"Fast\"?");
    assert_contains(out, "A.json:6:2: error: \"Reach\" must have its lower end first");
    assert_contains(out, "write \"PT5S\" for 5 seconds");
    assert_contains(out, "A.json:8:2: error: \"Offset\" must be three numbers");
    assert_contains(out,
                    "A.json:9:2: warning: there is no attribute \"Wieght\" here; did you mean");
    assert_contains(out, "no part named \"Sprung\"; did you mean \"Spring\"? [unknown-type]");
    assert_contains(out, "A.json:11:3: error: Spring needs \"Coils\": How many turns it has.");
    assert_contains(out, "A.json:12:31: error: gadgets wants no 13 [unlucky]");
}

static void a_parent_merges_objects_replaces_the_rest_and_null_erases(void **state)
{
    (void)state;
    const char *pack = pack_with("{'Parent': 'b', 'Casing': {'Width': 9}, 'Tags': ['Own'],"
                                 " 'Teeth': null, 'Spare': {'Parent': 'C', 'Weight': 7}}");
    write_gadget(pack, "B", "{'Parent': 'C', 'Tags': ['X', 'Y'], 'Weight': 4}");
    write_gadget(pack, "C", "{'Teeth': 3, 'Casing': {'Width': 1, 'Colour': 'Red'}}");
    write_gadget(pack, "Orphan", "{'Parent': 'Gone', 'Teeth': 5}");
    test_world *world = open_shop(pack);
    const cJSON *gadget = json_at(ask(world, "gadget A"), "gadget");
    assert_json(gadget, "Casing", "{'Width':9,'Colour':'Red'}");
    assert_json(gadget, "Tags", "['Own']");
    assert_json(gadget, "Teeth", "12");
    assert_json(gadget, "Weight", "4");
    assert_json(gadget, "Spare.Teeth", "3");
    assert_json(gadget, "Spare.Weight", "7");
    assert_lacks(log_of(world), "Parent");
    assert_json(ask(world, "gadget Orphan"), "gadget.Teeth", "5");
    assert_contains(log_of(world), "no Gadget named \"Gone\" (nothing is inherited)");
    close_world(world);
}

static void a_missing_asset_is_one_warning_and_a_pattern_none(void **state)
{
    (void)state;
    const char *pack = pack_with("{'Spare': 'Whisl', 'Kit': ['Whisl', 'Wh*', '', 'Whisk']}");
    write_gadget(pack, "Whisk", "{'Spare': 'Whisl'}");
    run_result result = check_pack(pack, "");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "named \"Whisl\"; did you mean \"Whisk\"? (it does without)");
    assert_contains(result.out, "0 errors, 1 warning\n");
    assert_int_equal(check_pack(pack, "--strict").status, 1);

    test_world *world = open_shop(pack);
    const cJSON *gadget = json_at(ask(world, "gadget A"), "gadget");
    assert_json(gadget, "SpareId", "'Whisl'");
    assert_json(gadget, "Kit", "3");
    close_world(world);
}

static void cycles_are_printed(void **state)
{
    (void)state;
    const char *pack = pack_with("{'Spare': 'B'}");
    write_gadget(pack, "B", "{'Kit': [{'Spare': 'A'}]}");
    write_gadget(pack, "Self", "{'Parent': 'Self'}");
    const char *out = errors_of(pack);
    assert_contains(out, "these assets form a cycle: A -> B -> A [cycle]");
    assert_contains(out, "these parents form a cycle: Self -> Self [cycle]");
}

static void an_assets_fate_does_not_depend_on_what_was_used_first(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    for (int i = 0; i < 70; i++) {
        write_gadget(pack, text_of("G%d", i), i ? text_of("{'Kit': ['G%d']}", i - 1) : "{}");
    }
    for (int upwards = 0; upwards < 2; upwards++) {
        test_world *world = open_shop(pack);
        for (int step = 0; step < 70; step++) {
            int i = upwards ? step : 69 - step;
            if (i < 64) {
                ask(world, "gadget G%d", i);
            } else {
                refusal(world, "gadget G%d", i);
            }
        }
        assert_contains(log_of(world), "the limit is 64");
        close_world(world);
    }
}

static const char *plan_with(const char *parameters, const char *modify, const char *gadget)
{
    return write_asset(scratch_folder(), "Shop/Plans", "P",
                       text_of("{'Parameters': {%s},\n'Modify': {%s},\n'Gadget': {%s}}", parameters,
                               modify, gadget));
}

static void modify_replaces_parameters_before_later_ones_are_computed(void **state)
{
    (void)state;
    test_world *world = open_shop(plan_with(
        "'Size': {'Value': 1}, 'Twice': {'Value': {'Compute': 'Size * 2'}},"
        "'Capped': {'Value': 1, 'Confine': 'min(v, 5)'}, 'Secret': {'Value': 8, 'Private': true},"
        "'Names': {'Value': [], 'TypeHint': 'String'}, '_ImportStates': ['X']",
        "'size': 4, 'Capped': 50, 'Secret': 9, 'Names': 'One', '_ExportStates': ['Y']",
        "'Teeth': {'Compute': 'Twice'}, 'Reach': {'Compute': '[Capped, Secret]'},"
        "'Tags': {'Compute': 'Names'}"));
    const cJSON *gadget = json_at(ask(world, "plan P"), "gadget");
    assert_json(gadget, "Teeth", "8");
    assert_json(gadget, "Reach", "[5,8]");
    assert_json(gadget, "Tags", "['One']");
    assert_contains(log_of(world), "\"Secret\" is private");
    close_world(world);
}

static void wrong_parameters_are_reported_where_the_value_was_written(void **state)
{
    (void)state;
    const char *out = errors_of(plan_with(
        "'Mass': {'Value': 1}, 'Size': {'Value': 1, 'Validate': 'v < 9'}, 'Name': {'Value': 'x'},"
        "'Bare': 3",
        "'Mass': -4, 'Size': 10, 'Name': 2, 'Sise': 1",
        "'Weight': {'Compute': 'Mass'}, 'Teeth': {'Compute': '1 + Mas'},"
        "'Patent': {'Compute': '1 / 0'}, 'Reach': {'Compute': 'Bare'}"));
    assert_contains(out, "P.json:2:20: error: \"Weight\" must be above 0, or -1, not -4");
    assert_contains(out, "P.json:2:32: error: the parameter \"Size\" must satisfy v < 9");
    assert_contains(out, "the parameter \"Name\" must be text, not a number");
    assert_contains(out, "has no such parameter; did you mean \"Size\"?");
    assert_contains(out, "a parameter is written \"Bare\": { \"Value\": ... }");
    assert_contains(out,
                    "P.json:3:69: error: nothing here is named \"Mas\"; did you mean \"Mass\"?");
    assert_contains(out, "does it divide by zero?");
    assert_contains(out, "1 role (1 broken): 7 errors, 0 warnings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fill_what_is_not_written),
        cmocka_unit_test(every_type_is_read_with_keys_and_choices_in_any_case),
        cmocka_unit_test(an_element_of_roles_is_refused_elsewhere),
        cmocka_unit_test(one_run_reports_every_wrong_value_with_its_place),
        cmocka_unit_test(a_parent_merges_objects_replaces_the_rest_and_null_erases),
        cmocka_unit_test(a_missing_asset_is_one_warning_and_a_pattern_none),
        cmocka_unit_test(cycles_are_printed),
        cmocka_unit_test(an_assets_fate_does_not_depend_on_what_was_used_first),
        cmocka_unit_test(modify_replaces_parameters_before_later_ones_are_computed),
        cmocka_unit_test(wrong_parameters_are_reported_where_the_value_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
