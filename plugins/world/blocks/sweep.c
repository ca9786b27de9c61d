/* Boxes against blocks: what they overlap, and how far they can move. */
#include "blocks.h"

#include <support/block_traits.h>

/* A box that reaches no further than this into a block only touches it. It covers the rounding of
 * positions at the world's rim. */
#define TOUCH 1e-7

enum { AXIS_X, AXIS_Y, AXIS_Z, AXES };

/* A box by axis, with its faces measured from the feet. */
typedef struct moving_box {
    double feet[AXES];
    double low[AXES];
    double high[AXES];
    bool hit[AXES];
} moving_box;

typedef struct cells {
    int32_t first[AXES];
    int32_t last[AXES];
} cells;

static moving_box begin_move(const wk_box *box)
{
    double half = box->half_width;
    return (moving_box){.feet = {box->feet.x, box->feet.y, box->feet.z},
                        .low = {-half, 0, -half},
                        .high = {half, box->height, half}};
}

static cells cells_of(const moving_box *box)
{
    cells covered;
    for (int axis = 0; axis < AXES; axis++) {
        covered.first[axis] = wk_floor(box->feet[axis] + box->low[axis] + TOUCH);
        covered.last[axis] =
            greater(covered.first[axis], wk_floor(box->feet[axis] + box->high[axis] - TOUCH));
    }
    return covered;
}

static uint32_t traits_in(wk_world *world, const cells *covered)
{
    const int32_t *first = covered->first;
    const int32_t *last = covered->last;
    return traits_between(world, (wk_cell){first[AXIS_X], first[AXIS_Y], first[AXIS_Z]},
                          (wk_cell){last[AXIS_X], last[AXIS_Y], last[AXIS_Z]});
}

uint32_t box_traits(wk_world *world, const wk_box *box)
{
    if (wk_is_level(world) && box->feet.y >= 0) {
        return 0;
    }
    moving_box shape = begin_move(box);
    cells covered = cells_of(&shape);
    return traits_in(world, &covered);
}

/* Tests each slice of cells that the leading face would enter, and stops at the first solid one. */
static void move_along(wk_world *world, moving_box *box, int axis, double distance)
{
    if (distance == 0) {
        return;
    }
    bool forward = distance > 0;
    int32_t step = forward ? 1 : -1;
    double face = forward ? box->high[axis] : box->low[axis];
    int32_t from = wk_floor(box->feet[axis] + face - step * TOUCH);
    int32_t to = wk_floor(box->feet[axis] + face + distance - step * TOUCH);
    if (from != to) {
        cells slice = cells_of(box);
        for (int32_t cell = from + step; cell != to + step; cell += step) {
            slice.first[axis] = cell;
            slice.last[axis] = cell;
            if (traits_in(world, &slice) & WK_BLOCK_SOLID) {
                box->feet[axis] = cell + !forward - face;
                box->hit[axis] = true;
                return;
            }
        }
    }
    box->feet[axis] += distance;
}

/* Long moves go in pieces, so that a diagonal keeps to its line. */
static void move_level(wk_world *world, moving_box *box, wk_vec3 move)
{
    const double longest_piece = 0.5;
    double longest = fabs(move.x) > fabs(move.z) ? fabs(move.x) : fabs(move.z);
    int32_t pieces = 1 + (int32_t)(longest / longest_piece);
    for (int32_t piece = 0; piece < pieces; piece++) {
        move_along(world, box, AXIS_X, move.x / pieces);
        move_along(world, box, AXIS_Z, move.z / pieces);
    }
}

static double level_progress(const moving_box *from, const moving_box *to)
{
    double x = to->feet[AXIS_X] - from->feet[AXIS_X];
    double z = to->feet[AXIS_Z] - from->feet[AXIS_Z];
    return x * x + z * z;
}

static bool stands_on_fence(wk_world *world, const moving_box *box)
{
    cells under = cells_of(box);
    under.last[AXIS_Y] = --under.first[AXIS_Y];
    return traits_in(world, &under) & WK_BLOCK_FENCE;
}

/* Tries the level move again from each ledge in reach, lowest first, so that a low ceiling does not
 * spoil a step that fits under it. */
static void try_steps(wk_world *world, const moving_box *start, wk_vec3 move, double step_height,
                      moving_box *best)
{
    double base = start->feet[AXIS_Y];
    int32_t highest = wk_floor(base + fmin(step_height, WK_LONGEST_RAY) + TOUCH);
    for (int32_t ledge = wk_floor(base + TOUCH) + 1; ledge <= highest; ledge++) {
        moving_box stepped = *start;
        move_along(world, &stepped, AXIS_Y, ledge - base);
        if (stepped.hit[AXIS_Y]) {
            return;
        }
        move_level(world, &stepped, move);
        move_along(world, &stepped, AXIS_Y, base - ledge);
        if (level_progress(start, &stepped) > level_progress(start, best) + TOUCH * TOUCH &&
            !stands_on_fence(world, &stepped)) {
            *best = stepped;
            return;
        }
    }
}

static wk_vec3 within_reach(wk_vec3 move)
{
    double squared = wk_dot(move, move);
    if (squared <= WK_LONGEST_RAY * WK_LONGEST_RAY) {
        return move;
    }
    return isfinite(squared) ? wk_scale(move, WK_LONGEST_RAY / sqrt(squared)) : wk_vec(0, 0, 0);
}

void sweep_box(wk_world *world, const wk_box *box, wk_vec3 move, double step_height,
               wk_sweep *result)
{
    move = within_reach(move);
    if (wk_is_level(world) && box->feet.y >= 0) {
        wk_vec3 feet = wk_add(box->feet, move);
        bool landed = feet.y < 0;
        feet.y = landed ? 0 : feet.y;
        *result = (wk_sweep){.feet = feet, .hit_y = landed, .on_ground = landed};
        return;
    }
    moving_box start = begin_move(box);
    move_along(world, &start, AXIS_Y, move.y > 0 ? move.y : 0);
    bool hit_ceiling = start.hit[AXIS_Y];
    start.hit[AXIS_Y] = false;
    moving_box moved = start;
    move_level(world, &moved, move);
    if (step_height > 0 && (moved.hit[AXIS_X] || moved.hit[AXIS_Z])) {
        try_steps(world, &start, move, step_height, &moved);
    }
    move_along(world, &moved, AXIS_Y, move.y < 0 ? move.y : 0);
    *result = (wk_sweep){wk_vec(moved.feet[AXIS_X], moved.feet[AXIS_Y], moved.feet[AXIS_Z]),
                         moved.hit[AXIS_X], moved.hit[AXIS_Y] || hit_ceiling, moved.hit[AXIS_Z],
                         moved.hit[AXIS_Y]};
}
