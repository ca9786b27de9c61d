/* Going back to an older mod or role, and forward again, loses nothing. */
#include "wilds.h"

#define OLD TEST_MOD("vault_1")
#define NEW TEST_MOD("vault_2")

static const char *components_of(test_world *world, const char *who)
{
    char *printed = cJSON_PrintUnformatted(json_at(ask(world, "get %s", who), "entity.components"));
    const char *text = text_of("%s", printed);
    cJSON_free(printed);
    return text;
}

static test_world *open_with_vault(void)
{
    test_world *world = open_world("plugins.load=" NEW);
    ask(world, "vault build");
    return world;
}

static void an_older_build_keeps_every_kind_of_field_through_saves(void **state)
{
    (void)state;
    const char *file = text_of("save.file=%s/world.db", scratch_folder());
    test_world *world = open_world(file, "plugins.load=" NEW);
    ask(world, "vault build");
    uint64_t hash = hash_of(world);
    const char *before = components_of(world, "vault");
    close_world(world);

    const char *const between[] = {"plugins.load=" OLD, "plugins.load=", "plugins.load=" OLD};
    for (size_t i = 0; i < WK_COUNT(between); i++) {
        world = open_world(file, between[i]);
        assert_lacks(components_of(world, "vault"), "Keep Out");
        close_world(world);
    }

    world = open_world(file, "plugins.load=" NEW);
    assert_string_equal(components_of(world, "vault"), before);
    assert_int_equal(hash_of(world), hash);
    close_world(world);
    assert_int_equal(run_shell("grep -q kept:vault %s", strchr(file, '=') + 1).status, 1);
}

static void an_older_build_keeps_them_through_reloads(void **state)
{
    (void)state;
    test_world *world = open_with_vault();
    uint64_t hash = hash_of(world);
    for (int i = 0; i < 2; i++) {
        ask(world, "plugin load " OLD);
        assert_int_not_equal(hash_of(world), hash);
        ask(world, "plugin load " NEW);
        assert_int_equal(hash_of(world), hash);
    }
    close_world(world);
}

static void what_the_older_build_changed_stays_changed(void **state)
{
    (void)state;
    test_world *world = open_with_vault();
    ask(world, "plugin load " OLD);
    ask(world, "vault rob vault");
    ask(world, "plugin load " NEW);
    const char *now = components_of(world, "vault");
    assert_contains(now, quoted("'gold':0,'debt':1099511627876,'door':{'open':true,'width':1.5}"));
    assert_contains(now, quoted("'metal':'Iron','traps':['Darts','Gas']"));
    assert_contains(now, quoted("[{'kind':'Ring','count':1,'polish':12},"
                                "{'kind':'Ring','count':1,'polish':13},"
                                "{'kind':'Crown','count':2,'polish':14},"
                                "{'kind':'Spoon','count':1,'polish':1}]"));
    close_world(world);
}

static void kept_values_go_with_their_row(void **state)
{
    (void)state;
    test_world *world = open_with_vault();
    const char *file = text_of("%s/world.db", scratch_folder());
    ask(world, "plugin load " OLD);
    ask(world, "save %s", file);
    assert_int_equal(run_shell("grep -q 'Keep Out' %s", file).status, 0);
    ask(world, "vault rebuild vault");
    ask(world, "save %s", file);
    assert_int_equal(run_shell("grep -q 'Keep Out' %s", file).status, 1);
    ask(world, "plugin load " NEW);
    assert_lacks(components_of(world, "vault"), "Keep Out");
    close_world(world);
}

static void assert_arrived(test_world *world, const char *who, double sealed_at)
{
    const cJSON *entity = json_at(ask(world, "get %s", who), "entity");
    assert_int_equal(number_at(entity, "components.vault.sealed_at"), sealed_at);
    assert_string_equal(string_at(entity, "components.vault.heir"), string_at(entity, "id"));
}

