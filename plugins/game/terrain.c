/* The calls of game/terrain.h. The world does their work. */
#include "game.h"

static wk_status set_blocks(wk_game *service, const wk_game_box *boxes, size_t size, uint32_t count)
{
    game *self = game_of(service);
    for (uint32_t i = 0; i < count; i++) {
        wk_game_box box;
        copy_shared(&box, sizeof box, (const char *)boxes + i * size, size);
        wk_name block = wk_intern(self->plugin, box.block);
        if (wk_fill_blocks(self->world, box.corner, box.opposite, block) != WK_OK) {
            return refuse_item(self, "box", i);
        }
    }
    return WK_OK;
}

static wk_status define_blocks(wk_game *service, const wk_game_block_kind *kinds, size_t size,
                               uint32_t count)
{
    game *self = game_of(service);
    for (uint32_t i = 0; i < count; i++) {
        wk_game_block_kind kind;
        copy_shared(&kind, sizeof kind, (const char *)kinds + i * size, size);
        if (wk_outside_of(self->world)->define_block(self->world, &kind) != WK_OK) {
            return refuse_item(self, "kind", i);
        }
    }
    return WK_OK;
}

static uint32_t take_wanted_chunks(wk_game *service, wk_cell *corners, uint32_t capacity)
{
    wk_world *world = game_of(service)->world;
    return wk_outside_of(world)->take_wanted_chunks(world, corners, capacity);
}

static wk_status set_chunk(wk_game *service, const wk_game_chunk *given, size_t size)
{
    wk_world *world = game_of(service)->world;
    wk_game_chunk chunk;
    copy_shared(&chunk, sizeof chunk, given, size);
    return wk_outside_of(world)->set_chunk(world, &chunk);
}

static wk_status set_cells(wk_game *service, const wk_game_cell *cells, size_t size, uint32_t count)
{
    game *self = game_of(service);
    for (uint32_t i = 0; i < count; i++) {
        wk_game_cell cell;
        copy_shared(&cell, sizeof cell, (const char *)cells + i * size, size);
        if (wk_outside_of(self->world)->set_cell(self->world, &cell) != WK_OK) {
            return refuse_item(self, "cell", i);
        }
    }
    return WK_OK;
}

static wk_status refresh_chunks(wk_game *service, wk_cell corner, wk_cell opposite)
{
    wk_world *world = game_of(service)->world;
    return wk_outside_of(world)->refresh_chunks(world, corner, opposite);
}

static wk_status forget_chunks(wk_game *service, wk_cell corner, wk_cell opposite)
{
    wk_world *world = game_of(service)->world;
    return wk_outside_of(world)->forget_chunks(world, corner, opposite);
}

void add_terrain(game *self)
{
    self->service.set_blocks = set_blocks;
    self->service.define_blocks = define_blocks;
    self->service.take_wanted_chunks = take_wanted_chunks;
    self->service.set_chunk = set_chunk;
    self->service.set_cells = set_cells;
    self->service.refresh_chunks = refresh_chunks;
    self->service.forget_chunks = forget_chunks;
}
