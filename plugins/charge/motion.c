/* The phases of a Charge. Each tick passes at most one, so that sensors see them all. */
#include "charge.h"

#include <wildkin/instruction/composite.h>

/* A ramp that began or ended at a standstill would never be left. Blocks a second. */
#define SLOWEST_RUSH 0.5

typedef struct charging {
    wk_npc *npc;
    const charge_plugin *self;
    const charge_config *config;
    charge_state *state;
    const wk_info *target;
    wk_vec3 line; /* to the target; level for a walker */
} charging;

static void enter(const charging *now, phase next, wk_range seconds)
{
    if (next != now->state->phase && now->config->rearms) {
        wk_rearm_siblings(now->npc);
    }
    now->state->phase = next;
    now->state->ticks_left =
        seconds.max > 0 ? nonzero_ticks(wk_random_in(wk_npc_random(now->npc), seconds)) : 0;
}

static void begin_attempt(wk_npc *npc, const charge_config *config, charge_state *charge)
{
    *charge = (charge_state){.active = true, .collisions = charge->collisions};
    charge->collisions.count = 0;
    charge->range = wk_random_in(wk_npc_random(npc), config->distance);
    charge->margin = wk_random_in(wk_npc_random(npc), config->stop_distance);
}

void start_charge(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    begin_attempt(npc, config, wk_slot_memory(npc, ((const charge_config *)config)->memory));
}

void stop_charge(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)state;
    charge_state *charge = wk_slot_memory(npc, ((const charge_config *)config)->memory);
    if (reason == WK_STOP_REPLACED) {
        charge->active = false;
        charge->collisions.count = 0;
    }
}

static double length_of_rush(const charging *now)
{
    static const double sides[] = {[TO_FAR_SIDE] = 1, [TO_NEAR_SIDE] = -1, [TO_MIDDLE] = -0.5};
    const wk_body *target = wk_body_of(now->npc->world, now->target->entity);
    double widths = now->npc->body->half_width + (target ? target->half_width : 0);
    double distance = wk_length(now->line);
    if (now->config->distance_mode == FULL_RANGE) {
        return fmax(now->state->range, fmin(distance, now->config->distance.max));
    }
    return fmin(distance + sides[now->config->distance_mode] * widths - now->state->margin,
                now->config->distance.max);
}

/* The probe knows nothing of the blocks that a charge may pass, so such a charge just tries. */
static bool is_way_open(const charging *now)
{
    const charge_config *config = now->config;
    charge_state *charge = now->state;
    if (config->ignored_blocks.id || config->removed_blocks.id) {
        return true;
    }
    if (--charge->probe_ticks <= 0) {
        double needed =
            fmin(wk_length(now->line) - 2 * now->npc->body->half_width, length_of_rush(now));
        charge->probe_ticks =
            config->probes_a_second ? WK_TICKS_PER_SECOND / config->probes_a_second : 0;
        charge->reachable = needed <= 0 || wk_clear_distance(now->self->movement, now->npc,
                                                             now->line, needed + 1) >= needed;
    }
    return charge->reachable;
}

/* LOCKED_ON if nothing keeps it from charging, and otherwise what does. */
static phase judge_aim(const charging *now)
{
    double distance = wk_length(now->line);
    if (distance > now->config->distance.max || !is_way_open(now)) {
        WK_FOUND(now->npc, "the target is %.1f away%s", distance,
                 distance > now->config->distance.max ? "" : ", and the way is shut");
        WK_WANTED(now->npc, "an open way of at most %g", now->config->distance.max);
        return LOST_TARGET;
    }
    if (length_of_rush(now) <= 0) {
        return IN_STOP_RANGE;
    }
    double error = wk_wrap_angle(wk_yaw_of(now->line) - now->npc->body->yaw);
    return fabs(error) <= now->config->lock_angle / 2 ? LOCKED_ON : AIMING;
}

static void face(const charging *now, double yaw, double turn_speed)
{
    wk_steering *steering = wk_steering_of(now->npc);
    steering->turn = true;
    steering->yaw = turn_speed > 0 ? (float)yaw : now->npc->body->yaw;
    steering->turn_speed = (float)turn_speed;
}

static void launch(const charging *now)
{
    wk_vec3 towards = wk_normalize(now->line);
    wk_vec3 ahead =
        wk_scale(wk_heading(now->npc->body->yaw), sqrt(fmax(1 - towards.y * towards.y, 0)));
    now->state->direction = wk_vec(ahead.x, towards.y, ahead.z);
    now->state->length = length_of_rush(now);
    enter(now, LAUNCH, (wk_range){0});
}

