/* When the world is saved and loaded: by command, on a timer, at the start and at the end. */
#include "lock.h"
#include "writer.h"

#include <math.h>
#include <unistd.h>
#include <wildkin/server/snapshot.h>
#include <wildkin/server/tool.h>

typedef struct save_settings {
    wk_text file;
    double interval;
} save_settings;

typedef struct saves {
    save_settings settings;
    const char *file; /* NULL when the world has none */
    const char *file_after_fault;
    const char *folder;
    int lock;
    writer writer;
    uint64_t tick_saved;
    uint32_t completed;
    uint32_t failed;
    double pause_seconds;
    bool autosave_wanted;
    uint32_t autosaves_begun;
    uint32_t last_finished; /* these two are numbers of autosaves */
    uint32_t last_in_file;
} saves;

typedef struct file_arguments {
    wk_text file;
} file_arguments;

static const wk_field settings_fields[] = {
    WK_TEXT(save_settings, file, "file", .path = true,
            .help = "The world resumes from this file and is saved to it; none if left out."),
    WK_NUMBER(save_settings, interval, "interval", .fallback = 60, WK_AT_LEAST(0),
              .help = "Simulated seconds between autosaves; 0 saves only on stopping."),
};

static const wk_field file_fields[] = {
    WK_TEXT(file_arguments, file, "file", .path = true, .help = "By default, the world's own."),
};

/* A fault may have damaged the state in ways that nothing shows, so the last good save stays. */
static const char *own_destination(wk_plugin *plugin)
{
    const saves *self = plugin->instance;
    return plugin->clock->faults > 0 ? self->file_after_fault : self->file;
}

static void begin_save(wk_plugin *plugin, const char *path)
{
    saves *self = plugin->instance;
    double start = seconds_now();
    start_writing(&self->writer, plugin, path, wk_snapshot_create(plugin));
    self->pause_seconds = seconds_now() - start;
}

static bool finish_save(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    await_writing(&self->writer);
    self->completed += self->writer.written;
    self->failed += !self->writer.written;
    return self->writer.written;
}

static void finish_autosave(wk_plugin *plugin, wk_level level)
{
    saves *self = plugin->instance;
    const writer *last = &self->writer;
    if (!last->started) {
        return;
    }
    self->last_finished = self->autosaves_begun;
    if (!finish_save(plugin)) {
        wk_log(plugin, WK_ERROR, "cannot save to %s: %s; it keeps its last save", last->path,
               last->trouble.text);
    } else if (last->path == self->file_after_fault) {
        wk_log(plugin, WK_WARNING, "saved to %s: a plugin has faulted, so %s is left as it was",
               last->path, self->file);
    } else {
        self->last_in_file = self->autosaves_begun;
        wk_log(plugin, level, "saved to %s", last->path);
    }
}

/* NULL, with a reason, when the command may not have the file that it names. */
static const char *named_file(wk_plugin *plugin, const file_arguments *given)
{
    const saves *self = plugin->instance;
    if (given->file) {
        return wk_confine(plugin, wk_spelling(plugin, given->file), self->folder);
    }
    if (!self->file) {
        wk_fail(plugin, "name a file, since the setting save.file gives none");
    }
    return self->file;
}

static wk_status run_save(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    saves *self = plugin->instance;
    const char *path = named_file(plugin, arguments);
    if (!path) {
        return WK_FAILED;
    }
    if (locked_by_another(path, self->lock)) {
        return wk_fail(plugin, "cannot save to %s: another server is using it", path);
    }
    path = is_lock_of(path, self->lock) ? own_destination(plugin) : path;
    finish_autosave(plugin, WK_DEBUG);
    begin_save(plugin, path);
    if (!finish_save(plugin)) {
        return wk_fail(plugin, "cannot save to %s: %s", path, self->writer.trouble.text);
    }
    wk_put_string(reply, "file", path);
    wk_put_number(reply, "tick", (double)plugin->clock->tick);
    return WK_OK;
}

static wk_status run_load(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const char *path = named_file(plugin, arguments);
    if (!path) {
        return WK_FAILED;
    }
    finish_autosave(plugin, WK_DEBUG);
    wk_arena *arena = wk_arena_create(plugin);
    wk_list parts = {0};
    problem trouble = {"it holds no save"};
    const char *reason = trouble.text;
    if (read_save(plugin, path, arena, &parts, &trouble) && parts.count > 0) {
        bool accepted = wk_request_restore(plugin, parts.items, parts.count) == WK_OK;
        reason = accepted ? NULL : wk_take_failure(plugin);
    }
    wk_put_string(reply, "file", path);
    wk_status status = reason ? wk_fail(plugin, "cannot load %s: %s", path, reason) : WK_OK;
    wk_list_free(plugin, &parts);
    wk_arena_destroy(plugin, arena);
    return status;
}

