/* The `instruction` plugin: builds roles into shared programs and runs them. Calls that take an
 * NPC follow the rules of elements.h; calls that take a reader are for build callbacks. See also
 * composite.h, for elements that hold others, and roles.h, for finding and running whole roles. */
#ifndef WILDKIN_INSTRUCTION_H
#define WILDKIN_INSTRUCTION_H

#include <wildkin/command.h>
#include <wildkin/instruction/elements.h>

typedef struct wk_instructions wk_instructions;

/* What a WK_STATE attribute holds, and what an NPC is in. */
typedef struct wk_state {
    wk_name main;
    wk_name sub; /* in an attribute, zero means the default, or any */
} wk_state;

/* A state of this role that the element enters; it counts as set when states are linked. */
#define WK_STATE(...) WK_LINK(__VA_ARGS__, .kind = "state")
/* A state of some other NPC, which cannot be checked here. */
#define WK_FOREIGN_STATE(...) WK_LINK(__VA_ARGS__, .kind = "foreign state")

/* Public. Its entity is the NPC, and its payload a wk_state_change. */
#define WK_EVENT_STATE_CHANGED "state_changed"

/* Each is spelt "Main.Sub". */
typedef struct wk_state_change {
    wk_text from;
    wk_text to;
} wk_state_change;

/* An NPC ran the action EmitEvent. It is the entity, and the payload a wk_role_event. */
#define WK_EVENT_ROLE_EVENT "role_event"

typedef struct wk_role_event {
    wk_text name; /* what happened, in the pack's own word */
    wk_text text;
    double value;
    wk_entity target; /* what the sensor found, or zero */
} wk_role_event;

/* One state that a role knows, spelt as its files spell it. */
typedef struct wk_role_state {
    wk_state state;
    const char *main;
    const char *sub;
    const char *spelling; /* "Main.Sub" */
} wk_role_state;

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
    const wk_role_slot *slots;
    uint32_t slot_count;
    const uint32_t *target_offsets; /* of its target slots, LockedTarget first */
    uint32_t target_count;
    const wk_role_state *states;
    uint32_t state_count;
    const wk_json *file;

    /* Private. */
    uint32_t state_offset;
    const void *const *keys;
    const uint32_t *key_offsets;

    bool serves_all_variations; /* it does not vary, or only in attributes. Since 1.1. */
    uint32_t variation_offset;  /* private */
};

/* Where an element stands in its role. */
typedef enum wk_context {
    WK_CONTEXT_MAIN,
    WK_CONTEXT_INTERACTION,
    WK_CONTEXT_DEATH,
    WK_CONTEXT_TRANSITION,
    WK_CONTEXT_UNKNOWN /* a component is being checked alone, and might be used anywhere */
} wk_context;

