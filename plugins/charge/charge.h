/* What the files of the `charge` plugin share. */
#ifndef CHARGE_CHARGE_H
#define CHARGE_CHARGE_H

#include <support/ticks.h>
#include <wildkin/combat.h>
#include <wildkin/movement.h>

typedef struct charge_plugin {
    wk_movement *movement;
    wk_combat *combat;
    wk_world *world;
    wk_name smash_event;
} charge_plugin;

/* The last four are rests, named for what ended the rush. */
typedef enum phase {
    AIMING,
    LOCKED_ON,
    IN_STOP_RANGE,
    LOST_TARGET,
    WINDING_UP,
    LAUNCH,
    CHARGING,
    OBSTRUCTED,
    ENTITY_HIT,
    KNOCKBACK,
    FINISHED
} phase;
#define PHASES                                                                                     \
    "Aiming|LockedOn|InStopRange|LostTarget|WindingUp|Launch|Charging|Obstructed|EntityHit|"       \
    "Knockback|Finished"

/* Speeding up at the start of a rush, or slowing down at its end. */
typedef struct ramp {
    double distance;
    double least_speed;
    double halfway_speed;
    double steepness[2];
    int32_t curve_mode;
} ramp;

typedef enum distance_mode {
    FULL_RANGE,
    TO_TARGET,
    TO_FAR_SIDE,
    TO_NEAR_SIDE,
    TO_MIDDLE
} distance_mode;

typedef struct charge_config {
    wk_slot memory;
    double turn_speed;
    double winding_turn_speed;
    double lock_angle;
    wk_range lock_seconds;
    wk_range winding_seconds;
    wk_range rest_seconds;
    wk_range distance;
    wk_range stop_distance;
    distance_mode distance_mode;
    double relative_speed;
    double absolute_speed;
    double acceleration;
    ramp start;
    ramp end;
    double knockback_threshold;
    double repeat_seconds;
    int32_t probes_a_second;
    bool committed; /* once it winds up */
    bool rearms;
    bool stopped_by_bodies;
    wk_asset_ref ignored_blocks;
    wk_asset_ref removed_blocks;
    const wk_interaction *on_block;
    const wk_interaction *on_npc;
    const wk_interaction *on_player;
    struct {
        double numbers[5];
        uint32_t relaxations;
        int32_t most_probes;
        bool triggers;
    } inert;
} charge_config;

typedef struct collision {
    wk_entity entity; /* zero for a block */
    wk_vec3 position;
    int32_t age;   /* in ticks; sensors see it while this is zero */
    wk_name block; /* what stood there, since the rush may have broken it */
} collision;

/* One for each NPC, in a slot, since sensors read it too. */
typedef struct charge_state {
    bool active;
    phase phase;
    int32_t ticks_left;
    int32_t probe_ticks;
    bool reachable;
    double range;  /* drawn for this attempt, like the next */
    double margin; /* how far short of the target it stops */
    double length;
    double travelled;
    double speed;
    wk_vec3 direction;
    wk_list collisions;
} charge_state;

static inline wk_slot claim_charge_state(wk_reader *reader)
{
    return wk_claim_slot(reader, "charge", "Charge");
}

/* motion.c */
void start_charge(wk_npc *npc, const void *config, void *state, const wk_info *info);
void stop_charge(wk_npc *npc, const void *config, void *state, wk_stop_reason reason);
wk_progress steer_charge(wk_npc *npc, const void *config, void *state, const wk_info *info);

/* collisions.c */
void age_collisions(const charge_config *config, charge_state *charge);
/* Whether the next `step` blocks bring it up against someone new. */
bool collide_with_bodies(wk_npc *npc, const charge_config *config, charge_state *charge,
                         double step);
/* Whether that step lies in solid blocks, all of which it may pass. */
bool collide_with_blocks(wk_npc *npc, const charge_config *config, charge_state *charge,
                         double step);
void add_collisions(wk_plugin *plugin);

/* attributes.c */
void add_charge(wk_plugin *plugin);

#endif
