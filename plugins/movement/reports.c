/* What `get`, `why` and scenarios learn of an NPC's movement. */
#include "mover.h"

#include <support/gaits.h>
#include <wildkin/assets/expression.h>

static const char *const nav_names[] = {"Progressing", "Init",    "At_Goal",
                                        "Blocked",     "Aborted", "Defer"};

const char *nav_spelling(wk_nav status)
{
    return nav_names[status];
}

const char *describe_journey(const traveller *who)
{
    const journey *trip = &who->mover->journey;
    wk_nav status = nav_of(who);
    if (status == WK_NAV_INIT || status == WK_NAV_AT_GOAL) {
        return status == WK_NAV_INIT ? "going nowhere" : "arrived";
    }
    if (trip->outcome == SEARCH_GAVE_UP) {
        return trip->plan == PLAN_PATH ? "no path within the search limits; following the best part"
                                       : "no path within the search limits";
    }
    if (trip->outcome == SEARCH_NO_PATH) {
        return trip->plan == PLAN_PATH ? "no path; going as near as it can" : "no path";
    }
    if (status != WK_NAV_PROGRESSING) {
        return status == WK_NAV_ABORTED ? "the goal is too far off" : "the way is blocked";
    }
    if (trip->wants_search) {
        return "waiting for a path";
    }
    return trip->plan == PLAN_PATH ? "following a path" : "the way is clear";
}

/* False for a player, and for an NPC that is parked or gone. */
static bool open_traveller(wk_plugin *plugin, wk_entity entity, wk_npc *npc, traveller *who)
{
    movement *self = plugin->instance;
    if (!wk_open_npc(self->npcs, entity, npc)) {
        return false;
    }
    *who = traveller_in(self, npc);
    return true;
}

static const char *controller_name(const traveller *who)
{
    const controller *active = active_controller(who->keys, who->mover);
    return active->can.name == active->type_name
               ? active->element->entry->name
               : wk_spelling(who->movement->plugin, active->can.name);
}

static void put_navigation(wk_reply *reply, const traveller *who)
{
    wk_put_object(reply, "navigation");
    wk_put_string(reply, "state", nav_spelling(nav_of(who)));
    wk_put_string(reply, "summary", describe_journey(who));
    wk_put_end(reply);
}

static void put_path(wk_reply *reply, const traveller *who)
{
    const journey *trip = &who->mover->journey;
    uint32_t count = nav_of(who) == WK_NAV_INIT ? 0 : trip->path.count;
    wk_put_list(reply, "path");
    for (uint32_t i = (uint32_t)trip->next; i < count; i++) {
        wk_put_vector(reply, NULL, WK_ITEMS(const waypoint, trip->path)[i].position);
    }
    wk_put_end(reply);
}

static void report_journey(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    wk_npc npc;
    traveller who;
    if (open_traveller(plugin, entity, &npc, &who)) {
        put_navigation(reply, &who);
    }
}

static void report_entity(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    wk_npc npc;
    traveller who;
    if (open_traveller(plugin, entity, &npc, &who)) {
        wk_put_string(reply, "controller", controller_name(&who));
        put_navigation(reply, &who);
        put_path(reply, &who);
    } else if (wk_creature_of(((movement *)plugin->instance)->npcs, entity)) {
        wk_put_string(reply, "controller", NULL);
    }
}

static const wk_body *body_of(wk_plugin *plugin, const wk_value *argument)
{
    static const wk_body nobody = {.on_ground = true};
    const wk_body *body = wk_body_of(((movement *)plugin->instance)->world, argument->entity);
    return body ? body : &nobody;
}

static void tell_controller(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_npc npc;
    traveller who;
    bool running = open_traveller(plugin, arguments->entity, &npc, &who);
    result->string = running ? controller_name(&who) : "";
}

static void tell_nav(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_npc npc;
    traveller who;
    bool running = open_traveller(plugin, arguments->entity, &npc, &who);
    result->string = nav_spelling(running ? nav_of(&who) : WK_NAV_INIT);
}

static void tell_gait(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = name_of_gait(body_of(plugin, arguments)->gait);
}

static void tell_speed(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = wk_length(body_of(plugin, arguments)->velocity);
}

static void tell_altitude(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = altitude_of(((movement *)plugin->instance)->world, body_of(plugin, arguments));
}

static void tell_head_yaw(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_of(plugin, arguments)->head_yaw;
}

static void tell_head_pitch(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_of(plugin, arguments)->head_pitch;
}

void add_reports(wk_plugin *plugin)
{
    static const struct {
        const char *name;
        wk_value_type result;
        void (*call)(wk_plugin *, const wk_value *, wk_value *);
        const char *help;
    } functions[] = {
        {"controller", WK_VALUE_STRING, tell_controller, "The name of its active controller."},
        {"nav", WK_VALUE_STRING, tell_nav, "How its journey stands, as the Nav sensor sees it."},
        {"gait", WK_VALUE_STRING, tell_gait, "Such as idle, walking, running or falling."},
        {"speed", WK_VALUE_NUMBER, tell_speed, "Its speed, in blocks a second."},
        {"altitude", WK_VALUE_NUMBER, tell_altitude, "Its height over the ground or water."},
        {"head_yaw", WK_VALUE_NUMBER, tell_head_yaw, "The way that its head points, in degrees."},
        {"head_pitch", WK_VALUE_NUMBER, tell_head_pitch, "How many degrees upward it looks."},
    };
    for (size_t i = 0; i < WK_COUNT(functions); i++) {
        WK_ADD_FUNCTION(plugin, .name = functions[i].name, .help = functions[i].help,
                        .arguments = {WK_VALUE_ENTITY}, .result = functions[i].result,
                        .call = functions[i].call);
    }
    WK_ADD_REPORTER(plugin, "get", report_entity);
    WK_ADD_REPORTER(plugin, "why", report_journey);
}
