/* Angles for code that runs for every NPC in every tick. */
#ifndef MOVEMENT_ANGLES_H
#define MOVEMENT_ANGLES_H

#include <wildkin/maths.h>

/* atan2 in degrees, to a thousandth of one, at a fraction of the library's cost. The polynomial is
 * Abramowitz and Stegun's 4.4.47. */
static inline double quick_atan2(double y, double x)
{
    double across = fabs(y);
    double along = fabs(x);
    bool steep = across > along;
    if (across == 0 && along == 0) {
        return 0;
    }
    double t = steep ? along / across : across / along;
    double s = t * t;
    double series =
        0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.085133 + s * 0.0208351)));
    double angle = t * series * (1 / WK_RADIANS_PER_DEGREE);
    angle = steep ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    return y < 0 ? -angle : angle;
}

static inline double yaw_along(wk_vec3 direction)
{
    return quick_atan2(-direction.x, -direction.z);
}

static inline double pitch_along(wk_vec3 direction)
{
    return quick_atan2(direction.y, wk_length(wk_flatten(direction)));
}

/* The shorter turn from one yaw to another. */
static inline double turn_between(double from, double to)
{
    double turn = to - from;
    turn += turn < -180 ? 360 : 0;
    turn -= turn > 180 ? 360 : 0;
    return wk_wrap_angle(turn);
}

/* The level direction to the right of this one. */
static inline wk_vec3 right_of(wk_vec3 direction)
{
    return wk_vec(-direction.z, 0, direction.x);
}

/* `value`, moved towards `goal` by `step` at most. */
static inline double approach(double value, double goal, double step)
{
    return wk_clamp(goal, value - step, value + step);
}

static inline wk_vec3 limit_length(wk_vec3 vector, double limit)
{
    double squared = wk_dot(vector, vector);
    return squared > limit * limit ? wk_scale(vector, limit / sqrt(squared)) : vector;
}

#endif
