/* The `world` plugin: blocks, bodies, players, dropped items, routes, time, weather and light.
 * A wk_world has the components `bodies`, `players` and `dropped`, to run a system over. */
#ifndef WILDKIN_WORLD_H
#define WILDKIN_WORLD_H

#include <wildkin/world/blocks.h>
#include <wildkin/world/bodies.h>
#include <wildkin/world/collision.h>
#include <wildkin/world/dropped.h>
#include <wildkin/world/environment.h>
#include <wildkin/world/players.h>
#include <wildkin/world/routes.h>

/* The service of `world`, which lasts until the caller stops. NULL, as for wk_service, unless the
 * caller needs that plugin. [serial] */
static inline wk_world *wk_world_service(wk_plugin *plugin)
{
    return (wk_world *)wk_service(plugin, "world", 1);
}

/* Whether a position is finite and inside the world's limits. [pure] */
static inline bool wk_within_world(wk_vec3 position)
{
    return fabs(position.x) <= WK_WORLD_REACH && fabs(position.z) <= WK_WORLD_REACH &&
           position.y >= WK_LOWEST_Y && position.y <= WK_HIGHEST_Y;
}

#endif
