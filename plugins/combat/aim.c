/* Turning towards a target, and the flight that reaches it. */
#include "aim.h"

#include <float.h>

#define DEFAULT_CONE 30.0
#define DASH_CONE 10.0
#define TOUCHING 0.1 /* blocks: nearer than this, there is no direction to turn to */
/* A shot follows its target only this many degrees from where the body faces. */
#define WIDEST_SHOT 45.0
#define SPREAD_DISTANCE 10.0
#define LEAD_ROUNDS 3
#define DRAG_ROUNDS 6
#define LONGEST_TRIAL_TICKS (10 * WK_TICKS_PER_SECOND)

frame frame_of(double yaw, double pitch, double roll)
{
    wk_vec3 level = wk_heading(yaw);
    wk_vec3 right = wk_vec(-level.z, 0, level.x);
    double rise = sin(pitch * WK_RADIANS_PER_DEGREE);
    double run = cos(pitch * WK_RADIANS_PER_DEGREE);
    wk_vec3 up = wk_vec(-level.x * rise, run, -level.z * rise);
    double tilt = sin(roll * WK_RADIANS_PER_DEGREE);
    double upright = cos(roll * WK_RADIANS_PER_DEGREE);
    return (frame){.right = wk_add(wk_scale(right, upright), wk_scale(up, tilt)),
                   .up = wk_sub(wk_scale(up, upright), wk_scale(right, tilt)),
                   .ahead = wk_vec(level.x * run, rise, level.z * run)};
}

wk_vec3 point_to_hit(const wk_body *body, double from_height)
{
    const double edge = 0.3 * body->height;
    wk_vec3 point = body->position;
    point.y = wk_clamp(from_height, point.y + edge, point.y + body->height - edge);
    return point;
}

/* Narrows `inside`, a stretch of the line, to where one coordinate lies between two bounds. */
static void clip(wk_range *inside, double from, double to, double low, double high)
{
    if (from == to) {
        inside->max = from < low || from > high ? -1 : inside->max;
        return;
    }
    double at_low = (low - from) / (to - from);
    double at_high = (high - from) / (to - from);
    inside->min = fmax(inside->min, fmin(at_low, at_high));
    inside->max = fmin(inside->max, fmax(at_low, at_high));
}

double line_meets_body(wk_vec3 from, wk_vec3 to, const wk_body *body, double margin)
{
    wk_vec3 feet = body->position;
    double reach = body->half_width + margin;
    wk_range inside = {0, 1};
    clip(&inside, from.x, to.x, feet.x - reach, feet.x + reach);
    clip(&inside, from.y, to.y, feet.y - margin, feet.y + body->height + margin);
    clip(&inside, from.z, to.z, feet.z - reach, feet.z + reach);
    return inside.min <= inside.max ? inside.min : INFINITY;
}

static bool find_aim_point(const combat *self, const wk_body *own, const wk_attack *attack,
                           wk_vec3 *point)
{
    const wk_body *target = wk_body_of(self->world, attack->target);
    *point = target ? point_to_hit(target, wk_eyes_of(own).y) : attack->position;
    return target ? target != own : attack->has_position;
}

static wk_aim aim_along(const combat *self, const wk_body *own, wk_vec3 line)
{
    double yaw = wk_length(wk_flatten(line)) < TOUCHING ? own->yaw : wk_yaw_of(line);
    return (wk_aim){current_tick(self) + AIM_TICKS, (float)yaw, (float)pitch_of(line)};
}

typedef struct line_of_fire {
    wk_npc *npc;
    wk_entity target;
    wk_vec3 from;
    wk_vec3 to;
} line_of_fire;

static bool is_friend_in_line(void *context, const wk_neighbour *candidate)
{
    const line_of_fire *line = context;
    const wk_body *body = wk_body_of(line->npc->world, candidate->entity);
    double share = line_meets_body(line->from, line->to, body, 0);
    /* One that it stands inside, as happens in a crowd, is not in the way. */
    if (candidate->entity == line->target || share == 0 || share > 1) {
        return false;
    }
    wk_attitude attitude = wk_attitude_to(line->npc, candidate->entity);
    return attitude == WK_FRIENDLY || attitude == WK_REVERED;
}

static bool friend_is_in_line(line_of_fire *line)
{
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = wk_scale(wk_add(line->from, line->to), 0.5),
                      .range = wk_distance(line->from, line->to) / 2 + line->npc->body->height,
                      .except = line->npc->id};
    wk_neighbour found;
    return wk_nearest(line->npc->world, &query, is_friend_in_line, line, &found);
}

static bool dash_is_clear(wk_npc *npc, const wk_attack *attack, wk_vec3 line)
{
    const double step_height = 1.05;
    wk_vec3 way = wk_flatten(line);
    if (wk_length(way) > attack->charge_distance) {
        WK_FOUND(npc, "the target is %.1f away", wk_length(way));
        WK_WANTED(npc, "ChargeDistance is %g", attack->charge_distance);
        return false;
    }
    wk_box box = wk_box_of(npc->body);
    wk_sweep sweep = wk_sweep_box(npc->world, &box, way, step_height);
    if (sweep.hit_x || sweep.hit_z) {
        WK_FOUND(npc, "a block is in the way of its charge");
    }
    return !sweep.hit_x && !sweep.hit_z;
}

