/* Reading a role's files into a program. One builder reads one role, and all that it makes goes
 * into its two arenas, so a build that fails or faults leaves nothing else to free. */
#ifndef INSTRUCTION_BUILDER_H
#define INSTRUCTION_BUILDER_H

#include "engine.h"

#include <wildkin/assets/checking.h>

/* The limits that docs/reference/packs.md states. The largest real roles have 1,400 elements. */
enum {
    MAX_CHAIN = 64,       /* references within references, variants included */
    MAX_DEPTH = 200,      /* instructions and elements within each other, across files */
    MAX_PARTS = 20000,    /* instructions, elements and references in one role */
    MAX_VALUES = 1000000, /* of parameters and disabled parts, counted at each use */
    MAX_NAMES = 1000,     /* states, and likewise slots */
    MAX_LOCAL_STATES = 127
};

/* What is known of one state. A bare "Main" is kept apart from "Main.Default". */
typedef struct state_use {
    wk_state state;
    const char *main;
    const char *sub;
    bool tested;
    bool set;
    const wk_json *needs_setter; /* the first test that must be matched by a setter */
    const wk_json *needs_tester;
} state_use;

/* The private states of one use of a component. Its memory is an index into `uses`. */
typedef struct machine {
    uint32_t offset;
    wk_list uses;
} machine;

/* A state as an attribute names it. With neither a machine nor a main state, it names none. */
typedef struct state_ref {
    wk_state state;
    machine *machine;
    uint32_t index; /* among the machine's uses, or else the role's */
} state_ref;

typedef struct state_alias {
    const char *name;
    state_ref meaning;
} state_alias;

/* The file being read. */
typedef struct document {
    const wk_json *root;
    const wk_scope *scope;
    bool is_component;
    machine *machine;
    wk_list aliases;
} document;

/* A reference being followed, and what to restore afterwards. */
typedef struct visit {
    const wk_json *target;
    const char *name;
    wk_trail trail;
    struct visit *outer;
    const wk_scope *outer_scope;
    const document *outer_document;
    document document;
    wk_json *forwarded; /* the _ForwardedModifiers that hold under it, computed */
} visit;

/* An element being read. */
typedef struct reading {
    element *element;
    struct reading *outer;
    uint32_t motion_depth;
    uint32_t first_reset; /* of those that belong to what it holds */
    bool negates; /* Or and Not: a State sensor inside says nothing certain about the state */
    bool rewinds; /* a reset zeroes its state */
    bool holds;   /* what is read inside it is part of it, as `why` sees things */

    /* For reading it again in each variation: see variations.c. */
    wk_list inner; /* of inner_element */
    uint32_t replayed;
    bool replays;
    uint64_t random_shift;
} reading;

/* What an instruction tells the elements and instructions inside it. */
typedef struct surroundings {
    wk_context context;
    state_ref state; /* the role's state that the nearest State sensor tests */
    uint32_t provided;
    const element *sensor;
    const origin *origin;
} surroundings;

typedef struct named_span {
    wk_name name;
    span resets;
} named_span;

/* An attribute that names a slot and never fills it. */
typedef struct slot_read {
    wk_slot slot;
    const char *family;
    bool shared; /* it may be filled from outside the role */
    wk_json place;
} slot_read;

typedef struct builder {
    wk_instructions service; /* first, since the SDK's wrappers find it through the reader */
    engine *engine;
    wk_plugin *plugin;
    wk_reader reader;
    wk_arena *scratch; /* for what the program does not keep; the reader's, unless one is given */
    wk_random random;
    program *program;
    bool is_partial;       /* a part could not be read, so nothing can be said to be missing */
    bool lacks_parts;      /* a component is missing, which may have filled any slot */
    const wk_entry *class; /* NULL for a plain role */
    uint32_t place_sets;
    bool gave_up; /* a limit was passed */
    uint32_t parts;
    uint32_t elements;
    uint32_t values;
    uint32_t depth;
    wk_list missing_types; /* of const char * */

    const document *document;
    visit *visit;
    reading *reading;
    surroundings around;
    void **keys;

    const char *default_sub;
    state_ref start;
    wk_list state_uses;
    wk_list named_spans;
    wk_list named_resets; /* see elements/flow.c */

    bool keeps; /* the program will be run, and so needs `memory` */
    wk_layout memory;
    uint64_t structure; /* a hash of all that decides what the unnamed memory means */
    uint32_t memory_size;
    uint32_t open_words[3]; /* the next free place for 1, 2 and 4 bytes; zero for none */
    bit last_bit;
    uint32_t own_members;
    wk_list members;
    wk_list slots;
    wk_list motion_states;
    uint32_t skimmed_features; /* what the disabled parts of the sensor at hand would provide */
    unsigned skimmed_roles;    /* the state_role of a "State" in what is skimmed; zero if unknown */

    /* One program is to serve every variation, unless that proves impossible: see variations.c. */
    bool shares;
    bool cannot_share;
    bool has_drawn;

    /* For `check` alone. */
    wk_list slot_reads;
    wk_list filled_slots;  /* of uint32_t offsets */
    wk_list skimmed_names; /* of const char *: any of them may be a slot that is filled there */
} builder;

