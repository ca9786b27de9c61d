/* The finding stuck-in-state: a way out of a state that is due, and is not taken. */
#include "study.h"

#include <strings.h>
#include <support/json.h>

enum { PATIENCE_SECONDS = 300, LOOK_SECONDS = 5 };

/* NULL once it is dead, gone, or of another role. */
static const wk_role_state *state_of(const study *seen, int64_t *since)
{
    wk_npc npc;
    if (!wk_open_npc(seen->scene->self->npcs, seen->scene->npc, &npc) || npc.role != seen->built ||
        !npc.creature->alive) {
        return NULL;
    }
    *since = 0;
    wk_past_state(&npc, 0, since);
    return wk_find_state(npc.role, wk_current_state(&npc));
}

static bool is_calm(const study *seen, const char *state)
{
    const wk_list *states = &seen->accounts[ALONE].states;
    for (uint32_t i = 0; i < states->count; i++) {
        if (strcmp(pointer_at(states, i), state) == 0) {
            return true;
        }
    }
    return false;
}

/* The instruction that matched in the last tick, and so kept this one from being tried. */
static const node *present_blocker(const study *seen, const node *instruction)
{
    for (const node *at = instruction; at; at = parent_of(seen, at)) {
        for (const node *each = node_at(seen, 0); each < at; each++) {
            if (each->parent == at->parent && each->outline.ends_list &&
                each->tally->last_matched == seen->ticks) {
                return each;
            }
        }
    }
    return NULL;
}

/* Whether it lies in the present state, and waits neither for chance nor for anything outside. */
static bool is_due(const study *seen, const node *instruction, const char *state)
{
    bool in_state = false;
    for (const node *at = instruction; at; at = parent_of(seen, at)) {
        bool tests_state = is_type(at->outline.sensor, "State");
        bool holds = tests_state ? at->tally->last_matched == seen->ticks
                                 : needs_nobody(at->outline.sensor, seen->at_hand != ALONE);
        const char *required = state_required_by(at->outline.sensor);
        if (!holds || at->outline.is_picked || (required && strcasecmp(required, state) != 0)) {
            return false;
        }
        in_state |= tests_state || required;
    }
    const node *blocker = present_blocker(seen, instruction);
    return in_state && (!blocker || needs_nobody(blocker->outline.sensor, true));
}

static const node *find_exit(const study *seen, const char *state)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        const node *each = node_at(seen, i);
        const wk_json *action = exit_in(each, state);
        /* A component's exit that runs may well be mapped to the state that it is in. */
        bool is_mapped = action && strcmp(text_named(action, "Type"), "ParentState") == 0 &&
                         each->tally->matched;
        if (action && !is_mapped && is_due(seen, each, state)) {
            return each;
        }
    }
    return NULL;
}

/* Sub-states that come and go show that its timers run, so only the calm states must stand still.
 */
static bool stays_in(study *seen, const wk_role_state *state, int64_t entered)
{
    for (int waited = 0; waited < PATIENCE_SECONDS; waited += LOOK_SECONDS) {
        run_for(seen->scene, LOOK_SECONDS);
        int64_t since = 0;
        const wk_role_state *now = state_of(seen, &since);
        if (!now || now->state.main != state->state.main ||
            (seen->at_hand == ALONE && since != entered)) {
            return false;
        }
    }
    return true;
}

static void blame(study *seen, const char *state, const node *way_out)
{
    const node *blocker = present_blocker(seen, way_out);
    const wk_json *place = blocker ? blocker->outline.json : way_out->outline.json;
    const char *cause = way_out->tally->last_matched == seen->ticks
                            ? "this instruction runs, but never gets to its change of state"
                            : "this instruction would end it, but its sensor never matches";
    if (blocker) {
        cause = arena_format(seen->arena,
                             "this instruction matches and has no \"Continue\", so the change of "
                             "state at %s is never reached",
                             line_of(seen, exit_in(way_out, state), place));
    }
    seen->accounts[seen->at_hand].last_state = arena_string(seen->arena, state);
    add_finding(seen, "stuck-in-state", place, seen->at_hand,
                "%s is still in the state %s after %d minutes alone: %s", seen->role, state,
                PATIENCE_SECONDS / 60, cause);
}

void judge_state(study *seen)
{
    seen->after_player = true;
    dismiss_player(seen->scene);
    run_for(seen->scene, 1);
    int64_t entered = 0;
    const wk_role_state *state = state_of(seen, &entered);
    if (!state || (seen->at_hand != ALONE && is_calm(seen, state->main)) ||
        !find_exit(seen, state->main) || !stays_in(seen, state, entered)) {
        return;
    }
    const node *way_out = find_exit(seen, state->main);
    if (way_out) {
        blame(seen, state->main, way_out);
    }
}
