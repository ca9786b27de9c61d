/* The role key CombatConfig, and the combat evaluator's turn in each tick. */
#include "fight.h"

#define DEFAULT_TIMEOUT 10

bool open_fight(wk_npc *npc, fight *opened)
{
    const evaluator *self = wk_instance_of(npc);
    const fight_keys *keys = wk_keys_of(npc->role, self->fight_keys);
    *opened = (fight){npc, self, keys, keys->balancing.data, wk_keys_state(npc, self->fight_keys)};
    return opened->state != NULL;
}

static bool in_combat_state(const fight *current)
{
    wk_name main = current->keys->main_state;
    return current->keys->has_sensor && (!main || main == wk_current_state(current->npc).main);
}

const action_set *current_set(const fight *current)
{
    wk_name sub_state = wk_current_state(current->npc).sub;
    return in_combat_state(current) ? find_action_set(&current->balancing->tactics, sub_state)
                                    : NULL;
}

void begin_fight_evaluation(const fight *current, evaluation *now, wk_reply *reply)
{
    begin_evaluation(now, current->npc, &current->balancing->tactics.temperament,
                     &current->state->judgement, reply);
    count_acquaintances(current->state, &now->situation);
    now->situation.target = basic_target_of(current);
}

void consider_actions(const fight *current, evaluation *now, const action_set *set)
{
    const wk_list *memory = &current->state->memory;
    for (uint32_t i = 0; i < set->names.count; i++) {
        const action *candidate = set->actions[i];
        if (candidate->side == SIDE_SELF) {
            consider(now, &candidate->choice, current->npc->id);
        }
        for (uint32_t j = 0; j < memory->count; j++) {
            const acquaintance *known = &WK_ITEMS(acquaintance, *memory)[j];
            if (known->side == candidate->side) {
                consider(now, &candidate->choice, known->entity);
            }
        }
    }
}

void finish_action(const fight *current, const action *done)
{
    fight_state *state = current->state;
    note_use(current->npc, &state->judgement, &done->choice);
    state->pending = 0;
    if (done->distance_after.max > 0) {
        state->distance_after = done->distance_after;
    }
}

static void begin_action(const fight *current, const action *chosen, wk_entity target)
{
    wk_npc *npc = current->npc;
    fight_state *state = current->state;
    announce_choice(npc, &state->judgement, target);
    if (chosen->side == SIDE_HOSTILE) {
        state->basic_target = target;
        wk_set_target(npc, locked_target_slot(npc), target);
    }
    state->plan = (wk_plan){.target = target, .timeout = DEFAULT_TIMEOUT};
    state->pending = chosen->choice.id;
    state->pending_tick = tick_of(npc);
    wk_progress progress = WK_DONE;
    wk_call outer = npc->thread->call;
    if (type_of(chosen)->begin && wk_enter(npc->thread, chosen->type, "begin")) {
        progress = type_of(chosen)->begin(npc, chosen->config, &state->plan);
        wk_leave(npc->thread, outer);
    }
    if (progress == WK_DONE || !type_of(chosen)->perform) {
        finish_action(current, chosen);
    }
}

static void evaluate(const fight *current, const action_set *set)
{
    const tactics *all = &current->balancing->tactics;
    evaluation now;
    begin_fight_evaluation(current, &now, NULL);
    if (score_conditions(&now, &all->run_conditions) < all->least_run_utility) {
        return;
    }
    consider_actions(current, &now, set);
    int32_t winner = decide(&now);
    if (winner >= 0) {
        begin_action(current, find_action(all, now.choices[winner]->id),
                     now.options[winner].target);
    }
}

/* One that timed out counts as used, or it would be chosen again at once. */
static void give_up_if_lost_or_late(const fight *current)
{
    fight_state *state = current->state;
    const action *pending = find_action(&current->balancing->tactics, state->pending);
    if (!pending || (pending->side != SIDE_SELF && !remembers(state, state->plan.target))) {
        state->pending = 0;
    } else if (seconds_since(current->npc, state->pending_tick) >= state->plan.timeout) {
        note_use(current->npc, &state->judgement, &pending->choice);
        state->pending = 0;
    }
}

static void leave_combat_state(fight_state *state)
{
    state->judgement.evaluated_tick = -1;
    *state = (fight_state){.memory = state->memory, .judgement = state->judgement};
}

static void take_turn(wk_npc *npc, const void *config, void *record)
{
    (void)config;
    fight_state *state = record;
    fight current;
    open_fight(npc, &current);
    forget_lost_targets(&current);
    bool active = in_combat_state(&current);
    /* The hit that starts a fight lands before the NPC has entered its combat state. */
    if (!active && count_known(state, SIDE_HOSTILE) == 0) {
        state->judgement.recent_damage = 0;
        state->judgement.total_damage = 0;
        state->judgement.recent_wounds.count = 0;
        state->judgement.total_wounds.count = 0;
    }
    note_damage(npc, &state->judgement);
    if (!active) {
        if (state->active) {
            leave_combat_state(state);
        }
        return;
    }
    state->active = true;
    if (!wk_is_attacking(current.evaluator->combat, npc->id)) {
        state->performing = false;
        state->basic_cooldown = fmax(0, state->basic_cooldown - WK_TICK_SECONDS);
    }
    give_up_if_lost_or_late(&current);
    const action_set *set = current_set(&current);
    if (set && !state->pending && !state->performing && !wk_in_transition(npc)) {
        evaluate(&current, set);
    }
}

