/* The interactions DamageEntity and Explode, and their knockback. */
#include "amounts.h"
#include "shapes.h"

typedef enum knockback_type { KNOCK_DIRECTIONAL, KNOCK_FORCE, KNOCK_POINT } knockback_type;

typedef struct knockback {
    knockback_type type;
    double force;
    wk_vec3 direction;
    wk_vec3 relative;
} knockback;

static const wk_field knockback_fields[] = {
    WK_CHOICE(knockback, type, "Type", .choices = "Directional|Force|Point",
              .fallback_text = "Directional",
              .help = "Force pushes along Direction; the others push away from the hit."),
    WK_NUMBER(knockback, force, "Force", .help = "The speed of the push, in blocks a second."),
    WK_VECTOR(knockback, direction, "Direction", .help = "As the attacker faces; -Z is ahead."),
    WK_NUMBER(knockback, relative.x, "RelativeX",
              .help = "A further push to the right, times Force."),
    WK_NUMBER(knockback, relative.z, "RelativeZ", .help = "A further push backwards, times Force."),
    WK_NUMBER(knockback, relative.y, "VelocityY", .help = "The upward speed that it adds."),
};

static const wk_layout knockback_layout = WK_LAYOUT(knockback, knockback_fields);

typedef struct damage_effects {
    knockback knockback;
} damage_effects;

static const wk_field effects_fields[] = {
    WK_RECORD(damage_effects, knockback, "Knockback", .layout = &knockback_layout,
              .help = "How it pushes the victim."),
};

static const wk_layout effects_layout = WK_LAYOUT(damage_effects, effects_fields);

typedef struct hit {
    damage_calculator damage;
    damage_effects effects;
    double angle;
    double angle_distance;
} hit;

static const wk_field angled_fields[] = {
    WK_NUMBER(hit, angle, "Angle", .help = "Round from the victim's facing; 180 is its back."),
    WK_NUMBER(hit, angle_distance, "AngleDistance", .help = "Degrees to either side of that."),
    WK_RECORD(hit, damage, "DamageCalculator", .layout = &damage_calculator_layout,
              .help = "The damage from there."),
    WK_RECORD(hit, effects, "DamageEffects", .layout = &effects_layout, .partial = true,
              .help = "What goes with it."),
};

static const wk_layout angled_layout = WK_LAYOUT(hit, angled_fields);

static const wk_field part_fields[] = {
    WK_RECORD(hit, damage, "DamageCalculator", .layout = &damage_calculator_layout,
              .help = "The damage of a hit there."),
    WK_RECORD(hit, effects, "DamageEffects", .layout = &effects_layout, .partial = true,
              .help = "What goes with it."),
};

static const wk_layout part_layout = WK_LAYOUT(hit, part_fields);

typedef struct body_parts {
    hit head;
} body_parts;

static const wk_field body_fields[] = {
    WK_RECORD(body_parts, head, "Head", .layout = &part_layout,
              .help = "For a projectile that strikes about the eyes."),
};

static const wk_layout body_layout = WK_LAYOUT(body_parts, body_fields);

static const wk_field gain_fields[] = {
    WK_NAME(named_amount, name, "EntityStatId", .required = true, .help = "The stat."),
    WK_NUMBER(named_amount, amount, "Amount", .help = "What is added to it."),
};

static const wk_layout gain_layout = WK_LAYOUT(named_amount, gain_fields);

typedef struct damage_config {
    hit plain;
    wk_list angled;
    body_parts targeted;
    wk_list gains;
} damage_config;

static const wk_field damage_fields[] = {
    WK_RECORD(damage_config, plain.damage, "DamageCalculator", .layout = &damage_calculator_layout,
              .help = "The damage."),
    WK_RECORD(damage_config, plain.effects, "DamageEffects", .layout = &effects_layout,
              .partial = true, .help = "What goes with it."),
    WK_RECORD(damage_config, angled, "AngledDamage", .list = true, .layout = &angled_layout,
              .help = "Other damage or knockback for hits from some directions."),
    WK_RECORD(damage_config, targeted, "TargetedDamage", .layout = &body_layout,
              .help = "Other damage or knockback for hits on a part of the body."),
    WK_RECORD(damage_config, gains, "EntityStatsOnHit", .list = true, .layout = &gain_layout,
              .partial = true, .help = "What the attacker gains by it."),
};

static wk_vec3 push_of(const knockback *config, const wk_use *use, const wk_body *victim)
{
    frame facing = frame_of(use->yaw, 0, 0);
    if (config->type == KNOCK_FORCE) {
        return wk_scale(from_frame(facing, wk_normalize(config->direction)), config->force);
    }
    wk_vec3 away = wk_normalize(wk_flatten(wk_sub(victim->position, use->position)));
    wk_vec3 push =
        wk_scale(wk_add(away, from_frame(facing, wk_flatten(config->relative))), config->force);
    push.y = config->relative.y;
    return push;
}

static wk_damage damage_from(wk_use *use, wk_entity victim)
{
    return (wk_damage){.victim = victim,
                       .attacker = use->user,
                       .cause = WK_DAMAGE_COMBAT,
                       .hurts_friends = chain_of(use)->origin.hurts_friends};
}

static void override_hit(hit *usual, const hit *special)
{
    usual->damage = special->damage.amounts.count ? special->damage : usual->damage;
    usual->effects = special->effects.knockback.force != 0 ? special->effects : usual->effects;
}