/* Private: call the wrappers. */
typedef struct wk_instructions_table {
    /* roles.h */
    const wk_role *(*find_role)(wk_instructions *, wk_name id, uint32_t variation,
                                const char **problem);
    const char *(*role_id_at)(wk_instructions *, uint32_t index);
    void (*check_role)(wk_instructions *, wk_reader *, wk_name id, wk_level, const wk_json *place);
    uint32_t (*compare_roles)(wk_instructions *, const wk_role *, const wk_role *, wk_reply *);
    void (*begin)(wk_npc *);
    void (*think)(wk_npc *);
    void (*run_context)(wk_npc *, wk_context);
    bool (*has_context)(const wk_role *, wk_context);
    void (*stop_motions)(wk_npc *, wk_stop_reason);
    void (*notify)(wk_npc *, wk_moment);
    void (*apply_effect)(wk_npc *, const void *payload);

    /* composite.h */
    bool (*sense)(wk_npc *, const wk_element *sensor, wk_info *);
    bool (*action_ready)(wk_npc *, const wk_element *action, const wk_info *);
    wk_progress (*action_run)(wk_npc *, const wk_element *action, const wk_info *);
    void (*motion_start)(wk_npc *, const wk_element *motion, const wk_info *);
    wk_progress (*motion_steer)(wk_npc *, const wk_element *motion, const wk_info *);
    void (*motion_stop)(wk_npc *, const wk_element *motion, wk_stop_reason);
    uint32_t (*provided_by)(const wk_element *sensor);

    /* instruction.h */
    void (*apply_later)(wk_npc *, const wk_info *);
    bool (*filters_pass)(wk_npc *, const wk_list *filters, wk_entity);
    bool (*set_state)(wk_npc *, wk_state);
    wk_state (*past_state)(const wk_npc *, uint32_t index, int64_t *left_at);
    bool (*is_busy)(const wk_npc *);
    bool (*in_transition)(const wk_npc *);
    void (*lock_states)(wk_npc *, bool locked);
    void (*explain)(wk_npc *, bool wanted, const char *format, va_list);
    wk_slot (*claim_slot)(wk_reader *, const char *family, const char *name);
    void (*provide)(wk_reader *, uint32_t features);
    void (*need)(wk_reader *, uint32_t features);
    wk_context (*context)(wk_reader *);
    wk_state (*enclosing_state)(wk_reader *);
    void (*link_state)(wk_reader *, wk_state, const wk_json *place);
    void *(*keys_in_reading)(wk_reader *, const wk_entry *role_keys);
    bool (*link_tested_state)(wk_reader *, wk_state);
    /* roles.h, since 1.1 */
    bool (*role_of_memory)(wk_instructions *, const char *component, wk_name *id,
                           uint32_t *variation);
    void (*drop_memory)(wk_instructions *, wk_name id, uint32_t variation, wk_entity);

    /* composite.h, places.h and classes.h, since 1.1 */
    void (*rewind_state)(wk_reader *);
    void (*rearm_siblings)(wk_npc *);
    wk_slot (*claim_places)(wk_reader *);
    wk_verdict (*check_file)(wk_instructions *, const wk_json *file, const char **id);
    const wk_entry *(*class_in_reading)(wk_reader *);
} wk_instructions_table;

struct wk_instructions {
    const wk_instructions_table *table; /* private */
};

/* The service of `instruction`, which lasts until the caller stops. NULL, as for wk_service, unless
 * the caller needs that plugin. [serial] */
static inline wk_instructions *wk_instruction_service(wk_plugin *plugin)
{
    return (wk_instructions *)wk_service(plugin, "instruction", 1);
}

/* The values of one plugin's role keys. [pure] */
static inline const void *wk_keys_of(const wk_role *role, const wk_entry *role_keys)
{
    return role->keys[role_keys->index];
}

/* The NPC's state for one plugin's role keys; NULL if they have none or are not `wanted`. [npc] */
static inline void *wk_keys_state(const wk_npc *npc, const wk_entry *role_keys)
{
    uint32_t offset = npc->role->key_offsets[role_keys->index];
    return offset ? npc->memory + offset : NULL;
}

/* A slot by name; its offset is zero when the role has none such. [pure] */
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

/* In an action's `run`: has its `apply` called in this tick's apply phase, with a copy of `info`.
 * [think] */
static inline void wk_apply_later(wk_npc *npc, const wk_info *info)
{
    npc->instructions->table->apply_later(npc, info);
}

/* Whether every filter of a WK_ELEMENT list of the kind "IEntityFilter" takes the candidate.
 * [think] */
static inline bool wk_filters_pass(wk_npc *npc, const wk_list *filters, wk_entity candidate)
{
    return filters->count == 0 || npc->instructions->table->filters_pass(npc, filters, candidate);
}

/* The state of its role that it is in. [npc] */
static inline wk_state wk_current_state(const wk_npc *npc)
{
    return *(const wk_state *)(const void *)(npc->memory + npc->role->state_offset);
}

/* A state that it has left in this role, the latest at index 0; at least four are kept. Past the
 * end, `main` is zero. Unless it is NULL, `left_at` gets the tick of the change. [npc] */
static inline wk_state wk_past_state(const wk_npc *npc, uint32_t index, int64_t *left_at)
{
    return npc->instructions->table->past_state(npc, index, left_at);
}

/* NULL when the role has no such state. A zero `sub` finds the default one. [pure] */
static inline const wk_role_state *wk_find_state(const wk_role *role, wk_state state)
{
    for (uint32_t i = 0; i < role->state_count; i++) {
        wk_state known = role->states[i].state;
        if (known.main == state.main && (known.sub == state.sub || !state.sub)) {
            return &role->states[i];
        }
    }
    return NULL;
}

