/* Blocks. Terrain is a cache, made from the seed; only how the world differs from it is state. */
#ifndef WORLD_BLOCKS_H
#define WORLD_BLOCKS_H

#include "instance.h"

enum { MOST_BLOCK_TYPES = 4096, CHUNK_COLUMNS = WK_CHUNK_SIZE * WK_CHUNK_SIZE };

/* What stands where a game has not given its terrain. */
#define UNLOADED_BLOCK "Unloaded"

/* The blocks that terrain is made of always have these numbers, so terrain outlives a reload. */
enum {
    BLOCK_STONE = WK_EMPTY_BLOCK + 1,
    BLOCK_DIRT,
    BLOCK_GRASS,
    BLOCK_SAND,
    BLOCK_SNOW,
    BLOCK_WATER,
    BLOCK_WOOD,
    BLOCK_LEAVES,
    BLOCK_ORE,
    BLOCK_GOLD_ORE,
    TERRAIN_BLOCKS
};

typedef enum biome {
    BIOME_PLAINS,
    BIOME_FOREST,
    BIOME_DESERT,
    BIOME_TUNDRA,
    BIOME_MOUNTAINS,
    BIOME_LAKE,
    BIOME_COUNT
} biome;

/* A file under Server/Blocks. */
typedef struct block_asset {
    uint32_t traits;
    double damage;
    wk_vec3 glow;
    wk_name when_used;
    wk_list aliases;
    wk_list stands_in_for;
    wk_name group;
    wk_name hitbox;
    wk_list categories;
    bool tagged; /* a game's kind: its aliases count as groups, hit boxes and categories too */
} block_asset;

/* One chunk of untouched terrain. Immutable, and shared between instances across a reload. */
typedef struct tile {
    uint32_t references;
    wk_list layers;
    wk_column columns[CHUNK_COLUMNS];
    uint8_t biomes[CHUNK_COLUMNS];
} tile;

typedef struct chunk {
    wk_chunk view; /* first; it shows the tile until there are edits */
    tile *natural;
    wk_list columns;
    wk_list layers;
    bool wanted; /* looked up since the cache was last swept */
    bool glows;  /* a block that gives light may be among its edits */
} chunk;

/* A stretch of one column that differs from the terrain, from `bottom` up to but not `top`. */
typedef struct edit {
    int16_t column;
    int16_t bottom;
    int16_t top;
    wk_name block;
} edit;

/* Edits have one form only, however they came about: sorted by column and then downwards, merged
 * where they touch, and never repeating the terrain. */
typedef struct chunk_edits {
    int64_t key;
    uint64_t stamp;
    wk_list edits;
} chunk_edits;

static inline int64_t chunk_key(int32_t chunk_x, int32_t chunk_z)
{
    return (int64_t)((uint64_t)(uint32_t)chunk_z << 32 | (uint32_t)chunk_x);
}

static inline int32_t column_index(int32_t x, int32_t z)
{
    return (z & (WK_CHUNK_SIZE - 1)) * WK_CHUNK_SIZE + (x & (WK_CHUNK_SIZE - 1));
}

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline wk_name block_name_at(wk_world *world, wk_vec3 position)
{
    return wk_block_type_of(world, wk_block_around(world, position))->name;
}

/* types.c */
void add_block_types(wk_plugin *plugin);

/* palette.c */
void add_palette(wk_plugin *plugin);
void prepare_palette(world_plugin *self);
void free_palette(world_plugin *self);
/* Whether packs account for the name, which does not depend on what has been admitted so far. */
bool is_known_block(world_plugin *self, wk_name name);
/* For "did you mean"; NULL when no block's name is close. */
const char *closest_block(world_plugin *self, wk_name name);
bool block_named(wk_world *world, wk_name name, wk_block *block);
/* Like block_named, but makes a plain solid of an unknown name. False when the palette is full. */
bool admit_block(world_plugin *self, wk_name name, wk_block *block);
/* The number of a name that has been admitted. Any thread. */
wk_block admitted_block(world_plugin *self, wk_name name);
/* What use turns the block into, or zero. One with a borrowed name keeps that name. Serial. */
wk_name name_when_used(world_plugin *self, wk_block block);
wk_status refuse_unknown_block(world_plugin *self, wk_name name);
const block_asset *asset_of_block(const world_plugin *self, wk_block block);
/* The other names of the block; none for one that its asset only stands in for. */
const wk_list *aliases_of_block(const world_plugin *self, wk_block block);
uint64_t hash_of_block(const world_plugin *self, wk_block block);

