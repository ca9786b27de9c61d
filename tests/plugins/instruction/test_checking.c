/* Templates, and the mistakes that a role can hold, as `wildkin check` and `show` tell of them. */
#include "roles.h"

#include <stdio.h>
#include <stdlib.h>

static const char *findings(const char *pack, int status)
{
    run_result result = run_shell(PROGRAM " check %s", pack);
    assert_int_equal(result.status, status);
    return result.out;
}

static void write_variant(const char *pack, const char *id, const char *of, const char *more)
{
    write_role_file(pack, id, text_of("{'Type': 'Variant', 'Reference': '%s'%s}", of, more));
}

static void cycles_are_printed(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_variant(pack, "Self", "Self", "");
    write_variant(pack, "A", "B", "");
    write_variant(pack, "B", "A", "");
    write_component(pack, "Loop", "'Content': {'Instructions': [{'Reference': 'Loop'}]}");
    const char *out = findings(pack, 1);
    assert_contains(out, "Self -> Self");
    assert_contains(out, "A -> B -> A");
    assert_contains(out, "Loop -> Loop");
}

/* One file holds the 10,000 links, since that many files are slow to write. */
static void write_long_chain(const char *pack)
{
    char *links = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&links, &size);
    for (int i = 0; i < 10000; i++) {
        fprintf(text,
                "{'Type': 'Reference', 'Name': 'L%d',"
                "'Instructions': [{'Reference': 'L%d', 'Local': true}]},",
                i, i + 1);
    }
    fclose(text);
    write_role(pack, "Deep",
               text_of("'Instructions': [%s {'Reference': 'L0', 'Local': true}]", links));
    free(links);
}

static void a_long_chain_is_refused(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_long_chain(pack);
    write_role(pack, "Link65", "'Instructions': []");
    for (int i = 0; i < 65; i++) {
        write_variant(pack, text_of("Link%d", i), text_of("Link%d", i + 1), "");
    }
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    assert_contains(refusal(world, "spawn Deep 0 0 0"), "limit of 64 references in a chain");
    assert_contains(refusal(world, "spawn Link0 0 0 0"), "limit of 64 references in a chain");
    ask(world, "spawn Link1 0 0 0");
    close_world(world);
}

static void doubling_references_are_refused(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Bomb", "'Instructions': [{'Reference': 'Level0'}]");
    write_component(pack, "Level40", "'Content': {'Continue': true}");
    for (int i = 0; i < 40; i++) {
        write_component(pack, text_of("Level%d", i),
                        text_of("'Content': {'Continue': true, 'Instructions': "
                                "[{'Reference': 'Level%d'}, {'Reference': 'Level%d'}]}",
                                i + 1, i + 1));
    }
    assert_contains(findings(pack, 1), "limit of 20000 instructions and elements");
}

static void one_run_reports_every_mistake(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        const char *words;
    } cases[] = {
        {"'Instructions': [{'Enabled': false, 'Weight': {'Compute': 'Wieght'}}]", "Wieght"},
        {"'Instructions': [{'Actions': [{'Type': 'SetFlag', 'Name': 'A', 'Set': true}]}]",
         "\"SetTo\""},
        {"'Instructions': [{'Sensor': {'Type': 'Any', 'BodyMotion': {'Type': 'Nothing'}}}]",
         "\"BodyMotion\""},
        {"'Instructions': [{'Sensor': {'Type': 'State', 'State': 'Flee'},"
         "'Actions': [{'Type': 'State', 'State': 'Flea'}]}]",
         "\"Flee\" is tested, but nothing sets it; did you mean \"Flea\"?"},
        {"'StartState': 'Lost'", "\"Lost\" is set, but no State sensor tests it"},
        {"'BusyStates': ['Trade']", "no state \"Trade\""},
        {"'Instructions': [{},\n{}]", "never run, since the one at line 2"},
        {"'Instructions': [{'Sensor': {'Type': 'Any'}, 'Actions': [{'Type': 'SetMarkedTarget'}]}]",
         "sensor, Any, provides nothing"},
        {"'Instructions': [{'TreeMode': true, 'Continue': true}]", "cannot have Continue"},
        {"'Instructions': [{'Instructions': [{}], 'Actions': [{'Type': 'Nothing'}]}]",
         "either Instructions or actions"},
        {"'Instructions': [{'Actions': [{'Type': 'ParentState', 'State': 'A'}]}]",
         "belongs in a component"},
        {"'DeathInstruction': {'BodyMotion': {'Type': 'Nothing'}}", "may not contain a BodyMotion"},
        {"'StateTransitions': [{'States': [{'From': [], 'To': []}],"
         "'Actions': [{'Type': 'State', 'State': 'start'}]}]",
         "may not set a state"},
        {"'Instructions': [{'Reference': 'Prat'}]", "did you mean \"Part\"?"},
        {"'Instructions': [{'Sensor': {'Reference': 'Part'}}]", "but Sensor is needed"},
        {"'Instructions': [{'Reference': 'Part', 'Interfaces': ['Other']}]", "Interface \"Mine\""},
        {"'Instructions': [{'Reference': 'Part'}]", "1 _ImportStates, but Modify gives 0"},
        {"'Instructions': [{'Reference': '$Null'}]", "Nullable"},
        {"'Instructions': [{'Actions': [{'Type': 'ResetInstructions', 'Instructions': ['X']}]}]",
         "no instruction has the Name \"X\""},
    };
    const char *pack = scratch_folder();
    write_component(pack, "Part",
                    "'Interface': 'Mine', 'Parameters': {'_ImportStates': ['Out']}, 'Content': {}");
    write_component(pack, "Unused", "'Content': {'Sensor': {'Type': 'Falg'}}");
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        write_role(pack, text_of("Case%zu", i), cases[i].keys);
    }
    const char *out = findings(pack, 1);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(out, cases[i].words);
        assert_contains(out, text_of("Case%zu.json:", i));
    }
    assert_contains(out, "Unused.json:2");
}

