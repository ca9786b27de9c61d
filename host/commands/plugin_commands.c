/* `plugin list`, `load`, `unload` and `reload`. Each leaves its change as deferred work. */
#include "commands.h"

#include "guard/faults.h"
#include "loading/change.h"
#include "loading/roster.h"
#include "paths.h"

#include <unistd.h>

typedef struct plugin_arguments {
    wk_text word;
} plugin_arguments;

static const wk_field path_fields[] = {
    WK_TEXT(plugin_arguments, word, "path", .required = true, .path = true, .help = "A .so file."),
};

static const wk_field name_fields[] = {
    WK_TEXT(plugin_arguments, word, "name", .required = true, .help = "As `plugin list` has it."),
};

static void put_plugin(wk_reply *reply, const absent_plugin *described)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "name", described->name);
    wk_put_string(reply, "version", described->version);
    wk_put_string(reply, "status", described->status);
    wk_put_string(reply, "path", described->path);
    if (described->reason) {
        wk_put_string(reply, "reason", described->reason);
    }
    wk_put_end(reply);
}

static wk_status put_plugins(wk_host *host, wk_reply *reply)
{
    wk_put_list(reply, "plugins");
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const library *code = ((hosted_plugin *)pointer_at(&host->generation->plugins, i))->library;
        if (code) {
            put_plugin(reply, &(absent_plugin){(char *)code->info.name, (char *)code->info.version,
                                               code->path, code->origin, "active", NULL, NULL});
        }
    }
    for (uint32_t i = 0; i < host->absent.count; i++) {
        put_plugin(reply, &WK_ITEMS(absent_plugin, host->absent)[i]);
    }
    wk_put_end(reply);
    return WK_OK;
}

static wk_status refuse_resident(wk_host *host, const library *code)
{
    return host_fail(host, "plugin %s holds connections: restart the server to change it",
                     code->info.name);
}

/* Starts loaded code, in place of the running plugin of the same name if there is one. */
static wk_status take_in(wk_host *host, library *code)
{
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    library *replaced = libraries_find(&libraries, code->info.name);
    wk_status status = replaced && replaced->info.resident ? refuse_resident(host, code) : WK_OK;
    if (replaced) {
        libraries_remove(&libraries, replaced);
    }
    pointers_push(&libraries, library_retain(code));
    if (status == WK_OK) {
        status = change_plugins(host, WK_CHANGE_CODE, &libraries);
    }
    if (status == WK_OK) {
        roster_forget_absent(host, code->info.name);
        host_log(host, WK_INFO, "%s %s %s", replaced ? "reloaded" : "loaded", code->info.name,
                 code->info.version);
    } else if (!replaced && code->origin == ORIGIN_FOUND && roster_lacks_needs(&libraries, code)) {
        roster_note_waiting(host, code, buffer_text(&host->failure));
    }
    libraries_release(&libraries);
    return status;
}

/* A waiting plugin whose needs are all running, retained; or NULL. */
static library *find_unblocked(const wk_host *host)
{
    wk_list running = {0};
    generation_list_libraries(host->generation, &running);
    library *found = NULL;
    for (uint32_t i = 0; !found && i < host->absent.count; i++) {
        library *code = WK_ITEMS(absent_plugin, host->absent)[i].waiting;
        found = code && !roster_lacks_needs(&running, code) ? library_retain(code) : NULL;
    }
    libraries_release(&running);
    return found;
}

static void take_in_waiting(wk_host *host)
{
    library *code;
    while ((code = find_unblocked(host))) {
        if (take_in(host, code) != WK_OK) {
            host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
            roster_note_absent(host, code, "failed", buffer_text(&host->failure));
        }
        library_release(code);
    }
}

static wk_status bring_in(wk_host *host, const char *path, origin source, wk_reply *reply)
{
    library *code = library_open(host, path, source);
    if (!code) {
        return WK_FAILED;
    }
    wk_status status = take_in(host, code);
    library_release(code);
    if (status != WK_OK) {
        return WK_FAILED;
    }
    take_in_waiting(host);
    faults_settle(host);
    host_warn_of_unknown_settings(host);
    return put_plugins(host, reply);
}

