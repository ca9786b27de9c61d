/* Changes of state, the resets and transitions that they cause, and telling elements. */
#include "run/run.h"

static void notify(wk_npc *npc, const element *listener, wk_moment moment)
{
    const wk_role_element *type = listener->type;
    caller outer;
    if (enter(npc, listener, "notify", &outer)) {
        type->notify(npc, config_of(npc, listener), wk_element_state(npc, &listener->base), moment);
        leave(npc, &outer);
    }
}

void notify_all(wk_npc *npc, wk_moment moment)
{
    const wk_list listeners = program_of(npc)->listeners;
    for (uint32_t i = 0; i < listeners.count; i++) {
        notify(npc, ELEMENTS(listeners)[i], moment);
    }
}

void run_resets(wk_npc *npc, span which, uint8_t causes)
{
    const reset *resets = program_of(npc)->resets.items;
    for (uint32_t i = which.first; i < which.end; i++) {
        const reset *each = &resets[i];
        if (!(each->causes & causes)) {
            continue;
        }
        if (each->listener) {
            notify(npc, each->listener, WK_MOMENT_RESET);
        } else if (each->mask) {
            clear_bit(npc, (bit){each->offset, each->mask});
        } else {
            memset(memory_at(npc, each->offset), 0, each->size);
        }
    }
}

static void reset_for_state(wk_npc *npc, wk_state left, bool clear)
{
    const program *code = program_of(npc);
    wk_state entered = header_of(npc)->state;
    bool clears_all = clear && entered.main != left.main;
    span whole = {0, code->resets.count};
    run_resets(npc, whole, clears_all ? BY_STATE_CHANGE | BY_CLEARING : BY_STATE_CHANGE);
    for (uint32_t i = 0; clear && !clears_all && i < code->state_spans.count; i++) {
        const state_span *under = &WK_ITEMS(state_span, code->state_spans)[i];
        if (same_state(under->state, entered)) {
            run_resets(npc, under->resets, BY_CLEARING);
        }
    }
}

static bool covers(const wk_list *states, wk_name main)
{
    for (uint32_t i = 0; i < states->count; i++) {
        if (WK_ITEMS(wk_name, *states)[i] == main) {
            return true;
        }
    }
    return states->count == 0;
}

static int16_t choose_transition(const program *code, wk_name from, wk_name to)
{
    int16_t chosen = 0;
    int32_t best = -1;
    for (uint32_t i = 0; i < code->transitions.count; i++) {
        const wk_list edges = WK_ITEMS(const transition *, code->transitions)[i]->edges;
        for (uint32_t k = 0; k < edges.count; k++) {
            const transition_edge *edge = ELEMENTS(edges)[k]->base.config;
            if (edge->priority > best && covers(&edge->from, from) && covers(&edge->to, to)) {
                best = edge->priority;
                chosen = (int16_t)(i + 1);
            }
        }
    }
    return chosen;
}

static void begin_transition(wk_npc *npc, wk_name from)
{
    const program *code = program_of(npc);
    memory_header *header = header_of(npc);
    header->transition = choose_transition(code, from, header->state.main);
    if (header->transition) {
        const transition *chosen =
            WK_ITEMS(const transition *, code->transitions)[header->transition - 1];
        run_resets(npc, chosen->resets, BY_TRANSITION);
        if (npc->pass) {
            npc->pass->halted = true;
        }
    }
}

static wk_text text_of_state(const program *code, wk_state state)
{
    const wk_role_state *known = wk_find_state(&code->role, state);
    return known ? code->state_texts[known - code->role.states] : 0;
}

static void record_change(wk_npc *npc, wk_state left)
{
    const program *code = program_of(npc);
    const engine *self = engine_of(npc);
    wk_state_change change = {text_of_state(code, left),
                              text_of_state(code, header_of(npc)->state)};
    wk_emit(self->plugin, self->state_event, npc->id, &change, sizeof change);
    if (code->history_offset) {
        past_state *history = memory_at(npc, code->history_offset);
        memmove(history + 1, history, (HISTORY_LENGTH - 1) * sizeof *history);
        history[0] = (past_state){left, (int64_t)self->plugin->clock->tick};
    }
}

bool change_state(wk_npc *npc, wk_state state, bool clear)
{
    memory_header *header = header_of(npc);
    wk_state left = header->state;
    if (!state.main) {
        state.main = left.main;
    }
    const wk_role_state *known = wk_find_state(npc->role, state);
    if (!known || same_state(known->state, left)) {
        return known != NULL;
    }
    header->state = known->state;
    record_change(npc, left);
    reset_for_state(npc, left, clear);
    if (state.main != left.main) {
        begin_transition(npc, left.main);
    }
    notify_all(npc, WK_MOMENT_STATE_CHANGED);
    return true;
}

bool set_state(wk_npc *npc, wk_state state)
{
    return change_state(npc, state, true);
}

wk_state past_state_at(const wk_npc *npc, uint32_t index, int64_t *left_at)
{
    uint32_t offset = program_of(npc)->history_offset;
    const past_state *history = memory_at(npc, offset);
    past_state past = offset && index < HISTORY_LENGTH ? history[index] : (past_state){0};
    if (left_at) {
        *left_at = past.left_at;
    }
    return past.state;
}

bool is_busy(const wk_npc *npc)
{
    const wk_list busy = program_of(npc)->busy_states;
    wk_state now = header_of(npc)->state;
    for (uint32_t i = 0; i < busy.count; i++) {
        wk_state listed = WK_ITEMS(wk_state, busy)[i];
        if (listed.main == now.main && (!listed.sub || listed.sub == now.sub)) {
            return true;
        }
    }
    return false;
}

bool in_transition(const wk_npc *npc)
{
    return header_of(npc)->transition != 0;
}

void lock_states(wk_npc *npc, bool locked)
{
    header_of(npc)->states_locked = locked;
}

/* An edit of the role may have taken away the state that the NPC is in. It returns to that state
 * when the role has it again, unless it has moved on to another. */
static void keep_state_known(wk_npc *npc)
{
    memory_header *header = header_of(npc);
    missing_state *missing = memory_at(npc, program_of(npc)->missing_state_offset);
    if (missing->wanted.main && same_state(header->state, missing->stand_in)) {
        header->state = missing->wanted;
    }
    *missing = (missing_state){0};
    if (!wk_find_state(npc->role, header->state)) {
        const wk_role_state *same_main =
            wk_find_state(npc->role, (wk_state){header->state.main, 0});
        *missing = (missing_state){header->state,
                                   same_main ? same_main->state : program_of(npc)->start_state};
        header->state = missing->stand_in;
    }
}

void settle(wk_npc *npc)
{
    const wk_list requests = program_of(npc)->reset_requests;
    header_of(npc)->settled = true;
    keep_state_known(npc);
    for (uint32_t i = 0; i < requests.count; i++) {
        const reset_request *request = WK_ITEMS(const reset_request *, requests)[i];
        if (!is_set(npc, request->due)) {
            continue;
        }
        clear_bit(npc, request->due);
        for (uint32_t k = 0; k < request->spans.count; k++) {
            run_resets(npc, WK_ITEMS(span, request->spans)[k], BY_REQUEST);
        }
    }
}
