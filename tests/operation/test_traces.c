/* An operator who watches one NPC after another, with never a reload between. */
#include "wilds.h"

#include <malloc.h>

static void watch_in_turn(test_world *world, int count)
{
    for (int i = 0; i < count; i++) {
        ask(world, "spawn Sheep 0 0 0 as watched");
        ask(world, "trace watched");
        ask(world, "step 50");
        ask(world, "trace watched %s", i % 2 ? "off" : "");
        ask(world, "remove watched");
        ask(world, "events");
    }
}

static void a_trace_ends_with_its_npc(void **state)
{
    (void)state;
    enum { SLACK_BYTES = 32 * 1024 };
    test_world *world = open_world(WILDS_PACK);
    watch_in_turn(world, 50);
    size_t heap = mallinfo2().uordblks;
    watch_in_turn(world, 400);
    assert_in_range(mallinfo2().uordblks, 0, heap + SLACK_BYTES);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trace_ends_with_its_npc)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
