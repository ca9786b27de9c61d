#include "bench.h"
#include "wilds.h"

#include <stdio.h>

enum { NPCS = 10000, MOTHS = 1000, RELOADS = 21, TICKS_BETWEEN = 5 };

/* The whole command: copy, checks, trial load, starting every plugin afresh, and the swap. */
static void measure(test_world *world, const char *plugin)
{
    double pauses[RELOADS];
    for (int i = 0; i < RELOADS; i++) {
        ask(world, "step %d", TICKS_BETWEEN);
        double start = wall_seconds();
        ask(world, "plugin reload %s", plugin);
        pauses[i] = (wall_seconds() - start) * 1000;
    }
    double middle = median(pauses, RELOADS);
    printf("%-12s %.1f ms (median), %.1f ms (worst): %.2f of a tick\n", plugin, middle,
           pauses[RELOADS - 1], middle / 1000 / WK_TICK_SECONDS);
}

void bench_reload(void)
{
    test_world *world = open_world(WILDS_PACK, "assets.pack=" SOURCE_DIR "/sdk/examples/orbit/pack",
                                   "plugins.load=" EXAMPLE_MOD("orbit"), "plugins.guard=true",
                                   "plugins.watch=true", "server.threads=2");
    populate_wilds(world, NPCS - MOTHS);
    for (int i = 0; i < MOTHS; i++) {
        ask(world, "spawn Moth %d 0 %d", i % 32 * 8, -100 - i / 32 * 8);
    }
    ask(world, "step %d", 2 * WK_TICKS_PER_SECOND);
    measure(world, "orbit");
    measure(world, "instruction");
    close_world(world);
}
