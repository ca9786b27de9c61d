/* Folders are watched, never files, since most writers replace a file rather than write into it.
 * What a change means is decided when it comes, so a watch that nobody wants any more is harmless.
 */
#include "watcher.h"

#include "commands/commands.h"
#include "registry.h"
#include "roster.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#define REST_SECONDS 0.1
#define REFRESH_SECONDS 0.5
#define LOAD "plugin load "

enum {
    WRITTEN = IN_CLOSE_WRITE | IN_MOVED_TO,
    REMOVED = IN_DELETE | IN_MOVED_FROM,
    EVENT_BYTES = 16 * 1024
};

typedef struct watched_folder {
    bool with_subfolders;
    char path[]; /* with no links in it */
} watched_folder;

typedef struct pending_command {
    char *line;
    double due;
} pending_command;

typedef struct watcher {
    wk_host *host;
    int events;
    wk_map folders;  /* watched_folder *, by watch descriptor */
    wk_list pending; /* pending_command */
    double refreshed;
    bool warned;
} watcher;

static void schedule(watcher *self, const char *line)
{
    pending_command *command = NULL;
    for (uint32_t i = 0; i < self->pending.count; i++) {
        pending_command *other = &WK_ITEMS(pending_command, self->pending)[i];
        command = strcmp(other->line, line) == 0 ? other : command;
    }
    if (!command) {
        command = list_push(&self->pending, sizeof *command);
        command->line = copy_string(line);
    }
    command->due = monotonic_seconds() + REST_SECONDS;
}

static void schedule_load(watcher *self, const char *path)
{
    buffer line = {0};
    buffer_add(&line, LOAD "\"");
    for (; *path; path++) {
        buffer_format(&line, "%s%c", strchr("\"\\", *path) ? "\\" : "", *path);
    }
    buffer_add(&line, "\"");
    schedule(self, line.bytes);
    buffer_free(&line);
}

/* The path by which the host knows this file as a plugin's, or NULL. What the operator has disabled
 * stays so, and is `unwanted`. */
static const char *known_plugin_path(const wk_host *host, const char *path, bool *unwanted)
{
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const library *code = ((hosted_plugin *)pointer_at(&host->generation->plugins, i))->library;
        if (code && same_file(code->path, path)) {
            return code->path;
        }
    }
    for (uint32_t i = 0; i < host->absent.count; i++) {
        const absent_plugin *absent = &WK_ITEMS(absent_plugin, host->absent)[i];
        if (same_file(absent->path, path)) {
            *unwanted = strcmp(absent->status, "disabled") == 0;
            return strcmp(absent->status, "unloaded") == 0 ? NULL : absent->path;
        }
    }
    return NULL;
}

static void notice_plugin(watcher *self, const char *path)
{
    bool unwanted = false;
    const char *known = known_plugin_path(self->host, path, &unwanted);
    bool found = is_plugin_name(basename(path)) && is_in_mods_folder(self->host, path);
    if (!unwanted && (known || found)) {
        schedule_load(self, known ? known : path);
    }
}

/* A NULL path stands for any. */
static void notice_data(watcher *self, const char *path)
{
    const wk_list *watches = registry_entries(self->host->generation, "watch");
    for (uint32_t i = 0; i < watches->count; i++) {
        const wk_watch *watch = ((const wk_entry *)pointer_at(watches, i))->descriptor;
        char root[PATH_MAX];
        size_t length = realpath(watch->name, root) ? strlen(root) : 0;
        if (!path || (length && strncmp(path, root, length) == 0 && strchr("/", path[length]))) {
            schedule(self, watch->command);
        }
    }
}

static void warn_once(watcher *self, const char *what)
{
    if (!self->warned) {
        host_log(self->host, WK_WARNING, "cannot watch %s: %s; see the limits in fs.inotify", what,
                 strerror(errno));
    }
    self->warned = true;
}

/* True if this watches more than before. */
static bool watch_folder(watcher *self, const char *path, bool with_subfolders)
{
    int descriptor =
        inotify_add_watch(self->events, path, WRITTEN | REMOVED | IN_CREATE | IN_ONLYDIR);
    if (descriptor < 0) {
        if (errno == ENOSPC) {
            warn_once(self, path);
        }
        return false;
    }
    watched_folder *before = map_get(&self->folders, (uint64_t)descriptor);
    if (before && strcmp(before->path, path) == 0 && before->with_subfolders >= with_subfolders) {
        return false;
    }
    free(before);
    watched_folder *folder = allocate(sizeof *folder + strlen(path) + 1);
    folder->with_subfolders = with_subfolders;
    strcpy(folder->path, path);
    map_set(&self->folders, (uint64_t)descriptor, folder);
    return true;
}

static bool watch_tree(watcher *self, const char *root)
{
    if (!watch_folder(self, root, true)) {
        return false;
    }
    FTS *walk =
        fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    if (!walk) {
        return true;
    }
    for (FTSENT *item = fts_read(walk); item; item = fts_read(walk)) {
        if (item->fts_info == FTS_D && item->fts_level > 0 && item->fts_name[0] == '.') {
            fts_set(walk, item, FTS_SKIP);
        } else if (item->fts_info == FTS_D) {
            watch_folder(self, item->fts_path, true);
        }
    }
    fts_close(walk);
    return true;
}

/* A folder with all below it, or a file. True if it has appeared since the last look. */
static bool watch_path(watcher *self, const char *path)
{
    char real[PATH_MAX];
    if (!realpath(path, real)) {
        return false;
    }
    DIR *folder = opendir(real);
    if (folder) {
        closedir(folder);
        return watch_tree(self, real) && self->refreshed > 0;
    }
    *strrchr(real, '/') = '\0';
    return watch_folder(self, *real ? real : "/", false) && self->refreshed > 0;
}

