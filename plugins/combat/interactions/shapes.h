/* The shapes that a Selector sweeps. */
#ifndef COMBAT_SHAPES_H
#define COMBAT_SHAPES_H

#include "chain.h"
#include "geometry.h"

typedef enum shape_id {
    SHAPE_ARC,
    SHAPE_STAB,
    SHAPE_BALL,
    SHAPE_CYLINDER,
    SHAPE_RAY,
    SHAPE_RING
} shape_id;

typedef struct shape {
    shape_id id;
    int32_t to_right;
    bool needs_sight;
    bool fits_body;
    double top;
    double bottom;
    double left;
    double right;
    double start;
    double end;
    double arc;
    double arc_start;
    double yaw;
    double pitch;
    double roll;
    double range;
    double height;
    double ray_length;
    wk_range radii;
    double ring_angle;
    wk_vec3 offset;
} shape;

extern const wk_layout shape_layout;

/* A shape where it is in one tick. */
typedef struct placed_shape {
    const shape *shape;
    wk_vec3 centre;
    frame axes;
    wk_range progress; /* the part of its sweep, from 0 to 1, that this tick covers */
    double reach;
    double top; /* of an arc or thrust, above the centre */
} placed_shape;

placed_shape place_shape(const shape *config, wk_use *use);
bool shape_touches(const placed_shape *placed, const wk_body *body);

/* From a point to the nearest part of a body. */
double distance_to_body(wk_vec3 point, const wk_body *body);

/* Whether a solid block lies between a point and a body. */
bool is_sheltered(wk_world *world, wk_vec3 from, const wk_body *body);

#endif
