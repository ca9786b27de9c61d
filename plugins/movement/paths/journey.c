/* One tick of a journey: whether it has arrived, and steering by the plan that it has. Between
 * reviews of that plan it looks at no block. */
#include "mover.h"

#define PATIENCE_TICKS 12
/* Failures are remembered through so long a break in the journey. */
#define MEMORY_TICKS WK_TICKS_PER_SECOND
#define DEEPEST_PROJECTION 32
#define STALLING_SPEED 0.05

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
    if (is_committed(who) || who->mover->walker.phase == WALK_CLIMBING) {
        return;
    }
    if (tick_of(who) >= trip->review_tick || (trip->plan == PLAN_NONE && !trip->wants_search)) {
        review_plan(who, rules, goal);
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
    who->mover->intent.relaxations = (uint8_t)rules->relaxations;
    apply_rules(who, rules->avoids_harm, rules->altitude_weight);
    if (walks(who) && !goal->away) {
        project_goal(who, rules, goal);
    }
    wk_vec3 line = line_to(who, goal->position);
    double distance = wk_length(line);
    if (!is_committed(who) && has_arrived(who, rules, goal, distance)) {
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
