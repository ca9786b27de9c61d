/* Files as people save them, files that are wrong, and files past a limit. */
#include "shop.h"

#include <wildkin/maths.h>

#define GADGET_PATH "Server/Shop/Gadgets/A.json"

static const char *pack_of_bytes(const void *bytes, size_t size)
{
    const char *pack = scratch_folder();
    write_bytes(pack, GADGET_PATH, bytes, size);
    return pack;
}

static const char *pack_of(const char *text)
{
    return pack_of_bytes(text, strlen(text));
}

static void assert_reads_like_a_clean_file(const char *pack)
{
    test_world *world = open_shop(pack);
    const cJSON *reply = ask(world, "gadget A");
    assert_string_equal(string_at(reply, "gadget.Title"), "C:\\ // \xC3\xA9\xF0\x9F\x90\xBA");
    assert_json(reply, "gadget.Reach", "[1,2]");
    assert_contains(log_of(world), "A.json:2:3: there is no attribute \"Odd\"");
    close_world(world);
}

#define TITLE "\"Title\": \"C:\\\\ // \xC3\xA9\xF0\x9F\x90\xBA\""

static void marks_line_ends_comments_and_trailing_commas_change_nothing(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{" TITLE ",\n  \"Odd\": 1, \"Reach\": [1, 2]}",
        "\xEF\xBB\xBF{" TITLE ",\r\n  \"Odd\": 1, \"Reach\": [1, 2]}\r\n",
        "{" TITLE ",\r\t \"Odd\": 1, \"Reach\": [1, 2]}",
        "/* \" */{" TITLE ", // a \"note\n  \"Odd\"/**/: 1, \"Reach\": [1, 2, /* 3 */],}// end",
    };
    for (size_t i = 0; i < WK_COUNT(texts); i++) {
        assert_reads_like_a_clean_file(pack_of(texts[i]));
    }
}

static void utf16_reads_in_either_order_with_or_without_a_mark(void **state)
{
    (void)state;
    static const uint16_t text[] = u"\uFEFF{\"Title\": \"C:\\\\ // \u00E9\U0001F43A\",\r\n"
                                   u"  \"Odd\": 1, \"Reach\": [1, 2]}";
    for (size_t form = 0; form < 4; form++) {
        unsigned char bytes[sizeof text];
        size_t size = 0;
        for (size_t i = form / 2; text[i]; i++, size += 2) {
            bytes[size + form % 2] = (unsigned char)text[i];
            bytes[size + 1 - form % 2] = (unsigned char)(text[i] >> 8);
        }
        assert_reads_like_a_clean_file(pack_of_bytes(bytes, size));
    }
}

static void each_slip_gets_one_message_with_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "1:1: error: the file is empty"},
        {"[1]", "1:1: error: a file must hold one object"},
        {"{\"a\": 1\n \"b\": 2}", "1:8: error: expected a comma here"},
        {"{\"a\": [1 2]}", "1:9: error: expected a comma here"},
        {"{\"a\": [,]}", "1:8: error: expected a value"},
        {"{\"a\": }", "1:7: error: expected a value"},
        {"{\"a\" 1}", "1:6: error: expected a colon"},
        {"{a: 1}", "1:2: error: expected a key in straight double quotes"},
        {"{\"\xC3\xA9\": True}", "1:7: error: expected a value"},
        {"{\"a\": \"b\n}", "1:7: error: this string has no closing quote"},
        {"{\"a\": \"C:\\dir\"}", "1:10: error: this is no JSON escape"},
        {"{\"a\": \"\\uZZZZ\"}", "1:8: error: this is no JSON escape"},
        {"{\"a\": \"x\\u0000\"}", "1:9: error: a string cannot hold \\u0000"},
        {"{\"a\": 1e999}", "1:7: error: this number is too large"},
        {"{\"a\": 1.2.3}", "1:10: error: this number or escape is not valid"},
        {"{\n\"a\": [1}", "2:8: error: expected ] to close the [ of line 2"},
        {"{\"a\": {}\n", "1:9: error: expected } to close the { of line 1"},
        {"{}}", "1:3: error: the file goes on after"},
        {"{} /* ", "1:4: error: this comment is never closed"},
        {"{\"a\": \"caf\xE9\"}", "1:11: error: the bytes here are not UTF-8 text"},
    };
    const char *pack = scratch_folder();
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        write_file(pack, text_of("Server/Shop/Gadgets/G%zu.json", i), cases[i][0]);
    }
    write_bytes(pack, GADGET_PATH, "{\"a\": \"b\0c\"}", 12);
    const char *out = errors_of(pack);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(out, text_of("/G%zu.json:%s", i, cases[i][1]));
    }
    assert_contains(out, "A.json:1:9: error: the bytes here are not UTF-8 text");
    assert_contains(out, text_of("%zu errors, 0 warnings", WK_COUNT(cases) + 1));
}

