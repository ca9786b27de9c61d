/* NPCs as bytes, so that they sleep with the game's map. Part of <wildkin/game.h>.
 *
 * A region is any box of cells, both corners included. An NPC belongs to the one that holds its
 * feet, and a whole flock to that of its oldest member, so regions that do not overlap share none.
 *
 * To outlive a crash with none doubled, store beside each region's bytes which region each of its
 * keys was last saved in, and strike out a key at WK_GAME_DIED and WK_GAME_REMOVED. On restoring,
 * accept only the keys that were last saved in that region. */
#ifndef WILDKIN_GAME_REGIONS_H
#define WILDKIN_GAME_REGIONS_H

#include <wildkin/detail/game_table.h>

/* The library's own memory, which lasts until the next tick, command or call of this header. */
struct wk_game_region {
    const void *bytes; /* they carry checksums, and later releases read them */
    size_t byte_count;
    const uint64_t *keys; /* of the NPCs */
    uint32_t key_count;
};

/* Cuts the world into cubes of `side` cells, writes the lowest cells of up to `capacity` that NPCs
 * belong to, and gives how many there are, which may be more. [embedder] */
static inline uint32_t wk_game_occupied_regions(wk_host *host, int32_t side, wk_cell *corners,
                                                uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, occupied_regions, game, side, corners, capacity);
}

/* Packs a region's living NPCs, with all that they know but for whom they had in mind, and takes
 * them out of the world if `remove` is set. With none there, there are no bytes. [embedder] */
static inline wk_status wk_game_save_region(wk_host *host, wk_cell corner, wk_cell opposite,
                                            bool remove, wk_game_region *saved)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, save_region, game, corner, opposite, remove,
                        saved, sizeof *saved);
}

/* Brings back the NPCs of saved bytes, or of several laid end to end, where they stood and with new
 * ids. It leaves out one whose key is in the world already, and one that `accept`, if given, turns
 * down; `accept` must not call the host. The terrain may come later.
 *
 * `outcome` gets the keys of those that came back. The call fails if some cannot, as when their
 * role is broken, their mod is absent or the bytes are damaged. The others still come, and the
 * bytes of `outcome` are the part that did not: keep them, and try them again later. [embedder] */
static inline wk_status wk_game_restore_region(wk_host *host, const void *bytes, size_t byte_count,
                                               wk_game_accept_fn *accept, void *context,
                                               wk_game_region *outcome)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, restore_region, game, bytes, byte_count, accept,
                        context, outcome, sizeof *outcome);
}

/* An NPC's lasting identity, which it keeps through regions, saves and restarts; zero for what is
 * no NPC. It is below 2^53, so a double holds it. Keys are drawn at random when first asked for;
 * the setting `game.key_seed` makes them repeat. [embedder] */
static inline uint64_t wk_game_key_of(wk_host *host, wk_entity npc)
{
    WK_DETAIL_GAME_CALL(host, uint64_t, 0, key_of, game, npc);
}

/* The NPC with that key; zero if it is not in the world. [embedder] */
static inline wk_entity wk_game_find_npc(wk_host *host, uint64_t key)
{
    WK_DETAIL_GAME_CALL(host, wk_entity, 0, find_npc, game, key);
}

#endif
