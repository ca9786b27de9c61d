/* Tells the log what its elements hear, and reaches the calls that no shipped element makes. */
#include <wildkin/npc.h>

static void hear(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    static const char *const words[] = {"spawned",    "loaded",        "unloaded",     "removed",
                                        "teleported", "state changed", "role changed", "reset"};
    (void)config;
    (void)state;
    wk_log(wk_plugin_of(npc), WK_WARNING, "heard %s.", words[moment]);
}

static wk_progress count_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    wk_add_to_counter(npc, wk_intern(wk_plugin_of(npc), "runs"), 1);
    return WK_DONE;
}

static wk_progress stand(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)info;
    return WK_RUNNING;
}

static void stop_standing(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)config;
    (void)state;
    wk_log(wk_plugin_of(npc), WK_WARNING, "stopped by %s.",
           reason == WK_STOP_RELOAD ? "reload" : "loss");
}

static void tally(wk_npc *npc, const void *config, void *state, wk_entity entity, bool matched)
{
    (void)config;
    (void)state;
    (void)entity;
    wk_add_to_counter(npc, wk_intern(wk_plugin_of(npc), matched ? "matched" : "unmatched"), 1);
}

static void strengthen(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    wk_set_scales(npc->npcs, npc->id, (wk_scales){.damage = 3, .speed = 1, .health = 2});
}

static wk_progress crash(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)info;
    __builtin_trap();
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Listen", .help = "Counts its runs.", .run = count_run,
                  .notify = hear);
    WK_ADD_ACTION(plugin, .name = "Strengthen", .help = "Scales the NPC.", .apply = strengthen);
    WK_ADD_ACTION(plugin, .name = "Crash", .help = "Faults.", .run = crash);
    WK_ADD_BODY_MOTION(plugin, .name = "Stand", .help = "Logs its stops.", .steer = stand,
                       .stop = stop_standing);
    return WK_ADD_COLLECTOR(plugin, .name = "Tally", .help = "Counts what it hears.",
                            .collect = tally);
}

WK_PLUGIN(.name = "npc_probe", .version = "1.0.0", .needs = "npc", .start = start);
