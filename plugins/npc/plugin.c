/* The `npc` plugin: roles come to life here. */
#include "npcs.h"

static wk_status start(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    self->instructions = wk_instructions_service(plugin);
    if (!self->assets || !self->world || !self->instructions) {
        return WK_FAILED;
    }

    return wk_offer(plugin, "npc", 1, &self->service);
}

WK_PLUGIN(.name = "npc", .version = WILDKIN_VERSION, .needs = "instruction, world",
          .instance_size = sizeof(npc_plugin), .start = start);
