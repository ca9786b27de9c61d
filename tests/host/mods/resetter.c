/* A tool that plays in a fresh guest, and then in one that is used and reset, and prints both
 * hashes. */
#include <stdio.h>
#include <wildkin/server/guests.h>
#include <wildkin/server/tool.h>

static const char *play(wk_plugin *plugin, wk_host *guest)
{
    static const char *const lines[] = {"spawn Wolf 0 0 0 flock 3",
                                        "spawn Sheep 5 0 0 as sheep",
                                        "player ann 9 0 0",
                                        "step 200",
                                        "fill 1 0 1 3 2 3 Stone",
                                        "time 2",
                                        "step 30"};
    for (size_t i = 0; i < WK_COUNT(lines); i++) {
        wk_guest_run(plugin, guest, lines[i]);
    }
    return wk_guest_command(plugin, guest, "hash");
}

static wk_exit run(wk_plugin *plugin, const wk_tool_call *call)
{
    (void)call;
    wk_host *fresh = wk_guest_open(plugin, (const char *[]){"server.seed=7"}, 1);
    wk_host *used = wk_guest_open(plugin, NULL, 0);
    puts(play(plugin, fresh));
    puts(play(plugin, used));
    wk_guest_reset(plugin, used, 7);
    puts(play(plugin, used));
    wk_guest_close(plugin, fresh);
    wk_guest_close(plugin, used);
    return *wk_take_failure(plugin) ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_TOOL(plugin, .name = "reset", .help = "Resets a guest.", .run = run);
}

WK_PLUGIN(.name = "resetter", .version = "1.0.0", .start = start);
