/* Approach, Follow and Formation: going to someone, and staying with them. */
#include "motions/motion.h"

#define MUSTER_RANGE 48.0
#define MUSTER_TICKS WK_TICKS_PER_SECOND
#define PLACE_TOLERANCE 0.3
#define SLOWING_ZONE 2.0

typedef enum formation_shape { SHAPE_LINE, SHAPE_WEDGE, SHAPE_RING, SHAPE_COLUMN } formation_shape;

typedef struct escort_config {
    double speed;
    double distance;
    double slack;
    formation_shape shape;
} escort_config;

typedef struct escort_state {
    wk_entity eldest;
    int32_t rank;
    int32_t followers;
    int32_t muster_ticks;
    bool moving;
} escort_state;

#define ESCORT_SPEED                                                                               \
    SPEED_FIELD(escort_config, speed, "RelativeSpeed", 1, "Its share of top speed.")

static const wk_field approach_fields[] = {
    ESCORT_SPEED,
    WK_NUMBER(escort_config, distance, "StopDistance", .fallback = 1.5, WK_ABOVE(0),
              .help = "How far from the target it stops."),
};

static const wk_field follow_fields[] = {
    ESCORT_SPEED,
    WK_NUMBER(escort_config, distance, "Distance", .fallback = 3, WK_ABOVE(0),
              .help = "How near it comes to the one that it follows."),
    WK_NUMBER(escort_config, slack, "Slack", .fallback = 1, WK_AT_LEAST(0),
              .help = "How much further they may go before it sets off again."),
};

static const wk_field formation_fields[] = {
    ESCORT_SPEED,
    WK_CHOICE(escort_config, shape, "Shape", .choices = "Line|Wedge|Ring|Column",
              .fallback_text = "Wedge",
              .help = "Abreast of the leader, in a V behind, all round, or in single file."),
    WK_NUMBER(escort_config, distance, "Spacing", .fallback = 2, WK_ABOVE(0),
              .help = "The distance between neighbours."),
};

static const wk_field state_fields[] = {
    WK_ENTITY(escort_state, eldest, "eldest", .help = "The oldest of its group nearby."),
    WK_INT(escort_state, rank, "rank", WK_BETWEEN(-1, 2e9),
           .help = "How many followers are older than it."),
    WK_INT(escort_state, followers, "followers", .help = "How many there are in all."),
    WK_INT(escort_state, muster_ticks, "muster_ticks", WK_AT_LEAST(-2e9),
           .help = "Until it counts them again."),
    WK_BOOL(escort_state, moving, "moving", .help = "It is catching up."),
};

static wk_nav walk_up_to(const traveller *who, wk_vec3 place, double speed, double stop)
{
    errand goal = errand_to(place, speed, stop);
    goal.slow = stop + SLOWING_ZONE;
    if (walks(who)) {
        goal.heights = (wk_range){-fmax(stop, SLOWING_ZONE), fmax(stop, SLOWING_ZONE)};
    }
    return travel(who, &who->movement->default_pathing, &goal);
}

static wk_progress steer_approach(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const escort_config *escort = config;
    if (!has_place(info)) {
        return WK_DONE;
    }
    traveller who = traveller_of(npc);
    who.mover->intent.focus = info->entity;
    if (walk_up_to(&who, info->position, escort->speed, escort->distance) != WK_NAV_AT_GOAL) {
        return WK_RUNNING;
    }
    face_place(npc, info->position);
    return WK_DONE;
}

typedef struct muster {
    const wk_npc *npc;
    wk_entity leader;
    escort_state *tally;
} muster;

static bool count_mate(void *context, const wk_neighbour *candidate)
{
    muster *count = context;
    const wk_creature *own = count->npc->creature;
    const wk_creature *other = wk_creature_of(count->npc->npcs, candidate->entity);
    bool grouped = own->group || own->owner;
    bool mate = other && (grouped ? (own->group && other->group == own->group) ||
                                        (own->owner && other->owner == own->owner)
                                  : other->role == own->role);
    if (mate && candidate->entity != count->leader) {
        count->tally->followers++;
        count->tally->rank += candidate->entity < count->npc->id;
        if (candidate->entity < count->tally->eldest) {
            count->tally->eldest = candidate->entity;
        }
    }
    return true;
}

/* Counts those of its group or owner, or with neither of its role, and finds its place among them.
 * With no leader given, the eldest leads. */
