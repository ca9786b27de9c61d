/* The threads that share a phase's work. Worker 0 is whichever thread is driving the host. */
#ifndef HOST_WORKERS_H
#define HOST_WORKERS_H

#include "events.h"

#include <pthread.h>
#include <stdalign.h>

enum { CACHE_LINE = 64 };

typedef struct worker {
    alignas(CACHE_LINE) wk_thread thread;
    wk_host *host;
    event_queue emitted;
    pthread_t id;
} worker;

/* A loop that any number of workers may share: over a component's rows, or over indices. */
typedef struct job {
    wk_call call;
    uint32_t count;
    const wk_component *rows;
    void (*each)(wk_plugin *, wk_entity, void *row);
    wk_task_fn *task;
    wk_plugin *plugin;
    void *argument;
} job;

typedef struct worker_crew {
    worker *workers;
    uint32_t count;
    uint32_t threads_started;

    pthread_mutex_t lock;
    pthread_cond_t job_posted;
    pthread_cond_t helpers_left;
    const job *open_job; /* NULL once no more workers may join */
    uint64_t jobs_posted;
    uint32_t helpers;
    bool closing;

    bool in_job;
    uint32_t chunk_size;
    uint32_t next_index;
} worker_crew;

void workers_create(wk_host *host);
void workers_destroy(worker_crew *crew);

/* Returns when the whole job is done. */
void workers_run(wk_host *host, const job *work);

worker *this_worker(wk_host *host);

static inline bool workers_are_serial(const worker_crew *crew)
{
    return !crew->in_job;
}

static inline void worker_take_up(worker *self, wk_entity entity)
{
    __atomic_store_n(&self->thread.entity, entity, __ATOMIC_RELAXED);
}

#endif
