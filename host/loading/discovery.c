#include "discovery.h"

#include "absent.h"
#include "change.h"
#include "core.h"
#include "package.h"
#include "services.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <support/files.h>
#include <support/text.h>
#include <support/words.h>
#include <unistd.h>

/* The build leaves NAME.optional, with the libraries that the plugin links, even if it lacked them.
 */
#define OPTIONAL ".optional"

enum { LONGEST_LIBRARY_LIST = 1024 };

static bool lies_in(const char *path, const char *folder)
{
    char *copy = copy_string(path);
    bool inside = same_file(dirname(copy), folder);
    free(copy);
    return inside;
}

static bool is_shipped(const wk_host *host, const char *path)
{
    buffer folder = {0};
    buffer_format(&folder, "%s/lib/wildkin/plugins", host->prefix);
    char *real = realpath(path, NULL);
    bool shipped = lies_in(path, folder.bytes) || (real && lies_in(real, folder.bytes));
    free(real);
    buffer_free(&folder);
    return shipped;
}

bool is_in_mods_folder(const wk_host *host, const char *path)
{
    const wk_list *folders = &host->plugins.folders;
    bool found = false;
    for (uint32_t i = 0; !found && i < folders->count; i++) {
        found = lies_in(path, host_text(host, WK_ITEMS(wk_text, *folders)[i]));
    }
    return found;
}

wk_status open_plugins_at(wk_host *host, const char *path, origin source, const wk_list *available,
                          wk_list *opened)
{
    if (is_package(path)) {
        return package_open(host, path, source, available, opened);
    }
    library *code = library_create(path, is_shipped(host, path) ? ORIGIN_SHIPPED : source, NULL);
    pointers_push(opened, code);
    return library_load(host, code, path);
}

/* Gives whether it is new. A shipped plugin and a mod may share a name. */
static bool is_new(wk_host *host, const wk_list *libraries, const library *code, wk_status *status)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        const library *first = pointer_at(libraries, i);
        if (same_file(first->path, code->path)) {
            return false;
        }
        if (library_supersedes(code, first) && library_supersedes(first, code)) {
            *status = host_fail(host, "%s and %s are both the plugin %s", first->path, code->path,
                                first->info.name);
            return false;
        }
    }
    return true;
}

/* A tool's worlds run the code that its own host has loaded. */
static void inherit(const wk_host *parent, const char *path, wk_list *opened)
{
    wk_list known = {0};
    if (parent) {
        generation_list_libraries(parent->generation, &known);
    }
    for (uint32_t i = 0; i < known.count; i++) {
        library *code = pointer_at(&known, i);
        if (strcmp(code->path, path) == 0) {
            pointers_push(opened, library_retain(code));
        }
    }
    libraries_release(&known);
}

static wk_status add_path(wk_host *host, wk_list *libraries, const char *path, origin source)
{
    wk_list opened = {0};
    inherit(host->parent, path, &opened);
    wk_status status =
        opened.count ? WK_OK : open_plugins_at(host, path, source, libraries, &opened);
    bool wanted = status == WK_OK;
    for (uint32_t i = 0; wanted && i < opened.count; i++) {
        wanted = is_new(host, libraries, pointer_at(&opened, i), &status);
    }
    if (wanted) {
        libraries_add_all(libraries, &opened);
    }
    libraries_release(&opened);
    return status;
}

static void note_optional(wk_host *host, const char *marker)
{
    const char *problem;
    char *links = text_read_file(marker, LONGEST_LIBRARY_LIST, &problem);
    int stem = (int)(strlen(marker) - strlen(OPTIONAL));
    absent_plugin described = {.version = WILDKIN_VERSION, .status = ABSENT_DEFERRED};
    described.path = arena_format(host->arena, "%.*s.so", stem, marker);
    described.name = strrchr(arena_format(host->arena, "%.*s", stem, marker), '/') + 1;
    described.reason = "no command has needed it";
    if (access(described.path, F_OK) != 0) {
        described.status = ABSENT_UNAVAILABLE;
        described.reason =
            arena_format(host->arena, "it was not built, and needs %s", links ? trim(links) : "");
    }
    absent_note(host, &described);
    free(links);
}