static void take_muster(const wk_npc *npc, escort_state *own, wk_entity leader)
{
    if (own->muster_ticks-- > 0) {
        return;
    }
    *own = (escort_state){npc->id, 0, 1, MUSTER_TICKS, own->moving};
    wk_query query = {.kinds = WK_BODY_NPC,
                      .centre = npc->body->position,
                      .range = MUSTER_RANGE,
                      .except = npc->id};
    wk_each_nearby(npc->world, &query, count_mate, &(muster){npc, leader, own});
    if (!leader) {
        own->rank--;
        own->followers--;
    }
}

/* The sensor's target, or else its owner, or else the eldest of its group. NULL if it leads. */
static const wk_body *find_leader(const traveller *who, escort_state *own, const wk_info *info,
                                  bool ranked)
{
    wk_npc *npc = who->npc;
    wk_entity leader = has_place(info) && info->entity ? info->entity : npc->creature->owner;
    if (ranked || !leader) {
        take_muster(npc, own, leader);
    }
    leader = leader ? leader : own->eldest;
    const wk_body *body = leader != npc->id ? wk_body_of(npc->world, leader) : NULL;
    if (!body) {
        WK_FOUND(npc, "it has nobody to follow");
    }
    who->mover->intent.focus = leader;
    return body;
}

static wk_progress steer_follow(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const escort_config *escort = config;
    escort_state *own = state;
    traveller who = traveller_of(npc);
    const wk_body *leader = find_leader(&who, own, info, false);
    if (!leader) {
        return WK_DONE;
    }
    double stop = escort->distance + (own->moving ? 0 : escort->slack);
    own->moving = walk_up_to(&who, leader->position, escort->speed, stop) != WK_NAV_AT_GOAL;
    return WK_RUNNING;
}

/* A follower's place, from the leader. */
static wk_vec3 place_in(const escort_config *escort, const escort_state *own, double yaw)
{
    wk_vec3 ahead = wk_heading(yaw);
    int32_t pair = own->rank / 2 + 1;
    double spacing = escort->distance;
    wk_vec3 outward = wk_scale(right_of(ahead), own->rank % 2 ? -pair * spacing : pair * spacing);
    switch (escort->shape) {
    case SHAPE_LINE:
        return outward;
    case SHAPE_WEDGE:
        return wk_scale(wk_sub(outward, wk_scale(ahead, pair * spacing)), sqrt(0.5));
    case SHAPE_COLUMN:
        return wk_scale(ahead, -(own->rank + 1) * spacing);
    default: {
        /* A ring does not spin with its leader. */
        double radius = spacing * fmax(own->followers / (2 * WK_PI), 1);
        return wk_scale(wk_heading(360.0 * own->rank / fmax(own->followers, 1)), radius);
    }
    }
}

static wk_progress steer_formation(wk_npc *npc, const void *config, void *state,
                                   const wk_info *info)
{
    const escort_config *escort = config;
    escort_state *own = state;
    traveller who = traveller_of(npc);
    const wk_body *leader = find_leader(&who, own, info, true);
    if (!leader) {
        return WK_DONE;
    }
    wk_vec3 place = wk_add(leader->position, place_in(escort, own, leader->yaw));
    errand goal = errand_to(place, escort->speed, PLACE_TOLERANCE);
    if (travel(&who, &who.movement->default_pathing, &goal) == WK_NAV_AT_GOAL) {
        double top_speed = fmax(top_speed_of(&who), SKIN);
        wk_steering_of(npc)->velocity = wk_scale(leader->velocity, 1 / top_speed);
        face_yaw(npc, leader->yaw);
    }
    return WK_RUNNING;
}

void add_escorting(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "Approach", .extension = true, .needs = WK_ANYWHERE,
                       .help = "Walks up to the target, faces it, and is done.",
                       .config = WK_LAYOUT(escort_config, approach_fields),
                       .steer = steer_approach);
    WK_ADD_BODY_MOTION(plugin, .name = "Follow", .extension = true,
                       .help = "Stays near the target, its owner, or the eldest of its group.",
                       .config = WK_LAYOUT(escort_config, follow_fields),
                       .state = WK_LAYOUT(escort_state, state_fields), .steer = steer_follow);
    WK_ADD_BODY_MOTION(plugin, .name = "Formation", .extension = true,
                       .help = "Keeps its place in a pattern round whom it would Follow.",
                       .config = WK_LAYOUT(escort_config, formation_fields),
                       .state = WK_LAYOUT(escort_state, state_fields), .steer = steer_formation);
}
