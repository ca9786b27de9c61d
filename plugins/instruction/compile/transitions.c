/* Reading a role's StateTransitions. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

static const wk_field edge_fields[] = {
    WK_INT(transition_edge, priority, "Priority", WK_AT_LEAST(0),
           .help = "The highest wins where several transitions fit."),
    WK_NAME(transition_edge, from, "From", .format_type = "StringList", .list = true,
            .help = "The main states being left; none means any."),
    WK_NAME(transition_edge, to, "To", .format_type = "StringList", .list = true,
            .help = "The main states being entered; none means any."),
};

static const wk_field transition_fields[] = {
    WK_ELEMENT(transition, edges, "States", .kind = "StateTransitionEdges", .list = true,
               .required = true, .help = "The changes of state that it is for."),
    ACTION_LIST(transition, actions, "Actions", .required = true,
                .help = "Run in turn, while the instructions wait."),
};

static void read_transition(builder *build, const wk_json *value)
{
    program *code = build->program;
    uint32_t first = code->resets.count;
    const wk_element *read = read_element(&build->reader, "StateTransition", value);
    transition *made = read ? (transition *)read->config : NULL;
    if (made) {
        arrange_actions(build, &made->actions, true, false);
        made->resets = (span){first, code->resets.count};
        made->json = read->json;
        APPEND(build, code->transitions, const transition *) = made;
    }
    /* Nothing else may rewind a transition, or one that resets the instructions would never end. */
    for (uint32_t i = first; i < code->resets.count; i++) {
        WK_ITEMS(reset, code->resets)[i].causes = BY_TRANSITION;
    }
}

void read_transitions(builder *build, const wk_json *value)
{
    visit opened;
    build->around = (surroundings){.context = WK_CONTEXT_TRANSITION};
    if (value->type == WK_JSON_ARRAY) {
        for (const wk_json *item = value->child; item; item = item->next) {
            read_transition(build, item);
        }
    } else if (!is_reference(build, value)) {
        FAULT(build, value, "wrong-type", "StateTransitions must be a list");
    } else if ((value = open_reference(build, "StateTransitionController", value, &opened))) {
        read_transitions(build, value);
        close_reference(build, &opened);
    }
}

static void check_edge_states(builder *build, const wk_json *names)
{
    for (const wk_json *name = names ? names->child : NULL; name; name = name->next) {
        check_state_known(build, (wk_state){wk_intern(build->plugin, name->string), 0}, name,
                          WK_WARNING);
    }
}

void check_transition_states(builder *build)
{
    const program *code = build->program;
    for (uint32_t i = 0; i < code->transitions.count; i++) {
        const wk_list edges = WK_ITEMS(const transition *, code->transitions)[i]->edges;
        for (uint32_t k = 0; k < edges.count; k++) {
            check_edge_states(build, member_of(build, ELEMENTS(edges)[k]->base.json, "From"));
            check_edge_states(build, member_of(build, ELEMENTS(edges)[k]->base.json, "To"));
        }
    }
}

void add_transitions(wk_plugin *plugin)
{
    WK_ADD_STRUCTURE(
        plugin, .name = "StateTransitionController",
        .help = "A list of state transitions, or a Reference to a component that holds one.");
    add_lone_kind(plugin,
                  WK_DESCRIBE(wk_element_type, .name = "StateTransition",
                              .help = "Actions that run on the way from one state to another.",
                              .config = WK_LAYOUT(transition, transition_fields)),
                  "state transition");
    add_lone_kind(plugin,
                  WK_DESCRIBE(wk_element_type, .name = "StateTransitionEdges",
                              .help = "The changes of state that a transition is for.",
                              .config = WK_LAYOUT(transition_edge, edge_fields)),
                  "pair of From and To");
}
