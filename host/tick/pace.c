#include "pace.h"

#include "core.h"
#include "guard/faults.h"
#include "hooks.h"

/* A server that falls further behind than this runs slow, rather than racing to catch up. */
#define LONGEST_LAG_SECONDS 0.25
/* Of a tick's period. Without it, a slow command in an overloaded world would never end. */
#define LEAST_SHARE_FOR_COMMAND 0.15

static double tick_period(const wk_host *host)
{
    return host->paused ? WK_TICK_SECONDS : WK_TICK_SECONDS / host->speed;
}

static void write_off_lag(wk_host *host)
{
    double lost = fmax(0, monotonic_seconds() - LONGEST_LAG_SECONDS - host->pace.next_due);
    host->pace.next_due += lost;
    host->pace.lost_seconds += host->paused ? 0 : lost;
}

bool pace_can_tick(const wk_host *host)
{
    return host->pace.next_due > 0 && host->pace.holds == 0 && !host->ticking && !host->yielding &&
           !host->closing;
}

bool tick_if_due(wk_host *host)
{
    if (!pace_can_tick(host) || monotonic_seconds() < host->pace.next_due) {
        return false;
    }
    write_off_lag(host);
    host->pace.next_due += tick_period(host);
    this_worker(host)->thread.calls++; /* progress, though a paused world may call nobody */
    if (!host->paused && !host_is_stopping(host)) {
        tick_run(host);
    }
    return true;
}

bool keep_time(wk_plugin *caller)
{
    wk_host *host = host_of(caller);
    if (!pace_can_tick(host)) {
        return false;
    }
    if (monotonic_seconds() < fmax(host->pace.next_due, host->pace.next_turn)) {
        return true;
    }
    bool in_hook = host->in_hook;
    buffer standing = host->failure;
    host->failure = (buffer){0};
    host->in_hook = false;
    tick_if_due(host);
    host->pace.waiting = true;
    hooks_give_turn(host);
    host->pace.waiting = false;
    host->in_hook = in_hook;
    buffer_free(&host->failure);
    host->failure = standing;
    host->pace.next_turn = monotonic_seconds() + LEAST_SHARE_FOR_COMMAND * tick_period(host);
    return true;
}

/* The operators follow the tick, so that their work takes time that would be spent asleep. */
double wk_host_serve(wk_host *host)
{
    locale_t outer = uselocale(host->locale);
    if (host->pace.next_due == 0) {
        host->pace.next_due = monotonic_seconds();
    } else {
        tick_if_due(host);
        faults_settle(host);
    }
    hooks_poll(host);
    faults_settle(host);
    write_off_lag(host);
    uselocale(outer);
    return host->pace.next_due;
}
