/* What the files of the `combat_evaluator` plugin share. */
#ifndef COMBAT_EVALUATOR_EVALUATOR_H
#define COMBAT_EVALUATOR_EVALUATOR_H

#include <wildkin/combat.h>
#include <wildkin/evaluator.h>
#include <wildkin/npc.h>

/* The plugin's instance. */
typedef struct evaluator {
    wk_npcs *npcs;
    wk_combat *combat;
    const wk_entry *fight_keys;
    const wk_entry *state_keys;
    const wk_entry *default_chooser;
    wk_name target_family;
    wk_name chosen_event;
    wk_name weapon_event;
} evaluator;

static inline int64_t tick_of(const wk_npc *npc)
{
    return (int64_t)wk_plugin_of(npc)->clock->tick;
}

static inline int64_t tick_after(const wk_npc *npc, double seconds)
{
    const double most = 1e15;
    return tick_of(npc) + (int64_t)fmin(round(seconds * WK_TICKS_PER_SECOND), most);
}

/* Infinite for the tick -1, which stands for never. */
static inline double seconds_since(const wk_npc *npc, int64_t tick)
{
    return tick == -1 ? INFINITY : (double)(tick_of(npc) - tick) / WK_TICKS_PER_SECOND;
}

static inline wk_slot locked_target_slot(const wk_npc *npc)
{
    return (wk_slot){.offset = npc->role->target_offsets[0]};
}

/* How far round from the target's facing the NPC stands, from -180 to 180. */
static inline double angle_round(const wk_npc *npc, const wk_body *target)
{
    return wk_wrap_angle(wk_yaw_of(wk_sub(npc->body->position, target->position)) - target->yaw);
}

void add_curves(wk_plugin *plugin);
void add_conditions(wk_plugin *plugin);
void add_scoring(wk_plugin *plugin);
void add_balancing(wk_plugin *plugin);
void add_fights(wk_plugin *plugin);
void add_memory_elements(wk_plugin *plugin);
void add_fight_elements(wk_plugin *plugin);
void add_combat_actions(wk_plugin *plugin);
void add_state_evaluator(wk_plugin *plugin);
void add_value_wrapper(wk_plugin *plugin);
void add_reports(wk_plugin *plugin);

#endif
