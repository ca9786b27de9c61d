/* The conditions that Wildkin comes with. */
#include "scoring.h"

#include <support/gaits.h>
#include <support/lists.h>

typedef struct stat_config {
    wk_asset_ref stat;
} stat_config;

static const wk_field stat_fields[] = {
    WK_STAT(stat_config, stat, "Stat", .required = true, .help = "The stat, such as Health."),
};

static double stat_value(const wk_npc *npc, wk_entity entity, const stat_config *config)
{
    return wk_creature_of(npc->npcs, entity) ? wk_stat_of(npc->npcs, entity, config->stat.id).value
                                             : NAN;
}

static double stat_share(const wk_npc *npc, wk_entity entity, const stat_config *config)
{
    wk_stat stat = wk_stat_of(npc->npcs, entity, config->stat.id);
    return stat.max > stat.min ? (stat.value - stat.min) / (stat.max - stat.min) : NAN;
}

static double own_share(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    return stat_share(npc, npc->id, config);
}

static double own_value(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    return stat_value(npc, npc->id, config);
}

static double target_share(wk_npc *npc, const void *config, const wk_situation *now)
{
    return stat_share(npc, now->target, config);
}

static double target_value(wk_npc *npc, const void *config, const wk_situation *now)
{
    return stat_value(npc, now->target, config);
}

static double target_distance(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)config;
    const wk_body *target = wk_body_of(npc->world, now->target);
    return target ? wk_distance(target->position, npc->body->position) : NAN;
}

static double flanking_angle(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)config;
    const wk_body *target = wk_body_of(npc->world, now->target);
    return target ? fabs(angle_round(npc, target)) : NAN;
}

static double time_of_day(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)config;
    (void)now;
    return wk_sky_of(npc->world)->hour;
}

static double time_since_used(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)npc;
    (void)config;
    return now->seconds_since_used;
}

typedef struct damage_config {
    uint32_t sources;
    wk_list types;
} damage_config;

static const wk_field damage_fields[] = {
    WK_CHOICES(damage_config, sources, "Sources", .choices = WK_WOUND_SOURCES,
               .help = "Counts only hits, effects or surroundings; all if there are none."),
    WK_NAME(damage_config, types, "DamageCauses", .list = true,
            .help = "Counts only these types of damage, such as Fire; likewise."),
};

static double count_damage(const wk_npc *npc, const damage_config *counted, const wk_list *wounds,
                           double all)
{
    if (!counted->sources && counted->types.count == 0) {
        return all;
    }
    double sum = 0;
    for (uint32_t i = 0; i < wounds->count; i++) {
        wk_wound wound = WK_ITEMS(wk_wound, *wounds)[i];
        bool is_hit = !wound.type && wound.source == WK_WOUND_COMBAT;
        wk_name type = is_hit ? wk_intern(wk_plugin_of(npc), "Physical") : wound.type;
        bool counts = (!counted->sources || counted->sources >> wound.source & 1) &&
                      (counted->types.count == 0 || holds_name(&counted->types, type));
        sum += counts ? wound.amount : 0;
    }
    return sum;
}

static double recent_damage(wk_npc *npc, const void *config, const wk_situation *now)
{
    return count_damage(npc, config, &judgement_behind(now)->recent_wounds, now->recent_damage);
}

static double total_damage(wk_npc *npc, const void *config, const wk_situation *now)
{
    return count_damage(npc, config, &judgement_behind(now)->total_wounds, now->total_damage);
}

typedef struct effect_config {
    wk_asset_ref effect;
} effect_config;

static const wk_field effect_fields[] = {
    WK_EFFECT(effect_config, effect, "EffectId", .help = "The effect."),
};

static void build_effect_test(wk_reader *reader, void *config)
{
    if (!((const effect_config *)config)->effect.id) {
        wk_problem(reader, WK_WARNING, NULL, "not-simulated",
                   "the game's key for the effect is not public; here it is \"EffectId\", and "
                   "without that this never holds");
    }
}

static double is_affected(const wk_npc *npc, wk_entity entity, const effect_config *config)
{
    return wk_has_effect(((const evaluator *)wk_instance_of(npc))->combat, entity,
                         config->effect.id);
}

static double own_effect(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    return is_affected(npc, npc->id, config);
}

static double target_effect(wk_npc *npc, const void *config, const wk_situation *now)
{
    return is_affected(npc, now->target, config);
}

typedef struct known_config {
    enum { KNOWN_HOSTILE, KNOWN_FRIENDLY, KNOWN_ALL } side;
} known_config;

static const wk_field known_fields[] = {
    WK_CHOICE(known_config, side, "TargetType", .choices = "Hostile|Friendly|All",
              .fallback_text = "Hostile", .help = "Whom to count."),
};

