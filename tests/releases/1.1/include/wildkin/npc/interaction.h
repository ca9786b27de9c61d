/* Players' dealings with NPCs: who is using one, and the events of prompts, shops, tasks and
 * mounts. Part of <wildkin/npc.h>. The `interaction` plugin provides all this, and a mod may in its
 * place. */
#ifndef WILDKIN_NPC_INTERACTION_H
#define WILDKIN_NPC_INTERACTION_H

#include <wildkin/npc/inventory.h>

/* An NPC's InteractionInstruction runs in each tick once for every player within reach. */
typedef struct wk_visit {
    wk_entity player;
    wk_name context; /* of the use, such as Shear; zero for the plain key */
    bool pressed;    /* the player has used the NPC since the last pass */
} wk_visit;

/* What a provider implements. Others call the wrappers. */
typedef struct wk_interaction_table {
    wk_visit (*visit)(const wk_npc *);
    wk_status (*interact)(wk_npcs *, wk_entity player, wk_entity npc, wk_name context);
} wk_interaction_table;

/* Makes the caller the provider of interaction, and offers that service. The table is copied, and
 * must be full. Refused, as by wk_fail, if there is a provider already. [start] */
static inline wk_status wk_provide_interaction(wk_plugin *plugin, wk_npcs *npcs,
                                               const wk_interaction_table *table)
{
    return npcs->table->provide(npcs, plugin, WK_PART_INTERACTION, table, sizeof *table);
}

/* Has a player use an NPC. `context` is a tool's way of use, or zero for that of what they hold.
 * Refused, as wk_fail does, if the NPC is out of reach, dead or busy. [serial] */
static inline wk_status wk_interact(wk_npcs *npcs, wk_entity player, wk_entity npc, wk_name context)
{
    return npcs->interaction->interact(npcs, player, npc, context);
}

/* For an element inside the InteractionInstruction, the pass that reached it: in a sensor's or
 * action's callbacks, and in the `apply` that follows. All zero for an element elsewhere. [npc] */
static inline wk_visit wk_visit_of(const wk_npc *npc)
{
    return npc->npcs->interaction->visit(npc);
}

/* The player of that pass: under a HasInteracted sensor, the one who used the NPC. [npc] */
static inline wk_entity wk_interacting_player(const wk_npc *npc)
{
    return wk_visit_of(npc).player;
}

/* The entity of these four is the NPC. */
#define WK_EVENT_INTERACTED "interacted"                     /* a wk_interacted_event */
#define WK_EVENT_INTERACTABLE_CHANGED "interactable_changed" /* a wk_prompt_event */
#define WK_EVENT_SHOP_OPENED "shop_opened"                   /* a wk_shop_event */
#define WK_EVENT_TRADED "traded"                             /* a wk_shop_event */

typedef struct wk_interacted_event {
    wk_entity player;
    wk_name context; /* as in wk_visit */
} wk_interacted_event;

typedef struct wk_prompt_event {
    wk_entity player;
    bool interactable;
    bool shown;   /* the player is shown the key to press */
    wk_text hint; /* a translation key, or zero */
} wk_prompt_event;

typedef struct wk_shop_event {
    wk_entity player;
    wk_name shop;
    wk_text title;   /* at the opening: a translation key, or zero */
    int32_t offers;  /* at the opening: how many it has */
    wk_stack bought; /* in a trade */
} wk_shop_event;

/* The entity of these three is the player, and the payload a wk_task_event. */
#define WK_EVENT_OBJECTIVE_STARTED "objective_started"
#define WK_EVENT_OBJECTIVE_COMPLETED "objective_completed"
#define WK_EVENT_TASK_COMPLETED "task_completed"

typedef struct wk_task_event {
    wk_name objective; /* zero for a task on its own */
    wk_entity npc;     /* the one that saw to it, or zero */
    wk_name task;      /* in WK_EVENT_TASK_COMPLETED */
} wk_task_event;

/* The entity of these two is the rider, and the payload a wk_seat. */
#define WK_EVENT_MOUNTED "mounted"
#define WK_EVENT_DISMOUNTED "dismounted"

typedef struct wk_seat {
    wk_entity mount;
    wk_vec3 anchor;   /* from the mount's feet: X to its right and -Z ahead */
    wk_name movement; /* how a client should handle the mount */
} wk_seat;

#endif
