/* What an open inspector costs the server. Twin worlds take turns, a second each, and one of them
 * also answers all that the page asks in a second. HTTP itself is measured by `clients`. */
#include "bench.h"
#include "wilds.h"

#include <stdio.h>

enum { NPCS = 10000, WARM_UP_TICKS = 90, SECONDS = 21, TICKS = 30 };

typedef struct view {
    const char *name;
    const char *positions;
    int rate; /* answers a second, as the page chooses for that many in view */
} view;

static void answer(test_world *world, const char *line)
{
    assert_contains(wk_host_command(host_of(world), line), "\"ok\":true");
}

static double run_second(test_world *world, const view *page, int first_tick)
{
    enum { RECORDING_RATE = 10, STATS_RATE = 2 };
    double start = cpu_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        wk_host_update(host_of(world));
        if (page && tick % (TICKS / page->rate) == 0) {
            answer(world, page->positions);
        }
        if (page && tick % (TICKS / RECORDING_RATE) == 0) {
            answer(world,
                   text_of("recording 1 since %d", first_tick + tick - TICKS / RECORDING_RATE));
        }
        if (page && tick % (TICKS / STATS_RATE) == 0) {
            answer(world, "stats");
        }
    }
    return (cpu_seconds() - start) / TICKS;
}

static test_world *open_crowd(void)
{
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, NPCS);
    ask(world, "step %d", WARM_UP_TICKS);
    ask(world, "resume");
    return world;
}

static void compare(const view *page)
{
    test_world *alone = open_crowd();
    test_world *watched = open_crowd();
    double costs[SECONDS];
    double ratios[SECONDS];
    for (int second = 0; second < SECONDS; second++) {
        costs[second] = run_second(alone, NULL, 0);
        ratios[second] = run_second(watched, page, WARM_UP_TICKS + second * TICKS) / costs[second];
    }
    assert_int_equal(hash_of(alone), hash_of(watched));
    printf("%s, %.0f in view: %.2f ms a tick alone, %+.1f%% with the page; the same hash\n",
           page->name, number_at(ask(watched, "%s", page->positions), "total"),
           median(costs, SECONDS) * 1000, (median(ratios, SECONDS) - 1) * 100);
    close_world(alone);
    close_world(watched);
}

void bench_inspector(void)
{
    compare(&(view){"as it opens", "positions 0 0 80 64 limit 1500", 15});
    compare(&(view){"zoomed out", "positions -500 -500 500 500 limit 1500", 2});
}
