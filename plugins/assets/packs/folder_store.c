/* A pack that is a folder. */
#include "packs/store.h"
#include "stated_limits.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wildkin/server/operator.h>

typedef struct folder_store {
    store base;
    const char *top;
    int file;
    uint32_t entries;
    wk_map visited; /* folders, so that a loop of links is walked once */
} folder_store;

static int open_below(const folder_store *self, const char *path)
{
    char whole[PATH_MAX];
    if (snprintf(whole, sizeof whole, "%s/%s", self->top, path) >= (int)sizeof whole) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open(whole, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool names_folder(int parent, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK) {
        return entry->d_type == DT_DIR;
    }
    return fstatat(parent, entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static void list_children(store *base, const char *folder, wk_list *found)
{
    folder_store *self = (folder_store *)base;
    DIR *listing = opendir(wk_format(base->plugin, base->arena, "%s/%s", self->top, folder));
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry && found->count <= MAX_PACK_ENTRIES;
         entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            const char *end = names_folder(dirfd(listing), entry) ? "/" : "";
            add_stored(base, found,
                       wk_format(base->plugin, base->arena, "%s%s%s", folder, entry->d_name, end),
                       0);
        }
    }
    closedir(listing);
}

/* The key under which the folder is now marked as being walked; zero if it already was. */
static uint64_t enter_folder(folder_store *self, const char *folder)
{
    struct stat status;
    wk_plugin *plugin = self->base.plugin;
    if (stat(wk_format(plugin, self->base.arena, "%s/%s", self->top, folder), &status) != 0) {
        return 0;
    }
    uint64_t key = (uint64_t)status.st_dev << 48 ^ status.st_ino;
    if (wk_map_get(plugin, &self->visited, key)) {
        return 0;
    }
    wk_map_set(plugin, &self->visited, key, self);
    return key;
}

static bool walk(folder_store *self, const char *folder, uint32_t depth, wk_list *found)
{
    uint64_t key = enter_folder(self, folder);
    if (!key) {
        return true;
    }
    wk_list children = {0};
    list_children(&self->base, folder, &children);
    wk_keep_time(self->base.plugin);
    self->entries += children.count;
    bool within_limits = self->entries <= MAX_PACK_ENTRIES && depth <= MAX_FOLDER_DEPTH;
    for (uint32_t i = 0; i < children.count && within_limits; i++) {
        const char *path = WK_ITEMS(stored_file, children)[i].path;
        if (has_suffix(path, "/")) {
            within_limits = walk(self, path, depth + 1, found);
        } else if (has_suffix(path, ".json")) {
            add_stored(&self->base, found, path, 0);
        }
    }
    wk_list_free(self->base.plugin, &children);
    wk_map_set(self->base.plugin, &self->visited, key, NULL);
    return within_limits;
}

static bool list_json(store *base, const char *folder, wk_list *found)
{
    return walk((folder_store *)base, folder, 0, found);
}

static int64_t open_file(store *base, const stored_file *file)
{
    folder_store *self = (folder_store *)base;
    struct stat status;
    self->file = open_below(self, file->path);
    if (self->file < 0) {
        base->problem = strerror(errno);
        return -1;
    }
    if (fstat(self->file, &status) != 0 || !S_ISREG(status.st_mode)) {
        base->problem = "it is not a plain file";
        close(self->file);
        return -1;
    }
    return status.st_size;
}

static int64_t read_file(store *base, void *buffer, size_t size)
{
    ssize_t count = TEMP_FAILURE_RETRY(read(((folder_store *)base)->file, buffer, size));
    if (count < 0) {
        base->problem = strerror(errno);
    }
    return count;
}

static void close_file(store *base)
{
    close(((folder_store *)base)->file);
}

static void close_folder(store *base)
{
    wk_map_free(base->plugin, &((folder_store *)base)->visited);
}

store *open_folder_store(wk_plugin *plugin, wk_arena *arena, const char *path)
{
    static const store_methods methods = {list_children, list_json,  open_file,
                                          read_file,     close_file, close_folder};
    folder_store *self = wk_alloc(plugin, arena, sizeof *self);
    self->base = (store){.methods = &methods, .plugin = plugin, .arena = arena};
    self->top = path;
    return &self->base;
}
