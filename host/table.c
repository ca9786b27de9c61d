/* The SDK's functions: each checks that it may be called now, then hands on. */
#include "table.h"

#include "children.h"
#include "commands/commands.h"
#include "commands/forked.h"
#include "commands/paths.h"
#include "guard/guard.h"
#include "hooks.h"
#include "loading/change.h"
#include "loading/discovery.h"
#include "loading/package.h"
#include "loading/registry.h"
#include "loading/services.h"
#include "observers.h"
#include "state/components.h"
#include "state/parcel.h"
#include "state/snapshot.h"
#include "state/world_settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <support/words.h>
#include <wildkin/server/locality.h>

static store *store_of(wk_plugin *caller)
{
    return plugin_of(caller)->generation->store;
}

static bool is_starting(wk_plugin *caller, const char *function)
{
    bool starting = plugin_of(caller)->stage == STAGE_STARTING;
    if (!starting) {
        plugin_reject(plugin_of(caller), "%s may be called only in start", function);
    }
    return starting;
}

static bool is_serial(wk_plugin *caller, const char *function)
{
    bool serial = workers_are_serial(&host_of(caller)->workers);
    if (!serial) {
        wk_log(caller, WK_ERROR, "%s was refused: it is serial, so emit an event instead",
               function);
    }
    return serial;
}

/* Until a change is certain, the state is still the old generation's. */
static bool may_change_state(wk_plugin *caller, const char *function)
{
    if (plugin_of(caller)->stage != STAGE_RUNNING) {
        plugin_reject(plugin_of(caller), "%s may not be called in start or ready", function);
        return false;
    }
    return is_serial(caller, function);
}

static const wk_entry *add_entry(wk_plugin *caller, const char *registry_name,
                                 const void *descriptor)
{
    bool allowed = is_starting(caller, "wk_add_entry");
    return allowed ? registry_add(plugin_of(caller), registry_name, descriptor, CLAIM_NEW) : NULL;
}

static const wk_entry *override_type(wk_plugin *caller, const char *kind, const void *descriptor,
                                     bool wraps)
{
    bool allowed = is_starting(caller, wraps ? "wk_wrap_type" : "wk_override_type");
    claim how = wraps ? CLAIM_WRAP : CLAIM_OVERRIDE;
    return allowed ? registry_add(plugin_of(caller), kind, descriptor, how) : NULL;
}

static wk_status add_alias(wk_plugin *caller, const char *kind, const char *alias, const char *name)
{
    bool allowed = is_starting(caller, "wk_add_alias");
    return allowed ? registry_add_alias(plugin_of(caller), kind, alias, name) : WK_FAILED;
}

static const wk_entry *find_entry(wk_plugin *caller, const char *registry_name, const char *name)
{
    return registry_find(plugin_of(caller)->generation, registry_name, name);
}

static const wk_entry *entry_at(wk_plugin *caller, const char *registry_name, uint32_t index)
{
    const wk_list *entries = registry_entries(plugin_of(caller)->generation, registry_name);
    return index < entries->count ? pointer_at(entries, index) : NULL;
}

static wk_status offer(wk_plugin *caller, const char *name, uint32_t major, void *handle)
{
    return service_offer(plugin_of(caller), name, major, handle);
}

static void *service(wk_plugin *caller, const char *name, uint32_t major)
{
    return service_find(plugin_of(caller), name, major);
}

static wk_status read_settings(wk_plugin *caller, const char *name, const wk_layout *layout,
                               void *record)
{
    hosted_plugin *reader = plugin_of(caller);
    package *mod = reader->library->package;
    section wanted = {name, layout, record, .defaults = mod ? &mod->defaults : NULL};
    if (!is_starting(caller, "wk_read_settings") ||
        host_read_section(reader->host, caller->arena, &reader->sections, &wanted) != WK_OK ||
        bind_world_settings(reader, record) != WK_OK) {
        reader->rejected = true;
        return WK_FAILED;
    }
    return WK_OK;
}

static const char *setting_place(wk_plugin *caller, const char *name, const char *key,
                                 const char *value)
{
    return settings_place_of(&host_of(caller)->written, name, key, value);
}

static wk_status blame_setting(wk_plugin *caller, const char *name, const char *key,
                               const char *value)
{
    return host_blame_setting(host_of(caller), name, key, value);
}

static wk_status fail(wk_plugin *caller, const char *format, va_list arguments)
{
    return host_vfail(host_of(caller), format, arguments);
}

static void write_log(wk_plugin *caller, wk_level level, const char *format, va_list arguments)
{
    host_vlog(host_of(caller), level, caller->name, format, arguments);
}

static const char *data_folder(wk_plugin *caller)
{
    return host_of(caller)->data_folder;
}

static void request_refresh(wk_plugin *caller)
{
    host_of(caller)->deferred = change_refresh;
}

