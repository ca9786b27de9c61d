/* Blocks: looking them up, their types and sets, and changing them. Part of <wildkin/world.h>.
 * Blocks change only serially, so any thread may read them, in unloaded chunks too. */
#ifndef WILDKIN_WORLD_BLOCKS_H
#define WILDKIN_WORLD_BLOCKS_H

#include <wildkin/detail/world_table.h>

/* The world's limits, in blocks from the origin. Below the lowest block is endless rock. */
#define WK_WORLD_REACH 10000000
#define WK_LOWEST_Y (-4096)
#define WK_HIGHEST_Y 4095

/* A type of block. The number lasts until the caller stops and differs from run to run: in state,
 * keep the type's name. */
typedef uint16_t wk_block;

#define WK_EMPTY_BLOCK ((wk_block)0)

enum {
    WK_BLOCK_SOLID = 1 << 0, /* bodies collide with the cube */
    WK_BLOCK_FLUID = 1 << 1,
    WK_BLOCK_OPAQUE = 1 << 2,
    WK_BLOCK_HARMFUL = 1 << 3, /* to a body in it or on it: see `damage` */
    WK_BLOCK_FENCE = 1 << 4,   /* solid, and too tall to step or jump onto */
    WK_BLOCK_DOOR = 1 << 5,    /* solid while closed: see wk_use_block */
    WK_BLOCK_CLIMBABLE = 1 << 6,
    WK_BLOCK_LOW = 1 << 7 /* a slab, which is solid, or a carpet: see wk_block_height */
};

/* The bits of `traits` from here up hold the sixteenths that a low block lacks. */
#define WK_BLOCK_LACK_SHIFT 28

struct wk_block_type {
    wk_name name;
    uint32_t traits;
    double damage; /* health a second */
};

/* A chunk is a square of columns, and a column a few layers of one block each, from the top down.
 * Pointers to them last until the phase ends, or until a block is changed. */
#define WK_CHUNK_BITS 5
#define WK_CHUNK_SIZE (1 << WK_CHUNK_BITS)
#define WK_DETAIL_RECENT_CHUNK_BITS 7

typedef struct wk_layer {
    uint16_t depth; /* it reaches down to y = top - depth; the last one is WK_BOTTOMLESS */
    wk_block block;
} wk_layer;

#define WK_BOTTOMLESS UINT16_MAX

typedef struct wk_column {
    int16_t top;          /* from this y up, all is empty */
    int16_t ground;       /* from this y up, nothing is solid */
    uint32_t first_layer; /* in the chunk's `layers` */
} wk_column;

struct wk_chunk {
    int32_t x; /* in chunks */
    int32_t z;
    const wk_column *columns;
    const wk_layer *layers;
    uint64_t stamp; /* see wk_blocks_stamp */
};

/* Public events with a wk_block_event. Their entity is `by`, or else WK_WORLD_ENTITY. */
#define WK_EVENT_BLOCK_CHANGED "block_changed"
#define WK_EVENT_BLOCK_DAMAGED "block_damaged"
#define WK_EVENT_BLOCK_USED "block_used"

typedef struct wk_block_event {
    wk_vec3 position; /* the block's lowest corner */
    wk_name block;    /* what was there */
    wk_name now;      /* what is there now */
    wk_entity by;     /* or zero */
} wk_block_event;

/* The entity of these is WK_WORLD_ENTITY. */
#define WK_EVENT_BLOCKS_FILLED "blocks_filled"   /* a wk_fill_event */
#define WK_EVENT_CHUNK_LOADED "chunk_loaded"     /* a wk_chunk_event */
#define WK_EVENT_CHUNK_UNLOADED "chunk_unloaded" /* a wk_chunk_event */

typedef struct wk_fill_event {
    wk_vec3 corner;
    wk_vec3 opposite;
    wk_name block;
} wk_fill_event;

/* The chunk's lowest corner, in blocks. */
typedef struct wk_chunk_event {
    double x;
    double z;
} wk_chunk_event;

/* An attribute that names a block set. Its member is a wk_asset_ref. */
#define WK_BLOCK_SET(...) WK_ASSET(__VA_ARGS__, .kind = "BlockSet")
/* An attribute that names a block. Its member is a wk_name, which can always be placed: a block
 * that no pack describes gets a warning, and is plain and solid. */
#define WK_BLOCK(...) WK_LINK(__VA_ARGS__, .kind = "block")

/* Rounds down. What lies far outside the world, NaN included, gives a place on its rim. [pure] */
static inline int32_t wk_floor(double value)
{
    const double limit = 2.0 * WK_WORLD_REACH;
    double above = value > -limit ? value : -limit;
    double within = above < limit ? above : limit;
    int32_t whole = (int32_t)within;
    return whole - (within < whole);
}

/* The cell that holds a point. [pure] */
static inline wk_cell wk_cell_of(wk_vec3 position)
{
    wk_cell cell = {wk_floor(position.x), wk_floor(position.y), wk_floor(position.z)};
    return cell;
}

