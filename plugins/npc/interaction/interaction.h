/* Players' dealings with NPCs: the interaction instruction, and what it can set going. */
#ifndef NPC_INTERACTION_H
#define NPC_INTERACTION_H

#include "npcs.h"

#define INTERACTION_RANGE 10.0

/* What a player is shown on an NPC. */
typedef struct prompt {
    bool set; /* SetInteractable has run for this player */
    bool interactable;
    bool shown;
    wk_text hint;
} prompt;

/* A player near an NPC that has an interaction instruction. */
typedef struct visitor {
    wk_entity player;
    prompt prompt;
    bool pressed;         /* it has used the NPC, and no pass has dealt with that yet */
    wk_name context;      /* of that use; zero for the plain key */
    wk_name tool_context; /* with the plain key, that of the item in their hand */

    /* These hold within a pass only. */
    bool near;
    bool invited;  /* SetInteractable has said true */
    bool answered; /* a sensor has consumed the press */
    wk_name task;  /* what HasTask found */
} visitor;

void add_visits(wk_plugin *plugin);
wk_status interact(wk_npcs *npcs, wk_entity player, wk_entity used, wk_name context);
void add_visit_elements(wk_plugin *plugin);
void add_shops(wk_plugin *plugin);
void add_tasks(wk_plugin *plugin);
void add_mounts(wk_plugin *plugin);
void add_variables(wk_plugin *plugin);

/* The player for whom the interaction instruction is running; NULL outside it. */
visitor *current_visitor(const wk_npc *npc);

/* A `build` for elements that mean nothing outside the interaction instruction. */
void require_interaction(wk_reader *reader, void *config);

/* In `run`: has `apply` follow with the present visitor as its info's entity, and the task that
 * HasTask found as its `custom_type`. */
void apply_for_visitor(wk_npc *npc);
/* A `run` that does only that. */
wk_progress run_for_visitor(wk_npc *npc, const void *config, void *state, const wk_info *info);

/* For a command: fails it unless a living player is within reach of a living NPC. */
wk_status require_meeting(const npc_plugin *self, wk_entity player, wk_entity npc);

#endif
