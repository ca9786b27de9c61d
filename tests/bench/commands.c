#include "bench.h"
#include "wilds.h"

#include <stdio.h>
#include <string.h>

enum { NPCS = 10000, RUNS = 5 };

/* `before` runs ahead of each timing, and is not counted. */
static void measure(test_world *world, const char *before, const char *command)
{
    double costs[RUNS];
    size_t size = 0;
    for (int i = 0; i < RUNS; i++) {
        ask(world, "%s", before);
        double start = cpu_seconds();
        const char *reply = wk_host_command(host_of(world), command);
        costs[i] = (cpu_seconds() - start) * 1000;
        assert_contains(reply, "{\"ok\":true");
        size = strlen(reply);
    }
    printf("%-36s %7.1f ms of processor time, %8.1f KB\n", command, median(costs, RUNS),
           (double)size / 1000);
}

void bench_commands(void)
{
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, NPCS);
    ask(world, "step %d", 2 * WK_TICKS_PER_SECOND);
    measure(world, "step", "list");
    measure(world, "step", "positions -9 -9 999 999 limit 10000");
    measure(world, "pack reload", "pack problems");
    close_world(world);
}
