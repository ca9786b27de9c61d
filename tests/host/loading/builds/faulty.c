/* Goes wrong in any one of the callbacks that the host makes. */
#include <wildkin/command.h>

#include "mischief.h"

enum { ROWS = 600 };

typedef struct faulty {
    plan plan;
    wk_component *marks;
    wk_name nudged;
} faulty;

typedef struct mark {
    int32_t visits;
} mark;

static const wk_field mark_fields[] = {WK_INT(mark, visits, "visits", .help = "Ticks seen.")};

static void task(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    (void)argument;
    reach(plugin, "task");
}

static void run(wk_plugin *plugin)
{
    reach(plugin, "run");
    wk_parallel(plugin, ROWS, task, NULL);
    wk_emit(plugin, ((const faulty *)plugin->instance)->nudged, WK_WORLD_ENTITY, NULL, 0);
}

static void each(wk_plugin *plugin, wk_entity entity, void *row)
{
    (void)entity;
    ((mark *)row)->visits++;
    reach(plugin, "each");
}

static void hear(wk_plugin *plugin, const wk_event *event)
{
    (void)event;
    reach(plugin, "hear");
}

static void report(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    wk_put_object(reply, "faulty");
    reach(plugin, "write");
    wk_put_end(reply);
}

static wk_status poke(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_put_list(reply, "poked");
    reach(plugin, "poke");
    wk_put_end(reply);
    for (int i = 0; i < ROWS; i++) {
        wk_attach(plugin, ((const faulty *)plugin->instance)->marks, wk_create_entity(plugin));
    }
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    faulty *self = plugin->instance;
    wk_read_settings(plugin, "faulty", &plan_layout, &self->plan);
    self->marks = WK_ADD_COMPONENT(plugin, .name = "mark", .help = "Something to visit.",
                                   .state = WK_LAYOUT(mark, mark_fields));
    self->nudged = WK_ADD_EVENT(plugin, .name = "nudged", .help = "Each tick.", .internal = true);
    WK_ADD_LISTENER(plugin, "nudged", hear);
    WK_ADD_REPORTER(plugin, "stats", report);
    WK_ADD_SYSTEM(plugin, .name = "visit", .help = "Visits.", .phase = WK_PHASE_THINK, .run = run,
                  .over = self->marks, .each = each);
    WK_ADD_COMMAND(plugin, .name = "poke", .help = "Makes rows.", .run = poke);
    reach(plugin, "start");
    return WK_OK;
}

static wk_status ready(wk_plugin *plugin)
{
    reach(plugin, "ready");
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    reach(plugin, "stop");
}

WK_PLUGIN(.name = "faulty", .version = "1.0.0", .instance_size = sizeof(faulty), .start = start,
          .ready = ready, .stop = stop);