static double known_targets(wk_npc *npc, const void *record, const wk_situation *now)
{
    (void)npc;
    const known_config *config = record;
    return (config->side != KNOWN_FRIENDLY ? now->hostiles : 0) +
           (config->side != KNOWN_HOSTILE ? now->friends : 0);
}

typedef struct nearby_config {
    wk_asset_ref group;
    double range;
} nearby_config;

static const wk_field nearby_fields[] = {
    WK_TAG_SET(nearby_config, group, "NPCGroup", .required = true, .help = "Whom to count."),
    WK_NUMBER(nearby_config, range, "Range", .required = true, WK_ABOVE(0),
              .help = "Within how many blocks."),
};

typedef struct head_count {
    const wk_npc *npc;
    const wk_asset_ref *group;
    uint32_t count;
} head_count;

static bool count_member(void *context, const wk_neighbour *candidate)
{
    head_count *heads = context;
    heads->count +=
        wk_in_tag_set(heads->npc->npcs, heads->group, heads->npc->role->id, candidate->entity) &&
        !wk_is_undetectable(heads->npc->world, candidate->entity);
    return true;
}

static double nearby_count(wk_npc *npc, const void *record, const wk_situation *now)
{
    (void)now;
    const nearby_config *config = record;
    head_count heads = {npc, &config->group, 0};
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = config->range,
                      .except = npc->id};
    wk_each_nearby(npc->world, &query, count_member, &heads);
    return heads.count;
}

typedef struct random_config {
    wk_range range;
} random_config;

static const wk_field random_fields[] = {
    WK_NUMBER(random_config, range.min, "MinValue", WK_BETWEEN(0, 1), .help = "The lowest score."),
    WK_NUMBER(random_config, range.max, "MaxValue", .fallback = 1, WK_BETWEEN(0, 1),
              .help = "The highest."),
};

static double randomiser(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    return wk_random_in(wk_npc_random(npc), ((const random_config *)config)->range);
}

typedef struct movement_config {
    int32_t state;
} movement_config;

static const wk_field movement_fields[] = {
    WK_CHOICE(movement_config, state, "State", .required = true, .choices = MOVEMENT_STATES,
              .help = "How the target must be moving."),
};

static double target_movement(wk_npc *npc, const void *record, const wk_situation *now)
{
    const movement_config *config = record;
    const wk_body *target = wk_body_of(npc->world, now->target);
    return target && is_in_movement_state(target, config->state);
}

typedef struct name_config {
    wk_name name;
} name_config;

static const wk_field slot_fields[] = {
    WK_NAME(name_config, name, "TargetSlot", .fallback_text = "LockedTarget",
            .help = "The slot that must hold someone."),
};

static double has_target(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    const evaluator *self = wk_instance_of(npc);
    return wk_target(npc, wk_find_slot(npc->role, self->target_family,
                                       ((const name_config *)config)->name)) != 0;
}

static const wk_field cooldown_fields[] = {
    WK_NAME(name_config, name, "Id",
            .help = "A cooldown that must be over; left out, it must be free to attack."),
};

static double cooldown_ready(wk_npc *npc, const void *record, const wk_situation *now)
{
    (void)now;
    const name_config *config = record;
    const evaluator *self = wk_instance_of(npc);
    return wk_cooldown_left(self->combat, npc->id, config->name) == 0 &&
           (config->name || !wk_is_attacking(self->combat, npc->id));
}

static const wk_field state_fields[] = {
    WK_NAME(wk_state, main, "State", .required = true,
            .help = "The main state that it must be in."),
    WK_NAME(wk_state, sub, "SubState", .help = "The sub-state; left out, any will do."),
};

static double is_in_state(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)now;
    const wk_state *wanted = config;
    wk_state state = wk_current_state(npc);
    return state.main == wanted->main && (!wanted->sub || state.sub == wanted->sub);
}

static double line_of_sight(wk_npc *npc, const void *config, const wk_situation *now)
{
    (void)config;
    const wk_body *target = wk_body_of(npc->world, now->target);
    const wk_asset_ref *opaque = &wk_common_keys_of(npc->npcs, npc->role)->opaque_blocks;
    return target &&
           wk_line_of_sight(npc->world, wk_eyes_of(npc->body), wk_eyes_of(target), opaque);
}

typedef struct type_config {
    enum { TYPE_ANY, TYPE_PLAYER, TYPE_NPC } kind;
    wk_list groups;
    uint32_t attitudes;
} type_config;

static const wk_field type_fields[] = {
    WK_CHOICE(type_config, kind, "TargetType", .choices = "Any|Player|NPC", .fallback_text = "Any",
              .help = "What the target must be."),
    WK_TAG_SET(type_config, groups, "NPCGroup", .list = true,
               .help = "Groups or factions, one of which it must be in."),
    WK_CHOICES(type_config, attitudes, "Attitudes", .choices = WK_ATTITUDES,
               .help = "How the NPC must feel about it."),
};

