/* Wandering in short straight stretches: anywhere, or in a circle or rectangle round the leash. */
#include "motions/motion.h"

/* After so many headings in vain, RelaxHeadingChange lets it try any. */
#define STRICT_TRIES 3
#define MOST_TESTS 16
#define LONGEST_STRETCH 32.0
#define HOMEWARD_SPREAD 20.0

typedef struct wander_config {
    double speed;
    double stop_distance;
    double altitude_weight;
    bool avoids_harm;
    bool relaxed;
    uint32_t relaxations;
    bool relaxes_heading;
    bool sphere;
    bool flock;
    int32_t tests;
    wk_range time;
    wk_range turn;
    double least_distance;
    double radius; /* zero unless it keeps to a circle */
    double width;  /* zero unless it keeps to a rectangle */
    double depth;
} wander_config;

typedef struct wander_state {
    wk_vec3 direction;
    double end; /* the dot product of `direction` with where the stretch ends */
    int32_t ticks_left;
    int32_t tries;
} wander_state;

#define WANDER_FIELDS                                                                              \
    WK_NUMBER(wander_config, time.min, "MinWalkTime", .fallback = 2, WK_AT_LEAST(0),               \
              .help = "The fewest seconds that it means to keep one heading."),                    \
        WK_NUMBER(wander_config, time.max, "MaxWalkTime", .fallback = 4, WK_ABOVE(0),              \
                  .help = "The most seconds that it keeps one heading."),                          \
        WK_NUMBER(wander_config, turn.min, "MinHeadingChange", WK_BETWEEN(0, 180),                 \
                  .help = "The least that it turns between stretches, in degrees."),               \
        WK_NUMBER(wander_config, turn.max, "MaxHeadingChange", .fallback = 90, WK_BETWEEN(0, 180), \
                  .help = "The most that it turns between stretches, in degrees."),                \
        WK_BOOL(wander_config, relaxes_heading, "RelaxHeadingChange", .fallback = true,            \
                .help = "Whether it takes any heading when those turns lead nowhere."),            \
        SPEED_FIELD(wander_config, speed, "RelativeSpeed", 0.5,                                    \
                    "Its speed, as a share of the controller's top speed."),                       \
        WK_NUMBER(wander_config, least_distance, "MinMoveDistance", .fallback = 0.5, WK_ABOVE(0),  \
                  .help = "A heading with less open ground than this leads nowhere."),             \
        WK_NUMBER(wander_config, stop_distance, "StopDistance", .fallback = 0.5, WK_ABOVE(0),      \
                  .help = "How far before the end of a stretch it picks the next."),               \
        WK_INT(wander_config, tests, "TestsPerTick", .fallback = 1, WK_ABOVE(0),                   \
               .help = "How many headings it tries in one tick."),                                 \
        SAFETY_FIELDS(wander_config, false), ALTITUDE_WEIGHT_FIELD(wander_config)

static const wk_field wander_fields[] = {WANDER_FIELDS};

static const wk_field circle_fields[] = {
    WANDER_FIELDS,
    WK_NUMBER(wander_config, radius, "Radius", .fallback = 10, WK_ABOVE(0),
              .help = "How far it strays from its leash point."),
    WK_BOOL(wander_config, flock, "Flock", .inert = "the format reserves it, with no meaning",
            .help = "Reserved."),
    WK_BOOL(wander_config, sphere, "UseSphere",
            .help = "Whether Radius limits a flyer's or swimmer's height too."),
};

static const wk_field rectangle_fields[] = {
    WANDER_FIELDS,
    WK_NUMBER(wander_config, width, "Width", .fallback = 10, WK_ABOVE(0),
              .help = "The rectangle's size along X; the leash point is its middle."),
    WK_NUMBER(wander_config, depth, "Depth", .fallback = 10, WK_ABOVE(0),
              .help = "Its size along Z."),
};

static const wk_field state_fields[] = {
    WK_VECTOR(wander_state, direction, "direction", .help = "The way of this stretch."),
    WK_NUMBER(wander_state, end, "end", .help = "Where along that way it ends."),
    WK_INT(wander_state, ticks_left, "ticks_left", WK_AT_LEAST(-2e9),
           .help = "How long it may yet last."),
    WK_INT(wander_state, tries, "tries", .help = "Headings tried in vain since the last one."),
};

static void build_wander(wk_reader *reader, void *config)
{
    wander_config *wander = config;
    require_order(reader, "MinWalkTime", wander->time.min, "MaxWalkTime", wander->time.max);
    require_order(reader, "MinHeadingChange", wander->turn.min, "MaxHeadingChange",
                  wander->turn.max);
}

static double room_on_axis(double offset, double direction, double size)
{
    return direction == 0 ? INFINITY : (copysign(size / 2, direction) - offset) / direction;
}

static wk_vec3 offset_from_leash(const traveller *who, const wander_config *wander)
{
    wk_vec3 offset = wk_sub(who->npc->body->position, who->npc->mind->leash);
    return wander->sphere && !walks(who) ? offset : wk_flatten(offset);
}

static bool is_outside(const wander_config *wander, wk_vec3 offset)
{
    if (wander->width > 0) {
        return fabs(offset.x) > wander->width / 2 || fabs(offset.z) > wander->depth / 2;
    }
    return wander->radius > 0 && wk_length(offset) > wander->radius;
}

