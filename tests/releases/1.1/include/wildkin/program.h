/* libwildkin, for a program whose whole job is to run it, as `wildkin` is: opening a host in steps,
 * layered settings, tools, the real-time clock, and an end that can fail. A game needs only
 * wildkin/host.h. Where a call fails, wk_host_error has the reason. Since 1.1. */
#ifndef WILDKIN_PROGRAM_H
#define WILDKIN_PROGRAM_H

#include <wildkin/host.h>
#include <wildkin/server/tool.h>

/* In bytes. A longer command is refused, and most may have only 64 KB. */
#define WK_LONGEST_LINE (64 * 1024 * 1024)

typedef enum wk_purpose {
    WK_FOR_TOOLS, /* the plugins start, but there is no world */
    WK_FOR_BATCH, /* a world that moves only by commands */
    WK_FOR_SERVING
} wk_purpose;

typedef struct wk_program {
    uint32_t size; /* sizeof(wk_program) */
    wk_purpose purpose;
    /* Each lies over the one before, and all over the options' `config_file`. NULL ends the list.
     */
    const char *const *config_files;
    /* Like environ, or NULL. WILDKIN_SECTION_KEY beats the files, and the options' `settings` beat
     * it. */
    const char *const *environment;
    /* Optional. The world is open and any save has been resumed, but no file has been changed. A
     * failure, given with wk_fail, stops the start. */
    wk_status (*confirm)(wk_host *host);
    /* Optional. Hears wk_show_progress, and the ticks of a `step`. */
    void (*show_progress)(const char *what, uint64_t done, uint64_t total);
    /* Optional. Called on another thread in each second in which the world was not stuck. */
    void (*heartbeat)(void);
    /* Load no plugin that serves networks, terminals or saves until a tool or command is missed. */
    bool lean;
} wk_program;

/* Reads the settings, and loads nothing yet. Unless they say otherwise, the host guards its mods,
 * and so takes the signals of faults. If they are wrong, gives NULL and writes why. [embedder] */
WK_EXPORT wk_host *wk_host_create(const wk_host_options *options, const wk_program *program,
                                  char *error, size_t error_size);

/* Before the start: declares keys of the program's own, and fills `record`, which must outlast the
 * host. `config reload` fills it again, though never while the log's callback runs. Fails for a bad
 * value. [embedder] */
WK_EXPORT wk_status wk_host_read_settings(wk_host *host, const char *section,
                                          const wk_layout *layout, void *record);

/* Loads the plugins and opens the world. A failure is WK_EXIT_USAGE if a setting is to blame, and
 * otherwise WK_EXIT_FINDINGS; after either, only finish and close the host. [embedder] */
WK_EXPORT wk_exit wk_host_start(wk_host *host);

/* Ends the world and stops the plugins, which wk_host_close would do without a verdict. Fails if an
 * operator's `close` did, as when the last save cannot be written; and, but in a server, if a mod
 * has faulted here or in a guest. [embedder] */
WK_EXPORT wk_status wk_host_finish(wk_host *host);

/* A handle for the calls of the SDK that only read or write: the log, names, replies, the clock
 * and, after the start, registries. Ask again after anything that may change the plugins.
 * [embedder] */
WK_EXPORT wk_plugin *wk_host_plugin(wk_host *host);

/* Writes what wk_data_folder gives, for a program that has no host yet. [pure] */
WK_EXPORT void wk_find_data_folder(char *path, size_t size);

/* The tool that the first word or two name, with how many that took; or NULL. [embedder] */
WK_EXPORT const wk_entry *wk_host_find_tool(wk_host *host, char *const *words, uint32_t count,
                                            uint32_t *used);

/* Reads a tool's arguments into a record that lasts as long as the host; or NULL. [embedder] */
WK_EXPORT const void *wk_host_parse_arguments(wk_host *host, const wk_layout *layout,
                                              char *const *words, uint32_t count);

/* A tool that fails for a setting's fault gives WK_EXIT_USAGE. [embedder] */
WK_EXPORT wk_exit wk_host_run_tool(wk_host *host, const wk_entry *tool, const wk_tool_call *call);

/* Like wk_host_command, but fails if the command is refused. `place`, such as "start.txt:3", goes
 * before the error, and may be NULL. A batch first takes in the files that changed; while it waits
 * for input, give it an empty line now and then, so that it can autosave. [embedder] */
WK_EXPORT wk_status wk_host_run_line(wk_host *host, const char *line, const char *place,
                                     const char **reply);

/* Does what the command `stop` does: sets `stopping`, and cuts short any `step`. It is safe in a
 * signal handler, on any thread. [any] */
WK_EXPORT void wk_host_stop(wk_host *host);

typedef struct wk_host_state {
    uint32_t size; /* set it to sizeof(wk_host_state) */
    uint32_t plugins;
    bool stopping;
    bool is_new;         /* the world has not ticked, and no save has given it an entity */
    double lost_seconds; /* how far it has fallen behind the real-time clock for good */
} wk_host_state;

/* After the start. [embedder] */
WK_EXPORT void wk_host_get_state(const wk_host *host, wk_host_state *state);

/* In place of wk_host_update, for a server: runs the next tick if it is due, then polls the
 * operators. Gives when to call again, in seconds of CLOCK_MONOTONIC. The first call starts the
 * clock; from then on, a slow command keeps the world ticking, and may fork. [embedder] */
WK_EXPORT double wk_host_serve(wk_host *host);

typedef struct wk_setting {
    const char *section;
    const wk_field *field;
    const void *value;
    const char *source; /* its places, joined by commas; NULL if it was not written */
    bool needs_restart;
} wk_setting;

/* Visits every key of every declared section. What it is given lasts for the visit. [embedder] */
WK_EXPORT void wk_host_list_settings(wk_host *host,
                                     void (*visit)(void *context, const wk_setting *),
                                     void *context);

/* Has a prompt make way while the program writes to the terminal: see `around_log` in
 * wildkin/server/operator.h. Between the host's calls, or in the log's callback. [any] */
WK_EXPORT void wk_host_around_log(const wk_host *host, bool before);

#endif
