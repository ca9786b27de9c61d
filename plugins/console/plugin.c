/* The `console` plugin: when there is a prompt, and how it meets the tick's thread and the log. */
#include "console.h"

#include <signal.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wildkin/server/operator.h>

static const wk_field settings_fields[] = {
    WK_BOOL(console_settings, enabled, "enabled", .fallback = true,
            .help = "Take commands when `run` is on a terminal."),
    WK_TEXT(console_settings, history_file, "history_file", .path = true,
            .help = "Keeps the lines that were typed; by default under ~/.local/state/wildkin."),
};

const request *send_request(console *self, request_kind kind, const char *line)
{
    self->request = (request){.line = line, .arena = wk_arena_create(self->plugin)};
    self->awaited = kind;
    while (self->awaited != REQUEST_NONE && !self->closing) {
        pthread_cond_wait(&self->answered, &self->lock);
    }
    return &self->request;
}

void release_request(console *self)
{
    wk_list_free(self->plugin, &self->request.found.words);
    wk_arena_destroy(self->plugin, self->request.arena);
}

/* The editor keeps the lock while a slow terminal takes a reply, and ticks do not wait for that.
 * The request runs without it, since a command may log. */
static void answer_request(wk_plugin *plugin)
{
    console *self = plugin->instance;
    if (!self->running || self->answering || pthread_mutex_trylock(&self->lock) != 0) {
        return;
    }
    request_kind kind = self->awaited;
    request *task = &self->request;
    pthread_mutex_unlock(&self->lock);
    if (kind == REQUEST_NONE) {
        return;
    }
    if (kind == REQUEST_COMPLETION) {
        find_completions(plugin, task->line, task->arena, &task->found);
    } else {
        const char *reply;
        self->answering = true;
        wk_status status = wk_run_command(plugin, task->line, WK_LOCAL, &reply);
        self->answering = false;
        if (status != WK_OK && !reply) {
            return; /* it must wait for a step to end */
        }
        task->reply = reply ? wk_format(plugin, task->arena, "%s", reply) : NULL;
    }
    pthread_mutex_lock(&self->lock);
    self->awaited = REQUEST_NONE;
    pthread_cond_signal(&self->answered);
    pthread_mutex_unlock(&self->lock);
}

static void make_way_for_log(wk_plugin *plugin, bool before)
{
    console *self = plugin->instance;
    if (!self->running || !isatty(STDERR_FILENO)) {
        return;
    }
    if (before) {
        pthread_mutex_lock(&self->lock);
        locale_t outer = uselocale(self->unicode);
        hide_prompt(self);
        uselocale(outer);
    } else {
        eventfd_write(self->wake, 1);
        pthread_mutex_unlock(&self->lock);
    }
}

static const char *find_history_file(const console *self)
{
    wk_plugin *plugin = self->plugin;
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    char *path = NULL;
    if (self->settings.history_file) {
        return wk_spelling(plugin, self->settings.history_file);
    }
    if (state && *state) {
        path = wk_format(plugin, plugin->arena, "%s/wildkin/history", state);
    } else if (home && *home) {
        path = wk_format(plugin, plugin->arena, "%s/.local/state/wildkin/history", home);
    }
    if (path) {
        make_parent_folders(path, S_IRWXU);
    }
    return path;
}

/* A job in the background would be stopped for touching the terminal. */
static bool has_terminal(void)
{
    return isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/* The editor's thread leaves the signals that stop or reload the server to the others. */
static bool start_editor(console *self)
{
    sigset_t theirs;
    sigset_t former;
    sigemptyset(&theirs);
    sigaddset(&theirs, SIGINT);
    sigaddset(&theirs, SIGTERM);
    sigaddset(&theirs, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &theirs, &former);
    bool started = pthread_create(&self->thread, NULL, run_editor, self) == 0;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return started;
}

/* Commands and replies are UTF-8 whatever the environment says, and numbers stay as C has them.
 * Loaded on first use, since most hosts never write to a terminal. */
static void load_unicode_locale(console *self)
{
    if (!self->unicode) {
        self->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    }
    if (!self->unicode) {
        self->unicode = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    }
}

static wk_status open_console(wk_plugin *plugin)
{
    console *self = plugin->instance;
    if (!self->settings.enabled || !plugin->clock->serving || !has_terminal()) {
        return WK_OK;
    }
    load_unicode_locale(self);
    self->history_file = find_history_file(self);
    self->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    wk_log(plugin, WK_INFO,
           "`help` lists the commands, Tab completes, and Ctrl-D stops the server");
    self->running = self->wake >= 0 && start_editor(self);
    return self->running ? WK_OK : wk_fail(plugin, "the console's thread did not start");
}

static void close_console(wk_plugin *plugin)
{
    console *self = plugin->instance;
    if (!self->running) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_signal(&self->answered);
    eventfd_write(self->wake, 1);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    close(self->wake);
}

static void present(wk_plugin *plugin, const char *reply)
{
    console *self = plugin->instance;
    load_unicode_locale(self);
    locale_t outer = uselocale(self->unicode);
    present_reply(plugin, reply);
    uselocale(outer);
}

static wk_status start(wk_plugin *plugin)
{
    console *self = plugin->instance;
    self->plugin = plugin;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->answered, NULL);
    wk_read_settings(plugin, "console", &(wk_layout)WK_LAYOUT(console_settings, settings_fields),
                     &self->settings);
    WK_ADD_PRESENTER(plugin, .name = "text", .present = present, .help = "Lists and tables.");
    return WK_ADD_OPERATOR(plugin, .name = "console", .open = open_console, .poll = answer_request,
                           .during_step = answer_request, .close = close_console,
                           .around_log = make_way_for_log);
}

static void stop(wk_plugin *plugin)
{
    console *self = plugin->instance;
    pthread_cond_destroy(&self->answered);
    pthread_mutex_destroy(&self->lock);
    if (self->unicode) {
        freelocale(self->unicode);
    }
}

WK_PLUGIN(.name = "console", .version = WILDKIN_VERSION, .instance_size = sizeof(console),
          .start = start, .stop = stop, .resident = true);
