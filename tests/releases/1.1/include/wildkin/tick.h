/* Systems, events, and calling another plugin's code. A tick gives the same result on any number
 * of threads as long as each phase keeps to its rule. */
#ifndef WILDKIN_TICK_H
#define WILDKIN_TICK_H

#include <wildkin/store.h>

typedef enum wk_phase {
    WK_PHASE_INPUT,  /* serial; what it emits is delivered before the index phase */
    WK_PHASE_INDEX,  /* many threads: build caches, such as neighbour grids */
    WK_PHASE_THINK,  /* many threads: read the world, write your own entity, emit */
    WK_PHASE_SEARCH, /* many threads: the searches that think asked for */
    WK_PHASE_MOVE,   /* many threads: each body moves itself and reads no other */
    WK_PHASE_APPLY   /* serial: the tick's events are delivered, then systems run, then theirs */
} wk_phase;

/* Work in every tick. Systems run one after another: by phase, then order, then registration. */
typedef struct wk_system {
    WK_DESCRIPTOR_MEMBERS;
    wk_phase phase;
    int32_t order; /* shipped systems keep to 0, unless they must be first or last */
    /* Optional. Runs once, on the tick's thread, while no other code does; before `each`. */
    void (*run)(wk_plugin *plugin);
    /* Optional. Runs for every row of `over`, in any order and on any thread whatever the phase,
     * so it is never serial. To change anything but the entity at hand, emit an event. */
    const wk_component *over;
    void (*each)(wk_plugin *plugin, wk_entity entity, void *row);
} wk_system;

#define WK_ADD_SYSTEM(plugin, ...) WK_ADD_ENTRY(plugin, "system", wk_system, __VA_ARGS__)

/* Runs `task` for each index below `count` on the host's threads, and waits. Also from a system's
 * `run`, in any phase. A task that faults is abandoned, and the others go on. [serial] */
static inline void wk_parallel(wk_plugin *plugin, uint32_t count, wk_task_fn *task, void *argument)
{
    plugin->host->parallel(plugin, count, task, argument);
}

/* An event, valid during delivery. Its entity may have been removed since it was emitted. */
typedef struct wk_event {
    wk_name type;
    wk_entity entity;
    const void *payload;
} wk_event;

/* Always serial, and free to change any state. */
typedef void wk_listen_fn(wk_plugin *plugin, const wk_event *event);

/* Effects and news are both events. `config` describes the payload, which holds no lists. */
typedef struct wk_event_type {
    WK_DESCRIPTOR_MEMBERS;
    wk_listen_fn *apply; /* optional: hears it before any listener */
    bool internal;       /* left out of `events`; its payload needs no table */
} wk_event_type;

/* Gives the name to emit it by; zero on failure, which fails the load. [start] */
static inline wk_name wk_add_event(wk_plugin *plugin, const wk_event_type *type)
{
    bool added = wk_add_entry(plugin, "event", type) != NULL;
    return added ? plugin->host->intern(plugin, type->name, false) : 0;
}

#define WK_ADD_EVENT(plugin, ...) wk_add_event(plugin, WK_DESCRIBE(wk_event_type, __VA_ARGS__))

/* `name` is the event's, whose plugin may be absent; "*" hears all that are not internal. The
 * host's own, WK_EVENT_HANDOVER, tells the running plugins that a change is about to replace
 * them; what its listeners emit is dropped. */
typedef struct wk_listener {
    WK_DESCRIPTOR_MEMBERS;
    wk_listen_fn *hear;
} wk_listener;

#define WK_EVENT_HANDOVER "handover"
#define WK_ADD_LISTENER(plugin, event, function)                                                   \
    WK_ADD_ENTRY(plugin, "listener", wk_listener, .name = (event), .hear = (function))

/* Queues a copy of the payload, for an event of your own or one that says it may be emitted. On
 * many threads, `entity` must be the one at hand. Events go out in the order of their entities'
 * creation, and one entity's in the order emitted; those that listeners emit follow in the same
 * way. None waits beyond its tick or its command. [any] */
static inline void wk_emit(wk_plugin *plugin, wk_name type, wk_entity entity, const void *payload,
                           size_t size)
{
    plugin->host->emit(plugin, type, entity, payload, size);
}

/* Whose code is running. The fault guard and the profiler read it. */
typedef struct wk_call {
    const wk_entry *entry;
    const char *callback;
} wk_call;

struct wk_thread {
    wk_call call;
    wk_entity entity; /* the entity at hand, or zero */
    uint32_t calls;   /* rises while the thread makes progress */
    uint32_t worker;  /* below `clock->workers`: an index for per-thread scratch memory */
};

/* The calling thread's record. It lasts until the callback returns. [any] */
static inline wk_thread *wk_this_thread(wk_plugin *plugin)
{
    return plugin->host->thread(plugin);
}

/* A mod's callback that computes for longer than `plugins.timeout` is taken for an endless loop.
 * Long work that is honest calls this now and then. [any] */
static inline void wk_still_working(wk_plugin *plugin)
{
    wk_this_thread(plugin)->calls++;
}

/* Only the reader of a registry needs what follows. Bracket each call into an entry:
 *
 *     wk_call outer = thread->call;
 *     if (wk_enter(thread, entry, "matches")) {
 *         result = descriptor->matches(...);
 *         wk_leave(thread, outer);
 *     }
 *
 * wk_enter is false once the entry's plugin has faulted. A fault unwinds to the nearest wk_guard,
 * row, task, listener or command, so hold no lock and no unowned memory across such a call. */

/* Ends a call that wk_enter allowed. [any] */
static inline void wk_leave(wk_thread *thread, wk_call outer)
{
    __atomic_store_n(&thread->call.entry, outer.entry, __ATOMIC_RELAXED);
    thread->call.callback = outer.callback;
}

/* Notes whose code is about to run. False, and the call must be skipped, once that plugin has
 * faulted. [any] */
static inline bool wk_enter(wk_thread *thread, const wk_entry *entry, const char *callback)
{
    if (__atomic_load_n(&entry->owner->faulted, __ATOMIC_RELAXED)) {
        return false;
    }
    wk_call inner = {entry, callback};
    wk_leave(thread, inner);
    thread->calls++;
    return true;
}

/* Runs `task` on this thread. False if a fault cut it short. [any] */
static inline bool wk_guard(wk_plugin *plugin, wk_task_fn *task, uint32_t index, void *argument)
{
    return plugin->host->guard(plugin, task, index, argument);
}

#endif
