/* Decides, a few times a second, between going straight and asking for a path, and takes up what
 * a search has found. */
#include "angles.h"
#include "mover.h"

#define REVIEW_TICKS 10
/* Edits this far beyond the start and the goal may open or close a way between them. */
#define EDIT_MARGIN 16.0
/* A path that ends nearer than this to where it begins is no use. */
#define LEAST_PROGRESS 0.25

static int64_t stamp_between(const traveller *who, wk_vec3 a, wk_vec3 b)
{
    wk_vec3 goal = wk_add(a, limit_length(wk_sub(b, a), 8 * EDIT_MARGIN));
    wk_vec3 low = wk_vec(fmin(a.x, goal.x) - EDIT_MARGIN, 0, fmin(a.z, goal.z) - EDIT_MARGIN);
    wk_vec3 high = wk_vec(fmax(a.x, goal.x) + EDIT_MARGIN, 0, fmax(a.z, goal.z) + EDIT_MARGIN);
    return (int64_t)wk_blocks_stamp(who->npc->world, low, high);
}

static bool blocks_changed(const traveller *who)
{
    const journey *trip = &who->mover->journey;
    return stamp_between(who, trip->origin, trip->planned_goal) != trip->stamp;
}

static void adopt_plan(const traveller *who, const errand *goal, plan kind)
{
    journey *trip = &who->mover->journey;
    trip->plan = kind;
    trip->wants_search = false;
    trip->blocked_ticks = 0;
    trip->origin = feet_of(who);
    trip->planned_goal = goal->position;
    trip->stamp = stamp_between(who, trip->origin, trip->planned_goal);
}

bool can_touch(const mobility *body, wk_vec3 from, const errand *goal)
{
    wk_vec3 line = wk_sub(goal->position, from);
    line.y = body->can->medium == WK_MEDIUM_GROUND ? 0 : line.y;
    double gap = wk_length(line) - body->half_width - TOUCHING_GAP;
    wk_vec3 end;
    return gap <= 0 || (probe(body, from, wk_normalize(line), gap, &end) >= gap &&
                        fabs(end.y - goal->position.y) < body->height);
}

/* Adopts the straight way if it is clear as far as the errand looks. */
static bool try_straight(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    if (goal->away || (!rules->steers && rules->searches)) {
        return false;
    }
    mobility body = mobility_of(who, rules->avoids_harm, rules->relaxed);
    wk_vec3 line = line_to(who, goal->position);
    wk_vec3 direction = wk_normalize(line);
    double way = fmax(wk_length(line) - goal->stop + OVERSHOOT, 0);
    double tested = fmin(way, goal->lookahead);
    wk_vec3 end;
    if (probe(&body, feet_of(who), direction, tested, &end) < tested) {
        return false;
    }
    bool whole = tested == way;
    bool arrives = wk_in_range(goal->position.y - end.y, goal->heights) &&
                   (!goal->touches || can_touch(&body, end, goal));
    if (whole && !arrives && !can_go_straight(&body, feet_of(who), goal->position)) {
        return false;
    }
    forget_plan(trip);
    forget_trouble(trip);
    adopt_plan(who, goal, PLAN_STRAIGHT);
    trip->cleared = whole ? -1 : tested;
    return true;
}

static bool has_left_cone(const journey *trip, const pathing *rules, wk_vec3 goal)
{
    double planned = yaw_along(wk_sub(trip->planned_goal, trip->origin));
    double present = yaw_along(wk_sub(goal, trip->origin));
    return rules->cone_angle > 0 && fabs(turn_between(planned, present)) > rules->cone_angle / 2;
}

static void review_straight(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    bool stale =
        wk_distance(goal->position, trip->planned_goal) > rules->reproject_distance ||
        (trip->cleared > 0 && wk_distance(feet_of(who), trip->origin) > trip->cleared / 2) ||
        blocks_changed(who);
    if (stale && !try_straight(who, rules, goal)) {
        trip->wants_search = true;
    }
}

static void review_path(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    double moved = wk_distance(goal->position, trip->planned_goal);
    bool edited = blocks_changed(who);
    /* Smoothing has already found the straight lines to a goal that stays put. */
    bool near = wk_length(line_to(who, goal->position)) <= goal->lookahead;
    if (near && (edited || moved > rules->reproject_distance) && try_straight(who, rules, goal)) {
        return;
    }
    if (edited || (rules->recompute_distance > 0 && moved > rules->recompute_distance) ||
        has_left_cone(trip, rules, goal->position)) {
        trip->wants_search = true;
    }
}

static void review_failure(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    bool news = wk_distance(goal->position, trip->planned_goal) >= rules->wait_distance ||
                wk_distance(feet_of(who), trip->origin) >= rules->wait_distance ||
                blocks_changed(who);
    bool near = wk_length(line_to(who, goal->position)) <= goal->lookahead;
    if (news && near && try_straight(who, rules, goal)) {
        return;
    }
    if (tick_of(who) >= trip->retry_tick && (news || trip->failures <= rules->free_failures)) {
        trip->wants_search = true;
    }
}

void review_plan(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    trip->review_tick = tick_of(who) + REVIEW_TICKS;
    if (trip->plan == PLAN_STRAIGHT) {
        review_straight(who, rules, goal);
    } else if (trip->plan == PLAN_PATH) {
        review_path(who, rules, goal);
    } else if (trip->plan == PLAN_FAILED) {
        review_failure(who, rules, goal);
    } else if (!try_straight(who, rules, goal)) {
        trip->wants_search = true;
    }
}

void finish_search(const traveller *who, const pathing *rules, const errand *goal,
                   search_outcome outcome, uint32_t nodes)
{
    journey *trip = &who->mover->journey;
    int64_t tick = tick_of(who);
    const waypoint *points = WK_ITEMS(const waypoint, trip->path);
    bool useful = trip->path.count > 1 && wk_distance(points[trip->path.count - 1].position,
                                                      feet_of(who)) >= LEAST_PROGRESS;
    if (!useful) {
        forget_plan(trip);
    }
    adopt_plan(who, goal, useful ? PLAN_PATH : PLAN_FAILED);
    trip->next = useful;
    trip->search_tick = tick + 1 + nodes / (uint32_t)rules->nodes_per_tick;
    if (useful && outcome == SEARCH_FOUND) {
        forget_trouble(trip);
        return;
    }
    trip->outcome = outcome == SEARCH_FOUND ? SEARCH_NO_PATH : outcome;
    trip->retry_tick = tick;
    if (!useful && ++trip->failures > rules->free_failures) {
        trip->failures = rules->free_failures + 1;
        trip->retry_tick += nearest_ticks(wk_random_in(random_of(who), rules->throttle_delay));
    }
}

void seek_plan(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    if (!rules->searches) {
        finish_search(who, rules, goal, SEARCH_NO_PATH, 0);
    } else if (tick_of(who) >= trip->search_tick) {
        request_path(who, rules, goal);
    }
}
