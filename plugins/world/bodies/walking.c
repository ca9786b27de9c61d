/* Scripted players: a walk to one place, or a stroll round a route. A player who has neither stays
 * where they were put, since it is a game's business to move its players. */
#include "bodies.h"

/* In blocks a second. */
#define WALKING_SPEED 4.0
#define RUNNING_SPEED 5.0
#define SPRINTING_SPEED 7.0
#define FASTEST_SPEED 100.0

enum { WALK_STEP_HEIGHT = 1, STROLL_STEP_HEIGHT = 2, DETOUR_TICKS = 20, STROLL_REACH = 2 };

typedef struct walker {
    wk_vec3 destination;
    double speed;
    wk_name route; /* zero on a single walk */
    int32_t waypoint;
    int32_t detour_ticks;
    double detour_yaw;
    double hindrance; /* the share of its speed that the next move loses */
} walker;

typedef struct walk_request {
    wk_entity player;
    walker walk;
} walk_request;

static const wk_field walker_fields[] = {
    WK_VECTOR(walker, destination, "destination", .help = "Where the player is going."),
    WK_NUMBER(walker, speed, "speed", .help = "In blocks a second."),
    WK_NAME(walker, route, "route", .help = "The path of a stroll."),
    WK_INT(walker, waypoint, "waypoint", .help = "The point of that path that comes next."),
    WK_INT(walker, detour_ticks, "detour_ticks", .help = "What is left of a way round something."),
    WK_NUMBER(walker, detour_yaw, "detour_yaw", .help = "The direction of that way."),
    WK_NUMBER(walker, hindrance, "hindrance",
              .help = "The share of speed that the next move loses."),
};

#define PLAYER_FIELD                                                                               \
    WK_ENTITY(walk_request, player, "player", .required = true, .help = "Who is to go.")
#define SPEED_FIELD                                                                                \
    WK_NUMBER(walk_request, walk.speed, "speed", .fallback = WALKING_SPEED, WK_ABOVE(0),           \
              WK_AT_MOST(FASTEST_SPEED),                                                           \
              .help = "Blocks a second; from 5 it is a run, and from 7 a sprint.")

static const wk_field walk_fields[] = {
    PLAYER_FIELD,
    WK_VECTOR(walk_request, walk.destination, "position", .required = true, .help = "Where to."),
    SPEED_FIELD,
};

static const wk_field stroll_fields[] = {
    PLAYER_FIELD,
    WK_NAME(walk_request, walk.route, "path", .required = true, .help = "As named with `path`."),
    SPEED_FIELD,
};

static void follow_route(wk_world *world, walker *walk, const wk_body *body)
{
    const wk_route *route = wk_find_route(world, walk->route);
    if (!route) {
        return;
    }
    const wk_vec3 *points = route->points.items;
    uint32_t next = (uint32_t)walk->waypoint % route->points.count;
    if (wk_length(wk_flatten(wk_sub(points[next], body->position))) < STROLL_REACH) {
        next = (next + 1) % route->points.count;
    }
    walk->waypoint = (int32_t)next;
    walk->destination = points[next];
}

/* It slows for the last tick, so as to end on the spot. */
static wk_vec3 wished_velocity(walker *walk, const wk_body *body, bool flying)
{
    double speed = fmin(walk->speed * (1 - walk->hindrance), FASTEST_SPEED);
    speed /= body->crouching ? 2 : 1;
    if (walk->detour_ticks > 0) {
        walk->detour_ticks--;
        return wk_scale(wk_heading(walk->detour_yaw), speed);
    }
    wk_vec3 way = wk_sub(walk->destination, body->position);
    way = flying ? way : wk_flatten(way);
    return wk_scale(wk_normalize(way), fmin(speed, wk_length(way) * WK_TICKS_PER_SECOND));
}

static void fly(wk_world *world, wk_body *body, wk_vec3 velocity)
{
    wk_box box = wk_box_of(body);
    wk_sweep moved = wk_sweep_box(world, &box, wk_scale(velocity, WK_TICK_SECONDS), 0);
    body->velocity = wk_scale(wk_sub(moved.feet, body->position), WK_TICKS_PER_SECOND);
    body->position = moved.feet;
    body->blocked = moved.hit_x || moved.hit_z;
    box.feet = moved.feet;
    body->on_ground = wk_sweep_box(world, &box, wk_vec(0, -WK_TICK_SECONDS, 0), 0).on_ground;
    body->in_fluid = wk_box_traits(world, &box) & WK_BLOCK_FLUID;
}

static wk_gait gait_of(const walker *walk, const wk_body *body, bool flying)
{
    if (!body->on_ground && !body->in_fluid) {
        return flying ? WK_GAIT_FLYING : WK_GAIT_FALLING;
    }
    if (body->velocity.x == 0 && body->velocity.z == 0) {
        return WK_GAIT_IDLE;
    }
    if (body->crouching || walk->speed < RUNNING_SPEED) {
        return WK_GAIT_WALKING;
    }
    return walk->speed < SPRINTING_SPEED ? WK_GAIT_RUNNING : WK_GAIT_SPRINTING;
}

