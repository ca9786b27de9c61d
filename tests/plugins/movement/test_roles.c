/* Mistakes in a role's movement, and the base pack's own test roles. */
#include "movement_test.h"

#define WALKS "'MotionControllerList': [{'Type': 'Walk'}], "
#define ON_TARGET(motion) "'Instructions': [{'Sensor': {'Type': 'Target'}, " motion "}]"
#define SEEKS(attributes) WALKS ON_TARGET("'BodyMotion': {'Type': 'Seek'" attributes "}")

static void mistakes_are_reported_with_their_fix(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        int status;
        const char *message;
    } cases[] = {
        {SEEKS(", 'StopDistance': 5, 'SlowDownDistance': 2"), 1,
         "error: StopDistance (5) must be at most SlowDownDistance (2)"},
        {SEEKS(", 'StopDistance': 9"), 0,
         "warning: StopDistance (9) must be at most SlowDownDistance (8 by default)"},
        {SEEKS(""), 0, "warning: StopDistance (10 by default)"},
        {"'MotionControllerList': []", 1, "MotionControllerList"},
        {"'MotionControllerList': [{'Type': 'Wlak'}]", 1, "did you mean \"Walk\""},
        {"'MotionControllerList': [{'Type': 'Walk'}, {'Type': 'Walk'}]", 0, "a Name of its own"},
        {WALKS "'InitialMotionController': 'Fly'", 1, "no controller called \"Fly\"; it has Walk"},
        {WALKS "'Instructions': [{'Actions': [{'Type': 'SetMotionController',"
               "'MotionController': 'Run'}]}]",
         1, "no controller called \"Run\""},
        {WALKS "'BreathesInAir': false", 1, "make one of them true"},
        {WALKS "'Instructions': [{'BodyMotion': {'Type': 'TakeOff'}}]", 0, "no Fly controller"},
        {WALKS "'Instructions': [{'Sensor': {'Type': 'Path', 'PathType': 'WorldPath'}}]", 1,
         "add \"Path\""},
        {WALKS "'Instructions': [{'BodyMotion': {'Type': 'Wander', 'MinWalkTime': 3,"
               "'MaxWalkTime': 1}}]",
         1, "MinWalkTime (3) must be at most MaxWalkTime (1)"},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        const char *pack = scratch_folder();
        write_role(pack, "Subject", cases[i].keys);
        run_result result = run_shell(PROGRAM " check '%s'", pack);
        assert_contains(result.out, cases[i].message);
        assert_int_equal(result.status, cases[i].status);
    }
}

static void the_base_packs_test_roles_do_what_they_intend(void **state)
{
    (void)state;
    run_result result = run_shell(
        PROGRAM " test --pack '%s' '" SOURCE_DIR "/tests/plugins/movement/base_pack'", base_pack());
    if (result.status != 0) {
        fail_msg("%s%s", result.out, result.err);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_reported_with_their_fix),
        cmocka_unit_test(the_base_packs_test_roles_do_what_they_intend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