static bool way_is_clear(wk_npc *npc, const wk_attack *attack, wk_vec3 point)
{
    line_of_fire line = {npc, attack->target, wk_eyes_of(npc->body), point};
    const wk_asset_ref *opaque = &wk_common_keys_of(npc->npcs, npc->role)->opaque_blocks;
    if (attack->needs_sight && !wk_line_of_sight(npc->world, line.from, point, opaque)) {
        WK_FOUND(npc, "no line of sight");
        return false;
    }
    if (attack->avoids_friends && friend_is_in_line(&line)) {
        WK_FOUND(npc, "a friend is in the way");
        return false;
    }
    return attack->charge_distance == 0 || dash_is_clear(npc, attack, wk_sub(point, line.from));
}

wk_aiming aim_attack(wk_combat *service, wk_npc *npc, const wk_attack *attack)
{
    const combat *self = combat_of(service);
    wk_vec3 point;
    if (!find_aim_point(self, npc->body, attack, &point)) {
        return WK_AIMED;
    }
    npc->mind->aim = aim_along(self, npc->body, wk_sub(point, wk_eyes_of(npc->body)));
    if (!way_is_clear(npc, attack, point)) {
        return WK_OBSTRUCTED;
    }
    double cone = attack->cone_angle > 0 ? attack->cone_angle : DEFAULT_CONE;
    cone = attack->charge_distance > 0 ? fmin(cone, DASH_CONE) : cone;
    double error = fabs(wk_wrap_angle(npc->mind->aim.yaw - npc->body->yaw));
    if (error > cone / 2) {
        WK_FOUND(npc, "not aimed yet: %.0f degrees off", error);
        WK_WANTED(npc, "within %g degrees", cone / 2);
        return WK_TURNING;
    }
    return WK_AIMED;
}

static void follow_target(const combat *self, const wk_body *own, chain *running)
{
    const wk_body *target = wk_body_of(self->world, running->target);
    if (target) {
        running->aim_point = point_to_hit(target, wk_eyes_of(own).y);
    }
    wk_aim aim = aim_along(self, own, wk_sub(running->aim_point, wk_eyes_of(own)));
    running->yaw = aim.yaw;
    running->pitch = aim.pitch;
}

/* NULL in a role with no Aim. */
static const marksmanship *marksmanship_of(const combat *self, const wk_npc *npc)
{
    return wk_slot_memory(npc, wk_find_slot(npc->role, self->names.aim, self->names.aim));
}

wk_entity aimed_at(const combat *self, const wk_npc *npc)
{
    const marksmanship *skill = marksmanship_of(self, npc);
    return skill && (int64_t)current_tick(self) < skill->until_tick ? skill->target : 0;
}

void take_aim(combat *self, wk_entity attacker, const wk_attack *attack, chain *running)
{
    const wk_body *own = wk_body_of(self->world, attacker);
    running->target = attack->target;
    running->is_charge = attack->charge_distance > 0;
    running->aims = find_aim_point(self, own, attack, &running->aim_point);
    if (running->aims) {
        follow_target(self, own, running);
    }
    wk_npc npc;
    if (wk_open_npc(self->npcs, attacker, &npc)) {
        const marksmanship *skill = marksmanship_of(self, &npc);
        running->marksmanship = skill ? *skill : (marksmanship){0};
    }
}

/* Files count on a client's drag, which is not that of bodies here. So a dash ends where it was
 * aimed, and a charge keeps its speed until then. */
static void guide_dash(const combat *self, wk_entity attacker, wk_mind *mind, chain *running)
{
    const wk_body *body = wk_body_of(self->world, attacker);
    const wk_role *role = wk_role_of(self->npcs, attacker);
    wk_vec3 step = wk_flatten(wk_sub(body->position, running->dash_position));
    running->dash_position = body->position;
    if (!role || wk_length(step) == 0) {
        return;
    }
    running->dashing = wk_dot(wk_sub(running->aim_point, wk_add(body->position, step)), step) > 0;
    if (running->dashing && !running->is_charge) {
        return;
    }
    /* A body's velocity leaves out the pushes that are carrying it. */
    wk_vec3 carried = wk_sub(wk_scale(step, WK_TICKS_PER_SECOND), wk_flatten(body->velocity));
    wk_vec3 wanted = wk_scale(wk_normalize(carried), running->dashing ? running->dash_speed : 0);
    double inertia = wk_common_keys_of(self->npcs, role)->inertia;
    mind->impulse = wk_add(mind->impulse, wk_scale(wk_sub(wanted, carried), inertia));
}

