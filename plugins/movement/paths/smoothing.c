/* Turns a path of single steps into a few long legs. */
#include "paths/search.h"

/* Each unit of PathSmoothing lets one leg replace this many waypoints. */
#define WAYPOINTS_PER_UNIT 4
/* How far a walker may stray from its line. */
#define STRAY 0.25

static bool is_on_the_way(const mobility *body, wk_vec3 before, wk_vec3 point, wk_vec3 after)
{
    wk_vec3 in = wk_sub(point, before);
    wk_vec3 out = wk_sub(after, point);
    if (body->can->medium == WK_MEDIUM_GROUND) {
        in.y = 0;
        out.y = 0;
    }
    return wk_dot(wk_normalize(in), wk_normalize(out)) > 1 - SKIN;
}

static void merge_straight_runs(const mobility *body, wk_list *path)
{
    waypoint *points = WK_ITEMS(waypoint, *path);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < path->count; i++) {
        bool needed = i + 1 == path->count || !is_plain(&points[i]) || !is_plain(&points[i + 1]) ||
                      !is_on_the_way(body, points[kept - 1].position, points[i].position,
                                     points[i + 1].position);
        if (needed) {
            points[kept++] = points[i];
        }
    }
    path->count = kept;
}

/* A line that holds a walker up only by the edge of its feet is no short cut. */
static bool is_short_cut(const mobility *body, wk_vec3 from, wk_vec3 to)
{
    mobility slim = *body;
    slim.half_width = fmax(body->half_width - STRAY, 2 * SKIN);
    return can_go_straight(body, from, to) &&
           (body->can->medium != WK_MEDIUM_GROUND || can_go_straight(&slim, from, to));
}

static void cut_corners(const mobility *body, int64_t lookahead, wk_list *path)
{
    waypoint *points = WK_ITEMS(waypoint, *path);
    uint32_t kept = 1;
    int64_t skipped = 0;
    for (uint32_t i = 1; i < path->count; i++) {
        bool spare = i + 1 < path->count && is_plain(&points[i]) && is_plain(&points[i + 1]) &&
                     skipped < lookahead &&
                     is_short_cut(body, points[kept - 1].position, points[i + 1].position);
        skipped = spare ? skipped + 1 : 0;
        if (!spare) {
            points[kept++] = points[i];
        }
    }
    path->count = kept;
}

void shorten_path(const mobility *body, const pathing *rules, wk_list *path)
{
    if (path->count > 0 && rules->merges_waypoints) {
        merge_straight_runs(body, path);
    }
    if (path->count > 0 && rules->smoothing > 0) {
        cut_corners(body, (int64_t)rules->smoothing * WAYPOINTS_PER_UNIT, path);
    }
}
