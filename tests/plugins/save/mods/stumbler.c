/* A mod whose one command crashes. */
#include <wildkin/command.h>

static wk_status stumble(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)plugin;
    (void)arguments;
    (void)reply;
    __builtin_trap();
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "stumble", .run = stumble);
}

WK_PLUGIN(.name = "stumbler", .version = "1.0.0", .start = start);
