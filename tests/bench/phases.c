#include "bench.h"
#include "wilds.h"

#include <stdio.h>

enum { NPCS = 10000, TICKS = 900 };

static void measure(int threads)
{
    test_world *world = open_world(WILDS_PACK, text_of("server.threads=%d", threads));
    populate_wilds(world, NPCS);
    ask(world, "step %d", TICKS);
    const cJSON *stats = ask(world, "stats");
    const cJSON *phase;
    double total = 0;
    printf("%d thread%s:", threads, threads == 1 ? " " : "s");
    cJSON_ArrayForEach(phase, json_at(stats, "phase_ms"))
    {
        double nanoseconds = phase->valuedouble * 1e6 / NPCS / TICKS;
        printf("  %s %.0f", phase->string, nanoseconds);
        total += nanoseconds;
    }
    printf("  total %.0f\n           tick %.2f ms (median), %.2f ms (p99); %.0f NPCs at the end\n",
           total, number_at(stats, "tick_ms.median"), number_at(stats, "tick_ms.p99"),
           number_at(stats, "npcs"));
    close_world(world);
}

void bench_phases(void)
{
    measure(1);
    measure(2);
}
