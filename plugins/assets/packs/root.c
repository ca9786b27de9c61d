/* Finds the pack in a folder or archive, however it was wrapped, or says where it should be. */
#include "packs/library.h"
#include "stated_limits.h"
#include "text.h"

#include <stdlib.h>

/* With more things than this at its top, a folder is no wrapping for a pack. */
enum { MAX_WRAPPERS = 64 };

stored_file find_child(store *from, const char *folder, const char *name)
{
    stored_file found = {0};
    wk_list children = {0};
    from->methods->list_children(from, folder, &children);
    for (uint32_t i = 0; i < children.count; i++) {
        stored_file child = WK_ITEMS(stored_file, children)[i];
        bool first = !found.path || strcmp(child.path, found.path) < 0;
        if (first && same_word(child.path + strlen(folder), name)) {
            found = child;
        }
    }
    wk_list_free(from->plugin, &children);
    return found;
}

/* The Server folder of a pack, or of a repository, that stands at `folder`; NULL if none does. */
static const char *find_server_at(store *from, const char *folder)
{
    const char *server = find_child(from, folder, "Server/").path;
    if (server) {
        return server;
    }
    const char *sources = wk_format(from->plugin, from->arena, "%s" SOURCE_TREE_ROOT, folder);
    return find_child(from, sources, "Server/").path;
}

bool holds_server(store *from, const char *folder)
{
    return find_server_at(from, folder) != NULL;
}

bool holds_pack(store *from, const char *folder)
{
    return holds_server(from, folder) || find_child(from, folder, "manifest.json").path;
}

/* Gives how many folders in `folder` hold a pack, and the Server folder of one of them. */
static uint32_t count_wrapped(store *from, const char *folder, const char **server)
{
    uint32_t count = 0;
    wk_list children = {0};
    from->methods->list_children(from, folder, &children);
    for (uint32_t i = 0; i < children.count && children.count <= MAX_WRAPPERS; i++) {
        const char *child = WK_ITEMS(stored_file, children)[i].path;
        const char *inside = has_suffix(child, "/") ? find_server_at(from, child) : NULL;
        *server = inside ? inside : *server;
        count += inside != NULL;
    }
    wk_list_free(from->plugin, &children);
    return count;
}

bool wraps_pack(store *from, const char *folder)
{
    const char *server = NULL;
    return has_suffix(folder, "/") &&
           (holds_pack(from, folder) || count_wrapped(from, folder, &server) > 0);
}

static int by_path(const void *a, const void *b)
{
    const stored_file *first = a;
    const stored_file *second = b;
    int order = strcmp(first->path, second->path);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

static bool list_files(loading *load, pack *opened, const char *server)
{
    size_t root_length = strlen(server) - strlen("Server/");
    opened->root = copy_text(load->plugin, load->library->arena, server, root_length);
    if (!opened->store->methods->list_json(opened->store, server, &opened->files)) {
        note_on_pack(load, opened, NULL, WK_ERROR, "limit",
                     "the pack is too large: the limits are %d files and %d levels of folders",
                     MAX_PACK_ENTRIES, MAX_FOLDER_DEPTH);
        return false;
    }
    for (uint32_t i = 0; i < opened->files.count; i++) {
        stored_file *file = &WK_ITEMS(stored_file, opened->files)[i];
        file->inner = file->path + root_length;
        while (after_prefix(file->inner, "Server/")) {
            file->inner += strlen("Server/");
        }
    }
    if (opened->files.count) {
        qsort(opened->files.items, opened->files.count, sizeof(stored_file), by_path);
    }
    return true;
}

static bool unwrap(loading *load, pack *opened)
{
    const char *server = NULL;
    uint32_t count = count_wrapped(opened->store, "", &server);
    if (count == 1) {
        note_on_pack(load, opened, NULL, WK_INFO, "not-portable",
                     "only Wildkin looks as far as %s; " LAYOUT_HINT, server);
        return list_files(load, opened, server);
    }
    if (count > 1) {
        note_on_pack(load, opened, NULL, WK_ERROR, "pack-layout",
                     "this holds %u packs, each in a folder; name them one by one", count);
        return false;
    }
    if (find_child(opened->store, "", "manifest.json").path) {
        return true; /* A mod may be all code or art. */
    }
    note_on_pack(load, opened, NULL, WK_ERROR, "pack-layout",
                 "there is no Server folder with JSON files here; " LAYOUT_HINT);
    return false;
}

bool open_pack(loading *load, pack *opened)
{
    const char *problem = NULL;
    opened->store = open_store(load->plugin, load->scratch, opened->location, &problem);
    if (!opened->store) {
        note_on_pack(load, opened, NULL, WK_ERROR, "unreadable", "the pack cannot be read: %s",
                     problem);
        return false;
    }
    const char *server = find_server_at(opened->store, "");
    return server ? list_files(load, opened, server) : unwrap(load, opened);
}
