/* When the world is saved and loaded: by command, on a timer, at the start and at the end. */
#include "about.h"
#include "lock.h"
#include "writer.h"

#include <errno.h>
#include <math.h>
#include <support/clock.h>
#include <support/files.h>
#include <unistd.h>
#include <wildkin/save.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>

enum { GLANCE_MICROSECONDS = 500 };

typedef struct save_settings {
    wk_text file;
    double interval;
    int32_t keep;
    double keep_every;
} save_settings;

typedef struct saves {
    wk_saves service;
    save_settings settings;
    const char *file; /* NULL when the world has none */
    const char *folder;
    save_lock lock;
    bool running; /* the start has succeeded, so the file may be written */
    writer writer;
    bool awaiting; /* a command will deal with the outcome of what is being written */
    world_id world;
    world_id incoming; /* of the save that is being loaded */
    uint32_t faults_at_start_of_save;
    uint32_t faults_in_file;
    double next_generation; /* in real time */

    uint64_t tick_in_writing;
    uint64_t tick_saved;
    uint64_t tick_polled;
    double time_checked;  /* when it was last saved, or found unchanged */
    uint64_t paused_hash; /* of what the file holds; zero if not known */
    bool autosave_wanted;
    uint32_t autosaves_begun;
    uint32_t last_finished; /* these two are numbers of autosaves */
    uint32_t last_in_file;

    uint32_t completed;
    uint32_t failed;
    double pause_seconds;
} saves;

typedef struct file_arguments {
    wk_text file;
} file_arguments;

static const wk_field settings_fields[] = {
    WK_TEXT(save_settings, file, "file", .path = true,
            .help = "The world resumes from this file and is saved to it; none if left out."),
    WK_NUMBER(save_settings, interval, "interval", .fallback = 60, WK_AT_LEAST(0),
              .help = "Seconds between autosaves, simulated or, while paused, real. 0 saves only "
                      "on stopping."),
    WK_INT(save_settings, keep, "keep", .fallback = 5, WK_BETWEEN(0, 1000),
           .help = "How many earlier saves to keep, as FILE.earlier-1 and so on."),
    WK_NUMBER(save_settings, keep_every, "keep_every", .fallback = 900, WK_AT_LEAST(0),
              .help = "Real seconds between the autosaves that are kept as earlier saves."),
};

static const wk_field file_fields[] = {
    WK_TEXT(file_arguments, file, "file", .path = true, .help = "By default, the world's own."),
};

static void begin_save(wk_plugin *plugin, const save_lock *lock, bool by_command)
{
    saves *self = plugin->instance;
    double start = monotonic_seconds();
    save_job job = {plugin, lock->path.text, .about = describe_world(plugin, &self->world),
                    .own = lock == &self->lock};
    job.snapshot = wk_snapshot_create(plugin);
    self->tick_in_writing = plugin->clock->tick;
    job.generations = by_command || start >= self->next_generation ? self->settings.keep : 0;
    if (job.own) {
        /* A fault may have damaged the state in ways that nothing shows. */
        job.after_fault = plugin->clock->faults > self->faults_in_file;
        self->faults_at_start_of_save = plugin->clock->faults;
        self->paused_hash = 0;
    }
    start_writing(&self->writer, &job);
    self->pause_seconds = monotonic_seconds() - start;
}

/* The writer has a snapshot of its own, so a server ticks on meanwhile. */
static void keep_time_while_writing(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->awaiting = true;
    while (self->writer.started && !writing_has_finished(&self->writer) && wk_keep_time(plugin)) {
        usleep(GLANCE_MICROSECONDS);
    }
    self->awaiting = false;
}

static bool finish_save(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    const writer *last = &self->writer;
    keep_time_while_writing(plugin);
    await_writing(&self->writer);
    self->completed += last->written;
    self->failed += !last->written;
    if (!last->written) {
        self->paused_hash = 0;
        return false;
    }
    if (*last->aside.text) {
        wk_log(plugin, last->job.after_fault ? WK_WARNING : WK_INFO, "%s is kept as %s",
               last->job.after_fault ? "the last save from before the fault" : "the former save",
               last->aside.text);
    }
    if (last->job.own) {
        renew_lock(&self->lock);
        self->faults_in_file = self->faults_at_start_of_save;
    }
    if (last->job.own && last->kept_former) {
        self->next_generation = monotonic_seconds() + self->settings.keep_every;
    }
    return true;
}

