/* The `movement` plugin: path finding for a mod's motions, and motion controllers.
 *
 * A motion says where the NPC wants to go, in think. In the move phase the NPC's controller turns
 * that into a new position. The plugin itself turns the body and head, carries out knockback,
 * finds paths, and sees to breath and harmful blocks, whichever controller is active. */
#ifndef WILDKIN_MOVEMENT_H
#define WILDKIN_MOVEMENT_H

#include <wildkin/npc.h>

typedef struct wk_movement wk_movement;

/* The entity of each is the NPC. */
#define WK_EVENT_TELEPORTED "teleported" /* by its Teleport motion; a wk_teleport_event */
#define WK_EVENT_PROBED "probed"         /* its TestProbe reads otherwise; a wk_probe_event */

typedef struct wk_teleport_event {
    wk_vec3 position;
    double yaw;
} wk_teleport_event;

typedef struct wk_probe_event {
    double clear;  /* how far the way is open */
    double wanted; /* the probe's length */
    double yaw;
} wk_probe_event;

typedef enum wk_medium { WK_MEDIUM_GROUND, WK_MEDIUM_AIR, WK_MEDIUM_WATER } wk_medium;

/* What a controller can do, which decides the paths that are found for it. Members are only ever
 * appended, and zero means "cannot" or "no limit", as each says. */
typedef struct wk_abilities {
    wk_name name; /* what roles call it; zero for the name of its type */
    wk_medium medium;
    double top_speed;       /* blocks a second */
    double braking;         /* blocks a second lost each second; zero stops at once */
    double turn_speed;      /* degrees a second */
    double head_turn_speed; /* zero keeps the head in line with the body */
    double turn_tolerance;  /* a turn of no more degrees than this is made at once */
    double shove_damping;   /* how soon knockback dies away; zero means the usual 0.5 */
    double gravity;         /* speed gained in each second of a fall; zero if it does not fall */

    /* On the ground. */
    double climb_height;
    double drop_height;
    wk_range jump_range; /* the widths of the gaps that it leaps */
    wk_asset_ref fences; /* blocks that it never climbs onto */

    /* In the air or in water. */
    wk_range altitude;    /* where it likes to be, above the ground or the bed */
    wk_range depth;       /* and below the surface */
    wk_range water_depth; /* of the water that it enters; a zero `max` is no limit */
    double waterline;     /* what stays under water: -1 the feet, 0 the eyes, 1 all of it */
    double wander_slope;  /* the most that it rises or sinks for each block of wandering */

    /* On the ground, too. */
    bool opens_doors;
    double ladder_speed; /* blocks a second; zero if it climbs none */
    double relaxed_drop; /* added to `drop_height` for a motion that relaxes DROP */
} wk_abilities;

/* What is asked of a controller in one tick. Velocities are shares of its top speed. */
typedef struct wk_drive {
    wk_vec3 velocity; /* where it wants to go; no longer than 1 */
    wk_vec3 push;     /* how its neighbours crowd it aside, to be added to that */
    double speed_scale;
    double inertia;   /* divides its acceleration */
    double turn_left; /* degrees that the body has yet to turn to face along `velocity` */
    bool sidling;     /* it faces some other way on purpose, and `turn_left` is zero */
    bool leap;        /* its path crosses a gap here, to `landing` */
    wk_vec3 landing;
    bool ladder; /* its path leads onto, along or off a ladder here, to `landing` */
} wk_drive;

/* An entry of a role's MotionControllerList. Both callbacks are required. */
typedef struct wk_controller {
    WK_ROLE_ELEMENT_MEMBERS;
    /* Fills a zeroed record, once, when the role is built. */
    void (*describe)(const void *config, wk_abilities *abilities);
    /* In the move phase, on any thread, for the dead too. Sets the position, velocity, gait,
     * `on_ground` and `blocked` of the NPC's own body, as a rule with wk_sweep_box, and reads no
     * other body. Upward knockback has been added to the velocity. */
    void (*move)(wk_npc *npc, const void *config, void *state, const wk_drive *drive);
} wk_controller;

#define WK_ADD_CONTROLLER(plugin, ...)                                                             \
    WK_ADD_ENTRY(plugin, "MotionController", wk_controller, __VA_ARGS__)

/* How a journey stands, as the Nav sensor sees it. */
typedef enum wk_nav {
    WK_NAV_PROGRESSING, /* on its way, or waiting its turn for a path */
    WK_NAV_INIT,        /* it is going nowhere */
    WK_NAV_AT_GOAL,
    WK_NAV_BLOCKED, /* there is no path */
    WK_NAV_ABORTED, /* the search met its limits, or the goal is too far off */
    WK_NAV_DEFER    /* it has failed several times, and rests before it tries again */
} wk_nav;

/* Private: call the wrappers. */
typedef struct wk_movement_table {
    wk_nav (*go_to)(wk_movement *, wk_npc *, wk_vec3 goal, double speed, double stop_distance);
    double (*clear_distance)(wk_movement *, const wk_npc *, wk_vec3 direction, double distance);
    const wk_abilities *(*abilities)(wk_movement *, const wk_npc *);
    void (*rush)(wk_movement *, wk_npc *, wk_vec3 velocity, bool through_blocks);
} wk_movement_table;

struct wk_movement {
    const wk_movement_table *table; /* private */
};

/* The service of `movement`, which lasts until the caller stops. NULL, as for wk_service, unless
 * the caller needs that plugin. [serial] */
static inline wk_movement *wk_movement_service(wk_plugin *plugin)
{
    return (wk_movement *)wk_service(plugin, "movement", 1);
}

/* Steers the NPC towards `goal`, by a path if the way is not clear, at `speed` as a share of its
 * top speed. Call it from a body motion's `steer` in every tick of the journey; the goal may move.
 * The plugin keeps the path. [think] */
static inline wk_nav wk_go_to(wk_movement *movement, wk_npc *npc, wk_vec3 goal, double speed,
                              double stop_distance)
{
    return movement->table->go_to(movement, npc, goal, speed, stop_distance);
}

/* In place of steering: the NPC moves at this velocity in this tick, in blocks a second, whatever
 * its top speed and acceleration; zero stops it dead. Walls and drops still stop it, unless it goes
 * `through_blocks`. Since 1.1. [think] */
static inline void wk_rush(wk_movement *movement, wk_npc *npc, wk_vec3 velocity,
                           bool through_blocks)
{
    movement->table->rush(movement, npc, velocity, through_blocks);
}

/* How far, up to `distance`, the NPC can safely go in a straight line. It reads every block on the
 * way, so ask now and then, and keep the answer. [npc] */
static inline double wk_clear_distance(wk_movement *movement, const wk_npc *npc, wk_vec3 direction,
                                       double distance)
{
    return movement->table->clear_distance(movement, npc, direction, distance);
}

/* Those of the NPC's active controller; they last until the caller stops. [npc] */
static inline const wk_abilities *wk_abilities_of(wk_movement *movement, const wk_npc *npc)
{
    return movement->table->abilities(movement, npc);
}

#endif
