/* `wildkin probe`, on a pack in which each fault has a sound twin. */
#include <harness.h>

#define PACK SOURCE_DIR "/tests/plugins/probe/pack"

static cJSON *probe(const char *options, int status)
{
    run_result result = run_shell(PROGRAM " probe " PACK " --format json %s", options);
    assert_int_equal(result.status, status);
    assert_string_equal(result.err, "");
    return cJSON_Parse(result.out);
}

static const char *line_of_role(const char *role, double number)
{
    const char *text = read_file(text_of(PACK "/Server/NPC/Roles/%s.json", role));
    for (int i = 1; i < (int)number; i++) {
        text = strchr(text, '\n') + 1;
    }
    return text_of("%.*s", (int)strcspn(text, "\n"), text);
}

static void each_fault_is_found_at_its_line_and_nothing_else(void **state)
{
    (void)state;
    static const struct {
        const char *role, *code, *says, *blames;
    } faults[] = {
        {"Arrived", "never-moves", "StopDistance is 10", "Seek"},
        {"Blind_Turret", "never-hits", "never aims", "{"},
        {"Broken", "cannot-spawn", "did you mean \"Player\"", "Plyer"},
        {"Drowner", "cannot-spawn", "BreathesInWater", "{"},
        {"Locker", "never-moves", "no \"Continue\"", "LockOnTarget"},
        {"Pacifist", "never-hits", "no \"Continue\"", "{"},
        {"Short_Arms", "never-hits", "with Poke all", "Poke"},
        {"Shy", "never-hits", "Range of 2.5", "Seek"},
        {"Starer", "never-moves", "no \"Continue\"", "Watch"},
        {"Stuck", "stuck-in-state", "state Flee", "Wander"},
        {"Wrong_Way", "flees-toward", "Seek goes to", "Seek"},
    };
    cJSON *report = probe("--threads 2", 1);
    assert_int_equal(cJSON_GetArraySize(json_at(report, "diagnostics")), WK_COUNT(faults));
    for (size_t i = 0; i < WK_COUNT(faults); i++) {
        const cJSON *found = json_at(report, text_of("diagnostics.%zu", i));
        assert_string_equal(string_at(found, "role"), faults[i].role);
        assert_string_equal(string_at(found, "code"), faults[i].code);
        assert_contains(string_at(found, "file"), faults[i].role);
        assert_contains(string_at(found, "message"), faults[i].says);
        assert_contains(line_of_role(faults[i].role, number_at(found, "line")), faults[i].blames);
    }
    cJSON *alone = probe("--threads 1", 1);
    assert_true(cJSON_Compare(report, alone, true));
    cJSON_Delete(alone);
    cJSON_Delete(report);
}

static void a_line_tells_what_a_role_did(void **state)
{
    (void)state;
    run_result result = run_shell(PROGRAM " probe " PACK " --role Hare --role 'Unk*' --role Fish");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "alone: stays put; approached: stays put; hit: moves away (Flee)");
    assert_contains(result.out, "element: roams");
    assert_contains(result.out, "1 of these use attacks that no loaded pack has");
    assert_contains(result.out, "3 roles: 0 findings");
    assert_int_equal(run_shell(PROGRAM " probe " PACK " --role Nobody").status, 2);
    assert_int_equal(run_shell(PROGRAM " probe " PACK "/absent").status, 2);
    assert_contains(run_shell(PROGRAM " probe " PACK "/Server/Models").err, "no Server folder");
}

static void a_kept_scenario_fails_until_the_role_is_mended(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_shell("cp -r " PACK "/. %s", folder);
    run_shell("cd %s && " PROGRAM " probe --role Starer --role Wrong_Way --keep tests/found",
              folder);
    assert_contains(read_file(text_of("%s/tests/found/Starer-never-moves.scenario", folder)),
                    "pack \"../..\"");
    assert_contains(run_shell(PROGRAM " test %s", folder).out, "0 passed, 2 failed");
    run_shell("cd %s/Server/NPC/Roles && cp Chaser.json Starer.json && cp Hare.json Wrong_Way.json",
              folder);
    assert_contains(run_shell(PROGRAM " test %s", folder).out, "2 passed, 0 failed");
}

static void a_templates_fault_is_told_once_and_can_be_silenced(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *variant = quoted("{'Type': 'Variant', 'Reference': 'Starer'}");
    write_file(folder, "Server/NPC/Roles/One.json", variant);
    write_file(folder, "Server/NPC/Roles/Two.json", variant);
    write_file(folder, "wildkin.ini", "[assets]\npack = " PACK "\n");
    run_result result = run_shell(PROGRAM " probe %s --format github", folder);
    assert_contains(result.out, "/One.json,line=1,col=1,title=never-moves::One is kept");
    assert_contains(result.out, "likewise Two");
    assert_contains(result.out, "2 roles: 1 finding\n");
    assert_int_equal(run_shell(PROGRAM " probe %s --set check.silence=never-moves", folder).status,
                     0);
}

static void the_showcase_has_no_findings(void **state)
{
    (void)state;
    assert_int_equal(run_shell(PROGRAM " probe " SOURCE_DIR "/assets/wilds").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_found_at_its_line_and_nothing_else),
        cmocka_unit_test(a_line_tells_what_a_role_did),
        cmocka_unit_test(a_kept_scenario_fails_until_the_role_is_mended),
        cmocka_unit_test(a_templates_fault_is_told_once_and_can_be_silenced),
        cmocka_unit_test(the_showcase_has_no_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
