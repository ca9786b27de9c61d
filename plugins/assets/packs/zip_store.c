/* A pack that is a zip or jar. Only the entries that are asked for are ever inflated. */
#include "packs/store.h"
#include "stated_limits.h"
#include "text.h"

#include <zip.h>

typedef struct zip_store {
    store base;
    zip_t *archive;
    zip_file_t *file;
    wk_list
        entries; /* stored_file: the JSON and language files, which is all that a pack is to us */
} zip_store;

/* The name with plain separators; NULL if it is hidden or climbs out of the archive. */
static const char *clean_name(store *base, const char *written)
{
    char *name = copy_text(base->plugin, base->arena, written, strlen(written));
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    while (name[0] == '/' || after_prefix(name, "./")) {
        name++;
    }
    return name[0] == '.' || strstr(name, "/.") ? NULL : name;
}

static void list_children(store *base, const char *folder, wk_list *found)
{
    const zip_store *self = (const zip_store *)base;
    wk_map listed = {0};
    for (uint32_t i = 0; i < self->entries.count; i++) {
        stored_file *entry = &WK_ITEMS(stored_file, self->entries)[i];
        const char *rest = after_prefix(entry->path, folder);
        if (!rest) {
            continue;
        }
        size_t length = (size_t)(strchrnul(rest, '/') - entry->path);
        length += entry->path[length] == '/';
        /* A folder's entries mostly lie together, which spares a copy for each. */
        const char *last = found->count ? WK_ITEMS(stored_file, *found)[found->count - 1].path : "";
        if (strncmp(last, entry->path, length) == 0 && !last[length]) {
            continue;
        }
        const char *child = copy_text(base->plugin, base->arena, entry->path, length);
        if (!wk_map_get(base->plugin, &listed, hash_word(0, child))) {
            wk_map_set(base->plugin, &listed, hash_word(0, child), entry);
            add_stored(base, found, child, entry->index);
        }
    }
    wk_map_free(base->plugin, &listed);
}

static bool list_json(store *base, const char *folder, wk_list *found)
{
    const zip_store *self = (const zip_store *)base;
    for (uint32_t i = 0; i < self->entries.count; i++) {
        const stored_file *entry = &WK_ITEMS(stored_file, self->entries)[i];
        if (after_prefix(entry->path, folder) && has_suffix(entry->path, ".json")) {
            add_stored(base, found, entry->path, entry->index);
        }
    }
    return found->count <= MAX_PACK_ENTRIES;
}

static int64_t open_file(store *base, const stored_file *file)
{
    zip_store *self = (zip_store *)base;
    zip_stat_t status;
    bool known = zip_stat_index(self->archive, file->index, 0, &status) == 0;
    self->file = known ? zip_fopen_index(self->archive, file->index, 0) : NULL;
    if (!self->file) {
        base->problem = zip_strerror(self->archive);
        return -1;
    }
    return status.size > INT64_MAX ? INT64_MAX : (int64_t)status.size;
}

static int64_t read_file(store *base, void *buffer, size_t size)
{
    zip_file_t *file = ((zip_store *)base)->file;
    zip_int64_t count = zip_fread(file, buffer, size);
    if (count < 0) {
        base->problem = zip_file_strerror(file);
    }
    return count;
}

static void close_file(store *base)
{
    zip_fclose(((zip_store *)base)->file);
}

static void close_archive(store *base)
{
    zip_store *self = (zip_store *)base;
    wk_list_free(base->plugin, &self->entries);
    zip_discard(self->archive);
}

static void index_entries(zip_store *self)
{
    zip_int64_t count = zip_get_num_entries(self->archive, 0);
    for (zip_int64_t i = 0; i < count; i++) {
        const char *written = zip_get_name(self->archive, (zip_uint64_t)i, ZIP_FL_ENC_GUESS);
        bool wanted = written && (has_suffix(written, ".json") || has_suffix(written, ".lang"));
        const char *name = wanted ? clean_name(&self->base, written) : NULL;
        if (name) {
            add_stored(&self->base, &self->entries, name, (uint64_t)i);
        }
    }
}

store *open_zip_store(wk_plugin *plugin, wk_arena *arena, const char *path, const char **problem)
{
    static const store_methods methods = {list_children, list_json,  open_file,
                                          read_file,     close_file, close_archive};
    int code = 0;
    zip_t *archive = zip_open(path, ZIP_RDONLY, &code);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        *problem = wk_format(plugin, arena, "%s; a pack is a folder, a .zip or a .jar",
                             zip_error_strerror(&error));
        zip_error_fini(&error);
        return NULL;
    }
    zip_store *self = wk_alloc(plugin, arena, sizeof *self);
    self->base = (store){.methods = &methods, .plugin = plugin, .arena = arena};
    self->archive = archive;
    index_entries(self);
    return &self->base;
}
