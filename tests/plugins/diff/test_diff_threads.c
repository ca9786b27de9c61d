/* `wildkin diff`, on small packs that are edited as an author would. */
#include <harness.h>

#define ROLES "Server/NPC/Roles/"
#define TEMPLATE                                                                                   \
    "{'Type': 'Abstract', 'Appearance': 'Box', 'NameTranslationKey': 'beast',\n"                   \
    " 'Parameters': {'Health': {'Value': 20},\n"                                                   \
    "                'Reach': {'Value': 2}},\n"                                                    \
    " 'MaxHealth': {'Compute': 'Health'}, 'MotionControllerList': [{'Type': 'Walk'}],\n"           \
    " 'StartState': 'Idle', 'Instructions': [\n"                                                   \
    "  {'Sensor': {'Type': 'Damage', 'Combat': true, 'TargetSlot': 'LockedTarget'},\n"             \
    "   'Actions': [{'Type': 'State', 'State': 'Flee'}]},\n"                                       \
    "  {'Sensor': {'Type': 'State', 'State': 'Flee'}, 'BodyMotion': {'Type': 'Wander'}},\n"        \
    "  {'Sensor': {'Type': 'State', 'State': 'Idle'}, 'Instructions': [\n"                         \
    "   {'Sensor': {'Type': 'Player', 'Range': {'Compute': 'Reach + 0.5'}},\n"                     \
    "    'Actions': [{'Type': 'Attack', 'Attack': 'Bite'}]}]}]}"
#define BITE                                                                                       \
    "{'Interactions': [{'Type': 'Selector', 'RunTime': 1, 'Selector': {'Id': 'AOECircle', "        \
    "'Range': 3}, 'HitEntity': {'Interactions': [{'Type': 'DamageEntity', 'DamageCalculator': "    \
    "{'BaseDamage': {'Physical': 4}}}]}}]}"

/* A folder with the same pack as `old` and as `new`, the second then edited by a shell command. */
static const char *edited_by(const char *command)
{
    const char *folder = scratch_folder();
    write_file(folder, "old/Server/Models/Box.json", "{}");
    write_file(folder, "old/Server/Item/RootInteractions/Bite.json", quoted(BITE));
    write_file(folder, "old/" ROLES "Template.json", quoted(TEMPLATE));
    write_file(folder, "old/" ROLES "Wolf.json",
               quoted("{'Type': 'Variant', 'Reference': 'Template'}"));
    write_file(folder, "old/" ROLES "Bear.json",
               quoted("{'Type': 'Variant', 'Reference': 'Template', 'Modify': {'Health': 90}}"));
    assert_int_equal(
        run_shell("cd %s && cp -r old new && cd new/" ROLES " && %s", folder, command).status, 0);
    return folder;
}

static cJSON *diff(const char *folder, const char *arguments)
{
    run_result result = run_shell("cd %s && " PROGRAM " diff --format json %s", folder, arguments);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 1);
    return cJSON_Parse(result.out);
}

static int count_at(const cJSON *json, const char *path)
{
    return cJSON_GetArraySize(json_at(json, path));
}

static void layout_comments_and_places_are_no_change(void **state)
{
    (void)state;
    const char *folder = edited_by("sed -i 's/, /,\\n\\t/g; s/20}/20.0, \"Description\": "
                                   "\"new\"}/' Template.json && mkdir Deep && "
                                   "echo '{\"Reference\": \"Template\", \"$Comment\": \"x\", "
                                   "\"Type\": \"Variant\"}' > Deep/Wolf.json "
                                   "&& rm Wolf.json");
    run_result result = run_shell("cd %s && " PROGRAM " diff old new", folder);
    assert_string_equal(result.out, "No differences.\n");
    assert_int_equal(result.status, 0);
}

static void a_templates_value_names_those_that_inherit_it(void **state)
{
    (void)state;
    cJSON *report = diff(edited_by("sed -i 's/20}/30}/' Template.json"), "old new");
    cJSON *wanted = cJSON_Parse(quoted(
        "[{'id': 'Wolf', 'change': 'changed', 'problem': null, 'behaviour': [], 'values': [{"
        "'path': 'MaxHealth', 'old': 20, 'new': 30, 'file': '" ROLES "Template.json', 'line': 2, "
        "'pack': 'new', 'cause': {'path': 'Parameters.Health.Value', 'file': '" ROLES
        "Template.json', 'line': 2, 'pack': 'new'}}]}]"));
    assert_true(cJSON_Compare(json_at(report, "roles"), wanted, true));
    cJSON_Delete(wanted);
    cJSON_Delete(report);
}

static void one_edit_is_one_entry_even_through_an_expression(void **state)
{
    (void)state;
    const char *folder = edited_by("sed -i 's/20}/30}/; s/: 2}/: 5}/' Template.json");
    const char *out = run_shell("cd %s && " PROGRAM " diff old new --format markdown", folder).out;
    assert_contains(out, "- `" ROLES "Template.json:3`  `Parameters.Reach.Value`: `2` -> `5`\n"
                         "  - `Instructions[2].Instructions[0].Sensor.Range`: `2.5` -> `5.5`  in "
                         "`Bear`, `Wolf`\n");
    assert_contains(out, "`does not attack` -> `attacks with Bite`");
}

