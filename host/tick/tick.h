/* One tick, phase by phase, and how long ticks take. */
#ifndef HOST_TICK_H
#define HOST_TICK_H

#include "loading/generation.h"

#include <support/clock.h>
#include <wildkin/command.h>

enum { PHASE_COUNT = WK_PHASE_APPLY + 1, TICKS_TIMED = 60 * WK_TICKS_PER_SECOND };

typedef struct tick_times {
    uint64_t ticks;
    double recent[TICKS_TIMED]; /* milliseconds, in a ring */
    double phases[PHASE_COUNT]; /* milliseconds in all */
} tick_times;

void tick_order_systems(generation *next);
void tick_run(wk_host *host);
/* Runs that many now, and takes out a mod that faults before the next. Fails as host_fail does. */
wk_status tick_step(wk_host *host, uint32_t ticks);
void tick_put_times(const tick_times *times, struct wk_reply *reply);

#endif
