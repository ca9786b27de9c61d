#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <support/containers.h>
#include <support/guests.h>
#include <wildkin/server/tool.h>

typedef struct job_queue {
    const guest_jobs *jobs;
    atomic_uint next;
    atomic_uint done;
} job_queue;

typedef struct helper {
    job_queue *queue;
    wk_host *worlds[MOST_SIDES];
    pthread_t thread;
    bool started;
} helper;

wk_host *open_quiet_guest(wk_plugin *plugin, const wk_list *settings)
{
    wk_list all = {0};
    for (uint32_t i = 0; i < settings->count; i++) {
        pointers_push(&all, pointer_at(settings, i));
    }
    pointers_push(&all, "server.threads=1");
    pointers_push(&all, "log.level=error");
    wk_host *world = wk_guest_open(plugin, all.items, all.count);
    list_free(&all);
    return world;
}

static bool run_next(job_queue *queue, wk_host *const *worlds)
{
    uint32_t job = queue->next++;
    if (job >= queue->jobs->count) {
        return false;
    }
    queue->jobs->run(queue->jobs->context, worlds, job);
    queue->done++;
    return true;
}

static void *help(void *argument)
{
    helper *self = argument;
    while (run_next(self->queue, self->worlds)) {
    }
    return NULL;
}

/* If it cannot start, the others do its share. */
static void start_helper(helper *self, job_queue *queue)
{
    const guest_jobs *jobs = queue->jobs;
    self->queue = queue;
    for (uint32_t side = 0; side < MOST_SIDES && jobs->settings[side]; side++) {
        self->worlds[side] = open_quiet_guest(jobs->plugin, jobs->settings[side]);
        if (!self->worlds[side]) {
            wk_take_failure(jobs->plugin);
            return;
        }
    }
    if (jobs->prepare) {
        jobs->prepare(jobs->context, self->worlds);
    }
    self->started = pthread_create(&self->thread, NULL, help, self) == 0;
}

static void stop_helper(helper *self, wk_plugin *plugin)
{
    if (self->started) {
        pthread_join(self->thread, NULL);
    }
    for (uint32_t side = 0; side < MOST_SIDES && self->worlds[side]; side++) {
        wk_guest_close(plugin, self->worlds[side]);
    }
}

static bool is_worth_a_helper(const job_queue *queue, uint32_t helpers)
{
    const guest_jobs *jobs = queue->jobs;
    return helpers + 1 < jobs->plugin->clock->workers &&
           jobs->count - queue->done >= (helpers + 2) * jobs->least_for_thread;
}

void run_guest_jobs(const guest_jobs *jobs)
{
    job_queue queue = {.jobs = jobs};
    helper *helpers = allocate(jobs->plugin->clock->workers * sizeof *helpers);
    uint32_t count = 0;
    while (is_worth_a_helper(&queue, count)) {
        start_helper(&helpers[count++], &queue);
    }
    while (run_next(&queue, jobs->first)) {
        wk_show_progress(jobs->plugin, jobs->what, queue.done, jobs->count);
    }
    for (uint32_t i = 0; i < count; i++) {
        stop_helper(&helpers[i], jobs->plugin);
    }
    wk_show_progress(jobs->plugin, jobs->what, jobs->count, jobs->count);
    free(helpers);
}