static wk_status resume(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    const char *reply;
    if (wk_run_command(plugin, "load", WK_LOCAL, &reply) != WK_OK) {
        return WK_FAILED;
    }
    self->tick_saved = plugin->clock->tick;
    wk_log(plugin, WK_INFO, "resumed from %s at tick %llu", self->file,
           (unsigned long long)self->tick_saved);
    return WK_OK;
}

static wk_status open_world(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    problem trouble;
    if (!self->file) {
        return WK_OK;
    }
    self->lock = lock_save(self->file, &trouble);
    if (self->lock < 0) {
        return wk_fail(plugin, "cannot use %s: %s", self->file, trouble.text);
    }
    if (access(self->file_after_fault, F_OK) == 0) {
        wk_log(plugin, WK_WARNING,
               "%s was saved after a fault: `load` it to go on from there, or "
               "delete it",
               self->file_after_fault);
    }
    return holds_nothing(self->file) ? WK_OK : resume(plugin);
}

static void autosave(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    if (writing_has_finished(&self->writer)) {
        finish_autosave(plugin, WK_DEBUG);
    }
    double elapsed = fabs((double)plugin->clock->tick - (double)self->tick_saved) * WK_TICK_SECONDS;
    bool due = self->settings.interval > 0 && elapsed >= self->settings.interval;
    if (self->file && (due || self->autosave_wanted) && !self->writer.started) {
        self->autosave_wanted = false;
        self->autosaves_begun++;
        self->tick_saved = plugin->clock->tick;
        begin_save(plugin, own_destination(plugin));
    }
}

static wk_status run_autosave_status(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const saves *self = plugin->instance;
    wk_put_number(reply, "finished", self->last_finished);
    wk_put_number(reply, "saved", self->last_in_file);
    return self->file ? WK_OK : wk_fail(plugin, "the setting save.file names no file");
}

static wk_status run_autosave_now(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    saves *self = plugin->instance;
    self->autosave_wanted = true;
    wk_put_number(reply, "number", self->autosaves_begun + 1);
    return run_autosave_status(plugin, arguments, reply);
}

static void close_world(wk_plugin *plugin)
{
    const saves *self = plugin->instance;
    finish_autosave(plugin, WK_DEBUG);
    if (self->file) {
        begin_save(plugin, own_destination(plugin));
        finish_autosave(plugin, WK_INFO);
        if (!self->writer.written) {
            wk_fail(plugin, "the world was not saved");
        }
    }
}

static void report_saves(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const saves *self = plugin->instance;
    wk_put_object(reply, "saves");
    wk_put_number(reply, "completed", self->completed);
    wk_put_number(reply, "failed", self->failed);
    wk_put_number(reply, "last_pause_ms", round(self->pause_seconds * 1e6) / 1e3);
    wk_put_end(reply);
}

static void name_files(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->file = wk_spelling(plugin, self->settings.file);
    self->file_after_fault = wk_format(plugin, plugin->arena, "%s.after-fault", self->file);
    const char *slash = strrchr(self->file, '/');
    self->folder =
        slash ? wk_format(plugin, plugin->arena, "%.*s", (int)(slash - self->file), self->file)
              : ".";
}

static wk_status start(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->lock = -1;
    wk_read_settings(plugin, "save", &(wk_layout)WK_LAYOUT(save_settings, settings_fields),
                     &self->settings);
    if (self->settings.file) {
        name_files(plugin);
    }
    WK_ADD_COMMAND(plugin, .name = "save", .config = WK_LAYOUT(file_arguments, file_fields),
                   .run = run_save, .read_only = true, .help = "Saves the world now.");
    WK_ADD_COMMAND(plugin, .name = "load", .config = WK_LAYOUT(file_arguments, file_fields),
                   .run = run_load, .help = "Replaces the world with a saved one.");
    WK_ADD_COMMAND(plugin, .name = "autosave now", .run = run_autosave_now, .read_only = true,
                   .help = "Has an autosave begin as soon as it can, and gives its number.");
    WK_ADD_COMMAND(plugin, .name = "autosave status", .run = run_autosave_status, .read_only = true,
                   .help = "The last autosave that finished, and the last that reached save.file.");
    WK_ADD_REPORTER(plugin, "stats", report_saves);
    return WK_ADD_OPERATOR(plugin, .name = "save", .open = open_world, .poll = autosave,
                           .close = close_world);
}

static void stop(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    await_writing(&self->writer);
    if (self->lock >= 0) {
        close(self->lock);
    }
}

WK_PLUGIN(.name = "save", .version = WILDKIN_VERSION, .instance_size = sizeof(saves),
          .start = start, .stop = stop, .resident = true);