static bool is_needed(const wk_list *libraries, const char *name)
{
    bool needed = false;
    for (uint32_t i = 0; i < libraries->count; i++) {
        const wk_plugin_info *info = &((const library *)pointer_at(libraries, i))->info;
        needed |= lists_service(info->needs, name) || lists_service(info->optional, name);
    }
    return needed;
}

/* Opens every optional plugin, or only those that others need. */
static void add_optional(wk_host *host, wk_list *libraries, bool all)
{
    for (uint32_t i = host->absent.count; i-- > 0;) {
        absent_plugin known = WK_ITEMS(absent_plugin, host->absent)[i];
        if (known.status != ABSENT_DEFERRED || !(all || is_needed(libraries, known.name))) {
            continue;
        }
        if (add_path(host, libraries, known.path, ORIGIN_SHIPPED) == WK_OK) {
            absent_forget(host, known.name);
        } else {
            known.status = ABSENT_UNAVAILABLE;
            known.reason = host->failure.bytes;
            absent_note(host, &known);
            host_clear_failure(host);
        }
    }
}

static wk_status add_shipped(wk_host *host, wk_list *libraries)
{
    const char *folder = arena_format(host->arena, "%s/lib/wildkin/plugins", host->prefix);
    wk_list files = {0};
    if (!list_folder(host->arena, folder, &files)) {
        return host_fail(host, "cannot read the plugin folder %s: %s", folder, strerror(errno));
    }
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < files.count; i++) {
        const char *path = pointer_at(&files, i);
        if (has_extension(path, OPTIONAL)) {
            note_optional(host, path);
        } else if (has_extension(path, ".so")) {
            int stem = (int)(strlen(path) - strlen(".so"));
            bool optional =
                access(arena_format(host->arena, "%.*s" OPTIONAL, stem, path), F_OK) == 0;
            status = optional ? WK_OK : add_path(host, libraries, path, ORIGIN_SHIPPED);
        }
    }
    list_free(&files);
    return status;
}

static void add_mods_folder(wk_host *host, wk_list *libraries, const char *folder)
{
    wk_list files = {0};
    if (!list_folder(host->arena, folder, &files)) {
        host_log(host, WK_WARNING, "%s: cannot read the plugin folder %s: %s",
                 settings_place_of(&host->written, "plugins", "folder", folder), folder,
                 strerror(errno));
    }
    for (uint32_t i = 0; i < files.count; i++) {
        const char *path = pointer_at(&files, i);
        if (looks_like_mod(path) && add_path(host, libraries, path, ORIGIN_FOUND) != WK_OK) {
            host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
            host_clear_failure(host);
        }
    }
    list_free(&files);
}

static wk_status add_named(wk_host *host, wk_list *libraries, const char *path)
{
    if (add_path(host, libraries, path, ORIGIN_NAMED) == WK_OK) {
        return WK_OK;
    }
    const char *reason = arena_string(host->arena, buffer_text(&host->failure));
    host_clear_failure(host);
    host->bad_setting = access(path, F_OK) != 0;
    return host_fail(host, "%s: %s", settings_place_of(&host->written, "plugins", "load", path),
                     reason);
}

/* The parent may have been given mods by command, of which its settings know nothing. */
static wk_status add_programs_and_parents(wk_host *host, wk_list *libraries)
{
    for (const wk_plugin_info *const *info = host->programs_plugins; info && *info; info++) {
        library *code = library_of_program(host, *info);
        wk_status status = code ? WK_OK : WK_FAILED;
        if (code) {
            is_new(host, libraries, code, &status);
            pointers_push(libraries, code);
        }
        if (status != WK_OK) {
            return WK_FAILED;
        }
    }
    const wk_list *running = host->parent ? &host->parent->generation->libraries : &(wk_list){0};
    for (uint32_t i = 0; i < running->count; i++) {
        library *code = pointer_at(running, i);
        const library *own = libraries_find(libraries, code->info.name);
        if (code->origin != ORIGIN_SHIPPED && (!own || own->origin == ORIGIN_SHIPPED)) {
            pointers_push(libraries, library_retain(code));
        }
    }
    return WK_OK;
}