static const char *confine_to_mods_folders(wk_host *host, const char *path)
{
    const wk_list *folders = &host->plugins.folders;
    for (uint32_t i = 0; i < folders->count; i++) {
        const char *found =
            confine_path(host, path, host_text(host, WK_ITEMS(wk_text, *folders)[i]));
        if (found && access(found, F_OK) == 0) {
            return found;
        }
    }
    return confine_path(host, path, NULL);
}

static wk_status load(wk_host *host, const void *given, wk_reply *reply)
{
    const char *path = confine_to_mods_folders(host, given);
    if (!path) {
        return WK_FAILED;
    }
    host_clear_failure(host);
    return bring_in(host, path, is_in_mods_folder(host, path) ? ORIGIN_FOUND : ORIGIN_NAMED, reply);
}

static wk_status refuse_unknown(wk_host *host, const char *name)
{
    return host_fail(host, "no plugin named \"%s\" is loaded; see `plugin list`", name);
}

static wk_status reload(wk_host *host, const void *name, wk_reply *reply)
{
    const hosted_plugin *running = generation_find_plugin(host->generation, name);
    const absent_plugin *absent = roster_find_absent(host, name);
    if (running && running->library) {
        return bring_in(host, running->library->path, running->library->origin, reply);
    }
    return absent ? bring_in(host, absent->path, absent->origin, reply)
                  : refuse_unknown(host, name);
}

static wk_status take_out(wk_host *host, wk_list *libraries, library *code)
{
    const library *dependent = roster_find_dependent(libraries, code->info.name);
    if (dependent) {
        return host_fail(host, "plugin %s is needed by %s; unload that first", code->info.name,
                         dependent->info.name);
    }
    if (code->info.resident) {
        return refuse_resident(host, code);
    }
    pointers_remove(libraries, code);
    wk_status status = change_plugins(host, WK_CHANGE_REMOVAL, libraries);
    if (status == WK_OK) {
        roster_note_absent(host, code, "unloaded", "by command");
        host_log(host, WK_INFO, "unloaded %s", code->info.name);
    }
    library_release(code);
    return status;
}

static wk_status unload(wk_host *host, const void *name, wk_reply *reply)
{
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    library *code = libraries_find(&libraries, name);
    wk_status status = code ? take_out(host, &libraries, code) : refuse_unknown(host, name);
    libraries_release(&libraries);
    return status == WK_OK ? put_plugins(host, reply) : status;
}

static wk_status defer(wk_plugin *self, const plugin_arguments *given, deferred_fn *work)
{
    wk_host *host = plugin_of(self)->host;
    host->deferred = work;
    host->deferred_argument = host_text(host, given->word);
    return WK_OK;
}

static wk_status run_list(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    return put_plugins(plugin_of(self)->host, reply);
}

static wk_status run_load(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return defer(self, arguments, load);
}

static wk_status run_reload(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return defer(self, arguments, reload);
}

static wk_status run_unload(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return defer(self, arguments, unload);
}

void add_plugin_commands(wk_plugin *self)
{
    WK_ADD_COMMAND(self, .name = "plugin list", .run = run_list, .read_only = true,
                   .help = "Every plugin, with its version and status.");
    WK_ADD_COMMAND(self, .name = "plugin load", .run = run_load,
                   .config = WK_LAYOUT(plugin_arguments, path_fields),
                   .help = "Loads a plugin, in place of any that has its name.");
    WK_ADD_COMMAND(self, .name = "plugin reload", .run = run_reload,
                   .config = WK_LAYOUT(plugin_arguments, name_fields),
                   .help = "Loads a plugin again from its file, keeping its state.");
    WK_ADD_COMMAND(self, .name = "plugin unload", .run = run_unload,
                   .config = WK_LAYOUT(plugin_arguments, name_fields),
                   .help = "Takes a plugin out. Its state is kept until it returns.");
}
