/* Starts and stops the folder's parts. */
#include "surroundings.h"

bool is_in_block_set(wk_npc *npc, const wk_asset_ref *set, wk_vec3 position)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    WK_FOUND(npc, "the block is %s", wk_spelling(plugin, block_name_at(npc->world, position)));
    WK_WANTED(npc, "a block of the set %s", wk_spelling(plugin, set->id));
    return wk_block_in_set(npc->world, set, wk_block_around(npc->world, position));
}

void add_surroundings(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->surroundings = wk_alloc(plugin, plugin->arena, sizeof(surroundings));
    add_block_searches(plugin);
    add_block_sensors(plugin);
    add_block_changes(plugin);
    add_block_actions(plugin);
    add_search_rays(plugin);
    add_sky_sensors(plugin);
}

void free_surroundings(npc_plugin *self)
{
    if (self->surroundings) {
        free_block_searches(self);
        wk_list_free(self->plugin, &self->surroundings->changed_blocks);
    }
}
