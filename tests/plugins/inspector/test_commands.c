/* The commands behind the inspector. */
#include "harness.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PACK SOURCE_DIR "/tests/plugins/inspector/pack"
#define NOSE "Instructions[0].Instructions[0]"

static test_world *open_copy(const char **roles)
{
    const char *folder = scratch_folder();
    assert_int_equal(run_shell("cp -r %s %s/pack", PACK, folder).status, 0);
    *roles = text_of("%s/pack/Server/NPC/Roles", folder);
    return open_world(text_of("assets.pack=%s/pack", folder));
}

static void run_for(test_world *world, int updates)
{
    for (int i = 0; i < updates; i++) {
        wk_host_update(host_of(world));
    }
}

/* The command that replaces the first `old` in a role's file. */
static const char *edit(test_world *world, const char *role, const char *old, const char *fresh)
{
    const cJSON *file = ask(world, "pack read %s", role);
    const char *text = string_at(file, "text");
    size_t from = (size_t)(strstr(text, old) - text);
    return quoted(
        text_of("pack write {'role':'%s','checksum':'%s','from':%zu,'to':%zu,'text':'%s'}", role,
                string_at(file, "checksum"), from, from + strlen(old), fresh));
}

static void the_tree_has_untried_instructions_and_computed_ranges(void **state)
{
    (void)state;
    test_world *world = open_world("assets.pack=" PACK);
    ask(world, "spawn Lamb 0 0 0 as lamb");
    const cJSON *tree = ask(world, "tree lamb");
    assert_true(number_at(tree, "instructions.0.parts.0.values.Range") == 8);
    assert_true(number_at(tree, "instructions.0.parts.1.values.ViewSector") == 200);
    assert_string_equal(string_at(tree, "instructions.1.path"), "Instructions[1]");
    assert_string_equal(string_at(tree, "instructions.1.parts.0.type"), "Wander");
    ask(world, "player ann 0 0 0");
    assert_contains(refusal(world, "tree ann"), "runs no role");
    close_world(world);
}

static void terrain_gives_the_top_of_each_column(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    ask(world, "fill -31 0 1 -31 2 1 Wood");
    const cJSON *chunk = ask(world, "terrain -1 0");
    assert_true(number_at(chunk, "x") == -32);
    assert_true(number_at(chunk, "heights.32") == 0);
    assert_true(number_at(chunk, "heights.33") == 3);
    assert_true(number_at(chunk, "tops.33") == 1);
    assert_string_equal(string_at(chunk, "blocks.1"), "Wood");
    close_world(world);
}

static void leaders_and_projectiles_are_listed(void **state)
{
    (void)state;
    test_world *world = open_world("assets.pack=" PACK);
    ask(world, "spawn Sheep 0 0 0 as ewe flock 3");
    const cJSON *reply = ask(world, "leaders 3 999");
    assert_string_equal(string_at(reply, "leaders.0"), "1");
    assert_true(cJSON_IsNull(json_at(reply, "leaders.1")));
    ask(world, "player ann 0 0 30");
    ask(world, "attack ann Default_Ranged_Attack at ewe");
    for (int i = 0; i < 60 && number_at(ask(world, "projectiles 0 0 0 0"), "total") == 0; i++) {
        ask(world, "step 1");
    }
    assert_true(number_at(ask(world, "projectiles -9 0 9 40"), "projectiles.0.velocity.2") < 0);
    assert_int_equal(
        cJSON_GetArraySize(json_at(ask(world, "projectiles 9 0 19 40"), "projectiles")), 0);
    close_world(world);
}

static void a_breakpoint_outlasts_a_reload_and_pauses_once(void **state)
{
    (void)state;
    test_world *world = open_world("assets.pack=" PACK);
    ask(world, "spawn Wolf 0 0 0 as ash");
    ask(world, "breakpoint add ash " NOSE);
    ask(world, "breakpoint add ash Instructions[1]");
    ask(world, "resume");
    run_for(world, 5);
    ask(world, "pack reload");
    ask(world, "player ann 3 0 0");
    run_for(world, 5);
    assert_true(number_at(ask(world, "stats"), "tick") == 6);
    assert_true(cJSON_IsTrue(json_at(ask(world, "breakpoint list"), "breakpoints.0.hit")));
    ask(world, "resume");
    run_for(world, 5);
    assert_true(number_at(ask(world, "resume"), "tick") == 7);
    run_for(world, 5);
    assert_true(number_at(ask(world, "stats"), "tick") == 12);
    assert_contains(refusal(world, "breakpoint clear 9"), "no breakpoint 9");
    close_world(world);
}

