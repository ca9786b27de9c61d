/* Decides, a few times a second, between going straight and asking for a path. In the ticks between
 * it only steers, and looks at no block. */
#include "angles.h"
#include "mover.h"

#define REVIEW_TICKS 10
#define PATIENCE_TICKS 12
/* Failures are remembered through so long a break in the journey. */
#define MEMORY_TICKS WK_TICKS_PER_SECOND
/* Edits this far beyond the start and the goal may open or close a way between them. */
#define EDIT_MARGIN 16.0
#define DEEPEST_PROJECTION 32
/* It aims this far past the point of arrival, so as to get there and not just ever nearer. */
#define OVERSHOOT 0.05
/* A path that ends nearer than this to where it begins is no use. */
#define LEAST_PROGRESS 0.25
#define TOUCHING_GAP 0.3
#define STALLING_SPEED 0.05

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

static void forget_trouble(journey *trip)
{
    trip->failures = 0;
    trip->troubled_ticks = 0;
    trip->outcome = SEARCH_FOUND;
}

static void keep_journey_alive(const traveller *who, bool away)
{
    journey *trip = &who->mover->journey;
    int64_t tick = tick_of(who);
    if (tick >= trip->active_until || trip->away != away) {
        forget_plan(trip);
    }
    if (tick - MEMORY_TICKS >= trip->active_until || trip->away != away) {
        forget_trouble(trip);
    }
    trip->away = away;
    trip->active_until = tick + 2;
}

wk_nav report_nav(const traveller *who, wk_nav status)
{
    journey *trip = &who->mover->journey;
    keep_journey_alive(who, trip->away);
    forget_plan(trip);
    if (status == WK_NAV_PROGRESSING || status == WK_NAV_AT_GOAL) {
        forget_trouble(trip);
    } else {
        trip->troubled_ticks += trip->troubled_ticks < INT32_MAX;
    }
    trip->status = status;
    return status;
}

wk_nav nav_of(const traveller *who)
{
    const journey *trip = &who->mover->journey;
    return tick_of(who) < trip->active_until ? trip->status : WK_NAV_INIT;
}

void apply_rules(const traveller *who, bool avoids_harm, double altitude_weight)
{
    intent *wish = &who->mover->intent;
    wish->reckless = !avoids_harm;
    wish->weighs_altitude = altitude_weight >= 0;
    wish->altitude_weight = (float)altitude_weight;
}

/* A walker makes for the ground under its goal, or for the top of the block that is its goal. */
static void project_goal(const traveller *who, const pathing *rules, errand *goal)
{
    journey *trip = &who->mover->journey;
    wk_vec3 moved = wk_sub(goal->position, trip->sighted);
    if (trip->plan == PLAN_NONE ||
        wk_dot(moved, moved) > rules->reproject_distance * rules->reproject_distance) {
        trip->sighted = goal->position;
        trip->goal_level = landing_level(who, goal->position);
    }
    goal->position.y = trip->goal_level;
}

double landing_level(const traveller *who, wk_vec3 place)
{
    wk_world *world = who->npc->world;
    wk_cell cell = {wk_floor(place.x), layer_of(place.y), wk_floor(place.z)};
    if (wk_is_level(world) && cell.y >= -1 && cell.y <= DEEPEST_PROJECTION) {
        return 0;
    }
    if (wk_traits_at(world, cell.x, cell.y, cell.z) & WK_BLOCK_SOLID) {
        return cell.y + !(wk_traits_at(world, cell.x, cell.y + 1, cell.z) & WK_BLOCK_SOLID);
    }
    area cells = footprint(place, fmax(who->npc->body->half_width, TOUCHING_GAP));
    return ground_below(world, cells, cell.y, DEEPEST_PROJECTION);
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

static bool has_arrived(const traveller *who, const pathing *rules, const errand *goal,
                        double distance)
{
    if (goal->away) {
        return distance >= goal->stop;
    }
    if (distance > goal->stop || !wk_in_range(goal->position.y - feet_of(who).y, goal->heights)) {
        return false;
    }
    if (!goal->touches) {
        return true;
    }
    mobility body = mobility_of(who, rules->avoids_harm, rules->relaxed);
    return can_touch(&body, feet_of(who), goal);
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

static void review(const traveller *who, const pathing *rules, const errand *goal)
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
        trip->retry_tick += ticks_in(wk_random_in(random_of(who), rules->throttle_delay));
    }
}

static void seek_plan(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    if (!rules->searches) {
        finish_search(who, rules, goal, SEARCH_NO_PATH, 0);
    } else if (tick_of(who) >= trip->search_tick) {
        request_path(who, rules, goal);
    }
}

