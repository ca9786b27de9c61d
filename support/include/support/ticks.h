/* Durations as ticks. Each is at most a year, which leaves room to add to it. */
#ifndef SUPPORT_TICKS_H
#define SUPPORT_TICKS_H

#include <math.h>
#include <wildkin/base.h>

static inline int32_t ticks_between(double ticks, double least)
{
    return (int32_t)fmin(fmax(ticks, least), 1e9);
}

static inline int32_t nearest_ticks(double seconds)
{
    return ticks_between(seconds * WK_TICKS_PER_SECOND + 0.5, 0);
}

/* For a wait that must not end early. */
static inline int32_t ticks_at_least(double seconds)
{
    const double rounding_error = 1e-6;
    return ticks_between(ceil(seconds * WK_TICKS_PER_SECOND - rounding_error), 0);
}

/* For something that must happen however brief it is. */
static inline int32_t nonzero_ticks(double seconds)
{
    return seconds > 0 ? ticks_between(round(seconds * WK_TICKS_PER_SECOND), 1) : 0;
}

#endif