static uint64_t hash_of_hunt(bool watched)
{
    test_world *world = open_world("assets.pack=" SOURCE_DIR "/assets/wilds");
    ask(world, "spawn Sheep 0 0 0 as ewe flock 4");
    ask(world, "spawn Wolf 0 0 -8 as ash flock 2");
    ask(world, "resume");
    for (int second = 0; second < 10; second++) {
        if (watched) {
            const cJSON *reply =
                ask(world, "recording ash since %d", second ? 30 * second - 30 : 0);
            assert_int_equal(cJSON_GetArraySize(json_at(reply, "frames")), second ? 31 : 1);
            ask(world, "tree ash");
            ask(world, "terrain %d 0", 100 * second);
            ask(world, "pack problems");
        }
        run_for(world, 30);
    }
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void every_tick_is_recorded_and_nothing_changes(void **state)
{
    (void)state;
    assert_int_equal(hash_of_hunt(true), hash_of_hunt(false));
}

static void a_write_keeps_the_other_bytes_and_the_mode(void **state)
{
    (void)state;
    const char *roles = NULL;
    test_world *world = open_copy(&roles);
    const char *format = "\xEF\xBB\xBF// young\r\n{'Type':'Variant','Reference':'Sheep',\r\n"
                         "'Modify':{'Wariness':%d}}";
    const char *path = write_file(roles, "Lamb.json", quoted(text_of(format, 4)));
    struct stat status;
    chmod(path, 0640);
    ask(world, "%s", edit(world, "Lamb", "4", "12"));
    assert_string_equal(read_file(path), quoted(text_of(format, 12)));
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_lacks(run_shell("ls -A %s", roles).out, ".edit");
    close_world(world);
}

static void a_bad_write_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    const char *roles = NULL;
    test_world *world = open_copy(&roles);
    const char *sheep = read_file(text_of("%s/Sheep.json", roles));
    assert_contains(refusal(world, "%s", edit(world, "Sheep", "Flee", "Flea")), "Sheep.json:17");
    assert_contains(refusal(world, "%s", edit(world, "Sheep", "]", "")), "Sheep.json:");
    assert_contains(refusal(world, "%s", edit(world, "Sheep", "* 2", "* -1 + 4")), "Range");
    assert_contains(refusal(world, "pack write {}"), "takes a JSON object");
    assert_contains(refusal(world, "pack read ../manifest"), "no role file");
    assert_string_equal(read_file(text_of("%s/Sheep.json", roles)), sheep);

    const char *stale = edit(world, "Sheep", "20", "30");
    write_file(roles, "Sheep.json", text_of("%s\n", sheep));
    assert_contains(refusal(world, "%s", stale), "changed since it was read");

    write_file(roles, "Pony.json", text_of("// caf\xE9\n%s", sheep));
    assert_contains(refusal(world, "pack read Pony"), "only UTF-8");
    write_file(roles, "Pony.json", sheep);

    const char *outside = write_file(scratch_folder(), "Ram.json", sheep);
    assert_int_equal(symlink(outside, text_of("%s/Ram.json", roles)), 0);
    ask(world, "pack reload");
    assert_contains(refusal(world, "%s", edit(world, "Ram", "20", "30")), "not inside a pack");
    assert_string_equal(read_file(outside), sheep);
    close_world(world);
}

static void problems_follow_the_disk_and_the_loaded_mods(void **state)
{
    (void)state;
    const char *roles = NULL;
    test_world *world = open_copy(&roles);
    ask(world, "spawn Wolf 0 0 0");
    ask(world, "plugin load " EXAMPLE_MOD("orbit"));
    ask(world, "%s", edit(world, "Sheep", "Wander", "Nothing"));
    assert_contains(string_at(ask(world, "elements Mend"), "elements.0.plugin"), "orbit");
    ask(world, "%s",
        edit(world, "Sheep", "\"Chance\": 0.9", "\\'Actions\\':[{\\'Type\\':\\'Mend\\'}]"));
    assert_true(number_at(ask(world, "pack problems"), "problems.errors") == 0);

    write_file(roles, "Wolf.json", "{\n,");
    refusal(world, "pack reload");
    const cJSON *found = json_at(ask(world, "pack problems"), "problems.diagnostics.0");
    assert_contains(string_at(found, "file"), "Wolf.json");
    assert_true(number_at(found, "line") == 2);
    ask(world, "%s", edit(world, "Lamb", "4", "5"));
    close_world(world);
}