static wk_name intern(wk_plugin *caller, const char *text, bool keep_case)
{
    return names_intern(host_of(caller)->names, text, keep_case);
}

static const char *spelling(wk_plugin *caller, uint32_t name)
{
    return host_text(host_of(caller), name);
}

static void reset_record(wk_plugin *caller, const wk_layout *layout, void *record)
{
    record_free_lists(layout, record);
    memset(record, 0, layout->size);
    record_set_defaults(host_of(caller)->names, layout, record);
}

static wk_component *add_component(wk_plugin *caller, const wk_component_type *type)
{
    return is_serial(caller, "wk_add_component") ? components_add(plugin_of(caller), type) : NULL;
}

static wk_entity create(wk_plugin *caller)
{
    return may_change_state(caller, "wk_create_entity") ? store_create_entity(store_of(caller)) : 0;
}

static wk_status destroy(wk_plugin *caller, wk_entity entity)
{
    if (!may_change_state(caller, "wk_destroy_entity")) {
        return WK_FAILED;
    }
    return store_destroy_entity(store_of(caller), entity)
               ? WK_OK
               : wk_fail(caller, "entity %llu does not exist", wk_entity_number(entity));
}

static bool exists(wk_plugin *caller, wk_entity entity)
{
    return store_identity(store_of(caller), entity) != NULL;
}

static void *attach(wk_plugin *caller, wk_component *component, wk_entity entity)
{
    bool allowed = may_change_state(caller, "wk_attach") && exists(caller, entity);
    return allowed ? pool_attach((pool *)component, entity) : NULL;
}

static void detach(wk_plugin *caller, wk_component *component, wk_entity entity)
{
    if (may_change_state(caller, "wk_detach")) {
        pool_detach((pool *)component, entity);
    }
}

static void detach_named(wk_plugin *caller, const char *component, wk_entity entity)
{
    pool *rows = store_find_pool(store_of(caller), component);
    if (rows && rows != store_of(caller)->identities) {
        detach(caller, &rows->rows, entity);
    }
}

static void arrange_rows(wk_plugin *caller, const wk_entity *order, uint32_t count)
{
    if (is_serial(caller, "wk_arrange_rows")) {
        store_plan_order(store_of(caller), order, count);
    }
}

static void arrange_component(wk_plugin *caller, wk_component *component, const wk_entity *order,
                              uint32_t count)
{
    if (is_serial(caller, "wk_arrange_component") && component) {
        pool_arrange((pool *)component, order, count);
    }
}

static wk_random *random_of(wk_plugin *caller, wk_entity entity)
{
    identity *found = store_identity(store_of(caller), entity);
    return found ? &found->random : NULL;
}

static wk_entity find_entity(wk_plugin *caller, const char *word)
{
    return store_find_entity(store_of(caller), word);
}

static wk_status set_label(wk_plugin *caller, wk_entity entity, const char *label)
{
    if (isdigit((unsigned char)*label) || *label == '@') {
        return wk_fail(caller, "the name \"%s\" may not begin with a digit or @", label);
    }
    wk_entity holder = find_entity(caller, label);
    if (holder && holder != entity) {
        return wk_fail(caller, "the name \"%s\" is taken by entity %llu", label,
                       wk_entity_number(holder));
    }
    if (exists(caller, entity) && may_change_state(caller, "wk_set_label")) {
        store_set_label(store_of(caller), entity, intern(caller, label, true));
    }
    return WK_OK;
}

static const char *label_of(wk_plugin *caller, wk_entity entity)
{
    const identity *found = store_identity(store_of(caller), entity);
    return found && found->label ? spelling(caller, found->label) : NULL;
}

static wk_thread *thread(wk_plugin *caller)
{
    return &this_worker(host_of(caller))->thread;
}

static void parallel(wk_plugin *caller, uint32_t count, wk_task_fn *task, void *argument)
{
    workers_run(host_of(caller), &(job){.call = thread(caller)->call,
                                        .count = count,
                                        .task = task,
                                        .plugin = caller,
                                        .argument = argument});
}

static void call_task(void *argument)
{
    const job *work = argument;
    work->task(work->plugin, work->count, work->argument);
}

static bool guard(wk_plugin *caller, wk_task_fn *task, uint32_t index, void *argument)
{
    job work = {.count = index, .task = task, .plugin = caller, .argument = argument};
    return guard_call(this_worker(host_of(caller)), call_task, &work);
}

static void emit(wk_plugin *caller, wk_name type, wk_entity entity, const void *payload,
                 size_t size)
{
    if (plugin_of(caller)->stage == STAGE_RUNNING) {
        events_emit(host_of(caller), type, entity, payload, size);
    } else {
        plugin_reject(plugin_of(caller), "wk_emit may not be called in start or ready");
    }
}

static void report(wk_plugin *caller, const char *topic, wk_entity entity, wk_reply *reply)
{
    run_reporters(plugin_of(caller)->generation, topic, entity, reply);
}

