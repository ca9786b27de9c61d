/* The files under Server/EncounterManager, which are built and run as roles are. */
#include "encounters.h"

#include <wildkin/assets/reader.h>
#include <wildkin/instruction/classes.h>

typedef struct encounter_keys {
    bool is_encounter;
    bool cleans_up;
} encounter_keys;

static const wk_field key_fields[] = {
    WK_BOOL(encounter_keys, cleans_up, "CleanupOnRemove",
            .help = "Its removal removes all that it spawned, and all that those did."),
};
static const wk_layout key_layout = WK_LAYOUT(encounter_keys, key_fields);

static const char implied_keys[] =
    "{\"MaxHealth\": 1, \"Invulnerable\": true, \"SpawnLockTime\": 0, \"DespawnAnimationTime\": 0,"
    " \"DeathAnimationTime\": 0, \"Appearance\": \"Encounter_Marker\","
    " \"NameTranslationKey\": \"Encounter\", \"MotionControllerList\": [{\"Type\": \"Walk\"}]}";

static bool reads_encounter(wk_reader *reader)
{
    const encounters *self = wk_plugin_reading(reader)->instance;
    return wk_class_in_reading(reader) == self->class;
}

void require_encounter(wk_reader *reader, void *config)
{
    (void)config;
    const encounters *self = wk_plugin_reading(reader)->instance;
    /* A component that is checked alone has no keys, and may be meant for an encounter. */
    const wk_common_keys *role = wk_keys_in_reading(reader, self->npcs->role_keys);
    if (!reads_encounter(reader) && role && role->inertia > 0) {
        wk_problem(reader, WK_ERROR, NULL, "wrong-context",
                   "%s may only be used in an encounter, under Server/" ENCOUNTER_CLASS,
                   reader->thread->call.entry->name);
    }
}

void require_encounter_instruction(wk_reader *reader, void *config)
{
    require_encounter(reader, config);
    if (wk_context_of(reader) == WK_CONTEXT_TRANSITION) {
        wk_problem(reader, WK_ERROR, NULL, "wrong-context",
                   "%s may not stand in StateTransitions; put it in an instruction of the new "
                   "state, with Once",
                   reader->thread->call.entry->name);
    }
}

static void warn_of_motions(wk_reader *reader, const wk_json *holder)
{
    const wk_json *list = wk_json_member(reader, holder, "Instructions");
    for (const wk_json *each = list ? list->child : NULL; each; each = each->next) {
        const wk_json *motion = wk_json_member(reader, each, "BodyMotion");
        motion = motion ? motion : wk_json_member(reader, each, "HeadMotion");
        if (motion) {
            wk_problem(reader, WK_WARNING, motion, "no-effect", "an encounter has no body to move");
        }
        warn_of_motions(reader, each);
    }
}

/* The role keys have no table of their own, or every role would take CleanupOnRemove. */
static void build_keys(wk_reader *reader, void *config)
{
    const encounters *self = wk_plugin_reading(reader)->instance;
    encounter_keys *keys = config;
    if (!reads_encounter(reader)) {
        return;
    }
    keys->is_encounter = true;
    wk_read_fields(reader, &key_layout, reader->object, keys);
    warn_of_motions(reader, reader->object);
    wk_common_keys *common = wk_keys_in_reading(reader, self->npcs->role_keys);
    common->unseen = true;
}

static bool is_encounter(const void *config)
{
    return ((const encounter_keys *)config)->is_encounter;
}

bool cleans_up(const encounters *self, wk_entity entity)
{
    const wk_role *role = wk_role_of(self->npcs, entity);
    return role && ((const encounter_keys *)wk_keys_of(role, self->keys))->cleans_up;
}

static void notify(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)config;
    (void)state;
    const encounters *self = wk_instance_of(npc);
    if (moment == WK_MOMENT_SPAWNED) {
        wk_attach(self->plugin, self->running, npc->id);
    } else if (moment == WK_MOMENT_REMOVED || moment == WK_MOMENT_UNLOADED) {
        dismiss_members(npc);
    }
}

static wk_verdict check_file(wk_plugin *plugin, const wk_json *file, const char **id)
{
    return wk_check_role_file(((const encounters *)plugin->instance)->instructions, file, id);
}

void add_files(wk_plugin *plugin)
{
    encounters *self = plugin->instance;
    wk_layout no_keys = key_layout;
    no_keys.count = 0;
    WK_ADD_ASSET_KIND(
        plugin, .name = ENCOUNTER_CLASS, .folder = ENCOUNTER_CLASS, .check = check_file,
        .help = "An unseen entity that runs instructions, a template for some, or a component.");
    self->class = WK_ADD_ROLE_CLASS(plugin, .name = ENCOUNTER_CLASS, .help = "An encounter.",
                                    .config = key_layout, .implied_keys = implied_keys);
    self->keys = WK_ADD_ROLE_KEYS(plugin, .name = "encounter", .help = "An encounter's members.",
                                  .config = no_keys, .build = build_keys, .wanted = is_encounter,
                                  .notify = notify, .after = update_members);
}
