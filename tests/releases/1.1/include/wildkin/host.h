/* libwildkin, for a program that runs worlds itself. Plugins do not link it.
 * A host is used from one thread at a time; a process may hold several. */
#ifndef WILDKIN_HOST_H
#define WILDKIN_HOST_H

#include <wildkin/base.h>

typedef struct wk_host wk_host;

/* Called on any of the host's threads, one at a time. The strings last for the call. */
typedef void wk_log_fn(void *context, wk_level level, const char *source, const char *message);

typedef struct wk_host_options {
    uint32_t size; /* sizeof(wk_host_options) */
    uint32_t setting_count;
    const char *const *settings; /* each "section.key=value"; they beat the file */
    const char *config_file;     /* an ini, or NULL */
    wk_log_fn *log;              /* NULL drops the log */
    void *log_context;
    /* The program's own plugins, which need no file: see wildkin/plugin.h. The list ends with NULL.
     * Each is copied, and its strings must outlast the host. They start before a save is resumed,
     * replace shipped plugins as mods do, and are neither guarded nor timed. Since 1.1. */
    const struct wk_plugin_info *const *plugins;
} wk_host_options;

/* Loads the plugins and makes an empty world. On failure gives NULL and writes the reason.
 * [embedder] */
WK_EXPORT wk_host *wk_host_open(const wk_host_options *options, char *error, size_t error_size);

/* Stops the plugins and frees everything. NULL is allowed. [embedder] */
WK_EXPORT void wk_host_close(wk_host *host);

/* Runs one command and gives its JSON reply, which lasts until the next command. A blank line or a
 * comment gives NULL. [embedder] */
WK_EXPORT const char *wk_host_command(wk_host *host, const char *line);

/* Takes in what has come from outside, such as changed files, then runs one tick unless the `pause`
 * command is in force. Call it 30 times a second for real time. [embedder] */
WK_EXPORT void wk_host_update(wk_host *host);

/* Lends a plugin's service to the program, as wildkin/game.h does for its calls. Unless it gives
 * NULL, use the handle as a command would, then call wk_host_give_back before any other call.
 * [embedder] */
WK_EXPORT void *wk_host_borrow(wk_host *host, const char *service, uint32_t major);

/* Ends the loan, and delivers the events that the use of the service has emitted. [embedder] */
WK_EXPORT void wk_host_give_back(wk_host *host);

/* Why the last command, loan or use of a service failed. It lasts until the host's next call.
 * [embedder] */
WK_EXPORT const char *wk_host_error(const wk_host *host);

#endif