/* NULL for a reader that is reading something other than a role. */
static inline builder *builder_of(const wk_reader *reader)
{
    return reader->context;
}

static inline const wk_json *member_of(builder *build, const wk_json *object, const char *key)
{
    const wk_json *found = wk_json_member(&build->reader, object, key);
    return found && found->type != WK_JSON_NULL ? found : NULL;
}

#define FAULT(build, place, ...) wk_problem(&(build)->reader, WK_ERROR, place, __VA_ARGS__)
#define WARN(build, place, ...) wk_problem(&(build)->reader, WK_WARNING, place, __VA_ARGS__)
#define REFUSE(build, place, ...) WK_GAME_REFUSES(&(build)->reader, place, __VA_ARGS__)
#define NEW(build, type) ((type *)allocate(build, sizeof(type)))
#define APPEND(build, list, type)                                                                  \
    (*(type *)append(build, (build)->reader.arena, &(list), sizeof(type)))
#define APPEND_SCRATCH(build, list, type)                                                          \
    (*(type *)append(build, (build)->scratch, &(list), sizeof(type)))

/* builder.c */
void begin_builder(builder *build, engine *self, wk_arena *arena, const wk_json *file,
                   uint32_t variation);
void *allocate(builder *build, size_t size);
/* Adds a zeroed item to a list that lives in the arena. */
void *append(builder *build, wk_arena *arena, wk_list *list, size_t item_size);
/* Moves the long lists of the program out of the scratch arena, where they grew. */
void keep_lists(builder *build);
/* Counts one more part, one level down. Unless it gives false, `ascend` must follow. */
bool descend(builder *build, const wk_json *place);
void ascend(builder *build);
/* Counts values that are read without becoming parts; false past the limit. */
bool count_values(builder *build, uint32_t count);
void give_up(builder *build, const wk_json *place, const char *what, int limit);
/* NULL unless the member is written as a string. */
const char *string_member(builder *build, const wk_json *object, const char *key);
bool has_type(builder *build, const wk_json *object, const char *type);
bool flag_member(builder *build, const wk_json *object, const char *key, bool fallback);
/* "; did you mean ...?" or "". */
const char *hint_of(builder *build, const wk_suggestion *suggestion);
/* Puts items of `size` bytes in descending order of priority, and equals in the order written. */
void sort_by_priority(builder *build, wk_list *list, size_t size,
                      int32_t (*priority)(const void *));

/* memory.c */
void begin_memory(builder *build);
void note_structure(builder *build, const char *word);
/* These give an offset. Memory reserved by `name` carries over when the role is edited. */
uint32_t reserve_named(builder *build, const char *name, const wk_layout *layout);
uint32_t reserve_record(builder *build, const wk_layout *layout);
uint32_t reserve_integer(builder *build, uint32_t size);
bit reserve_bit(builder *build);
uint32_t reserve_element_state(builder *build, const reading *at, uint32_t ordinal, bool is_motion);
void reserve_history(builder *build);
void reset_bytes(builder *build, uint32_t offset, uint32_t size, uint8_t causes);
quick_test test_of_bytes(uint32_t offset, const void *bytes, size_t size);
wk_layout finish_memory(builder *build);

/* slots.c */
wk_slot claim_slot(wk_reader *reader, const char *family, const char *name);
void add_slot_link(wk_plugin *plugin);
/* Lists them in the role, for other plugins to find. */
void publish_slots(builder *build);

/* unset_slots.c: warns of each slot that is read and never filled. */
void check_slots_filled(builder *build);

