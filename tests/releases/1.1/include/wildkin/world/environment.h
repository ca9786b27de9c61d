/* Time, moon, weather, light and biomes. Any thread, from the first tick or command on. Part of
 * <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_ENVIRONMENT_H
#define WILDKIN_WORLD_ENVIRONMENT_H

#include <wildkin/detail/world_table.h>

#define WK_MOON_PHASES 5

/* The same everywhere. It changes only serially. */
struct wk_sky {
    double game_seconds; /* since midnight before the first day; it never goes back */
    double hour;         /* from 0 up to 24 */
    double scaled_hour;  /* the same, stretched so that the sun rises at 6 and sets at 18 */
    double year_share;   /* from 0 up to 1 */
    double sunlight;     /* from 0 at night to 1 */
    int32_t day;         /* from 0 */
    int32_t moon_phase;  /* from 0, one more each day */
    wk_name weather;
};

/* Each in percent. */
struct wk_light {
    double total;    /* the brightest of sunlight, red, green and blue */
    double sky;      /* how open the place is to the sky, whatever the hour */
    double sunlight; /* `sky`, dimmed by the hour */
    double red;      /* from blocks that glow */
    double green;
    double blue;
};

/* It lasts until the caller stops, and is kept up to date. [any] */
static inline const wk_sky *wk_sky_of(const wk_world *world)
{
    return world->sky;
}

/* Worked out at each call, from the blocks around. [any] */
static inline wk_light wk_light_at(wk_world *world, wk_vec3 position)
{
    wk_light light;
    world->table->light(world, position, &light);
    return light;
}

/* Such as "Plains". [any] */
static inline wk_name wk_biome_at(wk_world *world, wk_vec3 position)
{
    return world->table->biome(world, position);
}

/* The biome as spawn files know it, such as "Env_Zone1_Plains". [any] */
static inline wk_name wk_environment_at(wk_world *world, wk_vec3 position)
{
    return world->table->environment(world, position);
}

/* Matches names as packs do: in any letter case, with * for any run of characters, ? for one.
 * [pure] */
static inline bool wk_pattern_matches(const wk_world *world, const char *pattern, const char *text)
{
    return world->table->matches(pattern, text);
}

#endif
