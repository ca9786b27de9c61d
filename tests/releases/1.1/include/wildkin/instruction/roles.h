/* Finding roles, and running them: for the plugin that owns NPCs. It attaches `role->memory` to
 * an entity, and fills a wk_npc with at least `id`, `thread`, `role`, `memory`, `instructions` and
 * `locate`; `trace`, `element` and `pass` start out NULL. */
#ifndef WILDKIN_INSTRUCTION_ROLES_H
#define WILDKIN_INSTRUCTION_ROLES_H

#include <wildkin/instruction.h>

#define WK_ROLE_VARIATIONS 16

/* The internal event behind an action's `apply`. Whoever owns NPCs hears it, opens the NPC and
 * passes the payload to wk_apply_action. */
#define WK_EVENT_APPLY_ACTION "action_effect"

/* A spawnable role, built now if this is its first use. From ready on. One with
 * `serves_all_variations` is the same for each. On failure gives NULL and, unless `problem` is
 * NULL, a whole sentence that names the role and lasts until the caller stops. [serial] */
static inline const wk_role *wk_find_role(wk_instructions *instructions, wk_name id,
                                          uint32_t variation, const char **problem)
{
    return instructions->table->find_role(instructions, id, variation, problem);
}

/* Whether a component, as a save or parcel names it, is a role's memory, and if so whose. Finding
 * that role declares the component. [serial] */
static inline bool wk_role_of_memory(wk_instructions *instructions, const char *component,
                                     wk_name *id, uint32_t *variation)
{
    return instructions->table->role_of_memory(instructions, component, id, variation);
}

/* Detaches the entity's memory for a role, even one that can no longer be built. [serial] */
static inline void wk_drop_role_memory(wk_instructions *instructions, wk_name id,
                                       uint32_t variation, wk_entity entity)
{
    instructions->table->drop_memory(instructions, id, variation, entity);
}

/* The ids of the spawnable roles, broken or not; NULL past the end. From ready on. [serial] */
static inline const char *wk_role_id_at(wk_instructions *instructions, uint32_t index)
{
    return instructions->table->role_id_at(instructions, index);
}

/* For any file that names a role: unless a spawnable one has that id, reports so at `where`, with
 * the nearest. It does not build the role. [build] */
static inline void wk_check_role(wk_instructions *instructions, wk_reader *reader, wk_name id,
                                 wk_level level, const wk_json *where)
{
    instructions->table->check_role(instructions, reader, id, level, where);
}

/* How many values differ between two roles once their templates are resolved, taking the first
 * variation of each. Unless `reply` is NULL, it gets the list "differences", as from
 * `wildkin show --diff`. It reads both roles again, so it is not for every tick. [serial] */
static inline uint32_t wk_compare_roles(wk_instructions *instructions, const wk_role *first,
                                        const wk_role *second, wk_reply *reply)
{
    return instructions->table->compare_roles(instructions, first, second, reply);
}

/* Says which of the role's drawn values go with an NPC's memory; fresh memory has the first
 * variation's. Since 1.1. [serial] */
static inline void wk_set_variation(const wk_role *role, void *memory, uint32_t variation)
{
    ((uint8_t *)memory)[role->variation_offset] = (uint8_t)(variation % WK_ROLE_VARIATIONS);
}

/* Puts fresh memory in the role's start state. Follow it with WK_MOMENT_SPAWNED. [serial] */
static inline void wk_begin_role(wk_npc *npc)
{
    npc->instructions->table->begin(npc);
}

/* One tick of a living NPC: timers, every `before` of role keys, the instructions or the transition
 * under way, the winning motions, then every `after`. [think] */
static inline void wk_think(wk_npc *npc)
{
    npc->instructions->table->think(npc);
}

/* Whether the role has an InteractionInstruction, or a DeathInstruction. [pure] */
static inline bool wk_has_context(const wk_instructions *instructions, const wk_role *role,
                                  wk_context context)
{
    return instructions->table->has_context(role, context);
}

/* One pass of that instruction, if there is one. The death instruction takes the place of wk_think;
 * the other runs ahead of it or in a `before`, once for each player. [think] */
static inline void wk_run_context(wk_npc *npc, wk_context context)
{
    npc->instructions->table->run_context(npc, context);
}

/* Stops the motions in control, if any. Owed at death, removal, unloading and a change of role, and
 * with WK_STOP_RELOAD at WK_EVENT_HANDOVER. [npc] */
static inline void wk_stop_motions(wk_npc *npc, wk_stop_reason reason)
{
    npc->instructions->table->stop_motions(npc, reason);
}

/* Tells every element and role key that has a `notify`. They must not spawn or remove. [serial] */
static inline void wk_notify(wk_npc *npc, wk_moment moment)
{
    npc->instructions->table->notify(npc, moment);
}

/* `npc` is stale afterwards, since the action may have spawned or removed. [serial] */
static inline void wk_apply_action(wk_npc *npc, const void *payload)
{
    npc->instructions->table->apply_effect(npc, payload);
}

#endif
