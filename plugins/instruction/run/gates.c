/* The modifiers Cooldown, Chance and MaxDuration. They govern spells: a spell is one unbroken
 * stretch of running. Chance is rolled as it begins, MaxDuration cuts it short, and Cooldown
 * follows it. */
#include "inspect/trace.h"
#include "run/run.h"

static gate_state *state_of(const wk_npc *npc, const gate *modifiers)
{
    return memory_at(npc, modifiers->state_offset);
}

static bool loses_roll(const wk_npc *npc, const gate *modifiers)
{
    return modifiers->chance < 1 && wk_random_unit(random_of(npc)) >= modifiers->chance;
}

static bool is_overdue(const gate *modifiers, const gate_state *state, uint32_t now)
{
    return modifiers->max_duration && now - state->began >= modifiers->max_duration;
}

static void rest_from(const gate *modifiers, gate_state *state, uint32_t tick)
{
    state->began = 0;
    state->rest_until = tick + modifiers->cooldown;
}

void end_spell(wk_npc *npc, const gate *modifiers)
{
    gate_state *state = state_of(npc, modifiers);
    rest_from(modifiers, state, header_of(npc)->ticks);
    state->passed_over = false;
}

static bool refuse(wk_npc *npc, const char *reason)
{
    if (npc->trace) {
        trace_held_back(npc, reason);
    }
    return false;
}

/* Asked only while the sensor matches, so a gap in the asking means that the spell was broken. */
bool gate_admits_instruction(wk_npc *npc, const gate *modifiers)
{
    gate_state *state = state_of(npc, modifiers);
    uint32_t now = header_of(npc)->ticks;
    if (now - state->last > 1) {
        if (state->began) {
            rest_from(modifiers, state, state->last);
        }
        state->passed_over = false;
    }
    state->last = now;
    if (state->began && is_overdue(modifiers, state, now)) {
        rest_from(modifiers, state, now);
        state->passed_over = modifiers->cooldown == 0;
    }
    if (state->began) {
        return true;
    }
    if (state->passed_over) {
        return refuse(npc, "its MaxDuration is used up");
    }
    if (now < state->rest_until) {
        return refuse(npc, "its Cooldown is running");
    }
    if (loses_roll(npc, modifiers)) {
        rest_from(modifiers, state, now);
        return refuse(npc, "it lost the roll of its Chance");
    }
    state->began = now;
    return true;
}

turn gate_admits_action(wk_npc *npc, const gate *modifiers)
{
    gate_state *state = state_of(npc, modifiers);
    uint32_t now = header_of(npc)->ticks;
    if (now < state->rest_until) {
        return TURN_WAITS;
    }
    if (!state->began || now - state->last > 1) {
        state->began = now;
        state->passed_over = loses_roll(npc, modifiers);
    }
    state->last = now;
    state->passed_over |= is_overdue(modifiers, state, now);
    return state->passed_over ? TURN_FORFEIT : TURN_GRANTED;
}
