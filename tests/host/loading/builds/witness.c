/* A motion that walks east in build 1 and west in build 2, and an action that never ends. Both
 * say in the log what is done to them. */
#include <wildkin/npc.h>

typedef struct tally {
    int32_t ticks;
} tally;

static const wk_field tally_fields[] = {WK_INT(tally, ticks, "ticks", .help = "Ticks run.")};

static void begin(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    wk_log(wk_plugin_of(npc), WK_WARNING, "build %d starts", BUILD);
}

static void end(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)config;
    (void)reason;
    wk_log(wk_plugin_of(npc), WK_WARNING, "build %d stops after %d ticks", BUILD,
           ((const tally *)state)->ticks);
}

static wk_progress keep_busy(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)info;
    ((tally *)state)->ticks++;
    return WK_RUNNING;
}

static wk_progress march(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    wk_steering_of(npc)->velocity = wk_vec(BUILD == 1 ? 1 : -1, 0, 0);
    return keep_busy(npc, config, state, info);
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "KeepBusy", .help = "Never ends.",
                  .state = WK_LAYOUT(tally, tally_fields), .run = keep_busy);
    return WK_ADD_BODY_MOTION(plugin, .name = "March", .help = "Walks along X.",
                              .state = WK_LAYOUT(tally, tally_fields), .start = begin,
                              .steer = march, .stop = end);
}

WK_PLUGIN(.name = "witness", .version = "1.0.0", .needs = "npc", .start = start);
