#include "generation.h"

#include "commands/commands.h"
#include "core.h"
#include "guard/faults.h"
#include "guard/guard.h"
#include "hooks.h"
#include "package.h"
#include "registry.h"
#include "services.h"
#include "state/components.h"
#include "table.h"

#include <stdlib.h>
#include <strings.h>

static wk_status start_host(wk_plugin *self)
{
    const wk_list *libraries = &plugin_of(self)->generation->libraries;
    for (uint32_t i = 0; i < libraries->count; i++) {
        const library *code = pointer_at(libraries, i);
        if (library_is_mod(code) && !code->follows) {
            const char *archive = code->package ? code->package->archive : NULL;
            WK_ADD_ENTRY(self, "mod", wk_mod, .name = code->info.name, .help = "A mod.",
                         .version = arena_string(self->arena, code->info.version),
                         .path = arena_string(self->arena, code->path),
                         .archive = arena_string(self->arena, archive));
        }
    }
    return add_host_commands(self);
}

static const wk_plugin_info host_info = {
    .name = "host", .version = WILDKIN_VERSION, .start = start_host};

static const wk_plugin_info *info_of(const hosted_plugin *member)
{
    return member->library ? &member->library->info : &host_info;
}

generation *generation_create(wk_host *host)
{
    generation *next = allocate(sizeof *next);
    next->host = host;
    next->store = host->store;
    next->arena = arena_create();
    return next;
}

hosted_plugin *generation_find_plugin(const generation *current, const char *name)
{
    for (uint32_t i = 0; current && i < current->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&current->plugins, i);
        if (strcasecmp(member->public.name, name) == 0) {
            return member;
        }
    }
    return NULL;
}

void generation_list_libraries(const generation *current, wk_list *libraries)
{
    libraries_add_all(libraries, &current->libraries);
    libraries_add_all(libraries, &current->replaced);
}

void generation_blame_mod(wk_plugin *caller, const wk_mod *mod, bool waits)
{
    generation *next = plugin_of(caller)->generation;
    next->blame = (blame){libraries_find(&next->libraries, mod->name), waits};
}

wk_status plugin_reject(hosted_plugin *owner, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (owner->stage == STAGE_RUNNING) {
        host_vlog(owner->host, WK_ERROR, owner->public.name, format, arguments);
    } else {
        owner->rejected = true;
        host_vfail(owner->host, format, arguments);
    }
    va_end(arguments);
    return WK_FAILED;
}

static hosted_plugin *plugin_create(generation *next, library *code, wk_change why)
{
    hosted_plugin *created = allocate(sizeof *created);
    created->host = next->host;
    created->generation = next;
    created->library = code ? library_retain(code) : NULL;
    wk_plugin *public = &created->public;
    public->host = &host_table;
    public->clock = &next->host->clock;
    public->name = info_of(created)->name;
    public->arena = arena_create();
    public->instance = arena_alloc(public->arena, info_of(created)->instance_size);
    public->change = why;
    public->context = info_of(created)->context;
    created->self = (wk_entry){.owner = public, .registry = "plugin", .name = public->name};
    return created;
}

typedef struct step_call {
    wk_status (*step)(wk_plugin *);
    wk_plugin *plugin;
    wk_status status;
} step_call;

static void call_step(void *argument)
{
    step_call *call = argument;
    call->status = call->step(call->plugin);
}

static void name_plugin_in_failure(const hosted_plugin *member, const char *step_name)
{
    wk_host *host = member->host;
    if (host->bad_setting || member->generation->blame.culprit != member->library) {
        return;
    }
    char *reason = copy_string(buffer_text(&host->failure));
    host_clear_failure(host);
    if (*reason) {
        host_fail(host, "plugin %s: %s", member->public.name, reason);
    } else {
        host_fail(host, "plugin %s failed in %s", member->public.name, step_name);
    }
    free(reason);
}

static wk_status run_step(hosted_plugin *member, wk_status (*step)(wk_plugin *),
                          const char *step_name)
{
    step_call call = {step, &member->public, step ? WK_FAILED : WK_OK};
    host_clear_failure(member->host);
    member->generation->blame = (blame){member->library, false};
    if (step && services_fit(member)) {
        guard_entry(member->host, &member->self, step_name, 0, call_step, &call);
    }
    const hosted_plugin *faulted = faults_find(member->generation);
    if (faulted) {
        member->generation->blame = (blame){faulted->library, false};
        host_clear_failure(member->host);
        return host_fail(member->host, "%s", faulted->fault.story);
    }
    if (call.status != WK_OK || member->rejected) {
        name_plugin_in_failure(member, step_name);
        return WK_FAILED;
    }
    return WK_OK;
}

