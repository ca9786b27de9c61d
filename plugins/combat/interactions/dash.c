/* The ApplyForce interaction: a dash or a leap. */
#include "chain.h"
#include "geometry.h"

/* Files pair huge forces with a client's heavy drag, which bodies here do not have. */
#define FASTEST_DASH 25.0

#define LONGEST_FLIGHT_TICKS (3 * WK_TICKS_PER_SECOND)

typedef struct force {
    wk_vec3 direction;
    double speed;
    bool follows_pitch;
} force;

static const wk_field force_fields[] = {
    WK_VECTOR(force, direction, "Direction", .help = "As the attacker faces; -Z is ahead."),
    WK_NUMBER(force, speed, "Force", .help = "The speed that it gives, in blocks a second."),
    WK_BOOL(force, follows_pitch, "AdjustVertical",
            .help = "Whether it tips up or down with the aim."),
};

static const wk_layout force_layout = WK_LAYOUT(force, force_fields);

typedef struct dash_config {
    force first;
    wk_list more;
    wk_range pitches;
    int32_t adds;
    bool waits_for_ground;
    double ground_delay;
    const wk_interaction *on_ground;
    bool waits_for_collision;
    double collision_distance;
    const wk_interaction *on_collision;
} dash_config;

static const wk_field dash_fields[] = {
    WK_VECTOR(dash_config, first.direction, "Direction", .help = "Which way to push; -Z is ahead."),
    WK_NUMBER(dash_config, first.speed, "Force", .help = "How fast, in blocks a second."),
    WK_BOOL(dash_config, first.follows_pitch, "AdjustVertical", .help = "Whether the aim tips it."),
    WK_RECORD(dash_config, more, "Forces", .list = true, .layout = &force_layout,
              .help = "Further pushes."),
    WK_RANGE(dash_config, pitches, "VerticalClamp", .fallback = -90, .fallback_max = 90,
             .help = "The degrees, down and up, within which the aim may tip them."),
    WK_CHOICE(dash_config, adds, "ChangeVelocityType", .choices = "Set|Add", .fallback_text = "Set",
              .help = "Whether they replace its velocity, or add to it."),
    WK_BOOL(dash_config, waits_for_ground, "WaitForGround",
            .help = "Whether it lasts until the attacker lands."),
    WK_NUMBER(dash_config, ground_delay, "GroundCheckDelay", .fallback = 0.1, WK_AT_LEAST(0),
              .help = "Seconds before a landing counts."),
    WK_INTERACTION(dash_config, on_ground, "GroundNext", .help = "What runs on landing."),
    WK_BOOL(dash_config, waits_for_collision, "WaitForCollision",
            .help = "Whether it lasts until a wall or the target is met."),
    WK_NUMBER(dash_config, collision_distance, "RaycastDistance", .fallback = 1.5, WK_AT_LEAST(0),
              .help = "How near the target counts as met."),
    WK_INTERACTION(dash_config, on_collision, "CollisionNext", .help = "What runs then."),
};

static wk_vec3 velocity_from(const force *push, wk_use *use, wk_range pitches)
{
    double pitch = wk_clamp(chain_of(use)->pitch, pitches.min, pitches.max);
    frame facing = frame_of(use->yaw, push->follows_pitch ? pitch : 0, 0);
    return wk_scale(from_frame(facing, wk_normalize(push->direction)),
                    wk_clamp(push->speed, -FASTEST_DASH, FASTEST_DASH));
}

static void push_off(wk_use *use, const dash_config *config, const wk_body *body, wk_mind *mind)
{
    wk_vec3 change = velocity_from(&config->first, use, config->pitches);
    for (uint32_t i = 0; i < config->more.count; i++) {
        change =
            wk_add(change, velocity_from(&WK_ITEMS(force, config->more)[i], use, config->pitches));
    }
    chain *running = chain_of(use);
    running->dash_position = body->position;
    running->dash_speed = wk_length(wk_flatten(change));
    running->dashing = wk_dot(wk_flatten(change), wk_sub(running->aim_point, body->position)) > 0;
    mind->impulse = wk_add(mind->impulse, config->adds ? change : wk_sub(change, body->velocity));
}

static wk_outcome run_dash(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const dash_config *config = record;
    const wk_body *body = wk_body_of(self->world, use->user);
    wk_mind *mind = wk_get(self->npcs->minds, use->user);
    if (!mind) {
        return WK_GO_NEXT;
    }
    if (use->ticks == 0) {
        push_off(use, config, body, mind);
        return config->waits_for_ground || config->waits_for_collision ? WK_GO_ON : WK_GO_NEXT;
    }
    const wk_body *target = wk_body_of(self->world, chain_of(use)->target);
    bool met = body->blocked || (target && wk_distance(target->position, body->position) <=
                                               config->collision_distance);
    if (config->waits_for_collision && met) {
        wk_call_interaction(use, config->on_collision);
    } else if (config->waits_for_ground && body->on_ground &&
               use->ticks >= nonzero_ticks(config->ground_delay)) {
        wk_call_interaction(use, config->on_ground);
    } else if (use->ticks < LONGEST_FLIGHT_TICKS) {
        return WK_GO_ON;
    }
    return WK_GO_NEXT;
}

/* Files count on a client's drag, which is not that of bodies here. So a dash ends where it was
 * aimed, and a charge keeps its speed until then. */
void guide_dash(const combat *self, wk_entity attacker, wk_mind *mind, chain *running)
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

void add_dash_interaction(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "ApplyForce",
                       .help = "Throws the attacker into a dash or leap.",
                       .config = WK_LAYOUT(dash_config, dash_fields), .run = run_dash);
}
