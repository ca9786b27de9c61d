/* A running attack, as plain data. An attacker keeps its row between attacks; a projectile gets one
 * when it lands. */
#ifndef COMBAT_CHAIN_H
#define COMBAT_CHAIN_H

#include "library.h"

/* Where an attack came from. A projectile carries it on. */
typedef struct origin {
    wk_entity user;
    wk_entity owner; /* of a user that is a summon */
    wk_name role;
    int32_t variation;
    wk_name root_id;
    wk_text root;      /* the same, as it was spelt */
    int64_t variables; /* keys: see library.h */
    int64_t role_variables;
    wk_name item; /* if the attack is that of what it held */
    wk_attack_type type;
    bool hurts_friends;
} origin;

extern const wk_layout origin_layout;

/* How well an NPC shoots and at whom, as its Aim motion last said. */
typedef struct marksmanship {
    double spread;
    double miss_chance;
    bool leads;
    wk_entity target;
    int64_t until_tick;
} marksmanship;

extern const wk_layout marksmanship_layout;

/* One interaction that has begun. */
typedef struct branch {
    int64_t key;
    int32_t id;
    int32_t caller; /* the branch that waits for it, or zero */
    int32_t waiting;
    int32_t ticks;
    wk_outcome outcome;
    bool due;
    double memory;
    wk_entity target;
} branch;

/* A hit shape touches each entity once. */
typedef struct touch {
    int32_t branch;
    wk_entity entity;
} touch;

typedef struct cooldown {
    wk_name id;
    int64_t until_tick;
} cooldown;

/* How far a Chaining has got. */
typedef struct combo {
    int64_t key;
    int32_t next;
    int64_t until_tick;
} combo;

typedef struct chain {
    wk_list branches; /* each before those that it started; empty between attacks */
    wk_list touches;
    origin origin;
    attack_style style;
    int32_t ticks;
    int32_t held_ticks;
    int32_t pause_ticks;
    int32_t last_branch;
    int32_t hits;
    double speed;

    wk_entity target;
    wk_vec3 aim_point;
    double yaw;
    double pitch;
    wk_vec3 dash_position; /* where its dash had got to a tick ago */
    double dash_speed;
    bool is_charge; /* it has a ChargeDistance */
    bool aims;
    bool dashing;
    bool high_arc;
    marksmanship marksmanship;

    bool struck;       /* it has swung, shot or guarded, so a missing step needs no stand-in */
    wk_entity wounded; /* likewise for the entity that was hit last */
    int64_t guard;     /* the key of the Wielding that is up */
    bool guard_broken;
    bool hurt; /* the attacker has taken damage during it */

    /* These outlast an attack. */
    int64_t pause_until_tick;
    wk_list cooldowns;
    wk_list combos;
} chain;

extern const wk_layout chain_layout;

/* Where a chain runs that is neither an attacker's nor a projectile's: see wk_run_remotely. */
typedef struct site {
    wk_vec3 position;
    double yaw;
    int32_t most_ticks; /* zero for the usual limit */
} site;

/* What lies behind a wk_use. */
typedef struct runner {
    wk_use use;
    combat *combat;
    wk_entity holder; /* whose chain it is */
    const wk_interaction *interaction;
    int32_t branch;
} runner;

static inline runner *runner_of(wk_use *use)
{
    return (runner *)use;
}

/* Rows move when an entity is removed, so do not keep this across a call that may remove one. */
static inline chain *chain_of(wk_use *use)
{
    return wk_get(runner_of(use)->combat->chains, runner_of(use)->holder);
}

/* Whether the chain is that of a site, or of a projectile that has landed. */
static inline bool is_projectile(wk_use *use)
{
    return runner_of(use)->holder != use->user;
}

/* Whether the attack's button is, so to speak, still down. */
static inline bool is_held(const chain *running)
{
    return running->ticks < running->held_ticks;
}

static inline wk_entity subject_of(const wk_use *use, subject who)
{
    return who == SUBJECT_TARGET ? use->target : use->user;
}

/* A summon's hits to its owner are cancelled as they land, which takes a summon that still exists.
 * So a shot that outlasts it passes the owner over. */
static inline bool is_passed_over(const combat *self, const origin *from, wk_entity entity)
{
    return entity == from->owner && !wk_creature_of(self->npcs, from->user);
}

/* Everything below is serial. */

origin origin_of(combat *self, wk_entity attacker, const wk_attack *attack, wk_name item);
/* Each gives what has that key; NULL if the files no longer hold it. */
const wk_interaction *recall_interaction(combat *self, const origin *from, int64_t key);
const wk_interaction_vars *recall_variables(combat *self, const origin *from, int64_t key);
/* Starts `first` on a chain whose other members are set, and runs it as far as this tick goes. */
void begin_chain(combat *self, wk_entity holder, const wk_interaction *first, wk_entity target);
void end_chain(combat *self, wk_entity holder);
void set_cooldown(combat *self, chain *running, wk_name id, int32_t ticks);
/* Keeps a dash on course for one more tick. */
void guide_dash(const combat *self, wk_entity attacker, wk_mind *mind, chain *running);
/* Weakens the damage by the victim's raised guard; false if that stops it altogether. */
bool guard_against(combat *self, wk_damage *damage);

#endif
