/* Directions, and where lines meet bodies. Pitch is in degrees above the level. */
#ifndef COMBAT_GEOMETRY_H
#define COMBAT_GEOMETRY_H

#include <wildkin/maths.h>
#include <wildkin/world.h>

#define TOUCHING 0.1 /* blocks: nearer than this, there is no direction to turn to */

static inline double pitch_of(wk_vec3 direction)
{
    return atan2(direction.y, wk_length(wk_flatten(direction))) / WK_RADIANS_PER_DEGREE;
}

/* Three unit vectors at right angles. */
typedef struct frame {
    wk_vec3 right;
    wk_vec3 up;
    wk_vec3 ahead;
} frame;

frame frame_of(double yaw, double pitch, double roll);

/* A vector as files give it, with X to the right and -Z ahead, in the world's axes. */
static inline wk_vec3 from_frame(frame axes, wk_vec3 local)
{
    wk_vec3 sideways = wk_add(wk_scale(axes.right, local.x), wk_scale(axes.up, local.y));
    return wk_sub(sideways, wk_scale(axes.ahead, local.z));
}

/* The point of the body that is best struck from that height. */
wk_vec3 point_to_hit(const wk_body *body, double from_height);

/* How far round from the body's facing a place lies, from -180 to 180; left is positive. */
static inline double bearing_of(const wk_body *body, wk_vec3 place)
{
    return wk_wrap_angle(wk_yaw_of(wk_sub(place, body->position)) - body->yaw);
}

/* The share of the way at which a line first comes within `margin` of a body; above 1 if never. */
double line_meets_body(wk_vec3 from, wk_vec3 to, const wk_body *body, double margin);

/* No body is taken to reach further than this from its feet. */
#define LARGEST_BODY 6.0

#endif
