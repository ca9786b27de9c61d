/* The `block_sensing` plugin: NPCs find, watch, place, break and use blocks. */
#include "sensing.h"

static wk_status start(wk_plugin *plugin)
{
    sensing_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    if (!self->world || !self->npcs) {
        return WK_FAILED;
    }
    add_block_searches(plugin);
    add_block_sensors(plugin);
    add_block_changes(plugin);
    add_block_actions(plugin);
    add_search_rays(plugin);
    return wk_provide_block_sensing(plugin, self->npcs,
                                    &(wk_block_sensing_table){.find_block = find_block});
}

static void stop(wk_plugin *plugin)
{
    sensing_plugin *self = plugin->instance;
    if (self->queue) {
        free_block_searches(self);
    }
    wk_list_free(plugin, &self->changed_blocks);
}

WK_PLUGIN(.name = "block_sensing", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(sensing_plugin), .start = start, .stop = stop);
