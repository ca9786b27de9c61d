/* The attributes of the four types of instruction. */
#include "compile/builder.h"

#include <float.h>
#include <wildkin/assets/reader.h>

/* clang-format off */
#define NAME_FIELD(...) WK_TEXT(instruction_config, name, "Name", __VA_ARGS__)

#define SHARED_FIELDS \
    WK_TEXT(instruction_config, tag, "Tag", .not_empty = true, .help = "A label for `why`."), \
    WK_BOOL(instruction_config, enabled, "Enabled", .fallback = true, \
            .help = "False leaves it out when the role is built."), \
    WK_ELEMENT(instruction_config, inner, "Sensor", .kind = "Sensor", \
               .help = "Decides whether it runs; without one it always does."), \
    WK_ELEMENT(instruction_config, children, "Instructions", .kind = "Instruction", .list = true, \
               .help = "The instructions inside it."), \
    WK_BOOL(instruction_config, carries_on, "Continue", \
            .help = "Go on to the next instruction even when this one matches."), \
    WK_NUMBER(instruction_config, weight, "Weight", .fallback = 1, WK_ABOVE(0), \
              .help = "Its share of the picks of a Random parent."), \
    WK_BOOL(instruction_config, tree_mode, "TreeMode", \
            .help = "Count as a match only if an instruction inside it succeeds."), \
    WK_BOOL(instruction_config, inverts, "InvertTreeModeResult", \
            .help = "Report the opposite result to a TreeMode parent."), \
    MODIFIER_FIELDS(instruction_config)

#define LEAF_FIELDS \
    WK_ELEMENT(instruction_config, inner, "BodyMotion", .kind = "BodyMotion", \
               .help = "Steers the body, unless an earlier instruction already does."), \
    WK_ELEMENT(instruction_config, inner, "HeadMotion", .kind = "HeadMotion", \
               .help = "Turns the head, unless an earlier instruction already does."), \
    ACTION_LIST(instruction_config, actions, "Actions", .help = "What it does while it matches."), \
    WK_BOOL(instruction_config, blocking, "ActionsBlocking", \
            .help = "Run the actions in turn, each waiting for the one before."), \
    WK_BOOL(instruction_config, atomic, "ActionsAtomic", \
            .help = "Run no action until all are ready.")
/* clang-format on */

#define HANDLE_HELP "The name by which ResetInstructions knows it."

static const wk_field plain_fields[] = {NAME_FIELD(.help = HANDLE_HELP), SHARED_FIELDS,
                                        LEAF_FIELDS};

static const wk_field definition_fields[] = {
    WK_LINK(instruction_config, parameters, "Parameters", .format_type = "Parameters",
            .kind = "parameters", .help = "Values that each use may set with Modify."),
    NAME_FIELD(.required = true, .help = "The name that a Local reference gives."),
    SHARED_FIELDS,
    LEAF_FIELDS,
};

static const wk_field random_fields[] = {
    NAME_FIELD(.help = HANDLE_HELP),
    SHARED_FIELDS,
    WK_BOOL(instruction_config, reset_on_state_change, "ResetOnStateChange", .fallback = true,
            .help = "Pick again when the NPC's state changes."),
    WK_RANGE(instruction_config, execute_for, "ExecuteFor", .fallback = DBL_MAX,
             .fallback_max = DBL_MAX, WK_ABOVE(0), .help = "Seconds for which a pick is kept."),
};

static const wk_field repeat_fields[] = {
    NAME_FIELD(.help = HANDLE_HELP),
    SHARED_FIELDS,
    WK_INT(instruction_config, rounds, "Count", WK_AT_LEAST(0),
           .help = "Rounds after which it stops matching until it is reset; 0 for no end."),
};

static void keep_as_written(wk_reader *reader, const wk_field *field, const wk_json *value,
                            void *member)
{
    (void)reader;
    (void)field;
    *(const wk_json **)member = value;
}

#define ADD_TYPE(...) WK_ADD_ENTRY(plugin, "Instruction", instruction_type, __VA_ARGS__)

void add_instruction_types(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "parameters", .help = "Named values for expressions.",
                     .value_size = sizeof(const wk_json *), .written_as = WK_TYPE_RECORD,
                     .read = keep_as_written);
    WK_ADD_ELEMENT_KIND(plugin, .name = "Instruction", .noun = "instruction",
                        .help = "A sensor, with what to do when it matches.",
                        .fallback_type = "Instruction");
    ADD_TYPE(.name = "Instruction", .config = WK_LAYOUT(instruction_config, plain_fields),
             .help = "Runs its motions and actions, or the first match among those inside it.",
             .kind = NODE_LIST);
    ADD_TYPE(.name = "Random", .config = WK_LAYOUT(instruction_config, random_fields),
             .help = "Picks one of the instructions inside it by weight, and keeps to it.",
             .kind = NODE_RANDOM);
    ADD_TYPE(.name = "Reference", .config = WK_LAYOUT(instruction_config, definition_fields),
             .help = "Defines an instruction that runs wherever a Local reference names it.",
             .kind = NODE_LIST, .is_definition = true);
    ADD_TYPE(.name = "Repeat", .config = WK_LAYOUT(instruction_config, repeat_fields),
             .help = "Runs the instructions inside it in turn, each to its end, round after round.",
             .kind = NODE_REPEAT, .extension = true);
}
