/* One command for many entities. */
#include "wilds.h"

static int open_pasture(void **state)
{
    test_world *world = open_world(WILDS_PACK);
    ask(world, "spawn Sheep 0 0 0 as Clover flock 3");
    ask(world, "spawn Sheep 100 0 0 as Thistle");
    ask(world, "spawn Wolf 104 0 0 as Ash");
    ask(world, "player Ada 101 0 0");
    *state = world;
    return 0;
}

static int close_pasture(void **state)
{
    close_world(*state);
    return 0;
}

static int selected_by(test_world *world, const char *selector)
{
    return (int)number_at(ask(world, "get %s", selector), "selected");
}

static void selectors_match_by_role_flock_and_radius(void **state)
{
    test_world *world = *state;
    assert_int_equal(selected_by(world, "@all"), 5);
    assert_int_equal(selected_by(world, "@ROLE:sheep"), 4);
    assert_int_equal(selected_by(world, "@flock:Clover"), 3);
    const char *flock = text_of("%s", string_at(ask(world, "get Clover"), "entity.flock.id"));
    assert_int_equal(selected_by(world, text_of("@flock:%s", flock)), 3);
    assert_int_equal(selected_by(world, "@at:100,0,0,4"), 2);
    assert_int_equal(selected_by(world, "@at:100,0,0,3.9"), 1);
    assert_int_equal(selected_by(world, "@near:Ada,10"), 2);
    assert_string_equal(string_at(ask(world, "get @near:Ash,10"), "results.0.entity.label"),
                        "Thistle");
    assert_int_equal(selected_by(world, "@role:Sheep@near:Ada,10"), 1);
}

static void a_command_runs_for_each_match(void **state)
{
    test_world *world = *state;
    double health = number_at(ask(world, "get Clover"), "entity.health");
    ask(world, "damage @flock:Clover 1 by Ash");
    assert_true(number_at(ask(world, "get @flock:Clover"), "results.2.entity.health") ==
                health - 1);
    assert_true(number_at(ask(world, "get Thistle"), "entity.health") == health);
    ask(world, "damage Thistle 1 by @role:Wolf");
    assert_true(number_at(ask(world, "get Thistle"), "entity.health") == health - 1);
    ask(world, "remove @role:Sheep");
    ask(world, "step 5");
    assert_int_equal(number_at(ask(world, "stats"), "npcs"), 1);
    assert_int_equal(number_at(ask(world, "stats"), "flocks"), 0);
}

static void one_refusal_undoes_the_rest(void **state)
{
    test_world *world = *state;
    void *twin;
    open_pasture(&twin);
    ask(world, "kill Thistle");
    ask(twin, "kill Thistle");
    ask(world, "events");
    assert_contains(refusal(world, "kill @role:Sheep"), "is dead; nothing has changed");
    assert_true(hash_of(world) == hash_of(twin));
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "events"), "events")), 0);
    ask(world, "step 60");
    ask(twin, "step 60");
    assert_true(hash_of(world) == hash_of(twin));
    assert_int_equal(number_at(ask(world, "kill @role:Sheep@alive"), "selected"), 3);
    close_pasture(&twin);
}

static void a_wrong_selector_is_explained(void **state)
{
    test_world *world = *state;
    assert_contains(refusal(world, "kill @rol:Wolf"), " @role:ROLE ");
    assert_contains(refusal(world, "kill @"), "no selector named");
    assert_contains(refusal(world, "kill @role:Goat"), "@role:Goat matches nobody");
    assert_contains(refusal(world, "kill @near:Ash"), "@near:WHO,RADIUS: RADIUS is missing");
    assert_contains(refusal(world, "kill @flock:Ada"), "is in no flock");
    assert_contains(refusal(world, "target @all @role:Wolf"), "takes one selector");
    assert_string_equal(string_at(ask(world, "help @at"), "selectors.0.usage"), "@at:X,Y,Z,RADIUS");
}

static void a_journal_replays_selectors_and_their_undoing(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_world(WILDS_PACK, text_of("journal.folder=%s", folder));
    ask(world, "spawn Sheep 0 0 0 flock 3");
    ask(world, "spawn Sheep 9 0 0 as Thistle");
    ask(world, "step 40");
    ask(world, "damage @all 1");
    ask(world, "kill Thistle");
    refusal(world, "kill @all");
    ask(world, "step 40");
    close_world(world);
    run_result replayed = run_shell(PROGRAM " replay $(ls -d %s/* | head -1)", folder);
    assert_string_equal(replayed.err, "");
    assert_int_equal(replayed.status, 0);
}

#define IN_PASTURE(test) cmocka_unit_test_setup_teardown(test, open_pasture, close_pasture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_PASTURE(selectors_match_by_role_flock_and_radius),
        IN_PASTURE(a_command_runs_for_each_match),
        IN_PASTURE(one_refusal_undoes_the_rest),
        IN_PASTURE(a_wrong_selector_is_explained),
        cmocka_unit_test(a_journal_replays_selectors_and_their_undoing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