static void aim(const charging *now)
{
    const charge_config *config = now->config;
    charge_state *charge = now->state;
    phase verdict = judge_aim(now);
    face(now, wk_yaw_of(now->line), config->turn_speed);
    if (verdict != LOCKED_ON) {
        enter(now, verdict, (wk_range){0});
    } else if (charge->phase != LOCKED_ON && config->lock_seconds.max > 0) {
        enter(now, LOCKED_ON, config->lock_seconds);
    } else if (--charge->ticks_left > 0) {
        WK_FOUND(now->npc, "locked on for %.1f s more", charge->ticks_left * WK_TICK_SECONDS);
    } else if (config->winding_seconds.max > 0) {
        enter(now, WINDING_UP, config->winding_seconds);
    } else {
        launch(now);
    }
}

static void wind_up(const charging *now)
{
    phase verdict = now->config->committed ? LOCKED_ON : judge_aim(now);
    face(now, wk_yaw_of(now->line), now->config->winding_turn_speed);
    if (verdict != LOCKED_ON) {
        enter(now, verdict, (wk_range){0});
    } else if (--now->state->ticks_left <= 0) {
        launch(now);
    } else {
        WK_FOUND(now->npc, "winding up for %.1f s more", now->state->ticks_left * WK_TICK_SECONDS);
    }
}

/* The share of full speed, `distance` from the slow end. Under steady acceleration it grows with
 * the root of the distance. */
static double share_on(const ramp *slope, double distance, double squeeze)
{
    double length = slope->distance * squeeze;
    if (distance >= length) {
        return 1;
    }
    double rise = pow(fmax(distance, 0) / length, log(slope->halfway_speed) / log(0.25));
    return slope->least_speed + (1 - slope->least_speed) * rise;
}

static double speed_now(const charging *now)
{
    const charge_config *config = now->config;
    const charge_state *charge = now->state;
    double full =
        config->absolute_speed > 0
            ? config->absolute_speed
            : config->relative_speed * wk_abilities_of(now->self->movement, now->npc)->top_speed;
    if (config->acceleration > 0) {
        return fmin(full, charge->speed + config->acceleration * WK_TICK_SECONDS);
    }
    double ramps = config->start.distance + config->end.distance;
    double squeeze = ramps > charge->length && charge->length > 0 ? charge->length / ramps : 1;
    double share = fmin(share_on(&config->start, charge->travelled, squeeze),
                        share_on(&config->end, charge->length - charge->travelled, squeeze));
    return fmax(full * share, SLOWEST_RUSH);
}

static void halt(const charging *now, phase reason)
{
    wk_rush(now->self->movement, now->npc, wk_vec(0, 0, 0), false);
    enter(now, reason, now->config->rest_seconds);
}

static void rush(const charging *now)
{
    wk_npc *npc = now->npc;
    charge_state *charge = now->state;
    double knockback = wk_length(npc->mind->impulse);
    if (knockback > 0 && knockback >= now->config->knockback_threshold) {
        halt(now, KNOCKBACK);
        return;
    }
    npc->mind->impulse = wk_vec(0, 0, 0);
    double last_speed = wk_dot(npc->body->velocity, charge->direction);
    if (charge->phase == CHARGING &&
        ((npc->body->blocked && last_speed < charge->speed / 2) || last_speed <= 0)) {
        halt(now, OBSTRUCTED);
        return;
    }
    charge->travelled += charge->phase == CHARGING ? last_speed * WK_TICK_SECONDS : 0;
    charge->speed = speed_now(now);
    double step = charge->speed * WK_TICK_SECONDS;
    /* It does not stop inside a block. */
    bool within_blocks = collide_with_blocks(npc, now->config, charge, step);
    if (collide_with_bodies(npc, now->config, charge, step) && now->config->stopped_by_bodies &&
        !within_blocks) {
        halt(now, ENTITY_HIT);
    } else if (charge->travelled + step / 2 >= charge->length && !within_blocks) {
        halt(now, FINISHED);
    } else {
        WK_FOUND(npc, "%.1f of %.1f blocks, at %.1f a second", charge->travelled, charge->length,
                 charge->speed);
        enter(now, CHARGING, (wk_range){0});
        wk_rush(now->self->movement, npc, wk_scale(charge->direction, charge->speed),
                within_blocks);
    }
}

wk_progress steer_charge(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    charging now = {npc, wk_instance_of(npc), config, .target = info,
                    .line = wk_sub(info->position, npc->body->position)};
    charge_state *charge = now.state = wk_slot_memory(npc, now.config->memory);
    if (wk_abilities_of(now.self->movement, npc)->medium == WK_MEDIUM_GROUND) {
        now.line = wk_flatten(now.line);
    }
    age_collisions(config, charge);
    if (charge->phase < WINDING_UP) {
        aim(&now);
    } else if (charge->phase == WINDING_UP) {
        wind_up(&now);
    } else if (charge->phase <= CHARGING) {
        rush(&now);
    } else if (--charge->ticks_left > 0) {
        WK_FOUND(npc, "resting for %.1f s more", charge->ticks_left * WK_TICK_SECONDS);
    } else {
        enter(&now, AIMING, (wk_range){0});
        begin_attempt(npc, config, charge);
        return WK_DONE;
    }
    return WK_RUNNING;
}
