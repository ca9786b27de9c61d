/* The service that tells what an NPC tried in its last tick, for debuggers. It comes with the
 * service "instruction". Tracing changes nothing in the world. Since 1.1. */
#ifndef WILDKIN_INSTRUCTION_TRACES_H
#define WILDKIN_INSTRUCTION_TRACES_H

#include <wildkin/command.h>

typedef struct wk_traces wk_traces;

typedef enum wk_match {
    WK_NOT_TRACED, /* it has not thought since tracing began, or since the last change */
    WK_NOT_MATCHED,
    WK_MATCHED
} wk_match;

typedef struct wk_traces_table {
    void (*set_traced)(wk_traces *, wk_entity, bool traced);
    wk_match (*match_at)(wk_traces *, wk_entity, const char *path);
    bool (*put_why)(wk_traces *, wk_entity, wk_reply *);
} wk_traces_table;

struct wk_traces {
    const wk_traces_table *table;
    void *provider; /* private */
};

/* As wk_service gives it. [serial] */
static inline wk_traces *wk_traces_service(wk_plugin *plugin)
{
    return (wk_traces *)wk_service(plugin, "traces", 1);
}

/* Begins or ends the tracing of an entity that exists, as the command `trace` does. It outlasts
 * reloads. Between ticks. [serial] */
static inline void wk_set_traced(wk_traces *traces, wk_entity entity, bool traced)
{
    traces->table->set_traced(traces, entity, traced);
}

/* What came of the instruction at `path`, as `tree` gives it, when the NPC last thought. [serial]
 */
static inline wk_match wk_match_at(wk_traces *traces, wk_entity entity, const char *path)
{
    return traces->table->match_at(traces, entity, path);
}

/* Writes the keys of the command `why`, and begins tracing. False, with nothing written, for what
 * is no NPC. Between ticks. [serial] */
static inline bool wk_put_why(wk_traces *traces, wk_entity entity, wk_reply *reply)
{
    return traces->table->put_why(traces, entity, reply);
}

#endif