/* A build folder may be deleted and made again, with its plugins in it before we look. */
static void watch_mods_folder(watcher *self, const char *path)
{
    char real[PATH_MAX];
    bool appeared = realpath(path, real) && watch_folder(self, real, false) && self->refreshed > 0;
    DIR *folder = appeared ? opendir(real) : NULL;
    if (!folder) {
        return;
    }
    for (struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        buffer whole = {0};
        buffer_format(&whole, "%s/%s", real, file->d_name);
        notice_plugin(self, whole.bytes);
        buffer_free(&whole);
    }
    closedir(folder);
}

static void watch_plugin_file(watcher *self, const char *path, bool was_just_loaded)
{
    if (watch_path(self, path) && !was_just_loaded) {
        notice_plugin(self, path);
    }
}

static void refresh(watcher *self, bool after_change)
{
    const wk_host *host = self->host;
    for (uint32_t i = 0; i < host->plugins.folders.count; i++) {
        watch_mods_folder(self, host_text(host, WK_ITEMS(wk_text, host->plugins.folders)[i]));
    }
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const library *code = ((hosted_plugin *)pointer_at(&host->generation->plugins, i))->library;
        if (code) {
            watch_plugin_file(self, code->path, after_change);
        }
    }
    for (uint32_t i = 0; i < host->absent.count; i++) {
        watch_plugin_file(self, WK_ITEMS(absent_plugin, host->absent)[i].path, after_change);
    }
    const wk_list *watches = registry_entries(host->generation, "watch");
    for (uint32_t i = 0; i < watches->count; i++) {
        const wk_watch *watch = ((const wk_entry *)pointer_at(watches, i))->descriptor;
        if (watch_path(self, watch->name) && !after_change) {
            schedule(self, watch->command);
        }
    }
    self->refreshed = monotonic_seconds();
}

void watcher_refresh(wk_host *host)
{
    if (host->plugins.watch && !host->parent && !host->watcher) {
        host->watcher = allocate(sizeof(watcher));
        host->watcher->host = host;
        host->watcher->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        if (host->watcher->events < 0) {
            warn_once(host->watcher, "any files");
        }
    }
    if (host->watcher) {
        refresh(host->watcher, true);
    }
}

static bool is_editors_scratch(const char *name)
{
    return name[0] == '.' || name[0] == '#' || name[strlen(name) - 1] == '~';
}

static void notice_file(watcher *self, const watched_folder *folder,
                        const struct inotify_event *event)
{
    buffer path = {0};
    buffer_format(&path, "%s/%s", folder->path, event->name);
    bool is_folder = event->mask & IN_ISDIR;
    if (is_folder && folder->with_subfolders) {
        watch_tree(self, path.bytes);
    }
    /* A new file is still to be written; a new link is not. */
    bool is_new_link = (event->mask & IN_CREATE) && readlink(path.bytes, &(char){0}, 1) > 0;
    if (!is_folder && ((event->mask & WRITTEN) || is_new_link)) {
        notice_plugin(self, path.bytes);
    }
    if (is_folder || is_new_link || (event->mask & (WRITTEN | REMOVED))) {
        notice_data(self, path.bytes);
    }
    buffer_free(&path);
}

static void notice(watcher *self, const struct inotify_event *event)
{
    watched_folder *folder = map_get(&self->folders, (uint64_t)event->wd);
    if (event->mask & IN_Q_OVERFLOW) {
        notice_data(self, NULL);
    } else if (event->mask & IN_IGNORED) {
        map_set(&self->folders, (uint64_t)event->wd, NULL);
        free(folder);
    } else if (folder && event->len > 0 && !is_editors_scratch(event->name)) {
        notice_file(self, folder, event);
    }
}

static void read_events(watcher *self)
{
    alignas(struct inotify_event) char bytes[EVENT_BYTES];
    ssize_t length;
    while ((length = read(self->events, bytes, sizeof bytes)) > 0) {
        for (const char *at = bytes; at < bytes + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            notice(self, event);
            at += sizeof *event + event->len;
        }
    }
}

static void run_due(watcher *self, double now)
{
    for (uint32_t i = 0; i < self->pending.count;) {
        pending_command command = WK_ITEMS(pending_command, self->pending)[i];
        if (command.due > now) {
            i++;
            continue;
        }
        wk_list_remove(&self->pending, sizeof command, i);
        if (!command_run(self->host, command.line, NULL).ok) {
            host_log(self->host, WK_ERROR, "a changed file was not taken up: %s",
                     buffer_text(&self->host->failure));
        } else if (strncmp(command.line, LOAD, strlen(LOAD)) != 0) { /* a load logs itself */
            host_log(self->host, WK_INFO, "a changed file was taken up by %s", command.line);
        }
        free(command.line);
    }
}

void watcher_poll(wk_host *host)
{
    watcher *self = host->watcher;
    if (!self) {
        return;
    }
    read_events(self);
    if (monotonic_seconds() > self->refreshed + REFRESH_SECONDS) {
        refresh(self, false);
    }
    run_due(self, monotonic_seconds());
}

void watcher_catch_up(wk_host *host)
{
    if (host->watcher) {
        read_events(host->watcher);
        refresh(host->watcher, false);
        run_due(host->watcher, INFINITY);
    }
}

void watcher_close(wk_host *host)
{
    watcher *self = host->watcher;
    if (!self) {
        return;
    }
    for (uint32_t i = 0; i < self->folders.capacity; i++) {
        free(self->folders.pairs[i].value);
    }
    for (uint32_t i = 0; i < self->pending.count; i++) {
        free(WK_ITEMS(pending_command, self->pending)[i].line);
    }
    map_free(&self->folders);
    list_free(&self->pending);
    close(self->events);
    free(self);
}
