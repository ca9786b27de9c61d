/* Notes the process's CPU time as each phase begins, since `stats` gives only wall time. */
#include <time.h>
#include <wildkin/command.h>
#include <wildkin/tick.h>

enum { PHASES = WK_PHASE_APPLY + 1 };

typedef struct stopwatch {
    double marks[PHASES + 1];
    uint32_t next;
} stopwatch;

static void mark(wk_plugin *plugin)
{
    stopwatch *self = plugin->instance;
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    self->marks[self->next] = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    self->next = (self->next + 1) % WK_COUNT(self->marks);
}

static wk_status run_laps(wk_plugin *plugin, const void *config, wk_reply *reply)
{
    (void)config;
    const stopwatch *self = plugin->instance;
    wk_put_list(reply, "laps");
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        wk_put_number(reply, NULL, self->marks[phase + 1] - self->marks[phase]);
    }
    wk_put_end(reply);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    static const char *const names[PHASES] = {"lap 1", "lap 2", "lap 3", "lap 4", "lap 5", "lap 6"};
    WK_ADD_SYSTEM(plugin, .name = "start", .help = "Starts the first lap.", .phase = WK_PHASE_INPUT,
                  .order = INT32_MIN, .run = mark);
    for (wk_phase phase = WK_PHASE_INPUT; phase <= WK_PHASE_APPLY; phase++) {
        WK_ADD_SYSTEM(plugin, .name = names[phase], .help = "Ends a lap.", .phase = phase,
                      .order = INT32_MAX, .run = mark);
    }
    return WK_ADD_COMMAND(plugin, .name = "laps", .run = run_laps,
                          .help = "The CPU seconds that each phase of the last tick took.");
}

WK_PLUGIN(.name = "stopwatch", .version = "1.0.0", .needs = "world",
          .instance_size = sizeof(stopwatch), .start = start);
