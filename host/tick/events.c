#include "events.h"

#include "core.h"
#include "guard/guard.h"
#include "loading/registry.h"

#include <strings.h>

/* Listeners that answer each other without end are cut off after this many rounds. */
enum { MOST_ROUNDS = 64, PAYLOAD_ALIGNMENT = 16 };

typedef struct queued_event {
    wk_entity entity;
    uint64_t epoch;
    size_t offset;
    uint32_t size;
    wk_name type;
} queued_event;

typedef struct hearer {
    const wk_entry *entry;
    wk_listen_fn *hear;
} hearer;

typedef struct route {
    wk_list hearers;
    const wk_layout *layout; /* NULL for an internal event */
} route;

static route *add_route(generation *next, const char *name)
{
    route *added = arena_alloc(next->arena, sizeof *added);
    map_set(&next->routes, names_intern(next->host->names, name, false), added);
    return added;
}

static void add_hearer(route *path, const wk_entry *entry, wk_listen_fn *hear)
{
    if (hear) {
        *(hearer *)list_push(&path->hearers, sizeof(hearer)) = (hearer){entry, hear};
    }
}

static void add_listeners(generation *next, route *path, const char *name)
{
    const wk_list *listeners = registry_entries(next, "listener");
    for (uint32_t i = 0; i < listeners->count; i++) {
        const wk_entry *entry = pointer_at(listeners, i);
        if (strcasecmp(entry->name, name) == 0 || (path->layout && strcmp(entry->name, "*") == 0)) {
            add_hearer(path, entry, ((const wk_listener *)entry->descriptor)->hear);
        }
    }
}

void events_build_routes(generation *next)
{
    const wk_list *types = registry_entries(next, "event");
    for (uint32_t i = 0; i < types->count; i++) {
        const wk_entry *entry = pointer_at(types, i);
        const wk_event_type *type = entry->descriptor;
        route *path = add_route(next, entry->name);
        if (!type->internal) {
            path->layout = backlog_keep_layout(&next->host->events.backlog, &type->config);
        }
        add_hearer(path, entry, type->apply);
        add_listeners(next, path, entry->name);
    }
    add_listeners(next, add_route(next, WK_EVENT_HANDOVER), WK_EVENT_HANDOVER);
}

void events_free_routes(generation *old)
{
    for (uint32_t i = 0; i < old->routes.capacity; i++) {
        route *path = old->routes.pairs[i].value;
        if (path) {
            list_free(&path->hearers);
        }
    }
    map_free(&old->routes);
}

void events_emit(wk_host *host, wk_name type, wk_entity entity, const void *payload, size_t size)
{
    static const char padding[PAYLOAD_ALIGNMENT];
    event_queue *queue = &this_worker(host)->emitted;
    queued_event event = {entity, host->events.epoch, queue->payloads.length, (uint32_t)size, type};
    buffer_append(&queue->payloads, payload, size);
    buffer_append(&queue->payloads, padding, -size % PAYLOAD_ALIGNMENT);
    *(queued_event *)list_push(&queue->events, sizeof event) = event;
}

static void empty_queue(event_queue *queue)
{
    queue->events.count = 0;
    buffer_truncate(&queue->payloads, 0);
}

static void move_queue(event_queue *to, event_queue *from)
{
    for (uint32_t i = 0; i < from->events.count; i++) {
        queued_event *moved = list_push(&to->events, sizeof *moved);
        *moved = WK_ITEMS(queued_event, from->events)[i];
        moved->offset += to->payloads.length;
    }
    buffer_append(&to->payloads, from->payloads.bytes, from->payloads.length);
    empty_queue(from);
}

static bool goes_before(const queued_event *a, const queued_event *b)
{
    return a->entity != b->entity ? a->entity < b->entity : a->epoch < b->epoch;
}

static void merge(const queued_event *from, queued_event *to, size_t begin, size_t middle,
                  size_t end)
{
    size_t left = begin;
    size_t right = middle;
    for (size_t i = begin; i < end; i++) {
        bool take_right = left == middle || (right < end && goes_before(&from[right], &from[left]));
        to[i] = from[take_right ? right++ : left++];
    }
}

/* A merge sort, as qsort is neither stable nor free of allocation. */
static void sort_events(wk_list *events, wk_list *scratch)
{
    size_t count = events->count;
    list_resize(scratch, sizeof(queued_event), events->count);
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t begin = 0; begin < count; begin += 2 * width) {
            size_t middle = begin + width < count ? begin + width : count;
            size_t end = middle + width < count ? middle + width : count;
            merge(events->items, scratch->items, begin, middle, end);
        }
        wk_list sorted = *scratch;
        *scratch = *events;
        *events = sorted;
    }
}

typedef struct delivery {
    const hearer *to;
    const wk_event *event;
} delivery;

static void call_hearer(void *argument)
{
    const delivery *call = argument;
    call->to->hear(call->to->entry->owner, call->event);
}

static void deliver_one(wk_host *host, const wk_event *event, size_t size)
{
    const route *path = map_get(&host->generation->routes, event->type);
    if (!path || (path->layout && size < path->layout->size)) {
        host_log(host, WK_ERROR, "the event \"%s\" was emitted %s", host_text(host, event->type),
                 path ? "with too small a payload" : "but is not declared");
        return;
    }
    if (path->layout) {
        backlog_add(&host->events.backlog, host->clock.tick, event, path->layout);
    }
    for (uint32_t i = 0; i < path->hearers.count; i++) {
        delivery call = {&WK_ITEMS(hearer, path->hearers)[i], event};
        guard_entry(host, call.to->entry, "hear", event->entity, call_hearer, &call);
    }
}

static bool collect(wk_host *host)
{
    event_queue *round = &host->events.delivering;
    empty_queue(round);
    for (uint32_t i = 0; i < host->workers.count; i++) {
        move_queue(round, &host->workers.workers[i].emitted);
    }
    sort_events(&round->events, &host->events.sorting);
    return round->events.count > 0;
}

void events_deliver(wk_host *host)
{
    const event_queue *round = &host->events.delivering;
    for (int rounds = 0; collect(host); rounds++) {
        const queued_event *events = round->events.items;
        if (rounds == MOST_ROUNDS) {
            host_log(host, WK_ERROR, "listeners keep emitting \"%s\"; the rest is dropped",
                     host_text(host, events[0].type));
            return;
        }
        for (uint32_t i = 0; i < round->events.count; i++) {
            const char *payload = buffer_text(&round->payloads) + events[i].offset;
            deliver_one(host, &(wk_event){events[i].type, events[i].entity, payload},
                        events[i].size);
        }
    }
}

void events_drop_queued(wk_host *host)
{
    for (uint32_t i = 0; i < host->workers.count; i++) {
        empty_queue(&host->workers.workers[i].emitted);
    }
}

void events_announce_handover(wk_host *host)
{
    wk_name handover = names_intern(host->names, WK_EVENT_HANDOVER, false);
    deliver_one(host, &(wk_event){handover, WK_WORLD_ENTITY, NULL}, 0);
    events_drop_queued(host);
}

void event_queue_free(event_queue *queue)
{
    list_free(&queue->events);
    buffer_free(&queue->payloads);
}

void events_free(event_hub *hub)
{
    event_queue_free(&hub->delivering);
    list_free(&hub->sorting);
    backlog_free(&hub->backlog);
}
