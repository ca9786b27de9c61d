/* The plugin's instance, and what its families may ask of its core. */
#ifndef NPC_NPCS_H
#define NPC_NPCS_H

#include <wildkin/relations.h>
#include <wildkin/vitals.h>

typedef struct npc_plugin {
    wk_npcs service; /* first, so that a service handle is also the instance */
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    wk_instructions *instructions;

    struct surroundings *surroundings;
    struct belongings *belongings;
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
