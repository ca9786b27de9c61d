/* The commands that need no plugin: the clock, entities, events and the hash. */
#include "commands.h"

#include "observers.h"
#include "settings/reconfigure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct step_arguments {
    int32_t ticks;
} step_arguments;

typedef struct speed_arguments {
    double factor;
} speed_arguments;

typedef struct get_arguments {
    wk_entity who;
} get_arguments;

static const wk_field step_fields[] = {
    WK_INT(step_arguments, ticks, "ticks", .fallback = 1, WK_BETWEEN(0, 100000000),
           .help = "How many; 30 make a second."),
};

static const wk_field speed_fields[] = {
    WK_NUMBER(speed_arguments, factor, "factor", .required = true, WK_BETWEEN(0.1, 8),
              .help = "1 is 30 ticks a second."),
};

static const wk_field get_fields[] = {
    WK_ENTITY(get_arguments, who, "who", .required = true, .help = "An id or a name."),
};

static wk_status put_tick(wk_plugin *self, wk_reply *reply)
{
    wk_put_number(reply, "tick", (double)self->clock->tick);
    return WK_OK;
}

static wk_status take_steps(wk_host *host, const void *arguments, wk_reply *reply)
{
    wk_status status = tick_step(host, (uint32_t)((const step_arguments *)arguments)->ticks);
    wk_put_number(reply, "tick", (double)host->clock.tick);
    return status;
}

/* Deferred, so that a mod that faults can be removed before the next tick. */
static wk_status run_step(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)reply;
    host_of(self)->deferred = take_steps;
    host_of(self)->deferred_argument = arguments;
    return WK_OK;
}

void pause_clock(wk_plugin *caller)
{
    host_of(caller)->paused = true;
}

static wk_status run_pause(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    pause_clock(self);
    return put_tick(self, reply);
}

static wk_status run_resume(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    host_of(self)->paused = false;
    return put_tick(self, reply);
}

static wk_status run_speed(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    host_of(self)->speed = ((const speed_arguments *)arguments)->factor;
    return put_tick(self, reply);
}

static wk_status run_stop(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_host_stop(host_of(self));
    return put_tick(self, reply);
}

static void put_components(const generation *current, wk_entity entity, wk_reply *reply)
{
    wk_put_object(reply, "components");
    for (uint32_t i = 0; i < current->bindings.count; i++) {
        const binding *bound = &WK_ITEMS(binding, current->bindings)[i];
        const wk_component_type *type = bound->entry->descriptor;
        const void *record = wk_get(&bound->rows->rows, entity);
        if (record && !type->hidden) {
            wk_put_object(reply, type->name);
            reply_put_members(reply, bound->rows->layout, record);
            wk_put_end(reply);
        }
    }
    wk_put_end(reply);
}

void put_description(wk_plugin *caller, wk_entity entity, wk_reply *reply)
{
    wk_put_object(reply, "entity");
    wk_report(caller, "get", entity, reply);
    put_components(plugin_of(caller)->generation, entity, reply);
    wk_put_end(reply);
}

static wk_status run_get(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    put_description(self, ((const get_arguments *)arguments)->who, reply);
    return WK_OK;
}

static void report_identity(wk_plugin *self, wk_entity entity, wk_reply *reply)
{
    wk_put_entity(reply, "id", entity);
    wk_put_string(reply, "label", wk_label_of(self, entity));
}

static wk_status run_events(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    backlog_take(&host_of(self)->events.backlog, reply);
    return WK_OK;
}

static wk_status run_hash(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64,
             store_hash(host_of(self)->store, self->clock->tick));
    wk_put_string(reply, "hash", digits);
    return put_tick(self, reply);
}

static wk_status run_stats(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_host *host = host_of(self);
    put_tick(self, reply);
    wk_put_bool(reply, "paused", host->paused);
    wk_put_number(reply, "speed", host->speed);
    wk_put_number(reply, "threads", host->workers.count);
    wk_put_number(reply, "entities", host->store->identities->rows.count - 1);
    tick_put_times(&host->times, reply);
    wk_report(self, "stats", 0, reply);
    return WK_OK;
}

static int alphabetically(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Each list has the name of the arguments that take its words. */
static wk_status run_names(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const wk_component *identities = &host_of(self)->store->identities->rows;
    wk_list labels = {0};
    for (uint32_t row = 0; row < identities->count; row++) {
        const char *label = wk_label_of(self, identities->entities[row]);
        if (label) {
            pointers_push(&labels, label);
        }
    }
    if (labels.count > 1) {
        qsort(labels.items, labels.count, sizeof(char *), alphabetically);
    }
    wk_put_list(reply, "who");
    for (uint32_t i = 0; i < labels.count; i++) {
        wk_put_string(reply, NULL, pointer_at(&labels, i));
    }
    wk_put_end(reply);
    list_free(&labels);
    wk_report(self, "names", 0, reply);
    return WK_OK;
}

wk_status add_host_commands(wk_plugin *self)
{
    WK_ADD_COMMAND(self, .name = "step", .run = run_step,
                   .config = WK_LAYOUT(step_arguments, step_fields),
                   .help = "Runs ticks now, as fast as they go.");
    WK_ADD_COMMAND(self, .name = "pause", .run = run_pause, .read_only = true,
                   .help = "Stops the real-time clock.");
    WK_ADD_COMMAND(self, .name = "resume", .run = run_resume, .read_only = true,
                   .help = "Starts the real-time clock again.");
    WK_ADD_COMMAND(self, .name = "speed", .run = run_speed, .read_only = true,
                   .config = WK_LAYOUT(speed_arguments, speed_fields),
                   .help = "Makes the real-time clock run faster or slower.");
    WK_ADD_COMMAND(self, .name = "stop", .run = run_stop, .read_only = true,
                   .help = "Ends the server, or the batch.");
    WK_ADD_COMMAND(self, .name = "get", .run = run_get, .read_only = true,
                   .traits = WK_COMMAND_PURE, .config = WK_LAYOUT(get_arguments, get_fields),
                   .help = "All that is known of an entity.");
    WK_ADD_COMMAND(self, .name = "names", .run = run_names, .read_only = true,
                   .help = "The names that commands take, such as those of entities and roles.");
    WK_ADD_COMMAND(self, .name = "events", .run = run_events, .read_only = true,
                   .help = "The events since the last time this was asked.");
    WK_ADD_COMMAND(self, .name = "hash", .run = run_hash, .read_only = true,
                   .traits = WK_COMMAND_PURE | WK_COMMAND_SLOW,
                   .help = "A hash of all simulated state.");
    WK_ADD_COMMAND(self, .name = "stats", .run = run_stats, .read_only = true,
                   .help = "Counts, and what ticks cost.");
    add_plugin_commands(self);
    add_config_command(self);
    return WK_ADD_REPORTER(self, "get", report_identity);
}
