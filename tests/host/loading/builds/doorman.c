/* A resident mod, which logs its opening and crashes in its third poll. */
#include <wildkin/server/operator.h>

static wk_status open_door(wk_plugin *plugin)
{
    wk_log(plugin, WK_INFO, "the door is open");
    return WK_OK;
}

static void poll_door(wk_plugin *plugin)
{
    if (++*(int *)plugin->instance == 3) {
        __builtin_trap();
    }
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_OPERATOR(plugin, .name = "door", .help = "A door.", .open = open_door,
                           .poll = poll_door);
}

WK_PLUGIN(.name = "doorman", .version = "1.0.0", .instance_size = sizeof(int), .start = start,
          .resident = true);
