/* The command `lateness` tells how far behind its time a tick has begun, at worst, since it was
 * last asked. Time that the server writes off counts as lateness, once. */
#include <math.h>
#include <time.h>
#include <wildkin/command.h>
#include <wildkin/server/observer.h>

typedef struct lateness {
    double due;
    double worst;
} lateness;

static void before_tick(wk_plugin *plugin)
{
    lateness *self = plugin->instance;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    self->due = self->due > 0 ? fmin(self->due, now) : now;
    self->worst = fmax(self->worst, now - self->due);
    self->due += WK_TICK_SECONDS;
}

static wk_status run_lateness(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    lateness *self = plugin->instance;
    wk_put_number(reply, "ms", self->worst * 1000);
    *self = (lateness){0};
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_OBSERVER(plugin, .name = "lateness", .before_tick = before_tick);
    return WK_ADD_COMMAND(plugin, .name = "lateness", .run = run_lateness, .read_only = true,
                          .help = "The latest start of a tick, since the last time of asking.");
}

WK_PLUGIN(.name = "lateness", .version = "1.0.0", .instance_size = sizeof(lateness), .start = start,
          .resident = true);
