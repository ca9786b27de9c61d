/* The state that the core keeps for creatures. records.c has the field tables. */
#ifndef NPC_RECORDS_H
#define NPC_RECORDS_H

#include <wildkin/npc.h>

#define PLAYER_HEALTH 100
#define MIND_COMPONENT "mind"

typedef struct attitude_override {
    wk_entity entity;
    int64_t until_tick;
    wk_attitude attitude;
} attitude_override;

typedef struct named_number {
    wk_name name;
    double value;
} named_number;

typedef struct max_adjustment {
    wk_name stat;
    double points;
    double factor;
    double worn_points; /* from armour, beside those from effects */
    double worn_share;
} max_adjustment;

/* Held by creatures whose stats have changed, or drift by themselves. */
typedef struct stat_sheet {
    wk_list values;      /* of named_number */
    wk_list adjustments; /* of max_adjustment */
    int32_t quiet_ticks;
} stat_sheet;

/* A SetStat that its own NPC already sees, and others will once it is applied. */
typedef struct stat_change {
    wk_name stat;
    bool add;
    double value;
} stat_change;

/* A row of the component "mind". What every tick touches comes first. */
typedef struct life {
    wk_mind mind;
    int32_t lock_ticks;    /* left before it first thinks */
    int32_t despawn_delay; /* ticks for which it will not despawn */
    int32_t fade_ticks;    /* left before its removal, while it is fading */
    bool fading;           /* it has died, or is playing its despawn */
    bool far;              /* from every player, when its last turn came; see throttling.c */
    wk_list marks;
    wk_list overrides;
    wk_statistics statistics;
    double born; /* in game seconds */
    wk_list counters;
    wk_list stat_changes;
    enum { AS_ITS_ROLE, VULNERABLE, INVULNERABLE } vulnerability;
    bool never_heals; /* by regeneration */
} life;

/* Held by the few creatures whose role alone does not tell how they stand to others: members of a
 * faction, summons and summoners. */
typedef struct allegiance {
    wk_name faction;
    bool summoner;
} allegiance;

typedef struct stored_position {
    wk_vec3 position;
    bool stored;
} stored_position;

typedef struct alarm_clock {
    double due; /* in game seconds */
    bool set;
} alarm_clock;

#endif
