/* What a path that is given as a pack may be: a pack, a folder of packs, one file of a pack, or the
 * game's installation. */
#include "packs/library.h"
#include "text.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <wildkin/server/settings.h>

/* The launcher keeps it under install/release/package/game/latest. */
enum { DEEPEST_GAME_PACK = 7 };

bool is_checked(const pack_file *file)
{
    const pack *owner = file ? file->pack : NULL;
    if (!owner || !owner->checked || !owner->chosen || file == &owner->itself) {
        return owner && owner->checked;
    }
    const chosen_file *each = owner->chosen;
    while (each && strcmp(each->path, file->document.source.path) != 0) {
        each = each->next;
    }
    return each != NULL;
}

/* The last Server folder counts, since a pack may well lie in a game server's. */
size_t length_of_pack_path(const char *path)
{
    const char *end = NULL;
    for (const char *at = strcasestr(path, "/Server/"); at; at = strcasestr(at + 1, "/Server/")) {
        end = end && at == end + strlen("/Server") ? end : at;
    }
    end = has_suffix(path, "/manifest.json") ? strrchr(path, '/') : end;
    return end ? (size_t)(end - path) : 0;
}

static wk_status add_file(loading *load, const char *location)
{
    char *path = wk_alloc(load->plugin, load->library->arena, PATH_MAX);
    if (!realpath(location, path)) {
        pack *none = NULL;
        return add_one_pack(load, location, true, &none);
    }
    const char *end = path + length_of_pack_path(path);
    if (end == path) {
        wk_fail(load->plugin, "%s lies in no pack; " LAYOUT_HINT, location);
        return wk_blame_setting(load->plugin, "assets", NULL, location);
    }
    const char *root = copy_text(load->plugin, load->scratch, path, (size_t)(end - path));
    pack *owner = NULL;
    if (add_one_pack(load, root, false, &owner) != WK_OK) {
        return WK_FAILED;
    }
    if (!owner->checked || owner->chosen) {
        chosen_file *chosen = wk_alloc(load->plugin, load->library->arena, sizeof *chosen);
        *chosen = (chosen_file){end + 1, owner->chosen};
        owner->chosen = chosen;
        owner->checked = true;
    }
    return WK_OK;
}

/* A jar may be all code. One that cannot be opened is kept, so that this is reported. */
static bool is_jar_without_pack(loading *load, const char *path)
{
    const char *problem = NULL;
    store *jar =
        has_suffix(path, ".jar") ? open_store(load->plugin, load->scratch, path, &problem) : NULL;
    bool without = jar && !holds_pack(jar, "");
    if (jar) {
        jar->methods->close(jar);
    }
    return without;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The paths of the packs in a folder that is none itself, sorted. Mods keep their data there too.
 */
static wk_list packs_in(loading *load, const char *folder)
{
    wk_list paths = {0};
    wk_list children = {0};
    store *top = open_folder_store(load->plugin, load->scratch, folder);
    if (!holds_pack(top, "")) {
        top->methods->list_children(top, "", &children);
    }
    for (uint32_t i = 0; i < children.count; i++) {
        const char *name = WK_ITEMS(stored_file, children)[i].path;
        const char *path = wk_format(load->plugin, load->scratch, "%s/%s", folder, name);
        bool archive = has_suffix(name, ".zip") || has_suffix(name, ".jar");
        if (archive ? !is_jar_without_pack(load, path) : wraps_pack(top, name)) {
            *(const char **)wk_list_push(load->plugin, &paths, sizeof path) = path;
        }
    }
    wk_list_free(load->plugin, &children);
    top->methods->close(top);
    if (paths.count) {
        qsort(paths.items, paths.count, sizeof(char *), by_text);
    }
    return paths;
}

/* A lone folder is a pack in its wrapping. */
static bool is_set(loading *load, const wk_list *paths)
{
    if (paths->count != 1) {
        return paths->count > 1;
    }
    const char *path = *WK_ITEMS(const char *, *paths);
    store *lone = open_folder_store(load->plugin, load->scratch, path);
    bool wrapped = holds_server(lone, "");
    lone->methods->close(lone);
    return !wrapped;
}

static wk_status add_set(loading *load, const char *location, const wk_list *paths, bool checked)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        pack *added = NULL;
        if (add_one_pack(load, WK_ITEMS(const char *, *paths)[i], checked, &added) != WK_OK) {
            return WK_FAILED;
        }
        added->in_set = true;
        added->given = copy_text(load->plugin, load->library->arena, location, strlen(location));
    }
    return WK_OK;
}

wk_status add_pack(loading *load, const char *location, bool checked)
{
    bool folder = is_folder(location);
    if (checked && !folder && has_suffix(location, ".json")) {
        return add_file(load, location);
    }
    wk_list paths = folder ? packs_in(load, location) : (wk_list){0};
    pack *added = NULL;
    wk_status status = is_set(load, &paths) ? add_set(load, location, &paths, checked)
                                            : add_one_pack(load, location, checked, &added);
    if (added && checked) {
        added->chosen = NULL;
    }
    wk_list_free(load->plugin, &paths);
    return status;
}

static const char *escaped_for_glob(wk_plugin *plugin, wk_arena *arena, const char *path)
{
    char *escaped = wk_alloc(plugin, arena, 2 * strlen(path) + 1);
    for (char *end = escaped; *path; *end++ = *path++) {
        if (strchr("*?[\\", *path)) {
            *end++ = '\\';
        }
    }
    return escaped;
}

const char *find_game_pack(wk_plugin *plugin, wk_arena *arena, const char *folder)
{
    const char *chosen = has_suffix(folder, ".zip") ? folder : NULL;
    const char *level = escaped_for_glob(plugin, arena, folder);
    for (int depth = 0; depth <= DEEPEST_GAME_PACK && !chosen; depth++) {
        glob_t found = {0};
        glob(wk_format(plugin, arena, "%s/Assets.zip", level), 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            /* An installation may hold a pre-release too. */
            if (!chosen || strstr(found.gl_pathv[i], "/release/")) {
                chosen = wk_format(plugin, arena, "%s", found.gl_pathv[i]);
            }
        }
        globfree(&found);
        level = wk_format(plugin, arena, "%s/*", level);
    }
    return chosen;
}
