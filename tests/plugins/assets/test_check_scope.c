/* What `check` reports on, and what it leaves out: packs beneath, sets of packs, single files,
 * baselines, a pack's ini, and a Java mod's types. */
#include "verdicts.h"

#define MISTAKEN DOING("{'Sensor': {'Type': 'Playr', 'Range': 9}}")

static void what_a_pack_breaks_beneath_is_told_once_at_its_own_line(void **state)
{
    (void)state;
    const char *pack = put_role(
        new_pack(), "Roam", "{'Type': 'Component', 'Class': 'Sensor', 'Content': {'Type': 'Any'}}");
    cJSON *report = cJSON_Parse(verdict_of(pack, "--format json", 1));
    assert_json(report, "roles", "[{'id':'Cub','status':'broken'}]");
    assert_int_equal(cJSON_GetArraySize(json_at(report, "diagnostics")), 1);
    assert_string_equal(string_at(report, "diagnostics.0.pack"), "Mine");
    assert_int_equal(number_at(report, "diagnostics.0.broken_beneath"), 1);
    cJSON_Delete(report);
}

static void annotations_stand_only_on_the_authors_files(void **state)
{
    (void)state;
    const char *pack =
        put_role(new_pack(), "Blind",
                 "{'Type': 'Variant', 'Reference': 'Template_Beast', 'Modify': {'Sight': -1}}");
    const char *out = verdict_of(pack, "--format github", 1);
    assert_contains(out, "Blind.json,line=1");
    assert_lacks(out, "Template_Beast.json,line=");
}

static void one_cause_is_one_diagnostic_with_a_count(void **state)
{
    (void)state;
    const char *pack = new_pack();
    for (int i = 0; i < 20; i++) {
        put_role(pack, text_of("Role_%d", i), MISTAKEN);
    }
    cJSON *report = cJSON_Parse(verdict_of(pack, "--format json", 1));
    assert_int_equal(cJSON_GetArraySize(json_at(report, "diagnostics")), 1);
    assert_int_equal(number_at(report, "diagnostics.0.count"), 20);
    cJSON_Delete(report);
}

static void one_file_is_checked_within_its_pack(void **state)
{
    (void)state;
    const char *pack = put_role(new_pack(), "Bad", MISTAKEN);
    put_role(pack, "Good", DOING("{}"));
    put_role(pack, "Child", "{'Type': 'Variant', 'Reference': 'Good'}");
    assert_contains(verdict_of(text_of("%s/Server/NPC/Roles/Child.json", pack), "", 0), "1 file,");
    verdict_of(text_of("%s/Server/NPC/Roles/Bad.json", pack), "", 1);
}

static void a_folder_of_packs_is_checked_in_order_and_conflicts_are_named(void **state)
{
    (void)state;
    const char *mods = scratch_folder();
    put_role(named_pack(text_of("%s/a", mods), "Upper", ", 'Dependencies': {'Hytale:Lower': '*'}"),
             "Fox", DOING("{}"));
    put_role(named_pack(text_of("%s/b", mods), "Lower", ""), "Fox", DOING("{}"));
    assert_contains(verdict_of(mods, "", 0),
                    "the packs Lower and Upper both define \"Fox\"; Upper wins");
}

static void a_baseline_outlasts_moved_lines_and_excuses_nothing_new(void **state)
{
    (void)state;
    const char *pack = put_role(new_pack(), "Old", MISTAKEN);
    const char *file = text_of("%s/known.json", scratch_folder());
    verdict_of(pack, text_of("--write-baseline %s", file), 0);
    put_role(pack, "Old", "\n\n" MISTAKEN);
    verdict_of(pack, text_of("--baseline %s", file), 0);
    put_role(pack, "New", MISTAKEN);
    const char *out = verdict_of(pack, text_of("--baseline %s", file), 1);
    assert_contains(out, "New.json");
    assert_lacks(out, "Old.json");
}

static void a_packs_ini_names_its_base_and_silences_but_loads_no_code(void **state)
{
    (void)state;
    const char *pack = put_role(
        new_pack(), "Pup", "{'Type': 'Variant', 'Reference': 'Cub', 'Modify': {'Hearing': 1}}");
    run_result alone = run_shell("cd %s && " PROGRAM " check", pack);
    assert_contains(alone.out, "base pack");
    write_file(pack, "wildkin.ini",
               text_of("[assets]\npack = %s\n[check]\nsilence = unknown-parameter\n"
                       "[plugins]\nload = missing.so\n",
                       game_pack()));
    assert_int_equal(run_shell(PROGRAM " check --strict %s", pack).status, 0);
    assert_int_equal(run_shell("cd %s && " PROGRAM " check --strict", pack).status, 0);
}

static void the_games_archive_is_found_in_its_installation(void **state)
{
    (void)state;
    const char *game = scratch_folder();
    const char *pack = put_role(new_pack(), "Pup", "{'Type': 'Variant', 'Reference': 'Cub'}");
    assert_contains(run_shell(PROGRAM " check %s --game %s", pack, game).err, "no Assets.zip");
    run_shell(
        "mkdir -p %s/game/latest && cd %s && python3 -m zipfile -c %s/game/latest/Assets.zip *",
        game, game_pack(), game);
    assert_int_equal(run_shell(PROGRAM " check %s --game %s", pack, game).status, 0);
}

static void a_missing_asset_only_warns_without_the_game(void **state)
{
    (void)state;
    run_result result =
        run_shell(PROGRAM " check %s", put_role(new_pack(), "Rich", ROLE("'DropList': 'Riches'")));
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "\"Riches\"");
}

static void a_java_mods_types_are_drafted_and_then_held_to(void **state)
{
    (void)state;
    const char *pack =
        put_role(new_pack(), "Miner",
                 "{'Type': 'Generic', " LOOKS ", 'MotionControllerList': [{'Type': 'Burrow'}],"
                 "'Instructions': [{'Sensor': {'Type': 'Vein', 'Depth': 3},"
                 "'HeadMotion': {'Type': 'Watch'}, 'Actions': [{'Type': 'Dig'}]}]}");
    assert_contains(verdict_of(pack, "", 1), "wildkin new types");
    assert_int_equal(run_shell(PROGRAM " new types %s --pack %s", pack, game_pack()).status, 0);
    verdict_of(pack, "--strict", 0);
    put_role(pack, "Other", DOING("{'Sensor': {'Type': 'Vein', 'Dept': 3}}"));
    assert_contains(verdict_of(pack, "--strict", 1), "\"Dept\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_pack_breaks_beneath_is_told_once_at_its_own_line),
        cmocka_unit_test(annotations_stand_only_on_the_authors_files),
        cmocka_unit_test(one_cause_is_one_diagnostic_with_a_count),
        cmocka_unit_test(one_file_is_checked_within_its_pack),
        cmocka_unit_test(a_folder_of_packs_is_checked_in_order_and_conflicts_are_named),
        cmocka_unit_test(a_baseline_outlasts_moved_lines_and_excuses_nothing_new),
        cmocka_unit_test(a_packs_ini_names_its_base_and_silences_but_loads_no_code),
        cmocka_unit_test(the_games_archive_is_found_in_its_installation),
        cmocka_unit_test(a_missing_asset_only_warns_without_the_game),
        cmocka_unit_test(a_java_mods_types_are_drafted_and_then_held_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
