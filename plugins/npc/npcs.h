/* The plugin's instance. */
#ifndef NPC_NPCS_H
#define NPC_NPCS_H

#include <support/lists.h>

#include <support/creatures.h>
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
    wk_component *entity_events;
    wk_component *spawn_queues;
    wk_component *unseen;

    struct {
        wk_name spawned;
        wk_name removed;
        wk_name role_changed;
        wk_name hurt;
        wk_name hurt_over_time;
        wk_name detached;
        wk_name damaged;
        wk_name died;
        wk_name faded;
        wk_name child_due;
        wk_name said;
        wk_name animation;
        wk_name animation_due;
        wk_name attachment_changed;
        wk_name appearance_changed;
        wk_name renamed;
        wk_name sound;
        wk_name particles;
    } events;

    struct {
        wk_name health;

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
    wk_list regenerating_stats; /* of wk_name */
    wk_list stepping_stats;     /* those of them with a step in this tick: see regeneration.c */
    wk_map stat_types;
    wk_list drifting_stats; /* of wk_name */
    const wk_entry *attitude_files;
    struct entity_event_index *entity_event_index;
    struct candidate_sets *candidate_sets;

    /* providers.c */
    wk_plugin *providers[WK_PART_BLOCK_SENSING + 1];
    wk_inventory_table inventory;
    wk_interaction_table interaction;
    wk_block_sensing_table block_sensing;

    /* presentation/ */
    const wk_entry *particle_keys;
    wk_name animation_family;
    wk_name animation_layers[WK_ANIMATION_FACE + 1];
    wk_name attachment_family;

} npc_plugin;

static inline npc_plugin *npc_plugin_of(const wk_npc *npc)
{
    return (npc_plugin *)npc->npcs;
}

static inline npc_plugin *npc_plugin_in(const wk_plugin *plugin)
{
    return plugin->instance;
}

static inline int64_t present_tick(const npc_plugin *self)
{
    return (int64_t)self->plugin->clock->tick;
}

/* life_cycle.c. As wk_role_of. */
const wk_role *role_of(const npc_plugin *self, wk_entity entity);

/* think.c. NULL unless the entity is a running NPC whose role has such a slot. */
void *slot_memory_of(const npc_plugin *self, wk_entity entity, wk_name family, wk_name name);

/* Gives the creature a model, an asset of the kind "Model", and sizes its body to fit. Serial. */
void wear_model(npc_plugin *self, wk_entity entity, const wk_asset_ref *model);

#endif
