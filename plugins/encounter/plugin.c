/* The `encounter` plugin: unseen entities that direct a fight, and the points and flags by which a
 * world stages one. */
#include "encounters.h"

static wk_status start(wk_plugin *plugin)
{
    encounters *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->instructions = wk_instruction_service(plugin);
    self->npcs = wk_npc_service(plugin);
    add_files(plugin);
    add_members(plugin);
    add_actions(plugin);
    add_lineage(plugin);
    add_stage(plugin);
    add_signals(plugin);
    add_reports(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "encounter", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(encounters), .start = start);
