/* The output of `check`, `elements` and `schema`. */
#include "shop.h"

#include <malloc.h>

static void text_shows_the_line_with_a_caret(void **state)
{
    (void)state;
    const char *pack =
        write_gadget(scratch_folder(), "A", "{\n\t'Title': '\xC3\xA9', 'Teeth': 300\n}");
    run_result result = run_shell("cd %s && " PROGRAM " check . " WITH_GADGETS, pack);
    assert_string_equal(result.out,
                        "Server/Shop/Gadgets/A.json:2:25: error: \"Teeth\" must be a whole number "
                        "from -128 to 127, not 300 [out-of-range]\n"
                        "     2 | \t\"Title\": \"\xC3\xA9\", \"Teeth\": 300\n"
                        "       | \t                       ^\n"
                        "1 file, 0 roles (0 broken): 1 error, 0 warnings\n");
    assert_lacks(result.err, "Teeth");
}

static void json_lists_verdicts_and_diagnostics(void **state)
{
    (void)state;
    const char *pack = write_asset(scratch_folder(), "Shop/Plans", "Good", "{}");
    write_asset(pack, "Shop/Plans", "Bad", "{'Gadget': {'Parts': [{'Type': 'X'}]}}");
    write_asset(pack, "Shop/Plans", "Torn", "{");
    cJSON *report = cJSON_Parse(check_pack(pack, "--format json").out);
    assert_json(report, "roles",
                "[{'id':'Bad','status':'broken'},{'id':'Good','status':'ok'},"
                "{'id':'Torn','status':'broken'}]");
    assert_json(report, "diagnostics.0.severity", "'error'");
    assert_json(report, "diagnostics.0.code", "'unknown-type'");
    assert_json(report, "diagnostics.0.file", "'Server/Shop/Plans/Bad.json'");
    assert_json(report, "diagnostics.0.line", "1");
    assert_json(report, "diagnostics.0.column", "32");
    cJSON_Delete(report);
}

static void a_packs_text_is_never_a_command(void **state)
{
    (void)state;
    const char *pack =
        write_gadget(scratch_folder(), "A,B", "{'50%\\n::stop\\u001b[2J': 1} //\033c");
    const char *annotation = check_pack(pack, "--format github").out;
    assert_contains(annotation, "/A%2CB.json,line=1,col=2,title=unknown-attribute::");
    assert_contains(annotation, "\"50%25%0A::stop?[2J\"");
    assert_lacks(check_pack(pack, "").out, "\033");
}

static void other_packs_only_answer_references(void **state)
{
    (void)state;
    const char *base = write_gadget(scratch_folder(), "Sloppy", "{'Odd': 1}");
    write_gadget(base, "Unused", "{");
    write_gadget(base, "Wrong", "{'Teeth': 300}");
    const char *pack = write_gadget(scratch_folder(), "A", "{'Spare': 'Sloppy'}");
    const char *options = text_of("--pack %s --strict", base);
    assert_int_equal(check_pack(pack, options).status, 0);

    const char *out = check_pack(write_gadget(pack, "B", "{'Parent': 'Wrong'}"), options).out;
    assert_contains(out, "Wrong.json:1:11: error");
    assert_contains(out, text_of("through %s/Server/Shop/Gadgets/B.json:1:12", pack));
}

static void portable_flags_what_only_wildkin_accepts(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "A", "{'Patent': 1} // hello");
    assert_contains(check_pack(pack, "--portable").out, "without a manifest.json");
    write_file(pack, "manifest.json", quoted("{'Target': 'Wildkin'}"));
    assert_int_equal(check_pack(pack, "--strict").status, 0);
    run_result result = check_pack(pack, "--portable");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "only Wildkin has the attribute \"Patent\" [not-portable]");
    assert_contains(result.out, "strict JSON has no comments");
}

static run_result run_tool(const char *words)
{
    return run_shell(PROGRAM " %s " WITH_GADGETS, words);
}

static void elements_describes_a_mods_types(void **state)
{
    (void)state;
    cJSON *part = cJSON_Parse(run_tool("elements spring --format json").out);
    assert_json(part, "elements.0.kind", "'Part'");
    assert_json(part, "elements.0.plugin", "'gadgets'");
    assert_json(part, "elements.0.attributes.Coils.required", "true");
    cJSON_Delete(part);

    cJSON *gadget = cJSON_Parse(run_tool("elements Gadget --format json").out);
    const cJSON *attributes = json_at(gadget, "assets.0.attributes");
    assert_json(attributes, "Weight.type", "'Double'");
    assert_json(attributes, "Weight.default", "1.5");
    assert_json(attributes, "Reach.type", "'Array'");
    assert_json(attributes, "Reach.default", "[1,3]");
    assert_json(attributes, "Mode.values", "['Slow','Fast']");
    assert_json(attributes, "Kit.type", "'AssetArray'");
    assert_json(attributes, "Letters.type", "'String'");
    cJSON_Delete(gadget);

    assert_contains(run_tool("elements").out, "It bounces.");
    assert_contains(run_tool("elements Gadget").out, "Weight: Double, above 0, or -1; default 1.5");
    assert_contains(run_tool("elements --format markdown").out,
                    "| `Casing.Width` | Double | 2 | How wide. |");
    assert_contains(run_tool("elements Sprng").err, "did you mean \"Spring\"?");
}

static void the_schema_tells_right_from_wrong(void **state)
{
    (void)state;
    const char *pack = write_gadget(
        scratch_folder(), "Good",
        "{'$Comment': 'x', 'Mode': 'SLOW', 'Reach': [1, {'Compute': '2'}], 'Tags': 'One',"
        " 'Spare': {'Parent': 'B'}, 'Parts': [{'Type': 'Spring', 'Coils': 2}], 'Prices': {'A': "
        "1}}");
    write_gadget(pack, "BadType", "{'Parts': [{'Type': 'Sprung', 'Coils': 2}]}");
    write_gadget(pack, "BadKey", "{'Casing': {'Wdith': 1}}");
    write_gadget(pack, "BadRange", "{'Spare': {'Reach': [-1, 2]}}");
    write_gadget(pack, "BadMissing", "{'Parts': {'Type': 'Spring'}}");
    const char *out = rejected_by_schema("Gadget", pack);
    assert_lacks(out, "Good");
    assert_int_equal(occurrences(out, "/Bad"), 4);
}

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* The inspector asks each time that its page opens. */
static void the_elements_command_keeps_no_memory(void **state)
{
    (void)state;
    enum { ASKINGS = 40, SLACK_BYTES = 256 << 10 };
    test_world *world = open_default_world();
    ask(world, "elements");
    size_t before = heap_in_use();
    for (int i = 0; i < ASKINGS; i++) {
        ask(world, "elements");
    }
    assert_in_range(heap_in_use(), 0, before + SLACK_BYTES);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_shows_the_line_with_a_caret),
        cmocka_unit_test(json_lists_verdicts_and_diagnostics),
        cmocka_unit_test(a_packs_text_is_never_a_command),
        cmocka_unit_test(other_packs_only_answer_references),
        cmocka_unit_test(portable_flags_what_only_wildkin_accepts),
        cmocka_unit_test(elements_describes_a_mods_types),
        cmocka_unit_test(the_elements_command_keeps_no_memory),
        cmocka_unit_test(the_schema_tells_right_from_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
