/* Hot reload: turns changes of files into commands. It does nothing unless `plugins.watch` is on.
 */
#include "subject.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <support/clock.h>
#include <support/files.h>
#include <unistd.h>
#include <wildkin/server/mods.h>
#include <wildkin/server/operator.h>

#define REST_SECONDS 0.1
#define REVIEW_SECONDS 0.5
#define LOAD "plugin load "

enum { EVENT_BYTES = 16 * 1024 };

typedef struct watcher {
    notifier files;
    bool active;
    wk_list subjects; /* subject * */
    double reviewed;
} watcher;

static void touch(subject *changed)
{
    changed->due = monotonic_seconds() + REST_SECONDS;
}

/* Gives NULL if it was a subject already. */
static subject *want(watcher *self, subject_kind kind, const char *path, const char *command)
{
    for (uint32_t i = 0; i < self->subjects.count; i++) {
        subject *known = pointer_at(&self->subjects, i);
        if (known->kind == kind && strcmp(known->path, path) == 0 &&
            strcmp(known->command, command) == 0) {
            known->wanted = true;
            return NULL;
        }
    }
    subject *added = allocate(sizeof *added);
    *added = (subject){kind, copy_string(path), copy_string(command), .wanted = true};
    pointers_push(&self->subjects, added);
    scan_subject(&self->files, added);
    return added;
}

static void drop(watcher *self, subject *unwanted)
{
    pointers_remove(&self->subjects, unwanted);
    clear_subject(unwanted);
    free(unwanted->path);
    free(unwanted->command);
    free(unwanted);
}

/* A folder counts before it has a manifest, since it may be in the middle of being copied. */
static void look_in_mods_folder(watcher *self, const char *folder, double due)
{
    wk_arena *scratch = arena_create();
    wk_list paths = {0};
    list_folder(scratch, folder, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = pointer_at(&paths, i);
        subject *added =
            looks_like_mod(path) || is_folder(path) ? want(self, SUBJECT_CODE, path, "") : NULL;
        if (added) {
            added->found = true;
            added->due = due;
        }
    }
    list_free(&paths);
    arena_destroy(scratch);
}

/* Brings the subjects into line with the host's plugins and the registry "watch". */
static void review(watcher *self)
{
    wk_plugin *plugin = self->files.plugin;
    wk_list places = {0};
    wk_list_code_places(plugin, &places);
    for (uint32_t i = 0; i < places.count; i++) {
        const wk_place *place = &WK_ITEMS(wk_place, places)[i];
        if (place->kind != WK_PLACE_OF_MODS) {
            want(self, SUBJECT_CODE, place->path, "");
        } else if (want(self, SUBJECT_MODS, place->path, "")) {
            look_in_mods_folder(self, place->path, 0);
        }
    }
    wk_list_free(plugin, &places);
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "watch", i)); i++) {
        want(self, SUBJECT_DATA, entry->name, ((const wk_watch *)entry->descriptor)->command);
    }
    for (uint32_t i = self->subjects.count; i-- > 0;) {
        subject *each = pointer_at(&self->subjects, i);
        if (!each->wanted && !(each->found && access(each->path, F_OK) == 0)) {
            drop(self, each);
            continue;
        }
        each->wanted = false;
        if (each->due == 0 && has_moved(&self->files, each)) {
            touch(each);
        }
    }
    self->reviewed = monotonic_seconds();
}

/* When the kernel's queue has overflowed, only a fresh look tells what has changed. */
static void notice(watcher *self, const struct inotify_event *event)
{
    for (uint32_t i = 0; i < self->subjects.count; i++) {
        subject *each = pointer_at(&self->subjects, i);
        uint64_t before = each->fingerprint;
        bool lost = event->mask & IN_Q_OVERFLOW;
        if (lost) {
            scan_subject(&self->files, each);
        }
        if (lost ? each->kind == SUBJECT_MODS || each->fingerprint != before
                 : is_touched_by(each, event)) {
            touch(each);
        }
    }
}

static void read_events(watcher *self)
{
    alignas(struct inotify_event) char bytes[EVENT_BYTES];
    ssize_t length;
    while ((length = read(self->files.descriptor, bytes, sizeof bytes)) > 0) {
        for (const char *at = bytes; at < bytes + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            notice(self, event);
            at += sizeof *event + event->len;
        }
    }
}