/* game_rules.c: what the game refuses and Wildkin runs. Each does nothing for a server. */
/* The member `key`, if it is `proper` in another letter case. */
void judge_case(builder *build, const wk_json *object, const char *key, const char *proper);
void judge_reference(builder *build, const wk_json *value);
void judge_filters(builder *build, const element *holder);
void judge_instruction(builder *build, const wk_json *object);

/* forwarding.c */
/* The "_ForwardedModifiers" of a Modify object, computed in the present scope; NULL without. */
wk_json *compute_forwarded(builder *build, const wk_json *modify);
/* Appends what is forwarded to this reference, unless `overrides` is NULL. Gives how many. */
uint32_t find_forwarded(builder *build, const wk_json *reference, const wk_json **overrides);
void check_forwarded_used(builder *build, const visit *finished);

/* classes.c */
/* The file of that id among roles and then each class; NULL if there is none. */
const wk_json *find_any_file(const engine *self, const char *id);
const wk_entry *class_of_file(const engine *self, const wk_json *file);
/* Checks the keys of a file of the builder's class, and adds those that the class implies. */
const wk_json *expand_class(builder *build, const wk_json *file);
const wk_entry *class_in_reading(wk_reader *reader);

/* references.c */
bool is_reference(builder *build, const wk_json *value);
/* The content that a reference stands for, with the reader moved into its scope; or NULL, for a
 * disabled, null or wrong one. A NULL `kind` accepts any class. Close what was opened. */
const wk_json *open_reference(builder *build, const char *kind, const wk_json *value, visit *into);
void close_reference(builder *build, visit *opened);
/* The same for a component that is checked alone. */
const wk_json *open_fragment(builder *build, const wk_json *file, visit *into);
/* The file that "Reference" names, once it is known to be no cycle and within the limit. */
const wk_json *follow_to_file(builder *build, const wk_json *reference, const char *noun);
void push_visit(builder *build, visit *into, const wk_json *reference, const wk_json *target);
const wk_scope *open_parameters(builder *build, const wk_json *target, const wk_scope *outer,
                                const wk_json *const *overrides, uint32_t count);

/* variants.c, compact.c */
typedef enum file_type {
    FILE_UNKNOWN,
    FILE_GENERIC,
    FILE_ABSTRACT,
    FILE_VARIANT,
    FILE_COMPONENT,
    FILE_COMPACT
} file_type;
file_type type_of_file(const engine *self, const wk_json *file);
/* Follows variants down to the role's keys, and leaves the reader in their scope. Or NULL. */
const wk_json *open_role(builder *build, const wk_json *file);
const wk_json *expand_compact(builder *build, const wk_json *file);

/* variants.c: a copy of `object` that has `value` first, in place of any member with that key. */
const wk_json *with_member(builder *build, const wk_json *object, const char *key,
                           const wk_json *value);

/* skim.c */
/* Looks over a part that will not be built, for its expressions and the states that it names. */
void skim(builder *build, const wk_json *value);
/* The same for an element of this kind that has an error, which must not hide another. */
void skim_failure(builder *build, const char *kind, const wk_json *value);

/* states.c */
typedef enum state_role { STATE_TESTED = 1, STATE_SET = 2, STATE_EXCUSED = 4 } state_role;
/* Reports a wrong spelling unless `place` is NULL. */
state_ref resolve_state(builder *build, const char *text, const wk_json *place);
/* STATE_EXCUSED counts the use for others, but asks nothing for itself. */
void use_state(builder *build, state_ref state, unsigned roles, const wk_json *place);
bool has_alias(const builder *build, const char *name);
const char *spell_use(builder *build, const state_use *use);
machine *begin_machine(builder *build, const wk_json *default_state, bool rewinds);
void link_state(wk_reader *reader, wk_state state, const wk_json *place);
bool link_tested_state(wk_reader *reader, wk_state state);
void add_state_links(wk_plugin *plugin);
void list_states(builder *build);

/* linking.c */
void check_links(builder *build, const wk_list *uses, const char *default_sub);
/* Warns unless the role has the state; the game takes that as `in_game` says. */
void check_state_known(builder *build, wk_state state, const wk_json *place, wk_level in_game);

/* modifiers.c */
typedef struct modifiers {
    double cooldown;
    double chance;
    double max_duration;
    int32_t priority;
} modifiers;

