/* Mods that are one folder or zip: code, content and defaults in one transaction. */
#include <stdlib.h>

#include "../../host/loading/mods.h"

static const char *write_manifest(const char *mod, const char *name, const char *version,
                                  const char *more)
{
    write_file(
        mod, "manifest.json",
        quoted(text_of("{'Group': 'Acme', 'Name': '%s', 'Version': '%s'%s}", name, version, more)));
    return mod;
}

static const char *write_glower(const char *mod, const char *id, const char *attribute)
{
    return write_role(
        mod, id, text_of("'Instructions': [{'Actions': [{'Type': 'Glow', '%s': 1}]}]", attribute));
}

static const char *lantern_folder(int build)
{
    const char *mod = write_glower(scratch_folder(), "Lamp", build == 1 ? "Size" : "Colour");
    write_manifest(mod, "Lantern", text_of("%d.0.0", build), "");
    write_file(mod, "defaults.ini", text_of("[lantern]\noil = %d0\n", build));
    write_file(mod, "plugins/README", "not code");
    copy_to(build == 1 ? TEST_MOD("lantern_1") : TEST_MOD("lantern_2"), mod, "plugins/lantern.so");
    return mod;
}

static const char *zip_of(const char *folder)
{
    const char *zip = text_of("%s/lantern.zip", scratch_folder());
    succeeds(run_shell("cd '%s' && cmake -E tar cf '%s' --format=zip *", folder, zip));
    return zip;
}

static void assert_lantern(test_world *world, int build)
{
    assert_int_equal(number_at(ask(world, "lantern"), "build"), build);
    assert_int_equal(number_at(ask(world, "lantern"), "oil"), build * 10);
    assert_string_equal(listed(world, "lantern", "version"), text_of("%d.0.0", build));
}

static void assert_glows(test_world *world, int count)
{
    assert_contains(wk_host_command(host_of(world), "memory lamp Glow"),
                    text_of("\"glows\":%d}", count));
}

static test_world *open_with_lamp(const char *setting)
{
    test_world *world = open_world(setting);
    assert_lantern(world, 1);
    ask(world, "spawn Lamp 0 0 0 as lamp");
    ask(world, "step 3");
    return world;
}

static void a_folder_or_zip_arrives_whole_by_every_way_in(void **state)
{
    (void)state;
    const char *wrapper = scratch_folder();
    succeeds(run_shell("cp -r '%s' '%s/lantern-1.0'", lantern_folder(1), wrapper));
    const char *forms[] = {lantern_folder(1), zip_of(lantern_folder(1)), zip_of(wrapper)};
    for (size_t i = 0; i < WK_COUNT(forms); i++) {
        const char *mods = scratch_folder();
        succeeds(run_shell("cp -r '%s' '%s'", forms[i], mods));
        close_world(open_with_lamp(text_of("plugins.folder=%s", mods)));
        close_world(open_with_lamp(text_of("plugins.load=%s", forms[i])));
    }
}

static void code_content_and_defaults_upgrade_and_leave_together(void **state)
{
    (void)state;
    const char *first = zip_of(lantern_folder(1));
    test_world *world = open_with_lamp(text_of("plugins.load=%s", first));
    ask(world, "plugin load %s", zip_of(lantern_folder(2)));
    assert_lantern(world, 2);
    ask(world, "step 2");
    assert_glows(world, 5);

    ask(world, "plugin unload lantern");
    assert_contains(refusal(world, "spawn Lamp 0 0 0"), "no role named");
    refusal(world, "lantern");
    ask(world, "step 2");
    ask(world, "plugin load %s", first);
    assert_lantern(world, 1);
    ask(world, "step 1");
    assert_glows(world, 6);
    close_world(world);
}

static void the_operators_settings_beat_a_mods_defaults(void **state)
{
    (void)state;
    test_world *world = open_world("lantern.oil=7", text_of("plugins.load=%s", lantern_folder(1)));
    assert_int_equal(number_at(ask(world, "lantern"), "oil"), 7);
    close_world(world);
}

static void a_running_mod_outlasts_its_files_and_the_temporary_folder(void **state)
{
    (void)state;
    const char *temporary = scratch_folder();
    const char *mod = lantern_folder(1);
    setenv("TMPDIR", temporary, 1);
    test_world *world = open_with_lamp(text_of("plugins.load=%s", mod));
    succeeds(run_shell("rm -r '%s/Server' '%s'/wildkin-*", mod, temporary));
    ask(world, "pack reload");
    unsetenv("TMPDIR");
    ask(world, "spawn Lamp 0 0 0");
    close_world(world);
}

