/* What the plugin's files share: its instance, the role's keys, and each NPC's state. */
#ifndef MOVEMENT_MOVER_H
#define MOVEMENT_MOVER_H

#include "paths/journey.h"

#include <support/ticks.h>

/* One entry of a role's MotionControllerList. */
typedef struct controller {
    wk_name type_name;
    const wk_element *element;
    wk_abilities can;
} controller;

typedef enum avoidance_mode { AVOID_BY_EVADING, AVOID_BY_SLOWING, AVOID_BY_BOTH } avoidance_mode;

typedef enum separation_mode { SEPARATE_LEGACY, SEPARATE_PUSH } separation_mode;
typedef enum override { AS_THE_MODE, OVERRIDE_ON, OVERRIDE_OFF } override;

typedef struct push_keys {
    double safe_share;
    double strength;
    double falloff;
    double falloff_near_target;
    double falloff_to_attackers;
    double speed_power;
} push_keys;

typedef struct movement_keys {
    const controller *controllers;
    wk_list controller_list;
    wk_name initial_controller;

    bool separates;
    double separation_distance;
    double separation_weight;
    double distance_near_target;
    double near_radius;
    double far_radius;
    separation_mode separation_mode;
    double legacy_strength;
    push_keys push;
    override faces_push;
    override pushed_at_rest;
    override ignores_distance;
    bool fall_check;

    bool avoids;
    avoidance_mode avoidance_mode;
    double avoidance_strength;
    double collision_distance;
    double collision_falloff;
    double collision_radius;
    double collision_view_angle;
    double collision_view_cosine;

    bool stays_home;
    wk_text environment_text;
    wk_list environments; /* of wk_name */
    bool breathes_air;
    bool breathes_water;
    bool amphibious; /* it has controllers for both ground and water */
    bool limits_head_pitch;
    wk_range head_pitch;
} movement_keys;

/* What think tells the move phase beyond the steering. The move clears it, so between ticks it is
 * zero, and it needs no place in the field table. */
typedef struct intent {
    bool reckless;   /* it may enter harmful blocks */
    bool precise;    /* it threads a path, so a flyer need not keep up its air speed */
    bool glancing;   /* the head turns without the body */
    bool match_look; /* the body turns to where the head points */
    bool cornering;  /* the facing in the steering only rounds a corner of a path */
    bool leap;
    bool ladder;
    bool arrived; /* it is where it wants to be, in or out of its height band */
    bool weighs_altitude;
    bool overrides_altitude;
    bool undisturbed; /* from the controller: it is among the same harmless blocks as before */
    bool rushes;
    bool through_blocks;
    uint8_t relaxations;
    float rush_speed;
    float altitude_weight;
    float push_x;
    float push_y;
    float push_z;
    wk_entity focus; /* whom the motion is about; it is not steered round */
    wk_range altitude;
} intent;

/* Columns that a walker has found firm and free, which spares it all look-ups while it stays on
 * them and their chunk is not edited. */
typedef struct foothold {
    area cells;
    int64_t stamp;
    int32_t level;
    bool known;
    bool even; /* every column bears it, so any part of them will do */
} foothold;

typedef enum walk_phase {
    WALK_FREE,
    WALK_CLIMBING,
    WALK_DESCENDING,
    WALK_LEAPING,
    WALK_ON_LADDER
} walk_phase;

typedef struct walker {
    wk_vec3 landing;
    int32_t departure; /* the level at which it last stood */
    float drop;        /* of the descent under way */
    float arc_time;    /* a hop or leap: seconds gone, of rising, and of falling */
    float arc_rise;
    float arc_fall;
    float hover_cycle;
    foothold foothold;
    float stride_x; /* the velocity that its legs give, whatever is in the way */
    float stride_z;
    walk_phase phase;
    bool standing; /* its footing is on the ground */
    double lift;   /* how far hovering or an arc holds the body above its footing */
} walker;

/* How far along a patrol route the NPC is. */
typedef struct patrol {
    wk_name route;
    wk_name chained_from; /* the route that the sensor gave, when a chain has led on from it */
    int32_t node;
    int64_t tick; /* when it last followed the route */
    bool backward;
} patrol;

/* What every tick reads lies together, from the end of `walker` to the start of `journey`. */
typedef struct mover {
    patrol patrol;
    int64_t backing_until;
    walker walker;
    int32_t controller;
    bool begun;
    bool crouching;
    bool submerged;
    bool harmed;
    float shove_x; /* what is left of knockback, in blocks a second */
    float shove_z;
    float stagger; /* the share of its speed that a hit from behind has cost it */
    int16_t stagger_ticks;
    int16_t breathless_ticks;
    int16_t harm_ticks;
    wk_name home;
    uint32_t ignored_slot; /* 1 + the index of the target slot that avoidance passes over */
    intent intent;
    journey journey;
} mover;

typedef struct movement {
    wk_movement service;
    wk_plugin *plugin;
    wk_npcs *npcs;
    wk_world *world;
    const wk_entry *keys;
    struct path_service *paths;
    pathing default_pathing;
    wk_map joined_routes; /* a name such as "gate, well" to the wk_list of the names in it */
    wk_name own_route;    /* stands for an NPC's transient route in a wk_info */
    wk_name teleport_event;
    wk_name probe_event;
    wk_name door_event;
} movement;

/* An NPC, with what this plugin knows of it. */
typedef struct traveller {
    wk_npc *npc;
    movement *movement;
    const movement_keys *keys;
    mover *mover;
    const wk_abilities *can;
} traveller;

