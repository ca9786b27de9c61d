/* Walking the instructions: the heart of a tick. */
#include "inspect/trace.h"
#include "run/run.h"

/* What came of an instruction, or of a list of them. Zero when it did not run. */
enum {
    TAKEN = 1 << 0,     /* it counts as the match of its list */
    SUCCEEDED = 1 << 1, /* what it reports to a TreeMode parent */
    FINISHED = 1 << 2   /* it has nothing left to do, so a Repeat may go on */
};

static unsigned walk(wk_npc *npc, const node *first, uint32_t count);

static bool has_arrived(const wk_npc *npc, const element *motion)
{
    const memory_header *header = header_of(npc);
    return header->motion[BODY] == motion->motion && header->body_arrived;
}

/* A leaf has no child to succeed, so with TreeMode it runs and its list goes on. */
static unsigned run_leaf(wk_npc *npc, const node *leaf, const wk_info *info)
{
    if (leaf->has_motions) {
        offer_motions(npc, leaf, info);
    }
    if (leaf->actions.count > 0) {
        return step_actions(npc, &leaf->actions, info) == WK_DONE ? FINISHED : 0;
    }
    bool finished = leaf->motion[BODY] ? has_arrived(npc, leaf->motion[BODY]) : !leaf->has_motions;
    return finished ? FINISHED : 0;
}

static int32_t pick_child(const wk_npc *npc, const node *parent)
{
    double left = wk_random_unit(random_of(npc)) * parent->chooser->total_weight;
    uint32_t index = 0;
    while (index + 1 < parent->children.count && left >= parent->children.items[index].weight) {
        left -= parent->children.items[index].weight;
        index++;
    }
    return (int32_t)index + 1;
}

static unsigned run_random(wk_npc *npc, const node *parent)
{
    chooser_state *state = memory_at(npc, parent->chooser->state_offset);
    uint32_t now = header_of(npc)->ticks;
    bool has_pick = state->child > 0 && (uint32_t)state->child <= parent->children.count;
    if (!has_pick || now >= state->figure) {
        state->child = pick_child(npc, parent);
        state->figure = now + draw_ticks(npc, parent->chooser->execute_for);
    }
    return walk(npc, &parent->children.items[state->child - 1], 1);
}

static bool has_ended(const wk_npc *npc, const node *repeat)
{
    const chooser_state *state = memory_at(npc, repeat->chooser->state_offset);
    return repeat->chooser->rounds > 0 && state->figure >= (uint32_t)repeat->chooser->rounds;
}

/* Runs the step at hand. A step whose sensor fails is passed over in the same tick. */
static unsigned run_repeat(wk_npc *npc, const node *parent)
{
    chooser_state *state = memory_at(npc, parent->chooser->state_offset);
    uint32_t step = (uint32_t)state->child;
    unsigned result = 0;
    while (step < parent->children.count && !(result & TAKEN)) {
        result = walk(npc, &parent->children.items[step], 1);
        if (!(result & TAKEN) || (result & FINISHED)) {
            step++;
        }
    }
    if (step < parent->children.count) {
        state->child = (int32_t)step;
        return result & SUCCEEDED;
    }
    state->child = 0;
    state->figure++;
    run_resets(npc, parent->chooser->children, BY_REQUEST);
    return (result & SUCCEEDED) | (has_ended(npc, parent) ? FINISHED : 0);
}

static inline unsigned run_node(wk_npc *npc, const node *at, const wk_info *info)
{
    unsigned inner = 0;
    if (at->kind == NODE_LEAF) {
        inner = run_leaf(npc, at, info);
    } else if (at->kind == NODE_LIST) {
        inner = walk(npc, at->children.items, at->children.count);
    } else {
        inner = at->kind == NODE_RANDOM ? run_random(npc, at) : run_repeat(npc, at);
    }
    bool taken = !at->tree_mode || (inner & SUCCEEDED);
    return (taken ? TAKEN : 0U) | (taken != at->inverts ? SUCCEEDED : 0U) | (inner & FINISHED);
}

static bool admits(wk_npc *npc, const node *at, wk_info *info)
{
    if (at->kind == NODE_REPEAT && has_ended(npc, at)) {
        if (npc->trace) {
            trace_held_back(npc, "its rounds are done");
        }
        return false;
    }
    if (at->sensor && !sense(npc, &at->sensor->base, info)) {
        return false;
    }
    return !at->gate || gate_admits_instruction(npc, at->gate);
}

/* The general case: an instruction that needs more than its quick test, or any that is traced. */
__attribute__((noinline)) static unsigned try_node(wk_npc *npc, const node *at)
{
    wk_info info = no_info;
    uint32_t first_owed = npc->pass->owed_count;
    unsigned result = 0;
    if (npc->trace) {
        trace_try(npc, at);
    }
    if (admits(npc, at, &info)) {
        if (npc->trace) {
            trace_match(npc, at);
        }
        result = run_node(npc, at, &info);
        if ((result & FINISHED) || !at->actions.cursor_offset) {
            settle_sensors(npc, first_owed);
        }
        if (at->gate && !at->has_motions && (result & FINISHED) && !at->gate->max_duration) {
            end_spell(npc, at->gate);
        }
    }
    npc->pass->owed_count = first_owed;
    return result;
}

static unsigned walk(wk_npc *npc, const node *first, uint32_t count)
{
    const char *memory = npc->memory;
    const bool traced = npc->trace != NULL;
    unsigned so_far = 0;
    for (const node *at = first; count > 0; count--, at++) {
        if (!passes_quickly(memory, &at->quick) && !traced) {
            continue;
        }
        unsigned result = at->is_plain && !traced ? run_node(npc, at, &no_info) : try_node(npc, at);
        /* Whether the list has finished is up to the last instruction that it took. */
        so_far = (result & TAKEN) ? (so_far & SUCCEEDED) | result : so_far | (result & SUCCEEDED);
        if (((result & TAKEN) && !at->carries_on) || npc->pass->halted) {
            break;
        }
    }
    return so_far;
}

void walk_root(wk_npc *npc, node_list root)
{
    if (root.count > 0) {
        walk(npc, root.items, root.count);
    }
}
