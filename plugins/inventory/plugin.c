/* The `inventory` plugin: what creatures carry, wear, pick up and leave behind. */
#include "inventory.h"

static wk_status start(wk_plugin *plugin)
{
    inventory_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    if (!self->assets || !self->world || !self->npcs) {
        return WK_FAILED;
    }
    self->names.health = wk_intern(plugin, "Health");
    self->names.physical = wk_intern(plugin, "Physical");
    add_items(plugin);
    add_drop_lists(plugin);
    add_equipment(plugin);
    add_armour(plugin);
    add_loot(plugin);
    add_inventory_elements(plugin);
    add_dropped_item_elements(plugin);
    add_inventory_commands(plugin);
    add_scaling(plugin);
    return add_inventories(plugin);
}

static wk_status ready(wk_plugin *plugin)
{
    instance_of(plugin)->item_kind = wk_find_asset_kind(plugin, "Item");
    return WK_OK;
}

WK_PLUGIN(.name = "inventory", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(inventory_plugin), .start = start, .ready = ready);
