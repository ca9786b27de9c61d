/* The machine's clocks. Nothing that decides a world's course may read them. */
#ifndef SUPPORT_CLOCK_H
#define SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t clock_nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double monotonic_seconds(void)
{
    return (double)clock_nanoseconds(CLOCK_MONOTONIC) * 1e-9;
}

#endif
