#include "roster.h"

#include "core.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <strings.h>
#include <support/words.h>
#include <unistd.h>

absent_plugin *roster_find_absent(const wk_host *host, const char *name)
{
    for (uint32_t i = 0; i < host->absent.count; i++) {
        absent_plugin *known = &WK_ITEMS(absent_plugin, host->absent)[i];
        if (strcasecmp(known->name, name) == 0) {
            return known;
        }
    }
    return NULL;
}

void roster_forget_absent(wk_host *host, const char *name)
{
    absent_plugin *known = roster_find_absent(host, name);
    if (!known) {
        return;
    }
    if (known->waiting) {
        library_release(known->waiting);
    }
    free(known->name);
    free(known->version);
    free(known->path);
    free(known->reason);
    uint32_t index = (uint32_t)(known - WK_ITEMS(absent_plugin, host->absent));
    wk_list_remove(&host->absent, sizeof *known, index);
}

void roster_note_absent(wk_host *host, const library *code, const char *status, const char *reason)
{
    roster_forget_absent(host, code->info.name);
    *(absent_plugin *)list_push(&host->absent, sizeof(absent_plugin)) = (absent_plugin){
        .name = copy_string(code->info.name),
        .version = copy_string(code->info.version),
        .path = copy_string(code->path),
        .origin = code->origin,
        .status = status,
        .reason = copy_string(reason),
    };
}

void roster_note_waiting(wk_host *host, library *code, const char *reason)
{
    library_retain(code);
    roster_note_absent(host, code, "waiting", reason);
    roster_find_absent(host, code->info.name)->waiting = code;
}

void roster_set_aside_dependents(wk_host *host, wk_list *libraries, const char *name)
{
    library *dependent;
    while ((dependent = roster_find_dependent(libraries, name))) {
        buffer reason = {0};
        buffer_format(&reason, "plugin %s waits for %s, which it needs", dependent->info.name,
                      name);
        host_log(host, WK_WARNING, "%s", reason.bytes);
        roster_note_waiting(host, dependent, reason.bytes);
        buffer_free(&reason);
        libraries_remove(libraries, dependent);
        roster_set_aside_dependents(host, libraries, dependent->info.name);
    }
}

bool roster_lacks_needs(const wk_list *libraries, const library *code)
{
    char need[PLUGIN_NAME_SIZE];
    for (uint32_t i = 0; library_need_at(code, i, need); i++) {
        if (!libraries_find(libraries, need)) {
            return true;
        }
    }
    return false;
}

void roster_free(wk_host *host)
{
    while (host->absent.count > 0) {
        roster_forget_absent(host, WK_ITEMS(absent_plugin, host->absent)[0].name);
    }
    list_free(&host->absent);
    copies_close(&host->copies);
}

library *roster_find_dependent(const wk_list *libraries, const char *name)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        char need[PLUGIN_NAME_SIZE];
        for (uint32_t index = 0; library_need_at(code, index, need); index++) {
            if (strcasecmp(need, name) == 0) {
                return code;
            }
        }
    }
    return NULL;
}

/* A tool's worlds run the code that its own host has loaded. */
static library *open_or_inherit(wk_host *host, const char *path, origin source)
{
    const wk_list *plugins = host->parent ? &host->parent->generation->plugins : &(wk_list){0};
    for (uint32_t i = 0; i < plugins->count; i++) {
        const hosted_plugin *running = pointer_at(plugins, i);
        if (running->library && strcmp(running->library->path, path) == 0) {
            return library_retain(running->library);
        }
    }
    return library_open(host, path, source);
}

bool same_file(const char *a, const char *b)
{
    char *real_a = realpath(a, NULL);
    char *real_b = realpath(b, NULL);
    bool same = real_a && real_b && strcmp(real_a, real_b) == 0;
    free(real_a);
    free(real_b);
    return same;
}

static wk_status add_file(wk_host *host, wk_list *libraries, const char *path, origin source)
{
    library *code = open_or_inherit(host, path, source);
    if (!code) {
        return WK_FAILED;
    }
    const library *first = libraries_find(libraries, code->info.name);
    if (!first) {
        pointers_push(libraries, code);
        return WK_OK;
    }
    library_release(code);
    if (same_file(first->path, path)) {
        return WK_OK;
    }
    return host_fail(host, "%s and %s are both the plugin %s", first->path, path, first->info.name);
}

bool is_plugin_name(const char *file_name)
{
    const char *extension = strrchr(file_name, '.');
    return file_name[0] != '.' && extension && strcmp(extension, ".so") == 0;
}

