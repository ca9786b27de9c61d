/* For tools that reason about roles: a role's values and instructions, and what a traced NPC made
 * of them in its last tick. The plugin `instruction` offers it. Since 1.1. */
#ifndef WILDKIN_INSTRUCTION_OUTLINE_H
#define WILDKIN_INSTRUCTION_OUTLINE_H

#include <wildkin/instruction.h>

typedef struct wk_outlines wk_outlines;

/* One built instruction. The record lasts for the visit, and what it points to as long as the role.
 * Members are only ever appended. */
typedef struct wk_instruction_outline {
    const void *id;     /* tells it from other uses of the same component */
    const void *parent; /* the id of the instruction that holds it, or NULL */
    const wk_json *json;
    const wk_element *sensor; /* this and the motion may be NULL */
    const wk_element *body_motion;
    const wk_element *const *actions;
    uint32_t action_count;
    bool ends_list; /* whenever its sensor matches, the instructions after it are passed over */
    bool is_picked; /* the one that holds it is a Random or a Repeat */
} wk_instruction_outline;

/* What came of an element. */
typedef enum wk_result { WK_RESULT_FAILED, WK_RESULT_RUNNING, WK_RESULT_SUCCEEDED } wk_result;

typedef struct wk_tick_visitor {
    uint32_t size; /* sizeof(wk_tick_visitor) */
    void *context;
    /* Each instruction that was tried, in order. */
    void (*instruction)(void *context, const void *id, bool matched);
    /* Then each element that was asked, inner ones too. `found` is what `why` shows, or "". */
    void (*element)(void *context, const wk_element *element, wk_result result, const char *found);
} wk_tick_visitor;

typedef void wk_outline_fn(void *context, const wk_instruction_outline *instruction);

/* Private: call the wrappers. */
typedef struct wk_outlines_table {
    const wk_json *(*file)(wk_outlines *, const char *id);
    const wk_json *(*expand)(wk_outlines *, wk_arena *, const char *id, const char **problem);
    void (*each_instruction)(const wk_role *, wk_outline_fn *, void *context);
    void (*visit_last_tick)(wk_outlines *, wk_entity, const wk_tick_visitor *);
} wk_outlines_table;

struct wk_outlines {
    const wk_outlines_table *table; /* private */
};

/* It lasts until the caller stops. NULL, as for wk_service, unless the caller needs `instruction`.
 * [serial] */
static inline wk_outlines *wk_outline_service(wk_plugin *plugin)
{
    return (wk_outlines *)wk_service(plugin, "outlines", 1);
}

/* The file of a role, template or component, as from wk_asset_file. Unlike that, it also finds a
 * role by the "id" that is written in it. [serial] */
static inline const wk_json *wk_role_file(wk_outlines *outlines, const char *id)
{
    return outlines->table->file(outlines, id);
}

/* A role or template as `wildkin show` prints it, in `arena`: with its references and expressions
 * resolved, and each value at the place that it came from. Otherwise NULL, and a problem that lasts
 * as long as both the arena and the caller. From ready on. [serial] */
static inline const wk_json *wk_expand_role(wk_outlines *outlines, wk_arena *arena, const char *id,
                                            const char **problem)
{
    return outlines->table->expand(outlines, arena, id, problem);
}

/* Visits the instructions that run in each tick, in the order written, each before those in it.
 * [any] */
static inline void wk_each_instruction(wk_outlines *outlines, const wk_role *role,
                                       wk_outline_fn *visit, void *context)
{
    outlines->table->each_instruction(role, visit, context);
}

/* Visits nothing unless the NPC is traced and thought in the last tick. Between ticks. [serial] */
static inline void wk_visit_last_tick(wk_outlines *outlines, wk_entity npc,
                                      const wk_tick_visitor *visitor)
{
    outlines->table->visit_last_tick(outlines, npc, visitor);
}

#endif
