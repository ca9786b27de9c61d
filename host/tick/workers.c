#include "workers.h"

#include "core.h"
#include "guard/faults.h"
#include "guard/guard.h"

#include <signal.h>
#include <stdlib.h>

/* Fewer rows than this are not worth waking another thread for. */
enum { LEAST_ROWS_IN_CHUNK = 128, CHUNKS_FOR_EACH_WORKER = 16 };

static _Thread_local worker *crew_member __attribute__((tls_model("initial-exec")));

worker *this_worker(wk_host *host)
{
    return crew_member && crew_member->host == host ? crew_member : &host->workers.workers[0];
}

typedef struct chunk {
    worker *self;
    const job *work;
    uint32_t next;
    uint32_t end;
} chunk;

/* `next` passes each item before it runs, so after a fault the loop goes on with the one after. */
static void run_items(void *argument)
{
    chunk *part = argument;
    const job *work = part->work;
    while (part->next < part->end && !__atomic_load_n(&work->plugin->faulted, __ATOMIC_RELAXED)) {
        uint32_t index = part->next++;
        part->self->thread.calls++;
        if (work->rows) {
            wk_entity entity = work->rows->entities[index];
            worker_take_up(part->self, entity);
            work->each(work->plugin, entity, wk_row(work->rows, index));
        } else {
            work->task(work->plugin, index, work->argument);
        }
    }
}

static void run_chunk(worker *self, const job *work, uint32_t begin, uint32_t end)
{
    wk_thread outer = self->thread;
    chunk part = {self, work, begin, end};
    wk_leave(&self->thread, work->call);
    while (!guard_call(self, run_items, &part)) {
    }
    worker_take_up(self, outer.entity);
    wk_leave(&self->thread, outer.call);
}

static void take_chunks(worker *self, const job *work)
{
    worker_crew *crew = &self->host->workers;
    uint32_t size = crew->chunk_size;
    uint32_t begin;
    while ((begin = __atomic_fetch_add(&crew->next_index, size, __ATOMIC_RELAXED)) < work->count) {
        run_chunk(self, work, begin, work->count - begin < size ? work->count : begin + size);
    }
}

static void *serve(void *argument)
{
    worker *self = argument;
    worker_crew *crew = &self->host->workers;
    uint64_t jobs_seen = 0;
    crew_member = self;
    uselocale(self->host->locale);
    pthread_mutex_lock(&crew->lock);
    while (!crew->closing) {
        const job *work = crew->open_job;
        if (!work || jobs_seen == crew->jobs_posted) {
            pthread_cond_wait(&crew->job_posted, &crew->lock);
            continue;
        }
        jobs_seen = crew->jobs_posted;
        crew->helpers++;
        pthread_mutex_unlock(&crew->lock);
        take_chunks(self, work);
        pthread_mutex_lock(&crew->lock);
        if (--crew->helpers == 0) {
            pthread_cond_signal(&crew->helpers_left);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* Threads start when first wanted, so small worlds have none. They leave the signals that come from
 * outside to the program's own threads. If one cannot start, the others do its share. */
static void start_threads(worker_crew *crew)
{
    static const int outside[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD, SIGWINCH};
    sigset_t blocked;
    sigset_t outer;
    sigemptyset(&blocked);
    for (size_t i = 0; i < WK_COUNT(outside); i++) {
        sigaddset(&blocked, outside[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &outer);
    while (crew->threads_started + 1 < crew->count) {
        worker *next = &crew->workers[crew->threads_started + 1];
        if (pthread_create(&next->id, NULL, serve, next) != 0) {
            break;
        }
        crew->threads_started++;
    }
    pthread_sigmask(SIG_SETMASK, &outer, NULL);
}

static void share_out(worker_crew *crew, const job *work)
{
    if (crew->threads_started == 0) {
        start_threads(crew);
    }
    pthread_mutex_lock(&crew->lock);
    crew->next_index = 0;
    crew->open_job = work;
    crew->jobs_posted++;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->job_posted);

    take_chunks(&crew->workers[0], work);

    pthread_mutex_lock(&crew->lock);
    crew->open_job = NULL;
    while (crew->helpers > 0) {
        pthread_cond_wait(&crew->helpers_left, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

void workers_run(wk_host *host, const job *work)
{
    worker_crew *crew = &host->workers;
    if (crew->in_job) {
        run_chunk(this_worker(host), work, 0, work->count);
        return;
    }
    uint32_t least = work->rows ? LEAST_ROWS_IN_CHUNK : 1;
    uint32_t share = work->count / (crew->count * CHUNKS_FOR_EACH_WORKER);
    crew->chunk_size = share > least ? share : least;
    crew->in_job = true;
    host->events.epoch++;
    if (crew->count > 1 && work->count > crew->chunk_size) {
        share_out(crew, work);
    } else {
        run_chunk(&crew->workers[0], work, 0, work->count);
    }
    host->events.epoch++;
    crew->in_job = false;
    faults_name(plugin_of(work->plugin)->generation);
}

void workers_create(wk_host *host)
{
    worker_crew *crew = &host->workers;
    crew->count = host->clock.workers;
    uintptr_t memory = (uintptr_t)arena_alloc(host->arena, (crew->count + 1) * sizeof(worker));
    crew->workers = (worker *)((memory + CACHE_LINE - 1) & ~(uintptr_t)(CACHE_LINE - 1));
    for (uint32_t i = 0; i < crew->count; i++) {
        crew->workers[i].thread.worker = i;
        crew->workers[i].host = host;
    }
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->job_posted, NULL);
    pthread_cond_init(&crew->helpers_left, NULL);
}

void workers_destroy(worker_crew *crew)
{
    if (!crew->workers) {
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->job_posted);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->count; i++) {
        if (i > 0 && i <= crew->threads_started) {
            pthread_join(crew->workers[i].id, NULL);
        }
        event_queue_free(&crew->workers[i].emitted);
    }
    pthread_cond_destroy(&crew->helpers_left);
    pthread_cond_destroy(&crew->job_posted);
    pthread_mutex_destroy(&crew->lock);
}
