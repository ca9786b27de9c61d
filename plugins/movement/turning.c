/* Where the body and the head point. */
#include "angles.h"
#include "mover.h"

/* Within this many degrees of where it should point, a body or head has finished turning. */
#define SETTLED 3.0
/* The most by which a computed heading is off, in degrees. */
#define ROUNDING 0.01
/* Steering that is slower than this, as a share of top speed, gives no direction to face. */
#define LEAST_STEERING 1e-4

static double turn_towards(double yaw, double wanted, double step, double tolerance)
{
    double turn = turn_between(yaw, wanted);
    if (fabs(turn) > step && fabs(turn) > tolerance) {
        turn = turn > 0 ? step : -step;
    }
    return turn_between(0, yaw + turn);
}

static double step_of(double degrees_a_second, float share)
{
    return degrees_a_second * (share > 0 ? share : 1) * WK_TICK_SECONDS;
}

/* A body at rest turns to keep what it looks at within this. */
static wk_range neck_of(const traveller *who)
{
    const wk_npc *npc = who->npc;
    const wk_model *model = wk_common_keys_of(npc->npcs, npc->role)->appearance.data;
    return who->can->head_turn_speed > 0 ? wk_model_head_range(npc->world, model)
                                         : (wk_range){0, 0};
}

static void turn_body(const traveller *who, const wk_steering *steering, wk_drive *drive)
{
    wk_body *body = who->npc->body;
    const intent *wish = &who->mover->intent;
    wk_vec3 travel = wk_flatten(drive->velocity);
    double wanted = body->yaw;
    drive->sidling = steering->turn || wish->match_look;
    if (steering->turn) {
        wanted = steering->yaw;
    } else if (wish->match_look) {
        wanted = steering->look ? steering->head_yaw : body->head_yaw;
    } else if (wk_dot(travel, travel) > LEAST_STEERING * LEAST_STEERING) {
        wanted = yaw_along(travel);
    } else if (steering->look && !wish->glancing) {
        double twist = turn_between(body->yaw, steering->head_yaw);
        wk_range neck = neck_of(who);
        wanted += twist - wk_clamp(twist, neck.min - ROUNDING, neck.max + ROUNDING);
    } else {
        return;
    }
    double step = step_of(who->can->turn_speed, steering->turn_speed);
    body->yaw = (float)turn_towards(body->yaw, wanted, step, who->can->turn_tolerance);
    drive->turn_left = drive->sidling ? 0 : fabs(turn_between(body->yaw, wanted));
}

static void turn_head(const traveller *who, const wk_steering *steering, float former_yaw)
{
    wk_body *body = who->npc->body;
    double step = step_of(who->can->head_turn_speed, steering->head_turn_speed);
    double pitch = 0;
    if (step == 0 || (!steering->look && body->head_yaw == former_yaw)) {
        body->head_yaw = body->yaw;
    } else if (steering->look) {
        body->head_yaw = (float)turn_towards(body->head_yaw, steering->head_yaw, step, 0);
        pitch =
            wk_clamp(steering->head_pitch, who->keys->head_pitch.min, who->keys->head_pitch.max);
    } else if (!who->mover->intent.match_look) {
        double twist = approach(turn_between(former_yaw, body->head_yaw), 0, step);
        body->head_yaw = (float)turn_between(0, body->yaw + twist);
    }
    body->head_pitch = (float)approach(body->head_pitch, pitch, step);
}

static bool has_finished_turning(const traveller *who, const wk_steering *steering)
{
    const wk_body *body = who->npc->body;
    return fabs(turn_between(body->yaw, steering->yaw)) <= SETTLED &&
           (who->can->head_turn_speed == 0 ||
            fabs(turn_between(body->head_yaw, steering->head_yaw)) <= SETTLED);
}

/* An attack's aim always turns the head, and the body too unless a motion sets its facing. */
void turn_body_and_head(const traveller *who, wk_drive *drive)
{
    wk_mind *mind = who->npc->mind;
    wk_steering steering = mind->steering;
    bool aims = mind->aim.until_tick != 0 && mind->aim.until_tick >= tick_of(who);
    bool faces = steering.turn && !who->mover->intent.cornering;
    if (aims) {
        steering.turn = true;
        steering.look = true;
        steering.yaw = faces ? steering.yaw : mind->aim.yaw;
        steering.head_yaw = mind->aim.yaw;
        steering.head_pitch = mind->aim.pitch;
    }
    /* A mod's motion may have divided by zero; that must not stick to the body. */
    steering.turn = steering.turn && isfinite(steering.yaw);
    steering.look = steering.look && isfinite(steering.head_yaw + steering.head_pitch);
    float former_yaw = who->npc->body->yaw;
    turn_body(who, &steering, drive);
    turn_head(who, &steering, former_yaw);
    if (aims && faces && has_finished_turning(who, &steering)) {
        mind->aim_blocked_tick = tick_of(who);
    }
}
