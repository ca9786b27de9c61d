/* Patch files. Each patch changes a role whose instructions have the tags A, B and C, and the
 * result is read from the order in which `show` lists the tags. */
#include "verdicts.h"

#define STEP(name) "{'Continue': true, 'Tag': '" name "', 'Weight': 1}"
#define TARGET "Server/NPC/Roles/Beasts/Fox.json"
#define HYTALOR(changes) "{'_BaseAssetPath': '" TARGET "', 'Instructions': [" changes "]}"
#define PATCHWORK(operations) "{'Target': '" TARGET "', 'Operations': [" operations "]}"
#define ADDS_X "{'Op': 'Add', 'Path': '/Instructions/-', 'Value': " STEP("X") "}"
#define WHEN(condition)                                                                            \
    "{'Target': '" TARGET "', 'When': " condition ", 'Operations': [" ADDS_X "]}"
#define ON_LIST(op, keys) PATCHWORK("{'Op': '" op "', 'Path': '/Instructions', " keys "}")
#define IN_HYTALOR "Patch"
#define IN_PATCHWORK "Patchwork/Patches"

typedef struct sample {
    const char *tags;
    const char *json;
} sample;

static const sample hytalor[] = {
    {"AXC", HYTALOR("{'_index': 1, 'Tag': 'X'}")},
    {"ABCX", HYTALOR("{'_op': 'add', 'Tag': 'X'}")},
    {"XABC", HYTALOR("{'_op': 'addBefore', 'Tag': 'X', 'Continue': true}")},
    {"AXBC", HYTALOR("{'_op': 'addAfter', '_find': {'Tag': 'A'}, '_value': " STEP("X") "}")},
    {"ABX", HYTALOR("{'_op': 'replace', '_find': '$[-1]', 'Tag': 'X'}")},
    {"B", HYTALOR("{'_op': 'remove', '_findAll': '$[?(@.Tag != \\'B\\' && @.Weight <= 1)]'}")},
    {"XBC", HYTALOR("{'_find': '$[?(@.Missing || !(@.Weight > 1))]', 'Tag': 'X'}")},
    {"AXC", HYTALOR("{'_op': 'upsert', '_index': 0, '_find': {'Tag': 'B'}, 'Tag': 'X'}")},
    {"XABC", HYTALOR("{'_op': 'upsert', '_index': 0, '_find': {'Tag': 'Z'}, 'Tag': 'X'}")},
    {"XXX", "{'_BaseAssetPath': 'Server/NPC/Roles/Beasts/*', '$.Instructions[*].Tag': 'X'}"},
    {"AXC", "{'_BaseAssetPath': ['regex:Server/NPC/.*/F[aeo]x.json'],"
            "'$..[?(@.Tag == \\'B\\')].Tag': 'X'}"},
    {"ABC", "{'_BaseAssetPath': 'Server/NPC/Roles/Birds/*', '$.Instructions': []}"},
};

