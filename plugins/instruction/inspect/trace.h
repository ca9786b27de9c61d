/* What a traced NPC did in its last tick, and the commands that inspect roles. A trace only
 * listens: it is no part of the world. */
#ifndef INSTRUCTION_TRACE_H
#define INSTRUCTION_TRACE_H

#include "engine.h"

typedef enum outcome {
    OUTCOME_NONE,
    OUTCOME_MATCHED,
    OUTCOME_FAILED,
    OUTCOME_REFUSED,
    OUTCOME_SPENT,
    OUTCOME_UNPROVIDED,
    OUTCOME_COOLING,
    OUTCOME_FORFEIT,
    OUTCOME_WAITING,
    OUTCOME_RUNNING,
    OUTCOME_DONE
} outcome;

/* One instruction that was tried. */
typedef struct trace_step {
    const node *node;
    bool matched;
    const char *held_back; /* why it did not run, if not because of its sensor */
} trace_step;

#define NOTE_LENGTH 160
#define NO_STEP UINT32_MAX

/* What came of one element, and what it said. */
typedef struct trace_note {
    const element *element;
    uint32_t step; /* NO_STEP for motions, transitions and role keys */
    outcome outcome;
    const element *negation; /* the nearest Not that holds it */
    char found[NOTE_LENGTH];
    char wanted[NOTE_LENGTH];
} trace_note;

typedef struct failure_count {
    const wk_entry *sensor;
    uint64_t count;
} failure_count;

/* Since tracing began, or since the last reload. */
typedef struct trace_totals {
    uint64_t thinks;
    double seconds;
    double most_seconds;
    wk_list failures; /* of failure_count */
} trace_totals;

typedef struct wk_trace {
    bool silent; /* it only counts, for coverage */
    bool has_tick;
    uint64_t tick;
    uint32_t step;
    wk_list steps;
    wk_list notes;
    const element *winner[MOTION_PARTS];
    const transition *transition;
    const element *negation; /* the innermost Not that is being tested */
    double think_began;
    trace_totals totals;
} trace;

/* trace.c */
void add_tracing(wk_plugin *plugin);
void ready_tracing(engine *self);
void free_traces(engine *self);
/* The entity's trace, which is begun if it had none. Serial. */
trace *start_tracing(engine *self, wk_entity entity);
void stop_tracing(engine *self, wk_entity entity);
void find_trace(wk_npc *npc);
void explain(wk_npc *npc, bool wanted, const char *format, va_list arguments);
/* These are for an NPC that has a trace. */
void trace_think_begins(wk_npc *npc);
void trace_think_ends(wk_npc *npc);
void trace_try(wk_npc *npc, const node *tried);
void trace_match(wk_npc *npc, const node *matched);
void trace_held_back(wk_npc *npc, const char *reason);
void trace_leave_steps(wk_npc *npc);
void trace_transition(wk_npc *npc, const transition *under_way);
void trace_winners(wk_npc *npc, const element *const *winners);
/* Around the test of what a Not holds. What is wanted within, the Not wants to be false. */
const element *trace_negation_begins(wk_npc *npc);
void trace_negation_ends(wk_npc *npc, const element *outer, const element *held);
void record_outcome(wk_npc *npc, const element *source, outcome what);

static inline void attach_trace(wk_npc *npc)
{
    const engine *self = engine_of(npc);
    if (self->traces.count > 0 || self->silent_traces) {
        find_trace(npc);
    }
}

static inline void trace_outcome(wk_npc *npc, const element *source, outcome what)
{
    if (__builtin_expect(npc->trace != NULL, 0)) {
        record_outcome(npc, source, what);
    }
}

/* why.c */
void put_place(wk_reply *reply, const wk_json *place);
void add_why(wk_plugin *plugin);
void add_memory_command(wk_plugin *plugin);
/* Writes the keys that say which instruction this is. */
void put_origin(wk_reply *reply, const origin *place);

/* outline.c */
void add_outlines(wk_plugin *plugin);

/* tree.c */
void add_tree(wk_plugin *plugin);

/* coverage.c. These give NULL while coverage is off. */
void add_coverage(wk_plugin *plugin);
tally *tally_of_type(engine *self, const wk_entry *type);
tally *tally_of_instruction(engine *self, const wk_json *instruction);

/* show.c */
void add_show(wk_plugin *plugin);
uint32_t compare_roles(wk_instructions *service, const wk_role *first, const wk_role *second,
                       wk_reply *reply);

#endif
