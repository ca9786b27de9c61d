/* The player who fights back, and `wildkin balance`, which fights many duels and adds them up. */
#include "duel.h"

static wk_status start(wk_plugin *plugin)
{
    *(balance_plugin *)plugin->instance = (balance_plugin){
        .plugin = plugin,
        .assets = wk_assets_service(plugin),
        .workspace = wk_workspace_service(plugin),
        .world = wk_world_service(plugin),
        .instructions = wk_instruction_service(plugin),
        .outlines = wk_outline_service(plugin),
        .npcs = wk_npc_service(plugin),
        .combat = wk_combat_service(plugin),
        .bare_hands = wk_intern(plugin, "Default_Melee_Attack"),
    };
    add_fighters(plugin);
    add_scoring(plugin);
    add_balance_tool(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "balance", .version = WILDKIN_VERSION, .needs = "combat",
          .instance_size = sizeof(balance_plugin), .start = start);
