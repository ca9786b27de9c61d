/* `check` and `schema` on roles: the faults that pack authors really make, and real packs. */
#include "shop.h"

#define BODY                                                                                       \
    "'MaxHealth': 10, 'Appearance': 'Fox', 'NameTranslationKey': 'fox',"                           \
    "'MotionControllerList': [{'Type': 'Walk'}]"

static const char *write_role(const char *pack, const char *id, const char *json)
{
    return write_asset(pack, "NPC/Roles", id, json);
}

static const char *write_generic(const char *pack, const char *id, const char *instructions)
{
    return write_role(pack, id,
                      text_of("{'Type': 'Generic', " BODY ", 'Parameters': {'Range': {'Value': 5}},"
                              "'Instructions': [\n%s]}",
                              instructions));
}

static void write_component(const char *pack, const char *id, const char *instructions)
{
    write_role(pack, id,
               text_of("{'Type': 'Component', 'Class': 'Instruction',"
                       "'Content': {'Instructions': [%s]}}",
                       instructions));
}

static void reference_cycles_are_printed(void **state)
{
    (void)state;
    const char *pack = write_role(scratch_folder(), "Me", "{'Type': 'Variant', 'Reference': 'Me'}");
    write_generic(pack, "Fox", "{'Reference': 'A'}");
    write_component(pack, "A", "{'Reference': 'B'}");
    write_component(pack, "B", "{'Reference': 'A'}");
    const char *out = errors_of(pack);
    assert_contains(out, "Me -> Me");
    assert_contains(out, "A -> B -> A");
    assert_contains(out, "2 roles (2 broken)");
}

static void a_problem_has_its_path_and_the_nearest_tag(void **state)
{
    (void)state;
    const char *pack = write_generic(
        scratch_folder(), "Fox",
        "{'Sensor': {'Type': 'Null'}, 'Tag': 'first'},\n"
        "{'Instructions': [{'Sensor': {'Type': 'Player', 'Range': -1}}], 'Tag': 'hunting'}");
    assert_contains(check_pack(pack, "").out,
                    "  in Instructions[1].Instructions[0].Sensor.Range, tagged hunting\n");
    assert_contains(
        check_pack(pack, "--format json").out,
        quoted("'path':'Instructions[1].Instructions[0].Sensor.Range','tag':'hunting'"));
}

static void endless_and_doubling_references_name_the_limit(void **state)
{
    (void)state;
    const char *chain = write_generic(scratch_folder(), "V0", "{}");
    for (int i = 1; i <= 1000; i++) {
        write_role(chain, text_of("V%d", i),
                   text_of("{'Type': 'Variant', 'Reference': 'V%d'}", i - 1));
    }
    assert_contains(errors_of(chain), "[limit]");

    const char *doubling = write_generic(scratch_folder(), "Fox", "{'Reference': 'C40'}");
    write_component(doubling, "C0", "{}");
    for (int i = 1; i <= 40; i++) {
        write_component(doubling, text_of("C%d", i),
                        text_of("{'Reference': 'C%d'}, {'Reference': 'C%d'}", i - 1, i - 1));
    }
    assert_contains(errors_of(doubling), "[limit]");
}

static void a_misspelt_name_in_a_branch_that_never_runs_is_reported(void **state)
{
    (void)state;
    const char *out = errors_of(write_generic(
        scratch_folder(), "Fox",
        "{'Enabled': false, 'Sensor': {'Type': 'Player', 'Range': {'Compute': 'Rnage'}}}"));
    assert_contains(out, "nothing here is named \"Rnage\"; did you mean \"Range\"?");
}

static void one_run_gives_the_right_form_for_each_common_mistake(void **state)
{
    (void)state;
    const char *pack = write_generic(
        scratch_folder(), "Fox",
        "{'Continue': true, 'Actions': [{'Type': 'SetAlarm', 'Name': 'Nap', 'DurationRange': [5, "
        "9]},\n"
        "  {'Type': 'SetFlag', 'Name': 'Fed', 'Set': true}]},\n"
        "{'Sensor': {'Type': 'Any', 'BodyMotion': {'Type': 'Wander'}}, 'Continue': true},\n"
        "{'Sensor': {'Type': 'Wander'}}");
    write_generic(pack, "Plain", "{}");
    write_role(pack, "Cub",
               "{'Type': 'Variant', 'Reference': 'Plain',\n"
               "'Modify': {'Instructions': [{'Sensor': {'Type': 'Any'}}],\n'Speed': 3}}");
    const char *out = errors_of(pack);
    assert_contains(out, "Fox.json:2:86: error: \"DurationRange\" takes ISO 8601 durations");
    assert_contains(out, "Fox.json:3:38: warning: the action SetFlag has no attribute \"Set\"; "
                         "did you mean \"SetTo\"?");
    assert_contains(out, "Fox.json:4:28: warning: the sensor Any has no attribute \"BodyMotion\"; "
                         "move it out to the instruction, beside \"Sensor\"");
    assert_contains(out, "no sensor named \"Wander\"; that is a body motion");
    assert_contains(out, "Cub.json:2:12: error: \"Instructions\" cannot stand in \"Modify\"");
    assert_contains(out, "Cub.json:3:1: error: Modify sets \"Speed\", but "
                         "Server/NPC/Roles/Plain.json has no such parameter");
}

