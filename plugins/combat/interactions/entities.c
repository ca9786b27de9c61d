/* The interactions that change an entity, or summon one. */
#include "aim.h"

/* Files pair huge forces with a client's heavy drag, which bodies here do not have. */
#define FASTEST_DASH 25.0
#define LONGEST_FLIGHT_TICKS (3 * WK_TICKS_PER_SECOND)

typedef struct effect_config {
    wk_asset_ref effect;
    subject who;
} effect_config;

static const wk_field give_fields[] = {
    WK_EFFECT(effect_config, effect, "EffectId", .required = true, .help = "The effect."),
    SUBJECT_FIELD(effect_config, who, "User"),
};

static wk_outcome run_give(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const effect_config *config = record;
    wk_entity entity = subject_of(use, config->who);
    give_effect(use->combat, entity, &config->effect, entity == use->user ? 0 : use->user);
    return WK_GO_NEXT;
}

static const wk_field clear_fields[] = {
    WK_NAME(effect_config, effect.id, "EntityEffectId", .required = true, .help = "The effect."),
    SUBJECT_FIELD(effect_config, who, "User"),
};

static wk_outcome run_clear(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const effect_config *config = record;
    clear_effect(use->combat, subject_of(use, config->who), &config->effect);
    return WK_GO_NEXT;
}

typedef struct stat_config {
    wk_list amounts;
    value_type value_type;
    int32_t sets;
    subject who;
} stat_config;

static const wk_field stat_fields[] = {
    NAMED_AMOUNTS(stat_config, amounts, "StatModifiers", .required = true,
                  .help = "By stat, how much."),
    VALUE_TYPE_FIELD(stat_config, value_type),
    WK_CHOICE(stat_config, sets, "Behaviour", .choices = "Add|Set", .fallback_text = "Add",
              .help = "Whether the amount is added to the stat, or replaces it."),
    SUBJECT_FIELD(stat_config, who, "User"),
};

static wk_outcome run_stat(wk_plugin *plugin, wk_use *use, const void *record)
{
    combat *self = plugin->instance;
    const stat_config *config = record;
    wk_entity entity = subject_of(use, config->who);
    for (uint32_t i = 0; i < config->amounts.count; i++) {
        named_amount change = WK_ITEMS(named_amount, config->amounts)[i];
        double held = config->sets ? wk_stat_of(self->npcs, entity, change.name).value : 0;
        change_stat(self, entity, change.name,
                    stat_points(self, entity, change, config->value_type) - held, use->user);
    }
    return WK_GO_NEXT;
}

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
               use->ticks >= ticks_in(config->ground_delay)) {
        wk_call_interaction(use, config->on_ground);
    } else if (use->ticks < LONGEST_FLIGHT_TICKS) {
        return WK_GO_ON;
    }
    return WK_GO_NEXT;
}

typedef struct subject_config {
    subject who;
} subject_config;

static const wk_field interrupt_fields[] = {SUBJECT_FIELD(subject_config, who, "Target")};

static wk_outcome run_interrupt(wk_plugin *plugin, wk_use *use, const void *config)
{
    (void)plugin;
    wk_attack none = {.size = sizeof none};
    wk_entity entity = subject_of(use, ((const subject_config *)config)->who);
    if (entity) {
        start_attack(use->combat, entity, &none);
    }
    return WK_GO_NEXT;
}

static const wk_field remove_fields[] = {SUBJECT_FIELD(subject_config, who, "User")};

static wk_outcome run_remove(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const subject_config *config = record;
    /* In a projectile's files the user is the projectile, which goes when its chain ends. */
    wk_entity entity =
        config->who == SUBJECT_USER ? runner_of(use)->holder : subject_of(use, config->who);
    if (wk_role_of(self->npcs, entity)) {
        wk_despawn(self->npcs, entity);
    }
    return WK_GO_NEXT;
}

typedef struct summon_config {
    wk_name role;
    wk_vec3 offset;
    double yaw;
} summon_config;

static const wk_field summon_fields[] = {
    WK_NAME(summon_config, role, "EntityId", .required = true, .help = "The role."),
    WK_VECTOR(summon_config, offset, "SpawnOffset", .help = "From the attacker; -Z is ahead."),
    WK_NUMBER(summon_config, yaw, "SpawnYawOffset", .help = "Turns it from the attacker's facing."),
};

static wk_outcome run_summon(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const summon_config *config = record;
    wk_spawn_request request = {
        .size = sizeof request,
        .role = config->role,
        .position = wk_add(use->position, from_frame(frame_of(use->yaw, 0, 0), config->offset)),
        .yaw = use->yaw + config->yaw,
        .owner = use->user,
    };
    chain_of(use)->struck = true;
    bool summoned = wk_find_spot(self->npcs, config->role, &request.position) &&
                    wk_spawn(self->npcs, &request, NULL);
    return summoned ? WK_GO_NEXT : WK_GO_FAILED;
}

void add_entity_interactions(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "ApplyEffect", .help = "Puts an effect on someone.",
                       .config = WK_LAYOUT(effect_config, give_fields), .run = run_give);
    WK_ADD_INTERACTION(plugin, .name = "ClearEntityEffect", .help = "Ends an effect on someone.",
                       .config = WK_LAYOUT(effect_config, clear_fields), .run = run_clear);
    WK_ADD_INTERACTION(plugin, .name = "ChangeStat",
                       .help = "Changes someone's stats, as healing does.",
                       .config = WK_LAYOUT(stat_config, stat_fields), .run = run_stat);
    WK_ADD_INTERACTION(plugin, .name = "ApplyForce",
                       .help = "Throws the attacker into a dash or leap.",
                       .config = WK_LAYOUT(dash_config, dash_fields), .run = run_dash);
    WK_ADD_INTERACTION(plugin, .name = "Interrupt", .help = "Cuts someone's attack short.",
                       .config = WK_LAYOUT(subject_config, interrupt_fields), .run = run_interrupt);
    WK_ADD_INTERACTION(plugin, .name = "RemoveEntity", .help = "Despawns an NPC.",
                       .config = WK_LAYOUT(subject_config, remove_fields), .run = run_remove);
    WK_ADD_INTERACTION(plugin, .name = "SpawnNPC",
                       .help = "Summons an NPC, which the attacker owns.",
                       .config = WK_LAYOUT(summon_config, summon_fields), .run = run_summon);
}
