/* The Path sensor, and the actions that make and forget a route. */
#include "routes.h"

#include <wildkin/assets/reader.h>

/* A patrol that has had a longer break than this no longer holds the sensor on its route. */
#define PATROL_MEMORY_TICKS WK_TICKS_PER_SECOND

static const wk_route *part_of(const course *way, uint32_t index)
{
    return wk_find_route(way->world, WK_ITEMS(const wk_name, *way->parts)[index]);
}

course course_named(const traveller *who, wk_name name)
{
    movement *self = who->movement;
    course way = {.world = self->world};
    way.whole = name == self->own_route ? wk_own_route(self->world, who->npc->id)
                                        : wk_find_route(self->world, name);
    if (way.whole) {
        way.count = (int32_t)way.whole->points.count;
        return way;
    }
    way.parts = wk_map_get(self->plugin, &self->joined_routes, name);
    for (uint32_t i = 0; way.parts && i < way.parts->count; i++) {
        const wk_route *part = part_of(&way, i);
        way.count += part ? (int32_t)part->points.count : 0;
    }
    return way;
}

wk_vec3 point_of(const course *way, int32_t index)
{
    const wk_route *route = way->whole;
    for (uint32_t i = 0; !route; i++) {
        const wk_route *part = part_of(way, i);
        int32_t count = part ? (int32_t)part->points.count : 0;
        route = index < count ? part : NULL;
        index -= route ? 0 : count;
    }
    return WK_ITEMS(const wk_vec3, route->points)[index];
}

int32_t nearest_point(const course *way, wk_vec3 place)
{
    int32_t nearest = 0;
    double least = INFINITY;
    for (int32_t i = 0; i < way->count; i++) {
        wk_vec3 line = wk_sub(point_of(way, i), place);
        if (wk_dot(line, line) < least) {
            least = wk_dot(line, line);
            nearest = i;
        }
    }
    return nearest;
}

wk_name nearest_route(wk_world *world, wk_vec3 place, wk_name except)
{
    wk_name nearest = 0;
    double least = INFINITY;
    const wk_route *route;
    for (uint32_t i = 0; (route = wk_route_at(world, i)); i++) {
        course way = {world, route, NULL, (int32_t)route->points.count};
        if (way.count == 0 || route->name == except) {
            continue;
        }
        double distance = wk_distance(point_of(&way, nearest_point(&way, place)), place);
        if (distance < least) {
            least = distance;
            nearest = route->name;
        }
    }
    return nearest;
}

void allow_joined_route(wk_reader *reader, wk_name name)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    movement *self = plugin->instance;
    const char *text = wk_spelling(plugin, name);
    if (strchr(text, ',') && !wk_map_get(plugin, &self->joined_routes, name)) {
        wk_list *parts = wk_alloc(plugin, plugin->arena, sizeof *parts);
        *parts = split_names(plugin, plugin->arena, text);
        wk_map_set(plugin, &self->joined_routes, name, parts);
    }
}

typedef enum route_kind { ROUTE_NEAR_HOME, ROUTE_OWN, ROUTE_ANY, ROUTE_NAMED } route_kind;

typedef struct route_query {
    wk_name name;
    double range;
    route_kind kind;
} route_query;

static const wk_field query_fields[] = {
    WK_NAME(route_query, name, "Path",
            .help = "The route's name, or several with commas; the nearest route if left out."),
    WK_NUMBER(route_query, range, "Range", .fallback = 10, WK_ABOVE(0),
              .help = "How near one of its points must be, unless it is being patrolled already."),
    WK_CHOICE(route_query, kind, "PathType",
              .choices = "CurrentPrefabPath|TransientPath|AnyPrefabPath|WorldPath",
              .fallback_text = "AnyPrefabPath",
              .help = "The route nearest its leash point, its own from MakePath, any, or by name."),
};

static void build_query(wk_reader *reader, void *config)
{
    const route_query *query = config;
    if (query->kind == ROUTE_NAMED && !query->name) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "PathType"), "missing-attribute",
                   "a WorldPath is found by its name: add \"Path\"");
    }
    allow_joined_route(reader, query->name);
}

static bool senses_route(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const route_query *query = config;
    traveller who = traveller_of(npc);
    const patrol *round = &who.mover->patrol;
    wk_vec3 position = npc->body->position;
    wk_name current = tick_of(&who) - round->tick <= PATROL_MEMORY_TICKS ? round->route : 0;
    wk_name name = query->kind == ROUTE_OWN ? who.movement->own_route : query->name;
    if (!name && current != who.movement->own_route) {
        name = current;
    }
    if (!name) {
        wk_vec3 centre = query->kind == ROUTE_NEAR_HOME ? npc->mind->leash : position;
        name = nearest_route(npc->world, centre, 0);
    }
    course way = course_named(&who, name);
    if (way.count == 0) {
        WK_FOUND(npc, "there is no such path");
        WK_WANTED(npc, "%s", name ? wk_spelling(who.movement->plugin, name) : "any path");
        return false;
    }
    found->route = name;
    found->position = point_of(&way, nearest_point(&way, position));
    double distance = wk_distance(found->position, position);
    WK_FOUND(npc, "its nearest point is %.1f away", distance);
    WK_WANTED(npc, "Range is %g", query->range);
    return distance <= query->range || name == current || (current && name == round->chained_from);
}

