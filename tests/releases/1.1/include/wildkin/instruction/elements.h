/* Sensors, actions, motions, filters and role keys: what a mod adds to roles.
 *
 * `config` is the element's attributes, shared by all NPCs of the role and read-only. `state` is
 * this NPC's own for this use of the element, or NULL if it declares none. Unless a callback says
 * otherwise it runs in the think phase, on any thread: it may read the world, write its state, its
 * NPC's memory and steering, and emit events. No pointer that it is given outlives the call. */
#ifndef WILDKIN_INSTRUCTION_ELEMENTS_H
#define WILDKIN_INSTRUCTION_ELEMENTS_H

#include <wildkin/assets.h>
#include <wildkin/maths.h>

typedef struct wk_role wk_role;
struct wk_info;

/* The NPC at hand. Read its members; write only through `mind`, and in a controller `body`. */
typedef struct wk_npc {
    wk_entity id;
    const wk_role *role;
    struct wk_body *body;
    struct wk_creature *creature;
    struct wk_mind *mind;
    struct wk_world *world;
    struct wk_npcs *npcs;
    struct wk_instructions *instructions;
    wk_thread *thread;
    const wk_element *element; /* the one that is running */

    /* For whoever opens NPCs: see roles.h. */
    char *memory;
    /* Makes an entity what a sensor found; false if it is gone. */
    bool (*locate)(const struct wk_npc *npc, wk_entity entity, struct wk_info *found);

    /* Private. */
    struct wk_trace *trace;
    struct wk_pass *pass;
    void *reserved[5];
} wk_npc;

/* What a sensor can hand to the motions and actions of its instruction. */
enum {
    WK_PLAYER_TARGET = 1 << 0,
    WK_NPC_TARGET = 1 << 1,
    WK_ITEM_TARGET = 1 << 2,
    WK_POSITION = 1 << 3,
    WK_ROUTE = 1 << 4,
    WK_CUSTOM = 1 << 5,
    WK_LIVING_TARGET = WK_PLAYER_TARGET | WK_NPC_TARGET,
    WK_ANY_TARGET = WK_LIVING_TARGET | WK_ITEM_TARGET,
    WK_ANYWHERE = WK_ANY_TARGET | WK_POSITION
};

/* Which of a wk_info's `values` are set. */
enum {
    WK_PASSES_MIN_RANGE = 1 << 0,
    WK_PASSES_MAX_RANGE = 1 << 1,
    WK_PASSES_ANGLE = 1 << 2,
    WK_PASSES_ATTACK = 1 << 3
};

/* Values that a sensor passes down, to stand in for attributes of its motions and actions. */
typedef struct wk_passed_values {
    uint32_t set;
    float min_range; /* the distance to keep from the target */
    float max_range;
    float angle;    /* where to stand: at the target's yaw plus this, as seen from the target */
    wk_name attack; /* a root interaction */
} wk_passed_values;

/* What a sensor found. It starts out empty. A sensor that provides a target or a position sets
 * `position`, and for a target `entity` too. */
typedef struct wk_info {
    uint32_t has; /* set for it from `provides`, unless the sensor sets it */
    wk_name route;
    wk_entity entity;
    wk_vec3 position;
    wk_name custom_type; /* tells a mod's action that `custom` is from the sensor it expects */
    wk_passed_values values;
    double custom[4];
} wk_info;

/* Turns in an NPC's life. STATE_CHANGED and RESET come in think or serially, the rest serially. */
typedef enum wk_moment {
    WK_MOMENT_SPAWNED,
    WK_MOMENT_LOADED,   /* it is active again, after its chunk or its role came back */
    WK_MOMENT_UNLOADED, /* its chunk was unloaded */
    WK_MOMENT_REMOVED,
    WK_MOMENT_TELEPORTED,
    WK_MOMENT_STATE_CHANGED,
    WK_MOMENT_ROLE_CHANGED, /* heard by the old role's elements; the new one's hear SPAWNED */
    WK_MOMENT_RESET         /* its instruction was reset: rewind whatever is in progress */
} wk_moment;

typedef void wk_notify_fn(wk_npc *npc, const void *config, void *state, wk_moment moment);

#define WK_ROLE_ELEMENT_MEMBERS                                                                    \
    WK_ELEMENT_MEMBERS;                                                                            \
    wk_notify_fn *notify; /* optional */                                                           \
    uint32_t provides;    /* of a sensor; see also wk_provide */                                   \
    uint32_t needs        /* its instruction's sensor must provide one of these; see also wk_need */

typedef struct wk_role_element {
    WK_ROLE_ELEMENT_MEMBERS;
} wk_role_element;

typedef struct wk_sensor {
    WK_ROLE_ELEMENT_MEMBERS;
    bool (*matches)(wk_npc *npc, const void *config, void *state, wk_info *found);
    /* Optional: its instruction has run. */
    void (*done)(wk_npc *npc, const void *config, void *state);
} wk_sensor;

typedef enum wk_progress { WK_DONE, WK_RUNNING } wk_progress;

/* Needs `run`, `apply` or both. */
typedef struct wk_action {
    WK_ROLE_ELEMENT_MEMBERS;
    /* Optional: whether it can run in this tick. */
    bool (*ready)(wk_npc *npc, const void *config, void *state, const wk_info *info);
    wk_progress (*run)(wk_npc *npc, const void *config, void *state, const wk_info *info);
    /* Serial, in this tick's apply phase, so it may change anything. With no `run` it follows each
     * time the action runs; otherwise when `run` calls wk_apply_later. It is skipped if the NPC is
     * gone, or has another role, by then. Pointers into components, `npc`'s among them, do not
     * survive a spawn or a removal. */
    void (*apply)(wk_npc *npc, const void *config, const wk_info *info);
} wk_action;

