/* DetourCrowd on one flat square, behind a C interface. */
#ifndef TESTS_BENCH_DETOUR_H
#define TESTS_BENCH_DETOUR_H

typedef struct detour detour;

/* Both have separation on and avoidance off. */
typedef enum detour_manner {
    DETOUR_USUAL,  /* the other settings are those that Recast's demo gives an agent */
    DETOUR_TRIMMED /* it looks no further than it separates, and does not refine its path */
} detour_manner;

/* The ground reaches from `low` to `high` in x and z. */
detour *open_detour(int agents, float low, float high);
void add_detour_agent(detour *self, const float start[3], const float goal[3],
                      detour_manner manner);
void step_detour(detour *self, float seconds);
/* How many agents are on their way at half their top speed or more. */
int count_detour_walking(detour *self);
void close_detour(detour *self);

#endif
