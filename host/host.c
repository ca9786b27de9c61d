/* Opening, running and closing a host. Each public call holds the "C" locale for its length, so
 * that numbers read and print the same in any program. */
#include "core.h"

#include "commands/commands.h"
#include "guard/faults.h"
#include "guard/trap.h"
#include "hooks.h"
#include "loading/change.h"
#include "loading/registry.h"
#include "loading/roster.h"
#include "loading/watcher.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The folder above the one that holds this code, be that lib/ or bin/. */
static const char *find_prefix(wk_arena *arena)
{
    static const char anchor = 0;
    Dl_info info;
    struct link_map *map = NULL;
    dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP);
    char *path = realpath(map && *map->l_name ? map->l_name : "/proc/self/exe", NULL);
    for (int level = 0; level < 2 && path && strrchr(path, '/'); level++) {
        *strrchr(path, '/') = '\0';
    }
    const char *prefix = arena_string(arena, path ? path : ".");
    free(path);
    return prefix;
}

const char *find_data_folder(wk_arena *arena)
{
    return arena_format(arena, "%s/share/wildkin", find_prefix(arena));
}

static bool gather_settings(wk_host *host, const wk_host_options *options, buffer *problem)
{
    if (host->parent) {
        settings_add_all(&host->written, &host->parent->written);
    }
    host->config_file = arena_string(host->arena, options->config_file);
    if (options->config_file &&
        !settings_read_file(&host->written, options->config_file, problem)) {
        return false;
    }
    for (uint32_t i = 0; i < options->setting_count; i++) {
        if (!settings_add_assignment(&host->written, options->settings[i], problem)) {
            return false;
        }
    }
    if (host_read_own_settings(host) != WK_OK) {
        buffer_add(problem, buffer_text(&host->failure));
        return false;
    }
    return true;
}

wk_host *host_create(const wk_host_options *options, wk_host *parent, buffer *problem)
{
    wk_host *host = allocate(sizeof *host);
    host->parent = parent;
    host->speed = 1;
    host->arena = arena_create();
    host->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    host->prefix = find_prefix(host->arena);
    host->data_folder = find_data_folder(host->arena);
    host->programs_plugins = options->plugins;
    host->log = options->log;
    host->log_context = options->log_context;
    pthread_mutex_init(&host->log_lock, NULL);
    host->names = names_create();

    locale_t outer = uselocale(host->locale);
    bool understood = gather_settings(host, options, problem);
    uselocale(outer);
    if (!understood) {
        wk_host_close(host);
        return NULL;
    }
    return host;
}

static uint32_t worker_count(const wk_host *host)
{
    if (host->server.threads > 0) {
        return (uint32_t)host->server.threads;
    }
    cpu_set_t allowed;
    bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return known ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

wk_status host_start(wk_host *host, bool with_world)
{
    locale_t outer = uselocale(host->locale);
    host->clock.seed = (uint64_t)host->server.seed;
    host->clock.workers = worker_count(host);
    host->store = store_create(host->names, host->clock.seed);
    workers_create(host);
    host->holds_signals = host->plugins.guard;
    if (host->holds_signals) {
        hold_signals();
    }
    if (host->plugins.guard || host->clock.serving) {
        lookout_start(host);
    }
    wk_list libraries = {0};
    wk_status status = roster_discover(host, &libraries);
    if (status == WK_OK) {
        status = change_first(host, &libraries, with_world);
    }
    libraries_release(&libraries);
    if (status == WK_OK) {
        host_warn_of_unknown_settings(host);
    }
    if (status == WK_OK && with_world && !host->parent) {
        status = hooks_open(host);
    }
    uselocale(outer);
    return status;
}

/* Signals are the embedding program's, unless it says otherwise. */
static bool guard_is_asked_for(const wk_host *host)
{
    bool written = false;
    for (uint32_t i = 0; i < host->written.items.count; i++) {
        written |= setting_is(&WK_ITEMS(setting, host->written.items)[i], "plugins", "guard");
    }
    return written && host->plugins.guard;
}

static wk_host *create_embedded(const wk_host_options *options, buffer *problem)
{
    if (options->size == 0) {
        buffer_add(problem, "set the `size` of the options to sizeof(wk_host_options)");
        return NULL;
    }
    wk_host_options known = {0};
    memcpy(&known, options, options->size < sizeof known ? options->size : sizeof known);
    wk_host *host = host_create(&known, NULL, problem);
    if (host) {
        host->plugins.guard = guard_is_asked_for(host);
    }
    return host;
}

wk_host *wk_host_open(const wk_host_options *options, char *error, size_t error_size)
{
    buffer problem = {0};
    wk_host *host = create_embedded(options, &problem);
    if (host && host_start(host, true) != WK_OK) {
        buffer_add(&problem, buffer_text(&host->failure));
        wk_host_close(host);
        host = NULL;
    }
    if (error && error_size > 0) {
        snprintf(error, error_size, "%s", buffer_text(&problem));
    }
    buffer_free(&problem);
    return host;
}

void wk_host_close(wk_host *host)
{
    if (!host) {
        return;
    }
    locale_t outer = uselocale(host->locale);
    hooks_close(host);
    generation_retire(host->generation, NULL);
    lookout_stop(&host->lookout);
    workers_destroy(&host->workers);
    if (host->holds_signals) {
        release_signals();
    }
    watcher_close(host);
    roster_free(host);
    events_free(&host->events);
    store_destroy(host->store);
    store_destroy(host->incoming);
    uselocale(outer);

    reply_free(&host->reply);
    buffer_free(&host->failure);
    buffer_free(&host->taken_failure);
    buffer_free(&host->confined);
    list_free(&host->sections);
    settings_free(&host->written);
    names_destroy(host->names);
    pthread_mutex_destroy(&host->log_lock);
    freelocale(host->locale);
    arena_destroy(host->arena);
    free(host);
}

const char *wk_host_command(wk_host *host, const char *line)
{
    return command_run(host, line, NULL).json;
}

void wk_host_update(wk_host *host)
{
    locale_t outer = uselocale(host->locale);
    watcher_poll(host);
    hooks_poll(host);
    faults_settle(host);
    if (!host->paused) {
        tick_run(host);
        faults_settle(host);
    }
    uselocale(outer);
}

void *wk_host_borrow(wk_host *host, const char *service, uint32_t major)
{
    host->borrowers_locale = uselocale(host->locale);
    host_clear_failure(host);
    void *handle = service_find_anywhere(host->generation, service, major);
    if (!handle) {
        host_fail(host, "no running plugin offers version %u of the service \"%s\"", major,
                  service);
        uselocale(host->borrowers_locale);
    }
    return handle;
}

void wk_host_give_back(wk_host *host)
{
    events_deliver(host);
    faults_settle(host);
    uselocale(host->borrowers_locale);
}

const char *wk_host_error(const wk_host *host)
{
    return buffer_text(&host->failure);
}
