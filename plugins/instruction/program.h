/* A built role: what build/ makes and run/ runs. All of it is immutable and shared by the role's
 * NPCs. What differs between them is in their memory, at the offsets recorded here. */
#ifndef INSTRUCTION_PROGRAM_H
#define INSTRUCTION_PROGRAM_H

#include <support/ticks.h>
#include <wildkin/instruction/composite.h>
#include <wildkin/instruction/roles.h>

typedef enum motion_part { BODY, HEAD, MOTION_PARTS } motion_part;

/* The start of every NPC's memory. Zero in an index means none, and n means item n - 1. */
typedef struct memory_header {
    wk_state state;
    uint32_t ticks; /* in which it has thought: a clock that stands still while it is away */
    int16_t motion[MOTION_PARTS];
    int16_t transition;
    bool settled; /* false after an edit of the role, and while a reset is due */
    bool states_locked;
    bool body_arrived; /* its body motion reported WK_DONE in the last tick */
    uint8_t variation;
} memory_header;

/* Whether an index that counts from 1 names an item. One that came from a save may be anything. */
static inline bool is_index_of(int32_t index, wk_list items)
{
    return index > 0 && (uint32_t)index <= items.count;
}

/* A state that an edit of the role took away, and the one that the NPC was put in instead. */
typedef struct missing_state {
    wk_state wanted;
    wk_state stand_in;
} missing_state;

#define HISTORY_LENGTH 4

typedef struct past_state {
    wk_state state;
    int64_t left_at; /* the world's tick */
} past_state;

/* One bit of memory. A zero mask means that there is none. */
typedef struct bit {
    uint32_t offset;
    uint8_t mask;
} bit;

/* A sensor that comes down to comparing one word of memory, as State, Flag and Any do. */
typedef struct quick_test {
    uint64_t mask;
    uint64_t value;
    uint32_t offset;
} quick_test;

/* The modifiers Cooldown, Chance and MaxDuration. Durations are ticks; zero means none. */
typedef struct gate {
    uint32_t cooldown;
    uint32_t max_duration;
    double chance;
    uint32_t state_offset;
} gate;

typedef struct gate_state {
    uint32_t began; /* the tick in which the present spell began; zero outside one */
    uint32_t last;  /* the last tick in which it was asked */
    uint32_t rest_until;
    bool passed_over; /* an action's turn is forfeit; an instruction has used up its time */
} gate_state;

/* How often something was tried, and matched or ran, while coverage is on. */
typedef struct tally {
    uint64_t tried;
    uint64_t matched;
} tally;

/* A large role has a thousand of these. What every call reads comes first. */
typedef struct element {
    wk_element base;
    const void *type; /* its descriptor */
    /* For one whose attributes draw random numbers: its config in each variation. */
    const void *const *configs;
    bit latch; /* set once Once has spent it */
    bool is_quick;
    bool exact_info; /* it sets `has` itself, even to nothing */
    bool holds_list; /* it stands in a blocking list, which waits for it */
    int16_t motion;  /* its index in the program, for an instruction's own motion */
    uint32_t needs;
    uint32_t provides;
    union {
        quick_test quick; /* of a sensor */
        struct {
            const gate *gate;
            int32_t priority;
        };                /* of an action */
        wk_list prepared; /* of a motion: those in it, itself included, with a `prepare` */
    };
    const struct element *outermost; /* itself, unless another element holds it */
    const char *type_name;
    const struct origin *origin; /* of its instruction; NULL outside one */
    tally *tally;
} element;

typedef struct action_list {
    const element **items;
    uint32_t count;
    uint32_t cursor_offset; /* of an int16_t; zero unless the list blocks */
    bool atomic;
    bool is_plain; /* every action is always ready, and has no latch or modifier */
} action_list;

/* What may reset a piece of memory. */
enum {
    BY_REQUEST = 1 << 0,      /* ResetInstructions, or a round of Repeat */
    BY_CLEARING = 1 << 1,     /* a change of state with ClearState, for what lies under the state */
    BY_STATE_CHANGE = 1 << 2, /* any change of state, wherever it lies */
    BY_TRANSITION = 1 << 3,   /* the start of the transition that it is part of */
    BY_ANY_RESET = BY_REQUEST | BY_CLEARING
};

/* Clears a latch, zeroes `size` bytes, or tells an element. */
typedef struct reset {
    const element *listener;
    uint32_t offset;
    uint32_t size;
    uint8_t mask;
    uint8_t causes;
} reset;

/* Part of a program's resets: those of one instruction and all that is in it. */
typedef struct span {
    uint32_t first;
    uint32_t end;
} span;