/* sets.c */
void add_block_sets(wk_plugin *plugin);
bool block_in_set(wk_world *world, const wk_asset_ref *set, wk_block block);
bool pattern_matches(const char *pattern, const char *text);

/* columns.c: a column is built by stacking layers under one another, the last down to NO_BOTTOM. */
#define NO_BOTTOM INT32_MIN

typedef struct column_builder {
    world_plugin *self;
    wk_list *layers;
    wk_column column;
    int32_t reached;
    bool grounded;
} column_builder;

column_builder begin_column(world_plugin *self, wk_list *layers, int32_t top);
void stack_layer(column_builder *builder, wk_block block, int32_t bottom);
/* The block at `y` in untouched terrain, and how far down it goes on. */
wk_block natural_run(const tile *natural, int32_t column, int32_t y, int32_t *bottom);
/* Rebuilds one column of a chunk from its terrain and all that column's edits. */
void compose_column(world_plugin *self, chunk *target, int32_t column, const edit *edits,
                    uint32_t count);
/* Rebuilds the whole chunk; `edited` may be NULL. */
void compose_chunk(world_plugin *self, chunk *target, const chunk_edits *edited);

/* terrain.c: fills a zeroed tile. Any thread. */
void generate_tile(world_plugin *self, int32_t chunk_x, int32_t chunk_z, tile *made);

/* chunks.c */
void add_chunk_cache(wk_plugin *plugin);
void prepare_chunk_cache(world_plugin *self, const world_plugin *previous);
void free_chunk_cache(world_plugin *self);
const wk_chunk *find_chunk(wk_world *world, int32_t chunk_x, int32_t chunk_z);
uint32_t cached_chunk_count(const world_plugin *self);

static inline chunk *chunk_at(world_plugin *self, int32_t x, int32_t z)
{
    return (chunk *)wk_chunk_at(&self->service, x, z);
}

/* edits.c */
void add_edits(wk_plugin *plugin);
wk_status prepare_edits(world_plugin *self);
/* NULL for a chunk without edits. Any thread. */
const chunk_edits *edits_of_chunk(const world_plugin *self, int32_t chunk_x, int32_t chunk_z);
uint32_t edited_chunk_count(const world_plugin *self);
/* Appends a stretch under those before it, joining it to the last if they are one. */
void append_edit(wk_plugin *plugin, wk_list *edits, int32_t column, int32_t bottom, int32_t top,
                 wk_name block);
/* The index of the first edit that is in this column or a later one. */
uint32_t first_edit_from(const wk_list *edits, int32_t column);
/* Once a chunk's edits have changed and its columns been composed. `edited` may be freed. */
void finish_painting(world_plugin *self, chunk *target, chunk_edits *edited);
/* Sets the blocks from `low` to `high`, both included and within the world. */
void paint_box(world_plugin *self, wk_cell low, wk_cell high, wk_block block);
uint64_t stamp_between(wk_world *world, wk_vec3 corner, wk_vec3 opposite);

/* changes.c */
void add_block_changes(wk_plugin *plugin);
wk_status fill_blocks(wk_world *world, wk_cell corner, wk_cell opposite, wk_name name);
bool set_block(wk_world *world, wk_cell cell, wk_name name, wk_entity by);
bool damage_block(wk_world *world, wk_cell cell, wk_entity by);
bool use_block(wk_world *world, wk_cell cell, wk_entity by);

/* survey.c */
void add_survey(wk_plugin *plugin);

/* rays.c, sweep.c, light.c */
bool cast_ray(wk_world *world, const wk_ray *ray, wk_hit *hit);
uint32_t box_traits(wk_world *world, const wk_box *box);
void sweep_box(wk_world *world, const wk_box *box, wk_vec3 move, double step_height,
               wk_sweep *result);
void measure_light(wk_world *world, wk_vec3 position, wk_light *light);

#endif
