/* Opening, running and closing a host. Each public call holds the "C" locale for its length, so
 * that numbers read and print the same in any program. */
#include "core.h"

#include "commands/commands.h"
#include "guard/faults.h"
#include "guard/trap.h"
#include "hooks.h"
#include "loading/absent.h"
#include "loading/change.h"
#include "loading/discovery.h"
#include "loading/services.h"
#include "table.h"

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

static const char *find_data_folder(wk_arena *arena)
{
    return arena_format(arena, "%s/share/wildkin", find_prefix(arena));
}

void wk_find_data_folder(char *path, size_t size)
{
    wk_arena *arena = arena_create();
    snprintf(path, size, "%s", find_data_folder(arena));
    arena_destroy(arena);
}

static bool gather_settings(wk_host *host, const wk_host_options *options, buffer *problem)
{
    if (host->parent) {
        settings_add_all(&host->written, &host->parent->written);
    }
    if (options->config_file) {
        pointers_push(&host->config_files, arena_string(host->arena, options->config_file));
    }
    for (const char *const *path = host->program.config_files; path && *path; path++) {
        pointers_push(&host->config_files, arena_string(host->arena, *path));
    }
    if (!settings_read_files(&host->written, &host->config_files, problem)) {
        return false;
    }
    settings_add_variables(&host->written, host->program.environment);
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

static void take_program(wk_host *host, const wk_program *program)
{
    memcpy(&host->program, program,
           program->size < sizeof host->program ? program->size : sizeof host->program);
    host->clock.serving = host->program.purpose == WK_FOR_SERVING;
    host->watchdog.on_progress = host->program.heartbeat;
}

wk_host *host_create(const wk_host_options *options, const wk_program *program, wk_host *parent,
                     buffer *problem)
{
    wk_host *host = allocate(sizeof *host);
    if (program) {
        take_program(host, program);
    }
    host->parent = parent;
    host->is_forked = parent && parent->is_forked;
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
    host->program_handle = (hosted_plugin){.public = {.host = &host_table,
                                                      .clock = &host->clock,
                                                      .name = "host",
                                                      .arena = host->arena},
                                           .host = host,
                                           .stage = STAGE_RUNNING};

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
    if ((host->plugins.guard || host->clock.serving) && !host->is_forked) {
        watchdog_start(host);
    }
    wk_list libraries = {0};
    host->defers = host->parent ? host->parent->defers : host->program.lean;
    wk_status status = discover_plugins(host, &libraries);
    if (status == WK_OK) {
        status = change_first(host, &libraries, with_world);
    }
    libraries_release(&libraries);
    if (status == WK_OK) {
        host_warn_of_unknown_settings(host);
    }
    if (status == WK_OK && with_world && !host->parent) {
        status = hooks_open(host, host->program.confirm);
    }
    uselocale(outer);
    return status;
}

static wk_host *create_for_caller(const wk_host_options *options, const wk_program *program,
                                  buffer *problem)
{
    if (options->size == 0) {
        buffer_add(problem, "set the `size` of the options to sizeof(wk_host_options)");
        return NULL;
    }
    wk_host_options known = {0};
    memcpy(&known, options, options->size < sizeof known ? options->size : sizeof known);
    return host_create(&known, program, NULL, problem);
}

static void hand_over(buffer *problem, char *error, size_t error_size)
{
    if (error && error_size > 0) {
        snprintf(error, error_size, "%s", buffer_text(problem));
    }
    buffer_free(problem);
}

wk_host *wk_host_create(const wk_host_options *options, const wk_program *program, char *error,
                        size_t error_size)
{
    buffer problem = {0};
    wk_host *host = create_for_caller(options, program, &problem);
    hand_over(&problem, error, error_size);
    return host;
}

wk_exit wk_host_start(wk_host *host)
{
    if (host_start(host, host->program.purpose != WK_FOR_TOOLS) == WK_OK) {
        return WK_EXIT_OK;
    }
    return host->bad_setting ? WK_EXIT_USAGE : WK_EXIT_FINDINGS;
}

wk_host *wk_host_open(const wk_host_options *options, char *error, size_t error_size)
{
    buffer problem = {0};
    wk_host *host = create_for_caller(options, NULL, &problem);
    /* Signals are the embedding program's, unless it says otherwise. */
    if (host && !*settings_place_of(&host->written, "plugins", "guard", NULL)) {
        host->plugins.guard = false;
    }
    if (host && host_start(host, true) != WK_OK) {
        buffer_add(&problem, buffer_text(&host->failure));
        wk_host_close(host);
        host = NULL;
    }
    hand_over(&problem, error, error_size);
    return host;
}

/* The reason that an operator gave outlasts whatever the plugins say as they stop. */
static wk_status end_world(wk_host *host)
{
    wk_status status = hooks_close(host);
    buffer reason = host->failure;
    host->failure = (buffer){0};
    generation_retire(host->generation, NULL);
    host->generation = NULL;
    buffer_free(&host->failure);
    host->failure = reason;
    return status;
}

wk_status wk_host_finish(wk_host *host)
{
    locale_t outer = uselocale(host->locale);
    wk_status status = end_world(host);
    uselocale(outer);
    if (!host->clock.serving && host->clock.faults + host->faults_in_children > 0) {
        return host_fail(host, "a mod has crashed or hung");
    }
    return status;
}

void wk_host_close(wk_host *host)
{
    if (!host) {
        return;
    }
    locale_t outer = uselocale(host->locale);
    if (end_world(host) != WK_OK) {
        host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
    }
    if (host->parent) {
        host->parent->faults_in_children += host->clock.faults + host->faults_in_children;
    }
    stop_waiting_thread(&host->watchdog.thread);
    workers_destroy(&host->workers);
    if (host->holds_signals) {
        release_signals();
    }
    absent_free(host);
    copies_close(&host->copies);
    events_free(&host->events);
    store_destroy(host->store);
    store_destroy(host->incoming);
    uselocale(outer);

    reply_free(&host->reply);
    buffer_free(&host->failure);
    buffer_free(&host->taken_failure);
    buffer_free(&host->confined);
    list_free(&host->sections);
    list_free(&host->config_files);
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
    hooks_poll(host);
    this_worker(host)->thread.calls++; /* progress, though a paused world may call nobody */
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
