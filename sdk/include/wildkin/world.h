/* The `world` plugin: blocks, bodies, players, dropped items, paths, time, weather and light. */
#ifndef WILDKIN_WORLD_H
#define WILDKIN_WORLD_H

#include <wildkin/blocks.h>
#include <wildkin/bodies.h>
#include <wildkin/collision.h>
#include <wildkin/dropped.h>
#include <wildkin/environment.h>
#include <wildkin/players.h>
#include <wildkin/routes.h>

static inline wk_world *wk_world_service(wk_plugin *plugin)
{
    return (wk_world *)wk_service(plugin, "world", 1);
}

/* Whether a position is finite and inside the world's limits. */
static inline bool wk_within_world(wk_vec3 position)
{
    return fabs(position.x) <= WK_WORLD_REACH && fabs(position.z) <= WK_WORLD_REACH &&
           position.y >= WK_LOWEST_Y && position.y <= WK_HIGHEST_Y;
}

#endif
