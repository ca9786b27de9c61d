/* The `transfer` plugin: NPCs leave for other worlds as parcels, and arrive from them. */
#include "transfer.h"

static wk_status start(wk_plugin *plugin)
{
    transfer_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    if (!self->world || !self->npcs) {
        return WK_FAILED;
    }
    add_parties(plugin);
    add_transfers(plugin);
    add_service(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "transfer", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(transfer_plugin), .start = start);