/* Enters a state, with its resets and its transition, even while states are locked. A zero `main`
 * keeps the present one. False, and nothing changes, when the role has no such state. [npc] */
static inline bool wk_set_state(wk_npc *npc, wk_state state)
{
    return npc->instructions->table->set_state(npc, state);
}

/* Whether it is in one of its role's BusyStates. [npc] */
static inline bool wk_is_busy(const wk_npc *npc)
{
    return npc->instructions->table->is_busy(npc);
}

/* Whether the actions of one of its StateTransitions are under way. [npc] */
static inline bool wk_in_transition(const wk_npc *npc)
{
    return npc->instructions->table->in_transition(npc);
}

/* While states are locked, State and ParentState actions leave the role's state alone. [npc] */
static inline void wk_lock_states(wk_npc *npc, bool locked)
{
    npc->instructions->table->lock_states(npc, locked);
}

/* Say, for `why`, what the running element found and what it wanted: "nearest is 14.2 away" and
 * "Range is 10". The arguments are evaluated only while the NPC is traced, so they must change
 * nothing. An element's last words in a tick stand. */
#define WK_FOUND(npc, ...)                                                                         \
    (wk_is_traced(npc) ? wk_detail_explain(npc, false, __VA_ARGS__) : (void)0)
#define WK_WANTED(npc, ...)                                                                        \
    (wk_is_traced(npc) ? wk_detail_explain(npc, true, __VA_ARGS__) : (void)0)

/* Whether anyone is asking `why` of it. [npc] */
static inline bool wk_is_traced(const wk_npc *npc)
{
    return npc->trace != NULL;
}

WK_PRINTF(3, 4)
static inline void wk_detail_explain(wk_npc *npc, bool wanted, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    npc->instructions->table->explain(npc, wanted, format, arguments);
    va_end(arguments);
}

/* What follows is for the build callbacks of a role's elements and keys, and only for those. */

static inline const wk_instructions_table *wk_detail_role_reader(const wk_reader *reader)
{
    return ((const wk_instructions *)reader->context)->table;
}

/* The role's slot of that name, made if it is new: for a name that no attribute gives. [build] */
static inline wk_slot wk_claim_slot(wk_reader *reader, const char *family, const char *name)
{
    return wk_detail_role_reader(reader)->claim_slot(reader, family, name);
}

/* What this use of a sensor provides, in place of its type's `provides`. [build] */
static inline void wk_provide(wk_reader *reader, uint32_t features)
{
    wk_detail_role_reader(reader)->provide(reader, features);
}

/* What this use of an element needs, in place of its type's `needs`; zero for nothing. [build] */
static inline void wk_need(wk_reader *reader, uint32_t features)
{
    wk_detail_role_reader(reader)->need(reader, features);
}

/* Which of the role's instructions the element stands in. [build] */
static inline wk_context wk_context_of(wk_reader *reader)
{
    return wk_detail_role_reader(reader)->context(reader);
}

/* The state that the nearest State sensor above tests; zero when there is none. [build] */
static inline wk_state wk_enclosing_state(wk_reader *reader)
{
    return wk_detail_role_reader(reader)->enclosing_state(reader);
}

/* Declares that the element may enter this state, as WK_STATE does. If no sensor tests it, the
 * problem is reported at `place`. [build] */
static inline void wk_link_state(wk_reader *reader, wk_state state, const wk_json *place)
{
    wk_detail_role_reader(reader)->link_state(reader, state, place);
}

/* The same if a sensor tests the state, and otherwise false: for a file that roles share, not all
 * of which have the state. In the `finish` of role keys. [build] */
static inline bool wk_link_tested_state(wk_reader *reader, wk_state state)
{
    return wk_detail_role_reader(reader)->link_tested_state(reader, state);
}

/* The values of role keys, still open to their plugin's notes: an element can record there that the
 * role uses it. NULL in keys that are read before those. [build] */
static inline void *wk_keys_in_reading(wk_reader *reader, const wk_entry *role_keys)
{
    return wk_detail_role_reader(reader)->keys_in_reading(reader, role_keys);
}

#endif
