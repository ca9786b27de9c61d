/* Flee and Leave. */
#include "motions/motion.h"

/* A heading is held at least this long, whatever the threat does. */
#define LEAST_HOLD_TICKS 10
/* It wants this much open ground ahead, and otherwise looks for a path. */
#define ESCAPE_ROOM 4.0
#define FURTHEST_LOOK 12.0
#define SWERVE_ANGLE 35.0
#define SWERVES 2

typedef struct flee_config {
    pathing rules;
    double slow_distance;
    double stop_distance;
    double falloff;
    wk_range hold_time;
    double view_sector;
    double view_cosine;
    double jitter;
    double erratic_distance;
    double erratic_jitter;
    double erratic_haste;
} flee_config;

typedef struct flee_state {
    float heading_x;
    float heading_z;
    float room;
    int32_t hold_ticks;
    int32_t held_ticks;
    bool cornered;
} flee_state;

static const wk_field flee_fields[] = {
    SEARCH_FIELDS,
    TARGET_FIELDS,
    WK_NUMBER(flee_config, slow_distance, "SlowDownDistance", .fallback = 8, WK_ABOVE(0),
              .help = "How far from the threat it starts to slow down."),
    WK_NUMBER(flee_config, stop_distance, "StopDistance", .fallback = 10, WK_ABOVE(0),
              .help = "How far from the threat it stops."),
    WK_NUMBER(flee_config, falloff, "Falloff", .fallback = 3, WK_ABOVE(0),
              .help = "The higher, the longer it keeps its speed while it slows down."),
    WK_RANGE(flee_config, hold_time, "HoldDirectionTimeRange", .fallback = 2, .fallback_max = 5,
             WK_AT_LEAST(0), .help = "Seconds for which it keeps one heading."),
    WK_NUMBER(flee_config, view_sector, "ChangeDirectionViewSector", .fallback = 230,
              WK_BETWEEN(0, 360), .help = "It turns early if the threat is in this sector ahead."),
    WK_NUMBER(flee_config, jitter, "DirectionJitter", .fallback = 45, WK_BETWEEN(0, 180),
              .help = "The most degrees by which its heading strays from straight away."),
    WK_NUMBER(flee_config, erratic_distance, "ErraticDistance", .fallback = 4, WK_ABOVE(0),
              .help = "With the threat this near, it dodges."),
    WK_NUMBER(flee_config, erratic_jitter, "ErraticExtraJitter", .fallback = 45, WK_BETWEEN(0, 180),
              .help = "Degrees added to DirectionJitter while it dodges."),
    WK_NUMBER(flee_config, erratic_haste, "ErraticChangeDurationMultiplier", .fallback = 0.5,
              WK_ABOVE(0), WK_AT_MOST(1), .help = "Scales how long it keeps a heading then."),
};

static const wk_field flee_state_fields[] = {
    WK_NUMBER(flee_state, heading_x, "heading_x", .help = "The way it runs, along X."),
    WK_NUMBER(flee_state, heading_z, "heading_z", .help = "The way it runs, along Z."),
    WK_NUMBER(flee_state, room, "room", .help = "How much further that way is known to be open."),
    WK_INT(flee_state, hold_ticks, "hold_ticks", .help = "How long it means to keep the heading."),
    WK_INT(flee_state, held_ticks, "held_ticks", WK_AT_MOST(2e9), .help = "How long it has."),
    WK_BOOL(flee_state, cornered, "cornered", .help = "No straight way out was open."),
};

static void build_flee(wk_reader *reader, void *config)
{
    flee_config *flee = config;
    require_order(reader, "SlowDownDistance", flee->slow_distance, "StopDistance",
                  flee->stop_distance);
    flee->slow_distance = fmin(flee->slow_distance, flee->stop_distance);
    flee->view_cosine = cos(flee->view_sector / 2 * WK_RADIANS_PER_DEGREE);
}

static bool try_heading(const traveller *who, const mobility *body, flee_state *run, double yaw)
{
    wk_vec3 heading = wk_heading(yaw);
    run->heading_x = (float)heading.x;
    run->heading_z = (float)heading.z;
    run->room = (float)probe(body, feet_of(who), heading, FURTHEST_LOOK, NULL);
    return run->room >= ESCAPE_ROOM;
}

static void choose_heading(const traveller *who, const flee_config *flee, flee_state *run,
                           wk_vec3 to_threat)
{
    wk_random *random = random_of(who);
    double distance = wk_length(to_threat);
    bool erratic = distance < flee->erratic_distance;
    double jitter = flee->jitter + (erratic ? flee->erratic_jitter : 0);
    double away = distance > SKIN ? yaw_along(wk_scale(to_threat, -1)) : who->npc->body->yaw;
    double stray = wk_random_between(random, -jitter, jitter);
    run->hold_ticks =
        nearest_ticks(wk_random_in(random, flee->hold_time) * (erratic ? flee->erratic_haste : 1));
    run->held_ticks = 0;

    mobility body = mobility_of(who, flee->rules.avoids_harm, flee->rules.relaxed);
    bool open = try_heading(who, &body, run, away + stray) || try_heading(who, &body, run, away);
    for (int32_t i = 1; i <= SWERVES && !open; i++) {
        double swerve = i * (stray < 0 ? -SWERVE_ANGLE : SWERVE_ANGLE);
        open = try_heading(who, &body, run, away + swerve) ||
               try_heading(who, &body, run, away - swerve);
    }
    run->cornered = !open;
}