/* clang-format off */
#define MODIFIER_FIELDS(record) \
    WK_NUMBER(record, modifiers.cooldown, "Cooldown", WK_AT_LEAST(0), .extension = true, \
              .help = "Seconds for which it rests after a spell of running."), \
    WK_NUMBER(record, modifiers.chance, "Chance", .fallback = 1, WK_BETWEEN(0, 1), \
              .extension = true, .help = "How likely it is to run when its turn comes."), \
    WK_NUMBER(record, modifiers.max_duration, "MaxDuration", WK_AT_LEAST(0), .extension = true, \
              .help = "The longest spell of running, in seconds; 0 for no limit."), \
    WK_INT(record, modifiers.priority, "Priority", .extension = true, \
           .help = "Higher ones come first in their list.")
/* clang-format on */

/* Those written beside the references that lead to an instruction or action. */
typedef struct modifier_overrides {
    modifiers modifiers;
    uint32_t written; /* a bit for each of MODIFIER_FIELDS */
} modifier_overrides;

extern const wk_layout modifier_layout;

/* Call it before the reference is opened. An outer reference wins over an inner one. */
void read_modifier_overrides(builder *build, const wk_json *reference, modifier_overrides *into);
void override_modifiers(modifiers *own, const modifier_overrides *overrides);
/* NULL when the modifiers ask for none. */
const gate *make_gate(builder *build, const modifiers *asked);

/* kinds.c */
void add_element_kinds(wk_plugin *plugin);
wk_status check_element_types(wk_plugin *plugin);
/* Adds a kind of element that has this one type, of the same name. */
void add_lone_kind(wk_plugin *plugin, const wk_element_type *type, const char *noun);

/* elements.c */
const wk_element *read_element(wk_reader *reader, const char *kind, const wk_json *value);
void note_missing_type(builder *build, const char *kind, const wk_json *object);
void provide(wk_reader *reader, uint32_t features);
void need(wk_reader *reader, uint32_t features);
uint32_t provided_by(const wk_element *sensor);
wk_context context_of(wk_reader *reader);
wk_state enclosing_state(wk_reader *reader);

/* variations.c */
typedef struct inner_element {
    const element *made;
    uint64_t random_after;
} inner_element;
/* Reads the attributes of the element at hand, in every variation if they draw. */
void read_attributes(builder *build, reading *at, bool may_vary);
const element *replay_inner_element(builder *build);

/* action_lists.c */
#define ACTION_LIST(...) WK_LINK(__VA_ARGS__, .kind = "action list")
void add_action_lists(wk_plugin *plugin);
action_list read_actions(builder *build, const wk_json *value);
void arrange_actions(builder *build, action_list *list, bool blocking, bool atomic);

/* instructions.c, instruction_types.c */
typedef struct instruction_config {
    wk_text name;
    wk_text tag;
    bool enabled;
    bool carries_on;
    bool tree_mode;
    bool inverts;
    bool blocking;
    bool atomic;
    bool reset_on_state_change;
    int32_t rounds;
    double weight;
    wk_range execute_for;
    modifiers modifiers;
    /* These only describe the format: the builder reads them itself, in the order it needs. */
    const wk_element *inner;
    action_list actions;
    wk_list children;
    const wk_json *parameters;
} instruction_config;

typedef struct instruction_type {
    WK_ELEMENT_MEMBERS;
    node_kind kind; /* when it has children */
    bool is_definition;
} instruction_type;

void add_instruction_types(wk_plugin *plugin);
/* The JSON may be NULL. `label` is its name in the paths that `why` shows. */
node_list read_instructions(builder *build, const wk_json *list, const char *label);
node_list read_lone_instruction(builder *build, const wk_json *value, const char *label);

/* layers.c */
extern const wk_layout layer_layout;
/* The role's layers, with its own instructions among them; those alone if it has no layers. */
node_list read_layers(builder *build, const wk_json *object, node_list base);

/* transitions.c */
void add_transitions(wk_plugin *plugin);
void read_transitions(builder *build, const wk_json *value);
void check_transition_states(builder *build);

/* role_keys.c */
void add_own_role_keys(wk_plugin *plugin);
void read_own_instructions(builder *build, const wk_json *object);
/* Once the states are listed: warns of those that are named but unknown. */
void check_named_states(builder *build, const wk_json *object);

/* role.c */
/* Reads a role or template; the program is whole only if the reader has no errors. */
void read_role(builder *build, const wk_json *file);
void read_fragment(builder *build, const wk_json *file);
void *keys_in_reading(wk_reader *reader, const wk_entry *role_keys);

#endif
