/* Getting somewhere: straight when the way is clear, and by a path when it is not. */
#ifndef MOVEMENT_PATHS_JOURNEY_H
#define MOVEMENT_PATHS_JOURNEY_H

#include "terrain.h"

#define NAV_STATES "Progressing|Init|At_Goal|Blocked|Aborted|Defer"
/* It aims this far past the point of arrival, so as to get there and not just ever nearer. */
#define OVERSHOOT 0.05
#define TOUCHING_GAP 0.3

struct traveller;

/* The attributes that the path-finding motions share. Each one's configuration begins with this. */
typedef struct pathing {
    double speed;
    double wait_distance;
    double recompute_distance;
    double reproject_distance;
    double altitude_weight;
    bool avoids_harm;
    bool relaxed;
    uint32_t relaxations;
    bool steers;
    bool waits_when_stuck;
    bool searches;
    bool counts_hit_boxes;
    bool takes_best_path;
    bool merges_waypoints;
    bool diagonal;
    double cone_angle;
    double waypoint_speed;
    double waypoint_radius;
    double heading_blend;
    double rejection_weight;
    double least_path_length;
    wk_range throttle_delay;
    int32_t free_failures;
    int32_t smoothing;
    int32_t nodes_per_tick;
    int32_t most_steps;
    int32_t most_open_nodes;
    int32_t most_nodes;
    wk_text debug;
} pathing;

/* Where a motion wants to be in this tick. */
typedef struct errand {
    wk_vec3 position;
    double stop;      /* it has arrived within this distance or, if `away`, beyond it */
    double slow;      /* it starts to slow down at this distance */
    double falloff;   /* the higher, the later it sheds that speed */
    double speed;     /* as a share of top speed */
    double lookahead; /* how far it tests the straight way */
    wk_range heights; /* of the goal above its feet, on arrival */
    bool away;
    bool touches; /* it has arrived only if nothing lies between */
    bool passing; /* it does not brake for the goal */
} errand;

typedef struct waypoint {
    wk_vec3 position;
    bool leap;
    bool ladder;
} waypoint;

/* False for one that is reached by a leap or a ladder. */
static inline bool is_plain(const waypoint *point)
{
    return !point->leap && !point->ladder;
}

typedef enum plan { PLAN_NONE, PLAN_STRAIGHT, PLAN_PATH, PLAN_FAILED } plan;
typedef enum search_outcome { SEARCH_FOUND, SEARCH_NO_PATH, SEARCH_GAVE_UP } search_outcome;

/* The members that every tick reads come first. */
typedef struct journey {
    int64_t active_until;
    int64_t review_tick;
    wk_nav status;
    plan plan;
    search_outcome outcome;
    bool away;
    bool wants_search;
    int16_t blocked_ticks;
    wk_vec3 sighted;
    double goal_level;
    int32_t failures;
    int32_t troubled_ticks;
    int64_t search_tick;
    int64_t retry_tick;
    int64_t stamp;
    wk_vec3 origin;
    wk_vec3 planned_goal;
    double cleared;
    int32_t next;
    wk_list path; /* of waypoint */
} journey;

static inline void forget_plan(journey *trip)
{
    trip->plan = PLAN_NONE;
    trip->wants_search = false;
    trip->path.count = 0;
    trip->next = 0;
}

static inline void forget_trouble(journey *trip)
{
    trip->failures = 0;
    trip->troubled_ticks = 0;
    trip->outcome = SEARCH_FOUND;
}

/* An index that came from a save may be anything. */
static inline const waypoint *next_waypoint(const journey *trip)
{
    static const waypoint none;
    uint32_t index = (uint32_t)trip->next;
    return index < trip->path.count ? &WK_ITEMS(const waypoint, trip->path)[index] : &none;
}

/* An errand with the usual manner, and any height accepted. */
static inline errand errand_to(wk_vec3 position, double speed, double stop)
{
    return (errand){.position = position,
                    .stop = stop,
                    .slow = stop,
                    .falloff = 3,
                    .speed = speed,
                    .lookahead = 20,
                    .heights = {-INFINITY, INFINITY}};
}

/* The errand's speed at this distance from its goal, which falls off towards the stop. */
static inline double paced_speed(const errand *goal, double distance)
{
    const double least_share = 0.1;
    double speed = goal->speed < 1 ? goal->speed : 1;
    double zone = fabs(goal->slow - goal->stop);
    double left = fabs(distance - goal->stop);
    if (left >= zone) {
        return speed;
    }
    double room = left / zone;
    return speed * fmax(room * goal->falloff / (1 + (goal->falloff - 1) * room), least_share);
}

/* journey.c. Steers for one tick; the goal's height may be corrected in place. */
wk_nav travel(const struct traveller *who, const pathing *rules, errand *goal);
/* For a motion that has its own way of steering, so that the Nav sensor still knows. */
wk_nav report_nav(const struct traveller *who, wk_nav status);
wk_nav nav_of(const struct traveller *who);
/* The level at which the NPC would stand on or under a place. */
double landing_level(const struct traveller *who, wk_vec3 place);
/* Passes a motion's rules on to the controller, for this tick. */
void apply_rules(const struct traveller *who, bool avoids_harm, double altitude_weight);

/* planning.c. Checks that the plan still holds, and otherwise goes straight or wants a search. */
void review_plan(const struct traveller *who, const pathing *rules, const errand *goal);
/* Asks for that search, unless it is too soon after the last. */
void seek_plan(const struct traveller *who, const pathing *rules, const errand *goal);
/* Whether the body could go straight from there until it touched what is at the goal. */
bool can_touch(const mobility *body, wk_vec3 from, const errand *goal);
/* Takes up the result of a search, whose path is in the journey already. */
void finish_search(const struct traveller *who, const pathing *rules, const errand *goal,
                   search_outcome outcome, uint32_t nodes);

/* following.c. Gives false when the path has ended. */
bool follow_path(const struct traveller *who, const pathing *rules, double speed);

/* budget.c. In think; a request that is not granted in this tick's search phase lapses. */
void request_path(const struct traveller *who, const pathing *rules, const errand *goal);
wk_status add_path_service(wk_plugin *plugin);
void free_path_service(wk_plugin *plugin);

#endif
