/* Running a program for one NPC. */
#ifndef INSTRUCTION_RUN_H
#define INSTRUCTION_RUN_H

#include "engine.h"

#define MAX_OWED 64

/* One pass over an NPC's instructions. */
typedef struct wk_pass {
    const element *winner[MOTION_PARTS];
    wk_info winner_info[MOTION_PARTS];
    bool halted; /* a transition has begun, and the rest must wait for it */
    uint32_t owed_count;
    /* The sensors that matched, and latch or hear `done` when their instruction has run. */
    const element *owed[MAX_OWED];
} pass;

/* What a call into an element displaces. */
typedef struct caller {
    wk_call call;
    const wk_element *element;
} caller;

/* False, and nothing to leave, when the element's plugin has faulted. */
static inline bool enter(wk_npc *npc, const element *callee, const char *callback, caller *outer)
{
    outer->call = npc->thread->call;
    outer->element = npc->element;
    if (!wk_enter(npc->thread, callee->base.entry, callback)) {
        return false;
    }
    npc->element = &callee->base;
    return true;
}

static inline void leave(wk_npc *npc, const caller *outer)
{
    wk_leave(npc->thread, outer->call);
    npc->element = outer->element;
}

/* Hot code copies this: GCC zeroes a struct so large with a slow string instruction. */
extern const wk_info no_info;

/* sensors.c */
bool sense(wk_npc *npc, const wk_element *sensor, wk_info *found);
/* Latches the sensors owed from `first` on, and tells them that their instruction has run. */
void settle_sensors(wk_npc *npc, uint32_t first);
bool filter_passes(wk_npc *npc, const wk_element *filter, wk_entity candidate);
bool filters_pass(wk_npc *npc, const wk_list *filters, wk_entity candidate);

/* actions.c */
bool action_ready(wk_npc *npc, const wk_element *action, const wk_info *info);
wk_progress action_run(wk_npc *npc, const wk_element *action, const wk_info *info);
bool actions_ready(wk_npc *npc, const action_list *list, const wk_info *info);
wk_progress actions_run(wk_npc *npc, const action_list *list, const wk_info *info);
/* One tick of a list: actions_ready, then actions_run. */
wk_progress step_actions(wk_npc *npc, const action_list *list, const wk_info *info);
void apply_later(wk_npc *npc, const wk_info *info);
void apply_effect(wk_npc *npc, const void *payload);

/* motions.c */
void motion_start(wk_npc *npc, const wk_element *motion, const wk_info *info);
wk_progress motion_steer(wk_npc *npc, const wk_element *motion, const wk_info *info);
void motion_stop(wk_npc *npc, const wk_element *motion, wk_stop_reason reason);
void offer_motions(wk_npc *npc, const node *leaf, const wk_info *info);
/* Hands control to the pass's winners, and lets them steer. */
void run_motions(wk_npc *npc);
void stop_motions(wk_npc *npc, wk_stop_reason reason);

/* gates.c */
bool gate_admits_instruction(wk_npc *npc, const gate *modifiers);
void end_spell(wk_npc *npc, const gate *modifiers);
typedef enum turn { TURN_WAITS, TURN_FORFEIT, TURN_GRANTED } turn;
turn gate_admits_action(wk_npc *npc, const gate *modifiers);

/* walk.c */
void walk_root(wk_npc *npc, node_list root);

/* states.c */
bool change_state(wk_npc *npc, wk_state state, bool clear);
bool set_state(wk_npc *npc, wk_state state);
wk_state past_state_at(const wk_npc *npc, uint32_t index, int64_t *left_at);
bool is_busy(const wk_npc *npc);
bool in_transition(const wk_npc *npc);
void lock_states(wk_npc *npc, bool locked);
void run_resets(wk_npc *npc, span which, uint8_t causes);
void notify_all(wk_npc *npc, wk_moment moment);
/* Catches up with what was put off until the start of a tick. */
void settle(wk_npc *npc);

/* think.c */
void begin_role(wk_npc *npc);
void think(wk_npc *npc);
void run_context(wk_npc *npc, wk_context context);
bool has_context(const wk_role *role, wk_context context);

#endif
