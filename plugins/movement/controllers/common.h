/* What Walk, Fly and Dive share. Each one's configuration begins with `controller_config`. */
#ifndef MOVEMENT_CONTROLLERS_COMMON_H
#define MOVEMENT_CONTROLLERS_COMMON_H

#include "angles.h"
#include "mover.h"

/* Bodies stop this much more briskly than they start. */
#define BRAKING_FACTOR 2.0
/* A higher top speed than this, in blocks a second, counts as this. */
#define SPEED_LIMIT 300.0

typedef struct controller_config {
    double least_speed;
    double run_threshold;
    double run_threshold_range;
    double turn_tolerance;
    double head_turn_speed;
    double shove_damping;
    double newer_damping;
    wk_name type;
    wk_name name;
} controller_config;

/* `gaitless` is NULL, or why the run thresholds mean nothing to this controller. */
#define CONTROLLER_FIELDS(gaitless)                                                                \
    WK_NAME(controller_config, type, "Type", .required = true, .not_empty = true,                  \
            .help = "The kind of controller."),                                                    \
        WK_NAME(controller_config, name, "Name", .extension = true,                                \
                .help = "What the role calls it, to tell two of one type apart."),                 \
        WK_NUMBER(controller_config, least_speed, "EpsilonSpeed", .fallback = 1e-5, WK_ABOVE(0),   \
                  .help = "A speed below this counts as standing still."),                         \
        WK_NUMBER(controller_config, turn_tolerance, "EpsilonAngle", .fallback = 3, WK_ABOVE(0),   \
                  .help = "A turn of no more degrees than this is made at once."),                 \
        WK_NUMBER(controller_config, head_turn_speed, "MaxHeadRotationSpeed", .fallback = 360,     \
                  WK_BETWEEN(0, 360), .help = "How fast the head turns, in degrees a second."),    \
        WK_NUMBER(controller_config, shove_damping, "ForceVelocityDamping", .fallback = 0.5,       \
                  WK_ABOVE(0), .help = "The higher, the sooner knockback dies away."),             \
        WK_NUMBER(controller_config, newer_damping, "ExternalVelocityDamping", WK_ABOVE(0),        \
                  .help = "The same, by the name that the game has now; it wins."),                \
        WK_NUMBER(controller_config, run_threshold, "RunThreshold", .fallback = 0.7,               \
                  WK_BETWEEN(0, 1), .inert = (gaitless),                                           \
                  .help = "The share of top speed at which its gait is a run."),                   \
        WK_NUMBER(controller_config, run_threshold_range, "RunThresholdRange", .fallback = 0.15,   \
                  WK_BETWEEN(0, 1), .inert = (gaitless),                                           \
                  .help = "The band round RunThreshold within which it keeps its gait.")

static inline void describe_common(const controller_config *config, wk_abilities *can)
{
    can->name = config->name;
    can->turn_tolerance = config->turn_tolerance;
    can->head_turn_speed = config->head_turn_speed;
    can->shove_damping = config->newer_damping > 0 ? config->newer_damping : config->shove_damping;
}

static inline int8_t gait_at(const controller_config *config, int8_t gait, double speed,
                             double top_speed)
{
    if (speed < config->least_speed) {
        return WK_GAIT_IDLE;
    }
    double margin = config->run_threshold_range / (gait == WK_GAIT_RUNNING ? -2 : 2);
    bool runs = speed >= fmin(config->run_threshold + margin, 1 - SKIN) * top_speed;
    return runs ? WK_GAIT_RUNNING : WK_GAIT_WALKING;
}

/* common.c */

/* Moves the body by `velocity` for one tick, and sets its velocity, `blocked` and `on_ground`. */
void glide(wk_npc *npc, wk_vec3 velocity);

/* The same, but it stops short of where it cannot be, and that counts as being blocked. */
void glide_within(const traveller *who, wk_vec3 velocity, bool wades);

/* For a body that is out of its medium, or dead. */
void plummet(wk_npc *npc, double gravity, double terminal_speed);

/* The vertical wish, as a share, once the preferred heights have had their say. */
double heed_altitude(const traveller *who, double wish, double weight);

#endif
