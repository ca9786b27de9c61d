/* The NPCs that a Spawn action has promised and not yet made. */
#ifndef NPC_CHILDREN_H
#define NPC_CHILDREN_H

#include "../core.h"

typedef struct planned_child {
    int64_t due_tick;
    wk_name role;
    wk_state state;
    wk_name group;
    int32_t inline_group; /* for a group with no id: the number of the action that holds it */
    double direction;     /* in degrees from where its parent looks */
    double distance;
    bool join_group;
    bool owned;
    bool launched;
    bool high;
    bool placed; /* round `centre`, and not round its parent */
    wk_vec3 centre;
    wk_vec3 landing;
} planned_child;

typedef struct spawn_queue {
    wk_list children;
} spawn_queue;

/* Spawns those of the parent's children that are due by then. Serial. */
void spawn_due_children(npc_plugin *self, wk_entity parent, int64_t tick);

/* The group written inline in the role's Spawn action of that number; NULL if there is none. */
const void *inline_group_of(const npc_plugin *self, const wk_role *role, int32_t number);

#endif
