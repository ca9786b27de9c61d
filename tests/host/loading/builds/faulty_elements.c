/* Goes wrong in any one callback of a sensor, an action, a motion or a filter. */
#include <wildkin/npc.h>

#include "mischief.h"

static bool reached(wk_npc *npc, const char *callback, const void *config, const void *state,
                    const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    reach(wk_plugin_of(npc), callback);
    return true;
}

static void build(wk_reader *reader, void *config)
{
    (void)config;
    reach(wk_plugin_reading(reader), "build");
}

static void notify(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    if (moment == WK_MOMENT_REMOVED) {
        reached(npc, "notify", config, state, NULL);
    }
}

static bool matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    return reached(npc, "matches", config, state, found);
}

static void done(wk_npc *npc, const void *config, void *state)
{
    reached(npc, "done", config, state, NULL);
}

static bool ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    return reached(npc, "ready", config, state, info);
}

static wk_progress run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    reached(npc, "run", config, state, info);
    wk_apply_later(npc, info);
    return WK_DONE;
}

static void apply(wk_npc *npc, const void *config, const wk_info *info)
{
    reached(npc, "apply", config, NULL, info);
}

static void begin(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    reached(npc, "start", config, state, info);
}

static wk_progress steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    reached(npc, "steer", config, state, info);
    return WK_RUNNING;
}

static void end(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)reason;
    reached(npc, "stop", config, state, NULL);
}

static bool passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)candidate;
    return reached(npc, "passes", config, state, NULL);
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "BadSensor", .help = "Matches.", .build = build, .notify = notify,
                  .matches = matches, .done = done);
    WK_ADD_ACTION(plugin, .name = "BadAction", .help = "Runs.", .ready = ready, .run = run,
                  .apply = apply);
    WK_ADD_BODY_MOTION(plugin, .name = "BadMotion", .help = "Stands.", .start = begin,
                       .steer = steer, .stop = end);
    WK_ADD_FILTER(plugin, .name = "BadFilter", .help = "Passes.", .passes = passes);
    return wk_read_settings(plugin, "faulty", &plan_layout, plugin->instance);
}

WK_PLUGIN(.name = "faulty", .version = "1.0.0", .needs = "npc", .instance_size = sizeof(plan),
          .start = start);
