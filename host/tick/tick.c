#include "tick.h"

#include "core.h"
#include "guard/faults.h"
#include "guard/guard.h"
#include "hooks.h"
#include "loading/registry.h"
#include "observers.h"

#include <stdlib.h>
#include <time.h>

static const char *const phase_names[PHASE_COUNT] = {"input",  "index", "think",
                                                     "search", "move",  "apply"};

static const wk_system *system_of(const wk_entry *entry)
{
    return entry->descriptor;
}

static int by_order(const void *left, const void *right)
{
    const wk_entry *a = *(const wk_entry *const *)left;
    const wk_entry *b = *(const wk_entry *const *)right;
    if (system_of(a)->order != system_of(b)->order) {
        return system_of(a)->order < system_of(b)->order ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

void tick_order_systems(generation *next)
{
    const wk_list *systems = registry_entries(next, "system");
    for (uint32_t i = 0; i < systems->count; i++) {
        pointers_push(&next->systems, pointer_at(systems, i));
    }
    if (systems->count > 1) {
        qsort(next->systems.items, systems->count, sizeof(wk_entry *), by_order);
    }
}

static void call_run(void *argument)
{
    const wk_entry *entry = argument;
    system_of(entry)->run(entry->owner);
}

static void run_system(wk_host *host, wk_entry *entry)
{
    const wk_system *system = system_of(entry);
    if (system->run) {
        guard_entry(host, entry, "run", 0, call_run, entry);
    }
    if (system->each && system->over && system->over->count > 0) {
        workers_run(host, &(job){.call = {entry, "each"},
                                 .count = system->over->count,
                                 .rows = system->over,
                                 .each = system->each,
                                 .plugin = entry->owner});
    }
}

static void run_phase(wk_host *host, wk_phase phase)
{
    if (phase == WK_PHASE_APPLY) {
        events_deliver(host);
    }
    const wk_list *systems = &host->generation->systems;
    for (uint32_t i = 0; i < systems->count; i++) {
        wk_entry *entry = pointer_at(systems, i);
        if (system_of(entry)->phase == phase) {
            run_system(host, entry);
        }
    }
    if (phase == WK_PHASE_INPUT || phase == WK_PHASE_APPLY) {
        events_deliver(host);
    }
}

void tick_run(wk_host *host)
{
    tick_times *times = &host->times;
    if (host->server.shuffle) {
        store_shuffle(host->store, host->clock.tick);
    }
    observers_before_tick(host);
    host->ticking = true;
    double start = monotonic_seconds();
    double mark = start;
    store_arrange_some(host->store);
    for (wk_phase phase = WK_PHASE_INPUT; phase <= WK_PHASE_APPLY; phase++) {
        run_phase(host, phase);
        double now = monotonic_seconds();
        times->phases[phase] += (now - mark) * 1000;
        mark = now;
    }
    times->recent[times->ticks++ % TICKS_TIMED] = (mark - start) * 1000;
    host->ticking = false;
    host->clock.tick++;
    observers_after_tick(host);
    /* What failed inside the tick, such as a spawn, is not the failure of a command around it. */
    host_clear_failure(host);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void put_milliseconds(wk_reply *reply, const char *key, double milliseconds)
{
    wk_put_number(reply, key, round(milliseconds * 1e4) / 1e4);
}

void tick_put_times(const tick_times *times, wk_reply *reply)
{
    size_t count = times->ticks < TICKS_TIMED ? times->ticks : TICKS_TIMED;
    double sorted[TICKS_TIMED];
    memcpy(sorted, times->recent, sizeof sorted);
    qsort(sorted, count, sizeof(double), ascending);
    wk_put_object(reply, "tick_ms");
    put_milliseconds(reply, "median", sorted[count / 2]);
    put_milliseconds(reply, "p99", sorted[count * 99 / 100]);
    put_milliseconds(reply, "max", sorted[count ? count - 1 : 0]);
    wk_put_end(reply);
    wk_put_object(reply, "phase_ms");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        put_milliseconds(reply, phase_names[phase], times->phases[phase]);
    }
    wk_put_end(reply);
}

static void show_ticks(const wk_host *host, uint32_t done, uint32_t total)
{
    if (host->program.show_progress) {
        host->program.show_progress("ticks", done, total);
    }
}

wk_status tick_step(wk_host *host, uint32_t ticks)
{
    if (host->ticking) {
        return host_fail(host, "a tick cannot be stepped from inside another");
    }
    for (uint32_t i = 0; i < ticks; i++) {
        hooks_yield(host);
        /* To a game, `stop` means nothing. */
        if (host->program.size > 0 && host_is_stopping(host)) {
            show_ticks(host, ticks, ticks);
            return host_fail(host, "stopping, at tick %llu, with %u of %u ticks left",
                             (unsigned long long)host->clock.tick, ticks - i, ticks);
        }
        tick_run(host);
        faults_settle(host);
        show_ticks(host, i + 1, ticks);
    }
    return WK_OK;
}
