/* Separation and avoidance, which are laid over whatever the motions asked for. */
#include "angles.h"
#include "mover.h"

#define MOST_NEIGHBOURS 6
/* A standing body ignores less than this, or a herd would never come to rest. */
#define LEAST_PUSH 0.03
#define RESTING_TICKS_A_LOOK 5
/* Room that avoidance leaves between two bodies. */
#define PASSING_MARGIN 0.3
#define GOLDEN_ANGLE 137.50776

static wk_entity target_at(const wk_npc *npc, uint32_t index)
{
    const wk_role *role = npc->role;
    return index < role->target_count ? wk_target(npc, (wk_slot){0, role->target_offsets[index]})
                                      : 0;
}

static wk_entity ignored_by(const wk_npc *npc, const mover *own)
{
    return own->ignored_slot ? target_at(npc, own->ignored_slot - 1) : 0;
}

/* Attackers close ranks round their target. */
static double room_wanted(const movement_keys *keys, double distance)
{
    if (keys->separation_mode == SEPARATE_PUSH) {
        return fmin(keys->separation_distance, distance * keys->push.safe_share);
    }
    if (distance >= keys->far_radius) {
        return keys->separation_distance;
    }
    if (distance <= keys->near_radius) {
        return keys->distance_near_target;
    }
    double share = (distance - keys->near_radius) / (keys->far_radius - keys->near_radius);
    return keys->distance_near_target +
           share * (keys->separation_distance - keys->distance_near_target);
}

/* Two bodies on one spot part in opposite directions, which their ids decide. */
static wk_vec3 parting_direction(wk_entity own, wk_entity other)
{
    double sum = (double)(wk_entity_number(own) + wk_entity_number(other));
    return wk_scale(wk_heading(sum * GOLDEN_ANGLE), own < other ? 1 : -1);
}

/* A player on its back, from whom a mount would otherwise run for ever, or one that it cannot
 * notice. */
static bool is_no_bother(const wk_npc *npc, const wk_neighbour *other)
{
    const wk_body *body = npc->body;
    return wk_player_of(npc->world, other->entity) &&
           (wk_is_undetectable(npc->world, other->entity) ||
            (other->offset.y > body->height / 4 &&
             wk_length(wk_flatten(other->offset)) < body->half_width + body->height / 2));
}

/* A player does not give way, so a push straight back would hold the NPC in front of them for ever.
 */
static wk_vec3 step_aside(const wk_npc *npc, wk_vec3 push)
{
    wk_vec3 ahead = wk_normalize(wk_flatten(wk_steering_of(npc)->velocity));
    if (!(wk_dot(push, ahead) < 0)) {
        return push;
    }
    return wk_scale(right_of(ahead), copysign(wk_length(push), wk_dot(push, right_of(ahead))));
}

static bool is_pushed_now(const wk_npc *npc, const movement_keys *keys)
{
    bool at_rest_too = keys->pushed_at_rest == AS_THE_MODE
                           ? keys->separation_mode == SEPARATE_LEGACY
                           : keys->pushed_at_rest == OVERRIDE_ON;
    return at_rest_too || wk_length(wk_steering_of(npc)->velocity) > SKIN;
}

/* As a share of top speed. `nearness` runs from 0 at the edge of its room to 1. `to_target` is NULL
 * without a target. */
static double push_of(const movement_keys *keys, const wk_neighbour *other, double nearness,
                      const wk_vec3 *to_target)
{
    nearness = keys->ignores_distance == OVERRIDE_ON ? 1 : fmax(nearness, 0);
    if (keys->separation_mode == SEPARATE_LEGACY) {
        return keys->legacy_strength * nearness;
    }
    double falloff = keys->push.falloff;
    if (to_target && wk_length(*to_target) <= keys->separation_distance) {
        bool attacks_too = wk_distance(*to_target, other->offset) <= keys->separation_distance;
        falloff = attacks_too ? keys->push.falloff_to_attackers : keys->push.falloff_near_target;
    }
    return keys->push.strength * pow(nearness, falloff * keys->push.speed_power);
}

static void take_push(wk_npc *npc, const movement_keys *keys, mover *own, wk_vec3 push)
{
    own->intent.push_x = (float)push.x;
    own->intent.push_y = (float)push.y;
    own->intent.push_z = (float)push.z;
    if (keys->faces_push == OVERRIDE_ON) {
        wk_steering *steering = wk_steering_of(npc);
        steering->turn = true;
        steering->yaw = (float)wk_yaw_of(wk_add(steering->velocity, push));
    }
}

