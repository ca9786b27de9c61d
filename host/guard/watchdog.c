#include "watchdog.h"

#include "core.h"
#include "faults.h"

#include <errno.h>
#include <time.h>

/* Looks are counted, not seconds, so that a process that was stopped is not taken for stuck. */
enum { LOOKS_UNTIL_STUCK = 5 };

/* The workers write their records without locks, as that is the hottest path. What is read here
 * matters only once it has stood still for seconds. */
#define READS_WITHOUT_LOCK __attribute__((no_sanitize("thread"), noinline))

READS_WITHOUT_LOCK static uint32_t count_calls(const worker_crew *crew)
{
    uint32_t calls = 0;
    for (uint32_t i = 0; i < crew->count; i++) {
        calls += crew->workers[i].thread.calls;
    }
    return calls;
}

/* Helpers come first, since the tick's own thread may only be waiting for them. */
READS_WITHOUT_LOCK static wk_thread find_busy_worker(const worker_crew *crew)
{
    wk_thread seen = {0};
    for (uint32_t i = crew->count; i-- > 0 && !seen.call.entry;) {
        seen = crew->workers[i].thread;
    }
    return seen;
}

static void name_stuck_call(wk_host *host)
{
    wk_thread stuck = find_busy_worker(&host->workers);
    if (!stuck.call.entry || !stuck.call.callback || is_tool_call(stuck.call)) {
        return;
    }
    char call[LONGEST_CALL];
    describe_call(stuck.call, call, sizeof call);
    buffer whom = {0};
    if (stuck.entity > WK_WORLD_ENTITY) {
        buffer_format(&whom, ", for entity %llu", wk_entity_number(stuck.entity));
    }
    host_log(host, WK_WARNING, "the world has waited %d s for plugin %s in %s%s", LOOKS_UNTIL_STUCK,
             stuck.call.entry->owner->name, call, buffer_text(&whom));
    buffer_free(&whom);
}

/* False when the host is closing. */
static bool wait_a_second(watchdog *self)
{
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_sec++;
    while (!self->thread.closing &&
           pthread_cond_timedwait(&self->thread.wake, &self->thread.lock, &end) != ETIMEDOUT) {
    }
    return !self->thread.closing;
}

static void *keep_looking(void *argument)
{
    wk_host *host = argument;
    watchdog *self = &host->watchdog;
    uint32_t calls_before = 0;
    uint32_t idle_looks = 0;
    pthread_mutex_lock(&self->thread.lock);
    while (wait_a_second(self)) {
        uint32_t calls = count_calls(&host->workers);
        idle_looks = calls == calls_before ? idle_looks + 1 : 0;
        calls_before = calls;
        if (idle_looks == 0 && self->on_progress) {
            self->on_progress();
        } else if (idle_looks == LOOKS_UNTIL_STUCK) {
            name_stuck_call(host);
        }
    }
    pthread_mutex_unlock(&self->thread.lock);
    return NULL;
}

void watchdog_start(wk_host *host)
{
    start_waiting_thread(&host->watchdog.thread, keep_looking, host);
}

void watchdog_await_look(watchdog *self)
{
    if (self->thread.started) {
        pthread_mutex_lock(&self->thread.lock);
        pthread_mutex_unlock(&self->thread.lock);
    }
}
