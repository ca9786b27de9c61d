/* What the inventory, interaction and presentation families keep in the plugin's instance. */
#ifndef NPC_BELONGINGS_H
#define NPC_BELONGINGS_H

#include "npcs.h"

#include <wildkin/npc.h>

typedef struct belongings {
    wk_plugin *plugin;
    npc_plugin *core;
    wk_npcs *npcs;

    wk_component *inventories;
    const wk_entry *inventory_keys;
    const wk_entry *item_kind;
    wk_name physical_damage;

    wk_component *shops;
    wk_component *customers;
    wk_component *tasks;
    wk_component *riders;
    wk_component *player_variables;
    const wk_entry *interaction_keys;
    const wk_entry *mount_keys;
    const wk_entry *objective_kind;
    wk_name variable_family;

    const wk_entry *particle_keys;
    wk_name animation_family;
    wk_name attachment_family;

    struct {
        wk_name held_changed;
        wk_name item_picked_up;
        wk_name item_used;
        wk_name interacted;
        wk_name interactable_changed;
        wk_name shop_opened;
        wk_name traded;
        wk_name objective_started;
        wk_name objective_completed;
        wk_name task_completed;
        wk_name mounted;
        wk_name dismounted;
        wk_name said;
        wk_name animation;
        wk_name attachment_changed;
        wk_name appearance_changed;
        wk_name renamed;
        wk_name sound;
        wk_name particles;
    } events;
} belongings;

void add_belongings(wk_plugin *plugin);
void ready_belongings(wk_plugin *plugin);

static inline belongings *belongings_in(const wk_plugin *plugin)
{
    return ((npc_plugin *)plugin->instance)->belongings;
}

static inline belongings *belongings_behind(const wk_npcs *npcs)
{
    return ((const npc_plugin *)npcs)->belongings;
}

static inline belongings *belongings_of(const wk_npc *npc)
{
    return npc_plugin_of(npc)->belongings;
}

/* A place given from the feet of a body, in its own frame: X to its right and -Z ahead. */
wk_vec3 beside_body(const wk_body *body, wk_vec3 offset);

/* Whether something at this offset lies within a sector, in degrees, around where the head points.
 * A sector of zero is unlimited. */
bool is_in_view(const wk_body *body, wk_vec3 offset, double sector);

/* For a command: fails it unless the entity is a living NPC or player; or a living player. */
wk_status require_living(const belongings *self, wk_entity entity);
wk_status require_player(const belongings *self, wk_entity entity);

/* The state of an action that acts once, however many ticks in a row it is reached. */
typedef struct streak {
    int32_t next_tick; /* the tick that would continue it; it wraps */
} streak;

extern const wk_field streak_fields[1];

/* True on the first tick of a streak. */
bool begins_streak(const wk_npc *npc, streak *state);
/* A `run` for such an action: its `apply` follows on the first tick of each streak. */
wk_progress run_once_a_streak(wk_npc *npc, const void *config, void *state, const wk_info *info);

#endif