/* Where an instruction came from. Only people need it, so it stays out of the node. */
typedef struct origin {
    const wk_json *json;
    const struct origin *parent;
    const char *list;      /* the key or layer that it stands under */
    int32_t index;         /* its place there as written, or -1 */
    const char *component; /* the reference that led to it */
    const char *tag;
    const char *name;
    span resets;
    tally *tally;
} origin;

typedef enum node_kind { NODE_LEAF, NODE_LIST, NODE_RANDOM, NODE_REPEAT } node_kind;

/* Siblings lie side by side, so passing one over is a step to the next. */
typedef struct node_list {
    const struct node *items;
    uint32_t count;
} node_list;

typedef struct node {
    quick_test quick; /* passes always, if the sensor is not quick */
    uint8_t kind;
    bool is_plain; /* the quick test is all there is to decide: no call, latch or gate */
    bool carries_on;
    bool tree_mode;
    bool inverts;
    bool has_motions; /* its own, or anywhere below it */
    node_list children;
    action_list actions;
    const element *sensor;
    const element *motion[MOTION_PARTS];
    const gate *gate;
    const struct chooser *chooser;
    const origin *origin;
    double weight;
} node;

/* What Random and Repeat add to a node. */
typedef struct chooser {
    uint32_t state_offset;
    wk_range execute_for;
    double total_weight;
    int32_t rounds;
    span children;
} chooser;

typedef struct chooser_state {
    int32_t child;   /* Random: its pick, from 1. Repeat: the step at hand, from 0 */
    uint32_t figure; /* Random: the tick at which the pick lapses. Repeat: rounds done */
} chooser_state;

typedef struct transition_edge {
    int32_t priority;
    wk_list from; /* of wk_name; empty means any */
    wk_list to;
} transition_edge;

typedef struct transition {
    wk_list edges; /* of const wk_element *, each with a transition_edge */
    action_list actions;
    span resets;
    const wk_json *json;
} transition;

/* What lies under a sensor that tests a sub-state. */
typedef struct state_span {
    wk_state state;
    span resets;
} state_span;

/* One ResetInstructions action. */
typedef struct reset_request {
    bit due;
    wk_list spans;
} reset_request;

typedef struct program {
    wk_role role;
    node_list roots[WK_CONTEXT_TRANSITION];
    wk_list before;    /* of const element *: role keys */
    wk_list after;     /* likewise */
    wk_list timers;    /* of uint32_t offsets */
    wk_list deferrals; /* of const element *: Defer actions */
    wk_list motions;   /* of const element * */
    wk_list listeners; /* of const element *: all that have a `notify` */
    wk_list keepers;   /* of const element *: all that have a `state` */
    wk_list resets;    /* of reset, in the order written */
    wk_list state_spans;
    wk_list reset_requests;     /* of const reset_request * */
    wk_list transitions;        /* of const transition * */
    wk_list busy_states;        /* of wk_state */
    const wk_text *state_texts; /* "Main.Sub" for each of the role's states */
    wk_state start_state;
    uint32_t missing_state_offset;
    uint32_t history_offset; /* of past_state, the latest first; zero for a role with one state */
} program;

#define ELEMENTS(list) WK_ITEMS(const element *const, list)

static inline const program *program_of(const wk_npc *npc)
{
    return (const program *)npc->role;
}

static inline memory_header *header_of(const wk_npc *npc)
{
    return (memory_header *)(void *)npc->memory;
}

static inline void *memory_at(const wk_npc *npc, uint32_t offset)
{
    return npc->memory + offset;
}

static inline const element *element_of(const wk_element *base)
{
    return (const element *)base;
}

static inline const void *config_for(const memory_header *header, const element *used)
{
    return used->configs ? used->configs[header->variation % WK_ROLE_VARIATIONS]
                         : used->base.config;
}

static inline const void *config_of(const wk_npc *npc, const element *used)
{
    return config_for(header_of(npc), used);
}

static inline bool is_set(const wk_npc *npc, bit which)
{
    return ((uint8_t)npc->memory[which.offset] & which.mask) != 0;
}

static inline void set_bit(const wk_npc *npc, bit which)
{
    *(uint8_t *)memory_at(npc, which.offset) |= which.mask;
}

static inline void clear_bit(const wk_npc *npc, bit which)
{
    *(uint8_t *)memory_at(npc, which.offset) &= (uint8_t)~which.mask;
}

static inline bool passes_quickly(const char *memory, const quick_test *test)
{
    uint64_t word;
    memcpy(&word, memory + test->offset, sizeof word);
    return (word & test->mask) == test->value;
}

static inline bool same_state(wk_state a, wk_state b)
{
    return a.main == b.main && a.sub == b.sub;
}

#endif
