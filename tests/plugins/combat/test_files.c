/* Attack files that are wrong, endless, or edited while they run. */
#include "harness.h"

static const char *write_attack(const char *pack, const char *steps)
{
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Files'}"));
    write_file(pack, "Server/Item/RootInteractions/Move.json",
               quoted(text_of("{'Interactions': [%s]}", steps)));
    return pack;
}

static test_world *start_attack(const char *pack)
{
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "player hero 0 0 0");
    ask(world, "attack hero Move");
    return world;
}

static bool is_attacking(test_world *world)
{
    return !cJSON_IsNull(json_at(ask(world, "get hero"), "entity.attack"));
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{'Type': 'Simple', 'RunTme': 1}", "did you mean \"RunTime\""},
        {"{'Type': 'Selectr'}", "did you mean \"Selector\""},
        {"{'RunTime': 1}", "needs a \"Type\""},
        {"{'Type': 'Selector', 'Selector': {'Id': 'Cone'}}", "Horizontal"},
        {"{'Type': 'Charging', 'Next': {'soon': {'Type': 'Simple'}}}", "not a number of seconds"},
        {"{'Type': 'Chaining', 'Next': []}", "must not be empty"},
        {"'Never_Written'", "the default attack stands in"},
        {"7", "must be"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result result =
            run_shell(PROGRAM " check --strict %s", write_attack(scratch_folder(), cases[i][0]));
        assert_int_equal(result.status, 1);
        assert_contains(result.out, cases[i][1]);
        assert_contains(result.out, "Move.json");
    }
}

static void keys_for_clients_draw_no_warning(void **state)
{
    (void)state;
    const char *pack = write_attack(
        scratch_folder(),
        "{'Type': 'Simple', 'Camera': {}, 'Effects': {'Trails': [], 'MovementEffects': {}}}");
    assert_int_equal(run_shell(PROGRAM " check --strict %s", pack).status, 0);
}

static void endless_attacks_are_cut_short(void **state)
{
    (void)state;
    static const char *const loops[] = {
        "{'Type': 'Simple', 'Next': 'Loop'}",
        "{'Type': 'Simple', 'RunTime': 0.1, 'Next': 'Loop'}",
        "{'Type': 'Serial', 'Interactions': ['Loop', 'Loop']}",
        "{'Type': 'Parallel', 'Interactions': ['Move', 'Move']}",
        "{'Type': 'Repeat', 'Repeat': 2000000000, 'ForkInteractions': {'Interactions': []}}",
    };
    for (size_t i = 0; i < WK_COUNT(loops); i++) {
        const char *pack = write_attack(scratch_folder(), "'Loop'");
        write_file(pack, "Server/Item/Interactions/Loop.json", quoted(loops[i]));
        test_world *world = start_attack(pack);
        ask(world, "step %d", 60 * WK_TICKS_PER_SECOND);
        assert_false(is_attacking(world));
        close_world(world);
    }
}

static void projectiles_do_not_multiply_without_end(void **state)
{
    (void)state;
    const char *shot = "{'Type': 'Projectile', 'Config': 'Cluster'}";
    const char *pack = write_attack(scratch_folder(), text_of("%s, %s, %s", shot, shot, shot));
    /* Launched with no speed, each falls straight to the ground. */
    write_file(pack, "Server/ProjectileConfigs/Cluster.json",
               quoted("{'LaunchForce': 0, 'Physics': {'Gravity': 1000},"
                      " 'Interactions': {'ProjectileMiss': 'Move'}}"));
    test_world *world = start_attack(pack);
    double most = 0;
    for (int tick = 0; tick < 20; tick++) {
        ask(world, "step 1");
        double total = number_at(ask(world, "projectiles 0 0 0 0"), "total");
        assert_true(total <= 10000);
        most = total > most ? total : most;
    }
    assert_true(most > 9000);
    close_world(world);
}

static void a_running_attack_takes_up_an_edit(void **state)
{
    (void)state;
    const char *steps =
        "{'Type': 'Simple', 'RunTime': 1}, {'Type': 'ChangeStat', 'StatModifiers': {'Health': %d}}";
    const char *pack = write_attack(scratch_folder(), text_of(steps, -1));
    test_world *world = start_attack(pack);
    write_attack(pack, text_of(steps, -10));
    ask(world, "pack reload");
    ask(world, "step 31");
    assert_false(is_attacking(world));
    assert_float_equal(number_at(ask(world, "get hero"), "entity.health"), 90, 0);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(keys_for_clients_draw_no_warning),
        cmocka_unit_test(endless_attacks_are_cut_short),
        cmocka_unit_test(projectiles_do_not_multiply_without_end),
        cmocka_unit_test(a_running_attack_takes_up_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