/* Version 2, after Python statements have changed its zip `z` or, later, its bytes `b`. */
static const char *spoilt_zip(const char *entries, const char *bytes)
{
    const char *zip = zip_of(lantern_folder(2));
    const char *script = text_of("import sys, zipfile\n"
                                 "with zipfile.ZipFile(sys.argv[1], 'a', 8) as z: %s\n"
                                 "b = bytearray(open(sys.argv[1], 'rb').read()); %s\n"
                                 "open(sys.argv[1], 'wb').write(b)\n",
                                 entries, bytes);
    succeeds(run_shell("python3 '%s' '%s'", write_file(scratch_folder(), "spoil.py", script), zip));
    return zip;
}

static const char *with_file(const char *name, const char *text)
{
    const char *mod = lantern_folder(2);
    write_file(mod, name, quoted(text));
    return zip_of(mod);
}

static const char *with_code(const char *file, const char *then)
{
    const char *mod = lantern_folder(2);
    succeeds(run_shell("cd '%s/plugins' && cp '%s' lantern.so && %s", mod, file, then));
    return zip_of(mod);
}

#define SET_LAST_SIZE(size)                                                                        \
    "i = b.rindex(b'PK\\1\\2'); b[i + 24:i + 28] = (" size ").to_bytes(4, 'little')"

static void a_bad_zip_is_refused_with_its_cause_and_the_running_version_stays(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {spoilt_zip("pass", "b = b[:len(b) // 2]"), "is cut short or damaged"},
        {spoilt_zip("z.writestr('Server/a.json', 'unspoilt', 0)", "b[b.index(b'unspoilt')] = 0"),
         "Server/a.json is damaged"},
        {spoilt_zip("z.writestr('plugins/../../x.so', '')", "pass"), "lies outside"},
        {spoilt_zip("z.writestr('..\\\\x', '')", "pass"), "lies outside"},
        {spoilt_zip("z.writestr('/x', '')", "pass"), "lies outside"},
        {spoilt_zip("z.writestr('big', 'x')", SET_LAST_SIZE("1 << 30")), "may unpack to 256 MB"},
        {spoilt_zip("z.writestr('big', bytes(1 << 20))", SET_LAST_SIZE("10")), "big "},
        {with_code(TEST_MOD("lantern_2"),
                   "printf '\\010' | dd of=lantern.so bs=1 seek=18 conv=notrunc"),
         "plugins/lantern.so was built for another kind of processor"},
        {with_code(TEST_MOD("flawed_newer_sdk"), "true"), "was built for SDK 1.99"},
        {with_code(TEST_MOD("lantern_2"), "cp lantern.so twin.so"), "the plugin lantern twice"},
        {with_code(TEST_MOD("lantern_1"), "true"), "a role in use would stop running"},
        {with_file("manifest.json", "{\n'Name': 'Lantern' 'Version': '2'}"), "manifest.json:2:"},
        {with_file("manifest.json", "{'Version': '2.0.0'}"), "needs a Name"},
        {with_file("manifest.json", "{'Name': 'Lantern', 'Version': 'two'}"), "Version must be"},
        {with_file("manifest.json", "{'Name': 'L', 'Dependencies': {'A:B': 'newest'}}"),
         "A:B needs a range"},
        {with_file("defaults.ini", "[lantern]\noil = plenty\n"), "defaults.ini:2"},
        {with_file("Server/NPC/Roles/Lamp.json", "{"), "Lamp.json:1"},
    };
    test_world *world = open_with_lamp(text_of("plugins.load=%s", lantern_folder(1)));
    uint64_t before = hash_of(world);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_contains(refusal(world, "plugin load %s", cases[i][0]), cases[i][1]);
        assert_lantern(world, 1);
        assert_int_equal(hash_of(world), before);
    }
    close_world(world);
}

static const char *wick(const char *version)
{
    return write_manifest(scratch_folder(), "Wick", version, "");
}

static const char *lantern_with(const char *dependencies)
{
    return write_manifest(lantern_folder(1), "Lantern", "1.0.0", dependencies);
}

static void a_dependency_is_held_to_its_range_from_both_sides(void **state)
{
    (void)state;
    const char *lantern = lantern_with(", 'Dependencies': {'Acme:Wick': '^1.2', 'Hytale:NPC': '*', "
                                       "'Wildkin:Core': '>=1'}");
    test_world *world = open_default_world();
    assert_contains(refusal(world, "plugin load %s", lantern), "needs Acme:Wick ^1.2, and no such");
    ask(world, "plugin load %s", wick("1.1.9"));
    assert_contains(refusal(world, "plugin load %s", lantern),
                    "mod lantern 1.0.0 needs Acme:Wick ^1.2, and version 1.1.9 is loaded");
    ask(world, "plugin load %s", wick("1.10.0"));
    ask(world, "plugin load %s", lantern);
    assert_contains(refusal(world, "plugin load %s", wick("2.0.0")), "^1.2, and version 2.0.0");
    assert_contains(refusal(world, "plugin unload Acme:Wick"), "lantern 1.0.0 needs Acme:Wick");
    assert_string_equal(listed(world, "Acme:Wick", "version"), "1.10.0");
    close_world(world);
}