static void disable(wk_host *host, wk_list *libraries, const library *code, const char *reason)
{
    wk_list taken = {0};
    libraries_take(libraries, code, &taken);
    absent_note_all(host, &taken, ABSENT_DISABLED, reason);
    for (uint32_t i = 0; i < taken.count; i++) {
        const library *gone = pointer_at(&taken, i);
        for (library *dependent; (dependent = find_dependent(libraries, gone));) {
            host_log(host, WK_INFO, "plugin %s is disabled too, as it needs %s",
                     dependent->info.name, gone->info.name);
            disable(host, libraries, dependent, "it needs a plugin that is disabled");
        }
    }
    libraries_release(&taken);
}

static void disable_by_name(wk_host *host, wk_list *libraries, const char *name)
{
    const char *place = settings_place_of(&host->written, "plugins", "disable", name);
    absent_plugin *known = absent_find(host, name);
    if (known) {
        known->status = ABSENT_DISABLED;
    } else if (!libraries_find(libraries, name) && !host->parent) {
        wk_suggestion nearest = {.written = name};
        for (uint32_t i = 0; i < libraries->count; i++) {
            suggest(&nearest, ((library *)pointer_at(libraries, i))->info.name);
        }
        buffer hint = {0};
        add_suggestion(&hint, &nearest);
        host_log(host, WK_WARNING, "%s: there is no plugin \"%s\" to disable%s", place, name,
                 buffer_text(&hint));
        buffer_free(&hint);
    }
    for (library *code; (code = libraries_find(libraries, name));) {
        disable(host, libraries, code, place);
    }
}

wk_status discover_plugins(wk_host *host, wk_list *libraries)
{
    const plugin_settings *wanted = &host->plugins;
    wk_status status = add_shipped(host, libraries);
    for (uint32_t i = 0; status == WK_OK && i < wanted->files.count; i++) {
        status = add_named(host, libraries, host_text(host, WK_ITEMS(wk_text, wanted->files)[i]));
    }
    for (uint32_t i = 0; status == WK_OK && i < wanted->folders.count; i++) {
        add_mods_folder(host, libraries, host_text(host, WK_ITEMS(wk_text, wanted->folders)[i]));
    }
    if (status != WK_OK || add_programs_and_parents(host, libraries) != WK_OK) {
        return WK_FAILED;
    }
    add_optional(host, libraries, !host->defers);
    for (uint32_t i = 0; i < wanted->disabled.count; i++) {
        disable_by_name(host, libraries, host_text(host, WK_ITEMS(wk_name, wanted->disabled)[i]));
    }
    return WK_OK;
}

bool start_deferred_plugins(wk_host *host)
{
    if (!host->defers) {
        return false;
    }
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    add_optional(host, &libraries, true);
    bool started = change_plugins(host, WK_CHANGE_CODE, &libraries) == WK_OK;
    host->defers = false;
    libraries_release(&libraries);
    return started;
}

static void add_place(wk_list *places, const char *path, wk_place_kind kind)
{
    if (*path) {
        *(wk_place *)list_push(places, sizeof(wk_place)) = (wk_place){path, kind};
    }
}

bool discovery_list_places(wk_plugin *caller, wk_list *places)
{
    const wk_host *host = host_of(caller);
    for (uint32_t i = 0; i < host->generation->libraries.count; i++) {
        const library *code = pointer_at(&host->generation->libraries, i);
        add_place(places, code->path, WK_PLACE_OF_PLUGIN);
    }
    for (uint32_t i = 0; i < host->absent.count; i++) {
        const absent_plugin *known = &WK_ITEMS(absent_plugin, host->absent)[i];
        if (known->status != ABSENT_UNLOADED && known->status != ABSENT_UNAVAILABLE) {
            add_place(places, known->path,
                      known->status == ABSENT_DISABLED ? WK_PLACE_OF_DISABLED : WK_PLACE_OF_PLUGIN);
        }
    }
    for (uint32_t i = 0; i < host->plugins.folders.count; i++) {
        add_place(places, host_text(host, WK_ITEMS(wk_text, host->plugins.folders)[i]),
                  WK_PLACE_OF_MODS);
    }
    return host->plugins.watch;
}
