/* The role keys that this plugin owns: states, instructions, layers and transitions. */
#include "build/builder.h"

#include <wildkin/assets/reader.h>

typedef struct state_keys {
    wk_text start;
    wk_text default_sub;
    wk_list busy;
    wk_text debug;
    wk_text test_type;
    wk_text fail_reason;
} state_keys;

static const wk_field state_fields[] = {
    WK_TEXT(state_keys, start, "StartState", .fallback_text = "start", .not_empty = true,
            .help = "The state in which its NPCs begin."),
    WK_TEXT(state_keys, default_sub, "DefaultSubState", .fallback_text = "Default",
            .not_empty = true, .help = "The sub-state entered when only a main state is named."),
    WK_FOREIGN_STATE(state_keys, busy, "BusyStates", .format_type = "StringList", .list = true,
                     .help = "States in which it refuses players and puts off despawning."),
    WK_TEXT(state_keys, debug, "Debug", .fallback_text = "", .help = "Flags for debug displays.",
            .inert = "the displays are drawn by a game client; `why` and `get` serve here"),
    WK_TEXT(state_keys, test_type, "TestType", .help = "Marks a role that is a test.",
            .inert = "it is a note for people"),
    WK_TEXT(state_keys, fail_reason, "FailReason", .help = "Why a test role should be refused.",
            .inert = "it is a note for people"),
};

static void build_states(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    const state_keys *keys = config;
    const wk_json *written = member_of(build, reader->object, "StartState");
    const char *sub = wk_spelling(build->plugin, keys->default_sub);
    build->default_sub = sub[0] == '.' && sub[1] ? sub + 1 : sub;
    build->start = resolve_state(build, wk_spelling(build->plugin, keys->start), written);
    bool is_implicit = build->start.state.main == wk_intern(build->plugin, "start");
    use_state(build, build->start, is_implicit ? STATE_SET | STATE_EXCUSED : STATE_SET, written);
    build->program->busy_states = keys->busy;
}

typedef struct layer {
    wk_text name;
    int32_t priority;
    bool interrupts;
    wk_list written; /* describes the format only */
    node node;
} layer;

/* The last one is read by hand, since it takes its label from the first. */
static const wk_field layer_fields[] = {
    WK_TEXT(layer, name, "Name", .required = true, .not_empty = true,
            .help = "Its name in `why` and for ResetInstructions."),
    WK_INT(layer, priority, "Priority",
           .help = "Higher layers run first and win motions; the role's Instructions have 0."),
    WK_BOOL(layer, interrupts, "Interrupts",
            .help = "While one of its instructions matches, lower layers do not run."),
    WK_ELEMENT(layer, written, "Instructions", .kind = "Instruction", .list = true,
               .help = "Its own list of instructions."),
};
static const wk_layout layer_layout = WK_LAYOUT(layer, layer_fields);

/* These describe the format; read_own_instructions reads them. */
typedef struct instruction_keys {
    const wk_element *one;
    wk_list several;
    const wk_json *parameters;
} instruction_keys;

static const wk_field instruction_fields[] = {
    WK_LINK(instruction_keys, parameters, "Parameters", .format_type = "Parameters",
            .kind = "parameters",
            .help = "Values that expressions see, and that a variant may set."),
    WK_ELEMENT(instruction_keys, several, "Instructions", .kind = "Instruction", .list = true,
               .help = "What it does in each tick: the first that matches runs."),
    WK_RECORD(instruction_keys, several, "Layers", .layout = &layer_layout, .list = true,
              .extension = true, .help = "More lists of instructions, which all run in each tick."),
    WK_ELEMENT(instruction_keys, one, "InteractionInstruction", .kind = "Instruction",
               .help = "Runs in each tick for each player nearby."),
    WK_ELEMENT(instruction_keys, one, "DeathInstruction", .kind = "Instruction",
               .help = "Runs from its death until it is removed."),
    WK_ELEMENT(instruction_keys, several, "StateTransitions", .format_type = "ObjectRef",
               .kind = "StateTransition", .list = true,
               .help = "Actions that run between one main state and the next."),
};

static const wk_field edge_fields[] = {
    WK_INT(transition_edge, priority, "Priority", WK_AT_LEAST(0),
           .help = "The highest wins where several transitions fit."),
    WK_NAME(transition_edge, from, "From", .format_type = "StringList", .list = true,
            .required = true, .help = "The main states being left; an empty list means any."),
    WK_NAME(transition_edge, to, "To", .format_type = "StringList", .list = true, .required = true,
            .help = "The main states being entered; an empty list means any."),
};

static const wk_field transition_fields[] = {
    WK_ELEMENT(transition, edges, "States", .kind = "StateTransitionEdges", .list = true,
               .required = true, .help = "The changes of state that it is for."),
    ACTION_LIST(transition, actions, "Actions", .required = true,
                .help = "Run in turn, while the instructions wait."),
};

