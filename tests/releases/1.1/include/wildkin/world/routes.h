/* Routes: the patrol paths that the `path` command names, and transient ones that belong to one
 * entity. They change only serially, so any thread may read them; a pointer lasts until the next
 * wk_set_route or removal. Part of <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_ROUTES_H
#define WILDKIN_WORLD_ROUTES_H

#include <wildkin/detail/world_table.h>

struct wk_route {
    wk_name name;
    wk_list points; /* of wk_vec3; never empty */
};

/* Walks the named routes, oldest first; NULL past the end. [any] */
static inline const wk_route *wk_route_at(wk_world *world, uint32_t index)
{
    return world->table->route_at(world, index);
}

/* NULL when there is none of that name. [any] */
static inline const wk_route *wk_find_route(wk_world *world, wk_name name)
{
    const wk_route *route = wk_route_at(world, 0);
    for (uint32_t next = 1; route && route->name != name; next++) {
        route = wk_route_at(world, next);
    }
    return route;
}

/* The entity's transient route, which goes when it does; NULL when it has none. [any] */
static inline const wk_route *wk_own_route(const wk_world *world, wk_entity owner)
{
    return (const wk_route *)wk_get(world->own_routes, owner);
}

/* Makes or replaces a named route or, if `owner` is not zero, that entity's own. The points are
 * copied; none removes the route. [serial] */
static inline void wk_set_route(wk_world *world, wk_entity owner, wk_name name,
                                const wk_vec3 *points, uint32_t count)
{
    world->table->set_route(world, owner, name, points, count);
}

#endif
