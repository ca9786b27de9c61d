/* For elements that hold others in WK_ELEMENT fields, as And holds sensors and Timeout an action.
 * These calls give the inner element its state, its Once, its trace and the fault guard, so never
 * call its descriptor directly. It hears `done` and `notify` without the holder's help. */
#ifndef WILDKIN_INSTRUCTION_COMPOSITE_H
#define WILDKIN_INSTRUCTION_COMPOSITE_H

#include <wildkin/instruction.h>

/* Whether the sensor matches. `found` must be empty; it means nothing after a failure. [think] */
static inline bool wk_sense(wk_npc *npc, const wk_element *sensor, wk_info *found)
{
    return npc->instructions->table->sense(npc, sensor, found);
}

/* What an inner sensor provides, to pass on with wk_provide. [build] */
static inline uint32_t wk_provided_by(const wk_reader *reader, const wk_element *sensor)
{
    return wk_detail_role_reader(reader)->provided_by(sensor);
}

/* Ask once in a tick, since a waiting action counts the times that it is asked. [think] */
static inline bool wk_action_ready(wk_npc *npc, const wk_element *action, const wk_info *info)
{
    return npc->instructions->table->action_ready(npc, action, info);
}

/* Only after wk_action_ready has said yes. An action spent by Once is done at once. [think] */
static inline wk_progress wk_action_run(wk_npc *npc, const wk_element *action, const wk_info *info)
{
    return npc->instructions->table->action_run(npc, action, info);
}

/* Gives the motion its default state and starts it. A holder runs one inner motion at a time, and
 * owes each start one wk_motion_stop with WK_STOP_REPLACED. [think] */
static inline void wk_motion_start(wk_npc *npc, const wk_element *motion, const wk_info *info)
{
    npc->instructions->table->motion_start(npc, motion, info);
}

/* One tick of a motion that has been started. [think] */
static inline wk_progress wk_motion_steer(wk_npc *npc, const wk_element *motion,
                                          const wk_info *info)
{
    return npc->instructions->table->motion_steer(npc, motion, info);
}

/* A holder passes on every stop that it hears, with the same reason. [npc] */
static inline void wk_motion_stop(wk_npc *npc, const wk_element *motion, wk_stop_reason reason)
{
    npc->instructions->table->motion_stop(npc, motion, reason);
}

/* An attribute that holds a list of actions, or a Reference to one. Its member is a
 * const wk_element *: one action that runs them all. Since 1.1. */
#define WK_ACTIONS(...) WK_LINK(__VA_ARGS__, .kind = "actions")

/* Has this use's state zeroed when its instruction is reset, as that of a Timeout is. The state
 * must hold only plain numbers, since ForEach may copy it. Since 1.1. [build] */
static inline void wk_rewind_on_reset(wk_reader *reader)
{
    wk_detail_role_reader(reader)->rewind_state(reader);
}

/* Re-arms every Once in the list that the running element's instruction stands in. Since 1.1.
 * [think] */
static inline void wk_rearm_siblings(wk_npc *npc)
{
    npc->instructions->table->rearm_siblings(npc);
}

#endif
