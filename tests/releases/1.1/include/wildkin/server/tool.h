/* Tools: the sub-commands of the `wildkin` program, such as `check`. */
#ifndef WILDKIN_SERVER_TOOL_H
#define WILDKIN_SERVER_TOOL_H

#include <wildkin/command.h>

typedef enum wk_exit { WK_EXIT_OK, WK_EXIT_FINDINGS, WK_EXIT_USAGE } wk_exit;

typedef struct wk_tool_call {
    const void *arguments; /* as `config` describes them; keywords are written --name */
    const char *format;    /* one of the tool's `formats` */
    bool colour;           /* standard output is a terminal that wants colour */
} wk_tool_call;

/* A tool runs on the main thread after every plugin's start, with no ready: registries are full,
 * but there is no world until it opens a guest. It writes results to standard output; a reason
 * given with wk_fail is printed for it. */
typedef struct wk_tool {
    WK_DESCRIPTOR_MEMBERS;
    wk_exit (*run)(wk_plugin *plugin, const wk_tool_call *call);
    const char *formats; /* for --format, the default first; NULL means "text|json" */
    bool looks_for_ini;  /* without --config, it gets the ini that `run` would find */
} wk_tool;

#define WK_ADD_TOOL(plugin, ...) WK_ADD_ENTRY(plugin, "tool", wk_tool, __VA_ARGS__)

/* Call it as often as you like during long work: only a terminal shows it, and only after a second.
 * Before you print anything, take it away by calling with `done` equal to `total`. [serial] */
static inline void wk_show_progress(wk_plugin *plugin, const char *what, uint64_t done,
                                    uint64_t total)
{
    plugin->host->show_progress(plugin, what, done, total);
}

#endif
