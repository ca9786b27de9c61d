/* Where the time of ticks goes: the costs in `stats`, and the log's word on a slow tick. */
#include "ledger.h"
#include "sampler.h"

#include <stdio.h>
#include <support/clock.h>
#include <wildkin/memory.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>

#define PLUGINS "plugins"
#define ELEMENTS "elements"
#define SERVERS_SLOW_SECONDS (2 * WK_TICK_SECONDS)
#define QUIET_SECONDS 10.0

enum { LONGEST_BLAME = 600 };

typedef struct profiler_settings {
    double slow_ms;
} profiler_settings;

typedef struct profiler {
    profiler_settings settings;
    sampler sampler;
    ledger *book; /* NULL in a world that a tool has opened */
    uint64_t slow_ticks;
    uint64_t slow_ticks_unlogged;
    double quiet_until;
} profiler;

static const wk_field settings_fields[] = {
    WK_NUMBER(profiler_settings, slow_ms, "slow_ms", WK_AT_LEAST(0),
              .help = "A longer tick is logged. 0 means 67 under `run`, and no limit elsewhere."),
};

typedef struct grouping {
    const wk_entry *table;
    wk_entity entity;
    const char *group;
} grouping;

static void call_group_of(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    grouping *asked = argument;
    const wk_cost_table *table = asked->table->descriptor;
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    if (table->group_of && wk_enter(thread, asked->table, "group_of")) {
        asked->group = table->group_of(asked->table->owner, asked->entity);
        wk_leave(thread, outer);
    }
}

static void charge_groups(wk_plugin *plugin, ledger *book, const sample *seen)
{
    const wk_entry *table;
    for (uint32_t i = 0; (table = wk_entry_at(plugin, "cost table", i)); i++) {
        grouping asked = {table, seen->entity, NULL};
        if (wk_guard(plugin, call_group_of, 0, &asked) && asked.group) {
            charge(book, (account_name){table->name, asked.group, "", ""}, seen->seconds);
        }
    }
}

static void charge_sample(wk_plugin *plugin, ledger *book, const sample *seen)
{
    const wk_entry *entry = seen->entry;
    const char *owner = entry ? entry->owner->name : "host";
    charge(book, (account_name){PLUGINS, owner, "", ""}, seen->seconds);
    if (entry) {
        charge(book, (account_name){ELEMENTS, entry->name, entry->registry, owner}, seen->seconds);
    }
    if (entry && seen->entity) {
        charge_groups(plugin, book, seen);
    }
}

static void describe_dearest(wk_plugin *plugin, const ledger *book, char blame[LONGEST_BLAME])
{
    const account *element = dearest_in_latest_tick(book, ELEMENTS);
    if (!element) {
        snprintf(blame, LONGEST_BLAME, "no plugin was seen running: the machine may be busy");
        return;
    }
    snprintf(blame, LONGEST_BLAME, "%s \"%s\" of plugin %s took %.0f ms", element->kind,
             element->name, element->plugin, 1000 * element->in_latest_tick);
    const wk_entry *table;
    for (uint32_t i = 0; (table = wk_entry_at(plugin, "cost table", i)); i++) {
        const account *group = dearest_in_latest_tick(book, table->name);
        size_t length = strlen(blame);
        if (group) {
            snprintf(blame + length, LONGEST_BLAME - length, "; among %s, %s took %.0f ms",
                     group->table, group->name, 1000 * group->in_latest_tick);
        }
    }
}

static void note_slow_tick(wk_plugin *plugin, double seconds)
{
    profiler *self = plugin->instance;
    self->slow_ticks++;
    if (monotonic_seconds() < self->quiet_until) {
        self->slow_ticks_unlogged++;
        return;
    }
    char blame[LONGEST_BLAME];
    char others[64] = "";
    describe_dearest(plugin, self->book, blame);
    if (self->slow_ticks_unlogged > 0) {
        snprintf(others, sizeof others, " (slow ticks since the last such line: %llu)",
                 (unsigned long long)self->slow_ticks_unlogged);
    }
    wk_log(plugin, WK_WARNING, "tick %llu took %.0f ms: %s%s",
           (unsigned long long)plugin->clock->tick, 1000 * seconds, blame, others);
    self->slow_ticks_unlogged = 0;
    self->quiet_until = monotonic_seconds() + QUIET_SECONDS;
}

static bool is_slow(wk_plugin *plugin, double seconds)
{
    const profiler *self = plugin->instance;
    return self->settings.slow_ms > 0 ? 1000 * seconds > self->settings.slow_ms
                                      : plugin->clock->serving && seconds > SERVERS_SLOW_SECONDS;
}

static void before_tick(wk_plugin *plugin)
{
    profiler *self = plugin->instance;
    if (self->sampler.thread.started) {
        begin_sampling(&self->sampler);
    }
}

/* The entries that the samples point to last only until the next change, so they are read now. */
static void after_tick(wk_plugin *plugin)
{
    profiler *self = plugin->instance;
    if (!self->sampler.thread.started) {
        return;
    }
    double seconds = end_sampling(&self->sampler);
    turn_page(self->book);
    for (uint32_t i = 0; i < self->sampler.count; i++) {
        charge_sample(plugin, self->book, &self->sampler.samples[i]);
    }
    if (is_slow(plugin, seconds)) {
        note_slow_tick(plugin, seconds);
    }
}

static void report_costs(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const profiler *self = plugin->instance;
    if (!self->book) {
        return;
    }
    wk_put_number(reply, "slow_ticks", (double)self->slow_ticks);
    wk_put_object(reply, "cost");
    wk_put_number(reply, "ticks", (double)ticks_covered(self->book));
    put_table(self->book, PLUGINS, reply);
    const wk_entry *table;
    for (uint32_t i = 0; (table = wk_entry_at(plugin, "cost table", i)); i++) {
        put_table(self->book, table->name, reply);
    }
    put_table(self->book, ELEMENTS, reply);
    wk_put_end(reply);
}

static wk_status run_reset(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    const profiler *self = plugin->instance;
    if (self->book) {
        memset(self->book, 0, sizeof *self->book);
    }
    return WK_OK;
}

static wk_status open_profiler(wk_plugin *plugin)
{
    profiler *self = plugin->instance;
    self->book = wk_alloc(plugin, plugin->arena, sizeof(ledger));
    if (!start_sampler(&self->sampler, plugin)) {
        wk_log(plugin, WK_WARNING, "cannot start a thread, so `stats` will show no costs");
    }
    return WK_OK;
}

static void close_profiler(wk_plugin *plugin)
{
    stop_waiting_thread(&((profiler *)plugin->instance)->sampler.thread);
}

static wk_status start(wk_plugin *plugin)
{
    profiler *self = plugin->instance;
    wk_read_settings(plugin, "profiler", &(wk_layout)WK_LAYOUT(profiler_settings, settings_fields),
                     &self->settings);
    WK_ADD_COMMAND(plugin, .name = "cost reset", .run = run_reset, .read_only = true,
                   .help = "Forgets the costs in `stats`, to measure the effect of a change.");
    WK_ADD_REPORTER(plugin, "stats", report_costs);
    WK_ADD_OBSERVER(plugin, .name = "profiler", .before_tick = before_tick,
                    .after_tick = after_tick);
    return WK_ADD_OPERATOR(plugin, .name = "profiler", .open = open_profiler,
                           .close = close_profiler);
}

WK_PLUGIN(.name = "profiler", .version = WILDKIN_VERSION, .instance_size = sizeof(profiler),
          .start = start, .resident = true);
