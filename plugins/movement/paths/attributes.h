/* The rows of a field table for `pathing`. */
#ifndef MOVEMENT_PATHS_ATTRIBUTES_H
#define MOVEMENT_PATHS_ATTRIBUTES_H

#include "paths/journey.h"

/* These two suit any struct with members of the same names. */
#define SAFETY_FIELDS(record, relaxed_by_default)                                                  \
    WK_BOOL(record, avoids_harm, "AvoidBlockDamage", .fallback = true,                             \
            .help = "Whether it keeps off harmful blocks."),                                       \
        WK_BOOL(record, relaxed, "RelaxedMoveConstraints", .fallback = (relaxed_by_default),       \
                .help = "Whether a walker may wade."),                                             \
        WK_CHOICES(record, relaxations, "RelaxedConstraints",                                      \
                   .choices = "Wade|Damage|Drop|Breathe|Fence",                                    \
                   .help =                                                                         \
                       "What else it puts up with: water, harm, long drops, no air, or fences.")

#define ALTITUDE_WEIGHT_FIELD(record)                                                              \
    WK_NUMBER(record, altitude_weight, "DesiredAltitudeWeight", .fallback = -1, WK_BETWEEN(-1, 1), \
              .help = "How much it cares for its height band; negative for the controller's.")

#define SEARCH_FIELDS                                                                              \
    WK_NUMBER(pathing, speed, "RelativeSpeed", .fallback = 1, WK_ABOVE(0), WK_AT_MOST(2),          \
              .help = "Its speed, as a share of the controller's top speed."),                     \
        WK_NUMBER(pathing, waypoint_speed, "RelativeSpeedWaypoint", .fallback = 0.5, WK_ABOVE(0),  \
                  WK_AT_MOST(1), .help = "Its speed at the corners of a path."),                   \
        WK_NUMBER(pathing, waypoint_radius, "WaypointRadius", .fallback = 0.5, WK_ABOVE(0.1),      \
                  .help = "How far before a corner it slows down and begins to turn."),            \
        WK_BOOL(pathing, takes_best_path, "UseBestPath", .fallback = true,                         \
                .help = "Whether it goes as near as it can to a goal that it cannot reach."),      \
        WK_RANGE(pathing, throttle_delay, "ThrottleDelayRange", .fallback = 3, .fallback_max = 5,  \
                 WK_AT_LEAST(0), .help = "Seconds of rest between searches that keep failing."),   \
        WK_INT(pathing, free_failures, "ThrottleIgnoreCount", .fallback = 3, WK_AT_LEAST(0),       \
               .help = "How many searches may fail before it begins to rest."),                    \
        WK_BOOL(pathing, merges_waypoints, "BuildOptimisedPath", .fallback = true,                 \
                .help = "Whether waypoints in a straight line are merged."),                       \
        SAFETY_FIELDS(pathing, true),                                                              \
        WK_NUMBER(pathing, heading_blend, "BlendHeading", .fallback = 0.5, WK_BETWEEN(0, 1),       \
                  .help = "How much of a corner's turn it has made when it gets there."),          \
        WK_INT(pathing, smoothing, "PathSmoothing", .fallback = 2, WK_AT_LEAST(0),                 \
               .help = "How far ahead it looks for corners to cut; 0 cuts none."),                 \
        WK_NUMBER(pathing, rejection_weight, "RejectionWeight", .fallback = 3, WK_ABOVE(0),        \
                  .help = "How sharply it returns to its path after straying."),                   \
        WK_NUMBER(pathing, least_path_length, "MinPathLength", .fallback = 2, WK_AT_LEAST(0),      \
                  .help =                                                                          \
                      "A path that falls short of the goal needs this many nodes to be used."),    \
        WK_BOOL(pathing, diagonal, "DiagonalMoves", .fallback = true,                              \
                .help = "Whether the search takes diagonal steps."),                               \
        WK_INT(pathing, nodes_per_tick, "StepsPerTick", .fallback = 50, WK_ABOVE(0),               \
               .help = "The most nodes a tick that its searches may average."),                    \
        WK_INT(pathing, most_steps, "MaxPathLength", .fallback = 200, WK_ABOVE(0),                 \
               .help = "The most steps in a path."),                                               \
        WK_INT(pathing, most_open_nodes, "MaxOpenNodes", .fallback = 200, WK_ABOVE(0),             \
               .help =                                                                             \
                   "The most nodes that a search keeps waiting; it drops poor ones beyond that."), \
        WK_INT(pathing, most_nodes, "MaxTotalNodes", .fallback = 900, WK_ABOVE(0),                 \
               .help = "A search gives up after visiting this many nodes."),                       \
        WK_TEXT(pathing, debug, "Debug", .fallback_text = "",                                      \
                .inert = "it picks what a client draws; `why` and `get` always show the path",     \
                .help = "Debugging overlays."),                                                    \
        ALTITUDE_WEIGHT_FIELD(pathing)

/* For a motion whose goal can move. */
#define TARGET_FIELDS                                                                              \
    WK_BOOL(pathing, steers, "UseSteering", .fallback = true,                                      \
            .help = "Whether it goes straight, with no search, when the way is clear."),           \
        WK_BOOL(pathing, waits_when_stuck, "SkipSteering", .fallback = true,                       \
                .help = "Whether it stands, and does not push on, when it finds no path."),        \
        WK_BOOL(pathing, searches, "UsePathfinder", .fallback = true,                              \
                .help = "Whether it searches for a path when the way is not clear."),              \
        WK_NUMBER(pathing, wait_distance, "WaitDistance", .fallback = 1, WK_ABOVE(0),              \
                  .help = "How far an unreachable target must move before it searches again."),    \
        WK_NUMBER(pathing, recompute_distance, "RecomputeDistance", .fallback = 10,                \
                  WK_AT_LEAST(0),                                                                  \
                  .help = "How far the target may move before a new path is found; 0 for any."),   \
        WK_NUMBER(                                                                                 \
            pathing, reproject_distance, "ReprojectDistance", .fallback = 0.5, WK_AT_LEAST(0),     \
            .help = "How far the target may move before the ground there is looked at again."),    \
        WK_BOOL(pathing, counts_hit_boxes, "AdjustRangeByHitboxSize",                              \
                .help = "Whether distances are between the bodies' sides and not their centres."), \
        WK_NUMBER(pathing, cone_angle, "RecomputeConeAngle", WK_BETWEEN(0, 360),                   \
                  .help = "A new path is found when the target leaves this sector; 0 for never.")

#endif