static void a_repeated_key_warns_and_the_later_counts(void **state)
{
    (void)state;
    test_world *world = open_shop(pack_of(quoted("{'Teeth': 1, 'Weight': 2,\n'teeth': 3}")));
    const cJSON *reply = ask(world, "gadget A");
    assert_json(reply, "gadget.Teeth", "3");
    assert_json(reply, "gadget.Weight", "2");
    assert_contains(log_of(world), "A.json:2:1: \"teeth\" is also written on line 1");
    close_world(world);
}

static void input_past_a_limit_is_refused_by_name(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_gadget(pack, "Big", repeated("        ", 600000));
    write_gadget(pack, "Deep", repeated("{'a':[", 100000));
    write_gadget(pack, "Long", text_of("{'Tags': [%s1]}", repeated("1,", 300000)));
    write_gadget(pack, "Wide", text_of("{%s}", repeated("'a':1,", 5000)));
    write_gadget(pack, "Twins", "{'Kit': [{'Parent': 'Twins'}, {'Parent': 'Twins'}]}");
    const char *out = errors_of(pack);
    assert_contains(out, "the file is too large: the limit is 4 MB [limit]");
    assert_contains(out, "too many levels of nesting: the limit is 200 [limit]");
    assert_contains(out, "too many values in one file: the limit is 200000 [limit]");
    assert_contains(out, "too many keys in one object: the limit is 4096 [limit]");
    assert_contains(out, "assets lead to further assets too deeply: the limit is 64 [limit]");
    assert_contains(out, "5 errors, 0 warnings");
}

static void parents_that_double_or_never_end_are_refused(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "P0", "{}");
    for (int i = 1; i <= 66; i++) {
        write_gadget(pack, text_of("P%d", i), text_of("{'Parent': 'P%d'}", i - 1));
    }
    const char *doubling = write_gadget(scratch_folder(), "D0", "{}");
    for (int i = 1; i <= 40; i++) {
        write_gadget(doubling, text_of("D%d", i),
                     text_of("{'Kit': [{'Parent': 'D%d'}, {'Parent': 'D%d'}]}", i - 1, i - 1));
    }
    assert_int_equal(occurrences(errors_of(pack), "chain of parents is too long"), 2);
    assert_contains(errors_of(doubling), "this asset is too large: the limit is");
}

/* Each mutant must be read or refused with a place; under the sanitizers, also without harm. */
static void mutated_files_never_crash_the_reader(void **state)
{
    (void)state;
    enum { MUTANTS = 1500 };
    static const char pieces[] = "{}[]\",:/*\\\n\r\t-+e.0u$(!'\xFF\xC3";
    const char *original = quoted(
        "{'Parent': 'M0', 'Title': 'a\\u00e9\\\\', /* c */ 'Reach': [1, {'Compute': 'max(2, -3) ** "
        "2'}],\n"
        " 'Uses': ['Cut'], 'Warranty': ['PT1H', 'P1D'], 'Prices': {'Tin': 1e2}, 'Shiny': true, // "
        "d\n"
        " 'Spare': {'Casing': {'Width': null}, 'Parts': [{'Type': 'Spring', 'Coils': 2},]}}");
    const char *pack = write_gadget(scratch_folder(), "M0", "{}");
    wk_random random = {7};
    for (int i = 1; i <= MUTANTS; i++) {
        char *mutant = strdup(original);
        uint32_t size = (uint32_t)strlen(mutant);
        for (int edit = 0; edit <= i % 2; edit++) {
            mutant[wk_random_index(&random, size)] =
                pieces[wk_random_index(&random, sizeof pieces)];
        }
        write_bytes(pack, text_of("Server/Shop/Gadgets/M%d.json", i), mutant,
                    i % 10 ? size : wk_random_index(&random, size));
        free(mutant);
    }
    const char *out = errors_of(pack);
    assert_contains(out, text_of("%d files", MUTANTS + 1));
    assert_lacks(out, "[plugin-fault]");
    assert_lacks(out, ".json: error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_comments_and_trailing_commas_change_nothing),
        cmocka_unit_test(utf16_reads_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(each_slip_gets_one_message_with_its_place),
        cmocka_unit_test(mutated_files_never_crash_the_reader),
        cmocka_unit_test(a_repeated_key_warns_and_the_later_counts),
        cmocka_unit_test(input_past_a_limit_is_refused_by_name),
        cmocka_unit_test(parents_that_double_or_never_end_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
