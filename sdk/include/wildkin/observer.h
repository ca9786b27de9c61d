/* For plugins that watch a world without changing it, such as a journal or a profiler, and for
 * tools that run one again. All of this is serial. */
#ifndef WILDKIN_OBSERVER_H
#define WILDKIN_OBSERVER_H

#include <wildkin/server.h>

/* Each is optional, runs outside any tick's phases, and may read state but not write it. */
typedef struct wk_observer {
    WK_DESCRIPTOR_MEMBERS;
    /* A command that is not `read_only` is about to run. */
    void (*before_command)(wk_plugin *plugin, const char *line, wk_sender sender);
    void (*before_tick)(wk_plugin *plugin);
    void (*after_tick)(wk_plugin *plugin);
    /* A new generation of plugins has taken over. */
    void (*after_change)(wk_plugin *plugin, wk_change why);
} wk_observer;

#define WK_ADD_OBSERVER(plugin, ...) WK_REGISTER(plugin, "observer", wk_observer, __VA_ARGS__)

/* A running plugin. The strings last until the next change. */
typedef struct wk_code {
    const char *name;
    const char *path; /* as it was given */
    const char *copy; /* the host's private copy: what really runs, and new with every load */
    bool shipped;
} wk_code;

typedef void wk_setting_fn(void *context, const char *section, const char *key, const char *value);

/* The service "host", which every plugin has. It lasts as long as the host. */
typedef struct wk_host_service {
    uint64_t (*hash)(wk_plugin *);
    const wk_thread *(*thread_at)(wk_plugin *, uint32_t index);
    bool (*code_at)(wk_plugin *, uint32_t index, wk_code *);
    void (*each_setting)(wk_plugin *, wk_setting_fn *, void *context);
    void (*set_fault_hint)(wk_plugin *, const char *hint);
    void (*show_progress)(wk_plugin *, const char *what, uint64_t done, uint64_t total);
    void (*world_configure)(wk_host *, const char *const *settings, uint32_t count);
    void (*world_repeat)(wk_host *, const char *line, wk_sender);
    wk_status (*world_run)(wk_plugin *, wk_host *, const char *line);
    wk_status (*world_restore)(wk_plugin *, wk_host *, const wk_part *parts, uint32_t count);
} wk_host_service;

static inline const wk_host_service *wk_host_service_of(wk_plugin *plugin)
{
    return (const wk_host_service *)wk_service(plugin, "host", 1);
}

/* What the `hash` command gives. Between ticks. */
static inline uint64_t wk_state_hash(wk_plugin *plugin)
{
    return wk_host_service_of(plugin)->hash(plugin);
}

/* The record of a worker below `clock->workers`, which lasts until the operators have closed.
 * Another thread may load its `call.entry` and `entity` atomically, and nothing else. */
static inline const wk_thread *wk_thread_at(wk_plugin *plugin, uint32_t index)
{
    return wk_host_service_of(plugin)->thread_at(plugin, index);
}

/* Walks the running plugins in the order in which they start. False past the end. */
static inline bool wk_code_at(wk_plugin *plugin, uint32_t index, wk_code *code)
{
    return wk_host_service_of(plugin)->code_at(plugin, index, code);
}

/* Visits the written settings that the host or a running plugin reads, in order and with paths
 * resolved. Secrets are left out, and so are those of resident plugins, which shape no world. */
static inline void wk_each_setting(wk_plugin *plugin, wk_setting_fn *visit, void *context)
{
    wk_host_service_of(plugin)->each_setting(plugin, visit, context);
}

/* Words that the host adds to every report of a fault from now on. They are copied. */
static inline void wk_set_fault_hint(wk_plugin *plugin, const char *hint)
{
    wk_host_service_of(plugin)->set_fault_hint(plugin, hint);
}

/* Call it as often as you like during long work: only a terminal shows it, and only after a
 * second. Before you print anything, take it away by calling with `done` equal to `total`. */
static inline void wk_show_progress(wk_plugin *plugin, const char *what, uint64_t done,
                                    uint64_t total)
{
    wk_host_service_of(plugin)->show_progress(plugin, what, done, total);
}

/* The rest is for the worlds that a tool has opened: see tool.h. */

/* Replaces the settings that the world was opened with. Its next change reads them. */
static inline void wk_world_configure(wk_plugin *plugin, wk_host *world,
                                      const char *const *settings, uint32_t count)
{
    wk_host_service_of(plugin)->world_configure(world, settings, count);
}

/* Runs a command that an observer has heard, without the ticks or the change that it leaves to the
 * host: those were heard apart. */
static inline void wk_world_repeat(wk_plugin *plugin, wk_host *world, const char *line,
                                   wk_sender sender)
{
    wk_host_service_of(plugin)->world_repeat(world, line, sender);
}

/* Runs a command for its effect. A refusal fails as wk_fail does. */
static inline wk_status wk_world_run(wk_plugin *plugin, wk_host *world, const char *line)
{
    return wk_host_service_of(plugin)->world_run(plugin, world, line);
}

/* Replaces the world's state with a snapshot's, or fails as wk_fail does. */
static inline wk_status wk_world_restore(wk_plugin *plugin, wk_host *world, const wk_part *parts,
                                         uint32_t count)
{
    return wk_host_service_of(plugin)->world_restore(plugin, world, parts, count);
}

#endif
