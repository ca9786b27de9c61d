/* The `instruction` plugin: builds roles into shared programs and runs them. Calls that take an
 * NPC follow the rules of elements.h; calls that take a reader are for build callbacks. */
#ifndef WILDKIN_INSTRUCTION_H
#define WILDKIN_INSTRUCTION_H

#include <wildkin/command.h>
#include <wildkin/elements.h>

typedef struct wk_instructions wk_instructions;

#define WK_ROLE_VARIATIONS 16

typedef struct wk_role_slot {
    wk_name family;
    wk_slot slot;
    const char *spelling;
} wk_role_slot;

/* A role, built. Immutable; it lasts until the caller stops. */
struct wk_role {
    wk_name id;
    const char *spelling;
    bool varies;          /* its expressions draw random numbers, so its variations differ */
    wk_component *memory; /* one row for each NPC that has this role */
    const void *const *keys;
    const wk_role_slot *slots;
    uint32_t slot_count;
    uint32_t state_offset; /* of its wk_state, in an NPC's memory */
};

/* What a WK_STATE attribute holds, and what an NPC is in. */
typedef struct wk_state {
    wk_name main;
    wk_name sub; /* in an attribute, zero means the default, or any */
} wk_state;

/* A state of this role that the element enters; it counts as set when states are linked. */
#define WK_STATE(...) WK_LINK(__VA_ARGS__, .kind = "state")
/* A state of some other NPC, which cannot be checked here. */
#define WK_FOREIGN_STATE(...) WK_LINK(__VA_ARGS__, .kind = "foreign state")

/* Where an element stands in its role. */
typedef enum wk_context {
    WK_CONTEXT_MAIN,
    WK_CONTEXT_INTERACTION,
    WK_CONTEXT_DEATH,
    WK_CONTEXT_TRANSITION
} wk_context;

/* The internal event behind an action's `apply`. Whoever owns NPCs hears it, opens the NPC and
 * passes the payload to wk_apply_effect. */
#define WK_EVENT_ACTION_EFFECT "action_effect"

typedef struct wk_instructions_table {
    const wk_role *(*find_role)(wk_instructions *, wk_name id, uint32_t variation,
                                const char **problem);
    void (*begin)(wk_npc *);
    void (*think)(wk_npc *);
    void (*run_context)(wk_npc *, wk_context);
    bool (*has_context)(const wk_role *, wk_context);
    void (*stop_motions)(wk_npc *, wk_stop_reason);
    void (*notify)(wk_npc *, wk_moment);
    void (*apply_effect)(wk_npc *, const void *payload);
    void (*apply_later)(wk_npc *, const wk_info *);

    bool (*sense)(wk_npc *, const wk_element *sensor, wk_info *);
    bool (*filters_pass)(wk_npc *, const wk_list *filters, wk_entity);
    bool (*action_ready)(wk_npc *, const wk_element *action, const wk_info *);
    wk_progress (*action_run)(wk_npc *, const wk_element *action, const wk_info *);
    void (*motion_start)(wk_npc *, const wk_element *motion, const wk_info *);
    wk_progress (*motion_steer)(wk_npc *, const wk_element *motion, const wk_info *);
    void (*motion_stop)(wk_npc *, const wk_element *motion, wk_stop_reason);

    bool (*set_state)(wk_npc *, wk_state);
    bool (*is_busy)(const wk_npc *);
    bool (*in_transition)(const wk_npc *);
    void (*lock_states)(wk_npc *, bool locked);
    void (*explain)(wk_npc *, bool wanted, const char *format, va_list);

    wk_slot (*claim_slot)(wk_reader *, const char *family, const char *name);
    void (*provide)(wk_reader *, uint32_t features);
    uint32_t (*provided_by)(const wk_element *sensor);
    void (*need)(wk_reader *, uint32_t features);
    wk_context (*context)(wk_reader *);
    wk_state (*enclosing_state)(wk_reader *);
    void (*link_state)(wk_reader *, wk_state, const wk_json *place);
} wk_instructions_table;

struct wk_instructions {
    const wk_instructions_table *table;
};

static inline wk_instructions *wk_instructions_service(wk_plugin *plugin)
{
    return (wk_instructions *)wk_service(plugin, "instruction", 1);
}

/* The values of one plugin's role keys. Any thread. */
static inline const void *wk_keys_of(const wk_role *role, const wk_entry *role_keys)
{
    return role->keys[role_keys->index];
}

/* A slot by name; its offset is zero when the role has none such. Any thread. */
static inline wk_slot wk_find_slot(const wk_role *role, wk_name family, wk_name name)
{
    wk_slot none = {0, 0};
    for (uint32_t i = 0; i < role->slot_count; i++) {
        if (role->slots[i].family == family && role->slots[i].slot.name == name) {
            return role->slots[i].slot;
        }
    }
    return none;
}

static inline wk_state wk_current_state(const wk_npc *npc)
{
    return *(const wk_state *)(const void *)(npc->memory + npc->role->state_offset);
}

/* Say, for `why`, what the running element found and what it wanted: "nearest is 14.2 away" and
 * "Range is 10". The arguments are evaluated only while the NPC is traced, so they must change
 * nothing. */
#define WK_FOUND(npc, ...) (wk_is_traced(npc) ? wk_explain(npc, false, __VA_ARGS__) : (void)0)
#define WK_WANTED(npc, ...) (wk_is_traced(npc) ? wk_explain(npc, true, __VA_ARGS__) : (void)0)

static inline bool wk_is_traced(const wk_npc *npc)
{
    return npc->trace != NULL;
}

WK_PRINTF(3, 4) static inline void wk_explain(wk_npc *npc, bool wanted, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    npc->instructions->table->explain(npc, wanted, format, arguments);
    va_end(arguments);
}

#endif
