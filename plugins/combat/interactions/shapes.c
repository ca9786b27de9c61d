/* Places a Selector's shape, and tests bodies against it. */
#include "shapes.h"

#define LONGEST_REACH 256
#define MOST_BALLS 12
#define PERSON_EYE_HEIGHT 1.6
#define PERSON_HALF_WIDTH 0.3

#define EXTENT(member, name, side)                                                                 \
    WK_NUMBER(shape, member, name, .fallback = 1, .help = "Blocks that it extends " side ".")

static const wk_field shape_fields[] = {
    WK_CHOICE(shape, id, "Id", .choices = "Horizontal|Stab|AOECircle|AOECylinder|Raycast|Donut",
              .required = true,
              .help = "A swung arc, a thrust, a ball, an upright cylinder, a line, or a ring."),
    WK_CHOICE(shape, to_right, "Direction", .choices = "ToLeft|ToRight", .fallback_text = "ToLeft",
              .help = "Which way an arc is swung."),
    WK_BOOL(shape, needs_sight, "TestLineOfSight", .help = "Whether solid blocks shelter from it."),
    WK_BOOL(shape, fits_body, "FitToBody", .extension = true,
            .help = "An arc or thrust is sized for a person, and grows to suit a larger attacker."),
    EXTENT(top, "ExtendTop", "above the eyes"),
    EXTENT(bottom, "ExtendBottom", "below the eyes"),
    EXTENT(left, "ExtendLeft", "to the left, in a thrust"),
    EXTENT(right, "ExtendRight", "to the right, in a thrust"),
    WK_NUMBER(shape, start, "StartDistance",
              .help = "Where an arc or thrust begins; below 0, behind the attacker."),
    WK_NUMBER(shape, end, "EndDistance", .fallback = 2, WK_BETWEEN(0, LONGEST_REACH),
              .help = "How far it reaches."),
    WK_NUMBER(shape, arc, "Length", .fallback = 90, .help = "The degrees that an arc covers."),
    WK_NUMBER(shape, arc_start, "YawStartOffset",
              .help = "Where an arc starts; half of -Length centres it."),
    WK_NUMBER(shape, yaw, "YawOffset", .help = "Turns the shape to the left, in degrees."),
    WK_NUMBER(shape, pitch, "PitchOffset", .help = "Tips it upwards."),
    WK_NUMBER(shape, roll, "RollOffset", .help = "Rolls it; 90 makes an arc an overhead hit."),
    WK_NUMBER(shape, range, "Range", WK_BETWEEN(0, LONGEST_REACH),
              .help = "The radius of a ball or cylinder."),
    WK_NUMBER(shape, height, "Height", .fallback = 2, WK_BETWEEN(0, LONGEST_REACH),
              .help = "The height of a cylinder or ring."),
    WK_NUMBER(shape, ray_length, "Distance", .fallback = 30, WK_BETWEEN(0, LONGEST_REACH),
              .help = "The length of a line."),
    WK_NUMBER(shape, radii.min, "MinRadius", WK_BETWEEN(0, LONGEST_REACH),
              .help = "The radius of a ring's hole."),
    WK_NUMBER(shape, radii.max, "MaxRadius", .fallback = 2, WK_BETWEEN(0, LONGEST_REACH),
              .help = "Its outer radius."),
    WK_NUMBER(shape, ring_angle, "Angle", .fallback = 360, WK_AT_LEAST(0),
              .help = "The degrees of the ring that count, centred ahead."),
    WK_VECTOR(shape, offset, "Offset", .help = "Moves the shape; -Z is ahead."),
};

const wk_layout shape_layout = WK_LAYOUT(shape, shape_fields);

/* A giant strikes from a person's height and covers all up to its own, with a longer arm. */
static void fit_to_body(placed_shape *placed, const wk_body *body, wk_use *use)
{
    const shape *config = placed->shape;
    const chain *running = chain_of(use);
    double taller = fmax(body->eye_height - PERSON_EYE_HEIGHT, 0);
    placed->reach += fmax(body->half_width - PERSON_HALF_WIDTH, 0) + taller / 2;
    placed->top += taller;
    placed->centre.y -= taller;
    if (taller > 0 && running->aims) {
        double pitch = pitch_of(wk_sub(running->aim_point, placed->centre));
        placed->axes = frame_of(use->yaw + config->yaw, pitch + config->pitch, config->roll);
    }
}

placed_shape place_shape(const shape *config, wk_use *use)
{
    const runner *call = runner_of(use);
    const wk_body *body = wk_body_of(call->combat->world, call->holder);
    bool from_feet =
        config->id == SHAPE_BALL || config->id == SHAPE_CYLINDER || config->id == SHAPE_RING;
    wk_vec3 base = body && !from_feet ? wk_eyes_of(body) : use->position;
    double ticks = fmax(use->run_ticks, 1);
    placed_shape placed = {
        .shape = config,
        .top = config->top,
        .centre = wk_add(base, from_frame(frame_of(use->yaw, 0, 0), config->offset)),
        .axes =
            frame_of(use->yaw + config->yaw, chain_of(use)->pitch + config->pitch, config->roll),
        .progress = {fmin(use->ticks / ticks, 1), fmin((use->ticks + 1) / ticks, 1)},
    };
    if (config->id == SHAPE_RING) {
        placed.reach = config->radii.max + config->height;
    } else if (from_feet) {
        placed.reach = config->range + (config->id == SHAPE_CYLINDER ? config->height : 0);
    } else {
        placed.reach = config->id == SHAPE_RAY ? config->ray_length : config->end;
    }
    if (body && config->fits_body && config->id <= SHAPE_STAB) {
        fit_to_body(&placed, body, use);
    }
    return placed;
}

