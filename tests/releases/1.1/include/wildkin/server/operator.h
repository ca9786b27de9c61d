/* For plugins that operate the server: consoles, network services and saves. */
#ifndef WILDKIN_SERVER_OPERATOR_H
#define WILDKIN_SERVER_OPERATOR_H

#include <wildkin/command.h>

/* A resident plugin's part in the life of a world. These run on the tick's thread, between ticks,
 * with no other plugin's frame on the stack. Guests have none of them. Each is
 * optional. */
typedef struct wk_operator {
    WK_DESCRIPTOR_MEMBERS;
    /* The world is ready, and has not ticked. A failure, as wk_fail gives it, stops the start. */
    wk_status (*open)(wk_plugin *plugin);
    /* Before each tick in real time, and as often while paused. It must not block. */
    void (*poll)(wk_plugin *plugin);
    /* The world is ending, and is still whole. Only after an `open` that succeeded. A reason given
     * with wk_fail is reported, and makes the program exit with 1. */
    void (*close)(wk_plugin *plugin);
    /* For a prompt that must make way: the program is about to write a log line, or has written
     * it. Unlike the others it runs on any thread, one at a time, and may not call the host. */
    void (*around_log)(wk_plugin *plugin, bool before);
    /* Between the ticks of a long `step`, about as often as `poll` would run, in a batch too;
     * while a slow command keeps time; and while a batch waits for input.
     * If this operator's own `poll` sent that command, the call is still on the stack. Only
     * commands that are `read_only` run now, and no slow one within another: for the rest,
     * wk_run_command fails with a NULL reply, and the command is best kept for the next `poll`.
     * Since 1.1. */
    void (*during_step)(wk_plugin *plugin);
    /* Every operator has opened, so the start is all but certain: the time to make or change files.
     * A failure stops the start, as one in `open` does. Since 1.1. */
    wk_status (*begin)(wk_plugin *plugin);
    /* For a program with no clock, such as `batch`, before each of its commands: finish now what
     * `poll` would put off. Since 1.1. */
    void (*catch_up)(wk_plugin *plugin);
    /* Every operator has begun, so the start is certain. Since 1.1. */
    void (*started)(wk_plugin *plugin);
} wk_operator;

#define WK_ADD_OPERATOR(plugin, ...) WK_ADD_ENTRY(plugin, "operator", wk_operator, __VA_ARGS__)

/* Runs a command. The JSON reply lasts until the next command; a blank line or a comment gives
 * NULL. A refusal also stands as the reason for wk_fail. [operator] */
static inline wk_status wk_run_command(wk_plugin *plugin, const char *line, wk_sender sender,
                                       const char **reply)
{
    return plugin->host->run_command(plugin, line, sender, reply);
}

/* For long work on the tick's thread, to call every millisecond or so. Under `wildkin run` it runs
 * the next tick if that is due, then the operators' `during_step`; pointers to rows do not survive
 * it. Gives false, having done nothing, where no tick can run: in any other program, and within a
 * step, a tick or a change. Since 1.1. [serial] */
static inline bool wk_keep_time(wk_plugin *plugin)
{
    return plugin->host->keep_time(plugin);
}

typedef wk_status wk_answer_fn(wk_plugin *plugin, const void *argument, wk_reply *reply);

/* Calls `answer` in a forked copy of the server, which sees this one moment, and keeps time until
 * it has returned. Only its status, its reason for failing and what it adds to `reply` come back;
 * it has no log and no other thread. Where wk_keep_time gives false, `answer` is simply called
 * here. So it is too, on the world as it then stands, if the copy crashes or gets stuck. Since 1.1.
 * [command] */
static inline wk_status wk_ask_copy(wk_plugin *plugin, wk_answer_fn *answer, const void *argument,
                                    wk_reply *reply)
{
    return plugin->host->ask_copy(plugin, answer, argument, reply);
}

/* For a command that names a file. A local command gets `path` back. A remote one gets it resolved
 * against `folder`, or NULL with a reason if it leads elsewhere or `folder` is NULL. The result
 * lasts until the next command. [command] */
static inline const char *wk_confine(wk_plugin *plugin, const char *path, const char *folder)
{
    return plugin->host->confine(plugin, path, folder);
}

/* Once it has returned, start every plugin afresh with WK_CHANGE_REFRESH. The command's reply
 * waits, and becomes the refusal if the change fails. [command] */
static inline void wk_request_refresh(wk_plugin *plugin)
{
    plugin->host->request_refresh(plugin);
}

/* While watching is on, `command` runs when the file `name`, or a file under the folder `name`,
 * has been written or removed. */
typedef struct wk_watch {
    WK_DESCRIPTOR_MEMBERS;
    const char *command;
} wk_watch;

#define WK_ADD_WATCH(plugin, ...) WK_ADD_ENTRY(plugin, "watch", wk_watch, __VA_ARGS__)

/* Shows a command's JSON reply to a person. The console adds the one named "text". */
typedef struct wk_presenter {
    WK_DESCRIPTOR_MEMBERS;
    /* Writes to standard output, with no control character of the reply's own. Serial. */
    void (*present)(wk_plugin *plugin, const char *reply);
} wk_presenter;

#define WK_ADD_PRESENTER(plugin, ...) WK_ADD_ENTRY(plugin, "presenter", wk_presenter, __VA_ARGS__)

#endif
