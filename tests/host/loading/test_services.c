/* Needs name services, so a mod can stand in for a shipped plugin. */
#include "mods.h"

#define REPLACES "which replaces the shipped plugin flock"

static bool has_shipped_flock(test_world *world)
{
    return strcmp(listed(world, "flock", "status"), "active") == 0 &&
           strstr(listed(world, "flock", "path"), "/wildkin/plugins/flock.so");
}

static void check_replaced(test_world *world, const char *mod, const char *command)
{
    assert_int_equal(count_in(log_of(world), REPLACES), 1);
    assert_false(has_shipped_flock(world));
    assert_string_equal(string_at(ask(world, "%s", command), "from"), mod);
    ask(world, "plugin unload %s", mod);
    assert_true(has_shipped_flock(world));
    close_world(world);
}

static void a_name_or_a_service_replaces_a_shipped_plugin_by_every_way_in(void **state)
{
    (void)state;
    static const char *const mods[][3] = {{TEST_MOD("greeter_flock"), "flock", "greet"},
                                          {TEST_MOD("greeter_boids"), "boids", "boids"},
                                          {TEST_MOD("greeter_herd"), "herd", "herd"}};
    for (size_t i = 0; i < WK_COUNT(mods); i++) {
        const char *folder = scratch_folder();
        copy_to(mods[i][0], folder, "mod.so");
        check_replaced(open_world(text_of("plugins.folder=%s", folder)), mods[i][1], mods[i][2]);
        check_replaced(open_world(text_of("plugins.load=%s", mods[i][0])), mods[i][1], mods[i][2]);
        test_world *world = open_default_world();
        ask(world, "plugin load %s", mods[i][0]);
        check_replaced(world, mods[i][1], mods[i][2]);
    }
}

static void a_replacement_is_guarded_and_the_shipped_plugin_returns(void **state)
{
    (void)state;
    test_world *world = open_world("plugins.guard=true");
    for (int round = 0; round < 2; round++) {
        ask(world, round ? "plugin reload flock" : "plugin load " TEST_MOD("impostor"));
        assert_contains(refusal(world, "crash"), "plugin flock crashed");
        assert_true(has_shipped_flock(world));
        ask(world, "step 1");
    }
    close_world(world);
}

static void two_mods_may_not_provide_one_service(void **state)
{
    (void)state;
    test_world *world = open_world("plugins.load=" TEST_MOD("greeter_boids"));
    assert_string_equal(listed(world, "flock", "status"), "replaced");
    assert_contains(refusal(world, "plugin load " TEST_MOD("greeter_swarm")),
                    "both boids and swarm provide the service \"flock\"");
    close_world(world);
}

static void a_replacement_that_offers_too_little_is_left_out(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    copy_to(TEST_MOD("greeter_hollow"), folder, "hollow.so");
    test_world *world = open_world(text_of("plugins.folder=%s", folder));
    assert_string_equal(listed(world, "hollow", "status"), "failed");
    assert_string_equal(listed(world, "combat", "status"), "active");
    close_world(world);
}

static void a_need_is_met_by_any_provider_of_its_version(void **state)
{
    (void)state;
    test_world *world = open_world(BARE, "plugins.load=" TEST_MOD("greeter_balloon"));
    assert_true(cJSON_IsFalse(json_at(ask(world, "balloon"), "helped")));
    assert_contains(refusal(world, "plugin load " TEST_MOD("greeter_kite")), "kite needs air");
    ask(world, "plugin load " TEST_MOD("greeter_breeze"));
    assert_true(cJSON_IsTrue(json_at(ask(world, "balloon"), "helped")));
    ask(world, "plugin load " TEST_MOD("greeter_kite"));
    assert_contains(refusal(world, "plugin load " TEST_MOD("greeter_glider")),
                    "version 2 of the service \"air\", but version 1 is offered");
    assert_contains(refusal(world, "plugin unload breeze"), "needed by kite");
    close_world(world);
}

static void a_resident_mod_opens_when_loaded_and_may_fault(void **state)
{
    (void)state;
    test_world *world = open_world(BARE, "plugins.guard=true");
    ask(world, "plugin load " TEST_MOD("doorman"));
    ask(world, "plugin load " TEST_MOD("greeter_ash"));
    assert_int_equal(count_in(log_of(world), "the door is open"), 1);
    await_log(world, "doorman is disabled", 1);
    wk_host_update(host_of(world));
    ask(world, "ash");
    close_world(world);
}

static void the_showcase_runs_on_the_example_replacement(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    copy_to(EXAMPLE_MOD("surveyor"), folder, "surveyor.so");
    run_result result = run_shell("'%s' test --set 'plugins.folder=%s' '%s/tests/assets/scenarios'",
                                  PROGRAM, folder, SOURCE_DIR);
    succeeds(result);
    assert_contains(result.out, "villager_far_door");
    assert_int_equal(count_in(result.err, "replaces the shipped plugin block_sensing"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_or_a_service_replaces_a_shipped_plugin_by_every_way_in),
        cmocka_unit_test(a_replacement_is_guarded_and_the_shipped_plugin_returns),
        cmocka_unit_test(two_mods_may_not_provide_one_service),
        cmocka_unit_test(a_replacement_that_offers_too_little_is_left_out),
        cmocka_unit_test(a_need_is_met_by_any_provider_of_its_version),
        cmocka_unit_test(a_resident_mod_opens_when_loaded_and_may_fault),
        cmocka_unit_test(the_showcase_runs_on_the_example_replacement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
