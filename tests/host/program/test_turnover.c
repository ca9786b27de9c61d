/* Players and NPCs come and go, with never a reload between, and leave nothing behind. */
#include "wilds.h"

#include <malloc.h>

/* The allocator counts its caches as in use, and the latest names are remembered. */
enum { SLACK_BYTES = 300 * 1024 };

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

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
    test_world *world = open_world(WILDS_PACK);
    watch_in_turn(world, 50);
    size_t heap = heap_in_use();
    watch_in_turn(world, 400);
    assert_in_range(heap_in_use(), 0, heap + SLACK_BYTES);
    close_world(world);
}

static void visit_in_turn(test_world *world, int count)
{
    for (int i = 0; i < count; i++) {
        ask(world, "player guest 0 0 0");
        ask(world, "remove guest");
        ask(world, "step 1");
        ask(world, "events");
    }
}

static void only_the_latest_players_who_left_are_remembered(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    ask(world, "player keeper 9 0 0");
    ask(world, "damage keeper 1");
    visit_in_turn(world, 2500);
    size_t heap = heap_in_use();
    visit_in_turn(world, 8000);
    assert_in_range(heap_in_use(), 0, heap + SLACK_BYTES);
    ask(world, "expect event_of(keeper, \"damaged\") == 1");
    ask(world, "expect event_of(guest, \"player_joined\") == 1");
    close_world(world);
}

static void a_huge_reply_is_not_kept(void **state)
{
    (void)state;
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, 2000);
    size_t heap = heap_in_use();
    ask(world, "list");
    ask(world, "pause");
    assert_in_range(heap_in_use(), 0, heap + SLACK_BYTES);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_ends_with_its_npc),
        cmocka_unit_test(only_the_latest_players_who_left_are_remembered),
        cmocka_unit_test(a_huge_reply_is_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