/* The middle of its cube. [pure] */
static inline wk_vec3 wk_cell_centre(wk_cell cell)
{
    return wk_vec(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
}

/* True while the world is flat and has no edits: harmless solid ground below y = 0, and nothing
 * above. Callers on a hot path may then skip their look-ups. [any] */
static inline bool wk_is_level(const wk_world *world)
{
    return world->level;
}

static inline uint32_t wk_detail_recent_chunk(int32_t chunk_x, int32_t chunk_z)
{
    const uint32_t mask = (1U << WK_DETAIL_RECENT_CHUNK_BITS) - 1;
    return ((uint32_t)chunk_z & mask) << WK_DETAIL_RECENT_CHUNK_BITS | ((uint32_t)chunk_x & mask);
}

/* The chunk that holds the column x, z. It is generated now if need be. [any] */
static inline const wk_chunk *wk_chunk_at(wk_world *world, int32_t x, int32_t z)
{
    int32_t chunk_x = x >> WK_CHUNK_BITS;
    int32_t chunk_z = z >> WK_CHUNK_BITS;
    const wk_chunk *chunk = __atomic_load_n(
        &world->recent_chunks[wk_detail_recent_chunk(chunk_x, chunk_z)], __ATOMIC_ACQUIRE);
    if (chunk && chunk->x == chunk_x && chunk->z == chunk_z) {
        return chunk;
    }
    return world->table->chunk(world, chunk_x, chunk_z);
}

/* The column x, z, which must lie in this chunk, and lasts as long. [pure] */
static inline const wk_column *wk_column_in(const wk_chunk *chunk, int32_t x, int32_t z)
{
    return &chunk->columns[(z & (WK_CHUNK_SIZE - 1)) * WK_CHUNK_SIZE + (x & (WK_CHUNK_SIZE - 1))];
}

/* The block at height y in a column of this chunk. [pure] */
static inline wk_block wk_block_in(const wk_chunk *chunk, const wk_column *column, int32_t y)
{
    if (y >= column->top) {
        return WK_EMPTY_BLOCK;
    }
    const wk_layer *layer = &chunk->layers[column->first_layer];
    while (y < column->top - layer->depth && layer->depth != WK_BOTTOMLESS) {
        layer++;
    }
    return layer->block;
}

/* The block in a cell. [any] */
static inline wk_block wk_block_at(wk_world *world, int32_t x, int32_t y, int32_t z)
{
    const wk_chunk *chunk = wk_chunk_at(world, x, z);
    return wk_block_in(chunk, wk_column_in(chunk, x, z), y);
}

/* The block that holds a point. [any] */
static inline wk_block wk_block_around(wk_world *world, wk_vec3 point)
{
    return wk_block_at(world, wk_floor(point.x), wk_floor(point.y), wk_floor(point.z));
}

/* What such a block is like. It lasts until the phase ends, or until a block is changed. [any] */
static inline const wk_block_type *wk_block_type_of(const wk_world *world, wk_block block)
{
    return &world->block_types[block];
}

/* How far up its cell a block with these traits truly reaches. [pure] */
static inline double wk_block_height(uint32_t traits)
{
    return 1 - (traits >> WK_BLOCK_LACK_SHIFT) / 16.0;
}

/* The traits of the block in a cell. [any] */
static inline uint32_t wk_traits_at(wk_world *world, int32_t x, int32_t y, int32_t z)
{
    return wk_block_type_of(world, wk_block_at(world, x, y, z))->traits;
}

/* The y of the upper face of the column's highest solid block, be that a roof or a tree. [any] */
static inline int32_t wk_ground_height(wk_world *world, int32_t x, int32_t z)
{
    return wk_column_in(wk_chunk_at(world, x, z), x, z)->ground;
}

/* Whether bodies there are active. [any] */
static inline bool wk_is_loaded(wk_world *world, wk_vec3 position)
{
    return world->table->is_loaded(world, position);
}

/* A number that changes when a block does, in any chunk that touches the rectangle between two
 * corners; zero while those have no edits. It depends on the blocks alone, so it may be kept in
 * state and compared later. [any] */
static inline uint64_t wk_blocks_stamp(wk_world *world, wk_vec3 corner, wk_vec3 opposite)
{
    return world->table->stamp(world, corner, opposite);
}

/* Finds a type by name or alias; false if no pack describes it or stands in for it. [serial] */
static inline bool wk_find_block_type(wk_world *world, wk_name name, wk_block *block)
{
    return world->table->block_named(world, name, block);
}

/* `set` is a WK_BLOCK_SET attribute. One that is missing, or has no `data`, holds just the blocks
 * that its id names. [any] */
static inline bool wk_block_in_set(wk_world *world, const wk_asset_ref *set, wk_block block)
{
    return world->table->in_set(world, set, block);
}

/* Sets every block between two corners, both included, with one "blocks_filled" event. Fails, with
 * a reason for the running command, for an unknown block or a box past the limits. [serial] */
static inline wk_status wk_fill_blocks(wk_world *world, wk_cell corner, wk_cell opposite,
                                       wk_name block)
{
    return world->table->fill(world, corner, opposite, block);
}

/* Places a block, or breaks one if `block` is zero, and emits WK_EVENT_BLOCK_CHANGED. `by` may be
 * zero. False when nothing changed. [serial] */
static inline bool wk_set_block(wk_world *world, wk_cell cell, wk_name block, wk_entity by)
{
    return world->table->set_block(world, cell, block, by);
}

/* Emits WK_EVENT_BLOCK_DAMAGED; the block stays. False for an empty one. [serial] */
static inline bool wk_damage_block(wk_world *world, wk_cell cell, wk_entity by)
{
    return world->table->damage_block(world, cell, by);
}

/* Emits WK_EVENT_BLOCK_USED, and opens or closes a door or throws a lever. False for an empty
 * block, and for a door that would close on a body. [serial] */
static inline bool wk_use_block(wk_world *world, wk_cell cell, wk_entity by)
{
    return world->table->use_block(world, cell, by);
}

#endif