static void move_walker(wk_plugin *plugin, wk_entity entity, void *row)
{
    wk_world *world = plugin->instance;
    walker *walk = row;
    wk_body *body = wk_body_of(world, entity);
    const wk_player *player = wk_player_of(world, entity);
    if (!body || !player) {
        return;
    }
    if (walk->route) {
        follow_route(world, walk, body);
    }
    bool flying = player->mode == WK_CREATIVE && !walk->route;
    wk_vec3 wish = body->intangible ? wk_vec(0, 0, 0) : wished_velocity(walk, body, flying);
    walk->hindrance = 0;
    if (wish.x != 0 || wish.z != 0) {
        body->yaw = (float)wk_yaw_of(wish);
        body->head_yaw = body->yaw;
    }
    if (flying) {
        fly(world, body, wish);
    } else {
        body->velocity = wk_vec(wish.x, body->velocity.y, wish.z);
        move_under_gravity(world, body, walk->route ? STROLL_STEP_HEIGHT : WALK_STEP_HEIGHT);
    }
    body->gait = (int8_t)gait_of(walk, body, flying);
    if (walk->route && body->blocked) {
        walk->detour_ticks = DETOUR_TICKS;
        walk->detour_yaw = wk_random_between(wk_random_of(plugin, entity), -180, 180);
    }
}

static void hinder(wk_plugin *plugin, const wk_event *event)
{
    const world_plugin *self = plugin->instance;
    walker *walk = wk_get(self->walkers, event->entity);
    double factor = *(const double *)event->payload;
    if (walk && factor >= 0) {
        walk->hindrance = 1 - fmin((1 - walk->hindrance) * factor, FASTEST_SPEED);
    }
}

double walk_of(const wk_world *world, wk_entity player, wk_vec3 *destination)
{
    const walker *walk = wk_get(((const world_plugin *)world)->walkers, player);
    if (!walk) {
        return 0;
    }
    *destination = walk->destination;
    return walk->speed;
}

void halt_player(wk_world *world, wk_entity player)
{
    world_plugin *self = instance_of(world);
    if (wk_player_of(world, player)) {
        *(walker *)wk_attach(self->plugin, self->walkers, player) = (walker){0};
    }
}

static void begin_walk(world_plugin *self, wk_entity player, walker wanted)
{
    walker *walk = wk_attach(self->plugin, self->walkers, player);
    wanted.hindrance = walk->hindrance;
    *walk = wanted;
}

void walk_player(wk_world *world, wk_entity player, wk_vec3 destination, double speed)
{
    if (wk_player_of(world, player) && wk_within_world(destination) && speed >= 0) {
        begin_walk(instance_of(world), player, (walker){destination, .speed = speed});
    }
}

static wk_status set_off(wk_plugin *plugin, const walk_request *request)
{
    world_plugin *self = plugin->instance;
    if (require_player(plugin, request->player) != WK_OK ||
        require_within_world(plugin, request->walk.destination) != WK_OK) {
        return WK_FAILED;
    }
    begin_walk(self, request->player, request->walk);
    return WK_OK;
}

static wk_status run_walk(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return set_off(plugin, arguments);
}

static wk_status run_stroll(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const walk_request *request = arguments;
    if (!wk_find_route(plugin->instance, request->walk.route)) {
        return wk_fail(plugin, "no path named \"%s\"; make it with `path NAME X Y Z...`",
                       wk_spelling(plugin, request->walk.route));
    }
    return set_off(plugin, request);
}

void add_walking(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->walkers = WK_ADD_COMPONENT(plugin, .name = "scripted_walk", .hidden = true,
                                     .help = "Where a scripted player is going.",
                                     .state = WK_LAYOUT(walker, walker_fields));
    WK_ADD_EVENT(plugin, .name = WK_EVENT_HINDER_PLAYER, .apply = hinder, .internal = true,
                 .help = "Something scales a player's next move.");
    WK_ADD_SYSTEM(plugin, .name = "move players", .phase = WK_PHASE_MOVE, .over = self->walkers,
                  .each = move_walker, .help = "Moves the players who walk or stroll.");
    WK_ADD_COMMAND(plugin, .name = "walk", .run = run_walk,
                   .help = "Has a player go straight to a place, stepping up single blocks.",
                   .config = WK_LAYOUT(walk_request, walk_fields));
    WK_ADD_COMMAND(plugin, .name = "stroll", .run = run_stroll,
                   .help = "Has a player go round and round a path, over any terrain.",
                   .config = WK_LAYOUT(walk_request, stroll_fields));
}
