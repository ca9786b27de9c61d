/* The NPCs that a Spawn action has promised and not yet made. */
#ifndef NPC_BROODS_H
#define NPC_BROODS_H

#include "../core.h"

typedef struct hatchling {
    int64_t due_tick;
    wk_name role;
    wk_state state;
    wk_name flock;
    int32_t inline_flock; /* for a flock with no id: the number of the action that holds it */
    double direction;     /* in degrees from where its parent looks */
    double distance;
    bool join_flock;
    bool owned;
    bool launched;
    bool high;
    wk_vec3 landing;
} hatchling;

typedef struct brood {
    wk_list hatchlings;
} brood;

/* Spawns those of the parent's brood that are due by then. Serial. */
void hatch_brood(npc_plugin *self, wk_entity parent, int64_t tick);

/* The flock written inline in the role's Spawn action of that number; NULL if there is none. */
const void *inline_flock_of(const npc_plugin *self, const wk_role *role, int32_t number);

#endif
