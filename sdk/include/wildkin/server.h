/* For plugins that operate the server: consoles, network services and saves. */
#ifndef WILDKIN_SERVER_H
#define WILDKIN_SERVER_H

#include <wildkin/command.h>

/* A resident plugin's part in the life of a world. These run on the tick's thread, between ticks,
 * with no other plugin's frame on the stack. Worlds that a tool opens have none of them. Each is
 * optional. */
typedef struct wk_operator {
    WK_DESCRIPTOR_MEMBERS;
    /* The world is ready, and has not ticked. A failure, as wk_fail gives it, stops the start. */
    wk_status (*open)(wk_plugin *plugin);
    /* Before each tick in real time, and as often while paused. It must not block. */
    void (*poll)(wk_plugin *plugin);
    /* The world is ending, and is still whole. Only after an `open` that succeeded. */
    void (*close)(wk_plugin *plugin);
    /* For a prompt that must make way: the program is about to write a log line, or has written
     * it. Unlike the others it runs on any thread, one at a time, and may not call the host. */
    void (*around_log)(wk_plugin *plugin, bool before);
} wk_operator;

#define WK_ADD_OPERATOR(plugin, ...) WK_REGISTER(plugin, "operator", wk_operator, __VA_ARGS__)

typedef enum wk_sender {
    WK_LOCAL,
    WK_REMOTE /* over a network: files are confined, see wk_confine */
} wk_sender;

/* Runs a command, in an operator's callback only. The JSON reply lasts until the next command;
 * a blank line or a comment gives NULL. A refusal also stands as the reason for wk_fail. */
static inline wk_status wk_run_command(wk_plugin *plugin, const char *line, wk_sender sender,
                                       const char **reply)
{
    return plugin->host->run_command(plugin, line, sender == WK_REMOTE, reply);
}

/* For a command that names a file. A local command gets `path` back. A remote one gets it resolved
 * against `folder`, or NULL with a reason if it leads elsewhere or `folder` is NULL. The result
 * lasts until the next command. */
static inline const char *wk_confine(wk_plugin *plugin, const char *path, const char *folder)
{
    return plugin->host->confine(plugin, path, folder);
}

/* One named piece of a snapshot. Its bytes describe themselves and carry a checksum. */
struct wk_part {
    const char *name;
    const void *bytes;
    size_t size;
};

/* Copies all simulated state, that of absent plugins too. Serial, between ticks. The copy may then
 * pass to any one thread, and must be freed before the caller stops. */
static inline wk_snapshot *wk_take_snapshot(wk_plugin *plugin)
{
    return plugin->host->take_snapshot(plugin);
}

/* Encodes the part at `index`, which lasts until the next call. False past the end. */
static inline bool wk_snapshot_part(wk_plugin *plugin, wk_snapshot *snapshot, uint32_t index,
                                    wk_part *part)
{
    return plugin->host->snapshot_part(snapshot, index, part);
}

static inline void wk_free_snapshot(wk_plugin *plugin, wk_snapshot *snapshot)
{
    plugin->host->free_snapshot(snapshot);
}

/* In a command: reads all the parts of a snapshot now and, once the command has returned, replaces
 * the world with it by a WK_CHANGE_RESTORE. Damaged or missing parts are refused, with a reason. */
static inline wk_status wk_request_restore(wk_plugin *plugin, const wk_part *parts, uint32_t count)
{
    return plugin->host->request_restore(plugin, parts, count);
}

#endif
