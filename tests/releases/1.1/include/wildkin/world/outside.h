/* For the plugin that feeds the world from outside, as `game` does: block kinds, terrain and the
 * sky. <wildkin/game.h> has the structs and the contracts, and each call here is that of its name
 * there. All are [serial], and fail as wk_fail does. */
#ifndef WILDKIN_WORLD_OUTSIDE_H
#define WILDKIN_WORLD_OUTSIDE_H

#include <wildkin/game/clock.h>
#include <wildkin/game/terrain.h>

typedef struct wk_outside_table {
    wk_status (*define_block)(wk_world *, const wk_game_block_kind *);
    uint32_t (*take_wanted_chunks)(wk_world *, wk_cell *corners, uint32_t capacity);
    wk_status (*set_chunk)(wk_world *, const wk_game_chunk *);
    wk_status (*set_cell)(wk_world *, const wk_game_cell *);
    wk_status (*refresh_chunks)(wk_world *, wk_cell corner, wk_cell opposite);
    wk_status (*forget_chunks)(wk_world *, wk_cell corner, wk_cell opposite);
    wk_status (*set_sky)(wk_world *, const wk_game_sky *);
} wk_outside_table;

/* It lasts until the caller stops. [any] */
static inline const wk_outside_table *wk_outside_of(const wk_world *world)
{
    return world->table->outside;
}

#endif
