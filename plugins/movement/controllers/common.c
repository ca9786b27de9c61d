/* Moving through air or water, for Fly and Dive. */
#include "controllers/common.h"

/* How much of its climbing power a body spends on its altitude when it has nothing else to do. */
#define IDLE_ALTITUDE_WEIGHT 0.4
/* It aims this far inside its band, and eases off over this many blocks. */
#define BAND_MARGIN 0.5
#define EASING_HEIGHT 4.0
#define AIR_DRAG 0.97
#define GROUND_DRAG 0.6

void glide(wk_npc *npc, wk_vec3 velocity)
{
    wk_body *body = npc->body;
    wk_box box = wk_box_of(body);
    wk_sweep sweep = wk_sweep_box(npc->world, &box, wk_scale(velocity, WK_TICK_SECONDS), 0);
    bool resting = body->on_ground && velocity.y == 0 && sweep.feet.x == box.feet.x &&
                   sweep.feet.z == box.feet.z;
    body->position = sweep.feet;
    body->velocity = wk_vec(sweep.hit_x ? 0 : velocity.x, sweep.hit_y ? 0 : velocity.y,
                            sweep.hit_z ? 0 : velocity.z);
    body->blocked = sweep.hit_x || sweep.hit_z;
    body->on_ground = sweep.on_ground || resting;
}

void plummet(wk_npc *npc, double gravity, double terminal_speed)
{
    wk_body *body = npc->body;
    wk_vec3 velocity = wk_scale(body->velocity, body->on_ground ? GROUND_DRAG : AIR_DRAG);
    velocity.y = fmax(body->velocity.y - gravity * WK_TICK_SECONDS, -terminal_speed);
    glide(npc, velocity);
    body->gait = body->on_ground ? WK_GAIT_IDLE : WK_GAIT_FALLING;
}

double heed_altitude(const traveller *who, double wish, double weight)
{
    const intent *wishes = &who->mover->intent;
    wk_vec3 position = who->npc->body->position;
    if (wishes->precise) {
        return wish;
    }
    wk_range band = preferred_heights(who, position);
    double margin = fmin(BAND_MARGIN, (band.max - band.min) / 2);
    double error = wk_clamp(position.y, band.min + margin, band.max - margin) - position.y;
    if (error == 0) {
        return wish;
    }
    double correction = wk_clamp(error / EASING_HEIGHT, -1, 1);
    weight = wishes->weighs_altitude ? wishes->altitude_weight : weight;
    if (wish == 0 && !wishes->arrived) {
        return correction * fmax(weight, IDLE_ALTITUDE_WEIGHT);
    }
    bool already_faster = wish * correction > correction * correction;
    return already_faster ? wish : wish + (correction - wish) * weight;
}

/* `velocity` without the parts that would take the body where it cannot be. */
static wk_vec3 keep_within(const mobility *body, wk_vec3 position, wk_vec3 velocity)
{
    wk_vec3 step = wk_scale(velocity, WK_TICK_SECONDS);
    if (can_be_at(body, wk_add(position, step)) || !can_be_at(body, position)) {
        return velocity;
    }
    const wk_vec3 axes[] = {{step.x, 0, 0}, {0, 0, step.z}, {0, step.y, 0}};
    wk_vec3 allowed = {0};
    for (size_t i = 0; i < WK_COUNT(axes); i++) {
        wk_vec3 further = wk_add(allowed, axes[i]);
        if (can_be_at(body, wk_add(position, further))) {
            allowed = further;
        }
    }
    return wk_vec(allowed.x != 0 ? velocity.x : 0, allowed.y != 0 ? velocity.y : 0,
                  allowed.z != 0 ? velocity.z : 0);
}

void glide_within(const traveller *who, wk_vec3 velocity, bool wades)
{
    wk_body *body = who->npc->body;
    mobility rules = mobility_of(who, !who->mover->intent.reckless, wades);
    wk_vec3 allowed = keep_within(&rules, body->position, velocity);
    glide(who->npc, allowed);
    body->blocked |= allowed.x != velocity.x || allowed.z != velocity.z;
}
