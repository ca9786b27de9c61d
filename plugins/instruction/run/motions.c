/* Calling motions, and handing control from one to the next. */
#include "inspect/trace.h"
#include "run/run.h"

void motion_start(wk_npc *npc, const wk_element *base, const wk_info *info)
{
    const element *motion = element_of(base);
    const wk_motion *type = motion->type;
    void *state = wk_element_state(npc, base);
    caller outer;
    if (state) {
        wk_reset_record(engine_of(npc)->plugin, &type->state, state);
    }
    if (type->start && enter(npc, motion, "start", &outer)) {
        type->start(npc, config_of(npc, motion), state, info);
        leave(npc, &outer);
    }
}

wk_progress motion_steer(wk_npc *npc, const wk_element *base, const wk_info *info)
{
    const element *motion = element_of(base);
    const wk_motion *type = motion->type;
    caller outer;
    if (motion->needs && !(motion->needs & info->has)) {
        trace_outcome(npc, motion, OUTCOME_UNPROVIDED);
        return WK_DONE;
    }
    if (!enter(npc, motion, "steer", &outer)) {
        return WK_DONE;
    }
    wk_progress progress =
        type->steer(npc, config_of(npc, motion), wk_element_state(npc, base), info);
    leave(npc, &outer);
    trace_outcome(npc, motion, progress == WK_DONE ? OUTCOME_DONE : OUTCOME_RUNNING);
    return progress;
}

void motion_stop(wk_npc *npc, const wk_element *base, wk_stop_reason reason)
{
    const element *motion = element_of(base);
    const wk_motion *type = motion->type;
    caller outer;
    if (type->stop && enter(npc, motion, "stop", &outer)) {
        type->stop(npc, config_of(npc, motion), wk_element_state(npc, base), reason);
        leave(npc, &outer);
    }
}

static void prepare(wk_npc *npc, const element *offered, const wk_info *info)
{
    for (uint32_t i = 0; i < offered->prepared.count; i++) {
        const element *motion = ELEMENTS(offered->prepared)[i];
        caller outer;
        if (enter(npc, motion, "prepare", &outer)) {
            ((const wk_motion *)motion->type)->prepare(npc, config_of(npc, motion), info);
            leave(npc, &outer);
        }
    }
}

void offer_motions(wk_npc *npc, const node *leaf, const wk_info *info)
{
    for (int part = BODY; part < MOTION_PARTS; part++) {
        const element *motion = leaf->motion[part];
        if (!motion) {
            continue;
        }
        prepare(npc, motion, info);
        if (!npc->pass->winner[part]) {
            npc->pass->winner[part] = motion;
            npc->pass->winner_info[part] = *info;
        }
    }
}

static void stop_part(wk_npc *npc, int part, wk_stop_reason reason)
{
    int16_t *active = &header_of(npc)->motion[part];
    if (!is_index_of(*active, program_of(npc)->motions)) {
        *active = 0;
        return;
    }
    const element *motion = ELEMENTS(program_of(npc)->motions)[*active - 1];
    /* Cleared first, so that a stop which faults is not called again. */
    if (reason == WK_STOP_REPLACED) {
        *active = 0;
    }
    motion_stop(npc, &motion->base, reason);
}

void stop_motions(wk_npc *npc, wk_stop_reason reason)
{
    stop_part(npc, BODY, reason);
    stop_part(npc, HEAD, reason);
}

/* Gives whether the winner has finished. */
static bool run_part(wk_npc *npc, int part)
{
    const element *winner = npc->pass->winner[part];
    const wk_info *info = &npc->pass->winner_info[part];
    int16_t *active = &header_of(npc)->motion[part];
    if (!winner) {
        stop_part(npc, part, WK_STOP_REPLACED);
        return false;
    }
    if (*active != winner->motion) {
        stop_part(npc, part, WK_STOP_REPLACED);
        *active = winner->motion;
        motion_start(npc, &winner->base, info);
    }
    return motion_steer(npc, &winner->base, info) == WK_DONE;
}

void run_motions(wk_npc *npc)
{
    if (npc->trace) {
        trace_winners(npc, npc->pass->winner);
    }
    header_of(npc)->body_arrived = run_part(npc, BODY);
    run_part(npc, HEAD);
}
