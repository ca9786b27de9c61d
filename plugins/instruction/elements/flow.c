/* Actions that order other actions: Nothing, Sequence, Random and ResetInstructions. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "run/run.h"

static wk_progress do_nothing(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)info;
    return WK_DONE;
}

typedef struct sequence_config {
    bool blocking;
    bool atomic;
    action_list actions;
} sequence_config;

static const wk_field sequence_fields[] = {
    WK_BOOL(sequence_config, blocking, "Blocking",
            .help = "Run the actions in turn, each waiting for the one before."),
    WK_BOOL(sequence_config, atomic, "Atomic", .help = "Run no action until all are ready."),
    ACTION_LIST(sequence_config, actions, "Actions", .required = true, .help = "The actions."),
};

static void build_sequence(wk_reader *reader, void *config)
{
    sequence_config *sequence = config;
    arrange_actions(builder_of(reader), &sequence->actions, sequence->blocking, sequence->atomic);
}

static bool sequence_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return actions_ready(npc, &((const sequence_config *)config)->actions, info);
}

static wk_progress sequence_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return actions_run(npc, &((const sequence_config *)config)->actions, info);
}

typedef struct weighted_action {
    const wk_element *action;
    double weight;
} weighted_action;

static const wk_field weighted_fields[] = {
    WK_ELEMENT(weighted_action, action, "Action", .kind = "Action", .required = true,
               .help = "The action."),
    WK_NUMBER(weighted_action, weight, "Weight", .required = true, WK_ABOVE(0),
              .help = "Its share of the picks."),
};

typedef struct random_config {
    wk_list choices;
    double total_weight;
} random_config;

static const wk_field random_fields[] = {
    WK_ELEMENT(random_config, choices, "Actions", .kind = "WeightedAction", .list = true,
               .required = true, .help = "The actions to pick from, each with a Weight."),
};

typedef struct random_state {
    int16_t pick; /* from 1; zero while it has none */
} random_state;

static const wk_field random_state_fields[] = {WK_INT(random_state, pick, "pick")};

static const weighted_action *choice_at(const random_config *random, uint32_t index)
{
    return WK_ITEMS(const wk_element *, random->choices)[index]->config;
}

static void build_random(wk_reader *reader, void *config)
{
    random_config *random = config;
    builder_of(reader)->reading->rewinds = true;
    for (uint32_t i = 0; i < random->choices.count; i++) {
        random->total_weight += choice_at(random, i)->weight;
    }
}

static const wk_element *picked(const wk_npc *npc, const random_config *random, random_state *state)
{
    if (!is_index_of(state->pick, random->choices)) {
        double left = wk_random_unit(random_of(npc)) * random->total_weight;
        uint32_t index = 0;
        while (index + 1 < random->choices.count && left >= choice_at(random, index)->weight) {
            left -= choice_at(random, index++)->weight;
        }
        state->pick = (int16_t)(index + 1);
    }
    return choice_at(random, (uint32_t)state->pick - 1)->action;
}

static bool random_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    return action_ready(npc, picked(npc, config, state), info);
}

static wk_progress random_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    random_state *choice = state;
    /* An earlier action of an atomic list may have reset the pick that was found ready. */
    if (choice->pick == 0 && !random_ready(npc, config, state, info)) {
        return WK_RUNNING;
    }
    wk_progress progress = action_run(npc, picked(npc, config, choice), info);
    if (progress == WK_DONE) {
        choice->pick = 0;
    }
    return progress;
}

typedef struct reset_config {
    wk_list names;
    reset_request request;
    const wk_json *place;
} reset_config;

static const wk_field reset_fields[] = {
    WK_NAME(reset_config, names, "Instructions", .list = true,
            .help = "The Name of each instruction to reset; all of them if there is none."),
};

static void build_reset(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    reset_config *resetting = config;
    resetting->request.due = reserve_bit(build);
    resetting->place = wk_written(reader, "Instructions");
    APPEND(build, build->named_resets, reset_config *) = resetting;
    APPEND(build, build->program->reset_requests, const reset_request *) = &resetting->request;
}

