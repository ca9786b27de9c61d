#include "package.h"

#include "core.h"
#include "guard/guard.h"
#include "order.h"
#include "registry.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/stat.h>
#include <unistd.h>

/* A journal keeps a zip under a name of its own, so the contents decide too. */
bool is_package(const char *path)
{
    char magic[2] = "";
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool found = pread(descriptor, magic, sizeof magic, 0) >= 0
                     ? has_extension(path, ".zip") || memcmp(magic, "PK", sizeof magic) == 0
                     : faccessat(descriptor, "manifest.json", F_OK, 0) == 0;
    close(descriptor);
    return found;
}

typedef struct unpack_call {
    const wk_entry *entry;
    wk_unpacking *task;
    wk_status status;
} unpack_call;

static void call_unpacker(void *argument)
{
    unpack_call *call = argument;
    call->status =
        ((const wk_unpacker *)call->entry->descriptor)->unpack(call->entry->owner, call->task);
}

/* Mods are found before the first generation starts, so the unpacker runs in one of its own. */
static wk_status unpack(wk_host *host, const wk_list *available, wk_unpacking *task)
{
    generation *aside = generation_create(host);
    unpack_call call = {.task = task, .status = WK_FAILED};
    if (order_libraries(aside, available, "unpacker") == WK_OK &&
        generation_start(aside, WK_CHANGE_FIRST) == WK_OK) {
        call.entry = registry_find(aside, "unpacker", "zip");
    }
    if (call.entry) {
        guard_entry(host, call.entry, "unpack", 0, call_unpacker, &call);
    } else {
        host_fail(host, "a mod's folder or zip needs the plugin unpacker, which is not loaded");
    }
    generation_retire(aside, host->generation);
    return call.status;
}

static wk_status read_defaults(wk_host *host, const library *model, const wk_unpacking *task)
{
    package *mod = model->package;
    const char *file = arena_format(mod->arena, "%s/defaults.ini", task->target);
    const char *name = arena_format(mod->arena, "%s/defaults.ini", model->path);
    if (access(file, F_OK) != 0) {
        return WK_OK;
    }
    host_clear_failure(host);
    if (!settings_read_defaults(&mod->defaults, file, name, &host->failure)) {
        return WK_FAILED;
    }
    /* The unpacked files do not last, so its paths start from the mod's folder, or the zip's. */
    const char *folder =
        task->folder ? task->folder : dirname(arena_string(mod->arena, model->path));
    for (uint32_t i = 0; i < mod->defaults.items.count; i++) {
        WK_ITEMS(setting, mod->defaults.items)[i].folder = arena_string(mod->arena, folder);
    }
    settings_log_warnings(host, &mod->defaults);
    return WK_OK;
}

static wk_status open_plugins(wk_host *host, library *model, const char *folder, wk_list *opened)
{
    package *mod = model->package;
    wk_list files = {0};
    list_folder(mod->arena, arena_format(mod->arena, "%s/plugins", folder), &files);
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < files.count; i++) {
        library *code = library_create(model->path, model->origin, mod);
        status = library_load(host, code, pointer_at(&files, i));
        if (status == WK_OK && libraries_find(opened, code->info.name)) {
            status = host_fail(host, "%s holds the plugin %s twice", code->path, code->info.name);
        }
        code->follows = i > 0;
        code->info.version = mod->version;
        pointers_push(opened, code);
    }
    if (files.count == 0) {
        model->info = (wk_plugin_info){.name = mod->identifier, .version = mod->version};
        pointers_push(opened, library_retain(model));
    }
    list_free(&files);
    return status;
}

/* A tool's worlds share their host's packages, so the copies are that host's. */
static copy_folder *copies_of(wk_host *host)
{
    return host->parent ? copies_of(host->parent) : &host->copies;
}

static wk_status read_package(wk_host *host, library *model, const wk_list *available,
                              wk_unpacking *task)
{
    package *mod = model->package;
    buffer problem = {0};
    task->folder = is_folder(model->path) ? model->path : NULL;
    task->archive = mod->archive = task->folder
                                       ? copies_reserve(copies_of(host), "mod.zip", &problem)
                                       : copies_make(copies_of(host), model->path, &problem);
    wk_status status = WK_FAILED;
    if (mod->archive) {
        task->target = arena_format(mod->arena, "%s.files", mod->archive);
        status = unpack(host, available, task);
        mod->descriptor = open(mod->archive, O_RDONLY | O_CLOEXEC);
        mod->identifier = task->identifier;
        mod->version = task->version;
    }
    if (status != WK_OK) {
        buffer_add(&problem, buffer_text(&host->failure));
        host_clear_failure(host);
        status = host_fail(host, "%s: %s", model->path, buffer_text(&problem));
    }
    buffer_free(&problem);
    return status == WK_OK ? read_defaults(host, model, task) : status;
}

wk_status package_open(wk_host *host, const char *path, origin source, const wk_list *available,
                       wk_list *opened)
{
    package *mod = allocate(sizeof *mod);
    *mod = (package){.arena = arena_create(), .descriptor = -1};
    library *model = library_create(path, source, mod);
    wk_unpacking task = {.size = sizeof task, .arena = mod->arena};
    wk_status status = read_package(host, model, available, &task);
    if (status == WK_OK) {
        status = open_plugins(host, model, task.target, opened);
    }
    if (task.target) {
        remove_tree(task.target);
    }
    library_release(model);
    return status;
}

void package_release(package *mod)
{
    if (!mod || --mod->users > 0) {
        return;
    }
    if (mod->archive) {
        unlink(mod->archive);
    }
    if (mod->descriptor >= 0) {
        close(mod->descriptor);
    }
    free(mod->archive);
    settings_free(&mod->defaults);
    arena_destroy(mod->arena);
    free(mod);
}

static wk_status restore(wk_host *host, const library *code)
{
    char deleted[64];
    snprintf(deleted, sizeof deleted, "/proc/self/fd/%d", code->package->descriptor);
    buffer problem = {0};
    char *archive = copies_make(copies_of(host), deleted, &problem);
    if (archive) {
        free(code->package->archive);
        code->package->archive = archive;
    } else {
        host_fail(host, "%s %s", code->path, buffer_text(&problem));
    }
    buffer_free(&problem);
    return archive ? WK_OK : WK_FAILED;
}

wk_status packages_restore(wk_host *host, const wk_list *libraries)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        const library *code = pointer_at(libraries, i);
        if (code->package && access(code->package->archive, R_OK) != 0 &&
            restore(host, code) != WK_OK) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}
