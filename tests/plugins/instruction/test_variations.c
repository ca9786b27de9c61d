/* Roles that draw random numbers: one program where that will do, and the same values either way.
 */
#include "../../host/loading/mods.h"

enum { HERD = 60 };

#define DRAW "{'Compute': 'randomInRange(2, 30)'}"
#define WATCH(range) "{'Type': 'Player', 'Range': " range ", 'Filters': [{'Type': 'LineOfSight'}]}"
#define BODY(sensor)                                                                               \
    "'Instructions': [{'Continue': true, 'Sensor': {'Type': 'Flag', 'Name': 'kept'}}, "            \
    "{'Sensor': {'Type': 'And', 'Sensors': [" sensor                                               \
    "]}, 'Actions': [{'Type': 'SetFlag', 'Name': 'near'}]}]"

static const char in_attribute[] = BODY(WATCH(DRAW));
static const char in_parameter[] =
    "'Parameters': {'Reach': {'Value': " DRAW "}}, " BODY(WATCH("{'Compute': 'Reach'}"));
static const char fixed[] = BODY(WATCH("16"));

static test_world *open_herd(const char *pack, const char *role)
{
    write_role(pack, "Doe", role);
    test_world *world = open_world(text_of("assets.pack=%s", pack), "log.level=debug");
    ask(world, "player ann 16 0 0");
    for (int i = 0; i < HERD; i++) {
        ask(world, "spawn Doe 0 0 0 as doe%d", i);
        ask(world, "flag doe%d kept true", i);
    }
    ask(world, "step 2");
    return world;
}

static const char *shown(test_world *world, const char *command, int doe)
{
    return wk_host_command(host_of(world), text_of("%s doe%d", command, doe));
}

static double reach_of(test_world *world, int doe)
{
    return number_at(ask(world, "tree doe%d", doe), "instructions.1.parts.1.values.Range");
}

static void assert_flags_kept(test_world *world)
{
    for (int i = 0; i < HERD; i++) {
        assert_contains(shown(world, "get", i), "\"kept\":true");
    }
}

static void one_program_gives_each_npc_what_a_program_of_its_own_would(void **state)
{
    (void)state;
    test_world *shared = open_herd(scratch_folder(), in_attribute);
    test_world *whole = open_herd(scratch_folder(), in_parameter);
    assert_int_equal(count_in(log_of(shared), "built role:Doe"), 1);
    assert_true(count_in(log_of(whole), "built role:Doe") > 8);
    int near = 0;
    for (int i = 0; i < HERD; i++) {
        double reach = reach_of(shared, i);
        assert_true(reach == reach_of(whole, i));
        assert_int_equal(strstr(shown(shared, "get", i), "\"near\":true") != NULL, reach >= 16);
        near += reach >= 16;
    }
    assert_in_range(near, 1, HERD - 1);
    close_world(shared);
    close_world(whole);
}

static void memory_outlasts_every_edit_of_how_a_role_varies(void **state)
{
    (void)state;
    const char *const edits[] = {in_attribute, in_parameter, fixed, in_parameter, in_attribute};
    const char *pack = scratch_folder();
    test_world *world = open_herd(pack, in_parameter);
    for (size_t i = 0; i < WK_COUNT(edits); i++) {
        write_role(pack, "Doe", edits[i]);
        ask(world, "pack reload");
        ask(world, "step 1");
        assert_flags_kept(world);
    }
    close_world(world);
}

static void a_save_or_parcel_with_memory_for_each_variation_comes_in_whole(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    test_world *old = open_herd(pack, in_parameter);
    double reach = reach_of(old, 1);
    ask(old, "save %s/world.db", pack);
    const char *parcel = text_of("%s", string_at(ask(old, "export doe1"), "parcel"));
    close_world(old);

    write_role(pack, "Doe", in_attribute);
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "import %s", parcel);
    assert_contains(shown(world, "get", 1), "\"kept\":true");
    assert_true(reach_of(world, 1) == reach);
    ask(world, "load %s/world.db", pack);
    assert_flags_kept(world);
    assert_true(reach_of(world, 1) == reach);
    close_world(world);
}

static void a_draw_that_breaks_only_some_variations_is_found_and_passed_over(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    for (int least = -1; least > -40; least--) {
        write_role(pack, "Doe",
                   text_of(BODY(WATCH("{'Compute': 'randomInRange(%d, 40)'}")), least));
        run_result checked = run_shell("'%s' check '%s'", PROGRAM, pack);
        if (strstr(checked.out, "out-of-range")) {
            test_world *world = open_herd(
                pack, text_of(BODY(WATCH("{'Compute': 'randomInRange(%d, 40)'}")), least));
            for (int i = 0; i < HERD; i++) {
                assert_true(reach_of(world, i) > 0);
            }
            close_world(world);
            return;
        }
    }
    fail_msg("check never saw a range below zero");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_program_gives_each_npc_what_a_program_of_its_own_would),
        cmocka_unit_test(memory_outlasts_every_edit_of_how_a_role_varies),
        cmocka_unit_test(a_save_or_parcel_with_memory_for_each_variation_comes_in_whole),
        cmocka_unit_test(a_draw_that_breaks_only_some_variations_is_found_and_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
