/* A mod under a shipped plugin's name, whose command crashes. */
#include <wildkin/command.h>

static wk_status crash(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)plugin;
    (void)arguments;
    (void)reply;
    __builtin_trap();
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "crash", .help = "Crashes.", .run = crash);
}

WK_PLUGIN(.name = "flock", .version = "1.0.0", .start = start);
