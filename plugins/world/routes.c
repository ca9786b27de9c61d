/* Routes: named patrol paths, and entities' transient ones. */
#include "instance.h"

typedef struct named_routes {
    wk_list routes; /* of wk_route, oldest first */
} named_routes;

typedef struct path_request {
    wk_name name;
    wk_list coordinates;
} path_request;

static const wk_field route_fields[] = {
    WK_NAME(wk_route, name, "name", .help = "What roles and commands call it."),
    WK_VECTOR(wk_route, points, "points", .list = true, .help = "Its waypoints, in order."),
};
static const wk_layout route_layout = WK_LAYOUT(wk_route, route_fields);

static const wk_field named_fields[] = {
    WK_RECORD(named_routes, routes, "routes", .list = true, .layout = &route_layout,
              .help = "The paths that have been named."),
};

static const wk_field path_fields[] = {
    WK_NAME(path_request, name, "name", .required = true, .help = "What roles call the path."),
    WK_NUMBER(path_request, coordinates, "points", .list = true, .required = true,
              .help = "X Y Z for each waypoint."),
};

static wk_list *all_routes(const world_plugin *self)
{
    return &((named_routes *)wk_singleton(self->routes))->routes;
}

const wk_route *route_at(wk_world *world, uint32_t index)
{
    const wk_list *routes = all_routes(instance_of(world));
    return index < routes->count ? &WK_ITEMS(wk_route, *routes)[index] : NULL;
}

static void remove_route(world_plugin *self, wk_entity owner, wk_name name)
{
    wk_list *routes = all_routes(self);
    wk_route *named = (wk_route *)wk_find_route(&self->service, name);
    if (owner) {
        wk_detach(self->plugin, self->service.own_routes, owner);
    } else if (named) {
        wk_list_free(self->plugin, &named->points);
        wk_list_remove(routes, sizeof *named, (uint32_t)(named - WK_ITEMS(wk_route, *routes)));
    }
}

/* NULL if the owner is gone. */
static wk_route *open_route(world_plugin *self, wk_entity owner, wk_name name)
{
    if (owner) {
        return wk_attach(self->plugin, self->service.own_routes, owner);
    }
    wk_route *named = (wk_route *)wk_find_route(&self->service, name);
    return named ? named : wk_list_push(self->plugin, all_routes(self), sizeof *named);
}

void set_route(wk_world *world, wk_entity owner, wk_name name, const wk_vec3 *points,
               uint32_t count)
{
    world_plugin *self = instance_of(world);
    if (count == 0) {
        remove_route(self, owner, name);
        return;
    }
    wk_route *route = open_route(self, owner, name);
    if (route) {
        route->name = name;
        wk_list_resize(self->plugin, &route->points, sizeof *points, count);
        memmove(route->points.items, points, count * sizeof *points);
    }
}

static wk_status run_path(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const path_request *request = arguments;
    const double *numbers = request->coordinates.items;
    uint32_t count = request->coordinates.count;
    if (count == 0 || count % 3 != 0) {
        return wk_fail(plugin, "each waypoint needs X Y Z, but there are %u numbers", count);
    }
    wk_list points = {0};
    wk_status status = WK_OK;
    for (uint32_t i = 0; i < count && status == WK_OK; i += 3) {
        wk_vec3 *point = wk_list_push(plugin, &points, sizeof *point);
        *point = wk_vec(numbers[i], numbers[i + 1], numbers[i + 2]);
        status = require_within_world(plugin, *point);
    }
    if (status == WK_OK) {
        set_route(plugin->instance, 0, request->name, points.items, points.count);
        wk_put_number(reply, "points", points.count);
    }
    wk_list_free(plugin, &points);
    return status;
}

void add_routes(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->routes = WK_ADD_COMPONENT(plugin, .name = "routes", .singleton = true,
                                    .help = "The world's named patrol paths.",
                                    .state = WK_LAYOUT(named_routes, named_fields));
    self->service.own_routes = WK_ADD_COMPONENT(plugin, .name = "own_route", .state = route_layout,
                                                .help = "An entity's transient patrol path.");
    WK_ADD_COMMAND(plugin, .name = "path", .run = run_path,
                   .help = "Names a patrol path, or replaces one.",
                   .config = WK_LAYOUT(path_request, path_fields));
}
