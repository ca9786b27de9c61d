/* The `inspector` plugin: what a debugger needs in every tick, and cannot get by asking now and
 * then. */
#include "inspector.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wildkin/server/observer.h>

static void before_command(wk_plugin *plugin, const char *line, wk_sender sender)
{
    (void)line;
    (void)sender;
    notes *kept = ((inspector *)plugin->instance)->notes;
    kept->in_command = true;
    kept->command_began_at = plugin->clock->tick;
}

static void after_command(wk_plugin *plugin, const char *line, const char *refusal)
{
    const inspector *self = plugin->instance;
    self->notes->in_command = false;
    if (!refusal) {
        log_command(self, line);
        test_breakpoints(self);
    }
}

static void before_tick(wk_plugin *plugin)
{
    const inspector *self = plugin->instance;
    record_frames(self);
    trace_for_breakpoints(self);
    log_tick(self);
}

static void after_tick(wk_plugin *plugin)
{
    test_breakpoints(plugin->instance);
}

static void enter_world(notes *kept)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(kept->world, sizeof kept->world, "%llx-%x", (long long)now.tv_sec,
             (unsigned)now.tv_nsec);
    free_recordings(kept);
    list_free(&kept->breakpoints);
}

static void after_change(wk_plugin *plugin, wk_change why)
{
    const inspector *self = plugin->instance;
    if (why == WK_CHANGE_RESTORE) {
        enter_world(self->notes);
    }
    self->notes->reloaded_at = plugin->clock->tick;
    forget_frames(self->notes);
    restart_history(self, why);
}

static wk_status run_inspection(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const inspector *self = plugin->instance;
    note_interest(self);
    wk_put_string(reply, "world", self->notes->world);
    wk_put_number(reply, "tick", (double)plugin->clock->tick);
    wk_put_number(reply, "reloaded_at", (double)self->notes->reloaded_at);
    put_breakpoints(self, reply);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    inspector *self = plugin->instance;
    const inspector *previous = plugin->previous;
    *self = (inspector){plugin, wk_npc_service(plugin), wk_world_service(plugin),
                        wk_traces_service(plugin),
                        previous ? previous->notes : allocate(sizeof(notes))};
    if (self->notes->holders++ == 0) {
        enter_world(self->notes);
    }
    add_recording(plugin);
    add_breakpoints(plugin);
    add_scenario(plugin);
    WK_ADD_COMMAND(
        plugin, .name = "inspection", .run = run_inspection, .read_only = true,
        .help = "Tells which world this is, when it was last reloaded, and its breakpoints.");
    return WK_ADD_OBSERVER(plugin, .name = "inspector", .before_command = before_command,
                           .after_command = after_command, .before_tick = before_tick,
                           .after_tick = after_tick, .after_change = after_change);
}

static void stop(wk_plugin *plugin)
{
    notes *kept = ((inspector *)plugin->instance)->notes;
    if (kept && --kept->holders == 0) {
        free_recordings(kept);
        free_history(kept);
        list_free(&kept->breakpoints);
        free(kept);
    }
}

WK_PLUGIN(.name = "inspector", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(inspector), .start = start, .stop = stop);
