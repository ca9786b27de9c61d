/* Reads interactions and root interactions, from their own files or inline. */
#include "library.h"

#include <wildkin/assets/reader.h>

/* The record of both asset kinds. */
typedef struct interaction_file {
    const wk_interaction *interaction;
} interaction_file;

static const wk_field cosmetics_fields[] = {
    WK_TEXT(wk_attack_cues, animation, "ItemAnimationId", .help = "The animation to show."),
    WK_TEXT(wk_attack_cues, sound, "WorldSoundEventId", .help = "The sound to play."),
};

static const wk_layout cosmetics_layout = WK_LAYOUT(wk_attack_cues, cosmetics_fields);

/* "Next" comes last, so that it can be left to the types that give it a meaning of their own. */
static const wk_field common_fields[] = {
    WK_NUMBER(wk_interaction, run_time, "RunTime", WK_AT_LEAST(0),
              .help = "Seconds that it lasts."),
    WK_NUMBER(wk_interaction, speed, "HorizontalSpeedMultiplier", .fallback = 1, WK_AT_LEAST(0),
              .help = "Scales the attacker's speed while it lasts."),
    WK_RECORD(wk_interaction, cosmetics, "Effects", .layout = &cosmetics_layout, .partial = true,
              .help = "What to show as it begins; sent as an attack_shown event."),
    WK_INTERACTION(wk_interaction, failed, "Failed", .help = "What follows if it fails."),
    WK_INTERACTION(wk_interaction, next, "Next", .help = "What follows if it succeeds."),
};

static const wk_field cooldown_fields[] = {
    WK_NAME(cooldown_config, id, "Id", .help = "Its name; the root's id if left out."),
    WK_NUMBER(cooldown_config, seconds, "Cooldown", WK_AT_LEAST(0),
              .help = "Seconds that it lasts."),
};

const wk_layout cooldown_layout = WK_LAYOUT(cooldown_config, cooldown_fields);

typedef struct root_tags {
    wk_list styles;
} root_tags;

static const wk_field tag_fields[] = {
    WK_NAME(root_tags, styles, "Attack", .list = true, .help = "Melee, Ranged or Block."),
};

static const wk_layout tag_layout = WK_LAYOUT(root_tags, tag_fields);

typedef struct root_config {
    serial_config serial;
    root_tags tags;
    cooldown_config cooldown;
} root_config;

static const wk_field root_fields[] = {
    WK_INTERACTION(root_config, serial.interactions, "Interactions", .list = true,
                   .help = "What it runs, in turn."),
    WK_RECORD(root_config, tags, "Tags", .layout = &tag_layout, .partial = true,
              .help = "What sort of attack it is, for the Combat filter."),
    WK_RECORD(root_config, cooldown, "Cooldown", .layout = &cooldown_layout, .partial = true,
              .help = "How soon after starting it may start again."),
};

