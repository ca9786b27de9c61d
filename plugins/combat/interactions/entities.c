/* The interactions that change an entity, or send it a message. */
#include "chain.h"
#include "effects.h"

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

typedef struct subject_config {
    subject who;
} subject_config;

static const wk_field interrupt_fields[] = {SUBJECT_FIELD(subject_config, who, "Target")};

static wk_outcome run_interrupt(wk_plugin *plugin, wk_use *use, const void *config)
{
    (void)plugin;
    wk_attack none = {0};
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

typedef struct beacon_config {
    wk_name message;
    double range;
    double seconds;
    wk_list groups;
} beacon_config;

static const wk_field beacon_fields[] = {
    WK_NAME(beacon_config, message, "Message", .required = true, .not_empty = true,
            .help = "What Beacon sensors listen for. It carries the attacker."),
    WK_NUMBER(beacon_config, range, "Range", .fallback = 64, WK_ABOVE(0),
              .help = "How far it carries, in blocks."),
    WK_NUMBER(beacon_config, seconds, "ExpirationTime", .fallback = 1, WK_AT_LEAST(0),
              .or_minus_one = true, .help = "Seconds for which it can be read; -1 for ever."),
    WK_TAG_SET(beacon_config, groups, "TargetGroups", .list = true,
               .help =
                   "The groups whose members get it; all if there are none. Self is nobody here."),
};

static void build_beacon(wk_reader *reader, void *record)
{
    const beacon_config *config = record;
    if (config->groups.count == 1 && WK_ITEMS(wk_asset_ref, config->groups)[0].id ==
                                         wk_intern(wk_plugin_reading(reader), "Self")) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "TargetGroups"), "no-effect",
                   "an interaction has no role of its own, so the group Self reaches nobody");
    }
}

static wk_outcome run_beacon(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const beacon_config *config = record;
    chain_of(use)->struck = true;
    wk_broadcast_message(
        self->npcs, &(wk_broadcast){sizeof(wk_broadcast), .sender = use->user, .about = use->user,
                                    .message = config->message, .centre = use->position,
                                    .range = config->range, .seconds = config->seconds,
                                    .groups = config->groups.count ? &config->groups : NULL});
    return WK_GO_NEXT;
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
    WK_ADD_INTERACTION(plugin, .name = "Interrupt", .help = "Cuts someone's attack short.",
                       .config = WK_LAYOUT(subject_config, interrupt_fields), .run = run_interrupt);
    WK_ADD_INTERACTION(plugin, .name = "RemoveEntity", .help = "Despawns an NPC.",
                       .config = WK_LAYOUT(subject_config, remove_fields), .run = run_remove);
    WK_ADD_INTERACTION(plugin, .name = "SendBeacon",
                       .help = "Sends a message to the NPCs and encounters nearby.",
                       .config = WK_LAYOUT(beacon_config, beacon_fields), .build = build_beacon,
                       .run = run_beacon);
}
