/* The plugin's instance, and what every folder may ask of the core. */
#ifndef NPC_NPCS_H
#define NPC_NPCS_H

#include "lists.h"

#include <wildkin/npc.h>

typedef struct npc_settings {
    int32_t limit;
    bool group_grids;
    int32_t far_interval;
    double far_distance;
} npc_settings;

typedef struct npc_plugin {
    wk_npcs service; /* first, so that a service handle is also the instance */
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    wk_instructions *instructions;
    npc_settings settings;
    wk_npc unopened; /* what all NPCs share; copying it is faster than zeroing a wk_npc */

    wk_component *allegiances;
    wk_component *stats;
    wk_component *happenings;
    wk_component *broods;

    struct {
        wk_name spawned;
        wk_name removed;
        wk_name role_changed;
        wk_name hurt;
        wk_name damaged;
        wk_name died;
        wk_name faded;
        wk_name brood_due;
        wk_name held_changed;
        wk_name items_given;
        wk_name item_picked_up;
        wk_name item_used;
        wk_name interacted;
        wk_name interactable_changed;
        wk_name shop_opened;
        wk_name traded;
        wk_name objective_started;
        wk_name objective_completed;
        wk_name task_completed;
        wk_name mounted;
        wk_name dismounted;
        wk_name said;
        wk_name animation;
        wk_name attachment_changed;
        wk_name appearance_changed;
        wk_name renamed;
        wk_name sound;
        wk_name particles;
    } events;

    struct {
        wk_name health;
        wk_name physical;
        wk_name flag;
        wk_name target;
        wk_name mailbox;
        wk_name position;
        wk_name alarm;
    } names;

    wk_list live_roles;   /* of live_role *, by index */
    wk_list live_by_name; /* the same, by the number of their id, with gaps */
    bool reconciled;      /* NPCs have been fitted to the roles that this start found */
    wk_list recipients;   /* scratch for a Beacon action */
    bool limit_logged;
    bool stats_regenerate;
    wk_map stat_types;
    const wk_entry *attitude_files;
    struct happening_index *happening_index;
    struct candidate_sets *candidate_sets;

    /* inventory/ */
    wk_component *inventories;
    const wk_entry *inventory_keys;
    const wk_entry *item_kind;

    /* interaction/ */
    wk_component *shops;
    wk_component *customers;
    wk_component *tasks;
    wk_component *riders;
    wk_component *player_variables;
    const wk_entry *interaction_keys;
    const wk_entry *mount_keys;
    const wk_entry *objective_kind;
    wk_name variable_family;

    /* presentation/ */
    const wk_entry *particle_keys;
    wk_name animation_family;
    wk_name animation_layers[WK_ANIMATION_FACE + 1];
    wk_name attachment_family;

    struct surroundings *surroundings;
    struct travel *travel;
} npc_plugin;

static inline npc_plugin *npc_plugin_of(const wk_npc *npc)
{
    return (npc_plugin *)npc->npcs;
}

static inline npc_plugin *npc_plugin_in(const wk_plugin *plugin)
{
    return plugin->instance;
}

static inline bool is_alive(const npc_plugin *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    return creature && creature->alive;
}

static inline int64_t present_tick(const npc_plugin *self)
{
    return (int64_t)self->plugin->clock->tick;
}

/* life_cycle.c. As wk_role_of. */
const wk_role *role_of(const npc_plugin *self, wk_entity entity);

/* think.c. Each gives NULL unless the entity is a running NPC whose role has such memory. */
void *slot_memory_of(const npc_plugin *self, wk_entity entity, wk_name family, wk_name name);
void *keys_state_of(npc_plugin *self, wk_entity entity, const wk_entry *role_keys);

/* refusals.c. Each fails the running command or call unless what it names holds. Serial. */
wk_status require_creature(const npc_plugin *self, wk_entity entity);
wk_status require_living(const npc_plugin *self, wk_entity entity);
wk_status require_player(const npc_plugin *self, wk_entity entity); /* a living one */
wk_status require_in_world(const npc_plugin *self, wk_vec3 position);
wk_status require_room(npc_plugin *self, int32_t group_size);

/* inline_assets.c. In a build callback: gives the asset an id if it was written inline. */
void name_inline_asset(wk_reader *reader, const wk_json *written, wk_asset_ref *asset);

/* Gives the creature a model, an asset of the kind "Model", and sizes its body to fit. Serial. */
void wear_model(npc_plugin *self, wk_entity entity, const wk_asset_ref *model);

/* Tells EntityEvent sensors that `player` has interacted with `subject`. Serial. */
void announce_interaction(npc_plugin *self, wk_entity subject, wk_entity player);

#endif
