/* The role keys that this plugin owns: those for states, and those that hold instructions. */
#include "compile/builder.h"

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

void check_named_states(builder *build, const wk_json *object)
{
    const program *code = build->program;
    const wk_json *busy = member_of(build, object, "BusyStates");
    busy = busy && code->busy_states.count ? wk_compute(&build->reader, busy) : NULL;
    const wk_json *name = busy && busy->type == WK_JSON_ARRAY ? busy->child : NULL;
    for (uint32_t i = 0; i < code->busy_states.count && name; i++, name = name->next) {
        check_state_known(build, WK_ITEMS(wk_state, code->busy_states)[i], name, WK_ERROR);
    }
    check_transition_states(build);
}

void add_own_role_keys(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    WK_ADD_ROLE_KEYS(plugin, .name = "states", .help = "A role's states.",
                     .config = WK_LAYOUT(state_keys, state_fields), .build = build_states);
    self->instruction_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "instructions", .help = "What a role's NPCs do.",
                         .config = WK_LAYOUT(instruction_keys, instruction_fields));
}
