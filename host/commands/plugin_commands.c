/* `plugin list`, `load`, `unload` and `reload`. Each defers its change. */
#include "commands.h"

#include "guard/faults.h"
#include "hooks.h"
#include "loading/absent.h"
#include "loading/change.h"
#include "loading/discovery.h"
#include "loading/services.h"
#include "paths.h"

#include <stdlib.h>
#include <support/files.h>
#include <unistd.h>

typedef struct plugin_arguments {
    wk_text word;
} plugin_arguments;

static const wk_field path_fields[] = {
    WK_TEXT(plugin_arguments, word, "path", .required = true, .path = true,
            .help = "A .so file, or a mod's folder or zip."),
};

static const wk_field name_fields[] = {
    WK_TEXT(plugin_arguments, word, "name", .required = true, .help = "As `plugin list` has it."),
};

static void begin_plugin(wk_reply *reply, const char *name, const char *version, const char *status,
                         const char *path)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "name", name);
    wk_put_string(reply, "version", version);
    wk_put_string(reply, "status", status);
    wk_put_string(reply, "path", path);
}

static void put_libraries(wk_reply *reply, const wk_list *libraries, const char *status)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        const library *code = pointer_at(libraries, i);
        begin_plugin(reply, code->info.name, code->info.version, status, code->path);
        wk_put_bool(reply, "shipped", !library_is_mod(code));
        wk_put_bool(reply, "reloadable", !code->info.resident && code->origin != ORIGIN_PROGRAM);
        if (code->refusal.length > 0) {
            wk_put_string(reply, "refusal", code->refusal.bytes);
        }
        wk_put_end(reply);
    }
}

static wk_status put_plugins(wk_host *host, wk_reply *reply)
{
    static const char *const statuses[] = {
        [ABSENT_WAITING] = "waiting",        [ABSENT_UNLOADED] = "unloaded",
        [ABSENT_DISABLED] = "disabled",      [ABSENT_FAILED] = "failed",
        [ABSENT_FAULTED] = "faulted",        [ABSENT_DEFERRED] = "deferred",
        [ABSENT_UNAVAILABLE] = "unavailable"};
    wk_put_list(reply, "plugins");
    put_libraries(reply, &host->generation->libraries, "active");
    put_libraries(reply, &host->generation->replaced, "replaced");
    for (uint32_t i = 0; i < host->absent.count; i++) {
        const absent_plugin *known = &WK_ITEMS(absent_plugin, host->absent)[i];
        begin_plugin(reply, known->name, known->version, statuses[known->status], known->path);
        wk_put_string(reply, "reason", known->reason);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    return WK_OK;
}

/* Takes out of `libraries` the builds that `arriving` supersede, and gives whether there were any.
 */
static bool make_room(wk_list *libraries, const wk_list *arriving)
{
    wk_list taken = {0};
    for (uint32_t i = 0; i < arriving->count; i++) {
        for (uint32_t old = 0; old < libraries->count;) {
            bool goes = library_supersedes(pointer_at(arriving, i), pointer_at(libraries, old));
            if (goes) {
                libraries_take(libraries, pointer_at(libraries, old), &taken);
            }
            old = goes ? 0 : old + 1;
        }
    }
    bool any = taken.count > 0;
    libraries_release(&taken);
    return any;
}

/* A resident mod opens as it would have at the start, and goes again if it cannot. */
static wk_status open_residents(wk_host *host, const wk_list *former)
{
    if (host->parent || hooks_open(host, NULL) == WK_OK) {
        return WK_OK;
    }
    char *reason = copy_string(buffer_text(&host->failure));
    change_plugins(host, WK_CHANGE_REMOVAL, former);
    host_fail(host, "%s", reason);
    free(reason);
    return WK_FAILED;
}

/* Starts one mod's loaded code, in place of its running build if there is one. */
static wk_status take_in(wk_host *host, const wk_list *arriving, blame *found)
{
    const library *first = pointer_at(arriving, 0);
    if (first->origin == ORIGIN_SHIPPED && first->info.resident && !host->parent) {
        return refuse_resident(host, first);
    }
    wk_list former = {0};
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &former);
    libraries_add_all(&libraries, &former);
    bool upgrades = make_room(&libraries, arriving);
    libraries_add_all(&libraries, arriving);
    wk_status status = change_or_blame(host, WK_CHANGE_CODE, &libraries, found);
    found->waits = status != WK_OK && found->waits && !upgrades;
    status = status == WK_OK ? open_residents(host, &former) : status;
    for (uint32_t i = 0; status == WK_OK && i < arriving->count; i++) {
        absent_forget(host, ((const library *)pointer_at(arriving, i))->info.name);
    }
    libraries_release(&libraries);
    libraries_release(&former);
    return status;
}

