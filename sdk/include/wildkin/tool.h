/* Tools: the sub-commands of the `wildkin` program, such as `check`. */
#ifndef WILDKIN_TOOL_H
#define WILDKIN_TOOL_H

#include <wildkin/command.h>

typedef enum wk_exit { WK_EXIT_OK, WK_EXIT_FINDINGS, WK_EXIT_USAGE } wk_exit;

typedef struct wk_tool_call {
    const void *arguments; /* as `config` describes them; keywords are written --name */
    const char *format;    /* one of the tool's `formats` */
    bool colour;           /* standard output is a terminal that wants colour */
} wk_tool_call;

/* A tool runs on the main thread after every plugin's start, with no ready: registries are full,
 * but there is no world until it opens one. It writes results to standard output; a reason given
 * with wk_fail is printed for it. */
typedef struct wk_tool {
    WK_DESCRIPTOR_MEMBERS;
    wk_exit (*run)(wk_plugin *plugin, const wk_tool_call *call);
    const char *formats; /* for --format, the default first; NULL means "text|json" */
    bool looks_for_ini;  /* without --config, it gets the ini that `run` would find */
} wk_tool;

#define WK_ADD_TOOL(plugin, ...) WK_REGISTER(plugin, "tool", wk_tool, __VA_ARGS__)

/* A JSON object of the caller's own, already open. Free it with wk_reply_destroy. */
static inline wk_reply *wk_reply_create(wk_plugin *plugin)
{
    return plugin->host->reply_create(plugin);
}

/* Closes whatever is open and gives the text, which lasts until the reply is destroyed. */
static inline const char *wk_reply_text(wk_reply *reply)
{
    return reply->host->reply_text(reply);
}

static inline void wk_reply_destroy(wk_reply *reply)
{
    reply->host->reply_destroy(reply);
}

/* Opens another host, paused, with this one's settings and then these, each "section.key=value".
 * Close it with wk_world_close. On failure gives NULL, and the reason as wk_fail does. */
static inline wk_host *wk_world_open(wk_plugin *plugin, const char *const *settings, uint32_t count)
{
    return plugin->host->world_open(plugin, settings, count);
}

/* Withdraws the reason given so far, for a tool that reports it in its own way and goes on. It
 * lasts until the tool's plugin stops, and is "" when there is none. */
static inline const char *wk_take_failure(wk_plugin *plugin)
{
    return plugin->host->take_failure(plugin);
}

/* Runs a command there. The reply lasts until that host's next command; NULL for a blank line. */
static inline const char *wk_world_command(wk_plugin *plugin, wk_host *world, const char *line)
{
    return plugin->host->world_command(world, line);
}

/* The caller's own counterpart there. Any command may replace it, so ask again after each. */
static inline wk_plugin *wk_world_plugin(wk_plugin *plugin, wk_host *world)
{
    return plugin->host->world_plugin(world, plugin->name);
}

static inline void wk_world_close(wk_plugin *plugin, wk_host *world)
{
    plugin->host->world_close(world);
}

#endif