static wk_status step(wk_plugin *caller, uint32_t ticks)
{
    return may_change_state(caller, "wk_step") ? tick_step(host_of(caller), ticks) : WK_FAILED;
}

static wk_reply *reply_create(wk_plugin *caller)
{
    return reply_begin(allocate(sizeof(json_writer)), host_of(caller)->names);
}

static void reply_destroy(wk_reply *reply)
{
    reply_free((json_writer *)reply);
    free(reply);
}

static void show_progress(wk_plugin *caller, const char *what, uint64_t done, uint64_t total)
{
    const wk_host *host = host_of(caller);
    while (host->parent) {
        host = host->parent;
    }
    if (host->program.show_progress) {
        host->program.show_progress(what, done, total);
    }
}

static const char *take_failure(wk_plugin *caller)
{
    wk_host *host = host_of(caller);
    buffer_free(&host->taken_failure);
    buffer_add(&host->taken_failure, buffer_text(&host->failure));
    host_clear_failure(host);
    return buffer_text(&host->taken_failure);
}

static wk_status run_command(wk_plugin *caller, const char *line, wk_sender sender,
                             const char **reply)
{
    return hooks_run_command(host_of(caller), line, sender, reply);
}

static const char *confine(wk_plugin *caller, const char *path, const char *folder)
{
    return confine_path(host_of(caller), path, folder);
}

static wk_snapshot *take_snapshot(wk_plugin *caller)
{
    return snapshot_take(host_of(caller));
}

static wk_status request_restore(wk_plugin *caller, const wk_part *parts, uint32_t count)
{
    return snapshot_request_restore(host_of(caller), parts, count);
}

static void pack(wk_plugin *caller, const wk_list *entities, double date, wk_list *bytes)
{
    parcel_pack(host_of(caller), entities, date, bytes);
}

static wk_status unpack(wk_plugin *caller, const wk_parcel *parcel, wk_list *entities)
{
    return may_change_state(caller, "wk_parcel_unpack") ? parcel_unpack(caller, parcel, entities)
                                                        : WK_FAILED;
}

const wk_host_table host_table = {
    .add_entry = add_entry,
    .override_type = override_type,
    .add_alias = add_alias,
    .find_entry = find_entry,
    .entry_at = entry_at,
    .offer = offer,
    .service = service,
    .read_settings = read_settings,
    .setting_place = setting_place,
    .blame_setting = blame_setting,
    .fail = fail,
    .log = write_log,
    .data_folder = data_folder,
    .request_refresh = request_refresh,
    .intern = intern,
    .spelling = spelling,
    .arena_create = arena_create,
    .arena_alloc = arena_alloc,
    .arena_format = arena_vformat,
    .arena_destroy = arena_destroy,
    .list_resize = list_resize,
    .list_free = list_free,
    .map_get = map_get,
    .map_set = map_set,
    .map_free = map_free,
    .suggest = suggest,
    .reset_record = reset_record,
    .check_bounds = check_bounds,
    .find_choice = find_choice,
    .add_component = add_component,
    .create = create,
    .destroy = destroy,
    .exists = exists,
    .attach = attach,
    .detach = detach,
    .detach_named = detach_named,
    .random_of = random_of,
    .set_label = set_label,
    .label_of = label_of,
    .find_entity = find_entity,
    .parallel = parallel,
    .thread = thread,
    .guard = guard,
    .emit = emit,
    .put_field = reply_put_field,
    .put_string = reply_put_string,
    .put_json = reply_put_json,
    .open = reply_open,
    .close = reply_close,
    .report = report,
    .step = step,
    .reply_create = reply_create,
    .reply_text = reply_text,
    .reply_destroy = reply_destroy,
    .take_failure = take_failure,
    .run_command = run_command,
    .confine = confine,
    .take_snapshot = take_snapshot,
    .snapshot_part = snapshot_part,
    .free_snapshot = snapshot_free,
    .request_restore = request_restore,
    .hash = observer_hash,
    .thread_at = observer_thread_at,
    .code_at = observer_code_at,
    .each_setting = observer_each_setting,
    .set_fault_hint = observer_set_fault_hint,
    .put_description = put_description,
    .pause = pause_clock,
    .keep_time = keep_time,
    .ask_copy = ask_copy,
    .show_progress = show_progress,
    .guest_command = wk_host_command,
    .guest_open = child_open,
    .guest_plugin = child_plugin,
    .guest_configure = child_configure,
    .guest_repeat = child_repeat,
    .guest_run = child_run,
    .guest_restore = child_restore,
    .guest_reset = snapshot_restore_empty,
    .guest_close = wk_host_close,
    .arrange_rows = arrange_rows,
    .arrange_component = arrange_component,
    .pack = pack,
    .unpack = unpack,
    .blame_mod = generation_blame_mod,
    .list_code_places = discovery_list_places,
};