bool is_in_mods_folder(const wk_host *host, const char *path)
{
    char *copy = copy_string(path);
    const char *folder = dirname(copy);
    const wk_list *folders = &host->plugins.folders;
    bool found = false;
    for (uint32_t i = 0; !found && i < folders->count; i++) {
        found = same_file(folder, host_text(host, WK_ITEMS(wk_text, *folders)[i]));
    }
    free(copy);
    return found;
}

static int is_plugin_file(const struct dirent *file)
{
    return is_plugin_name(file->d_name);
}

static wk_status add_folder(wk_host *host, wk_list *libraries, const char *folder, origin source)
{
    struct dirent **files;
    int count = scandir(folder, &files, is_plugin_file, alphasort);
    if (count < 0) {
        return host_fail(host, "cannot read the plugin folder %s: %s", folder, strerror(errno));
    }
    wk_status status = WK_OK;
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(host->arena, "%s/%s", folder, files[i]->d_name);
        status = status == WK_OK ? add_file(host, libraries, path, source) : status;
        if (status != WK_OK && source == ORIGIN_FOUND) {
            host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
            host_clear_failure(host);
            status = WK_OK;
        }
        free(files[i]);
    }
    free(files);
    return status;
}

static wk_status blame_setting(wk_host *host, const char *key, const char *value)
{
    const char *reason = arena_string(host->arena, buffer_text(&host->failure));
    host_clear_failure(host);
    return host_fail(host, "%s: %s", settings_place_of(&host->written, "plugins", key, value),
                     reason);
}

static void disable(wk_host *host, wk_list *libraries, library *code, const char *reason)
{
    library *dependent;
    pointers_remove(libraries, code);
    while ((dependent = roster_find_dependent(libraries, code->info.name))) {
        host_log(host, WK_INFO, "plugin %s is disabled too, as it needs %s", dependent->info.name,
                 code->info.name);
        disable(host, libraries, dependent, "it needs a plugin that is disabled");
    }
    roster_note_absent(host, code, "disabled", reason);
    library_release(code);
}

static void disable_by_name(wk_host *host, wk_list *libraries, const char *name)
{
    const char *place = settings_place_of(&host->written, "plugins", "disable", name);
    library *code = libraries_find(libraries, name);
    if (code) {
        disable(host, libraries, code, place);
    } else if (!roster_find_absent(host, name) && !host->parent) {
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
}

/* A running server may have been given mods by command, of which its settings know nothing. */
static void inherit_mods(const wk_host *parent, wk_list *libraries)
{
    for (uint32_t i = 0; parent && i < parent->generation->plugins.count; i++) {
        library *code =
            ((const hosted_plugin *)pointer_at(&parent->generation->plugins, i))->library;
        if (code && code->origin != ORIGIN_SHIPPED && !libraries_find(libraries, code->info.name)) {
            pointers_push(libraries, library_retain(code));
        }
    }
}

wk_status roster_discover(wk_host *host, wk_list *libraries)
{
    const plugin_settings *wanted = &host->plugins;
    const char *shipped = arena_format(host->arena, "%s/lib/wildkin/plugins", host->prefix);
    if (add_folder(host, libraries, shipped, ORIGIN_SHIPPED) != WK_OK) {
        return WK_FAILED;
    }
    for (const wk_plugin_info *const *info = host->programs_plugins; info && *info; info++) {
        library *code = library_of_program(host, *info);
        if (!code) {
            return WK_FAILED;
        }
        pointers_push(libraries, code);
    }
    for (uint32_t i = 0; i < wanted->files.count; i++) {
        const char *path = host_text(host, WK_ITEMS(wk_text, wanted->files)[i]);
        if (add_file(host, libraries, path, ORIGIN_NAMED) != WK_OK) {
            blame_setting(host, "load", path);
            host->bad_setting = access(path, F_OK) != 0;
            return WK_FAILED;
        }
    }
    for (uint32_t i = 0; i < wanted->folders.count; i++) {
        const char *path = host_text(host, WK_ITEMS(wk_text, wanted->folders)[i]);
        if (add_folder(host, libraries, path, ORIGIN_FOUND) != WK_OK) {
            blame_setting(host, "folder", path);
            host_log(host, WK_WARNING, "%s", buffer_text(&host->failure));
            host_clear_failure(host);
        }
    }
    inherit_mods(host->parent, libraries);
    for (uint32_t i = 0; i < wanted->disabled.count; i++) {
        disable_by_name(host, libraries, host_text(host, WK_ITEMS(wk_name, wanted->disabled)[i]));
    }
    return WK_OK;
}
