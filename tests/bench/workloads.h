/* The worlds of the side-by-side suite, and the same work done without Wildkin. */
#ifndef TESTS_BENCH_WORKLOADS_H
#define TESTS_BENCH_WORKLOADS_H

#include "bench.h"
#include "detour.h"

#include <wildkin/maths.h>

enum { BLOCKS_FOR_EACH = 16, FLOCK_SIZE = 8 };

/* The side of the square that holds so many at the usual density. */
static inline double field_side(int npcs)
{
    return sqrt((double)npcs * BLOCKS_FOR_EACH);
}

/* Places are drawn at random, so the order of spawning says nothing about who is near whom. */
static inline wk_vec3 draw_place(wk_random *random, double side)
{
    double x = wk_random_between(random, 0, side);
    return wk_vec(x, 0, wk_random_between(random, 0, side));
}

/* Two flocks in five are led by a hostile, which makes 5% of all. */
static inline bool has_hostile_leader(int flock)
{
    return flock % 5 < 2;
}

typedef struct trip {
    wk_vec3 start;
    wk_vec3 goal;
} trip;

trip draw_trip(wk_random *random, double side);

/* workloads.c. All run the shipped plugins with the fault guard on. */
test_world *open_tree(int npcs);
test_world *open_crowd(int npcs);
test_world *open_flocks(int npcs);
test_world *open_wilds(int npcs, int threads);
test_world *open_pen(int npcs);
test_world *open_one_flock(int npcs);
test_world *open_base_animals(int npcs, const char *pack);
test_world *open_base_kinds(int npcs, int kinds, const char *pack);

/* references.c. Each gives the median nanoseconds of CPU time for one NPC in one tick. */
double time_switch(int npcs, int ticks);
double time_flock_loop(int npcs, int ticks);
/* Zero in a build without DetourCrowd. */
double time_detour(int npcs, int ticks, detour_manner manner);

#endif