static void finish_autosave(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    if (!self->writer.started) {
        return;
    }
    self->last_finished = self->autosaves_begun;
    if (finish_save(plugin)) {
        self->last_in_file = self->autosaves_begun;
        wk_log(plugin, WK_DEBUG, "saved to %s", self->file);
    } else {
        wk_log(plugin, WK_ERROR, "cannot save to %s: %s; it keeps its last save", self->file,
               self->writer.trouble.text);
    }
}

static void begin_autosave(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->autosave_wanted = false;
    self->autosaves_begun++;
    self->tick_saved = plugin->clock->tick;
    self->time_checked = monotonic_seconds();
    begin_save(plugin, &self->lock, false);
}

/* It runs before every tick, and so also in the course of a long `step`. */
static void autosave_if_due(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    if (!self->awaiting && writing_has_finished(&self->writer)) {
        finish_autosave(plugin);
    }
    double elapsed = fabs((double)plugin->clock->tick - (double)self->tick_saved) * WK_TICK_SECONDS;
    bool due = self->settings.interval > 0 && elapsed >= self->settings.interval;
    if (self->running && (due || self->autosave_wanted) && !self->writer.started) {
        begin_autosave(plugin);
    }
}

/* The hash finds every change to a paused world, those of an embedding program's calls too. */
static void poll_saves(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    bool paused = plugin->clock->tick == self->tick_polled;
    self->tick_polled = plugin->clock->tick;
    autosave_if_due(plugin);
    if (!self->running || !paused || self->writer.started || self->settings.interval == 0 ||
        monotonic_seconds() < self->time_checked + self->settings.interval) {
        return;
    }
    uint64_t hash = wk_state_hash(plugin);
    self->time_checked = monotonic_seconds();
    if (hash != self->paused_hash) {
        begin_autosave(plugin);
        self->paused_hash = hash;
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

static wk_status save_now(wk_plugin *plugin, const char *path, bool by_command)
{
    saves *self = plugin->instance;
    finish_autosave(plugin);
    bool own = self->lock.held && (path == self->file || is_lock_of(&self->lock, path));
    save_lock other = {0};
    bool saved = own || lock_save(&other, path, &self->writer.trouble);
    if (saved) {
        begin_save(plugin, own ? &self->lock : &other, by_command);
        saved = finish_save(plugin);
    }
    unlock_save(&other);
    return saved ? WK_OK
                 : wk_fail(plugin, "cannot save to %s: %s", path, self->writer.trouble.text);
}

static wk_status run_save(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const saves *self = plugin->instance;
    const char *path = named_file(plugin, arguments);
    if (!path || save_now(plugin, path, true) != WK_OK) {
        return WK_FAILED;
    }
    wk_put_string(reply, "file", path);
    wk_put_number(reply, "tick", (double)self->tick_in_writing);
    return WK_OK;
}

static wk_status run_load(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    saves *self = plugin->instance;
    const char *path = named_file(plugin, arguments);
    if (!path) {
        return WK_FAILED;
    }
    finish_autosave(plugin);
    saved_world saved = {0};
    problem trouble;
    bool accepted = read_save(path, &saved, &trouble) &&
                    (wk_request_restore(plugin, saved.parts.items, saved.parts.count) == WK_OK ||
                     complain(&trouble, "%s", wk_take_failure(plugin)));
    if (accepted) {
        report_differences(plugin, path, &saved);
        self->incoming = world_id_of(&saved);
    }
    free_saved_world(&saved);
    wk_put_string(reply, "file", path);
    return accepted ? WK_OK : wk_fail(plugin, "cannot load %s: %s", path, trouble.text);
}

static wk_status resume(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    const char *reply;
    if (wk_run_command(plugin, "load", WK_LOCAL, &reply) != WK_OK) {
        file_name earlier = name_beside(self->lock.path.text, ".earlier-1");
        return is_file(earlier.text)
                   ? wk_fail(plugin, "%s; to go back to the save before it, copy %s over it",
                             wk_take_failure(plugin), earlier.text)
                   : WK_FAILED;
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
    make_parent_folders(self->file, 0777); /* if it fails, so does the lock, with the reason */
    if (!lock_save(&self->lock, self->file, &trouble)) {
        return wk_fail(plugin, "cannot use %s: %s", self->file, trouble.text);
    }
    /* Release 1.0 saved there after a fault. */
    file_name later = name_beside(self->file, ".after-fault");
    if (is_file(later.text)) {
        wk_log(plugin, WK_WARNING,
               "%s was saved after a fault: `load` it to go on from there, or delete it",
               later.text);
    }
    return access(self->file, F_OK) != 0 && errno == ENOENT ? WK_OK : resume(plugin);
}

static void begin_running(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->running = self->file != NULL;
    self->tick_polled = UINT64_MAX;
    self->time_checked = monotonic_seconds();
}

static void close_world(wk_plugin *plugin)
{
    const saves *self = plugin->instance;
    if (self->running && save_now(plugin, self->file, false) == WK_OK) {
        wk_log(plugin, WK_INFO, "saved to %s", self->file);
    }
}

static const char *file_of(const wk_saves *service)
{
    return ((const saves *)service)->file;
}

static uint32_t request_autosave(wk_saves *service)
{
    saves *self = (saves *)service;
    self->autosave_wanted = true;
    return self->file ? self->autosaves_begun + 1 : 0;
}

static wk_save_state state_of_autosave(const wk_saves *service, uint32_t number)
{
    const saves *self = (const saves *)service;
    if (number > 0 && self->last_in_file >= number) {
        return WK_SAVE_DONE;
    }
    return self->last_finished >= number ? WK_SAVE_FAILED : WK_SAVE_PENDING;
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
    wk_put_number(reply, "number", request_autosave(plugin->instance));
    autosave_if_due(plugin);
    return run_autosave_status(plugin, arguments, reply);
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
    const char *slash = strrchr(self->file, '/');
    self->folder =
        slash ? wk_format(plugin, plugin->arena, "%.*s", (int)(slash - self->file), self->file)
              : ".";
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_saves_table table = {file_of, request_autosave, state_of_autosave};
    saves *self = plugin->instance;
    self->service.table = &table;
    self->world = new_world_id();
    wk_read_settings(plugin, "save", &(wk_layout)WK_LAYOUT(save_settings, settings_fields),
                     &self->settings);
    if (self->settings.file) {
        name_files(plugin);
    }
    WK_ADD_COMMAND(plugin, .name = "save", .config = WK_LAYOUT(file_arguments, file_fields),
                   .run = run_save, .read_only = true, .traits = WK_COMMAND_SLOW,
                   .help = "Saves the world now.");
    WK_ADD_COMMAND(plugin, .name = "load", .config = WK_LAYOUT(file_arguments, file_fields),
                   .run = run_load, .help = "Replaces the world with a saved one.");
    WK_ADD_COMMAND(plugin, .name = "autosave now", .run = run_autosave_now, .read_only = true,
                   .help = "Has an autosave begin as soon as it can, and gives its number.");
    WK_ADD_COMMAND(plugin, .name = "autosave status", .run = run_autosave_status, .read_only = true,
                   .help = "The last autosave that finished, and the last that reached save.file.");
    WK_ADD_REPORTER(plugin, "stats", report_saves);
    if (self->file) {
        WK_ADD_OBSERVER(plugin, .name = "save", .before_tick = autosave_if_due);
    }
    WK_ADD_OPERATOR(plugin, .name = "save", .open = open_world, .started = begin_running,
                    .poll = poll_saves, .during_step = poll_saves, .close = close_world);
    return wk_offer(plugin, "save", 1, &self->service);
}

static wk_status ready(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    self->paused_hash = 0; /* the hash leaves out the settings that define the world */
    if (plugin->change == WK_CHANGE_RESTORE) {
        self->world = *self->incoming.text ? self->incoming : self->world;
        self->incoming = (world_id){""};
        self->next_generation = 0;
    }
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    saves *self = plugin->instance;
    await_writing(&self->writer);
    unlock_save(&self->lock);
}

WK_PLUGIN(.name = "save", .version = WILDKIN_VERSION, .instance_size = sizeof(saves),
          .start = start, .ready = ready, .stop = stop, .resident = true);
