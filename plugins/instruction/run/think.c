/* The order of one NPC's tick. */
#include "elements/elements.h"
#include "inspect/trace.h"
#include "run/run.h"

void begin_role(wk_npc *npc)
{
    header_of(npc)->state = program_of(npc)->start_state;
}

/* Only what is read before it is written gets a value: a pass is too large to zero in each tick. */
static void open_pass(wk_npc *npc, pass *fresh)
{
    fresh->winner[BODY] = NULL;
    fresh->winner[HEAD] = NULL;
    fresh->halted = false;
    fresh->owed_count = 0;
    npc->pass = fresh;
}

static inline void begin_tick(wk_npc *npc)
{
    const program *code = program_of(npc);
    memory_header *header = header_of(npc);
    header->ticks++;
    if (!header->settled) {
        settle(npc);
    }
    for (uint32_t i = 0; i < code->timers.count; i++) {
        advance_timer(npc, memory_at(npc, WK_ITEMS(uint32_t, code->timers)[i]));
    }
    for (uint32_t i = 0; i < code->deferrals.count; i++) {
        advance_deferral(npc, ELEMENTS(code->deferrals)[i]);
    }
}

static inline void call_keys(wk_npc *npc, wk_list keys, bool before)
{
    for (uint32_t i = 0; i < keys.count; i++) {
        const element *each = ELEMENTS(keys)[i];
        const wk_role_keys *type = each->type;
        caller outer;
        if (enter(npc, each, before ? "before" : "after", &outer)) {
            (before ? type->before : type->after)(npc, each->base.config,
                                                  wk_element_state(npc, &each->base));
            leave(npc, &outer);
        }
    }
}

static void run_transition(wk_npc *npc)
{
    memory_header *header = header_of(npc);
    if (!is_index_of(header->transition, program_of(npc)->transitions)) {
        header->transition = 0;
        return;
    }
    const transition *under_way =
        WK_ITEMS(const transition *, program_of(npc)->transitions)[header->transition - 1];
    if (npc->trace) {
        trace_transition(npc, under_way);
    }
    if (step_actions(npc, &under_way->actions, &no_info) == WK_DONE && !npc->pass->halted) {
        header->transition = 0;
    }
}

void think(wk_npc *npc)
{
    const program *code = program_of(npc);
    pass main_pass;
    attach_trace(npc);
    if (npc->trace) {
        trace_think_begins(npc);
    }
    begin_tick(npc);
    call_keys(npc, code->before, true);
    open_pass(npc, &main_pass);
    if (header_of(npc)->transition) {
        run_transition(npc);
    } else {
        walk_root(npc, code->roots[WK_CONTEXT_MAIN]);
    }
    const memory_header *header = header_of(npc);
    if (main_pass.winner[BODY] || main_pass.winner[HEAD] || header->motion[BODY] ||
        header->motion[HEAD]) {
        run_motions(npc);
    }
    npc->pass = NULL;
    call_keys(npc, code->after, false);
    if (npc->trace) {
        trace_think_ends(npc);
    }
}

bool has_context(const wk_role *role, wk_context context)
{
    return context < WK_CONTEXT_TRANSITION && ((const program *)role)->roots[context].count > 0;
}

void run_context(wk_npc *npc, wk_context context)
{
    if (context == WK_CONTEXT_MAIN || !has_context(npc->role, context)) {
        return;
    }
    pass *outer = npc->pass;
    pass own_pass;
    attach_trace(npc);
    if (context == WK_CONTEXT_DEATH) {
        begin_tick(npc);
    }
    open_pass(npc, &own_pass);
    walk_root(npc, program_of(npc)->roots[context]);
    npc->pass = outer;
    if (npc->trace) {
        trace_leave_steps(npc);
    }
}