static void an_optional_dependency_may_be_absent_but_not_of_another_version(void **state)
{
    (void)state;
    test_world *world = open_with_lamp(
        text_of("plugins.load=%s", lantern_with(", 'OptionalDependencies': {'Acme:Wick': '2.x'}")));
    assert_contains(refusal(world, "plugin load %s", wick("1.0.0")), "2.x, and version 1.0.0");
    ask(world, "plugin load %s", wick("2.1.0"));
    ask(world, "plugin unload Acme:Wick");
    close_world(world);
}

static void in_a_mods_folder_a_mod_waits_for_its_dependency(void **state)
{
    (void)state;
    const char *mods = scratch_folder();
    copy_to(zip_of(lantern_with(", 'Dependencies': {'Acme:Wick': '*'}")), mods, "lantern.zip");
    test_world *world = open_world(text_of("plugins.folder=%s", mods));
    assert_string_equal(listed(world, "lantern", "status"), "waiting");
    ask(world, "plugin load %s", wick("1.0.0"));
    assert_lantern(world, 1);
    close_world(world);
}

static void only_the_ways_that_load_code_run_a_zips_code(void **state)
{
    (void)state;
    static const char *const uses[] = {"check $mod", "check $(dirname $mod)", "batch --pack $mod",
                                       "batch --set assets.pack=$mod", "elements --pack $mod"};
    const char *mark = text_of("%s/ran", scratch_folder());
    const char *holder = scratch_folder();
    succeeds(run_shell("cp -r '%s' '%s/lantern'", lantern_folder(1), holder));
    const char *forms[] = {zip_of(lantern_folder(1)), text_of("%s/lantern", holder)};
    for (size_t form = 0; form < WK_COUNT(forms); form++) {
        const char *program = text_of("mod='%s'; echo 'pack reload' | LANTERN_RAN='%s' '%s'",
                                      forms[form], mark, PROGRAM);
        for (size_t i = 0; i < WK_COUNT(uses); i++) {
            assert_in_range(run_shell("%s %s", program, uses[i]).status, 0, 1);
            assert_int_not_equal(access(mark, F_OK), 0);
        }
        succeeds(run_shell("%s batch --plugin $mod", program));
        assert_int_equal(unlink(mark), 0);
    }
}

static void a_journal_replays_mods_and_replacements(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *commands = text_of("spawn Lamp 0 0 0\nstep 3\nplugin load %s\nstep 3\n"
                                   "plugin unload flock\nstep 3\nplugin load %s\nstep 3\n"
                                   "plugin unload boids\nplugin unload lantern\nstep 3\n",
                                   zip_of(lantern_folder(2)), TEST_MOD("greeter_boids"));
    write_file(folder, "commands", commands);
    succeeds(run_shell("cd '%s' && '%s' batch commands --set journal.folder=. --plugin '%s' "
                       "--set journal.checkpoint=1 --plugin '%s'",
                       folder, PROGRAM, lantern_folder(1), TEST_MOD("greeter_flock")));
    succeeds(run_shell("cd '%s' && '%s' replay *.journal", folder, PROGRAM));
}

static void the_package_step_builds_a_zip_that_loads(void **state)
{
    (void)state;
    test_world *world =
        open_world("plugins.load=" BINARY_DIR "/sdk/examples/hunger/package/hunger.zip");
    ask(world, "spawn Goat 0 0 0");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_or_zip_arrives_whole_by_every_way_in),
        cmocka_unit_test(code_content_and_defaults_upgrade_and_leave_together),
        cmocka_unit_test(the_operators_settings_beat_a_mods_defaults),
        cmocka_unit_test(a_running_mod_outlasts_its_files_and_the_temporary_folder),
        cmocka_unit_test(a_bad_zip_is_refused_with_its_cause_and_the_running_version_stays),
        cmocka_unit_test(a_dependency_is_held_to_its_range_from_both_sides),
        cmocka_unit_test(an_optional_dependency_may_be_absent_but_not_of_another_version),
        cmocka_unit_test(in_a_mods_folder_a_mod_waits_for_its_dependency),
        cmocka_unit_test(only_the_ways_that_load_code_run_a_zips_code),
        cmocka_unit_test(a_journal_replays_mods_and_replacements),
        cmocka_unit_test(the_package_step_builds_a_zip_that_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
