/* The motions Path and Patrol, which walk a route from point to point. */
#include "motions/motion.h"
#include "routes.h"

/* At a point, it looks this many degrees to each side of the way onward. */
#define LOOKOUT_ANGLE 45.0
#define HEIGHT_TOLERANCE 2.0
/* A flyer or swimmer cannot hit a smaller mark than this. */
#define LEAST_SPATIAL_RADIUS 1.0
#define WEAVE_TOLERANCE 0.5

typedef enum direction { GO_BACKWARD, GO_RANDOM, GO_FORWARD, GO_EITHER_WAY } direction;
typedef enum shape { SHAPE_CHAIN, SHAPE_LINE, SHAPE_LOOP, SHAPE_POINTS } shape;

typedef struct patrol_config {
    wk_name route;
    bool starts_nearest;
    bool looks_onward;
    direction direction;
    shape shape;
    double corridor;
    double node_radius;
    wk_range speed;
    wk_range weave;
    wk_range delay;
    wk_range look_share;
    wk_range look_extra;
    sweep_style sweep;
} patrol_config;

typedef struct patrol_state {
    wk_vec3 leg_start;
    wk_vec3 mark;
    float speed;
    float look_angle;
    int32_t pause_ticks;
    int32_t look_ticks;
    int32_t full_pause;
    int32_t looks;
    bool begun;
    bool weaving;
} patrol_state;

#define PATROL_FIELDS                                                                              \
    WK_BOOL(patrol_config, starts_nearest, "StartAtNearestNode", .fallback = true,                 \
            .help = "Whether it begins at the nearest point, or where it left off."),              \
        WK_NUMBER(patrol_config, corridor, "PathWidth", WK_AT_LEAST(0),                            \
                  .help = "The width of the band within which it weaves along the route."),        \
        WK_NUMBER(patrol_config, node_radius, "NodeWidth", .fallback = 0.2, WK_ABOVE(0),           \
                  .help = "How near it comes to each point."),                                     \
        WK_NUMBER(patrol_config, speed.min, "MinRelSpeed", .fallback = 0.5, WK_ABOVE(0),           \
                  WK_AT_MOST(1), .help = "The least share of top speed that it picks for a leg."), \
        WK_NUMBER(patrol_config, speed.max, "MaxRelSpeed", .fallback = 0.5, WK_ABOVE(0),           \
                  WK_AT_MOST(1), .help = "The greatest."),                                         \
        WK_NUMBER(patrol_config, weave.min, "MinWalkDistance", WK_AT_LEAST(0),                     \
                  .help = "The shortest stretch between two turns of its weaving."),               \
        WK_NUMBER(patrol_config, weave.max, "MaxWalkDistance", WK_AT_LEAST(0),                     \
                  .help = "The longest."),                                                         \
        WK_CHOICE(patrol_config, direction, "Direction", .choices = "Backward|Random|Forward|Any", \
                  .fallback_text = "FORWARD",                                                      \
                  .help = "The order of the points: Any picks one at the start, Random at each."), \
        WK_CHOICE(patrol_config, shape, "Shape", .choices = "Chain|Line|Loop|Points",              \
                  .fallback_text = "LOOP",                                                         \
                  .help = "On to the next route, there and back, round and round, or any point."), \
        WK_NUMBER(patrol_config, delay.min, "MinNodeDelay", WK_AT_LEAST(0),                        \
                  .help = "The fewest seconds that it waits at a point."),                         \
        WK_NUMBER(patrol_config, delay.max, "MaxNodeDelay", WK_AT_LEAST(0), .help = "The most."),  \
        WK_BOOL(patrol_config, looks_onward, "UseNodeViewDirection",                               \
                .help = "Whether it faces the next point, and looks about, while it waits."),      \
        WK_RANGE(patrol_config, look_share, "NodePauseScaleRange", .fallback = 0.2,                \
                 .fallback_max = 0.4, WK_ABOVE(0),                                                 \
                 .help = "The share of a wait that one look takes."),                              \
        WK_RANGE(patrol_config, look_extra, "NodePauseExtraPercentRange", .fallback_max = 0.2,     \
                 WK_BETWEEN(0, 1), .help = "The share by which a look is drawn out."),             \
        SWEEP_FIELDS(patrol_config)

static const wk_field path_fields[] = {PATROL_FIELDS};

static const wk_field patrol_fields[] = {
    WK_NAME(patrol_config, route, "Path",
            .help = "The route; if left out, the sensor's, or else the nearest."),
    PATROL_FIELDS,
};