typedef enum wk_stop_reason {
    WK_STOP_REPLACED, /* it lost control: to another motion, a state, a role, death or removal */
    WK_STOP_RELOAD    /* this code is being stopped, and the next carries on from the same state
                         with no new start: let go only of what the plugin's instance holds */
} wk_stop_reason;

/* A body or head motion. Its state has its defaults each time it gains control. All uses of a
 * type in a role share one state, unless it has a `notify`. */
typedef struct wk_motion {
    WK_ROLE_ELEMENT_MEMBERS;
    /* Optional: it is offered in this tick, whether or not it wins. */
    void (*prepare)(wk_npc *npc, const void *config, const wk_info *info);
    /* Optional. Every start is followed by one stop with WK_STOP_REPLACED. */
    void (*start)(wk_npc *npc, const void *config, void *state, const wk_info *info);
    void (*stop)(wk_npc *npc, const void *config, void *state, wk_stop_reason reason);
    /* Writes the NPC's steering. WK_DONE lets a Sequence go on to its next motion. */
    wk_progress (*steer)(wk_npc *npc, const void *config, void *state, const wk_info *info);
} wk_motion;

typedef struct wk_filter {
    WK_ROLE_ELEMENT_MEMBERS;
    bool (*passes)(wk_npc *npc, const void *config, void *state, wk_entity candidate);
} wk_filter;

/* Keys that a plugin adds to the top of every role, and what it does for each NPC because of them.
 * Every callback is optional. The keys are read, and `build` runs, before the instructions. */
typedef struct wk_role_keys {
    WK_ROLE_ELEMENT_MEMBERS;
    /* Like `build`, once the role's instructions have been read too. */
    wk_build_fn *finish;
    /* Asked once for each role, last: false spares its NPCs the state and every callback. */
    bool (*wanted)(const void *config);
    /* In every tick in which the NPC thinks, before and after its instructions. */
    void (*before)(wk_npc *npc, const void *config, void *state);
    void (*after)(wk_npc *npc, const void *config, void *state);
    bool early; /* since 1.1: its callbacks run ahead of those of all keys that do not say so */
} wk_role_keys;

#define WK_ADD_SENSOR(plugin, ...) WK_ADD_ENTRY(plugin, "Sensor", wk_sensor, __VA_ARGS__)
#define WK_ADD_ACTION(plugin, ...) WK_ADD_ENTRY(plugin, "Action", wk_action, __VA_ARGS__)
#define WK_ADD_BODY_MOTION(plugin, ...) WK_ADD_ENTRY(plugin, "BodyMotion", wk_motion, __VA_ARGS__)
#define WK_ADD_HEAD_MOTION(plugin, ...) WK_ADD_ENTRY(plugin, "HeadMotion", wk_motion, __VA_ARGS__)
#define WK_ADD_FILTER(plugin, ...) WK_ADD_ENTRY(plugin, "IEntityFilter", wk_filter, __VA_ARGS__)

/* Gives the entry by which wk_keys_of finds the values again. */
#define WK_ADD_ROLE_KEYS(plugin, ...)                                                              \
    wk_add_entry(plugin, "role keys", WK_DESCRIBE(wk_role_keys, __VA_ARGS__))

/* The plugin whose callback is running. [npc] */
static inline wk_plugin *wk_plugin_of(const wk_npc *npc)
{
    return npc->thread->call.entry->owner;
}

/* The `instance` of that plugin. [npc] */
static inline void *wk_instance_of(const wk_npc *npc)
{
    return wk_plugin_of(npc)->instance;
}

/* The NPC's own random stream: the only source of chance that keeps a world deterministic. [npc] */
static inline wk_random *wk_npc_random(const wk_npc *npc)
{
    return wk_random_of(wk_plugin_of(npc), npc->id);
}

/* The NPC's state for an element, such as an inner one; NULL if its type declares none. [npc] */
static inline void *wk_element_state(const wk_npc *npc, const wk_element *element)
{
    return element->state_offset ? npc->memory + element->state_offset : NULL;
}

/* Named memory that a role's elements share: flags, timers, target slots. `name` is the family,
 * and `state` describes one slot. Slots carry over by name when the role is edited. The families
 * "flag" (a bool), "target" (a wk_entity) and "timer" are always there. */
typedef struct wk_slot_family {
    WK_DESCRIPTOR_MEMBERS;
    wk_layout state;
} wk_slot_family;

#define WK_ADD_SLOT_FAMILY(plugin, ...)                                                            \
    WK_ADD_ENTRY(plugin, "slot family", wk_slot_family, __VA_ARGS__)

typedef struct wk_slot {
    wk_name name;
    uint32_t offset; /* zero when the attribute was not written and has no default */
} wk_slot;

/* An attribute that names a slot. Its member is a wk_slot; give the family as `.choices`. */
#define WK_SLOT(...) WK_LINK(__VA_ARGS__, .kind = "slot")

/* The same for an element that never fills the slot, so that `check` warns if nothing else in the
 * role does. A shared one may also be filled by name from outside the role. Since 1.1. */
#define WK_SLOT_READ(...) WK_LINK(__VA_ARGS__, .kind = "read slot")
#define WK_SHARED_SLOT_READ(...) WK_LINK(__VA_ARGS__, .kind = "read shared slot")
#define WK_TARGET_SLOT_READ(...) WK_SHARED_SLOT_READ(__VA_ARGS__, .choices = "target")

/* NULL for a slot that was not named. [npc] */
static inline void *wk_slot_memory(const wk_npc *npc, wk_slot slot)
{
    return slot.offset ? npc->memory + slot.offset : NULL;
}

#endif
