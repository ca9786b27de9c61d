/* How NPCs and players are faring: recent damage, stats such as health, and lifetime statistics. */
#ifndef WILDKIN_NPC_VITALS_H
#define WILDKIN_NPC_VITALS_H

#include <wildkin/npc/creatures.h>

/* Damage taken and dealt since the last think. Each hit shows in exactly one think phase. */
typedef struct wk_damage_record {
    double taken[WK_DAMAGE_OTHER + 1]; /* by wk_damage_cause */
    wk_entity attacker;                /* who struck the hardest hit */
    double hardest_taken;
    wk_entity friendly_attacker; /* whose hit was cancelled because it came from a friend */
    double dealt;
    wk_entity victim; /* who took the hardest hit that it dealt */
    double hardest_dealt;
    wk_list kills;  /* of wk_kill_record */
    wk_list wounds; /* of wk_wound, since 1.1: what it took, with like damage added up */
} wk_damage_record;

typedef enum wk_wound_source {
    WK_WOUND_COMBAT,
    WK_WOUND_OVER_TIME,
    WK_WOUND_ENVIRONMENT
} wk_wound_source;
#define WK_WOUND_SOURCES "Combat|DoT|Environment"

typedef struct wk_wound {
    wk_wound_source source;
    wk_name type; /* as in wk_damage */
    double amount;
} wk_wound;

typedef struct wk_kill_record {
    wk_entity victim;
    wk_vec3 position;
    uint64_t slots; /* private */
} wk_kill_record;

/* One stat of one creature. Stats are declared under Entity/Stats; "Health" is the creature's. */
typedef struct wk_stat {
    double value;
    double min;
    double max;
} wk_stat;

/* An attribute that names a stat. Its member is a wk_asset_ref: pass on its `id`. */
#define WK_STAT(...) WK_ASSET(__VA_ARGS__, .kind = "EntityStat")

typedef struct wk_statistics {
    int64_t ticks_alive; /* in which it was neither parked nor unloaded */
    double distance;
    double damage_dealt;
    double damage_taken;
    int64_t kills;
} wk_statistics;

/* Private: call the wrappers. */
typedef struct wk_vitals_table {
    wk_stat (*stat)(const wk_npcs *, wk_entity, wk_name stat);
    void (*set_stat)(wk_npcs *, wk_entity, wk_name stat, double value);
    void (*kill)(wk_npcs *, wk_entity, wk_entity killer);
    void (*set_scales)(wk_npcs *, wk_entity, wk_scales);
    const wk_statistics *(*statistics)(const wk_npc *);
    double (*count)(const wk_npc *, wk_name counter, double amount);
    void (*adjust_max)(wk_npcs *, wk_entity, wk_name stat, double points, double factor);
    void (*set_worn_bonus)(wk_npcs *, wk_entity, wk_name stat, double points, double share);
    void (*hurt_over_time)(wk_npcs *, wk_entity issuer, const wk_damage *);
    void (*set_invulnerable)(wk_npcs *, wk_entity, bool invulnerable);
    bool (*is_invulnerable)(const wk_npcs *, wk_entity);
} wk_vitals_table;

/* A row, as from wk_get; NULL when it has had no part in any damage lately. [any] */
static inline const wk_damage_record *wk_damage_record_of(const wk_npcs *npcs, wk_entity entity)
{
    return (const wk_damage_record *)wk_get(npcs->damage_records, entity);
}

/* All zero for what is not a creature. A stat that no pack declares runs from 0 to 100, and starts
 * full. [any] */
static inline wk_stat wk_stat_of(const wk_npcs *npcs, wk_entity entity, wk_name stat)
{
    return npcs->vitals->stat(npcs, entity, stat);
}

/* Keeps the value within the stat's bounds. Health of zero kills, and the dead do not change.
 * [serial] */
static inline void wk_set_stat(wk_npcs *npcs, wk_entity entity, wk_name stat, double value)
{
    npcs->vitals->set_stat(npcs, entity, stat, value);
}

/* From now on the stat's maximum is its usual one plus `points`, times `factor`; 0 and 1 undo it.
 * Health keeps its share, and other stats their value as far as it fits. [serial] */
static inline void wk_adjust_stat_max(wk_npcs *npcs, wk_entity entity, wk_name stat, double points,
                                      double factor)
{
    npcs->vitals->adjust_max(npcs, entity, stat, points, factor);
}

/* What all that the creature wears adds to a stat's maximum: points, and then a share. It is kept
 * apart from wk_adjust_stat_max, so that armour and effects do not undo each other. [serial] */
static inline void wk_set_worn_bonus(wk_npcs *npcs, wk_entity entity, wk_name stat, double points,
                                     double share)
{
    npcs->vitals->set_worn_bonus(npcs, entity, stat, points, share);
}

/* Kills at once, even the invulnerable; `killer` may be zero. The dead do not change. [serial] */
static inline void wk_kill(wk_npcs *npcs, wk_entity entity, wk_entity killer)
{
    npcs->vitals->kill(npcs, entity, killer);
}

/* Replaces the creature's scales; its share of health stays. A role change puts them back to 1
 * before the new role hears WK_MOMENT_SPAWNED. [serial] */
static inline void wk_set_scales(wk_npcs *npcs, wk_entity entity, wk_scales scales)
{
    npcs->vitals->set_scales(npcs, entity, scales);
}

/* Its totals since it was spawned. [npc] */
static inline const wk_statistics *wk_statistics_of(const wk_npc *npc)
{
    return npc->npcs->vitals->statistics(npc);
}

/* Adds to one of the NPC's own counters, which `get` shows among its statistics, and gives the
 * total. An amount of zero only reads. [npc] */
static inline double wk_add_to_counter(const wk_npc *npc, wk_name counter, double amount)
{
    return npc->npcs->vitals->count(npc, counter, amount);
}

/* Like wk_hurt, for one dose of an effect such as poison. Since 1.1. [any] */
static inline void wk_hurt_over_time(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage)
{
    npcs->vitals->hurt_over_time(npcs, issuer, damage);
}

/* Overrides an NPC's role key Invulnerable, until it changes role. Since 1.1. [serial] */
static inline void wk_set_invulnerable(wk_npcs *npcs, wk_entity entity, bool invulnerable)
{
    npcs->vitals->set_invulnerable(npcs, entity, invulnerable);
}

/* Whether no damage can reach the creature, its effects aside. Since 1.1. [serial] */
static inline bool wk_is_invulnerable(const wk_npcs *npcs, wk_entity entity)
{
    return npcs->vitals->is_invulnerable(npcs, entity);
}

#endif