/* A swing is committed once it is let go, so that it can be dodged; a bow or shield follows. */
void hold_aim(combat *self, wk_entity attacker, chain *running)
{
    wk_mind *mind = wk_get(self->npcs->minds, attacker);
    if (!running->aims) {
        return;
    }
    if (running->style != STYLE_MELEE || is_held(running)) {
        follow_target(self, wk_body_of(self->world, attacker), running);
    }
    if (mind && running->dashing) {
        guide_dash(self, attacker, mind, running);
    }
    if (mind) {
        mind->aim =
            (wk_aim){current_tick(self) + AIM_TICKS, (float)running->yaw, (float)running->pitch};
    }
}

/* The direction in which to throw along `line`; out of range, the one that carries furthest. */
static wk_vec3 ballistic_direction(wk_vec3 line, double speed, double gravity, bool high)
{
    double run = wk_length(wk_flatten(line));
    if (gravity <= 0 || run < TOUCHING) {
        return wk_normalize(line);
    }
    double square = speed * speed;
    double room = square * square - gravity * (gravity * run * run + 2 * line.y * square);
    double slope = room < 0 ? 1 : (square + (high ? sqrt(room) : -sqrt(room))) / (gravity * run);
    return wk_normalize(wk_vec(line.x, run * slope, line.z));
}

typedef struct trajectory {
    wk_vec3 direction;
    double seconds;
} trajectory;

/* Flies a trial shot until it comes down past the height of the line's end, or, if it is a flat
 * one, gets that far. Gives how far from that end it then is: below it, or short of it. */
static wk_vec3 try_shot(wk_vec3 line, double speed, const physics *laws, bool high,
                        trajectory *shot)
{
    double run = wk_length(wk_flatten(line));
    wk_vec3 velocity = wk_scale(shot->direction, speed);
    wk_vec3 place = wk_vec(0, 0, 0);
    for (int tick = 0; tick < LONGEST_TRIAL_TICKS; tick++) {
        wk_vec3 move = fly_one_tick(laws, false, &velocity);
        double share = high ? (line.y - place.y) / fmin(move.y, -DBL_EPSILON)
                            : (run - wk_length(wk_flatten(place))) / wk_length(wk_flatten(move));
        if (share <= 1 && (!high || move.y < 0)) {
            shot->seconds = (tick + fmax(share, 0)) * WK_TICK_SECONDS;
            return wk_sub(line, wk_add(place, wk_scale(move, fmax(share, 0))));
        }
        place = wk_add(place, move);
    }
    return wk_vec(0, 0, 0);
}

/* With drag there is no formula, so it aims off by what each trial shot misses by. */
static trajectory trajectory_to(wk_vec3 line, double speed, const physics *laws, bool high)
{
    double run = wk_length(wk_flatten(line));
    trajectory shot = {ballistic_direction(line, speed, laws->gravity, high), 0};
    shot.seconds = run / fmax(speed * wk_length(wk_flatten(shot.direction)), TOUCHING);
    bool drags = laws->terminal_in_air > 0 && laws->gravity > 0 && run >= TOUCHING;
    wk_vec3 mark = line;
    for (int i = 0; drags && i < DRAG_ROUNDS; i++) {
        mark = wk_add(mark, try_shot(line, speed, laws, high, &shot));
        shot.direction = ballistic_direction(mark, speed, laws->gravity, high);
    }
    return shot;
}

static wk_vec3 stray(wk_random *random, const marksmanship *skill, double distance)
{
    if (wk_random_unit(random) >= skill->miss_chance) {
        return wk_vec(0, 0, 0);
    }
    double most = skill->spread * distance / SPREAD_DISTANCE;
    wk_vec3 offset;
    offset.x = wk_random_between(random, -most, most);
    offset.y = wk_random_between(random, -most, most);
    offset.z = wk_random_between(random, -most, most);
    return offset;
}

wk_vec3 launch_velocity(wk_use *use, wk_vec3 muzzle, double speed, const physics *laws)
{
    const chain *running = chain_of(use);
    const wk_body *target = wk_body_of(runner_of(use)->combat->world, running->target);
    wk_vec3 line = wk_sub(target ? point_to_hit(target, muzzle.y) : running->aim_point, muzzle);
    if (!running->aims || speed <= 0 ||
        fabs(wk_wrap_angle(wk_yaw_of(line) - use->yaw)) > WIDEST_SHOT) {
        return wk_scale(frame_of(use->yaw, running->pitch, 0).ahead, speed);
    }
    line = wk_add(line, stray(use->random, &running->marksmanship, wk_length(line)));
    trajectory shot = trajectory_to(line, speed, laws, running->high_arc);
    for (int i = 0; target && running->marksmanship.leads && i < LEAD_ROUNDS; i++) {
        wk_vec3 ahead = wk_add(line, wk_scale(wk_flatten(target->velocity), shot.seconds));
        shot = trajectory_to(ahead, speed, laws, running->high_arc);
    }
    return wk_scale(shot.direction, speed);
}
