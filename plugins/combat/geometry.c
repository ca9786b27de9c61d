/* Frames of axes, and where lines meet bodies. */
#include "geometry.h"

frame frame_of(double yaw, double pitch, double roll)
{
    wk_vec3 level = wk_heading(yaw);
    wk_vec3 right = wk_vec(-level.z, 0, level.x);
    double rise = sin(pitch * WK_RADIANS_PER_DEGREE);
    double run = cos(pitch * WK_RADIANS_PER_DEGREE);
    wk_vec3 up = wk_vec(-level.x * rise, run, -level.z * rise);
    double tilt = sin(roll * WK_RADIANS_PER_DEGREE);
    double upright = cos(roll * WK_RADIANS_PER_DEGREE);
    return (frame){.right = wk_add(wk_scale(right, upright), wk_scale(up, tilt)),
                   .up = wk_sub(wk_scale(up, upright), wk_scale(right, tilt)),
                   .ahead = wk_vec(level.x * run, rise, level.z * run)};
}

wk_vec3 point_to_hit(const wk_body *body, double from_height)
{
    const double edge = 0.3 * body->height;
    wk_vec3 point = body->position;
    point.y = wk_clamp(from_height, point.y + edge, point.y + body->height - edge);
    return point;
}

/* Narrows `inside`, a stretch of the line, to where one coordinate lies between two bounds. */
static void clip(wk_range *inside, double from, double to, double low, double high)
{
    if (from == to) {
        inside->max = from < low || from > high ? -1 : inside->max;
        return;
    }
    double at_low = (low - from) / (to - from);
    double at_high = (high - from) / (to - from);
    inside->min = fmax(inside->min, fmin(at_low, at_high));
    inside->max = fmin(inside->max, fmax(at_low, at_high));
}

double line_meets_body(wk_vec3 from, wk_vec3 to, const wk_body *body, double margin)
{
    wk_vec3 feet = body->position;
    double reach = body->half_width + margin;
    wk_range inside = {0, 1};
    clip(&inside, from.x, to.x, feet.x - reach, feet.x + reach);
    clip(&inside, from.y, to.y, feet.y - margin, feet.y + body->height + margin);
    clip(&inside, from.z, to.z, feet.z - reach, feet.z + reach);
    return inside.min <= inside.max ? inside.min : INFINITY;
}