static const char *creation(const char *role, const char *pack, const char *text)
{
    return quoted(
        text_of("pack create {'role':'%s','pack':'%s','pieces':['%s']}", role, pack, text));
}

#define VARIANT(of) "{\\'Type\\':\\'Variant\\',\\'Reference\\':\\'" of "\\'}"

static void a_file_is_made_only_if_it_is_sound_and_new(void **state)
{
    (void)state;
    const char *roles = NULL;
    test_world *world = open_copy(&roles);
    const char *pack = text_of("%s", string_at(ask(world, "pack ids"), "folders.0"));
    const char *before = run_shell("ls -AR %s/../../..", roles).out;
    assert_contains(refusal(world, "%s", creation("Ram", pack, VARIANT("Shep"))), "Ram.json:1");
    assert_contains(refusal(world, "%s", creation("sheep", pack, VARIANT("Wolf"))), "already");
    assert_contains(refusal(world, "%s", creation("../Ram", pack, VARIANT("Sheep"))), "a name has");
    assert_contains(refusal(world, "%s", creation("Ram", "core", VARIANT("Sheep"))),
                    "no pack folder");
    assert_contains(refusal(world, "pack create {}"), "takes a JSON object");
    assert_string_equal(run_shell("ls -AR %s/../../..", roles).out, before);

    ask(world, "%s", creation("Ram", pack, VARIANT("Sheep")));
    assert_contains(refusal(world, "%s", creation("Ram", pack, VARIANT("Wolf"))), "already");
    ask(world, "pack reload");
    assert_true(number_at(ask(world, "get %s", string_at(ask(world, "spawn Ram 0 0 0"), "ids.0")),
                          "entity.health") == 20);
    close_world(world);
}

static void a_file_overrides_only_that_of_an_earlier_pack(void **state)
{
    (void)state;
    const char *mine = text_of("%s/mine", scratch_folder());
    write_file(mine, "manifest.json", quoted("{'Group':'Tests','Name':'Mine','Version':'1.0.0'}"));
    write_file(mine, "Server/NPC/Roles/Ram.json", quoted("{'Type':'Variant','Reference':'Sheep'}"));
    test_world *world = open_world("assets.pack=" PACK, text_of("assets.pack=%s", mine));
    const cJSON *ids = ask(world, "pack ids");
    const char *first = text_of("%s", string_at(ids, "folders.0"));
    const char *last = text_of("%s", string_at(ids, "folders.1"));
    assert_contains(refusal(world, "%s", creation("Ram", first, VARIANT("Wolf"))), "would hide it");
    assert_contains(refusal(world, "%s", creation("Sheep", last, VARIANT("Shep"))), "Shep");
    assert_int_not_equal(access(text_of("%s/Server/NPC/Roles/Sheep.json", mine), F_OK), 0);
    const char *sum = string_at(ask(world, "pack read Lamb"), "checksum");
    ask(world, "%s",
        quoted(text_of("pack create "
                       "{'role':'Lamb','pack':'%s','source':'Lamb','checksum':'%s','pieces':[[0,67]"
                       ",'9',[68,73]]}",
                       last, sum)));
    assert_contains(read_file(text_of("%s/Server/NPC/Roles/Lamb.json", mine)),
                    "\"Wariness\": 9 } }\n");
    close_world(world);
}