static void notify(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)state;
    const evaluator *self = wk_instance_of(npc);
    const balancing *file = ((const fight_keys *)config)->balancing.data;
    if (moment == WK_MOMENT_SPAWNED) {
        wk_set_scales(npc->npcs, npc->id, file->scales);
        wk_give_effect(self->combat, npc->id, &file->effect, 0);
    } else if (moment == WK_MOMENT_ROLE_CHANGED) {
        wk_clear_effect(self->combat, npc->id, &file->effect);
    }
}

static void link_entered_state(wk_reader *reader, wk_name main_state, const action *used)
{
    wk_call outer = reader->thread->call;
    wk_state state = {0};
    if (type_of(used)->enters && wk_enter(reader->thread, used->type, "enters")) {
        state = type_of(used)->enters(used->config);
        wk_leave(reader->thread, outer);
    }
    state.main = state.main || !state.sub ? state.main : main_state;
    if (state.main && !wk_link_tested_state(reader, state)) {
        wk_plugin *plugin = wk_plugin_reading(reader);
        wk_problem(reader, WK_WARNING, used->place, "unknown-state",
                   "no State sensor of the role tests \"%s%s%s\", so this action does not enter it",
                   wk_spelling(plugin, state.main), state.sub ? "." : "",
                   wk_spelling(plugin, state.sub));
    }
}

static void finish_keys(wk_reader *reader, void *config)
{
    const fight_keys *keys = config;
    const balancing *file = keys->balancing.data;
    for (uint32_t i = 0; file && keys->has_sensor && i < file->tactics.sets.count; i++) {
        const action_set *set = &WK_ITEMS(action_set, file->tactics.sets)[i];
        if (keys->main_state) {
            wk_link_state(reader, (wk_state){keys->main_state, set->sub_state}, set->place);
        }
        for (uint32_t j = 0; j < set->names.count; j++) {
            link_entered_state(reader, keys->main_state, set->actions[j]);
        }
    }
}

static bool is_wanted(const void *config)
{
    return ((const fight_keys *)config)->balancing.data != NULL;
}

static const wk_field key_fields[] = {
    WK_ASSET(fight_keys, balancing, "CombatConfig", .format_type = "CodecObject",
             .kind = "Balancing",
             .help = "A balancing file: scales, an effect, and the combat evaluator."),
};

static const wk_field acquaintance_fields[] = {
    WK_ENTITY(acquaintance, entity, "entity", .help = "Who it is."),
    WK_INT(acquaintance, until_tick, "until_tick", .tick = true, .help = "When it is forgotten."),
    WK_CHOICE(acquaintance, side, "side", .choices = "hostile|friendly",
              .help = "Whose side it is on."),
};

static const wk_layout acquaintance_layout = WK_LAYOUT(acquaintance, acquaintance_fields);

static const wk_field state_fields[] = {
    WK_RECORD(fight_state, memory, "memory", .list = true, .layout = &acquaintance_layout,
              .help = "Enemies and friends."),
    WK_RECORD(fight_state, judgement, "judgement", .layout = &judgement_layout,
              .help = "Its past decisions."),
    WK_BOOL(fight_state, active, "active", .help = "Whether it is in its combat state."),
    WK_NAME(fight_state, pending, "pending",
            .help = "The action that it has chosen and not yet done."),
    WK_INT(fight_state, pending_tick, "pending_tick", .tick = true, .help = "When it chose that."),
    WK_ENTITY(fight_state, plan.target, "target", .help = "Whom that is for."),
    WK_RANGE(fight_state, plan.distance, "distance", .help = "From how far."),
    WK_NUMBER(fight_state, plan.angle, "angle", .help = "From which side."),
    WK_BOOL(fight_state, plan.has_angle, "has_angle", .help = "Whether the side matters."),
    WK_NUMBER(fight_state, plan.timeout, "timeout", .help = "Seconds after which it gives up."),
    WK_NUMBER(fight_state, plan.memory, "action_memory", .help = "What the action's type keeps."),
    WK_BOOL(fight_state, performing, "performing",
            .help = "Whether an action's attack is running."),
    WK_RANGE(fight_state, distance_after, "distance_after",
             .help = "The distance to keep between actions."),
    WK_ENTITY(fight_state, basic_target, "basic_target", .help = "Whom basic attacks are for."),
    WK_INT(fight_state, basic_turn, "basic_turn", .help = "Which of them comes next."),
    WK_INT(fight_state, basic_aiming_ticks, "basic_aiming_ticks", WK_AT_MOST(2e9),
           .help = "How long it has aimed that."),
    WK_NUMBER(fight_state, basic_cooldown, "basic_cooldown", .help = "Seconds until it may."),
};

void add_fights(wk_plugin *plugin)
{
    evaluator *self = plugin->instance;
    self->fight_keys = WK_ADD_ROLE_KEYS(
        plugin, .name = "combat evaluator", .help = "A role's balance and tactics.",
        .config = WK_LAYOUT(fight_keys, key_fields), .state = WK_LAYOUT(fight_state, state_fields),
        .finish = finish_keys, .wanted = is_wanted, .notify = notify, .before = take_turn);
}
