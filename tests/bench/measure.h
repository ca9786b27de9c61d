/* Timing a world tick by tick, and the tables that the suite prints at its end. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include "bench.h"

/* The phases are counted as in <wildkin/tick.h>, which cannot be included beside cmocka. */
enum { MOST_TICKS = 1000, PHASES = 6, THINK_PHASE = 2 };

typedef struct timing {
    double cost;           /* median nanoseconds of CPU time for one NPC in one tick */
    double phases[PHASES]; /* the same for each phase */
    double median_ms;      /* of wall time, for a tick */
    double p99_ms;
    double allocations; /* in the median tick */
    double mean_allocations;
} timing;

/* Runs `warm_up` ticks and then times `ticks` more. The world must have the stopwatch mod. */
timing time_world(test_world *world, int warm_up, int ticks);

/* The process's resident memory, once what is free has been given back. */
double resident_bytes(void);

/* A row of the table of results. `target` is NULL for a figure that has none. */
void add_result(const char *measure, const char *figure, const char *beside, const char *target,
                bool met);
/* A row of the table of phases. */
void add_phases(const char *workload, const timing *taken);
/* Prints the rows so far, if there are any, as Markdown. */
void print_tables(void);

#endif
