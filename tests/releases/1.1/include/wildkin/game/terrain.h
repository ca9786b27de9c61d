/* The game's terrain. Part of <wildkin/game.h>.
 *
 * With the setting `world.terrain=game` the library has no terrain of its own. It asks for the
 * chunks round players and NPCs, keeps a copy of those that it is given, and forgets one that
 * nobody has been near for ten seconds. The copy and the block kinds are in no save and no
 * hash, and outlast `load` and reloads. What it has not been given is solid, but for the sky above
 * what it has; an NPC whose own chunk is missing waits, unharmed, until it comes. */
#ifndef WILDKIN_GAME_TERRAIN_H
#define WILDKIN_GAME_TERRAIN_H

#include <wildkin/detail/game_table.h>
#include <wildkin/world/blocks.h>

/* A chunk is a cube of this side, known by its lowest cell, which is a multiple of it. */
#define WK_GAME_CHUNK_SIDE 16

struct wk_game_block_kind {
    uint16_t number;  /* the game's own, by which chunks and cells give it */
    const char *name; /* such as "default:stone"; letter case is ignored */
    uint32_t traits;  /* WK_BLOCK_SOLID and the like; none for air */
    /* Of a solid one; 0 means 1, and above 1 it is a fence. NPCs pass through one of up to 0.25,
     * and take any other for a whole block; figures stand on its true top. */
    float height;
    float damage; /* health a second, in it or on it */
    float glow;   /* the light that it gives, from 0 to 1 */
    /* Optional. Further names, parted by commas, that it answers to in roles and block sets, such
     * as "Grass, Soil". */
    const char *tags;
    /* Optional. The name of the kind that it becomes when used. A door is two kinds with
     * WK_BLOCK_DOOR that name each other, of which the closed one is solid. */
    const char *when_used;
};

struct wk_game_chunk {
    wk_cell corner;
    /* Kind numbers: that of the cell x, y, z from the corner is at
     * x * stride.x + y * stride.y + z * stride.z. NULL means that every cell is `fill`. */
    const uint16_t *kinds;
    wk_cell stride; /* all zero means 1, 16 and 256 */
    uint16_t fill;
    /* Optional. Plains, Forest, Desert, Tundra, Mountains, Lake, or an environment of your spawn
     * files. Plains without one. */
    const char *biome;
};

struct wk_game_cell {
    wk_cell cell;
    uint16_t kind;
    wk_entity by; /* the player or body that did it, for NPCs to notice; or zero */
};

/* One kind of block between two corners, both included. */
struct wk_game_box {
    wk_cell corner;
    wk_cell opposite;
    const char *block; /* such as "Stone", "Water" or "Empty" */
};

/* Declares kinds of block, at any time before a chunk holds them, and stops at the first that is
 * refused. A kind beats a pack's block of its name, and cannot be changed once it is declared. All
 * 65,536 numbers may be declared; about 4,000 kinds may be in use between two reloads.
 * [embedder] */
static inline wk_status wk_game_define_blocks(wk_host *host, const wk_game_block_kind *kinds,
                                              uint32_t count)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, define_blocks, game, kinds, sizeof *kinds,
                        count);
}

/* Writes the corners of up to `capacity` chunks that the library wants, the most urgent first, and
 * gives how many it wrote. The rest wait, so `capacity` bounds a frame's work. Answer with
 * wk_game_set_chunk, now or later. Pass over one that the game has not loaded: it is asked for
 * again in two seconds. [embedder] */
static inline uint32_t wk_game_take_wanted_chunks(wk_host *host, wk_cell *corners,
                                                  uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, take_wanted_chunks, game, corners, capacity);
}

/* Gives or replaces a chunk, asked for or not. One that has not changed disturbs no path. Refused,
 * with nothing changed, for a corner that is no chunk's or a kind that was not declared.
 * [embedder] */
static inline wk_status wk_game_set_chunk(wk_host *host, const wk_game_chunk *blocks)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_chunk, game, blocks, sizeof *blocks);
}

/* Tells of single blocks that have changed, and stops at the first that is refused. Those in chunks
 * that the library does not hold are passed over, so tell it of all. [embedder] */
static inline wk_status wk_game_set_cells(wk_host *host, const wk_game_cell *cells, uint32_t count)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_cells, game, cells, sizeof *cells, count);
}

/* Tells that blocks between two cells, both included, may have changed. The chunks that it wants
 * there are asked for again, and those that it holds serve until then. [embedder] */
static inline wk_status wk_game_refresh_chunks(wk_host *host, wk_cell corner, wk_cell opposite)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, refresh_chunks, game, corner, opposite);
}

/* Tells that the game has unloaded the chunks that touch a box. They are forgotten at once.
 * [embedder] */
static inline wk_status wk_game_forget_chunks(wk_host *host, wk_cell corner, wk_cell opposite)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, forget_chunks, game, corner, opposite);
}

/* For a game that builds on the library's own terrain, where the boxes are saved with the world.
 * Sets them in order, and stops at the first that is refused. [embedder] */
static inline wk_status wk_game_set_blocks(wk_host *host, const wk_game_box *boxes, uint32_t count)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_blocks, game, boxes, sizeof *boxes, count);
}

#endif