static wk_status start_plugin(generation *next, library *code, wk_change why)
{
    const char *name = code ? code->info.name : host_info.name;
    hosted_plugin *running = generation_find_plugin(next->host->generation, name);
    bool same_code = running && running->library == code && !running->public.faulted;
    if (same_code && info_of(running)->resident) {
        running->public.change = why;
        next->blame = (blame){code, false};
        pointers_push(&next->plugins, running);
        return registry_carry_over(next, running);
    }
    hosted_plugin *started = plugin_create(next, code, why);
    started->public.previous = same_code ? running->public.instance : NULL;
    pointers_push(&next->plugins, started);
    return run_step(started, info_of(started)->start, "start");
}

wk_status generation_start(generation *next, wk_change why)
{
    wk_status status = start_plugin(next, NULL, why);
    for (uint32_t i = 0; status == WK_OK && i < next->libraries.count; i++) {
        status = start_plugin(next, pointer_at(&next->libraries, i), why);
    }
    for (uint32_t i = 0; i < next->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&next->plugins, i);
        member->stage = member->generation == next ? STAGE_READYING : member->stage;
    }
    return status;
}

wk_status generation_ready(generation *next)
{
    tick_order_systems(next);
    events_build_routes(next);
    for (uint32_t i = 0; i < next->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&next->plugins, i);
        if (member->generation == next &&
            run_step(member, info_of(member)->ready, "ready") != WK_OK) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}

/* A resident goes on serving the old generation until the new one is certain. */
static void move_resident(hosted_plugin *resident, generation *next)
{
    resident->generation = next;
    if (run_step(resident, info_of(resident)->ready, "ready") != WK_OK) {
        host_log(next->host, WK_ERROR, "%s", buffer_text(&next->host->failure));
        host_clear_failure(next->host);
    }
}

void generation_install(generation *next)
{
    wk_host *host = next->host;
    generation *old = host->generation;
    if (old && host->has_world) {
        events_announce_handover(host);
    }
    watchdog_await_look(&host->watchdog);
    next->installed = true;
    host->generation = next;
    for (uint32_t i = 0; i < next->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&next->plugins, i);
        member->stage = STAGE_RUNNING;
        member->public.previous = NULL;
        if (member->generation != next) {
            move_resident(member, next);
        }
    }
    generation_retire(old, next);
    components_commit(next);
}

static void call_stop(void *argument)
{
    hosted_plugin *member = argument;
    info_of(member)->stop(&member->public);
}

static void plugin_destroy(hosted_plugin *member)
{
    list_free(&member->entries);
    list_free(&member->services);
    list_free(&member->sections);
    arena_destroy(member->public.arena);
    if (member->library) {
        library_release(member->library);
    }
    free(member);
}

void generation_retire(generation *old, const generation *survivor)
{
    if (!old) {
        return;
    }
    wk_list leaving = {0};
    for (uint32_t i = old->plugins.count; i-- > 0;) {
        hosted_plugin *member = pointer_at(&old->plugins, i);
        if (generation_find_plugin(survivor, member->public.name) != member) {
            pointers_push(&leaving, member);
        }
    }
    /* All stop before any is freed, as a lower plugin may still hold a higher one's entries. */
    for (uint32_t i = 0; i < leaving.count; i++) {
        hosted_plugin *member = pointer_at(&leaving, i);
        hooks_forget(old->host, &member->public);
        if (info_of(member)->stop) {
            guard_entry(old->host, &member->self, "stop", 0, call_stop, member);
        }
        faults_hand_on(member, survivor);
    }
    watchdog_await_look(&old->host->watchdog);
    for (uint32_t i = 0; i < leaving.count; i++) {
        plugin_destroy(pointer_at(&leaving, i));
    }
    list_free(&leaving);
    components_discard(old);
    events_free_routes(old);
    registries_free(old);
    list_free(&old->systems);
    list_free(&old->plugins);
    list_free(&old->libraries);
    libraries_release(&old->replaced);
    arena_destroy(old->arena);
    free(old);
}
