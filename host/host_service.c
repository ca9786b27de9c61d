/* The service "host": see <wildkin/observer.h>. */
#include "observers.h"

#include "commands.h"
#include "reconfigure.h"
#include "snapshot.h"

#include <stdio.h>

static wk_host *host_of(wk_plugin *caller)
{
    return plugin_of(caller)->host;
}

static uint64_t hash(wk_plugin *caller)
{
    return store_hash(host_of(caller)->store, caller->clock->tick);
}

static const wk_thread *thread_at(wk_plugin *caller, uint32_t index)
{
    return &host_of(caller)->workers.workers[index].thread;
}

/* The first of a generation's plugins is the host itself. */
static bool code_at(wk_plugin *caller, uint32_t index, wk_code *code)
{
    const wk_list *plugins = &host_of(caller)->generation->plugins;
    if (index >= plugins->count - 1) {
        return false;
    }
    const library *file = ((const hosted_plugin *)pointer_at(plugins, index + 1))->library;
    *code =
        (wk_code){file->info.name, file->path, file->private_path, file->origin == ORIGIN_SHIPPED};
    return true;
}

static void each_setting(wk_plugin *caller, wk_setting_fn *visit, void *context)
{
    const wk_host *host = host_of(caller);
    wk_arena *scratch = arena_create();
    for (uint32_t i = 0; i < host->written.items.count; i++) {
        const setting *written = &WK_ITEMS(setting, host->written.items)[i];
        const wk_field *field = field_of_setting(host, written);
        if (!field || field->secret || is_resident_section(host, written->section)) {
            continue;
        }
        visit(context, written->section, written->key,
              field && field->path ? setting_as_path(scratch, written) : written->value);
    }
    arena_destroy(scratch);
}

static void set_fault_hint(wk_plugin *caller, const char *hint)
{
    snprintf(host_of(caller)->fault_hint, LONGEST_FAULT_HINT, "%s%s", *hint ? "; " : "", hint);
}

static void show_progress(wk_plugin *caller, const char *what, uint64_t done, uint64_t total)
{
    const wk_host *host = host_of(caller);
    while (host->parent) {
        host = host->parent;
    }
    if (host->show_progress) {
        host->show_progress(what, done, total);
    }
}

static void world_configure(wk_host *world, const char *const *assignments, uint32_t count)
{
    setting_list fresh = {0};
    buffer problem = {0};
    settings_add_all(&fresh, &world->parent->written);
    for (uint32_t i = 0; i < count; i++) {
        settings_add_assignment(&fresh, assignments[i], &problem);
    }
    settings_free(&world->written);
    world->written = fresh;
    buffer_free(&problem);
}

static void world_repeat(wk_host *world, const char *line, wk_sender sender)
{
    world->sender = sender;
    world->skips_sequels = true;
    command_run(world, line, NULL);
    world->skips_sequels = false;
    world->sender = WK_LOCAL;
}

static wk_status pass_on_failure(wk_plugin *caller, const wk_host *world)
{
    return host_fail(host_of(caller), "%s", buffer_text(&world->failure));
}

static wk_status world_run(wk_plugin *caller, wk_host *world, const char *line)
{
    return command_run(world, line, NULL).ok ? WK_OK : pass_on_failure(caller, world);
}

static wk_status world_restore(wk_plugin *caller, wk_host *world, const wk_part *parts,
                               uint32_t count)
{
    host_clear_failure(world);
    bool restored = snapshot_request_restore(world, parts, count) == WK_OK &&
                    world->sequel(world, NULL, reply_begin(&world->reply, world->names)) == WK_OK;
    return restored ? WK_OK : pass_on_failure(caller, world);
}

const wk_host_service host_service = {
    .hash = hash,
    .thread_at = thread_at,
    .code_at = code_at,
    .each_setting = each_setting,
    .set_fault_hint = set_fault_hint,
    .show_progress = show_progress,
    .world_configure = world_configure,
    .world_repeat = world_repeat,
    .world_run = world_run,
    .world_restore = world_restore,
};