static void an_inserted_instruction_is_one_value(void **state)
{
    (void)state;
    cJSON *report =
        diff(edited_by("sed -i '5s/$/{\"Continue\": true, \"Actions\": []},/' Template.json"),
             "old new");
    assert_int_equal(count_at(report, "roles.0.values"), 1);
    assert_string_equal(string_at(report, "roles.0.values.0.path"), "Instructions[0]");
    assert_true(cJSON_IsNull(json_at(report, "roles.0.values.0.old")));
    cJSON_Delete(report);
}

static void behaviour_parts_in_encounters_and_scenarios(void **state)
{
    (void)state;
    const char *folder = edited_by("sed -i 's/Flee/Hunt/' Template.json");
    write_file(
        folder, "new/tests/struck.scenario",
        "pack ..\nspawn Wolf 0 0 0 as wolf\nplayer ann 9 0 0\nstep 70\ndamage wolf 1 by ann\n"
        "step 5\nexpect state(wolf) == \"Flee\"\n");
    cJSON *report = diff(folder, "old new");
    cJSON *wanted = cJSON_Parse(quoted(
        "[{'encounter': 'hit', 'tick': 61, 'old': 'Flee', 'new': 'Hunt'},"
        " {'encounter': 'tests/struck.scenario', 'tick': 71, 'old': 'Flee', 'new': 'Hunt'}]"));
    assert_true(cJSON_Compare(json_at(report, "roles.1.behaviour"), wanted, true));
    assert_string_equal(string_at(report, "scenarios.0.new"), "failed");
    cJSON_Delete(wanted);
    cJSON_Delete(report);
}

static void an_attacks_damage_shows_in_those_who_use_it(void **state)
{
    (void)state;
    cJSON *report = diff(edited_by("sed -i 's/: 4/: 6/' ../../Item/*/Bite.json"), "old new");
    assert_int_equal(count_at(report, "roles"), 2);
    assert_string_equal(string_at(report, "roles.0.behaviour.0.new"), "deals 6");
    assert_string_equal(string_at(report, "assets.0.id"), "Bite");
    cJSON_Delete(report);
}

static void roles_come_go_break_and_are_mended(void **state)
{
    (void)state;
    const char *folder = edited_by("mv Wolf.json Fox.json && sed -i 's/90/\"lots\"/' Bear.json");
    static const char *const verdicts[][3] = {{"broken", "added", "removed"},
                                              {"mended", "removed", "added"}};
    for (int way = 0; way < 2; way++) {
        cJSON *report = diff(folder, way ? "new old" : "old new");
        for (int i = 0; i < 3; i++) {
            assert_string_equal(string_at(report, text_of("roles.%d.change", i)), verdicts[way][i]);
        }
        assert_contains(string_at(report, "roles.0.problem"), "must be a number");
        cJSON_Delete(report);
    }
    assert_int_equal(run_shell("cd %s && " PROGRAM " diff old old/Server/Models", folder).status,
                     2);
}

static void a_new_base_is_told_by_what_it_does_to_the_pack(void **state)
{
    (void)state;
    const char *folder = edited_by("sed -i 's/20}/30}/' Template.json");
    write_file(folder, "mod/" ROLES "Dog.json",
               quoted("{'Type': 'Variant', 'Reference': 'Template'}"));
    cJSON *report = diff(folder, "mod mod --old-pack old --new-pack new");
    assert_int_equal(count_at(report, "roles"), 1);
    assert_string_equal(string_at(report, "roles.0.id"), "Dog");
    cJSON_Delete(report);

    run_shell("cd %s && cp -r mod mod2 && cp new/" ROLES "Template.json mod2/" ROLES, folder);
    report = diff(folder, "mod mod2 --pack old");
    assert_string_equal(string_at(report, "roles.1.id"), "Wolf");
    cJSON_Delete(report);
}

static void a_patch_is_told_at_its_own_line(void **state)
{
    (void)state;
    const char *folder = edited_by("true");
    write_file(
        folder, "new/Server/Patch/Tougher.json",
        quoted("{'BaseAssetPath': 'Server/NPC/Roles/Bear.json',\n 'Modify': {'Health': 99}}"));
    write_file(folder, "new/Server/Patch/Slower.json",
               quoted("{'BaseAssetPath': 'Server/Item/RootInteractions/Bite.json', 'Cooldown': "
                      "{'Cooldown': 3}}"));
    cJSON *report = diff(folder, "old new");
    assert_string_equal(string_at(report, "roles.0.values.0.file"), "Server/Patch/Tougher.json");
    assert_true(number_at(report, "roles.0.values.0.new") == 99);
    assert_string_equal(string_at(report, "assets.0.id"), "Bite");
    cJSON_Delete(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_comments_and_places_are_no_change),
        cmocka_unit_test(a_templates_value_names_those_that_inherit_it),
        cmocka_unit_test(one_edit_is_one_entry_even_through_an_expression),
        cmocka_unit_test(an_inserted_instruction_is_one_value),
        cmocka_unit_test(behaviour_parts_in_encounters_and_scenarios),
        cmocka_unit_test(an_attacks_damage_shows_in_those_who_use_it),
        cmocka_unit_test(roles_come_go_break_and_are_mended),
        cmocka_unit_test(a_new_base_is_told_by_what_it_does_to_the_pack),
        cmocka_unit_test(a_patch_is_told_at_its_own_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
