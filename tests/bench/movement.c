/* What path finding and walking cost. */
#include "bench.h"

#include <stdio.h>

#define MOVEMENT_PACK ("assets.pack=" SOURCE_DIR "/tests/plugins/movement/scenarios/pack")

enum { WALKERS = 10000, ROW = 100, SPACING = 4, WARM_UP = 30, TICKS = 300 };

static double phase_ms(test_world *world, const char *phase)
{
    return number_at(json_at(ask(world, "stats"), "phase_ms"), phase);
}

/* Chasers that never get in use their whole allowance in every search. */
void bench_paths(void)
{
    test_world *world = open_world(MOVEMENT_PACK, "world.terrain=hills");
    ask(world, "fill -2 0 -2 2 9 2 Stone");
    ask(world, "fill -1 0 -1 1 9 1 Empty");
    ask(world, "player walled 0.5 0 0.5");
    for (int i = 0; i < 400; i++) {
        ask(world, "spawn Seeker %d 20 %d as n%d", 30 + i % 20, 30 + i / 20, i);
        ask(world, "target n%d walled", i);
    }
    double start = cpu_seconds();
    double wall_start = wall_seconds();
    ask(world, "step %d", 2 * TICKS);
    /* Other work on the machine stretches the phase's wall time; this takes that out. */
    double busy = (cpu_seconds() - start) / (wall_seconds() - wall_start);
    double seconds = phase_ms(world, "search") / 1000 * busy;
    const cJSON *paths = json_at(ask(world, "stats"), "paths");
    printf("%.0f searches, %.0f nodes: %.2f million nodes a second on one thread\n",
           number_at(paths, "searches"), number_at(paths, "nodes"),
           number_at(paths, "nodes") / seconds / 1e6);
    close_world(world);
}

static void measure_walkers(const char *terrain)
{
    test_world *world = open_world(MOVEMENT_PACK, text_of("world.terrain=%s", terrain));
    for (int i = 0; i < WALKERS; i++) {
        int x = i % ROW * SPACING;
        int z = i / ROW * SPACING;
        double y = number_at(ask(world, "look %d 0 %d", x, z), "ground");
        ask(world, "spawn Commuter %d.5 %g %d.5 yaw %d", x, y, z, i * 137 % 360);
    }
    ask(world, "step %d", WARM_UP);
    double start = cpu_seconds();
    ask(world, "step %d", TICKS);
    double nanoseconds = (cpu_seconds() - start) * 1e9 / WALKERS / TICKS;
    const cJSON *stats = ask(world, "stats");
    const cJSON *phase;
    double total = 0;
    cJSON_ArrayForEach(phase, json_at(stats, "phase_ms"))
    {
        total += phase->valuedouble;
    }
    printf("%-5s %4.0f ns per NPC-tick; %4.0f path nodes a tick;", terrain, nanoseconds,
           number_at(stats, "paths.nodes") / (WARM_UP + TICKS));
    cJSON_ArrayForEach(phase, json_at(stats, "phase_ms"))
    {
        printf(" %s %.0f%%", phase->string, 100 * phase->valuedouble / total);
    }
    printf("\n");
    close_world(world);
}

void bench_walkers(void)
{
    measure_walkers("flat");
    measure_walkers("hills");
}