static void a_types_own_attribute_is_suggested_first(void **state)
{
    (void)state;
    const char *pack =
        write_generic(scratch_folder(), "Fox",
                      "{'Actions': [{'Type': 'SetAlarm', 'Name': 'Nap', 'Duration': 5}]}");
    assert_contains(errors_of(pack), "did you mean \"DurationRange\"?");
}

static void a_problem_in_a_shared_template_is_told_once_with_its_trail(void **state)
{
    (void)state;
    const char *base = write_generic(scratch_folder(), "Fox", "{'Sensor': {'Type': 'Playr'}}");
    const char *pack = scratch_folder();
    write_role(pack, "Red", "{'Type': 'Variant', 'Reference': 'Fox'}");
    write_role(pack, "Grey", "{'Type': 'Variant', 'Reference': 'Fox'}");
    const char *out = check_pack(pack, text_of("--pack %s", base)).out;
    assert_int_equal(occurrences(out, "did you mean \"Player\"?"), 1);
    assert_contains(out, text_of("through %s/Server/NPC/Roles/Grey.json:1:", pack));
    assert_contains(out, "2 roles (2 broken)");
}

static void a_draw_that_can_leave_its_range_is_found_for_each_variant(void **state)
{
    (void)state;
    const char *pack = write_generic(
        scratch_folder(), "A",
        "{'Sensor': {'Type': 'Player', 'Range': {'Compute': 'Range - randomInRange(0, 4)'}}}");
    for (int i = 0; i < 8; i++) {
        write_role(pack, text_of("V%d", i),
                   text_of("{'Type': 'Variant', 'Reference': 'A', 'Modify': {'Range': %d}}",
                           i % 2 ? 2 : 5));
    }
    assert_contains(errors_of(pack), "9 roles (4 broken)");
}

static void a_compact_role_is_listed_by_its_id(void **state)
{
    (void)state;
    const char *pack = write_role(scratch_folder(), "File", "{'id': 'guard', 'health': 5}");
    assert_contains(check_pack(pack, "--format json").out, "\"id\":\"guard\"");
}

static void a_broken_edit_leaves_the_old_role_running(void **state)
{
    (void)state;
    const char *pack =
        write_generic(scratch_folder(), "Fox", "{'Actions': [{'Type': 'SetFlag', 'Name': 'Old'}]}");
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Fox 0 0 0 as fox");
    write_generic(pack, "Fox", "{'Sensor': {'Type': 'Playr'}}");
    assert_contains(refusal(world, "pack reload"), "Playr");
    write_generic(pack, "Fox", "{");
    assert_contains(refusal(world, "pack reload"), "Fox.json:2:");
    ask(world, "step 60");
    assert_json(ask(world, "get fox"), "entity.flags.Old", "true");
    close_world(world);
}

static void the_schema_accepts_our_packs_and_rejects_a_misspelt_type(void **state)
{
    (void)state;
    const char *pack = write_generic(scratch_folder(), "Good", "{'Sensor': {'Type': 'Any'}}");
    write_generic(pack, "BadSensor", "{'Instructions': [{'Sensor': {'Type': 'Playr'}}]}");
    write_generic(pack, "BadAction", "{'Actions': [{'Type': 'SetFlg', 'Name': 'A'}]}");
    write_role(pack, "BadRole", "{'Type': 'Generik', " BODY "}");
    const char *out = rejected_by_schema("", pack);
    assert_lacks(out, "Good");
    assert_int_equal(occurrences(out, "/Bad"), 3);
    /* An encounter is Generic too, but no role. */
    const char *others = "$(ls -d '" SOURCE_DIR "'/assets/*/Server/*/ | grep -v EncounterManager)";
    assert_string_equal(rejected_by_schema("", others), "");
}

static void real_mistakes_in_published_packs_are_found(void **state)
{
    (void)state;
    const char *options = text_of("--pack %s", base_pack());
    assert_contains(check_pack(shared_path("packs/FallenRelics"), options).out,
                    "[unknown-attribute]");
    assert_contains(check_pack(shared_path("packs/Project-Servent"), options).out,
                    "[unknown-type]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_cycles_are_printed),
        cmocka_unit_test(a_problem_has_its_path_and_the_nearest_tag),
        cmocka_unit_test(endless_and_doubling_references_name_the_limit),
        cmocka_unit_test(a_misspelt_name_in_a_branch_that_never_runs_is_reported),
        cmocka_unit_test(one_run_gives_the_right_form_for_each_common_mistake),
        cmocka_unit_test(a_types_own_attribute_is_suggested_first),
        cmocka_unit_test(a_problem_in_a_shared_template_is_told_once_with_its_trail),
        cmocka_unit_test(a_draw_that_can_leave_its_range_is_found_for_each_variant),
        cmocka_unit_test(a_compact_role_is_listed_by_its_id),
        cmocka_unit_test(a_broken_edit_leaves_the_old_role_running),
        cmocka_unit_test(the_schema_accepts_our_packs_and_rejects_a_misspelt_type),
        cmocka_unit_test(real_mistakes_in_published_packs_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