/* Only a projectile strikes at a point. A head reaches as far below the eyes as above them. */
static bool strikes_head(wk_use *use, const wk_body *victim)
{
    return is_projectile(use) &&
           use->position.y - victim->position.y >= 2 * victim->eye_height - victim->height;
}

static hit hit_on(const damage_config *config, wk_use *use, const wk_body *victim)
{
    hit chosen = config->plain;
    for (uint32_t i = 0; i < config->angled.count; i++) {
        const hit *angled = &WK_ITEMS(hit, config->angled)[i];
        if (fabs(wk_wrap_angle(bearing_of(victim, use->position) - angled->angle)) <=
            angled->angle_distance) {
            override_hit(&chosen, angled);
            break;
        }
    }
    if (strikes_head(use, victim)) {
        override_hit(&chosen, &config->targeted.head);
    }
    return chosen;
}

static wk_outcome run_damage(wk_plugin *plugin, wk_use *use, const void *record)
{
    combat *self = plugin->instance;
    const damage_config *config = record;
    const wk_body *victim = wk_body_of(self->world, use->target);
    if (!victim) {
        return WK_GO_FAILED;
    }
    chain_of(use)->wounded = use->target;
    hit chosen = hit_on(config, use, victim);
    double scale = 1 + chosen.damage.spread * wk_random_between(use->random, -1, 1);
    if (chosen.damage.type == CALCULATE_PER_SECOND) {
        scale *= runner_of(use)->interaction->run_time;
    }
    wk_damage damage = damage_from(use, use->target);
    damage.knockback = push_of(&chosen.effects.knockback, use, victim);
    /* A shove that names no damage is still one hit. */
    uint32_t count = chosen.damage.amounts.count;
    for (uint32_t i = 0; i == 0 || i < count; i++) {
        named_amount part =
            count ? WK_ITEMS(named_amount, chosen.damage.amounts)[i] : (named_amount){0};
        damage.type = part.name;
        damage.amount = fmax(0, part.amount * scale);
        wk_hurt(self->npcs, runner_of(use)->holder, &damage);
        damage.knockback = wk_vec(0, 0, 0);
    }
    for (uint32_t i = 0; i < config->gains.count; i++) {
        named_amount gain = WK_ITEMS(named_amount, config->gains)[i];
        change_stat(self, use->user, gain.name, gain.amount, use->user);
    }
    return WK_GO_NEXT;
}

typedef struct explosion {
    double damage;
    double radius;
    double falloff;
    knockback knockback;
} explosion;

static const wk_field explosion_fields[] = {
    WK_NUMBER(explosion, damage, "EntityDamage", .fallback = 50, WK_AT_LEAST(0),
              .help = "The damage at its centre."),
    WK_NUMBER(explosion, radius, "EntityDamageRadius", .fallback = 5, WK_ABOVE(0), WK_AT_MOST(256),
              .help = "How far it reaches."),
    WK_NUMBER(explosion, falloff, "EntityDamageFalloff", .fallback = 1, WK_AT_LEAST(0),
              .help = "How it fades towards the edge: 0 not at all, 1 evenly."),
    WK_RECORD(explosion, knockback, "Knockback", .layout = &knockback_layout,
              .help = "How it pushes."),
};

static const wk_layout explosion_layout = WK_LAYOUT(explosion, explosion_fields);

typedef struct explode_config {
    explosion explosion;
} explode_config;

static const wk_field explode_fields[] = {
    WK_RECORD(explode_config, explosion, "Config", .layout = &explosion_layout, .partial = true,
              .help = "The blast."),
};

typedef struct blast {
    wk_use *use;
    const explosion *config;
} blast;

static bool catch_in_blast(void *context, const wk_neighbour *candidate)
{
    const blast *detonation = context;
    const explosion *config = detonation->config;
    wk_use *use = detonation->use;
    const combat *self = runner_of(use)->combat;
    const wk_body *body = wk_body_of(self->world, candidate->entity);
    double nearness = 1 - distance_to_body(use->position, body) / config->radius;
    if (nearness > 0 && !is_sheltered(self->world, use->position, body) &&
        !is_passed_over(self, &chain_of(use)->origin, candidate->entity)) {
        wk_damage damage = damage_from(use, candidate->entity);
        damage.amount = config->damage * pow(nearness, config->falloff);
        damage.knockback = push_of(&config->knockback, use, body);
        wk_hurt(self->npcs, runner_of(use)->holder, &damage);
        chain_of(use)->hits++;
    }
    return true;
}

static wk_outcome run_explode(wk_plugin *plugin, wk_use *use, const void *config)
{
    const combat *self = plugin->instance;
    blast detonation = {use, &((const explode_config *)config)->explosion};
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = use->position,
                      .range = detonation.config->radius + LARGEST_BODY,
                      .except = use->user};
    chain_of(use)->struck = true;
    wk_emit(plugin, self->events.swung, use->user, NULL, 0);
    chain_of(use)->wounded = use->target;
    wk_each_nearby(self->world, &query, catch_in_blast, &detonation);
    return WK_GO_NEXT;
}

void add_damage_interactions(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->damage_type = ADD_KEPT_INTERACTION(
        plugin, .name = "DamageEntity", .help = "Hurts and pushes whoever was hit.",
        .config = WK_LAYOUT(damage_config, damage_fields), .run = run_damage);
    WK_ADD_INTERACTION(plugin, .name = "Explode",
                       .help = "Hurts all around the attacker, or its projectile.",
                       .config = WK_LAYOUT(explode_config, explode_fields), .run = run_explode);
}
