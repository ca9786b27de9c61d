/* Queuing events on many threads and delivering them in one fixed order. */
#ifndef HOST_EVENTS_H
#define HOST_EVENTS_H

#include "loading/generation.h"

#include <wildkin/command.h>

typedef struct event_queue {
    wk_list events; /* queued_event */
    buffer payloads;
} event_queue;

/* The public events that the `events` command has not yet given out. */
typedef struct backlog {
    buffer records;
    uint32_t count;
    uint64_t dropped;
    wk_arena *arena;
    wk_map layouts; /* copies by signature, since an event may outlast its plugin */
} backlog;

typedef struct event_hub {
    uint64_t epoch; /* rises around each parallel job, in which an entity is on one thread only */
    event_queue delivering;
    wk_list sorting;
    backlog backlog;
} event_hub;

void events_build_routes(generation *next);
void events_free_routes(generation *old);

void events_emit(wk_host *host, wk_name type, wk_entity entity, const void *payload, size_t size);
/* Delivers all that is queued, and all that listeners add. */
void events_deliver(wk_host *host);
void events_drop_queued(wk_host *host);
void events_announce_handover(wk_host *host);

void event_queue_free(event_queue *queue);
void events_free(event_hub *hub);

const wk_layout *backlog_keep_layout(backlog *log, const wk_layout *layout);
void backlog_add(backlog *log, uint64_t tick, const wk_event *event, const wk_layout *layout);
/* Writes the events and forgets them. */
void backlog_take(backlog *log, struct wk_reply *reply);
void backlog_free(backlog *log);

#endif