static void resolve_name(builder *build, reset_config *resetting, wk_name name)
{
    wk_suggestion suggestion = {.written = wk_spelling(build->plugin, name)};
    uint32_t before = resetting->request.spans.count;
    const named_span *named = build->named_spans.items;
    if (!count_values(build, build->named_spans.count)) {
        return;
    }
    for (uint32_t i = 0; i < build->named_spans.count; i++) {
        if (named[i].name == name) {
            APPEND(build, resetting->request.spans, span) = named[i].resets;
        }
    }
    if (resetting->request.spans.count > before || build->is_partial) {
        return;
    }
    for (uint32_t i = 0; i < build->named_spans.count; i++) {
        wk_suggest(build->plugin, &suggestion, wk_spelling(build->plugin, named[i].name));
    }
    WARN(build, resetting->place, "unknown-instruction", "no instruction has the Name \"%s\"%s",
         suggestion.written, hint_of(build, &suggestion));
}

void resolve_reset_names(builder *build)
{
    for (uint32_t i = 0; i < build->named_resets.count; i++) {
        reset_config *resetting = WK_ITEMS(reset_config *, build->named_resets)[i];
        if (resetting->names.count == 0) {
            APPEND(build, resetting->request.spans, span) = (span){0, build->program->resets.count};
        }
        for (uint32_t k = 0; k < resetting->names.count; k++) {
            resolve_name(build, resetting, WK_ITEMS(wk_name, resetting->names)[k]);
        }
    }
}

static wk_progress request_reset(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    set_bit(npc, ((const reset_config *)config)->request.due);
    header_of(npc)->settled = false;
    return WK_DONE;
}

void rewind_state(wk_reader *reader)
{
    builder_of(reader)->reading->rewinds = true;
}

void rearm_siblings(wk_npc *npc)
{
    const program *code = program_of(npc);
    const origin *own = element_of(npc->element)->origin;
    span siblings = own && own->parent ? own->parent->resets : (span){0, code->resets.count};
    for (uint32_t i = siblings.first; i < siblings.end; i++) {
        const reset *each = &WK_ITEMS(reset, code->resets)[i];
        if (each->mask && each->causes & BY_REQUEST) {
            clear_bit(npc, (bit){each->offset, each->mask});
        }
    }
}

static void read_as_sequence(wk_reader *reader, const wk_field *field, const wk_json *value,
                             void *member)
{
    builder *build = builder_of(reader);
    if (!build && value) {
        wk_problem(reader, WK_ERROR, value, "wrong-context", "%s may only be used in a role",
                   field->name);
    } else if (value) {
        wk_json object = {WK_JSON_OBJECT, value->line, value->column, .source = value->source};
        wk_json type = {WK_JSON_STRING, value->line, value->column, .source = value->source,
                        .string = "Sequence"};
        const wk_json *typed = with_member(build, &object, "Type", &type);
        *(const wk_element **)member =
            read_element(reader, "Action", with_member(build, typed, "Actions", value));
    }
}

void add_flow(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "actions", .help = "A list of actions, run as one.",
                     .value_size = sizeof(wk_element *), .elements = "Action",
                     .read = read_as_sequence);
    add_lone_kind(plugin,
                  WK_DESCRIBE(wk_element_type, .name = "WeightedAction",
                              .help = "One of the choices of a Random action.",
                              .config = WK_LAYOUT(weighted_action, weighted_fields)),
                  "weighted action");
    WK_ADD_ACTION(plugin, .name = "Nothing", .help = "Does nothing.", .run = do_nothing);
    WK_ADD_ACTION(plugin, .name = "Sequence", .help = "Runs a list of actions as one.",
                  .config = WK_LAYOUT(sequence_config, sequence_fields), .build = build_sequence,
                  .ready = sequence_ready, .run = sequence_run);
    WK_ADD_ACTION(plugin, .name = "Random",
                  .help = "Picks an action by weight, and sees it through.",
                  .config = WK_LAYOUT(random_config, random_fields),
                  .state = WK_LAYOUT(random_state, random_state_fields), .build = build_random,
                  .ready = random_ready, .run = random_run);
    WK_ADD_ACTION(plugin, .name = "ResetInstructions",
                  .help = "As the next tick begins, re-arms Once and rewinds what is in progress.",
                  .config = WK_LAYOUT(reset_config, reset_fields), .build = build_reset,
                  .run = request_reset);
}
