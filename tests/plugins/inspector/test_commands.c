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
            assert_int_equal(cJSON_GetArraySize(json_at(reply, "frames")), second ? 30 : 0);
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
        cmocka_unit_test(problems_follow_the_disk_and_the_loaded_mods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
