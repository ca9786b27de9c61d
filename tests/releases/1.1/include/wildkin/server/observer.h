/* For plugins that watch a world without changing it, such as a journal or a profiler. */
#ifndef WILDKIN_SERVER_OBSERVER_H
#define WILDKIN_SERVER_OBSERVER_H

#include <wildkin/command.h>
#include <wildkin/tick.h>

/* Each is optional, runs outside any tick's phases, and may read state but not write it. */
typedef struct wk_observer {
    WK_DESCRIPTOR_MEMBERS;
    /* A command that is not `read_only` is about to run. */
    void (*before_command)(wk_plugin *plugin, const char *line, wk_sender sender);
    void (*before_tick)(wk_plugin *plugin);
    void (*after_tick)(wk_plugin *plugin);
    /* A new generation of plugins has taken over. */
    void (*after_change)(wk_plugin *plugin, wk_change why);
    /* That command has ended, with the ticks or the change that it asked for. `refusal` is NULL if
     * it succeeded. Since 1.1. */
    void (*after_command)(wk_plugin *plugin, const char *line, const char *refusal);
    /* A refresh is about to be tried. What it will need can be prepared now, calling wk_keep_time.
     * Since 1.1. */
    void (*before_refresh)(wk_plugin *plugin);
} wk_observer;

#define WK_ADD_OBSERVER(plugin, ...) WK_ADD_ENTRY(plugin, "observer", wk_observer, __VA_ARGS__)

/* A running plugin. The strings last until the next change. */
struct wk_code {
    const char *name;
    const char *path; /* as it was given */
    const char *copy; /* the host's private copy: what really runs, and new with every load */
    bool shipped;
};

/* What the `hash` command gives. Between ticks. [serial] */
static inline uint64_t wk_state_hash(wk_plugin *plugin)
{
    return plugin->host->hash(plugin);
}

/* Writes the keys of the command `get`, for an entity that exists. Between ticks. Since 1.1.
 * [serial] */
static inline void wk_put_description(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    plugin->host->put_description(plugin, entity, reply);
}

/* Stops the real-time clock, as the command `pause` does. A `step` runs on. Since 1.1. [serial] */
static inline void wk_pause(wk_plugin *plugin)
{
    plugin->host->pause(plugin);
}

/* The record of a worker below `clock->workers`, which lasts until the operators have closed.
 * Another thread may load its `call.entry` and `entity` atomically, and nothing else. [serial] */
static inline const wk_thread *wk_thread_at(wk_plugin *plugin, uint32_t index)
{
    return plugin->host->thread_at(plugin, index);
}

/* Walks the running plugins in the order in which they start, then the shipped ones that a mod of
 * another name has replaced. A mod's folder or zip is one item. False past the end. [serial] */
static inline bool wk_code_at(wk_plugin *plugin, uint32_t index, wk_code *code)
{
    return plugin->host->code_at(plugin, index, code);
}

/* Visits the written settings that the host or a running plugin reads, in order and with paths
 * resolved. Secrets are left out, and so are those of resident plugins, which shape no world.
 * [serial] */
static inline void wk_each_setting(wk_plugin *plugin, wk_setting_fn *each, void *context)
{
    plugin->host->each_setting(plugin, each, context);
}

/* Words that the host adds to every report of a fault from now on. They are copied. [serial] */
static inline void wk_set_fault_hint(wk_plugin *plugin, const char *hint)
{
    plugin->host->set_fault_hint(plugin, hint);
}

/* `path` is relative to the input's folder, or "" for an input that is one file. */
typedef void wk_file_fn(void *context, const char *path, const void *bytes, size_t size);

/* Files that shape a world, so that a journal can keep them for its replay. `name` is a path
 * exactly as a setting gave it. In a replay that setting names a copy, which holds just the files
 * that `each_file` visited. */
typedef struct wk_input {
    WK_DESCRIPTOR_MEMBERS;
    /* Visits each file with the bytes that the plugin read, whatever the disk has now. Serial. */
    void (*each_file)(wk_plugin *plugin, const char *name, wk_file_fn *visit, void *context);
} wk_input;

#define WK_ADD_INPUT(plugin, ...) WK_ADD_ENTRY(plugin, "input", wk_input, __VA_ARGS__)

/* A further table of costs in `stats`, which sorts the time spent on entities into groups. `name`
 * is the table's key, such as "roles". */
typedef struct wk_cost_table {
    WK_DESCRIPTOR_MEMBERS;
    /* The entity's group, or NULL. The entity may be gone. Serial, after a tick. */
    const char *(*group_of)(wk_plugin *plugin, wk_entity entity);
} wk_cost_table;

#define WK_ADD_COST_TABLE(plugin, ...)                                                             \
    WK_ADD_ENTRY(plugin, "cost table", wk_cost_table, __VA_ARGS__)

#endif
