/* A controller and a motion made with movement.h, and commands that reach what other plugins do to
 * a body. */
#include <wildkin/movement.h>

static void describe_sledge(const void *config, wk_abilities *can)
{
    (void)config;
    can->medium = WK_MEDIUM_GROUND;
    can->top_speed = 6;
    can->turn_speed = 720;
}

static void move_sledge(wk_npc *npc, const void *config, void *state, const wk_drive *drive)
{
    (void)config;
    (void)state;
    wk_body *body = npc->body;
    wk_box box = wk_box_of(body);
    body->velocity = wk_scale(drive->velocity, 6);
    wk_sweep sweep = wk_sweep_box(npc->world, &box, wk_scale(body->velocity, WK_TICK_SECONDS), 0);
    body->position = sweep.feet;
    body->blocked = sweep.hit_x || sweep.hit_z;
}

typedef struct courier {
    wk_movement *movement;
    wk_npcs *npcs;
} courier;

static wk_progress deliver(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    const courier *self = wk_instance_of(npc);
    wk_nav status = wk_go_to(self->movement, npc, wk_vec(10.5, 0, 0.5), 1, 0.5);
    return status == WK_NAV_AT_GOAL ? WK_DONE : WK_RUNNING;
}

static wk_progress babble(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    *wk_steering_of(npc) = (wk_steering){
        .velocity = {NAN, 0, INFINITY}, .yaw = NAN, .head_yaw = NAN, .turn = true, .look = true};
    return WK_RUNNING;
}

/* Finds the target, and asks for a place two blocks behind it, as the combat evaluator may. */
static bool behind_target(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    found->values = (wk_passed_values){WK_PASSES_MIN_RANGE | WK_PASSES_MAX_RANGE | WK_PASSES_ANGLE,
                                       1.5F, 2.5F, 180, 0};
    return wk_found_entity(npc, wk_target(npc, (wk_slot){0, npc->role->target_offsets[0]}), found);
}

typedef struct order {
    wk_entity who;
    wk_name role;
    wk_vec3 vector;
} order;

#define VECTOR_FIELD WK_VECTOR(order, vector, "vector", .required = true, .help = "Which way.")

static const wk_field order_fields[] = {
    WK_ENTITY(order, who, "who", .required = true, .help = "An NPC."),
    VECTOR_FIELD,
};

static const wk_field place_fields[] = {
    WK_NAME(order, role, "role", .required = true, .help = "A role."),
    VECTOR_FIELD,
};

static wk_mind *mind_of(wk_plugin *plugin, const order *given)
{
    return wk_get(((courier *)plugin->instance)->npcs->minds, given->who);
}

static wk_status shove(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    mind_of(plugin, arguments)->impulse = ((const order *)arguments)->vector;
    return WK_OK;
}

static wk_status point(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    float yaw = (float)wk_yaw_of(((const order *)arguments)->vector);
    mind_of(plugin, arguments)->aim = (wk_aim){(int64_t)plugin->clock->tick + 20, yaw, 0};
    return WK_OK;
}

static wk_status measure(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const courier *self = plugin->instance;
    const order *given = arguments;
    wk_npc npc;
    if (!wk_open_npc(self->npcs, given->who, &npc)) {
        return wk_fail(plugin, "not an NPC");
    }
    wk_put_number(reply, "clear", wk_clear_distance(self->movement, &npc, given->vector, 8));
    wk_put_number(reply, "top_speed", wk_abilities_of(self->movement, &npc)->top_speed);
    return WK_OK;
}

static wk_status place(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    order given = *(const order *)arguments;
    if (!wk_find_spot(((courier *)plugin->instance)->npcs, given.role, &given.vector)) {
        return wk_fail(plugin, "no room");
    }
    wk_put_vector(reply, "position", given.vector);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    *(courier *)plugin->instance = (courier){wk_movement_service(plugin), wk_npc_service(plugin)};
    const wk_layout layout = WK_LAYOUT(order, order_fields);
    WK_ADD_CONTROLLER(plugin, .name = "Sledge", .help = "Slides on the level.",
                      .describe = describe_sledge, .move = move_sledge);
    WK_ADD_SENSOR(plugin, .name = "Behind", .help = "Passes values.", .provides = WK_LIVING_TARGET,
                  .matches = behind_target);
    WK_ADD_BODY_MOTION(plugin, .name = "Deliver", .help = "Goes to a spot.", .steer = deliver);
    WK_ADD_BODY_MOTION(plugin, .name = "Babble", .help = "Steers nonsense.", .steer = babble);
    WK_ADD_COMMAND(plugin, .name = "shove", .help = "An impulse.", .config = layout, .run = shove);
    WK_ADD_COMMAND(plugin, .name = "point", .help = "An aim.", .config = layout, .run = point);
    WK_ADD_COMMAND(plugin, .name = "measure", .help = "Probes.", .config = layout, .run = measure);
    return WK_ADD_COMMAND(plugin, .name = "place", .help = "Finds room.",
                          .config = WK_LAYOUT(order, place_fields), .run = place);
}

WK_PLUGIN(.name = "courier", .version = "1.0.0", .needs = "npc, movement",
          .instance_size = sizeof(courier), .start = start);