/* Tries each waiting mod once, and gives whether any has started. */
static bool take_in_waiting(wk_host *host)
{
    wk_list waiting = {0};
    for (uint32_t i = 0; i < host->absent.count; i++) {
        library *code = WK_ITEMS(absent_plugin, host->absent)[i].waiting;
        if (code) {
            pointers_push(&waiting, library_retain(code));
        }
    }
    bool started = false;
    while (waiting.count > 0) {
        wk_list mod = {0};
        blame found = {0};
        libraries_take(&waiting, pointer_at(&waiting, 0), &mod);
        if (take_in(host, &mod, &found) == WK_OK) {
            started = true;
        } else if (!found.waits) {
            host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
            absent_note_all(host, &mod, ABSENT_FAILED, buffer_text(&host->failure));
        }
        libraries_release(&mod);
    }
    list_free(&waiting);
    return started;
}

static void note_refusal(wk_host *host, const char *path)
{
    for (uint32_t i = 0; i < host->generation->libraries.count; i++) {
        library *code = pointer_at(&host->generation->libraries, i);
        if (!code->info.resident && same_file(code->path, path)) {
            buffer_truncate(&code->refusal, 0);
            buffer_add(&code->refusal, buffer_text(&host->failure));
        }
    }
}

static wk_status bring_in(wk_host *host, const char *path, wk_reply *reply)
{
    origin source = is_in_mods_folder(host, path) ? ORIGIN_FOUND : ORIGIN_NAMED;
    wk_list opened = {0};
    blame found = {0};
    wk_status status = open_plugins_at(host, path, source, &host->generation->libraries, &opened);
    status = status == WK_OK ? take_in(host, &opened, &found) : status;
    if (found.waits && source == ORIGIN_FOUND) {
        absent_note_all(host, &opened, ABSENT_WAITING, buffer_text(&host->failure));
    }
    libraries_release(&opened);
    if (status != WK_OK) {
        note_refusal(host, path);
        return WK_FAILED;
    }
    while (take_in_waiting(host)) {
    }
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
    return bring_in(host, path, reply);
}

/* The running plugin of this name, if it came from a file. Otherwise NULL, with the reason. */
static const library *find_running(wk_host *host, const char *name)
{
    const library *code = libraries_find(&host->generation->libraries, name);
    if (!code) {
        host_fail(host, "no plugin named \"%s\" is loaded; see `plugin list`", name);
    } else if (code->origin == ORIGIN_PROGRAM) {
        host_fail(host, "plugin %s is part of the program", name);
        code = NULL;
    }
    return code;
}

/* A mod that has left comes before the shipped namesake that has taken over from it. */
static wk_status reload(wk_host *host, const void *name, wk_reply *reply)
{
    const absent_plugin *absent = absent_find(host, name);
    if (absent && !library_is_mod(libraries_find(&host->generation->libraries, name))) {
        return bring_in(host, absent->path, reply);
    }
    const library *code = find_running(host, name);
    return code ? bring_in(host, code->path, reply) : WK_FAILED;
}

static wk_status take_out(wk_host *host, const wk_list *staying, const wk_list *leaving)
{
    for (uint32_t i = 0; i < leaving->count; i++) {
        const library *code = pointer_at(leaving, i);
        const library *dependent = find_dependent(staying, code);
        if (dependent) {
            return host_fail(host, "plugin %s is needed by %s; unload that first", code->info.name,
                             dependent->info.name);
        }
        if (code->info.resident) {
            return refuse_resident(host, code);
        }
    }
    return change_plugins(host, WK_CHANGE_REMOVAL, staying);
}

static wk_status unload(wk_host *host, const void *name, wk_reply *reply)
{
    const library *code = find_running(host, name);
    if (!code) {
        return WK_FAILED;
    }
    wk_list staying = {0};
    wk_list leaving = {0};
    generation_list_libraries(host->generation, &staying);
    libraries_take(&staying, code, &leaving);
    wk_status status = take_out(host, &staying, &leaving);
    if (status == WK_OK) {
        absent_note_all(host, &leaving, ABSENT_UNLOADED, "by command");
        host_log(host, WK_INFO, "unloaded %s", code->info.name);
    }
    libraries_release(&leaving);
    libraries_release(&staying);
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
                   .help = "Loads a plugin or a mod, in place of any that has its name.");
    WK_ADD_COMMAND(self, .name = "plugin reload", .run = run_reload,
                   .config = WK_LAYOUT(plugin_arguments, name_fields),
                   .help = "Loads a plugin again from its file, keeping its state.");
    WK_ADD_COMMAND(self, .name = "plugin unload", .run = run_unload,
                   .config = WK_LAYOUT(plugin_arguments, name_fields),
                   .help = "Takes a plugin out. Its state is kept until it returns.");
}