static double target_type(wk_npc *npc, const void *record, const wk_situation *now)
{
    const type_config *config = record;
    const wk_creature *target = wk_creature_of(npc->npcs, now->target);
    if (!target || config->kind == (target->role ? TYPE_PLAYER : TYPE_NPC)) {
        return false;
    }
    bool in_group = config->groups.count == 0 ||
                    wk_in_any_tag_set(npc->npcs, &config->groups, npc->role->id, now->target);
    return in_group &&
           (!config->attitudes || config->attitudes >> wk_attitude_to(npc, now->target) & 1);
}

static void add_stat_conditions(wk_plugin *plugin)
{
    const wk_layout stat = WK_LAYOUT(stat_config, stat_fields);
    WK_ADD_CONDITION(plugin, .name = "OwnStatPercent", .help = "One of its stats, from 0 to 1.",
                     .config = stat, .input = own_share);
    WK_ADD_CONDITION(plugin, .name = "OwnStatAbsolute", .help = "One of its stats, in points.",
                     .config = stat, .input = own_value);
    WK_ADD_CONDITION(plugin, .name = "TargetStatPercent",
                     .help = "One of the target's stats, from 0 to 1.", .config = stat,
                     .input = target_share);
    WK_ADD_CONDITION(plugin, .name = "TargetStatAbsolute",
                     .help = "One of the target's stats, in points.", .config = stat,
                     .input = target_value);
    WK_ADD_CONDITION(plugin, .name = "RecentSustainedDamage",
                     .help = "The damage taken since the last evaluation.",
                     .config = WK_LAYOUT(damage_config, damage_fields), .input = recent_damage);
    WK_ADD_CONDITION(plugin, .name = "TotalSustainedDamage",
                     .help = "The damage taken in this fight.",
                     .config = WK_LAYOUT(damage_config, damage_fields), .input = total_damage);
}

static void add_truth_conditions(wk_plugin *plugin)
{
    WK_ADD_CONDITION(plugin, .name = "TargetMovementState",
                     .help = "Whether the target moves in a given way.",
                     .config = WK_LAYOUT(movement_config, movement_fields),
                     .input = target_movement, .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "HasTarget", .help = "Whether a target slot holds someone.",
                     .config = WK_LAYOUT(name_config, slot_fields), .input = has_target,
                     .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "IsInState", .help = "Whether it is in a given state.",
                     .config = WK_LAYOUT(wk_state, state_fields), .input = is_in_state,
                     .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "SelfHasEffect", .help = "Whether it is under an effect.",
                     .config = WK_LAYOUT(effect_config, effect_fields), .build = build_effect_test,
                     .input = own_effect, .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "TargetHasEffect",
                     .help = "Whether the target is under an effect.",
                     .config = WK_LAYOUT(effect_config, effect_fields), .build = build_effect_test,
                     .input = target_effect, .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "LineOfSight", .help = "Whether it can see the target.",
                     .input = line_of_sight, .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "CooldownReady", .help = "Whether a cooldown is over.",
                     .extension = true, .config = WK_LAYOUT(name_config, cooldown_fields),
                     .input = cooldown_ready, .scoring = WK_SCORE_BY_TRUTH);
    WK_ADD_CONDITION(plugin, .name = "TargetType", .help = "Whether the target is of a given sort.",
                     .extension = true, .config = WK_LAYOUT(type_config, type_fields),
                     .input = target_type, .scoring = WK_SCORE_BY_TRUTH);
}

void add_conditions(wk_plugin *plugin)
{
    add_stat_conditions(plugin);
    add_truth_conditions(plugin);
    WK_ADD_CONDITION(plugin, .name = "TargetDistance", .help = "Blocks to the target.",
                     .input = target_distance);
    WK_ADD_CONDITION(plugin, .name = "FlankingAngle",
                     .help = "0 in front of the target, 90 beside it, 180 behind.",
                     .extension = true, .input = flanking_angle);
    WK_ADD_CONDITION(plugin, .name = "TimeOfDay", .help = "The hour, from 0 to 24.",
                     .input = time_of_day);
    WK_ADD_CONDITION(plugin, .name = "TimeSinceLastUsed",
                     .help = "Seconds since this option, or in RunConditions the evaluator, ran.",
                     .input = time_since_used);
    WK_ADD_CONDITION(plugin, .name = "KnownTargetCount",
                     .help = "How many it has in its target memory.",
                     .config = WK_LAYOUT(known_config, known_fields), .input = known_targets);
    WK_ADD_CONDITION(plugin, .name = "NearbyCount", .help = "How many others of a group are near.",
                     .config = WK_LAYOUT(nearby_config, nearby_fields), .input = nearby_count);
    WK_ADD_CONDITION(plugin, .name = "Randomiser", .help = "A new random score each time.",
                     .config = WK_LAYOUT(random_config, random_fields), .input = randomiser,
                     .scoring = WK_SCORE_AS_GIVEN);
}
