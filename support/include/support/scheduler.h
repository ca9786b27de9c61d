/* Shares a tick's budget of work among the NPCs that asked for a search in think.
 *
 * They are served in the order of their entities, starting after the last one served, so nobody
 * starves and the threads make no difference. A search always runs whole, so the last of a tick
 * may overdraw, and the next tick has that much less. */
#ifndef SUPPORT_SCHEDULER_H
#define SUPPORT_SCHEDULER_H

#include <wildkin/memory.h>

/* What must be saved: part of a singleton component. */
typedef struct turn_record {
    wk_entity last_served;
    int64_t overdraft;
} turn_record;

/* Its fields, in the table of a `record` that has it as the member `turns`. */
#define TURN_FIELDS(record)                                                                        \
    WK_ENTITY(record, turns.last_served, "last_served",                                            \
              .help = "The next turn is after this NPC."),                                         \
        WK_INT(record, turns.overdraft, "overdraft", WK_BETWEEN(0, 1e12),                          \
               .help = "Work done ahead of the budget, and still owed.")

/* A request is any struct that begins with the wk_entity that asks. */
typedef struct scheduler {
    wk_plugin *plugin;
    size_t request_size;
    wk_list *inboxes; /* of requests: one list for each worker, which think appends to */
    wk_list queue;    /* of pointers into those: by entity, and then as asked */
    uint32_t next;    /* while serving: the place of the next request */
    uint32_t end;     /* and the place at which all have had their turn */
} scheduler;

/* Serves at least one request from `next` on, moves `next` past those, and gives the work done. */
typedef int64_t serve_fn(wk_plugin *plugin, int64_t credit);

void open_scheduler(scheduler *self, wk_plugin *plugin, size_t request_size);
void close_scheduler(scheduler *self);

/* Moves the requests from the inboxes to the queue, where they last until the next think. */
void gather_requests(scheduler *self);

/* Serves the queue until `budget` is spent. Gives the credit that is left, negative for a debt. */
int64_t serve_in_turn(scheduler *self, turn_record *turns, int64_t budget, serve_fn *serve);

/* Counts on round the end of the queue. */
static inline void *request_at(const scheduler *self, uint32_t place)
{
    return WK_ITEMS(void *, self->queue)[place % self->queue.count];
}

#endif
