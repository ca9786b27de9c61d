/* Plugins that are switched off, that lack a library, or that a tool has no use for. */
#include "mods.h"

/* The table in the manual, which docs/layers holds the code to, says what needs what. */
static bool needs(const char *manual, const char *user, const char *wanted)
{
    if (strcmp(user, wanted) == 0) {
        return true;
    }
    const char *row = strstr(manual, text_of("\n| `%s` | ", user));
    assert_non_null(row);
    char *cells = (char *)text_of("%.*s", (int)strcspn(row + 1, "\n") - 1, row + 1);
    char *rest;
    for (char *need = strtok_r(strrchr(cells, '|'), "|, ", &rest); need;
         need = strtok_r(NULL, ", ", &rest)) {
        if (needs(manual, need, wanted)) {
            return true;
        }
    }
    return false;
}

static void check_only_dependents_go(const char *manual, const cJSON *all, const char *name)
{
    const char *showcase = needs(manual, "npc", name) ? "" : SOURCE_DIR "/assets/wilds";
    test_world *world =
        open_world(text_of("plugins.disable=%s", name), text_of("assets.pack=%s", showcase));
    for (const cJSON *plugin = all->child; plugin; plugin = plugin->next) {
        const char *other = string_at(plugin, "name");
        const char *wanted = needs(manual, other, name) ? "disabled" : string_at(plugin, "status");
        assert_string_equal(text_of("%s: %s", other, listed(world, other, "status")),
                            text_of("%s: %s", other, wanted));
    }
    if (*showcase) {
        wk_host_command(host_of(world), "spawn Trout 0 0 0");
        wk_host_command(host_of(world), "spawn Wolf 0 0 0");
        wk_host_command(host_of(world), "spawn Villager 2 0 0");
        ask(world, "player visitor 4 0 0");
    }
    ask(world, "step 30");
    close_world(world);
}

static void switching_off_each_plugin_takes_only_it_and_what_needs_it(void **state)
{
    (void)state;
    const char *manual = strstr(read_file(SOURCE_DIR "/docs/architecture.md"), "| Plugin |");
    test_world *whole = open_default_world();
    const cJSON *all = json_at(ask(whole, "plugin list"), "plugins");
    assert_true(cJSON_GetArraySize(all) > 20);
    for (const cJSON *plugin = all->child; plugin; plugin = plugin->next) {
        check_only_dependents_go(manual, all, string_at(plugin, "name"));
    }
    close_world(whole);
}

static const char *write_tested_pack(void)
{
    const char *pack = write_role(scratch_folder(), "Plain", "'Instructions': []");
    write_file(pack, "plain.scenario", "pack .\nspawn Plain 0 0 0 as a\nexpect health(a) == 20\n");
    return pack;
}

static void check_and_test_load_no_library_for_networks_terminals_or_saves(void **state)
{
    (void)state;
    static const char *const tools[] = {"check", "test"};
    static const char *const libraries[] = {"libnats", "libmicrohttpd", "libedit", "libsqlite"};
    for (size_t i = 0; i < WK_COUNT(tools); i++) {
        run_result result =
            run_shell("LD_DEBUG=files '%s' %s '%s'", PROGRAM, tools[i], write_tested_pack());
        assert_contains(result.out, i ? "1 passed" : "1 role");
        assert_contains(result.err, "libcjson");
        for (size_t library = 0; library < WK_COUNT(libraries); library++) {
            assert_lacks(result.err, libraries[library]);
        }
    }
}

static void a_scenario_that_saves_gets_the_plugin_for_it(void **state)
{
    (void)state;
    const char *pack = write_tested_pack();
    write_file(pack, "plain.scenario",
               "pack .\nspawn Plain 0 0 0 as a\nsave a.save\ndamage a 5\nload a.save\n"
               "expect health(a) == 20\n");
    succeeds(run_shell("cd '%s' && '%s' test .", pack, PROGRAM));
}

/* An installation in which web was not built, and the library that save links has gone. */
static const char *install_without_libraries(void)
{
    const char *prefix = scratch_folder();
    succeeds(run_shell(
        "cd '%1$s' && mkdir bin lib && cp '%2$s' bin && cp -a '%3$s'/lib/libwildkin.so* lib && "
        "cp -r '%3$s/lib/wildkin' lib && ln -s '%3$s/share' . && cd lib/wildkin/plugins && "
        "rm -f web.so && LC_ALL=C sed -i 's/libsqlite3\\.so/libabsent3.so/' save.so",
        prefix, PROGRAM, BINARY_DIR));
    return text_of("LD_LIBRARY_PATH='%1$s/lib' '%1$s/bin/wildkin'", prefix);
}

static void a_plugin_without_its_library_is_left_out_and_says_so_once_when_asked_for(void **state)
{
    (void)state;
    skip_without(access(BINARY_DIR "/lib/wildkin/plugins/save.so", F_OK) == 0, "the plugin save");
    const char *program = install_without_libraries();
    run_result unasked = run_shell("echo step | %s batch", program);
    succeeds(unasked);
    assert_lacks(unasked.err, "left out");

    run_result asked =
        run_shell("echo 'save x' | %s batch --set web.port=1 --set web.token=x", program);
    assert_int_equal(count_in(asked.err, "left out"), 1);
    assert_contains(asked.err, "needs libmicrohttpd>=");
    assert_contains(asked.out, "plugin save is left out");
    assert_contains(asked.out, "libabsent3.so");
    assert_contains(run_shell("%s ctl list", program).err, "plugin web is left out");
    succeeds(run_shell("%s test '%s'", program, write_tested_pack()));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switching_off_each_plugin_takes_only_it_and_what_needs_it),
        cmocka_unit_test(check_and_test_load_no_library_for_networks_terminals_or_saves),
        cmocka_unit_test(a_scenario_that_saves_gets_the_plugin_for_it),
        cmocka_unit_test(a_plugin_without_its_library_is_left_out_and_says_so_once_when_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