static const sample patchwork[] = {
    {"ABCX", PATCHWORK(ADDS_X)},
    {"AXC", PATCHWORK("{'Op': 'Replace', 'Path': '/Instructions/1/Tag', 'Value': 'X'}")},
    {"XBC", PATCHWORK("{'Op': 'Merge', 'Path': '/Instructions/0', 'Value': {'Tag': 'X'}}")},
    {"BC", PATCHWORK("{'Op': 'Remove', 'Path': '/Instructions/0'}")},
    {"ABXC", ON_LIST("Insert", "'Position': 'after', 'Find': {'Tag': 'B'}, 'Value': " STEP("X"))},
    {"ABC", ON_LIST("Insert", "'Existing': {'Tag': 'C'}, 'Value': " STEP("X"))},
    {"ABX", ON_LIST("ReplaceMatching",
                    "'Match': {'Weight': 1}, 'MatchPolicy': 'Last', 'Value': " STEP("X"))},
    {"AC", ON_LIST("RemoveMatching", "'Match': {'$Equals': " STEP("B") "}")},
    {"CAB", ON_LIST("MoveMatching", "'Match': {'Tag': 'C'}, 'Position': 'Start'")},
    {"XXX", ON_LIST("MergeMatching",
                    "'Match': {'Weight': 1}, 'MatchPolicy': 'All', 'Value': {'Tag': 'X'}")},
    {"ABCX", ON_LIST("UpsertMatching", "'Match': {'Tag': 'X'}, 'Value': " STEP("X"))},
    {"LookBC", PATCHWORK("{'Op': 'MergeObjectFromAsset', 'Path': '/Instructions/0', 'SourcePath':"
                         "'/Instructions/0', 'Source': 'Server/NPC/Roles/Template_Beast.json'},"
                         "{'Op': 'Remove', 'Path': '/Instructions/0/Sensor'}")},
    {"ABCX", PATCHWORK("{'Op': 'Remove', 'Path': '/Absent', 'Required': false}," ADDS_X)},
    {"ABC", PATCHWORK(ADDS_X ", {'Op': 'Remove', 'Path': '/Absent'}")},
    {"ABCX", "{'Targets': ['glob:Server/**/F?x.json'], 'Operations': [" ADDS_X "]}"},
    {"ABC", "{'Target': '" TARGET "', 'Enabled': false, 'Operations': [" ADDS_X "]}"},
    {"ABCX", WHEN("{'All': [{'ModVersion': {'Mod': 'Hytale:Hytale', 'AtLeast': '1.2', 'Below':"
                  "'1.10'}}, {'Not': {'ModInstalled': 'Some:Other'}}, {'TargetProvidedBy':"
                  "'Hytale:Mine'}, {'JsonPathEquals': {'Path': '/MaxHealth', 'Value': 10}}]}")},
    {"ABC", WHEN("{'Any': [{'AssetExists': 'Server/NPC/Roles/Yeti.json'},"
                 "{'JsonPathExists': {'Path': '/Wings'}}, {'GameVersion': {'Below': '0.5'}}]}")},
};

static const char *fox_pack(void)
{
    return write_asset(new_pack(), "NPC/Roles/Beasts", "Fox",
                       DOING(STEP("A") "," STEP("B") "," STEP("C")));
}

static const char *tags_in(const char *pack)
{
    return run_shell(PROGRAM
                     " show Fox --pack %s --pack %s | sed -n 's/.*Tag: \"*\\([A-Za-z]*\\).*/\\1/p'"
                     " | tr -d '\\n'",
                     game_pack(), pack)
        .out;
}

static void try_all(const char *folder, const sample *samples, size_t count)
{
    const char *pack = fox_pack();
    for (size_t i = 0; i < count; i++) {
        const char *tags = tags_in(write_asset(pack, folder, "Change", samples[i].json));
        if (strcmp(tags, samples[i].tags) != 0) {
            fail_msg("%s gives %s, not %s", samples[i].json, tags, samples[i].tags);
        }
    }
}

static void hytalors_operations_apply(void **state)
{
    (void)state;
    try_all(IN_HYTALOR, hytalor, sizeof hytalor / sizeof(sample));
}

static void patchworks_operations_and_conditions_apply(void **state)
{
    (void)state;
    try_all(IN_PATCHWORK, patchwork, sizeof patchwork / sizeof(sample));
}

static void each_dialect_has_its_own_order_of_priorities(void **state)
{
    (void)state;
    const char *pack = fox_pack();
    for (int i = 0; i < 2; i++) {
        write_asset(pack, IN_HYTALOR, text_of("%d", i),
                    text_of("{'_priority': %d, %s", i,
                            i ? &HYTALOR("{'_op': 'add', 'Tag': 'H'}")[1]
                              : &HYTALOR("{'_op': 'add', 'Tag': 'I'}")[1]));
        write_asset(pack, IN_PATCHWORK, text_of("%d", i),
                    text_of("{'Priority': %d, 'Target': '" TARGET "', 'Operations': [{'Op': 'Add',"
                            "'Path': '/Instructions/-', 'Value': {'Tag': '%c'}}]}",
                            -i, 'Q' - i));
    }
    assert_string_equal(tags_in(pack), "ABCHIPQ");
}

static void a_mistake_in_a_patch_is_reported_at_its_line_with_what_it_breaks(void **state)
{
    (void)state;
    const char *pack = write_asset(new_pack(), IN_HYTALOR, "Keen",
                                   "{'_BaseAssetPath': 'Server/NPC/Roles/Template_Beast',\n"
                                   "'Instructions': [{'_index': 0, 'Sensor': {'Type': 'Playr'}}]}");
    cJSON *report = cJSON_Parse(verdict_of(pack, "--format json", 1));
    assert_json(report, "roles", "[{'id':'Cub','status':'broken'}]");
    assert_string_equal(string_at(report, "diagnostics.0.file"), "Server/Patch/Keen.json");
    assert_int_equal(number_at(report, "diagnostics.0.line"), 2);
    cJSON_Delete(report);
}

