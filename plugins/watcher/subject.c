#include "subject.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define ANY_NAME ""

enum {
    WRITTEN = IN_CLOSE_WRITE | IN_MOVED_TO,
    REMOVED = IN_DELETE | IN_MOVED_FROM,
    MOST_LINKS = 40 /* as many as the kernel follows */
};

static const char *const parts_of_mod[] = {"manifest.json", "defaults.ini", "plugins", "Server"};

void warn_of_limits(notifier *files, const char *what)
{
    if (!files->warned) {
        wk_log(files->plugin, WK_WARNING, "cannot watch %s: %s; see the limits in fs.inotify", what,
               strerror(errno));
    }
    files->warned = true;
}

static int watch_folder(notifier *files, const char *path)
{
    int watch =
        inotify_add_watch(files->descriptor, path, WRITTEN | REMOVED | IN_CREATE | IN_ONLYDIR);
    if (watch < 0 && errno == ENOSPC) {
        warn_of_limits(files, path);
    }
    return watch;
}

static uint64_t interest_in(int watch, const char *name)
{
    return XXH3_64bits_withSeed(name, strlen(name), (uint64_t)watch);
}

static void folder_of(const char *path, char folder[PATH_MAX])
{
    const char *name = basename(path);
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
}

/* An interest's value is the folder that holds the name, for telling new links from new files. */
static void take_interest(notifier *files, subject *scanned, const char *folder, const char *name)
{
    int watch = watch_folder(files, folder);
    uint64_t key = interest_in(watch, name);
    if (watch >= 0 && !map_get(&scanned->interests, key)) {
        map_set(&scanned->interests, key, arena_string(scanned->folders, folder));
    }
}

/* Each link on the way to a file may be pointed elsewhere, and the file itself replaced. */
static void follow_links(notifier *files, subject *scanned, const char *start)
{
    char path[2 * PATH_MAX];
    char target[PATH_MAX];
    char folder[PATH_MAX];
    snprintf(path, sizeof path, "%s", start);
    for (int links = 0; links < MOST_LINKS; links++) {
        folder_of(path, folder);
        take_interest(files, scanned, folder, *basename(path) ? basename(path) : ".");
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length <= 0) {
            return;
        }
        target[length] = '\0';
        snprintf(path, sizeof path, "%s/%s", *target == '/' ? "" : folder, target);
    }
}

static void add_to_fingerprint(subject *scanned, const struct stat *facts)
{
    int64_t marks[] = {(int64_t)facts->st_ino, facts->st_size, facts->st_ctim.tv_sec,
                       facts->st_ctim.tv_nsec};
    scanned->fingerprint += XXH3_64bits(marks, sizeof marks);
}

static void scan_tree(notifier *files, subject *scanned, const char *root)
{
    follow_links(files, scanned, root);
    FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk) {
        return;
    }
    for (FTSENT *item = fts_read(walk); item; item = fts_read(walk)) {
        if (item->fts_level > 0 && item->fts_name[0] == '.') {
            fts_set(walk, item, FTS_SKIP);
            continue;
        }
        if (item->fts_info == FTS_D) {
            take_interest(files, scanned, item->fts_path, ANY_NAME);
        } else if (item->fts_info == FTS_F) {
            add_to_fingerprint(scanned, item->fts_statp);
        }
        if (readlink(item->fts_path, &(char){0}, 1) > 0) {
            follow_links(files, scanned, item->fts_path);
        }
    }
    fts_close(walk);
}

/* A mod's folder may hold its sources and its build too. Without a manifest it is no mod yet. */
static void scan_mod_folder(notifier *files, subject *scanned)
{
    size_t count = looks_like_mod(scanned->path) ? WK_COUNT(parts_of_mod) : 1;
    for (size_t i = 0; i < count; i++) {
        scan_tree(files, scanned,
                  arena_format(scanned->folders, "%s/%s", scanned->path, parts_of_mod[i]));
    }
}

static int find_anchor(notifier *files, const subject *scanned)
{
    char real[PATH_MAX];
    char folder[PATH_MAX];
    if (!realpath(scanned->path, real)) {
        return -1;
    }
    folder_of(real, folder);
    return watch_folder(files, is_folder(real) ? real : folder);
}

void clear_subject(subject *scanned)
{
    map_free(&scanned->interests);
    if (scanned->folders) {
        arena_destroy(scanned->folders);
    }
}

void scan_subject(notifier *files, subject *scanned)
{
    clear_subject(scanned);
    scanned->folders = arena_create();
    scanned->fingerprint = 0;
    scanned->anchor = find_anchor(files, scanned);
    scanned->is_tree = is_folder(scanned->path);
    follow_links(files, scanned, scanned->path);
    if (scanned->kind == SUBJECT_MODS) {
        take_interest(files, scanned, scanned->path, ANY_NAME);
    } else if (scanned->kind == SUBJECT_CODE && scanned->is_tree) {
        scan_mod_folder(files, scanned);
    } else {
        scan_tree(files, scanned, scanned->path);
    }
}

bool has_moved(notifier *files, const subject *scanned)
{
    int anchor = find_anchor(files, scanned);
    return anchor >= 0 && anchor != scanned->anchor;
}

static bool is_editors_scratch(const char *name)
{
    return name[0] == '.' || name[0] == '#' || name[strlen(name) - 1] == '~';
}

static bool is_link(const char *folder, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return readlink(path, &(char){0}, 1) > 0;
}

bool is_touched_by(const subject *scanned, const struct inotify_event *event)
{
    if (event->len == 0) {
        return false;
    }
    const char *folder = map_get(&scanned->interests, interest_in(event->wd, event->name));
    if (!folder && !is_editors_scratch(event->name)) {
        folder = map_get(&scanned->interests, interest_in(event->wd, ANY_NAME));
    }
    if (!folder) {
        return false;
    }
    /* Linkers delete before they write. A new file is still to be written; a new link is not. */
    if (event->mask & REMOVED) {
        return scanned->kind == SUBJECT_DATA || (scanned->kind == SUBJECT_CODE && scanned->is_tree);
    }
    return (event->mask & (WRITTEN | IN_ISDIR)) || is_link(folder, event->name);
}
