/* Shares the tick's path nodes among those who ask. No search may use more than one tick's budget,
 * which keeps every tick under twice it. */
#include "mover.h"
#include "paths/search.h"

#include <support/scheduler.h>

typedef struct request {
    wk_entity entity;
    const pathing *rules;
    errand goal;
    wk_npc npc;
    uint32_t node_limit;
    uint32_t nodes_used;
} request;

typedef struct ledger {
    turn_record turns;
} ledger;

typedef struct path_settings {
    int32_t budget;
} path_settings;

typedef struct path_statistics {
    uint64_t searches;
    uint64_t nodes;
    uint64_t last_tick_nodes;
    uint64_t peak_nodes;
    uint32_t waiting;
} path_statistics;

typedef struct path_service {
    path_settings settings;
    wk_component *ledger;
    scheduler requests;
    search_space *spaces; /* one for each worker */
    path_statistics statistics;
} path_service;

static const wk_field setting_fields[] = {
    WK_INT(path_settings, budget, "path_budget", .fallback = 8000, WK_BETWEEN(1, 10000000),
           .help = "The path nodes that all NPCs together may visit in an average tick."),
};

static const wk_field ledger_fields[] = {TURN_FIELDS(ledger)};

static path_service *service_of(const wk_plugin *plugin)
{
    return ((movement *)plugin->instance)->paths;
}

void request_path(const traveller *who, const pathing *rules, const errand *goal)
{
    wk_list *requests = &who->movement->paths->requests.inboxes[who->npc->thread->worker];
    request *last = requests->count ? &WK_ITEMS(request, *requests)[requests->count - 1] : NULL;
    /* Of two requests in one think the later stands, so no two searches write one journey. */
    if (!last || last->entity != who->npc->id) {
        last = wk_list_push(who->movement->plugin, requests, sizeof *last);
    }
    last->entity = who->npc->id;
    last->rules = rules;
    last->goal = *goal;
}

static void run_search(wk_plugin *plugin, uint32_t index, void *argument)
{
    path_service *service = argument;
    request *job = request_at(&service->requests, service->requests.next + index);
    if (job->node_limit == 0) {
        return;
    }
    traveller who = traveller_in(plugin->instance, &job->npc);
    mobility body = mobility_of(&who, job->rules->avoids_harm, job->rules->relaxed);
    search_task task = {&body, job->rules, &job->goal, feet_of(&who), job->node_limit, 0};
    search_space *space = &service->spaces[wk_this_thread(plugin)->worker];
    wk_list *path = &who.mover->journey.path;
    search_outcome outcome = find_path(plugin, space, &task, path);
    shorten_path(&body, job->rules, path);
    job->nodes_used = task.nodes_used + (task.nodes_used == 0);
    finish_search(&who, job->rules, &job->goal, outcome, job->nodes_used);
}

/* Runs, side by side, as many searches as `credit` covers if each of them uses all that it may.
 * Gives the nodes that they really used. */
static int64_t run_wave(wk_plugin *plugin, int64_t credit)
{
    path_service *service = service_of(plugin);
    movement *self = plugin->instance;
    int32_t budget = service->settings.budget;
    uint32_t count = 0;
    for (int64_t promised = 0;
         promised < credit && service->requests.next + count < service->requests.end; count++) {
        request *job = request_at(&service->requests, service->requests.next + count);
        int32_t limit = job->rules->most_nodes < budget ? job->rules->most_nodes : budget;
        job->node_limit = wk_open_npc(self->npcs, job->entity, &job->npc) ? (uint32_t)limit : 0;
        promised += limit;
    }
    wk_parallel(plugin, count, run_search, service);
    int64_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        used += ((const request *)request_at(&service->requests, service->requests.next + i))
                    ->nodes_used;
    }
    service->requests.next += count;
    service->statistics.searches += count;
    return used;
}

static void serve_requests(wk_plugin *plugin)
{
    path_service *service = service_of(plugin);
    ledger *account = wk_singleton(service->ledger);
    gather_requests(&service->requests);
    int64_t credit = service->settings.budget - account->turns.overdraft;
    int64_t used = credit - serve_in_turn(&service->requests, &account->turns,
                                          service->settings.budget, run_wave);

    path_statistics *statistics = &service->statistics;
    statistics->nodes += (uint64_t)used;
    statistics->last_tick_nodes = (uint64_t)used;
    statistics->waiting = service->requests.end - service->requests.next;
    if (statistics->last_tick_nodes > statistics->peak_nodes) {
        statistics->peak_nodes = statistics->last_tick_nodes;
    }
}

static void report_paths(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const path_service *service = service_of(plugin);
    const ledger *account = wk_singleton(service->ledger);
    wk_put_object(reply, "paths");
    wk_put_number(reply, "budget", service->settings.budget);
    wk_put_number(reply, "searches", (double)service->statistics.searches);
    wk_put_number(reply, "nodes", (double)service->statistics.nodes);
    wk_put_number(reply, "nodes_last_tick", (double)service->statistics.last_tick_nodes);
    wk_put_number(reply, "nodes_peak", (double)service->statistics.peak_nodes);
    wk_put_number(reply, "waiting", service->statistics.waiting);
    wk_put_number(reply, "overdraft", (double)account->turns.overdraft);
    wk_put_end(reply);
}

wk_status add_path_service(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(path_settings, setting_fields);
    movement *self = plugin->instance;
    const movement *former = plugin->previous;
    path_service *service = wk_alloc(plugin, plugin->arena, sizeof *service);
    self->paths = service;
    open_scheduler(&service->requests, plugin, sizeof(request));
    service->spaces =
        wk_alloc(plugin, plugin->arena, plugin->clock->workers * sizeof(search_space));
    if (former) {
        service->statistics = former->paths->statistics;
    }
    service->ledger = WK_ADD_COMPONENT(plugin, .name = "path_ledger", .singleton = true,
                                       .help = "Whose turn it is to search for a path.",
                                       .state = WK_LAYOUT(ledger, ledger_fields));
    WK_ADD_SYSTEM(plugin, .name = "paths", .help = "Finds the paths that NPCs asked for.",
                  .phase = WK_PHASE_SEARCH, .run = serve_requests);
    WK_ADD_REPORTER(plugin, "stats", report_paths);
    return wk_read_settings(plugin, "movement", &settings, &service->settings);
}

void free_path_service(wk_plugin *plugin)
{
    path_service *service = service_of(plugin);
    if (!service) {
        return;
    }
    for (uint32_t w = 0; w < plugin->clock->workers; w++) {

        free_search_space(plugin, &service->spaces[w]);
    }
    close_scheduler(&service->requests);
}
