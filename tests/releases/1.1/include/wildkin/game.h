/* For a game that embeds Wildkin. The game owns the loop, the terrain, the players and the storage,
 * and Wildkin runs the NPCs. A frame goes like this:
 *
 *     wk_game_take_wanted_chunks, wk_game_set_chunk      terrain.h
 *     wk_game_set_players, wk_game_set_bodies            bodies.h
 *     wk_game_set_sky, wk_game_advance                   clock.h
 *     wk_game_read_view                                  drawing.h
 *     wk_game_take_reports                               reports.h
 *     wk_game_save_region, wk_game_restore_region        regions.h, as the map unloads and loads
 *
 * The `game` plugin serves these calls. Make them between ticks, on the thread that is using the
 * host. Zero a struct before filling it: zero is always the default. Strings are UTF-8; those that
 * you pass are copied, and those that you get are never NULL and last as long as the host. After
 * WK_FAILED, wk_host_error has the reason. Without the plugin, every call fails or gives zero.
 *
 * Lengths are in blocks, and the block at a cell fills the cube from there to one more on each
 * axis. Y is up. Angles are in degrees: yaw 0 faces -Z and 90 faces -X, and pitch 90 is up. */
#ifndef WILDKIN_GAME_H
#define WILDKIN_GAME_H

#include <wildkin/game/bodies.h>
#include <wildkin/game/clock.h>
#include <wildkin/game/drawing.h>
#include <wildkin/game/regions.h>
#include <wildkin/game/reports.h>
#include <wildkin/game/terrain.h>

#endif
