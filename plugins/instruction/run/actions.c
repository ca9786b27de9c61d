/* Calling actions, alone and in lists, and their effects. */
#include "inspect/trace.h"
#include "run/run.h"

/* It lasts no longer than the tick, so it may hold pointers. */
typedef struct effect {
    const wk_role *role;
    const element *action;
    wk_info info;
} effect;

void apply_later(wk_npc *npc, const wk_info *info)
{
    const engine *self = engine_of(npc);
    effect queued = {npc->role, element_of(npc->element), info ? *info : no_info};
    wk_emit(self->plugin, self->effect_event, npc->id, &queued, sizeof queued);
}

void apply_effect(wk_npc *npc, const void *payload)
{
    const effect *queued = payload;
    const wk_action *type = queued->action->type;
    caller outer;
    /* The offsets in an action's configuration mean nothing in another role's memory. */
    if (npc->role == queued->role && type->apply && enter(npc, queued->action, "apply", &outer)) {
        type->apply(npc, config_of(npc, queued->action), &queued->info);
        leave(npc, &outer);
    }
}

static bool ask_action(wk_npc *npc, const element *action, const wk_info *info)
{
    const wk_action *type = action->type;
    caller outer;
    if (!type->ready) {
        return true;
    }
    if (!enter(npc, action, "ready", &outer)) {
        return false;
    }
    bool ready =
        type->ready(npc, config_of(npc, action), wk_element_state(npc, &action->base), info);
    leave(npc, &outer);
    return ready;
}

bool action_ready(wk_npc *npc, const wk_element *base, const wk_info *info)
{
    const element *action = element_of(base);
    if (is_set(npc, action->latch)) {
        return true;
    }
    if (action->needs && !(action->needs & info->has)) {
        trace_outcome(npc, action, OUTCOME_UNPROVIDED);
        return false;
    }
    turn granted = action->gate ? gate_admits_action(npc, action->gate) : TURN_GRANTED;
    if (granted == TURN_WAITS) {
        trace_outcome(npc, action, OUTCOME_COOLING);
        return false;
    }
    if (granted == TURN_FORFEIT || ask_action(npc, action, info)) {
        return true;
    }
    trace_outcome(npc, action, OUTCOME_WAITING);
    return false;
}

static inline wk_progress call_action(wk_npc *npc, const element *action, const wk_info *info)
{
    const wk_action *type = action->type;
    wk_progress progress = WK_DONE;
    caller outer;
    if (!enter(npc, action, "run", &outer)) {
        return WK_RUNNING;
    }
    if (type->run) {
        progress =
            type->run(npc, config_of(npc, action), wk_element_state(npc, &action->base), info);
    } else {
        apply_later(npc, info);
    }
    leave(npc, &outer);
    return progress;
}

static bool has_forfeited(const wk_npc *npc, const element *action)
{
    return action->gate && ((gate_state *)memory_at(npc, action->gate->state_offset))->passed_over;
}

wk_progress action_run(wk_npc *npc, const wk_element *base, const wk_info *info)
{
    const element *action = element_of(base);
    if (is_set(npc, action->latch)) {
        trace_outcome(npc, action, OUTCOME_SPENT);
        return WK_DONE;
    }
    if (has_forfeited(npc, action)) {
        trace_outcome(npc, action, OUTCOME_FORFEIT);
    } else if (call_action(npc, action, info) == WK_RUNNING) {
        trace_outcome(npc, action, OUTCOME_RUNNING);
        return WK_RUNNING;
    } else {
        trace_outcome(npc, action, OUTCOME_DONE);
    }
    if (action->latch.mask) {
        set_bit(npc, action->latch);
    }
    if (action->gate) {
        end_spell(npc, action->gate);
    }
    return WK_DONE;
}

/* Every action is asked, since those that wait count the times. */
static bool all_ready(wk_npc *npc, const action_list *list, const wk_info *info)
{
    bool ready = true;
    for (uint32_t i = 0; i < list->count; i++) {
        ready &= action_ready(npc, &list->items[i]->base, info);
    }
    return ready;
}

/* The action that a blocking list has come to. One that came from a save may be anything. */
static uint32_t cursor_of(const wk_npc *npc, const action_list *list)
{
    uint32_t cursor = *(const uint16_t *)memory_at(npc, list->cursor_offset);
    return cursor < list->count ? cursor : 0;
}

bool actions_ready(wk_npc *npc, const action_list *list, const wk_info *info)
{
    uint32_t cursor = list->cursor_offset ? cursor_of(npc, list) : 0;
    if (list->atomic && cursor == 0) {
        return all_ready(npc, list, info);
    }
    return !list->cursor_offset || action_ready(npc, &list->items[cursor]->base, info);
}

/* The cursor moves on from where it stood even if the action has reset it, by changing the state:
 * the rest of the list still runs if its instruction goes on matching. */
static wk_progress run_at_cursor(wk_npc *npc, const action_list *list, const wk_info *info)
{
    uint32_t cursor = cursor_of(npc, list);
    if (action_run(npc, &list->items[cursor]->base, info) == WK_RUNNING) {
        return WK_RUNNING;
    }
    uint32_t next = cursor + 1 < list->count ? cursor + 1 : 0;
    *(int16_t *)memory_at(npc, list->cursor_offset) = (int16_t)next;
    return next == 0 ? WK_DONE : WK_RUNNING;
}

wk_progress actions_run(wk_npc *npc, const action_list *list, const wk_info *info)
{
    if (list->cursor_offset) {
        return run_at_cursor(npc, list, info);
    }
    wk_progress progress = WK_DONE;
    for (uint32_t i = 0; i < list->count; i++) {
        const wk_element *action = &list->items[i]->base;
        bool ready = list->atomic || action_ready(npc, action, info);
        if (!ready || action_run(npc, action, info) == WK_RUNNING) {
            progress = WK_RUNNING;
        }
    }
    return progress;
}

wk_progress step_actions(wk_npc *npc, const action_list *list, const wk_info *info)
{
    if (!list->is_plain || npc->trace) {
        return actions_ready(npc, list, info) ? actions_run(npc, list, info) : WK_RUNNING;
    }
    wk_progress progress = WK_DONE;
    for (uint32_t i = 0; i < list->count; i++) {
        if (call_action(npc, list->items[i], info) == WK_RUNNING) {
            progress = WK_RUNNING;
        }
    }
    return progress;
}
