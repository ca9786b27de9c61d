/* The life of the record that instances share. */
#include "outside.h"

const wk_outside_table outside_table = {
    .define_block = define_block,
    .take_wanted_chunks = take_wanted_chunks,
    .set_chunk = set_chunk,
    .set_cell = set_cell,
    .refresh_chunks = refresh_chunks,
    .forget_chunks = forget_chunks,
    .set_sky = set_sky,
};

void add_outside(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    const world_plugin *previous = plugin->previous;
    if (previous) {
        self->outside = previous->outside;
    } else {
        wk_arena *arena = wk_arena_create(plugin);
        self->outside = wk_alloc(plugin, arena, sizeof(outside));
        self->outside->arena = arena;
    }
    self->outside->references++;
    if (has_game_terrain(self)) {
        self->loading_due = true;
        add_requests(plugin);
    }
}

void free_outside(world_plugin *self)
{
    wk_plugin *plugin = self->plugin;
    outside *shared = self->outside;
    if (!shared || --shared->references > 0) {
        return;
    }
    for (uint32_t i = 0; i < shared->cubes.capacity; i++) {
        free(shared->cubes.pairs[i].value);
    }
    for (uint32_t i = 0; i < shared->edits.count; i++) {
        wk_list_free(plugin, &WK_ITEMS(chunk_edits, shared->edits)[i].edits);
    }
    wk_list_free(plugin, &shared->edits);
    wk_list_free(plugin, &shared->requests);
    wk_map_free(plugin, &shared->cubes);
    wk_map_free(plugin, &shared->kinds_by_number);
    wk_map_free(plugin, &shared->kinds_by_name);
    wk_arena_destroy(plugin, shared->arena);
}