static void a_patch_that_cannot_apply_says_why(void **state)
{
    (void)state;
    static const struct {
        const char *folder;
        int status;
        const char *message;
        const char *json;
    } faults[] = {
        {IN_PATCHWORK, 1, "nothing at /Absent", PATCHWORK("{'Op': 'Remove', 'Path': '/Absent'}")},
        {IN_PATCHWORK, 1, "fits 3 items", ON_LIST("RemoveMatching", "'Match': {'Weight': 1}")},
        {IN_PATCHWORK, 1, "\"Delete\"", PATCHWORK("{'Op': 'Delete', 'Required': false}")},
        {IN_PATCHWORK, 1, "needs \"Find\"", ON_LIST("Insert", "'Position': 'Before', 'Value': 1")},
        {IN_PATCHWORK, 1, "glob:", "{'Target': 'Server/*.json', 'Operations': []}"},
        {IN_PATCHWORK, 0, "[not-simulated]", PATCHWORK("{'Op': 'Macro', 'Macro': 'Tame'}")},
        {IN_HYTALOR, 1, "\"_op\" must be", HYTALOR("{'_op': 'delete', '_index': 0}")},
        {IN_PATCHWORK, 1, "true or false", ON_LIST("Remove", "'Required': 'true'")},
        {IN_HYTALOR, 1, "[bad-json]", "{"},
        {IN_HYTALOR, 0, "[unknown-attribute]", HYTALOR("{'_index': 0, 'Contine': true}")},
        {IN_HYTALOR, 0, "selects nothing", HYTALOR("{'_find': {'Tag': 'Z'}, 'Tag': 'X'}")},
        {IN_HYTALOR, 0, "cannot read the query", HYTALOR("{'_find': '$[?(@.Tag =~ /A/)]'}")},
        {IN_HYTALOR, 0, "no pack has", "{'_BaseAssetPath': 'Server/NPC/Roles/Yeti.json'}"},
        {IN_HYTALOR, 0, "beyond Wildkin", "{'_BaseAssetPath': 'regex:(a{999}){999}'}"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const char *pack = write_asset(fox_pack(), faults[i].folder, "Change", faults[i].json);
        assert_contains(verdict_of(pack, "", faults[i].status), faults[i].message);
    }
}

static void a_patch_that_doubles_its_target_meets_a_limit(void **state)
{
    (void)state;
    const char *twice = "{'_findAll': '$[*]', '_op': 'add'},";
    const char *pack = write_asset(
        fox_pack(), IN_HYTALOR, "Flood",
        text_of("{'_BaseAssetPath': '" TARGET "', 'Instructions': [%s {}]}", repeated(twice, 60)));
    assert_contains(verdict_of(pack, "", 0), "so this patch is left out");
}

static void a_server_takes_up_an_edited_patch_and_refuses_a_broken_one(void **state)
{
    (void)state;
    const char *pack = fox_pack();
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Fox 0 0 0 as fox");
    write_asset(pack, IN_HYTALOR, "Hale", "{'_BaseAssetPath': '" TARGET "', 'MaxHealth': 70}");
    ask(world, "pack reload");
    ask(world, "step 1");
    write_asset(pack, IN_HYTALOR, "Hale", "{");
    assert_contains(refusal(world, "pack reload"), "Hale.json:1");
    assert_int_equal(number_at(ask(world, "get fox"), "entity.max_health"), 70);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hytalors_operations_apply),
        cmocka_unit_test(patchworks_operations_and_conditions_apply),
        cmocka_unit_test(each_dialect_has_its_own_order_of_priorities),
        cmocka_unit_test(a_mistake_in_a_patch_is_reported_at_its_line_with_what_it_breaks),
        cmocka_unit_test(a_patch_that_cannot_apply_says_why),
        cmocka_unit_test(a_patch_that_doubles_its_target_meets_a_limit),
        cmocka_unit_test(a_server_takes_up_an_edited_patch_and_refuses_a_broken_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
