/* The keys at the top of a role that no other plugin owns. */
#include "core.h"

#include <wildkin/assets/checking.h>

#define MEMORY_BOOK "it only files the creature in a client's book of memories"

static const wk_field role_fields[] = {
    WK_INT(role_values, traits.max_health, "MaxHealth", .required = true, WK_ABOVE(0),
           .help = "Hit points when whole."),
    WK_MODEL(role_values, traits.appearance, "Appearance", .required = true,
             .help = "The model, which gives its body's size and the height of its eyes."),
    WK_TEXT(role_values, display_names, "DisplayNames", .format_type = "StringList", .list = true,
            .help = "Names, of which each NPC draws one; with none it goes by its role's id."),
    WK_TEXT(role_values, name_key, "NameTranslationKey", .required = true, .not_empty = true,
            .help = "The key by which a client translates its name; `get` passes it on."),
    WK_BLOCK_SET(role_values, traits.opaque_blocks, "OpaqueBlockSet", .fallback_text = "Opaque",
                 .help = "The blocks that it cannot see through."),
    WK_NUMBER(role_values, traits.inertia, "Inertia", .fallback = 1, WK_ABOVE(0.1),
              .help = "How sluggishly it changes speed."),
    WK_NUMBER(role_values, traits.knockback_scale, "KnockbackScale", .fallback = 1, WK_AT_LEAST(0),
              .help = "Multiplies the knockback of the hits that it takes."),
    WK_TAG_SET(role_values, harmless_groups, "DisableDamageGroups", .list = true,
               .help = "Groups whose members cannot hurt it."),
    WK_BOOL(role_values, traits.invulnerable, "Invulnerable", .help = "Nothing can hurt it."),
    WK_NUMBER(role_values, death_seconds, "DeathAnimationTime", .fallback = 5, WK_AT_LEAST(0),
              .help = "Seconds from its death to the removal of its body."),
    WK_NUMBER(role_values, despawn_seconds, "DespawnAnimationTime", .fallback = 0.8F,
              WK_AT_LEAST(0), .help = "Seconds for which it stands still before it despawns."),
    WK_NUMBER(role_values, lock_seconds, "SpawnLockTime", .fallback = 1.5, WK_AT_LEAST(0),
              .help = "Seconds after spawning before it first thinks."),
    WK_CHOICE(role_values, player_attitude, "DefaultPlayerAttitude", .choices = WK_ATTITUDES,
              .fallback_text = "HOSTILE",
              .help = "Its attitude to players that AttitudeGroup does not cover."),
    WK_CHOICE(role_values, npc_attitude, "DefaultNPCAttitude", .choices = WK_ATTITUDES,
              .fallback_text = "NEUTRAL",
              .help = "Its attitude to NPCs that AttitudeGroup does not cover."),
    WK_ASSET(role_values, attitudes, "AttitudeGroup", .kind = "AttitudeGroup",
             .help = "The file that gives its attitudes to groups."),
    WK_BOOL(role_values, is_memory, "IsMemory", .inert = MEMORY_BOOK,
            .help = "Players can record a memory of it."),
    WK_NAME(role_values, memory_category, "MemoriesCategory", .fallback_text = "Other",
            .not_empty = true, .inert = MEMORY_BOOK, .help = "The heading of that memory."),
    WK_TEXT(role_values, memory_name, "MemoriesNameOverride", .fallback_text = "",
            .inert = MEMORY_BOOK, .help = "The name of that memory."),
    WK_CHOICE(role_values, memory_trigger, "MemoriesUnlockedBy", .choices = "Proximity|Kill",
              .fallback_text = "Proximity", .inert = MEMORY_BOOK,
              .help = "Whether a player earns it by coming near, or by its death."),
    WK_NUMBER(role_values, memory_range, "MemoriesKillRange", WK_AT_LEAST(0), .inert = MEMORY_BOOK,
              .help = "How near its death a player must be; 0 leaves it to the server."),
    WK_NAME(role_values, hidden_displays, "HiddenUIComponents", .list = true,
            .inert = "a client draws those displays",
            .help = "Displays, such as a health bar, that are not shown over it."),
    WK_BOOL(role_values, fixed_knockback, "UseFixedKnockback",
            .inert = "there is one model of knockback here",
            .help = "Picks the game's mended knockback."),
    WK_BOOL(role_values, always_hurt, "IgnoreDisableNPCIncomingDamage",
            .inert = "no setting here turns off all damage to NPCs",
            .help = "It can be hurt in a world where NPCs cannot."),
};

static void build_role_values(wk_reader *reader, void *config)
{
    role_values *values = config;
    values->attitude_memo = wk_alloc(wk_plugin_reading(reader), reader->arena, sizeof(role_memo));
    wk_check_client_name(reader, WK_TRANSLATION_KEY, wk_written(reader, "NameTranslationKey"));
}

void wear_model(npc_plugin *self, wk_entity entity, const wk_asset_ref *model)
{
    wk_creature *creature = wk_creature_of(&self->service, entity);
    if (creature) {
        creature->appearance = model->id;
        wk_size_body(self->world, entity, model->data);
    }
}

wk_text draw_name(npc_plugin *self, const wk_role *role, wk_entity entity)
{
    const wk_list *names = &values_of(self, role)->display_names;
    if (names->count == 0) {
        return wk_intern_text(self->plugin, role->spelling);
    }
    uint32_t drawn = wk_random_index(wk_random_of(self->plugin, entity), names->count);
    return WK_ITEMS(wk_text, *names)[drawn];
}

void check_role_exists(wk_reader *reader, wk_level level, const char *attribute, wk_name id)
{
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    wk_check_role(self->instructions, reader, id, level, wk_written(reader, attribute));
}

void add_role_keys(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->service.role_keys = WK_ADD_ROLE_KEYS(
        plugin, .name = "npc", .help = "Health, looks, attitudes and the timing of its life.",
        .config = WK_LAYOUT(role_values, role_fields), .build = build_role_values);
}