static inline const controller *active_controller(const movement_keys *keys, const mover *state)
{
    uint32_t index = (uint32_t)state->controller;
    return &keys->controllers[index < keys->controller_list.count ? index : 0];
}

static inline traveller traveller_in(movement *self, wk_npc *npc)
{
    const movement_keys *keys = wk_keys_of(npc->role, self->keys);
    mover *state = wk_keys_state(npc, self->keys);
    return (traveller){npc, self, keys, state, &active_controller(keys, state)->can};
}

/* In a callback of one of this plugin's elements. */
static inline traveller traveller_of(wk_npc *npc)
{
    return traveller_in(wk_instance_of(npc), npc);
}

static inline int64_t tick_of(const traveller *who)
{
    return (int64_t)who->movement->plugin->clock->tick;
}

static inline wk_random *random_of(const traveller *who)
{
    return wk_random_of(who->movement->plugin, who->npc->id);
}

static inline bool walks(const traveller *who)
{
    return who->can->medium == WK_MEDIUM_GROUND;
}

/* Where it would be without hovering or hopping. */
static inline wk_vec3 feet_of(const traveller *who)
{
    wk_vec3 feet = who->npc->body->position;
    feet.y -= who->mover->walker.lift;
    return feet;
}

/* In a leap or on a ladder, it must go on to where it can stand. */
static inline bool is_committed(const traveller *who)
{
    return who->mover->walker.phase == WALK_LEAPING || who->mover->walker.phase == WALK_ON_LADDER;
}

/* The line to a place, as far as the NPC can choose it: a walker's is level. */
static inline wk_vec3 line_to(const traveller *who, wk_vec3 place)
{
    wk_vec3 line = wk_sub(place, who->npc->body->position);
    return walks(who) ? wk_flatten(line) : line;
}

static inline double top_speed_of(const traveller *who)
{
    return who->can->top_speed * who->npc->creature->scales.speed;
}

/* The highest speed from which it can brake to `final_speed` within `distance`. Both are shares of
 * its top speed. */
static inline double arrival_speed(const traveller *who, double distance, double final_speed)
{
    double top_speed = top_speed_of(who);
    double inertia = wk_common_keys_of(who->npc->npcs, who->npc->role)->inertia;
    /* Less than the full brakes, as they bite a tick late. */
    double stoppable = 1.5 * who->can->braking * distance;
    double in_one_tick = distance * WK_TICKS_PER_SECOND;
    if (top_speed <= 0) {
        return 0;
    }
    if (in_one_tick >= top_speed && stoppable >= top_speed * top_speed * inertia) {
        return 1;
    }
    double braked = sqrt(final_speed * final_speed + stoppable / (top_speed * top_speed * inertia));
    return fmin(stoppable > 0 ? braked : 1, in_one_tick / top_speed);
}

/* traveller.c. The look-ups give an index into the role's controllers, or -1. */
int32_t find_controller(const movement_keys *keys, wk_name name);
int32_t find_medium(const movement_keys *keys, wk_medium medium);
void switch_controller(traveller *who, int32_t index);
void begin_moving(traveller *who);
/* A body that is already where it would rather not be may go on through more of the same. */
mobility mobility_of(const traveller *who, bool avoids_harm, bool wades);
/* The heights between which a flyer or swimmer would like its feet, over or under `place`. */
wk_range preferred_heights(const traveller *who, wk_vec3 place);

/* attributes.c, for build callbacks. */
void require_order(wk_reader *reader, const char *lesser_name, double lesser,
                   const char *greater_name, double greater);
/* Reports an error at `attribute` unless the role has a controller of that name. */
void require_controller(wk_reader *reader, const movement_keys *keys, wk_name name,
                        const char *attribute);
/* The keys of the role that is being read; NULL if it has no controllers to speak of. */
const movement_keys *keys_in_reading(wk_reader *reader);
/* The names in "first, second", as a list that lasts as long as `arena`. */
wk_list split_names(wk_plugin *plugin, wk_arena *arena, const char *text);

/* reports.c */
const char *nav_spelling(wk_nav status);
/* How the journey stands, in words. */
const char *describe_journey(const traveller *who);

/* paths/doors.c: in think, asks for the shut doors just along this line to be opened. */
void open_doors_ahead(const traveller *who, wk_vec3 line);
void add_doors(wk_plugin *plugin);

/* crowd.c */
void steer_round_others(wk_npc *npc, const void *config, void *state);

/* turning.c: turns the body and head, and notes in `drive` how far that has come. */
void turn_body_and_head(const traveller *who, wk_drive *drive);

/* surroundings.c, after each move. */
void feel_surroundings(traveller *who);

void add_keys(wk_plugin *plugin);
void add_move_system(wk_plugin *plugin);
void add_placement(wk_plugin *plugin);
void add_reports(wk_plugin *plugin);
void add_sensors(wk_plugin *plugin);
void add_actions(wk_plugin *plugin);
void add_routes(wk_plugin *plugin);
void add_walk(wk_plugin *plugin);
void add_fly(wk_plugin *plugin);
void add_dive(wk_plugin *plugin);
void add_seeking(wk_plugin *plugin);
void add_fleeing(wk_plugin *plugin);
void add_wandering(wk_plugin *plugin);
void add_spacing(wk_plugin *plugin);
void add_escorting(wk_plugin *plugin);
void add_patrolling(wk_plugin *plugin);
void add_looking(wk_plugin *plugin);
void add_teleporting(wk_plugin *plugin);
void add_probing(wk_plugin *plugin);

#endif
