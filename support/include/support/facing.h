/* Places as a body sees them. */
#ifndef SUPPORT_FACING_H
#define SUPPORT_FACING_H

#include <wildkin/maths.h>
#include <wildkin/world.h>

/* A place given from the feet of a body, in its own frame: X to its right and -Z ahead. */
static inline wk_vec3 beside_body(const wk_body *body, wk_vec3 offset)
{
    wk_vec3 forward = wk_heading(body->yaw);
    wk_vec3 right = wk_vec(-forward.z, 0, forward.x);
    wk_vec3 level = wk_add(wk_scale(right, offset.x), wk_scale(forward, -offset.z));
    return wk_add(body->position, wk_vec(level.x, offset.y, level.z));
}

/* Whether something at this offset lies within a sector, in degrees, around where the head points.
 * A sector of zero is unlimited. */
static inline bool is_in_view(const wk_body *body, wk_vec3 offset, double sector)
{
    bool straight_above = offset.x == 0 && offset.z == 0;
    return sector == 0 || straight_above ||
           fabs(wk_wrap_angle(wk_yaw_of(offset) - body->head_yaw)) <= sector / 2;
}

#endif