static void a_failed_not_wants_the_opposite(void **state)
{
    (void)state;
    const char *roles = NULL;
    test_world *world = open_copy(&roles);
    write_file(
        roles, "Shy.json",
        quoted("{'Type':'Generic','Appearance':'Default','NameTranslationKey':'Shy','MaxHealth':1,"
               "'SpawnLockTime':0,'MotionControllerList':[{'Type':'Walk'}],'Instructions':["
               "{'Sensor':{'Type':'Not','Sensor':{'Type':'Player','Range':6}}},"
               "{'Sensor':{'Type':'Player','Range':6,'Filters':["
               "{'Type':'Not','Filter':{'Type':'ViewSector','ViewSector':360}}]}},"
               "{'Continue':true,'Sensor':{'Type':'Player','Range':6}},"
               "{'Sensor':{'Type':'Not','Sensor':{'Type':'Not','Sensor':{'Type':'Player','Range':1}"
               "}}}]}"));
    ask(world, "pack reload");
    ask(world, "spawn Shy 0 0 0 as shy");
    ask(world, "player ann 3 0 0");
    ask(world, "trace shy");
    ask(world, "step 3");
    const cJSON *why = ask(world, "why shy");
    assert_string_equal(string_at(why, "instructions.0.wanted"),
                        text_of("not Player (%s)", string_at(why, "instructions.2.wanted")));
    assert_contains(string_at(why, "instructions.1.wanted"), "Not: not ViewSector");
    assert_contains(string_at(why, "instructions.3.wanted"), "not Not (not Player (");
    close_world(world);
}

static void a_hit_needs_a_living_player_within_reach(void **state)
{
    (void)state;
    test_world *world = open_world("assets.pack=" PACK);
    ask(world, "spawn Wolf 0 0 0 as ash");
    ask(world, "player ann 149 0 0");
    assert_contains(refusal(world, "hit ann ash 5"), "149.0 blocks away");
    ask(world, "player ann 2 0 0");
    ask(world, "hit ann ash 5");
    ask(world, "kill ann");
    assert_contains(refusal(world, "hit ann ash 5"), "dead");
    assert_true(number_at(ask(world, "get ash"), "entity.health") == 35);
    close_world(world);
}

static int status_of_scenario(test_world *world, const char *moment)
{
    const char *text = string_at(ask(world, "scenario %s", moment), "text");
    return run_shell(PROGRAM " test %s", write_file(scratch_folder(), "moment.scenario", text))
        .status;
}

static void a_scenario_begins_with_a_snapshot_after_a_reload(void **state)
{
    (void)state;
    test_world *world = open_world(("assets.pack=" SOURCE_DIR "/assets/wilds"), "server.seed=7");
    assert_contains(refusal(world, "scenario"), "no creature");
    ask(world, "spawn Sheep 0 0 0 as \"a ewe\" flock 4");
    ask(world, "spawn Wolf 0 0 -8 as ash flock 2");
    ask(world, "step 50");
    ask(world, "pack reload");
    ask(world, "recording ash");
    refusal(world, "spawn Nothing 0 0 0");
    ask(world, "step 40");
    ask(world, "damage ash 3");
    ask(world, "step 40");
    assert_contains(string_at(ask(world, "scenario"), "text"), "\nsnapshot ");
    assert_int_equal(status_of_scenario(world, ""), 0);
    assert_int_equal(status_of_scenario(world, "ash at 90"), 0);
    assert_contains(refusal(world, "scenario ash at 49"), "begins at tick 50");
    assert_contains(refusal(world, "scenario ash at 131"), "not in the recording");
    for (int flock = 0; flock < 31; flock++) {
        ask(world, "spawn Sheep %d 0 100 flock 100", 20 * flock);
    }
    ask(world, "pack reload");
    assert_contains(refusal(world, "scenario"), "3000 creatures at most");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_untried_instructions_and_computed_ranges),
        cmocka_unit_test(terrain_gives_the_top_of_each_column),
        cmocka_unit_test(leaders_and_projectiles_are_listed),
        cmocka_unit_test(a_breakpoint_outlasts_a_reload_and_pauses_once),
        cmocka_unit_test(every_tick_is_recorded_and_nothing_changes),
        cmocka_unit_test(a_write_keeps_the_other_bytes_and_the_mode),
        cmocka_unit_test(a_bad_write_is_refused_and_changes_nothing),
        cmocka_unit_test(a_file_is_made_only_if_it_is_sound_and_new),
        cmocka_unit_test(a_file_overrides_only_that_of_an_earlier_pack),
        cmocka_unit_test(a_failed_not_wants_the_opposite),
        cmocka_unit_test(a_hit_needs_a_living_player_within_reach),
        cmocka_unit_test(a_scenario_begins_with_a_snapshot_after_a_reload),
        cmocka_unit_test(problems_follow_the_disk_and_the_loaded_mods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
