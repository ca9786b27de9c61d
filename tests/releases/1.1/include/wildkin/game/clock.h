/* The game's frames and its sky. Part of <wildkin/game.h>. */
#ifndef WILDKIN_GAME_CLOCK_H
#define WILDKIN_GAME_CLOCK_H

#include <wildkin/detail/game_table.h>

struct wk_game_sky {
    double hour;         /* from 0 up to 24 */
    double daylight;     /* under the open sky: from 0 at night to 1 */
    const char *weather; /* such as "Rain"; NULL leaves it as it is */
};

static inline uint32_t wk_detail_pass_time(wk_host *host, double seconds)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, pass_time, game, seconds);
}

/* Adds a frame's time, calls wk_host_update for each tick that is then due, and gives how many that
 * was. It is at most the setting `game.catch_up`: time beyond that is dropped, so that a stall does
 * not cause the next. Time that is negative or no number counts as none. [embedder] */
static inline uint32_t wk_game_advance(wk_host *host, double seconds)
{
    uint32_t due = wk_detail_pass_time(host, seconds);
    for (uint32_t tick = 0; tick < due; tick++) {
        wk_host_update(host);
    }
    return due;
}

/* How far wk_game_advance has got into the next tick, from 0 up to 1. Draw an NPC at
 * position + velocity * fraction * WK_TICK_SECONDS, or that far between its last two positions.
 * [embedder] */
static inline double wk_game_tick_fraction(wk_host *host)
{
    WK_DETAIL_GAME_CALL(host, double, 0, tick_fraction, game);
}

/* From the first call on, the library's clock moves only by this call. An earlier hour is that of
 * the next day, unless it is less than a minute earlier. Light at a place follows from `daylight`
 * and the blocks around. Refused for a number out of range. [embedder] */
static inline wk_status wk_game_set_sky(wk_host *host, const wk_game_sky *sky)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_sky, game, sky, sizeof *sky);
}

#endif