static void run_straight(const traveller *who, const flee_config *flee, flee_state *run,
                         wk_vec3 to_threat, double speed)
{
    wk_vec3 heading = wk_vec(run->heading_x, 0, run->heading_z);
    bool threat_ahead = wk_dot(heading, to_threat) > flee->view_cosine * wk_length(to_threat);
    bool restless = run->held_ticks >= LEAST_HOLD_TICKS &&
                    (run->held_ticks >= run->hold_ticks || threat_ahead || run->cornered ||
                     run->room < ESCAPE_ROOM / 2 || who->npc->body->blocked);
    if (restless || wk_dot(heading, heading) == 0) {
        choose_heading(who, flee, run, to_threat);
    }
    run->held_ticks++;
    run->room -= (float)(speed * top_speed_of(who) * WK_TICK_SECONDS);
    wk_steering_of(who->npc)->velocity = wk_vec(run->heading_x * speed, 0, run->heading_z * speed);
}

static wk_progress steer_flee(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const flee_config *flee = config;
    flee_state *run = state;
    if (!has_place(info)) {
        return WK_DONE;
    }
    traveller who = traveller_of(npc);
    double allowance = hit_box_allowance(npc, &flee->rules, info);
    errand goal = errand_to(info->position, flee->rules.speed, flee->stop_distance + allowance);
    goal.slow = flee->slow_distance + allowance;
    goal.falloff = flee->falloff;
    goal.away = true;
    who.mover->intent.relaxations = (uint8_t)flee->rules.relaxations;
    wk_vec3 to_threat = line_to(&who, info->position);
    double distance = wk_length(to_threat);
    const journey *trip = &who.mover->journey;
    bool on_path = run->cornered && (trip->plan == PLAN_PATH || trip->wants_search);
    if (distance < goal.stop && !on_path && (flee->rules.steers || !flee->rules.searches)) {
        run_straight(&who, flee, run, wk_flatten(to_threat), paced_speed(&goal, distance));
        if (!run->cornered || !flee->rules.searches) {
            apply_rules(&who, flee->rules.avoids_harm, flee->rules.altitude_weight);
            report_nav(&who, run->cornered ? WK_NAV_BLOCKED : WK_NAV_PROGRESSING);
            WK_FOUND(npc, "the threat is %.1f away", distance);
            WK_WANTED(npc, "StopDistance is %g", goal.stop);
            return WK_RUNNING;
        }
        if (flee->rules.waits_when_stuck) {
            wk_steering_of(npc)->velocity = wk_vec(0, 0, 0);
        }
    }
    return done_at_goal(travel(&who, &flee->rules, &goal));
}

typedef struct leave_config {
    pathing rules;
    double distance;
} leave_config;

typedef struct leave_state {
    wk_vec3 origin;
} leave_state;

static const wk_field leave_fields[] = {
    SEARCH_FIELDS,
    WK_NUMBER(leave_config, distance, "Distance", .required = true, WK_ABOVE(0),
              .help = "How far it goes from where it was."),
};

static const wk_field leave_state_fields[] = {
    WK_VECTOR(leave_state, origin, "origin", .help = "The place that it is leaving."),
};

static void build_leave(wk_reader *reader, void *config)
{
    (void)reader;
    leave_config *leave = config;
    leave->rules.searches = true;
    leave->rules.wait_distance = 1;
}

static void start_leave(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)info;
    ((leave_state *)state)->origin = npc->body->position;
    forget_plan(&traveller_of(npc).mover->journey);
}

static wk_progress steer_leave(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    const leave_config *leave = config;
    traveller who = traveller_of(npc);
    errand goal = errand_to(((leave_state *)state)->origin, leave->rules.speed, leave->distance);
    goal.away = true;
    return done_at_goal(travel(&who, &leave->rules, &goal));
}

void add_fleeing(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "Flee", .needs = WK_ANYWHERE,
                       .help = "Runs from the target, by a path if it is cornered.",
                       .config = WK_LAYOUT(flee_config, flee_fields),
                       .state = WK_LAYOUT(flee_state, flee_state_fields), .build = build_flee,
                       .steer = steer_flee);
    WK_ADD_BODY_MOTION(plugin, .name = "Leave", .help = "Finds a path away from where it is.",
                       .config = WK_LAYOUT(leave_config, leave_fields),
                       .state = WK_LAYOUT(leave_state, leave_state_fields), .build = build_leave,
                       .start = start_leave, .steer = steer_leave);
}