/* How far a line from inside the bounds runs before it leaves them. */
static double room_within(const wander_config *wander, wk_vec3 offset, wk_vec3 direction)
{
    if (wander->width > 0) {
        return fmin(room_on_axis(offset.x, direction.x, wander->width),
                    room_on_axis(offset.z, direction.z, wander->depth));
    }
    if (wander->radius == 0) {
        return INFINITY;
    }
    direction = wander->sphere ? direction : wk_flatten(direction);
    double squared = wk_dot(direction, direction);
    double along = wk_dot(offset, direction);
    double beyond = wk_dot(offset, offset) - wander->radius * wander->radius;
    return (sqrt(fmax(along * along - squared * beyond, 0)) - along) / squared;
}

static double next_yaw(const traveller *who, const wander_config *wander, int32_t tries,
                       wk_vec3 offset)
{
    wk_random *random = random_of(who);
    if (is_outside(wander, offset)) {
        double spread = fmin((tries + 1) * HOMEWARD_SPREAD, 180);
        return yaw_along(wk_scale(offset, -1)) + wk_random_between(random, -spread, spread);
    }
    bool any = wander->relaxes_heading && tries >= STRICT_TRIES;
    double turn = wk_random_in(random, any ? (wk_range){0, 180} : wander->turn);
    return who->npc->body->yaw + turn * either_side(random);
}

/* A flyer or swimmer makes for some height that it likes. */
static double next_slope(const traveller *who, const wander_config *wander, double length)
{
    wk_vec3 position = who->npc->body->position;
    wk_range band = preferred_heights(who, position);
    if (wander->sphere) {
        double centre = who->npc->mind->leash.y;
        band.min = wk_clamp(band.min, centre - wander->radius / 2, centre + wander->radius / 2);
        band.max = wk_clamp(band.max, centre - wander->radius / 2, centre + wander->radius / 2);
    }
    double rise = wk_random_in(random_of(who), band) - position.y;
    return wk_clamp(rise / length, -who->can->wander_slope, who->can->wander_slope);
}

static bool choose_stretch(const traveller *who, const wander_config *wander, wander_state *walk)
{
    wk_vec3 offset = offset_from_leash(who, wander);
    wk_vec3 direction = wk_heading(next_yaw(who, wander, walk->tries, offset));
    double seconds = wk_random_in(random_of(who), wander->time);
    double least = fmax(wander->least_distance, 1.5 * wander->stop_distance);
    double reach = fmin(wander->speed, 1) * top_speed_of(who) * seconds + wander->stop_distance;
    double length = fmax(fmin(reach, LONGEST_STRETCH), least);
    if (!walks(who) && walk->tries % 2 == 0) {
        direction.y = next_slope(who, wander, length);
        direction = wk_normalize(direction);
    }
    length = fmin(length, is_outside(wander, offset) ? fmax(wk_length(offset), least)
                                                     : room_within(wander, offset, direction));
    if (length >= least) {
        mobility body = mobility_of(who, wander->avoids_harm, wander->relaxed);
        length = probe(&body, feet_of(who), direction, length, NULL);
    }
    if (length < least) {
        walk->tries += walk->tries < INT32_MAX ? 1 : -1;
        return false;
    }
    *walk = (wander_state){direction, wk_dot(who->npc->body->position, direction) + length,
                           nearest_ticks(seconds) + 1, 0};
    return true;
}

static wk_progress steer_wander(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    const wander_config *wander = config;
    wander_state *walk = state;
    traveller who = traveller_of(npc);
    who.mover->intent.relaxations = (uint8_t)wander->relaxations;
    apply_rules(&who, wander->avoids_harm, wander->altitude_weight);
    double left = walk->end - wk_dot(npc->body->position, walk->direction);
    bool hindered = npc->body->blocked && wk_dot(wk_heading(npc->body->yaw), walk->direction) > 0.5;
    bool going = walk->ticks_left > 0 && left > wander->stop_distance && !hindered;
    for (int32_t test = 0; !going && test < wander->tests && test < MOST_TESTS; test++) {
        going = choose_stretch(&who, wander, walk);
        left = walk->end - wk_dot(npc->body->position, walk->direction);
    }
    if (!going) {
        walk->ticks_left = 0;
        WK_FOUND(npc, "no open heading in %d tries", walk->tries);
        WK_WANTED(npc, "MinMoveDistance is %g", wander->least_distance);
        return WK_RUNNING;
    }
    walk->ticks_left--;
    double speed = fmin(wander->speed, arrival_speed(&who, left, 0));
    wk_steering_of(npc)->velocity = wk_scale(walk->direction, speed);
    return WK_RUNNING;
}

static void add_wander(wk_plugin *plugin, const char *name, wk_layout config, const char *help)
{
    WK_ADD_BODY_MOTION(plugin, .name = name, .help = help, .config = config,
                       .state = WK_LAYOUT(wander_state, state_fields), .build = build_wander,
                       .steer = steer_wander);
}

void add_wandering(wk_plugin *plugin)
{
    add_wander(plugin, "Wander", (wk_layout)WK_LAYOUT(wander_config, wander_fields),
               "Roams at random.");
    add_wander(plugin, "WanderInCircle", (wk_layout)WK_LAYOUT(wander_config, circle_fields),
               "Roams within a circle round its leash point.");
    add_wander(plugin, "WanderInRect", (wk_layout)WK_LAYOUT(wander_config, rectangle_fields),
               "Roams within a rectangle round its leash point.");
}
