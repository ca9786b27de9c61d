/* Has a sensor that waits for ever, and uses no processor time. */
#include <unistd.h>
#include <wildkin/npc.h>

static bool sleep_on(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)found;
    while (pause() < 0) {
    }
    return false;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_SENSOR(plugin, .name = "Asleep", .help = "Never answers.", .matches = sleep_on);
}

WK_PLUGIN(.name = "sleeper", .version = "1.0.0", .needs = "npc", .start = start);