static void separate(wk_npc *npc, const movement_keys *keys, mover *own)
{
    wk_entity target = own->intent.focus ? own->intent.focus : target_at(npc, 0);
    const wk_body *goal = target ? wk_body_of(npc->world, target) : NULL;
    wk_vec3 to_target = goal ? wk_sub(goal->position, npc->body->position) : wk_vec(0, 0, 0);
    double room = room_wanted(keys, goal ? wk_length(to_target) : INFINITY);
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = room,
                      .except = npc->id};
    wk_neighbour near[MOST_NEIGHBOURS];
    uint32_t count = room > 0 ? wk_nearby(npc->world, &query, near, MOST_NEIGHBOURS) : 0;
    if (count == 0) {
        return;
    }
    wk_entity ignored = ignored_by(npc, own);
    double width = 2 * npc->body->half_width;
    wk_vec3 push = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (near[i].entity == target || near[i].entity == ignored || is_no_bother(npc, &near[i])) {
            continue;
        }
        double distance = sqrt(near[i].distance_squared);
        double strength = push_of(keys, &near[i], 1 - distance / room, goal ? &to_target : NULL);
        strength += distance < width ? 1 - distance / width : 0;
        wk_vec3 away = distance > SKIN
                           ? wk_scale(near[i].offset, -strength / distance)
                           : wk_scale(parting_direction(npc->id, near[i].entity), strength);
        push =
            wk_add(push, wk_player_of(npc->world, near[i].entity) ? step_aside(npc, away) : away);
    }
    push = wk_scale(limit_length(push, 1), keys->separation_weight);
    if (wk_dot(push, push) >= LEAST_PUSH * LEAST_PUSH) {
        take_push(npc, keys, own, push);
    }
}

/* How badly the NPC is on course to hit a neighbour, from 0 to 1; `side` is the way to swerve. */
static double threat_of(const traveller *who, wk_vec3 velocity, const wk_neighbour *neighbour,
                        wk_vec3 *side)
{
    const movement_keys *keys = who->keys;
    const wk_body *own = who->npc->body;
    const wk_body *other = wk_body_of(who->npc->world, neighbour->entity);
    wk_vec3 offset = wk_flatten(neighbour->offset);
    wk_vec3 ahead = wk_normalize(velocity);
    double distance = wk_length(offset);
    wk_vec3 closing = wk_sub(velocity, wk_flatten(other->velocity));
    double approach_rate = wk_dot(offset, closing);
    bool level = neighbour->offset.y < own->height && -neighbour->offset.y < other->height;
    if (!level || approach_rate <= 0 ||
        wk_dot(offset, ahead) < keys->collision_view_cosine * distance) {
        return 0;
    }
    wk_vec3 miss = wk_sub(offset, wk_scale(closing, approach_rate / wk_dot(closing, closing)));
    double radius = keys->collision_radius >= 0 ? keys->collision_radius : own->half_width;
    double clearance = radius + other->half_width + PASSING_MARGIN;
    if (wk_length(miss) >= clearance) {
        return 0;
    }
    /* Two that meet head on both keep to their right. */
    *side = wk_scale(right_of(ahead), wk_dot(miss, right_of(ahead)) > SKIN ? -1 : 1);
    double gap = fmax(distance - clearance, 0);
    return pow(fmax(1 - gap / keys->collision_distance, 0), keys->collision_falloff);
}

/* The same for the neighbour that it is most likely to hit. */
static double worst_threat(const traveller *who, wk_vec3 velocity, wk_vec3 *swerve)
{
    const wk_npc *npc = who->npc;
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = who->keys->collision_distance,
                      .except = npc->id};
    wk_neighbour near[MOST_NEIGHBOURS];
    uint32_t count = wk_nearby(npc->world, &query, near, MOST_NEIGHBOURS);
    wk_entity ignored = ignored_by(npc, who->mover);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (near[i].entity == ignored || near[i].entity == who->mover->intent.focus) {
            continue;
        }
        wk_vec3 side = {0};
        double threat = threat_of(who, velocity, &near[i], &side);
        if (threat > worst) {
            worst = threat;
            *swerve = side;
        }
    }
    return worst;
}

static void avoid(wk_npc *npc)
{
    traveller who = traveller_of(npc);
    wk_steering *steering = wk_steering_of(npc);
    wk_vec3 wish = wk_flatten(limit_length(steering->velocity, 1));
    double speed = wk_length(wish);
    if (speed < SKIN) {
        return;
    }
    wk_vec3 swerve = {0};
    double worst = worst_threat(&who, wk_scale(wish, top_speed_of(&who)), &swerve);
    double force = worst * who.keys->avoidance_strength;
    if (force <= 0) {
        return;
    }
    avoidance_mode mode = who.keys->avoidance_mode;
    if (mode != AVOID_BY_SLOWING) {
        wish = limit_length(wk_add(wish, wk_scale(swerve, 2 * force * speed)), speed);
    }
    if (mode != AVOID_BY_EVADING) {
        wish = wk_scale(wish, 1 - fmin(force, 1) * (mode == AVOID_BY_BOTH ? 0.5 : 1));
    }
    steering->velocity.x = wish.x;
    steering->velocity.z = wish.z;
}

/* Whoever comes too near one at rest is pushed off meanwhile, so it need not look in each tick. */
static bool may_overlook_others(wk_npc *npc)
{
    wk_vec3 wish = wk_steering_of(npc)->velocity;
    wk_vec3 velocity = npc->body->velocity;
    if (wk_dot(wish, wish) > 0 || wk_dot(velocity, velocity) > 0) {
        return false;
    }
    traveller who = traveller_of(npc);
    return ((uint64_t)tick_of(&who) + wk_entity_number(npc->id)) % RESTING_TICKS_A_LOOK != 0;
}

void steer_round_others(wk_npc *npc, const void *config, void *state)
{
    const movement_keys *keys = config;
    if (((const mover *)state)->intent.rushes) {
        return;
    }
    if (keys->avoids) {
        avoid(npc);
    }
    if (keys->separates && is_pushed_now(npc, keys) && !may_overlook_others(npc)) {
        separate(npc, keys, state);
    }
}
