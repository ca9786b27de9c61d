/* What `why` and scenarios see of the evaluators. */
#include "fight.h"

#include <wildkin/assets/expression.h>

static const char *status_of(const fight *current)
{
    if (!current->keys->has_sensor) {
        return "idle: the role has no CombatActionEvaluator sensor";
    }
    if (!current->state->active) {
        return "idle: it is not in its combat state";
    }
    if (!current_set(current)) {
        return "idle: ActionSets has nothing for this sub-state";
    }
    if (current->state->pending) {
        return "an action is pending";
    }
    return current->state->performing ? "an action's attack is running" : "deciding";
}

static void write_known(wk_reply *reply, const char *key, const fight_state *state, side of)
{
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < state->memory.count; i++) {
        const acquaintance *known = &WK_ITEMS(acquaintance, state->memory)[i];
        if (known->side == of) {
            wk_put_entity(reply, NULL, known->entity);
        }
    }
    wk_put_end(reply);
}

static void write_fight(const fight *current, wk_reply *reply)
{
    const tactics *all = &current->balancing->tactics;
    const fight_state *state = current->state;
    const action *pending = find_action(all, state->pending);
    evaluation now;
    begin_fight_evaluation(current, &now, reply);
    wk_put_object(reply, "evaluator");
    wk_put_string(reply, "status", status_of(current));
    wk_put_name(reply, "pending", pending ? pending->choice.name : 0);
    wk_put_name(reply, "chosen", state->judgement.chosen);
    wk_put_number(reply, "chosen_score", state->judgement.chosen_score);
    write_known(reply, "hostiles", state, SIDE_HOSTILE);
    write_known(reply, "friends", state, SIDE_FRIENDLY);
    wk_put_object(reply, "run");
    wk_put_number(reply, "wanted", all->least_run_utility);
    wk_put_number(reply, "score", score_conditions(&now, &all->run_conditions));
    wk_put_end(reply);
    wk_put_end(reply);
}

/* Scores everything afresh, so an NPC that nobody asks about keeps no record. The random stream is
 * put back afterwards: asking must change nothing. */
static void report(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const evaluator *self = plugin->instance;
    wk_npc npc;
    if (!wk_open_npc(self->npcs, entity, &npc)) {
        return;
    }
    wk_random stream = *wk_npc_random(&npc);
    fight current;
    bool fights = open_fight(&npc, &current) && current.balancing->tactics.sets.count > 0;
    if (fights) {
        write_fight(&current, reply);
    }
    wk_put_list(reply, "options");
    const action_set *set = fights ? current_set(&current) : NULL;
    if (set) {
        evaluation now;
        begin_fight_evaluation(&current, &now, reply);
        consider_actions(&current, &now, set);
    }
    explain_states(&npc, reply);
    wk_put_end(reply);
    *wk_npc_random(&npc) = stream;
}

static void call_chosen(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_npc npc;
    const evaluator *self = plugin->instance;
    const fight_state *state = wk_open_npc(self->npcs, arguments[0].entity, &npc)
                                   ? wk_keys_state(&npc, self->fight_keys)
                                   : NULL;
    result->string = wk_spelling(plugin, state ? state->judgement.chosen : 0);
}

void add_reports(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "why", report);
    WK_ADD_FUNCTION(plugin, .name = "chosen",
                    .help = "The action that its combat evaluator chose last.",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING, .call = call_chosen);
}
