/* Steering along a path, leg by leg. */
#include "angles.h"
#include "mover.h"

/* Paths are only known to be safe on their line, so a waypoint must be passed this closely. */
#define CORNER_TOLERANCE 0.3
#define END_TOLERANCE 0.1
#define LEVEL_TOLERANCE 0.6
#define RUNG_TOLERANCE 0.01

static bool has_reached(const traveller *who, const journey *trip)
{
    const waypoint *point = next_waypoint(trip);
    bool last = (uint32_t)trip->next + 1 == trip->path.count;
    double distance = wk_length(line_to(who, point->position));
    double rise = fabs(feet_of(who).y - point->position.y);
    if (point->ladder) {
        return rise < RUNG_TOLERANCE && distance <= END_TOLERANCE;
    }
    bool level = !walks(who) || rise < LEVEL_TOLERANCE;
    return level && distance <= (last ? END_TOLERANCE : CORNER_TOLERANCE);
}

/* The way back onto the leg's line. */
static wk_vec3 rejection_of(const traveller *who, const waypoint *point)
{
    wk_vec3 to_start = line_to(who, point[-1].position);
    wk_vec3 along = wk_normalize(wk_sub(line_to(who, point->position), to_start));
    return wk_sub(to_start, wk_scale(along, wk_dot(to_start, along)));
}

/* Slows down, and starts to turn, for the corner that is `distance` ahead. */
static double round_corner(const traveller *who, const pathing *rules, wk_vec3 direction,
                           double distance, double speed)
{
    const waypoint *point = next_waypoint(&who->mover->journey);
    wk_vec3 onward = wk_normalize(wk_sub(point[1].position, point->position));
    double nearness = 1 - (distance - CORNER_TOLERANCE) / rules->waypoint_radius;
    if (nearness <= 0 || wk_dot(onward, direction) > 0.99) {
        return speed;
    }
    if (walks(who)) {
        wk_steering *steering = wk_steering_of(who->npc);
        double yaw = yaw_along(direction);
        double turn = turn_between(yaw, yaw_along(onward));
        steering->turn = true;
        who->mover->intent.cornering = true;
        steering->yaw = (float)(yaw + turn * rules->heading_blend * fmin(nearness, 1));
    }
    return fmin(speed, rules->waypoint_speed);
}

/* The controller does the moving. Going up or down, it faces the wall that holds the ladder. */
static void follow_ladder(const traveller *who, const waypoint *point)
{
    static const wk_vec3 sides[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    wk_vec3 way = wk_flatten(wk_sub(point->position, point[-1].position));
    for (size_t i = 0; i < WK_COUNT(sides) && wk_length(way) == 0; i++) {
        wk_cell beside = wk_cell_of(wk_add(feet_of(who), sides[i]));
        if (wk_traits_at(who->npc->world, beside.x, beside.y, beside.z) & WK_BLOCK_SOLID) {
            way = sides[i];
        }
    }
    wk_steering *steering = wk_steering_of(who->npc);
    steering->turn = true;
    steering->yaw = wk_length(way) > 0 ? (float)yaw_along(way) : who->npc->body->yaw;
    who->mover->intent.ladder = true;
}

bool follow_path(const traveller *who, const pathing *rules, double speed)
{
    journey *trip = &who->mover->journey;
    /* A path begins where the NPC stood, so only a forged save has any other index. */
    if (trip->next < 1 || (uint32_t)trip->next >= trip->path.count) {
        return false;
    }
    while (who->mover->walker.phase != WALK_LEAPING && has_reached(who, trip)) {
        if ((uint32_t)trip->next + 1 == trip->path.count) {
            return false;
        }
        trip->next++;
    }
    const waypoint *point = next_waypoint(trip);
    wk_vec3 line = line_to(who, point->position);
    if (who->can->opens_doors) {
        open_doors_ahead(who, line);
    }
    if (point->ladder) {
        follow_ladder(who, point);
        return true;
    }
    double distance = wk_length(line);
    wk_vec3 direction = wk_normalize(line);
    bool last = (uint32_t)trip->next + 1 == trip->path.count;
    if (!last) {
        speed = round_corner(who, rules, direction, distance, speed);
    }
    speed = fmin(speed, arrival_speed(who, distance, last ? 0 : rules->waypoint_speed));
    if (distance > CORNER_TOLERANCE) {
        wk_vec3 pull = limit_length(wk_scale(rejection_of(who, point), rules->rejection_weight), 1);
        direction = wk_normalize(wk_add(direction, pull));
    }
    wk_steering_of(who->npc)->velocity = wk_scale(direction, speed);
    who->mover->intent.precise = true;
    who->mover->intent.leap = point->leap;
    return true;
}