static void kept_ids_and_moments_follow_a_parcel(void **state)
{
    (void)state;
    test_world *world = open_with_vault();
    ask(world, "plugin load " OLD);
    ask(world, "vault pack vault");
    ask(world, "plugin load " NEW);
    assert_arrived(world, "vault", 1040);
    assert_contains(components_of(world, "vault"), "Mithril");
    close_world(world);
}

static void a_parcel_comes_back_whole_from_a_world_with_the_older_build(void **state)
{
    (void)state;
    test_world *home = open_world(WILDS_PACK, "plugins.load=" NEW);
    test_world *away = open_world(WILDS_PACK, "plugins.load=" OLD);
    ask(home, "spawn Sheep 0 0 0 as dolly");
    ask(home, "vault fill dolly");
    ask(away, "step 100");
    ask(away, "import %s", string_at(ask(home, "export dolly"), "parcel"));
    ask(home, "step 7");
    ask(home, "import %s", string_at(ask(away, "export dolly"), "parcel"));
    assert_arrived(home, "dolly", 47);
    assert_contains(components_of(home, "dolly"), "Far From Home");
    close_world(home);
    close_world(away);
}

static const char *write_sentry(const char *pack, bool whole)
{
    const char *wary =
        ", 'Actions': [{'Type': 'TimerStart', 'Name': 'Watch', 'StartValueRange': [3, 3],"
        "  'RestartValueRange': [3, 3]}, {'Type': 'SetFlag', 'Name': 'Armed'},"
        "  {'Type': 'State', 'State': 'Wary'}]},"
        "{'Sensor': {'Type': 'State', 'State': 'Wary'}, 'Instructions': ["
        "  {'Sensor': {'Type': 'Timer', 'Name': 'Watch', 'State': 'Stopped'},"
        "   'Actions': [{'Type': 'SetFlag', 'Name': 'Relieved'}]}]";
    write_file(pack, "Server/NPC/Roles/Sentry.json",
               quoted(text_of("{'Type': 'Generic', 'Appearance': 'Sheep', 'MaxHealth': 9,"
                              " 'NameTranslationKey': 'sentry', 'StartState': 'Idle',"
                              " 'MotionControllerList': [{'Type': 'Walk'}], 'Instructions': ["
                              " {'Sensor': {'Type': 'State', 'State': 'Idle'}%s}]}",
                              whole ? wary : "")));
    return text_of("assets.pack=%s", pack);
}

static bool has_flag(test_world *world, const char *flag)
{
    return cJSON_IsTrue(json_at(ask(world, "get sentry"), text_of("entity.flags.%s", flag)));
}

static void a_role_gets_back_its_flags_timers_and_state(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    const char *file = text_of("save.file=%s/world.db", scratch_folder());
    test_world *world = open_world(WILDS_PACK, write_sentry(pack, true), file);
    ask(world, "spawn Sentry 0 0 0 as sentry");
    ask(world, "step 90");
    close_world(world);

    world = open_world(WILDS_PACK, write_sentry(pack, false), file);
    ask(world, "step 200");
    assert_string_equal(string_at(ask(world, "get sentry"), "entity.state"), "Idle.Default");
    close_world(world);

    world = open_world(WILDS_PACK, write_sentry(pack, true), file);
    assert_true(has_flag(world, "Armed"));
    ask(world, "step 10");
    assert_string_equal(string_at(ask(world, "get sentry"), "entity.state"), "Wary.Default");
    assert_false(has_flag(world, "Relieved"));
    ask(world, "step 60");
    assert_true(has_flag(world, "Relieved"));
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_build_keeps_every_kind_of_field_through_saves),
        cmocka_unit_test(an_older_build_keeps_them_through_reloads),
        cmocka_unit_test(what_the_older_build_changed_stays_changed),
        cmocka_unit_test(kept_values_go_with_their_row),
        cmocka_unit_test(kept_ids_and_moments_follow_a_parcel),
        cmocka_unit_test(a_parcel_comes_back_whole_from_a_world_with_the_older_build),
        cmocka_unit_test(a_role_gets_back_its_flags_timers_and_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
