/* The `interaction` plugin: what players do with NPCs. Prompts, shops, tasks, mounts, variables. */
#include "interaction.h"

static wk_status start(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    if (!self->assets || !self->world || !self->npcs) {
        return WK_FAILED;
    }
    add_visit_elements(plugin);
    add_shops(plugin);
    add_tasks(plugin);
    add_mounts(plugin);
    add_variables(plugin);
    return add_visits(plugin);
}

static wk_status ready(wk_plugin *plugin)
{
    instance_of(plugin)->objective_kind = wk_find_asset_kind(plugin, "Objective");
    return WK_OK;
}

WK_PLUGIN(.name = "interaction", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(interaction_plugin), .start = start, .ready = ready);
