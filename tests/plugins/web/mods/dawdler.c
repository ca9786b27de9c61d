/* `dawdle MANNER FILE` is a slow command. Once the file exists it answers, refuses or crashes. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <wildkin/command.h>

static wk_status run_dawdle(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const char *line = arguments;
    const char *file = strchr(line, ' ') + 1;
    uint64_t began = plugin->clock->tick;
    wk_put_number(reply, "began", (double)began);
    close(creat(wk_format(plugin, plugin->arena, "%s.begun", file), S_IRUSR | S_IWUSR));
    while (access(file, F_OK) != 0) {
        usleep(1000);
    }
    if (strncmp(line, "crash", strlen("crash")) == 0) {
        __builtin_trap();
    }
    wk_put_number(reply, "saw_ticks", (double)(plugin->clock->tick - began));
    return strncmp(line, "refuse", strlen("refuse")) == 0 ? wk_fail(plugin, "not today") : WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "dawdle", .run = run_dawdle, .raw = true,
                          .read_only = true, .traits = WK_COMMAND_PURE | WK_COMMAND_SLOW,
                          .help = "Waits for a file.");
}

WK_PLUGIN(.name = "dawdler", .version = "1.0.0", .start = start);
