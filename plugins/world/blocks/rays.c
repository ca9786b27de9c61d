/* Rays through blocks, cell by cell, after Amanatides and Woo. */
#include "blocks.h"

/* A ray's progress along one axis. Distances are shares of the whole ray. */
typedef struct stride {
    int32_t cell;
    int32_t step;
    double next_face;
    double between_faces;
} stride;

static stride begin_stride(double from, double extent)
{
    stride along = {wk_floor(from), extent > 0 ? 1 : -1, INFINITY, INFINITY};
    if (extent != 0) {
        along.next_face = (along.cell + (extent > 0) - from) / extent;
        along.between_faces = 1 / fabs(extent);
    }
    return along;
}

static bool stops(wk_world *world, const wk_ray *ray, wk_block block)
{
    return (wk_block_type_of(world, block)->traits & ray->traits) ||
           (ray->set && block_in_set(world, ray->set, block));
}

bool cast_ray(wk_world *world, const wk_ray *ray, wk_hit *hit)
{
    bool stops_in_air = stops(world, ray, WK_EMPTY_BLOCK);
    if (wk_is_level(world) && ray->from.y >= 0 && ray->to.y >= 0 && !stops_in_air) {
        return false;
    }
    wk_vec3 extent = wk_sub(ray->to, ray->from);
    double length = wk_length(extent);
    if (!isfinite(length) || !wk_within_world(wk_flatten(ray->from)) ||
        fabs(ray->from.y) > WK_WORLD_REACH) {
        return false;
    }
    double end = length > WK_LONGEST_RAY ? WK_LONGEST_RAY / length : 1;
    stride x = begin_stride(ray->from.x, extent.x);
    stride y = begin_stride(ray->from.y, extent.y);
    stride z = begin_stride(ray->from.z, extent.z);
    /* A ray that only reaches a block's face has not entered it. */
    double share = 0;
    while (share < end) {
        wk_block block = wk_block_at(world, x.cell, y.cell, z.cell);
        if (block == WK_EMPTY_BLOCK ? stops_in_air : stops(world, ray, block)) {
            if (hit) {
                wk_vec3 entry = wk_add(ray->from, wk_scale(extent, share));
                *hit = (wk_hit){{x.cell, y.cell, z.cell}, block, entry, share * length};
            }
            return true;
        }
        stride *first = x.next_face <= z.next_face ? &x : &z;
        first = y.next_face < first->next_face ? &y : first;
        share = first->next_face;
        first->cell += first->step;
        first->next_face += first->between_faces;
    }
    return false;
}
