/* Seek, and for flyers Land and TakeOff. */
#include "motions/motion.h"

#include <wildkin/assets/checking.h>

#define TOUCHDOWN_HEIGHT 0.6

typedef struct seek_config {
    pathing rules;
    double slow_distance;
    double stop_distance;
    double abort_distance;
    double falloff;
    double steering_distance;
    wk_range heights;
    bool touches;
    bool heights_written;
    double lenience;
} seek_config;

#define SEEK_FIELDS                                                                                \
    SEARCH_FIELDS, TARGET_FIELDS,                                                                  \
        WK_BOOL(seek_config, touches, "Reachable",                                                 \
                .help =                                                                            \
                    "Whether it has arrived only when nothing lies between it and the target."),   \
        WK_RANGE(seek_config, heights, "HeightDifference", .fallback = -1, .fallback_max = 1,      \
                 .help = "How far below and above it the target may be when it stops."),           \
        WK_NUMBER(seek_config, slow_distance, "SlowDownDistance", .fallback = 8, WK_ABOVE(0),      \
                  .help = "How far from the target it starts to slow down."),                      \
        WK_NUMBER(seek_config, stop_distance, "StopDistance", .fallback = 10, WK_ABOVE(0),         \
                  .help = "How far from the target it stops."),                                    \
        WK_NUMBER(seek_config, abort_distance, "AbortDistance", .fallback = 96, WK_ABOVE(0),       \
                  .help = "It gives up on a target that is further off than this."),               \
        WK_NUMBER(seek_config, falloff, "Falloff", .fallback = 3, WK_ABOVE(0),                     \
                  .help = "The higher, the longer it keeps its speed while it slows down."),       \
        WK_NUMBER(seek_config, steering_distance, "SwitchToSteeringDistance", .fallback = 20,      \
                  WK_ABOVE(0), .help = "How far it looks for a clear straight way to the target.")

static const wk_field seek_fields[] = {SEEK_FIELDS};

static const wk_field land_fields[] = {
    SEEK_FIELDS,
    WK_NUMBER(seek_config, lenience, "GoalLenience", .fallback = 2, WK_ABOVE(0),
              .help = "How far from the spot it may touch down."),
};

static void build_seek(wk_reader *reader, void *config)
{
    seek_config *seek = config;
    require_order(reader, "StopDistance", seek->stop_distance, "SlowDownDistance",
                  seek->slow_distance);
    seek->slow_distance = fmax(seek->slow_distance, seek->stop_distance);
    seek->heights_written = wk_written(reader, "HeightDifference") != NULL;
    if (seek->heights.min == seek->heights.max) {
        WK_GAME_REFUSES(reader, wk_written(reader, "HeightDifference"), "out-of-range",
                        "the first end of HeightDifference must be below the second");
    }
}

static wk_nav seek_place(const traveller *who, const seek_config *seek, const wk_info *info,
                         wk_vec3 place)
{
    wk_npc *npc = who->npc;
    wk_vec3 line = wk_sub(place, npc->body->position);
    if (wk_dot(line, line) > seek->abort_distance * seek->abort_distance) {
        WK_FOUND(npc, "the target is %.1f away", wk_length(line));
        WK_WANTED(npc, "AbortDistance is %g", seek->abort_distance);
        return report_nav(who, WK_NAV_ABORTED);
    }
    double allowance = hit_box_allowance(npc, &seek->rules, info);
    errand goal = errand_to(place, seek->rules.speed, seek->stop_distance + allowance);
    if (info->values.set & WK_PASSES_MAX_RANGE) {
        goal.stop = fmin(goal.stop, info->values.max_range);
    }
    goal.slow = seek->slow_distance + allowance;
    goal.falloff = seek->falloff;
    goal.lookahead = seek->steering_distance;
    goal.touches = seek->touches;
    if (walks(who) || seek->heights_written) {
        goal.heights = seek->heights;
    }
    who->mover->intent.focus = info->entity;
    return travel(who, &seek->rules, &goal);
}

static wk_progress steer_seek(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    if (!has_place(info)) {
        return WK_DONE;
    }
    traveller who = traveller_of(npc);
    wk_nav status = seek_place(&who, config, info, info->position);
    return status == WK_NAV_ABORTED ? WK_DONE : done_at_goal(status);
}

static wk_progress steer_land(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const seek_config *land = config;
    traveller who = traveller_of(npc);
    if (walks(&who) || !has_place(info)) {
        return done_at_goal(report_nav(&who, WK_NAV_AT_GOAL));
    }
    wk_vec3 spot = wk_vec(info->position.x, landing_level(&who, info->position), info->position.z);
    wk_vec3 position = npc->body->position;
    wk_nav status = seek_place(&who, land, info, spot);
    who.mover->intent.precise = true;
    bool low = position.y - landing_level(&who, position) <= TOUCHDOWN_HEIGHT;
    if (status != WK_NAV_AT_GOAL && !(low && wk_distance(position, spot) <= land->lenience)) {
        return WK_RUNNING;
    }
    if (!low) {
        wk_steering_of(npc)->velocity = wk_vec(0, -arrival_speed(&who, TOUCHDOWN_HEIGHT, 0), 0);
        return WK_RUNNING;
    }
    int32_t legs = find_medium(who.keys, WK_MEDIUM_GROUND);
    if (legs >= 0) {
        switch_controller(&who, legs);
    }
    wk_steering_of(npc)->velocity = wk_vec(0, 0, 0);
    return done_at_goal(report_nav(&who, WK_NAV_AT_GOAL));
}

typedef struct take_off_config {
    double jump_speed;
} take_off_config;

static const wk_field take_off_fields[] = {
    WK_NUMBER(take_off_config, jump_speed, "JumpSpeed", WK_AT_LEAST(0),
              .help = "How fast it springs upward, in blocks a second."),
};

static void build_take_off(wk_reader *reader, void *config)
{
    (void)config;
    const movement_keys *keys = keys_in_reading(reader);
    if (keys && find_medium(keys, WK_MEDIUM_AIR) < 0) {
        wk_problem(reader, WK_WARNING, NULL, "unknown-controller",
                   "TakeOff does nothing, as MotionControllerList has no Fly controller");
    }
}

static wk_progress steer_take_off(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const take_off_config *take_off = config;
    traveller who = traveller_of(npc);
    int32_t wings = find_medium(who.keys, WK_MEDIUM_AIR);
    if (wings >= 0 && who.can->medium != WK_MEDIUM_AIR) {
        switch_controller(&who, wings);
        npc->mind->impulse.y += take_off->jump_speed;
    }
    return WK_DONE;
}

void add_seeking(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "Seek", .needs = WK_ANYWHERE,
                       .help = "Goes to the target, by a path if the way is not clear.",
                       .config = WK_LAYOUT(seek_config, seek_fields), .build = build_seek,
                       .steer = steer_seek);
    WK_ADD_BODY_MOTION(plugin, .name = "Land", .needs = WK_ANYWHERE,
                       .help = "Flies down to the target, and changes to walking there.",
                       .config = WK_LAYOUT(seek_config, land_fields), .build = build_seek,
                       .steer = steer_land);
    WK_ADD_BODY_MOTION(plugin, .name = "TakeOff", .help = "Changes from walking to flying.",
                       .config = WK_LAYOUT(take_off_config, take_off_fields),
                       .build = build_take_off, .steer = steer_take_off);
}