static void a_templates_placeholder_is_judged_where_it_is_used(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_component(pack, "Wait",
                    "'Parameters': {'Delay': {'Value': [-1, -1]}}, 'Content':"
                    "{'Actions': [{'Type': 'Timeout', 'Delay': {'Compute': 'Delay'}}]}");
    write_role(pack, "Sets",
               "'Instructions': [{'Reference': 'Wait', 'Modify': {'Delay': [1, 2]}}]");
    findings(pack, 0);
    write_role(pack, "Forgets", "'Instructions': [{'Reference': 'Wait'}]");
    assert_contains(findings(pack, 1), "must be at least 0");
}

static const char *write_family(void)
{
    const char *pack = scratch_folder();
    write_component(pack, "Call",
                    "'Interface': 'Voice', 'Parameters': {'Words': {'Value': 'none'}},\n"
                    "'Content': {'Actions': [{'Type': 'Log', 'Message': {'Compute': 'Words'}}]}");
    write_role(
        pack, "Base",
        "'Parameters': {'Cry': {'Value': 'grr'}, 'Part': {'Value': 'Call'},"
        "'Shy': {'Value': false}}, 'Instructions': [\n"
        "{'Type': 'Reference', 'Name': 'Echo', 'Parameters': {'End': {'Value': '.'}},"
        "'Actions': [{'Type': 'Log', 'Message': {'Compute': 'Cry + End'}}]},\n"
        "{'Reference': 'Echo', 'Local': true, 'Continue': true, 'Modify': {'End': '!'}},\n"
        "{'Enabled': {'Compute': 'Shy'}, 'Actions': [{'Type': 'State', 'State': 'Hide'}]},\n"
        "{'Sensor': {'Type': 'State', 'State': 'Hide'}},\n"
        "{'Reference': {'Compute': 'Part'}, 'Interfaces': ['Voice'], 'Nullable': true,"
        "'Modify': {'Words': 'plain', '_InterfaceParameters': {'Voice': {'Words': 'sung'}}}}]");
    write_variant(
        pack, "Cub", "Base",
        ", 'Parameters': {'Size': {'Value': 'yip'}}, 'Modify': {'Cry': {'Compute': 'Size'}}");
    write_variant(pack, "Mute", "Base", ", 'Modify': {'Part': '$Null'}");
    write_variant(pack, "Runt", "Cub", ",\n'Modify': {'Size': 'eep', 'Cry': 'unheard'}");
    return pack;
}

static void parameters_reach_through_variants_and_references(void **state)
{
    (void)state;
    const char *pack = write_family();
    const char *out = findings(pack, 1);
    assert_contains(out, "Runt.json:2");
    assert_contains(out, "Cub");
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Mute 0 0 0");
    ask(world, "step 2");
    assert_contains(log_of(world), "grr!");
    assert_lacks(log_of(world), "sung");
    ask(world, "spawn Runt 0 0 0");
    ask(world, "step 2");
    assert_contains(log_of(world), "eep!");
    assert_contains(log_of(world), "sung");
    close_world(world);
}

static void show_gives_values_with_their_places(void **state)
{
    (void)state;
    const char *pack = write_family();
    const char *out = run_shell(PROGRAM " show Runt --pack %s", pack).out;
    assert_contains(out, "Message: \"eep!\"");
    assert_contains(out, "Call.json:3");
    assert_lacks(out, "Compute");
    cJSON *diff =
        cJSON_Parse(run_shell(PROGRAM " show Cub --diff Runt --format json --pack %s", pack).out);
    assert_int_equal(cJSON_GetArraySize(json_at(diff, "differences")), 1);
    assert_string_equal(string_at(diff, "differences.0.path"),
                        "Instructions[0].Actions[0].Message");
    assert_string_equal(string_at(diff, "differences.0.to.value"), "eep!");
    cJSON_Delete(diff);
    run_result missing = run_shell(PROGRAM " show Rant --pack %s", pack);
    assert_int_equal(missing.status, 1);
    assert_contains(missing.err, "did you mean \"Runt\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_are_printed),
        cmocka_unit_test(a_long_chain_is_refused),
        cmocka_unit_test(doubling_references_are_refused),
        cmocka_unit_test(one_run_reports_every_mistake),
        cmocka_unit_test(a_templates_placeholder_is_judged_where_it_is_used),
        cmocka_unit_test(parameters_reach_through_variants_and_references),
        cmocka_unit_test(show_gives_values_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
