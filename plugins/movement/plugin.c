/* The `movement` plugin: controllers, path finding, avoidance, and body and head motions. */
#include "mover.h"
#include "paths/attributes.h"

static wk_nav go_to(wk_movement *service, wk_npc *npc, wk_vec3 place, double speed, double stop)
{
    movement *self = (movement *)service;
    traveller who = traveller_in(self, npc);
    if (!wk_within_world(place) || !(speed > 0) || !(stop >= 0)) {
        return report_nav(&who, WK_NAV_ABORTED);
    }
    errand goal = errand_to(place, speed, stop);
    if (walks(&who)) {
        goal.heights = (wk_range){-fmax(stop, 1), fmax(stop, 1)};
    }
    return travel(&who, &self->default_pathing, &goal);
}

static double clear_distance(wk_movement *service, const wk_npc *npc, wk_vec3 direction,
                             double distance)
{
    wk_npc copy = *npc;
    traveller who = traveller_in((movement *)service, &copy);
    mobility body = mobility_of(&who, true, true);
    direction = wk_normalize(walks(&who) ? wk_flatten(direction) : direction);
    return distance > 0 ? probe(&body, feet_of(&who), direction, distance, NULL) : 0;
}

static const wk_abilities *abilities(wk_movement *service, const wk_npc *npc)
{
    wk_npc copy = *npc;
    return traveller_in((movement *)service, &copy).can;
}

static void rush(wk_movement *service, wk_npc *npc, wk_vec3 velocity, bool through_blocks)
{
    const double fastest = 300;
    intent *wish = &traveller_in((movement *)service, npc).mover->intent;
    double speed = wk_length(velocity);
    wish->rushes = wish->reckless = wish->precise = true;
    wish->through_blocks = through_blocks;
    wish->rush_speed = isfinite(speed) ? (float)fmin(speed, fastest) : 0;
    wk_steering_of(npc)->velocity = wk_normalize(velocity);
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_movement_table table = {go_to, clear_distance, abilities, rush};
    static const wk_field pathing_fields[] = {SEARCH_FIELDS, TARGET_FIELDS};
    static const wk_layout pathing_layout = WK_LAYOUT(pathing, pathing_fields);
    movement *self = plugin->instance;
    self->service.table = &table;
    self->plugin = plugin;
    self->npcs = wk_npc_service(plugin);
    self->world = wk_world_service(plugin);
    if (!self->npcs || !self->world || add_path_service(plugin) != WK_OK) {
        return WK_FAILED;
    }
    wk_reset_record(plugin, &pathing_layout, &self->default_pathing);

    add_keys(plugin);
    add_move_system(plugin);
    add_placement(plugin);
    add_reports(plugin);
    add_doors(plugin);
    add_walk(plugin);
    add_fly(plugin);
    add_dive(plugin);
    add_seeking(plugin);
    add_fleeing(plugin);
    add_wandering(plugin);
    add_spacing(plugin);
    add_escorting(plugin);
    add_patrolling(plugin);
    add_looking(plugin);
    add_teleporting(plugin);
    add_probing(plugin);
    add_routes(plugin);
    add_sensors(plugin);
    add_actions(plugin);
    return wk_offer(plugin, "movement", 1, &self->service);
}

static void stop(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    free_path_service(plugin);
    wk_map_free(plugin, &self->joined_routes);
}

WK_PLUGIN(.name = "movement", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(movement), .start = start, .stop = stop);
