/* The sensors State and IsBusy, and the actions State and ParentState. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "run/run.h"

typedef struct state_config {
    wk_text written;
    bool ignore_missing;
    bool clear;
    bool clears_motion[MOTION_PARTS];
    state_ref state;
} state_config;

static const wk_field sensor_fields[] = {
    WK_TEXT(state_config, written, "State", .required = true,
            .help = "\"Main\" for any of its sub-states, \"Main.Sub\", or \".Sub\"."),
    WK_BOOL(state_config, ignore_missing, "IgnoreMissingSetState",
            .help = "Allow that nothing in the role sets it, as when another NPC does."),
};

#define CLEAR_FIELD(part, name)                                                                    \
    WK_BOOL(state_config, clears_motion[part], name, .fallback = true,                             \
            .inert = "every motion stops while a transition runs",                                 \
            .help = "That motion stops for the state's transition.")
#define CLEAR_FIELDS CLEAR_FIELD(HEAD, "ClearHeadMotion"), CLEAR_FIELD(BODY, "ClearBodyMotion")

static const wk_field action_fields[] = {
    WK_TEXT(state_config, written, "State", .required = true,
            .help = "\"Main\" for its default sub-state, \"Main.Sub\", or \".Sub\"."),
    WK_BOOL(state_config, clear, "ClearState", .fallback = true,
            .help = "Re-arm Once, and rewind blocking lists and timeouts."),
    CLEAR_FIELDS,
};

static const wk_field parent_fields[] = {
    WK_TEXT(state_config, written, "State", .required = true,
            .help = "One of the component's _ImportStates."),
    CLEAR_FIELDS,
};

static void resolve(builder *build, state_config *config, unsigned roles)
{
    const wk_json *place = wk_written(&build->reader, "State");
    config->state = resolve_state(build, wk_spelling(build->plugin, config->written), place);
    use_state(build, config->state, roles, place);
}

static void build_sensor(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    state_config *test = config;
    resolve(build, test, test->ignore_missing ? STATE_TESTED | STATE_EXCUSED : STATE_TESTED);
    state_ref wanted = test->state;
    if (wanted.machine) {
        uint8_t index = (uint8_t)wanted.index;
        make_quick(reader, test_of_bytes(wanted.machine->offset, &index, sizeof index));
        return;
    }
    size_t size = wanted.state.sub ? sizeof wanted.state : sizeof wanted.state.main;
    make_quick(reader, test_of_bytes(offsetof(memory_header, state), &wanted.state, size));
    bool is_narrower = wanted.state.sub || wanted.state.main != build->around.state.state.main;
    if (!build->reading->negates && is_narrower) {
        build->around.state = wanted;
    }
}

static void explain_state(wk_npc *npc, const state_config *test)
{
    const machine *local = test->state.machine;
    if (local) {
        uint8_t index = *(const uint8_t *)memory_at(npc, local->offset);
        WK_FOUND(npc, "the component is in .%s",
                 index < local->uses.count ? WK_ITEMS(state_use, local->uses)[index].sub : "?");
    } else {
        const wk_role_state *current = wk_find_state(npc->role, wk_current_state(npc));
        WK_FOUND(npc, "it is in %s", current ? current->spelling : "no state");
    }
    WK_WANTED(npc, "State is %s", wk_spelling(wk_plugin_of(npc), test->written));
}

static bool state_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    if (wk_is_traced(npc)) {
        explain_state(npc, config);
    }
    return passes_quickly(npc->memory, &element_of(npc->element)->quick);
}

static void build_action(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    resolve(build, config, STATE_SET);
    if (build->around.context == WK_CONTEXT_TRANSITION) {
        FAULT(build, NULL, "wrong-context",
              "the actions of a state transition may not set a state");
    }
}

static void build_parent_action(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    state_config *change = config;
    const char *alias = wk_spelling(build->plugin, change->written);
    change->clear = true;
    if (!build->document->is_component) {
        FAULT(build, NULL, "wrong-context", "ParentState belongs in a component; use State here");
    } else if (!has_alias(build, alias)) {
        wk_suggestion suggestion = {.written = alias};
        for (uint32_t i = 0; i < build->document->aliases.count; i++) {
            wk_suggest(build->plugin, &suggestion,
                       WK_ITEMS(state_alias, build->document->aliases)[i].name);
        }
        FAULT(build, wk_written(reader, "State"), "unknown-state",
              "\"%s\" is not among the _ImportStates of this component's Parameters%s", alias,
              hint_of(build, &suggestion));
    } else {
        build_action(reader, config);
    }
}

static wk_progress enter_state(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const state_config *change = config;
    if (change->state.machine) {
        *(uint8_t *)memory_at(npc, change->state.machine->offset) = (uint8_t)change->state.index;
    } else if (header_of(npc)->states_locked) {
        WK_FOUND(npc, "ignored while the state evaluator is on");
    } else {
        change_state(npc, change->state.state, change->clear);
    }
    return WK_DONE;
}

static bool busy_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    bool busy = is_busy(npc);
    WK_FOUND(npc, "its state is %samong the BusyStates", busy ? "" : "not ");
    return busy;
}

void add_states(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "State", .help = "Matches while the NPC is in a state.",
                  .config = WK_LAYOUT(state_config, sensor_fields), .build = build_sensor,
                  .matches = state_matches);
    WK_ADD_SENSOR(plugin, .name = "IsBusy", .matches = busy_matches,
                  .help = "Matches while the NPC is in one of its role's BusyStates.");
    WK_ADD_ACTION(plugin, .name = "State", .help = "Puts the NPC in a state.",
                  .config = WK_LAYOUT(state_config, action_fields), .build = build_action,
                  .run = enter_state);
    WK_ADD_ACTION(plugin, .name = "ParentState",
                  .help = "In a component: enters a state that its user has exported to it.",
                  .config = WK_LAYOUT(state_config, parent_fields), .build = build_parent_action,
                  .run = enter_state);
}
