/* The role key StateEvaluator, and the action ToggleStateEvaluator. */
#include "fight.h"

typedef struct state_option {
    choice choice;
    wk_state state;
    wk_name sub_state;
} state_option;

static const wk_field option_fields[] = {
    WK_STATE(state_option, state, "State", .required = true, .help = "The state to enter."),
    WK_NAME(state_option, sub_state, "SubState", .help = "Its sub-state, if not the default one."),
    CHOICE_FIELDS(state_option),
};

static const wk_layout option_layout = WK_LAYOUT(state_option, option_fields);

typedef struct state_evaluator {
    wk_list options;
    double interval;
    double cooldown;
    temperament temperament;
} state_evaluator;

static const wk_field evaluator_fields[] = {
    WK_RECORD(state_evaluator, options, "Options", .list = true, .layout = &option_layout,
              .required = true, .not_empty = true, .help = "The states to choose from."),
    WK_NUMBER(state_evaluator, interval, "ExecuteFrequency", .fallback = 0.2, WK_ABOVE(0),
              .help = "Seconds between evaluations."),
    WK_NUMBER(state_evaluator, cooldown, "StateChangeCooldown", WK_AT_LEAST(0),
              .help = "Seconds that it stays in a state at least."),
    WK_NUMBER(state_evaluator, temperament.least_utility, "MinimumConsideredUtility",
              WK_AT_LEAST(0), .help = "The score that an option must beat."),
    TEMPERAMENT_FIELDS(state_evaluator),
};

static const wk_layout evaluator_layout = WK_LAYOUT(state_evaluator, evaluator_fields);

typedef struct state_keys {
    state_evaluator evaluator;
} state_keys;

static const wk_field key_fields[] = {
    WK_RECORD(state_keys, evaluator, "StateEvaluator", .format_type = "CodecObject",
              .layout = &evaluator_layout, .help = "Chooses its state by scores."),
};

typedef struct chooser_state {
    judgement judgement;
    int64_t next_tick;
    bool off;
} chooser_state;

static const wk_field state_fields[] = {
    WK_RECORD(chooser_state, judgement, "judgement", .layout = &judgement_layout,
              .help = "Its past decisions."),
    WK_INT(chooser_state, next_tick, "next_tick", .tick = true, .help = "When it evaluates next."),
    WK_BOOL(chooser_state, off, "off", .help = "Whether it has been switched off."),
};

static void build_keys(wk_reader *reader, void *config)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    const wk_list *options = &((state_keys *)config)->evaluator.options;
    const wk_json *place = wk_written(reader, "StateEvaluator");
    if (options->count > MOST_CHOICES) {
        wk_problem(reader, WK_ERROR, place, "limit", "a StateEvaluator may have at most %d options",
                   MOST_CHOICES);
    }
    for (uint32_t i = 0; i < options->count; i++) {
        state_option *option = &WK_ITEMS(state_option, *options)[i];
        if (option->sub_state) {
            option->state.sub = option->sub_state;
            wk_link_state(reader, option->state, place);
        }
        const char *name =
            wk_format(plugin, reader->arena, "%s%s%s", wk_spelling(plugin, option->state.main),
                      option->state.sub ? "." : "", wk_spelling(plugin, option->state.sub));
        option->choice.id = wk_intern(plugin, name);
        option->choice.name = wk_intern_text(plugin, name);
    }
}

static bool is_wanted(const void *config)
{
    return ((const state_keys *)config)->evaluator.options.count > 0;
}

static void consider_states(evaluation *now, wk_npc *npc, const state_evaluator *config,
                            chooser_state *state, wk_reply *reply)
{
    begin_evaluation(now, npc, &config->temperament, &state->judgement, reply);
    fight current;
    if (open_fight(npc, &current)) {
        count_acquaintances(current.state, &now->situation);
    }
    for (uint32_t i = 0; i < config->options.count; i++) {
        consider(now, &WK_ITEMS(state_option, config->options)[i].choice,
                 wk_target(npc, locked_target_slot(npc)));
    }
}