static const wk_field state_fields[] = {
    WK_VECTOR(patrol_state, leg_start, "leg_start", .help = "Where this leg began."),
    WK_VECTOR(patrol_state, mark, "mark", .help = "The next turn of its weaving."),
    WK_NUMBER(patrol_state, speed, "speed", .help = "Its share of top speed on this leg."),
    WK_NUMBER(patrol_state, look_angle, "look_angle", .help = "Where it looks while it waits."),
    WK_INT(patrol_state, pause_ticks, "pause_ticks", .help = "How long it yet waits."),
    WK_INT(patrol_state, look_ticks, "look_ticks", WK_AT_LEAST(-2e9),
           .help = "How long it yet holds its look."),
    WK_INT(patrol_state, full_pause, "full_pause", .help = "The length of the whole wait."),
    WK_INT(patrol_state, looks, "looks", WK_BETWEEN(0, 2e9),
           .help = "How many looks it has taken in this wait."),
    WK_BOOL(patrol_state, begun, "begun", .help = "It has chosen its first point."),
    WK_BOOL(patrol_state, weaving, "weaving", .help = "It is making for `mark`."),
};

static void build_patrol(wk_reader *reader, void *config)
{
    const patrol_config *rules = config;
    require_order(reader, "MinRelSpeed", rules->speed.min, "MaxRelSpeed", rules->speed.max);
    require_order(reader, "MinWalkDistance", rules->weave.min, "MaxWalkDistance", rules->weave.max);
    require_order(reader, "MinNodeDelay", rules->delay.min, "MaxNodeDelay", rules->delay.max);
    allow_joined_route(reader, rules->route);
}

/* Picks a spot a little further along the leg and to one side, if the leg is long enough. */
static void choose_mark(const traveller *who, const patrol_config *rules, patrol_state *own,
                        wk_vec3 node)
{
    own->weaving = false;
    forget_plan(&who->mover->journey);
    if (rules->corridor == 0) {
        return;
    }
    wk_random *random = random_of(who);
    wk_vec3 leg = wk_sub(node, own->leg_start);
    wk_vec3 along = wk_normalize(leg);
    double covered = wk_dot(wk_sub(who->npc->body->position, own->leg_start), along);
    double further = covered + fmax(wk_random_in(random, rules->weave), 2 * WEAVE_TOLERANCE);
    double aside = wk_random_between(random, -rules->corridor / 2, rules->corridor / 2);
    own->weaving = further < wk_length(leg) - rules->node_radius;
    own->mark =
        wk_add(own->leg_start, wk_add(wk_scale(along, further), wk_scale(right_of(along), aside)));
}

static void begin_leg(const traveller *who, const patrol_config *rules, patrol_state *own,
                      wk_vec3 from)
{
    const patrol *round = &who->mover->patrol;
    course way = course_named(who, round->route);
    own->leg_start = from;
    own->speed = (float)wk_random_in(random_of(who), rules->speed);
    choose_mark(who, rules, own, point_of(&way, round->node));
}

static void join_route(const traveller *who, const patrol_config *rules, wk_name name,
                       const course *way)
{
    patrol *round = &who->mover->patrol;
    if (round->route != name || round->node >= way->count) {
        bool by_chance = rules->direction == GO_RANDOM || rules->direction == GO_EITHER_WAY;
        bool backward =
            by_chance ? either_side(random_of(who)) < 0 : rules->direction == GO_BACKWARD;
        *round =
            (patrol){.route = name, .node = backward ? way->count - 1 : 0, .backward = backward};
    }
    if (rules->starts_nearest) {
        round->node = nearest_point(way, who->npc->body->position);
    }
}

/* Goes on from the nearer end of the nearest other route. */
static bool chain_onward(const traveller *who)
{
    patrol *round = &who->mover->patrol;
    wk_vec3 position = who->npc->body->position;
    wk_name next = nearest_route(who->npc->world, position, round->route);
    course way = course_named(who, next);
    if (way.count == 0) {
        return false;
    }
    round->chained_from = round->chained_from ? round->chained_from : round->route;
    round->route = next;
    round->backward = wk_distance(point_of(&way, way.count - 1), position) <
                      wk_distance(point_of(&way, 0), position);
    round->node = round->backward ? way.count - 1 : 0;
    return true;
}

static void choose_next_node(const traveller *who, const patrol_config *rules, int32_t count)
{
    patrol *round = &who->mover->patrol;
    wk_random *random = random_of(who);
    if (rules->direction == GO_RANDOM && rules->shape == SHAPE_POINTS && count > 1) {
        int32_t skip = (int32_t)wk_random_index(random, (uint32_t)count - 1);
        round->node = (round->node + 1 + skip) % count;
        return;
    }
    if (rules->direction == GO_RANDOM) {
        round->backward = either_side(random) < 0;
    }
    bool at_end = round->node == (round->backward ? 0 : count - 1);
    if (at_end && rules->shape == SHAPE_CHAIN && chain_onward(who)) {
        return;
    }
    if (at_end && (rules->shape == SHAPE_LINE || rules->shape == SHAPE_CHAIN)) {
        round->backward = !round->backward;
    }
    round->node = (round->node + (round->backward ? count - 1 : 1)) % count;
}

