/* Players' dealings with NPCs: the interaction instruction, and what it can set going. */
#ifndef INTERACTION_H
#define INTERACTION_H

#include <support/creatures.h>
#include <support/lists.h>

#define INTERACTION_RANGE 10.0

/* In the apply phase: the pass whose actions are taking effect. */
typedef struct applied_visit {
    wk_entity npc;
    wk_visit visit;
} applied_visit;

typedef struct interaction_plugin {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    wk_npcs *npcs;
    wk_component *shops;
    wk_component *customers;
    wk_component *tasks;
    wk_component *riders;
    wk_component *player_variables;
    const wk_entry *interaction_keys;
    const wk_entry *mount_keys;
    const wk_entry *objective_kind;
    wk_name variable_family;
    applied_visit applying;
    struct {
        wk_name visit;
        wk_name interacted;
        wk_name interactable_changed;
        wk_name shop_opened;
        wk_name traded;
        wk_name objective_started;
        wk_name objective_completed;
        wk_name task_completed;
        wk_name mounted;
        wk_name dismounted;
    } events;
} interaction_plugin;

static inline interaction_plugin *instance_of(const wk_plugin *plugin)
{
    return plugin->instance;
}

static inline interaction_plugin *interaction_of(const wk_npcs *npcs)
{
    return instance_of(wk_provider_of(npcs, WK_PART_INTERACTION));
}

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

wk_status add_visits(wk_plugin *plugin);
void add_visit_elements(wk_plugin *plugin);
void add_shops(wk_plugin *plugin);
void add_tasks(wk_plugin *plugin);
void add_mounts(wk_plugin *plugin);
void add_variables(wk_plugin *plugin);

/* The player for whom the interaction instruction is running; NULL outside it. */
visitor *current_visitor(const wk_npc *npc);

/* A `build` for elements that mean nothing outside the interaction instruction. */
void require_interaction(wk_reader *reader, void *config);

/* The context in which the item is used on an NPC, such as Shear, or zero. Serial. */
wk_name context_of_tool(const interaction_plugin *self, wk_name item);

/* For a command: fails it unless a living player is within reach of a living NPC. */
wk_status require_meeting(const interaction_plugin *self, wk_entity player, wk_entity npc);

#endif
