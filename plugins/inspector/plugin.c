/* The `inspector` plugin: what a debugger needs in every tick, and cannot get by asking now and
 * then. It is resident, so breakpoints and recordings outlast reloads. */
#include "inspector.h"

#include <stdio.h>

enum { LINE_SIZE = 64 };

const char *ask(wk_plugin *plugin, const char *format, ...)
{
    char line[LINE_SIZE];
    const char *reply = NULL;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return wk_run_command(plugin, line, WK_LOCAL, &reply) == WK_OK ? reply : NULL;
}

static void poll_world(wk_plugin *plugin)
{
    record_frames(plugin);
    test_breakpoints(plugin);
}

static wk_status start(wk_plugin *plugin)
{
    add_recording(plugin);
    add_breakpoints(plugin);
    return WK_ADD_OPERATOR(plugin, .name = "inspector", .poll = poll_world,
                           .help = "Records watched NPCs, and tests breakpoints.");
}

static void stop(wk_plugin *plugin)
{
    inspector *self = plugin->instance;
    free_recordings(plugin);
    wk_list_free(plugin, &self->breakpoints);
}

WK_PLUGIN(.name = "inspector", .version = WILDKIN_VERSION, .instance_size = sizeof(inspector),
          .start = start, .stop = stop, .resident = true);