/* The path by which to load it, or NULL: what the operator has disabled stays so. */
static const char *path_to_load(wk_plugin *plugin, const char *path)
{
    const char *chosen = looks_like_mod(path) && access(path, F_OK) == 0 ? path : NULL;
    wk_list places = {0};
    wk_list_code_places(plugin, &places);
    for (uint32_t i = 0; i < places.count; i++) {
        const wk_place *place = &WK_ITEMS(wk_place, places)[i];
        if (place->kind != WK_PLACE_OF_MODS && same_file(place->path, path)) {
            chosen = place->kind == WK_PLACE_OF_DISABLED ? NULL : place->path;
        }
    }
    wk_list_free(plugin, &places);
    return chosen;
}

static void add_command(watcher *self, const subject *changed, wk_list *lines)
{
    buffer line = {0};
    const char *path =
        changed->kind == SUBJECT_CODE ? path_to_load(self->files.plugin, changed->path) : NULL;
    buffer_add(&line, path ? LOAD "\"" : changed->command);
    for (; path && *path; path++) {
        buffer_format(&line, "%s%c%s", strchr("\"\\", *path) ? "\\" : "", *path,
                      path[1] ? "" : "\"");
    }
    bool known = line.length == 0;
    for (uint32_t i = 0; i < lines->count; i++) {
        known |= strcmp(pointer_at(lines, i), buffer_text(&line)) == 0;
    }
    if (known) {
        buffer_free(&line);
    } else {
        pointers_push(lines, line.bytes);
    }
}

static void run_line(wk_plugin *plugin, const char *line)
{
    const char *reply;
    if (wk_run_command(plugin, line, WK_LOCAL, &reply) != WK_OK) {
        wk_log(plugin, WK_ERROR, "a changed file was not taken up: %s", wk_take_failure(plugin));
    } else if (strncmp(line, LOAD, strlen(LOAD)) != 0) { /* a load logs itself */
        wk_log(plugin, WK_INFO, "a changed file was taken up by %s", line);
    }
}

/* The commands are gathered first, as each of them changes the subjects. */
static void run_due(watcher *self, double now)
{
    wk_list lines = {0};
    for (uint32_t i = 0; i < self->subjects.count; i++) {
        subject *each = pointer_at(&self->subjects, i);
        if (each->due == 0 || each->due > now) {
            continue;
        }
        each->due = 0;
        scan_subject(&self->files, each);
        if (each->kind == SUBJECT_MODS) {
            look_in_mods_folder(self, each->path, monotonic_seconds() + REST_SECONDS);
        } else {
            add_command(self, each, &lines);
        }
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        run_line(self->files.plugin, pointer_at(&lines, i));
        free(pointer_at(&lines, i));
    }
    list_free(&lines);
}

static void poll_files(wk_plugin *plugin)
{
    watcher *self = plugin->instance;
    if (self->active) {
        read_events(self);
        if (monotonic_seconds() > self->reviewed + REVIEW_SECONDS) {
            review(self);
        }
        run_due(self, monotonic_seconds());
    }
}

static void catch_up(wk_plugin *plugin)
{
    watcher *self = plugin->instance;
    if (self->active) {
        read_events(self);
        review(self);
        run_due(self, INFINITY);
    }
}

static wk_status begin_watching(wk_plugin *plugin)
{
    watcher *self = plugin->instance;
    wk_list places = {0};
    if (wk_list_code_places(plugin, &places)) {
        self->files = (notifier){plugin, inotify_init1(IN_NONBLOCK | IN_CLOEXEC), false};
        self->active = self->files.descriptor >= 0;
        if (self->active) {
            review(self);
        } else {
            warn_of_limits(&self->files, "any files");
        }
    }
    wk_list_free(plugin, &places);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_OPERATOR(plugin, .name = "watcher", .help = "Takes up changed mods and packs.",
                           .open = begin_watching, .poll = poll_files, .catch_up = catch_up);
}

static wk_status ready(wk_plugin *plugin)
{
    watcher *self = plugin->instance;
    if (self->active) {
        review(self);
    }
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    watcher *self = plugin->instance;
    while (self->subjects.count > 0) {
        drop(self, pointer_at(&self->subjects, 0));
    }
    list_free(&self->subjects);
    if (self->active) {
        close(self->files.descriptor);
    }
}

WK_PLUGIN(.name = "watcher", .version = WILDKIN_VERSION, .instance_size = sizeof(watcher),
          .start = start, .ready = ready, .stop = stop, .resident = true);
