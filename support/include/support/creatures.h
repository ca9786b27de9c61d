/* Questions and checks about creatures, for `npc` and the plugins built on it. */
#ifndef SUPPORT_CREATURES_H
#define SUPPORT_CREATURES_H

#include <wildkin/npc.h>

static inline bool is_alive(const wk_npcs *npcs, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(npcs, entity);
    return creature && creature->alive;
}

/* NULL unless the entity is a running NPC whose role wants those keys. */
static inline void *keys_state_of(wk_npcs *npcs, wk_entity entity, const wk_entry *role_keys)
{
    wk_npc npc;
    return wk_open_npc(npcs, entity, &npc) ? wk_keys_state(&npc, role_keys) : NULL;
}

/* Adds to the like wound in a list of wk_wound, or appends it. */
static inline void add_wound(wk_plugin *plugin, wk_list *wounds, wk_wound wound)
{
    for (uint32_t i = 0; i < wounds->count; i++) {
        wk_wound *known = &WK_ITEMS(wk_wound, *wounds)[i];
        if (known->source == wound.source && known->type == wound.type) {
            known->amount += wound.amount;
            return;
        }
    }
    *(wk_wound *)wk_list_push(plugin, wounds, sizeof wound) = wound;
}

extern const wk_layout wound_layout;

/* Each fails the running command or call unless what it names holds. Serial. */
wk_status require_creature(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity);
wk_status require_living(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity);
wk_status require_living_player(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity);
wk_status require_in_world(wk_plugin *plugin, wk_vec3 position);

#endif