typedef struct route_leg {
    double rotation;
    double distance;
} route_leg;

typedef struct route_shape {
    wk_list legs;
    double scale;
} route_shape;

typedef struct make_path_config {
    const wk_element *shape;
} make_path_config;

typedef struct make_path_state {
    bool made;
} make_path_state;

static const wk_field leg_fields[] = {
    WK_NUMBER(route_leg, rotation, "Rotation", WK_ABOVE(-360), WK_BELOW(360),
              .help = "Degrees to turn to the left, at the point before."),
    WK_NUMBER(route_leg, distance, "Distance", .required = true, WK_ABOVE(0),
              .help = "How far to go from there."),
};

static const wk_layout leg_layout = WK_LAYOUT(route_leg, leg_fields);

static const wk_field shape_fields[] = {
    WK_RECORD(route_shape, legs, "Waypoints", .layout = &leg_layout, .list = true, .required = true,
              .help = "Each point, from the one before."),
    WK_NUMBER(route_shape, scale, "Scale", .fallback = 1, WK_ABOVE(0),
              .help = "Multiplies every distance."),
};

static const wk_field make_path_fields[] = {
    WK_ELEMENT(make_path_config, shape, "Path", .kind = "Path", .required = true,
               .help = "The route, from where it stands and faces."),
};

static const wk_field make_path_state_fields[] = {
    WK_BOOL(make_path_state, made, "made", .help = "It has laid its route out."),
};

/* Roles run this in every tick, and the route must not follow the NPC about. */
static wk_progress run_make_path(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    make_path_state *own = state;
    if (!own->made || !wk_own_route(npc->world, npc->id)) {
        own->made = true;
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

static void make_path(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const wk_element *element = ((const make_path_config *)config)->shape;
    if (!element) {
        return;
    }
    const route_shape *shape = element->config;
    traveller who = traveller_of(npc);
    wk_plugin *plugin = who.movement->plugin;
    wk_list points = {0};
    wk_vec3 place = feet_of(&who);
    double yaw = npc->body->yaw;
    for (uint32_t i = 0; i < shape->legs.count; i++) {
        const route_leg *leg = &WK_ITEMS(const route_leg, shape->legs)[i];
        yaw += leg->rotation;
        double length = fmin(leg->distance * shape->scale, WK_WORLD_REACH);
        place = wk_add(place, wk_scale(wk_heading(yaw), length));
        *(wk_vec3 *)wk_list_push(plugin, &points, sizeof place) = place;
    }
    wk_set_route(npc->world, npc->id, who.movement->own_route, points.items, points.count);
    wk_list_free(plugin, &points);
}

static void reset_path(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    traveller_of(npc).mover->patrol = (patrol){0};
    wk_set_route(npc->world, npc->id, 0, NULL, 0);
}

void add_routes(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    self->own_route = wk_intern(plugin, "$transient");
    WK_ADD_ELEMENT_KIND(plugin, .name = "Path", .noun = "path", .fallback_type = "Path",
                        .help = "The shape of a route that an NPC lays out for itself.");
    WK_ADD_ENTRY(plugin, "Path", wk_role_element, .name = "Path",
                 .help = "A route given as turns and distances.",
                 .config = WK_LAYOUT(route_shape, shape_fields));
    WK_ADD_STRUCTURE(plugin, .name = "RelativeWaypointDefinition", .config = leg_layout,
                     .help = "One point of such a route: a turn and a distance.");

    WK_ADD_SENSOR(plugin, .name = "Path", .provides = WK_POSITION | WK_ROUTE,
                  .help = "Finds a route to patrol, and its nearest point.",
                  .config = WK_LAYOUT(route_query, query_fields), .build = build_query,
                  .matches = senses_route);
    WK_ADD_ACTION(plugin, .name = "MakePath", .help = "Lays out a route of the NPC's own, once.",
                  .config = WK_LAYOUT(make_path_config, make_path_fields),
                  .state = WK_LAYOUT(make_path_state, make_path_state_fields), .run = run_make_path,
                  .apply = make_path);
    WK_ADD_ACTION(plugin, .name = "ResetPath",
                  .help = "Forgets the route that it patrols, and any that it made.",
                  .apply = reset_path);
}
