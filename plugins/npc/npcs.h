/* The plugin's instance, and what its families may ask of its core. */
#ifndef NPC_NPCS_H
#define NPC_NPCS_H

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
    bool stats_regenerate;
    wk_map stat_types;
    const wk_entry *attitude_files;
    struct happening_index *happening_index;
    struct quarries *quarries;

    struct surroundings *surroundings;
    struct belongings *belongings;
    struct travel *travel;
} npc_plugin;

static inline npc_plugin *npc_plugin_of(const wk_npc *npc)
{
    return (npc_plugin *)npc->npcs;
}

/* Gives the creature a model, an asset of the kind "Model", and sizes its body to fit. Serial. */
void wear_model(npc_plugin *self, wk_entity entity, const wk_asset_ref *model);

/* Tells EntityEvent sensors that `player` has interacted with `subject`. Serial. */
void announce_interaction(npc_plugin *self, wk_entity subject, wk_entity player);

#endif
