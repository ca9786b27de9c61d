/* Rays and boxes against blocks. Any thread. Part of <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_COLLISION_H
#define WILDKIN_WORLD_COLLISION_H

#include <wildkin/world/blocks.h>
#include <wildkin/world/bodies.h>

/* Rays and sweeps are cut off at this length, in blocks. */
#define WK_LONGEST_RAY 1024

struct wk_ray {
    wk_vec3 from;
    wk_vec3 to;
    uint32_t traits;         /* it stops at a block that has any of these */
    const wk_asset_ref *set; /* optional: and at a block of this set */
};

struct wk_hit {
    wk_cell cell;
    wk_block block;
    wk_vec3 position; /* where the ray entered it */
    double distance;
};

struct wk_sweep {
    wk_vec3 feet; /* where the box came to */
    bool hit_x;   /* it was stopped short on this axis */
    bool hit_y;
    bool hit_z;
    bool on_ground; /* it came down on a solid block */
};

/* The first block that stops the ray, the one it starts in included. `hit` may be NULL. [any] */
static inline bool wk_cast_ray(wk_world *world, const wk_ray *ray, wk_hit *hit)
{
    return world->table->cast_ray(world, ray, hit);
}

/* Whether no opaque block lies between two points, nor one of `also_opaque`, which may be NULL.
 * [any] */
static inline bool wk_line_of_sight(wk_world *world, wk_vec3 from, wk_vec3 to,
                                    const wk_asset_ref *also_opaque)
{
    wk_ray ray = {from, to, WK_BLOCK_OPAQUE, also_opaque};
    return !wk_cast_ray(world, &ray, NULL);
}

/* The space that it takes up. [pure] */
static inline wk_box wk_box_of(const wk_body *body)
{
    wk_box box = {body->position, body->half_width, body->height};
    return box;
}

/* The traits of all the blocks that the box overlaps. Touching is not overlapping. [any] */
static inline uint32_t wk_box_traits(wk_world *world, const wk_box *box)
{
    return world->table->box_traits(world, box);
}

/* Moves a box as far as solid blocks let it, sliding along them: up, then level, then down. It
 * passes through nothing at any speed, and may leave a block that it starts in. Where that gets it
 * further, it steps onto a ledge up to `step_height` above its feet, unless that is a fence; pass
 * zero for a box in the air. [any] */
static inline wk_sweep wk_sweep_box(wk_world *world, const wk_box *box, wk_vec3 move,
                                    double step_height)
{
    wk_sweep result;
    world->table->sweep(world, box, move, step_height, &result);
    return result;
}

#endif