static void steer_straight(const traveller *who, const errand *goal, wk_vec3 line, double distance)
{
    double speed = paced_speed(goal, distance);
    /* Within reach but at the wrong height, it closes in further. */
    double way = distance > goal->stop ? distance - goal->stop + OVERSHOOT : distance;
    speed = fmin(speed, arrival_speed(who, fmin(way, distance), goal->passing ? speed : 0));
    wk_steering_of(who->npc)->velocity = wk_scale(line, distance > SKIN ? speed / distance : 0);
}

static wk_nav status_of_failure(const journey *trip, const pathing *rules)
{
    if (trip->failures > rules->free_failures) {
        return WK_NAV_DEFER;
    }
    return trip->outcome == SEARCH_GAVE_UP ? WK_NAV_ABORTED : WK_NAV_BLOCKED;
}

static void explain_journey(const traveller *who, const errand *goal, double distance)
{
    WK_FOUND(who->npc, "%.1f away: %s", distance, describe_journey(who));
    WK_WANTED(who->npc, "%s %g", goal->away ? "at least" : "within", goal->stop);
}

const char *describe_journey(const traveller *who)
{
    const journey *trip = &who->mover->journey;
    wk_nav status = nav_of(who);
    if (status == WK_NAV_INIT || status == WK_NAV_AT_GOAL) {
        return status == WK_NAV_INIT ? "going nowhere" : "arrived";
    }
    if (trip->outcome == SEARCH_GAVE_UP) {
        return trip->plan == PLAN_PATH ? "no path within the search limits; following the best part"
                                       : "no path within the search limits";
    }
    if (trip->outcome == SEARCH_NO_PATH) {
        return trip->plan == PLAN_PATH ? "no path; going as near as it can" : "no path";
    }
    if (status != WK_NAV_PROGRESSING) {
        return status == WK_NAV_ABORTED ? "the goal is too far off" : "the way is blocked";
    }
    if (trip->wants_search) {
        return "waiting for a path";
    }
    return trip->plan == PLAN_PATH ? "following a path" : "the way is clear";
}

static void keep_plan_fresh(const traveller *who, const pathing *rules, const errand *goal)
{
    journey *trip = &who->mover->journey;
    const wk_body *body = who->npc->body;
    /* A flyer or swimmer can also be held up by what is over or under it. */
    bool stalled = !walks(who) && wk_length(body->velocity) < STALLING_SPEED;
    bool hindered =
        (body->blocked || stalled) && (trip->plan == PLAN_STRAIGHT || trip->plan == PLAN_PATH);
    trip->blocked_ticks = (int16_t)(hindered ? trip->blocked_ticks + 1 : 0);
    if (trip->blocked_ticks >= PATIENCE_TICKS) {
        forget_plan(trip);
        trip->wants_search = true;
    }
    walk_phase phase = who->mover->walker.phase;
    if (phase == WALK_LEAPING || phase == WALK_CLIMBING) {
        return;
    }
    if (tick_of(who) >= trip->review_tick || (trip->plan == PLAN_NONE && !trip->wants_search)) {
        review(who, rules, goal);
    }
    if (trip->wants_search) {
        seek_plan(who, rules, goal);
    }
}

static wk_nav make_way(const traveller *who, const pathing *rules, const errand *goal, wk_vec3 line,
                       double distance)
{
    journey *trip = &who->mover->journey;
    keep_plan_fresh(who, rules, goal);
    trip->troubled_ticks += trip->outcome != SEARCH_FOUND && trip->troubled_ticks < INT32_MAX;
    bool failed = trip->plan == PLAN_FAILED;
    /* A swimmer's paths end at the bank, where one that can walk clambers out. */
    bool clambers = who->keys->amphibious && !walks(who);
    bool pushes_on =
        failed && !goal->away && (!rules->waits_when_stuck || !rules->searches || clambers);
    if (trip->plan == PLAN_STRAIGHT || pushes_on) {
        steer_straight(who, goal, line, distance);
    } else if (trip->plan == PLAN_PATH && !follow_path(who, rules, paced_speed(goal, distance))) {
        forget_plan(trip);
    }
    return failed ? status_of_failure(trip, rules) : WK_NAV_PROGRESSING;
}

wk_nav travel(const traveller *who, const pathing *rules, errand *goal)
{
    journey *trip = &who->mover->journey;
    keep_journey_alive(who, goal->away);
    apply_rules(who, rules->avoids_harm, rules->altitude_weight);
    if (walks(who) && !goal->away) {
        project_goal(who, rules, goal);
    }
    wk_vec3 line = line_to(who, goal->position);
    double distance = wk_length(line);
    if (who->mover->walker.phase != WALK_LEAPING && has_arrived(who, rules, goal, distance)) {
        report_nav(who, WK_NAV_AT_GOAL);
        who->mover->intent.arrived = !goal->away;
    } else {
        trip->status = make_way(who, rules, goal, line, distance);
    }
    if (wk_is_traced(who->npc)) {
        explain_journey(who, goal, distance);
    }
    return trip->status;
}
