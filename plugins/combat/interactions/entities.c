/* The interactions that change an entity, or summon one. */
#include "chain.h"
#include "effects.h"
#include "geometry.h"

#include <wildkin/instruction/roles.h>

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

static void build_summon(wk_reader *reader, void *record)
{
    const combat *self = wk_plugin_reading(reader)->instance;
    const summon_config *config = record;
    /* A server may read an interaction on any thread, where roles cannot be looked up. */
    if (reader->assets->checking && config->role) {
        wk_check_role(self->instructions, reader, config->role, WK_WARNING,
                      wk_written(reader, "EntityId"));
    }
}

static wk_outcome run_summon(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const summon_config *config = record;
    wk_spawn_request request = {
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
    WK_ADD_INTERACTION(plugin, .name = "Interrupt", .help = "Cuts someone's attack short.",
                       .config = WK_LAYOUT(subject_config, interrupt_fields), .run = run_interrupt);
    WK_ADD_INTERACTION(plugin, .name = "RemoveEntity", .help = "Despawns an NPC.",
                       .config = WK_LAYOUT(subject_config, remove_fields), .run = run_remove);
    WK_ADD_INTERACTION(plugin, .name = "SpawnNPC",
                       .help = "Summons an NPC, which the attacker owns.",
                       .config = WK_LAYOUT(summon_config, summon_fields), .build = build_summon,
                       .run = run_summon);
}
