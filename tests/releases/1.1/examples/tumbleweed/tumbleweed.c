/* Uses the service of another mod. Reload `wind` and this one is started again with the new
 * handle; `plugin unload wind` is refused while this one is loaded. */
#include <wildkin/npc.h>

#include "../wind/wind.h"

typedef struct tumbleweed {
    const wind_service *wind;
} tumbleweed;

static wk_progress drift(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    const wind_service *wind = ((const tumbleweed *)wk_instance_of(npc))->wind;
    wk_steering_of(npc)->velocity = wind->blowing(wind);
    return WK_RUNNING;
}

static wk_status start(wk_plugin *plugin)
{
    tumbleweed *self = plugin->instance;
    self->wind = wind_service_of(plugin);
    return WK_ADD_BODY_MOTION(plugin, .name = "Drift", .help = "Goes where the wind blows.",
                              .extension = true, .steer = drift);
}

WK_PLUGIN(.name = "tumbleweed", .version = "1.0.0", .needs = "npc, wind",
          .instance_size = sizeof(tumbleweed), .start = start);
