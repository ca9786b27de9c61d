/* Sensors of how the NPC is moving, and the filter Altitude. */
#include "mover.h"

typedef struct nav_config {
    uint32_t states;
    double trouble_seconds;
    double goal_drift;
} nav_config;

static const wk_field nav_fields[] = {
    WK_CHOICES(nav_config, states, "NavStates", .choices = NAV_STATES,
               .help = "The states of its journey that match; any if empty."),
    WK_NUMBER(nav_config, trouble_seconds, "ThrottleDuration", WK_AT_LEAST(0),
              .help = "For how many seconds it must have had no way to its goal."),
    WK_NUMBER(nav_config, goal_drift, "TargetDelta", WK_AT_LEAST(0),
              .help = "How far the goal must have moved since the way was planned."),
};

static bool nav_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const nav_config *nav = config;
    traveller who = traveller_of(npc);
    const journey *trip = &who.mover->journey;
    wk_nav status = nav_of(&who);
    bool under_way = status != WK_NAV_INIT && status != WK_NAV_AT_GOAL;
    double trouble = under_way ? trip->troubled_ticks * WK_TICK_SECONDS : 0;
    double drift = under_way ? wk_length(wk_flatten(wk_sub(trip->sighted, trip->planned_goal))) : 0;
    WK_FOUND(npc, "%s (%s), stuck for %.1f s, the goal has moved %.1f", nav_spelling(status),
             describe_journey(&who), trouble, drift);
    WK_WANTED(npc, "one of NavStates, ThrottleDuration is %g, TargetDelta is %g",
              nav->trouble_seconds, nav->goal_drift);
    return (!nav->states || nav->states & 1U << status) && trouble >= nav->trouble_seconds &&
           drift >= nav->goal_drift;
}

static bool is_on_ground(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    WK_FOUND(npc, "it is %s the ground", npc->body->on_ground ? "on" : "off");
    return npc->body->on_ground;
}

static bool is_in_water(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    WK_FOUND(npc, "it is %s water", npc->body->in_fluid ? "in" : "out of");
    return npc->body->in_fluid;
}

static bool is_in_air(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    return !is_on_ground(npc, config, state, found) && !is_in_water(npc, config, state, found);
}

static bool is_backing_away(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    traveller who = traveller_of(npc);
    bool backing = tick_of(&who) < who.mover->backing_until;
    WK_FOUND(npc, "it is %sbacking away", backing ? "" : "not ");
    return backing;
}

typedef struct controller_query {
    wk_name name;
} controller_query;

static const wk_field controller_fields[] = {
    WK_NAME(controller_query, name, "MotionController", .required = true, .not_empty = true,
            .help = "The controller's name or type."),
};

static bool controller_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    wk_name wanted = ((const controller_query *)config)->name;
    traveller who = traveller_of(npc);
    const controller *active = active_controller(who.keys, who.mover);
    WK_FOUND(npc, "it uses %s", wk_spelling(who.movement->plugin, active->can.name));
    WK_WANTED(npc, "%s", wk_spelling(who.movement->plugin, wanted));
    return wanted == active->can.name || wanted == active->type_name;
}

typedef struct altitude_config {
    wk_range range;
} altitude_config;

static const wk_field altitude_fields[] = {
    WK_RANGE(altitude_config, range, "AltitudeRange", .required = true, WK_AT_LEAST(0),
             .help = "The heights over the ground or water that pass."),
};

static bool altitude_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    wk_range range = ((const altitude_config *)config)->range;
    const wk_body *body = wk_body_of(npc->world, candidate);
    if (!body) {
        return false;
    }
    double altitude = altitude_of(npc->world, body);
    WK_FOUND(npc, "it is %.1f up", altitude);
    WK_WANTED(npc, "AltitudeRange is %g to %g", range.min, range.max);
    return wk_in_range(altitude, range);
}

void add_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Nav", .help = "Tests how its journey stands.",
                  .config = WK_LAYOUT(nav_config, nav_fields), .matches = nav_matches);
    WK_ADD_SENSOR(plugin, .name = "OnGround", .help = "Matches while it stands on a block.",
                  .matches = is_on_ground);
    WK_ADD_SENSOR(plugin, .name = "InAir", .help = "Matches while it flies, jumps or falls.",
                  .matches = is_in_air);
    WK_ADD_SENSOR(plugin, .name = "InWater", .help = "Matches while any of it is in a fluid.",
                  .matches = is_in_water);
    WK_ADD_SENSOR(plugin, .name = "IsBackingAway",
                  .help = "Matches while MaintainDistance takes it backwards.",
                  .matches = is_backing_away);
    WK_ADD_SENSOR(plugin, .name = "MotionController", .help = "Tests which controller is active.",
                  .config = WK_LAYOUT(controller_query, controller_fields),
                  .matches = controller_matches);
    WK_ADD_FILTER(plugin, .name = "Altitude",
                  .help = "Passes those at some height over the ground.",
                  .config = WK_LAYOUT(altitude_config, altitude_fields), .passes = altitude_passes);
}