static void wait_at_node(const traveller *who, const patrol_config *rules, patrol_state *own,
                         wk_vec3 next)
{
    own->pause_ticks--;
    if (!rules->looks_onward) {
        return;
    }
    if (--own->look_ticks <= 0) {
        wk_random *random = random_of(who);
        wk_range sector = {-LOOKOUT_ANGLE, LOOKOUT_ANGLE};
        double share = wk_random_in(random, rules->look_share);
        share *= 1 + wk_random_in(random, rules->look_extra);
        own->look_ticks = nearest_ticks(own->full_pause * WK_TICK_SECONDS * share);
        own->look_angle = (float)sweep_angle(&rules->sweep, sector, own->looks++, random);
    }
    face_place(who->npc, next);
    if (!wk_steering_of(who->npc)->look) {
        glance(who, who->npc->body->yaw, own->look_angle);
    }
}

/* False when it has got there, or never will. */
static bool walk_leg(const traveller *who, const patrol_config *rules, const patrol_state *own,
                     wk_vec3 node)
{
    double radius = own->weaving ? WEAVE_TOLERANCE : rules->node_radius;
    errand goal = errand_to(own->weaving ? own->mark : node, own->speed,
                            walks(who) ? radius : fmax(radius, LEAST_SPATIAL_RADIUS));
    goal.passing = own->weaving || rules->delay.max == 0;
    /* The points of an NPC's own route are only a plan from above. */
    if (walks(who) && !own->weaving && who->mover->patrol.route != who->movement->own_route) {
        goal.heights = (wk_range){-HEIGHT_TOLERANCE, HEIGHT_TOLERANCE};
    }
    return travel(who, &who->movement->default_pathing, &goal) == WK_NAV_PROGRESSING;
}

static wk_name route_to_walk(const traveller *who, const patrol_config *rules,
                             const patrol_state *own, const wk_info *info)
{
    const patrol *round = &who->mover->patrol;
    wk_name name = rules->route;
    if (!name && info && info->has & WK_ROUTE) {
        name = info->route;
    }
    if (own->begun && round->route && (!name || name == round->chained_from)) {
        return round->route;
    }
    return name ? name : nearest_route(who->npc->world, who->npc->body->position, 0);
}

static wk_progress steer_patrol(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const patrol_config *rules = config;
    patrol_state *own = state;
    traveller who = traveller_of(npc);
    patrol *round = &who.mover->patrol;
    wk_name name = route_to_walk(&who, rules, own, info);
    course way = course_named(&who, name);
    if (way.count == 0) {
        WK_FOUND(npc, "there is no such route");
        return WK_DONE;
    }
    if (!own->begun || round->route != name || round->node >= way.count) {
        own->begun = true;
        join_route(&who, rules, name, &way);
        begin_leg(&who, rules, own, npc->body->position);
    }
    round->tick = tick_of(&who);
    wk_vec3 node = point_of(&way, round->node);
    if (own->pause_ticks > 0) {
        wait_at_node(&who, rules, own, node);
    } else if (walk_leg(&who, rules, own, node)) {
        return WK_RUNNING;
    } else if (own->weaving) {
        choose_mark(&who, rules, own, node);
    } else {
        own->full_pause = nearest_ticks(wk_random_in(random_of(&who), rules->delay));
        own->pause_ticks = own->full_pause;
        own->look_ticks = 0;
        own->looks = 0;
        choose_next_node(&who, rules, way.count);
        begin_leg(&who, rules, own, node);
    }
    return WK_RUNNING;
}

void add_patrolling(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "Path", .needs = WK_ROUTE,
                       .help = "Walks the route that its sensor found.",
                       .config = WK_LAYOUT(patrol_config, path_fields),
                       .state = WK_LAYOUT(patrol_state, state_fields), .build = build_patrol,
                       .steer = steer_patrol);
    WK_ADD_BODY_MOTION(plugin, .name = "Patrol", .extension = true,
                       .help = "Walks a route as Path does, from any distance and with no sensor.",
                       .config = WK_LAYOUT(patrol_config, patrol_fields),
                       .state = WK_LAYOUT(patrol_state, state_fields), .build = build_patrol,
                       .steer = steer_patrol);
}
