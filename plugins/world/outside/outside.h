/* What a game has told the world: its block kinds, its chunks and its sky. The game owns all that,
 * so it is no state. Instances share one record across reloads and restores, and only the running
 * one writes to it, serially.
 *
 * The game's blocks are kept as edits, over a terrain that is all "Unloaded". */
#ifndef WORLD_OUTSIDE_H
#define WORLD_OUTSIDE_H

#include "blocks/blocks.h"

#include <wildkin/world/outside.h>

enum { CUBE_BITS = 4, CUBE_SIDE = 1 << CUBE_BITS, CUBE_CELLS = 1 << 3 * CUBE_BITS };

/* One of the game's chunks, which is held or wanted. */
typedef struct cube {
    wk_cell corner;
    wk_name biome;
    bool held;
    bool stale;
    int32_t distance; /* squared, in cubes, from the nearest body at the last survey */
    uint64_t wanted;  /* the number of the last survey that found a body near */
    uint64_t visited; /* that of the last to find an NPC inside */
    int64_t wanted_tick;
    int64_t next_request_tick;
} cube;

typedef struct outside {
    uint32_t references;
    wk_arena *arena; /* of the kinds */
    wk_map kinds_by_number;
    wk_map kinds_by_name;

    wk_map cubes;
    wk_list edits;    /* of chunk_edits, sorted */
    wk_list requests; /* of cube *, the most urgent last */
    uint64_t changes;
    uint64_t surveys;
    uint32_t bodies_surveyed;
    bool survey_due;
    int64_t tick; /* its own, since a restore turns the world's back */

    bool sets_sky;
    double daylight;
} outside;

static inline bool has_game_terrain(const world_plugin *self)
{
    return self->settings.terrain == TERRAIN_GAME;
}

/* outside.c */
extern const wk_outside_table outside_table;
void add_outside(wk_plugin *plugin);
void free_outside(world_plugin *self);

/* kinds.c */
wk_status define_block(wk_world *world, const wk_game_block_kind *given);
/* NULL unless the game has declared a kind of that name. */
const block_asset *game_block(const world_plugin *self, wk_name name);
/* Admits the kind with that number, and gives its name; zero, with the reason, if it cannot. */
wk_name admit_kind(world_plugin *self, uint16_t number);

/* cubes.c */
uint64_t cube_key(wk_cell cell);
/* The record of the cube that holds the cell, made if there is none. */
cube *open_cube(world_plugin *self, wk_cell cell);
/* NULL unless the game's blocks there are at hand. Any thread. */
const cube *held_cube(const world_plugin *self, wk_cell cell);
void forget_cube(world_plugin *self, cube *held);
wk_status set_chunk(wk_world *world, const wk_game_chunk *given);
wk_status set_cell(wk_world *world, const wk_game_cell *given);
wk_status refresh_chunks(wk_world *world, wk_cell corner, wk_cell opposite);
wk_status forget_chunks(wk_world *world, wk_cell corner, wk_cell opposite);

/* requests.c */
void add_requests(wk_plugin *plugin);
uint32_t take_wanted_chunks(wk_world *world, wk_cell *corners, uint32_t capacity);

/* painting.c: replaces a cube's blocks with these, given column by column as in a chunk and each
 * from the bottom up; NULL makes them "Unloaded". */
void paint_cube(world_plugin *self, wk_cell corner, const wk_name *blocks);

/* climate.c */
wk_status set_sky(wk_world *world, const wk_game_sky *sky);

#endif