static void choose_state(wk_npc *npc, const state_evaluator *config, chooser_state *state)
{
    evaluation now;
    consider_states(&now, npc, config, state, NULL);
    int32_t winner = decide(&now);
    state->next_tick = tick_after(npc, config->interval);
    if (winner < 0) {
        return;
    }
    const state_option *option = (const state_option *)now.choices[winner];
    wk_state present = wk_current_state(npc);
    note_use(npc, &state->judgement, &option->choice);
    if (present.main != option->state.main ||
        (option->state.sub && present.sub != option->state.sub)) {
        announce_choice(npc, &state->judgement, now.options[winner].target);
        wk_set_state(npc, option->state);
        state->next_tick = tick_after(npc, fmax(config->interval, config->cooldown));
    }
}

static void take_turn(wk_npc *npc, const void *config, void *record)
{
    chooser_state *state = record;
    note_damage(npc, &state->judgement);
    wk_lock_states(npc, !state->off);
    if (!state->off && tick_of(npc) >= state->next_tick && !wk_in_transition(npc)) {
        choose_state(npc, &((const state_keys *)config)->evaluator, state);
    }
}

/* So that no lock is left behind if this plugin goes, or the role loses its evaluator. */
static void end_turn(wk_npc *npc, const void *config, void *state)
{
    (void)config;
    (void)state;
    wk_lock_states(npc, false);
}

void explain_states(wk_npc *npc, wk_reply *reply)
{
    const wk_entry *entry = ((const evaluator *)wk_instance_of(npc))->state_keys;
    chooser_state *state = wk_keys_state(npc, entry);
    if (state) {
        evaluation now;
        consider_states(&now, npc, &((const state_keys *)wk_keys_of(npc->role, entry))->evaluator,
                        state, reply);
    }
}

typedef struct toggle_config {
    bool on;
    bool enabled;
} toggle_config;

static const wk_field toggle_fields[] = {
    WK_BOOL(toggle_config, on, "On",
            .help = "Whether the evaluator, and not State actions, sets the state."),
    WK_BOOL(toggle_config, enabled, "Enabled", .fallback = true,
            .help =
                "False turns the action off. Without On, it stands for that, as in older files."),
};

static void build_toggle(wk_reader *reader, void *config)
{
    toggle_config *toggled = config;
    if (!wk_written(reader, "On")) {
        *toggled = (toggle_config){.on = toggled->enabled, .enabled = true};
    }
    if (!wk_written(reader, "On") && !wk_written(reader, "Enabled")) {
        wk_problem(reader, WK_ERROR, NULL, "missing-attribute",
                   "ToggleStateEvaluator needs \"On\"");
    }
}

static wk_progress toggle(wk_npc *npc, const void *config, void *own_state, const wk_info *info)
{
    (void)own_state;
    (void)info;
    chooser_state *state = wk_keys_state(npc, ((const evaluator *)wk_instance_of(npc))->state_keys);
    if (state && ((const toggle_config *)config)->enabled) {
        state->off = !((const toggle_config *)config)->on;
        wk_lock_states(npc, !state->off);
    }
    return WK_DONE;
}

void add_state_evaluator(wk_plugin *plugin)
{
    evaluator *self = plugin->instance;
    self->state_keys = WK_ADD_ROLE_KEYS(
        plugin, .name = "state evaluator", .help = "Chooses a role's state by scores.",
        .config = WK_LAYOUT(state_keys, key_fields),
        .state = WK_LAYOUT(chooser_state, state_fields), .build = build_keys, .wanted = is_wanted,
        .before = take_turn, .after = end_turn);
    WK_ADD_ACTION(
        plugin, .name = "ToggleStateEvaluator", .help = "Switches the state evaluator on or off.",
        .config = WK_LAYOUT(toggle_config, toggle_fields), .build = build_toggle, .run = toggle);
}