static const wk_field enabled_fields[] = {
    WK_BOOL(instruction_config, enabled, "Enabled", .fallback = true,
            .help = "False leaves it out when the role is built."),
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

/* A layer is an instruction that lets the next one run, unless it interrupts and has matched. */
static void add_layer(builder *build, wk_list *layers, layer made, const wk_json *object,
                      const char *label, node_list children)
{
    origin *place = NEW(build, origin);
    *place = (origin){.json = object, .list = label, .index = -1};
    place->name = made.name ? wk_spelling(build->plugin, made.name) : NULL;
    made.node = (node){.kind = NODE_LIST,
                       .is_plain = true,
                       .carries_on = !made.interrupts,
                       .tree_mode = made.interrupts,
                       .children = children,
                       .origin = place};
    APPEND(build, *layers, layer) = made;
}

static void read_layer(builder *build, wk_list *layers, const wk_json *object)
{
    const wk_layout *whole = &layer_layout;
    wk_layout plain = layer_layout;
    layer made = {0};
    uint32_t first = build->program->resets.count;
    if (object->type != WK_JSON_OBJECT) {
        FAULT(build, object, "wrong-type", "a layer must be an object with Name and Instructions");
        return;
    }
    plain.count--;
    wk_read_fields(&build->reader, &plain, object, &made);
    wk_check_keys(&build->reader, object, &whole, 1);
    const char *name = wk_spelling(build->plugin, made.name);
    const char *label = wk_format(build->plugin, build->reader.arena, "Layers(%s)", name);
    node_list children = read_instructions(build, member_of(build, object, "Instructions"), label);
    APPEND(build, build->named_spans, named_span) =
        (named_span){wk_intern(build->plugin, name), {first, build->program->resets.count}};
    add_layer(build, layers, made, object, label, children);
}

static int32_t priority_of(const void *item)
{
    return ((const layer *)item)->priority;
}

static node_list read_layers(builder *build, const wk_json *object, node_list base)
{
    const wk_json *written = member_of(build, object, "Layers");
    wk_list layers = {0};
    if (!written) {
        return base;
    }
    wk_problem(&build->reader, WK_INFO, written, "not-portable", "only Wildkin has Layers");
    if (written->type != WK_JSON_ARRAY) {
        FAULT(build, written, "wrong-type", "Layers must be a list");
        return base;
    }
    if (base.count > 0) {
        add_layer(build, &layers, (layer){0}, member_of(build, object, "Instructions"),
                  "Instructions", base);
    }
    for (const wk_json *item = written->child; item && descend(build, item); item = item->next) {
        read_layer(build, &layers, item);
        ascend(build);
    }
    sort_by_priority(build, &layers, sizeof(layer), priority_of);
    node *nodes = allocate(build, layers.count * sizeof *nodes);
    for (uint32_t i = 0; i < layers.count; i++) {
        nodes[i] = WK_ITEMS(layer, layers)[i].node;
    }
    return (node_list){nodes, layers.count};
}

static void read_context(builder *build, const wk_json *object, wk_context context, const char *key)
{
    build->around = (surroundings){.context = context};
    build->program->roots[context] =
        read_lone_instruction(build, member_of(build, object, key), key);
}

void read_own_instructions(builder *build, const wk_json *object)
{
    const wk_json *transitions = member_of(build, object, "StateTransitions");
    build->around = (surroundings){.context = WK_CONTEXT_MAIN};
    node_list base =
        read_instructions(build, member_of(build, object, "Instructions"), "Instructions");
    build->program->roots[WK_CONTEXT_MAIN] = read_layers(build, object, base);
    read_context(build, object, WK_CONTEXT_INTERACTION, "InteractionInstruction");
    read_context(build, object, WK_CONTEXT_DEATH, "DeathInstruction");
    if (transitions) {
        read_transitions(build, transitions);
    }
    build->around = (surroundings){.context = WK_CONTEXT_MAIN};
}

static void check_edge_states(builder *build, const wk_json *names)
{
    for (const wk_json *name = names ? names->child : NULL; name; name = name->next) {
        check_state_known(build, (wk_state){wk_intern(build->plugin, name->string), 0}, name);
    }
}

void check_named_states(builder *build, const wk_json *object)
{
    const program *code = build->program;
    const wk_json *busy = member_of(build, object, "BusyStates");
    const wk_json *name = busy && busy->type == WK_JSON_ARRAY ? busy->child : NULL;
    for (uint32_t i = 0; i < code->busy_states.count && name; i++, name = name->next) {
        check_state_known(build, WK_ITEMS(wk_state, code->busy_states)[i], name);
    }
    for (uint32_t i = 0; i < code->transitions.count; i++) {
        const wk_list edges = WK_ITEMS(const transition *, code->transitions)[i]->edges;
        for (uint32_t k = 0; k < edges.count; k++) {
            check_edge_states(build, member_of(build, ELEMENTS(edges)[k]->base.json, "From"));
            check_edge_states(build, member_of(build, ELEMENTS(edges)[k]->base.json, "To"));
        }
    }
}

void add_lone_kind(wk_plugin *plugin, const wk_element_type *type, const char *noun)
{
    WK_ADD_ELEMENT_KIND(plugin, .name = type->name, .noun = noun, .help = type->help,
                        .fallback_type = type->name,
                        .config = WK_LAYOUT(instruction_config, enabled_fields));
    wk_add_entry(plugin, type->name, type);
}

void add_own_role_keys(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    WK_ADD_STRUCTURE(
        plugin, .name = "StateTransitionController",
        .help = "A list of state transitions, or a Reference to a component that holds one.");
    WK_ADD_ROLE_KEYS(plugin, .name = "states", .help = "A role's states.",
                     .config = WK_LAYOUT(state_keys, state_fields), .build = build_states);
    self->instruction_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "instructions", .help = "What a role's NPCs do.",
                         .config = WK_LAYOUT(instruction_keys, instruction_fields));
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