static bool lists_field(const wk_layout *layout, const char *name)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        if (strcmp(wk_field_at(layout, i).name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The Parent is gone from the merged object, but not from the trail that led to it. */
static bool has_parent(const wk_reader *reader)
{
    const char *key = reader->trail ? reader->trail->reference->key : NULL;
    return key && wk_find_choice(wk_plugin_reading(reader), "Parent", key) == 0;
}

static void read_root(wk_reader *reader, const wk_json *json, wk_interaction *root)
{
    static const wk_layout layout = WK_LAYOUT(root_config, root_fields);
    wk_plugin *plugin = wk_plugin_reading(reader);
    const combat *self = plugin->instance;
    root_config *config = wk_alloc(plugin, reader->arena, sizeof *config);
    wk_read_fields(reader, &layout, json, config);
    wk_check_keys(reader, json, (const wk_layout *const[]){&layout}, 1);
    root->type = self->serial_type;
    root->config = &config->serial;
    root->speed = 1;
    root->cooldown = config->cooldown;
    /* A Parent that is not loaded may have it. */
    root->lacks_attack_tag =
        !wk_json_member(reader, wk_json_member(reader, json, "Tags"), "Attack") &&
        (reader->assets->has_game || !has_parent(reader));
    for (uint32_t i = 0; i < config->tags.styles.count; i++) {
        const char *tag = wk_spelling(plugin, WK_ITEMS(wk_name, config->tags.styles)[i]);
        int32_t style = wk_find_choice(plugin, ATTACK_STYLES, tag);
        if (style >= 0) {
            root->style = (attack_style)style;
        }
    }
}

/* Damage gets its type from a Parent as a rule, and is still damage when that is missing. */
static const wk_entry *type_of(wk_reader *reader, const wk_json *json)
{
    const combat *self = wk_plugin_reading(reader)->instance;
    bool typed = wk_json_member(reader, json, "Type") != NULL;
    if (!typed && wk_json_member(reader, json, "DamageCalculator")) {
        return self->damage_type;
    }
    return typed || !has_parent(reader) ? wk_read_type(reader, "Interaction", json) : NULL;
}

static void read_step(wk_reader *reader, const wk_json *json, wk_interaction *step)
{
    step->type = type_of(reader, json);
    if (!step->type) {
        return;
    }
    const wk_interaction_type *type = step->type->descriptor;
    wk_layout common = WK_LAYOUT(wk_interaction, common_fields);
    if (lists_field(&type->config, "Next")) {
        common.count--;
    }
    wk_read_fields(reader, &common, json, step);
    step->config = wk_read_config(reader, step->type, json);
}

/* A role's own arena may be freed while keys still point into it, so all goes in the plugin's. */
static void build(wk_reader *reader, interaction_file *file, bool root)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    combat *self = plugin->instance;
    const wk_json *json = server_part(reader, reader->object, root);
    uint32_t errors = reader->errors;
    wk_arena *arena = reader->arena;
    reader->arena = plugin->arena;
    reader->partial = false;
    wk_interaction *interaction = wk_alloc(plugin, plugin->arena, sizeof *interaction);
    (root ? read_root : read_step)(reader, json, interaction);
    reader->arena = arena;
    if (reader->errors == errors) {
        interaction->key = key_of_json(reader, json) ^ (root ? key_of_text("root") - 1 : 0);
        wk_map_set(plugin, &self->interactions, (uint64_t)interaction->key, interaction);
        file->interaction = interaction;
    }
}

static void build_step(wk_reader *reader, void *file)
{
    build(reader, file, false);
}

static void build_root(wk_reader *reader, void *file)
{
    build(reader, file, true);
}

const wk_interaction *refer_to(combat *self, const char *id, bool root)
{
    wk_plugin *plugin = self->plugin;
    wk_text spelling = wk_intern_text(plugin, id);
    uint64_t slot = (uint64_t)spelling << 1 | root;
    wk_interaction *reference = wk_map_get(plugin, &self->references, slot);
    if (!reference) {
        reference = wk_alloc(plugin, plugin->arena, sizeof *reference);
        reference->id = wk_intern(plugin, id);
        reference->spelling = spelling;
        reference->names_root = root;
        reference->key = key_of_text(wk_format(plugin, plugin->arena, "%d:%s", root, id));
        wk_map_set(plugin, &self->references, slot, reference);
        wk_map_set(plugin, &self->interactions, (uint64_t)reference->key, reference);
        *(wk_interaction **)wk_list_push(plugin, &self->unresolved, sizeof reference) = reference;
    }
    return reference;
}

void read_referred_files(combat *self)
{
    while (self->unresolved.count > 0) {
        wk_interaction *reference =
            WK_ITEMS(wk_interaction *, self->unresolved)[--self->unresolved.count];
        const wk_entry *kind = reference->names_root ? self->root_kind : self->interaction_kind;
        const interaction_file *file = wk_find_asset(self->assets, kind, reference->id);
        reference->file = file ? file->interaction : NULL;
    }
}

const wk_interaction *resolve(combat *self, const wk_interaction *interaction)
{
    read_referred_files(self);
    if (interaction && interaction->id) {
        interaction = interaction->file;
    }
    return interaction && interaction->type ? interaction : NULL;
}

static const wk_interaction *read_asset(wk_reader *reader, const wk_field *attribute,
                                        const wk_json *value, bool root)
{
    wk_field field = {.name = attribute->name,
                      .type = WK_TYPE_ASSET,
                      .size = sizeof(wk_asset_ref),
                      .kind = root ? "RootInteraction" : "Interaction"};
    wk_asset_ref asset = {0};
    wk_read_field(reader, &field, value, &asset);
    return asset.data ? ((const interaction_file *)asset.data)->interaction : NULL;
}

/* Inline, either may stand where the other belongs: the shape tells them apart. */
static bool looks_like_root(wk_reader *reader, const wk_json *value, bool root_expected)
{
    if (wk_json_member(reader, value, "Type") ||
        wk_json_member(reader, value, "DamageCalculator")) {
        return false;
    }
    return root_expected || (wk_json_member(reader, value, "Interactions") &&
                             !wk_json_member(reader, value, "Parent"));
}

static const wk_interaction *read_link(wk_reader *reader, const wk_field *field,
                                       const wk_json *value, bool root)
{
    combat *self = wk_plugin_reading(reader)->instance;
    if (!value || value->type == WK_JSON_NULL) {
        return NULL;
    }
    if (value->type != WK_JSON_STRING) {
        return read_asset(reader, field, value, looks_like_root(reader, value, root));
    }
    if (!*value->string) {
        return NULL;
    }
    if (!wk_asset_file(self->assets, root ? self->root_kind : self->interaction_kind,
                       value->string)) {
        read_asset(reader, field, value, root); /* for its warning */
    }
    return refer_to(self, value->string, root);
}

static void read_step_link(wk_reader *reader, const wk_field *field, const wk_json *value,
                           void *member)
{
    *(const wk_interaction **)member = read_link(reader, field, value, false);
}

static void read_root_link(wk_reader *reader, const wk_field *field, const wk_json *value,
                           void *member)
{
    *(const wk_interaction **)member = read_link(reader, field, value, true);
}

static const wk_entry *add_kind(wk_plugin *plugin, const char *name, const char *folder,
                                wk_build_fn *build_file, const char *help)
{
    return wk_add_entry(plugin, "asset kind",
                        WK_DESCRIBE(wk_asset_kind, .name = name, .help = help, .folder = folder,
                                    .config = {.size = sizeof(interaction_file)},
                                    .build = build_file, .partial = true,
                                    .fallback = "the default attack stands in for it"));
}

/* The game's interactions for players' tools and blocks. */
static const char not_simulated[] =
    "AddItem|Bed|BlockCondition|BreakBlock|BuilderTool|Camera|CameraShake|"
    "CanBreakRespawnPoint|ChainFlag|ChangeActiveSlot|ChangeBlock|ChangeFarmingStage|"
    "ChangeStatWithModifier|ChangeState|CheckUniqueItemUsage|Condition|ContextualUseNPC|"
    "CycleBlockGroup|DestroyBlock|DestroyCondition|Door|EquipItem|ExitInstance|"
    "FertilizeSoil|FirstClick|HarvestCrop|HubPortal|IncreaseBackpackCapacity|"
    "IncrementCooldown|LaunchPad|LearnRecipe|MemoriesCondition|ModifyInventory|Mount|"
    "MovementCondition|OpenBenchPage|OpenContainer|OpenCustomUI|OpenItemStackContainer|"
    "OpenPage|OpenProcessingBench|PickBlock|PickupItem|PlaceBlock|PlaceFluid|"
    "PlacementCountCondition|Portal|PortalReturn|PrefabSelectionInteraction|"
    "PrefabSetAnchorInteraction|RefillContainer|RunOnBlockTypes|RunRootInteraction|Seating|"
    "SendMessage|SetMemoriesCapacity|SpawnDeployableAtHitLocation|SpawnDeployableFromRaycast|"
    "SpawnMinecart|SpawnPrefab|StartObjective|StatsConditionWithModifier|"
    "TeleportConfigInstance|TeleportInstance|Teleporter|ToggleGlider|UseBlock|"
    "UseCaptureCrate|UseCoop|UseEntity|UseNPC|UseWateringCan";

void add_library(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->interaction_kind =
        add_kind(plugin, "Interaction", "Item/Interactions", build_step, "One step of an attack.");
    self->root_kind = add_kind(plugin, "RootInteraction", "Item/RootInteractions", build_root,
                               "An attack: interactions that run in turn.");
    WK_ADD_ELEMENT_KIND(plugin, .name = "Interaction", .help = "One step of an attack.",
                        .noun = "interaction", .config = WK_LAYOUT(wk_interaction, common_fields),
                        .unknown_type = "Simple", .not_simulated = not_simulated);
    WK_ADD_LINK_TYPE(plugin, .name = "interaction", .help = "An interaction, by id or inline.",
                     .value_size = sizeof(wk_interaction *), .written_as = WK_TYPE_ASSET,
                     .read = read_step_link);
    WK_ADD_LINK_TYPE(plugin, .name = "root interaction", .help = "An attack, by id or inline.",
                     .value_size = sizeof(wk_interaction *), .written_as = WK_TYPE_ASSET,
                     .read = read_root_link);
}