static double level_gap(wk_vec3 point, const wk_body *body)
{
    return fmax(0, wk_length(wk_flatten(wk_sub(body->position, point))) - body->half_width);
}

double distance_to_body(wk_vec3 point, const wk_body *body)
{
    double nearest_y = wk_clamp(point.y, body->position.y, body->position.y + body->height);
    return wk_length(wk_vec(level_gap(point, body), nearest_y - point.y, 0));
}

static bool overlaps(double value, double radius, double low, double high)
{
    return value + radius >= low && value - radius <= high;
}

static bool arc_touches(const placed_shape *placed, double right, double ahead, double radius)
{
    const shape *config = placed->shape;
    double distance = wk_length(wk_vec(right, 0, ahead));
    if (!overlaps(distance, radius, config->start, placed->reach)) {
        return false;
    }
    double angle = atan2(config->to_right ? right : -right, ahead) / WK_RADIANS_PER_DEGREE;
    double margin = distance > radius ? asin(radius / distance) / WK_RADIANS_PER_DEGREE : 180;
    double from = config->arc_start + config->arc * placed->progress.min;
    double to = config->arc_start + config->arc * placed->progress.max;
    return fabs(wk_wrap_angle(angle - (from + to) / 2)) <= fabs(to - from) / 2 + margin;
}

static bool blade_touches_ball(const placed_shape *placed, wk_vec3 centre, double radius)
{
    const shape *config = placed->shape;
    wk_vec3 offset = wk_sub(centre, placed->centre);
    double right = wk_dot(offset, placed->axes.right);
    double ahead = wk_dot(offset, placed->axes.ahead);
    if (!overlaps(wk_dot(offset, placed->axes.up), radius, -config->bottom, placed->top)) {
        return false;
    }
    if (config->id == SHAPE_ARC) {
        return arc_touches(placed, right, ahead, radius);
    }
    double tip = config->start + (placed->reach - config->start) * placed->progress.max;
    return overlaps(right, radius, -config->left, config->right) &&
           overlaps(ahead, radius, config->start, tip);
}

/* A body counts as a stack of balls, which look the same however the blade is tilted. */
static bool blade_touches(const placed_shape *placed, const wk_body *body)
{
    double radius = body->half_width;
    double lowest = fmin(radius, body->height / 2);
    double span = body->height - 2 * lowest;
    int gaps = radius > 0 ? (int)wk_clamp(ceil(span / radius), 1, MOST_BALLS) : MOST_BALLS;
    for (int i = 0; i <= gaps; i++) {
        wk_vec3 centre = wk_add(body->position, wk_vec(0, lowest + span * i / gaps, 0));
        if (blade_touches_ball(placed, centre, radius)) {
            return true;
        }
    }
    return false;
}

static bool ring_touches(const placed_shape *placed, const wk_body *body)
{
    const shape *config = placed->shape;
    wk_vec3 offset = wk_sub(body->position, placed->centre);
    double distance = wk_length(wk_flatten(offset));
    double angle = fabs(wk_wrap_angle(wk_yaw_of(offset) - wk_yaw_of(placed->axes.ahead)));
    double margin = distance > body->half_width
                        ? asin(body->half_width / distance) / WK_RADIANS_PER_DEGREE
                        : 180;
    return overlaps(distance, body->half_width, config->radii.min, config->radii.max) &&
           offset.y <= config->height && offset.y + body->height >= 0 &&
           angle <= config->ring_angle / 2 + margin;
}

bool shape_touches(const placed_shape *placed, const wk_body *body)
{
    const shape *config = placed->shape;
    wk_vec3 centre = placed->centre;
    switch (config->id) {
    case SHAPE_BALL:
        return distance_to_body(centre, body) <= config->range;
    case SHAPE_CYLINDER:
        return level_gap(centre, body) <= config->range &&
               body->position.y <= centre.y + config->height &&
               body->position.y + body->height >= centre.y;
    case SHAPE_RING:
        return ring_touches(placed, body);
    case SHAPE_RAY:
        return line_meets_body(centre, wk_add(centre, wk_scale(placed->axes.ahead, placed->reach)),
                               body, 0) <= 1;
    default:
        return blade_touches(placed, body);
    }
}

bool is_sheltered(wk_world *world, wk_vec3 from, const wk_body *body)
{
    /* What lies on the ground, or has struck it, would otherwise be sheltered by that. */
    const double clearance = 0.1;
    wk_vec3 to = point_to_hit(body, from.y);
    wk_ray ray = {wk_add(from, wk_scale(wk_normalize(wk_sub(to, from)), clearance)), to,
                  WK_BLOCK_SOLID, NULL};
    return wk_cast_ray(world, &ray, NULL);
}
