/* An entity effect is a list of terms, each of which does one thing. An entity keeps copies of
 * them, so an effect in force needs no file. */
#ifndef COMBAT_EFFECTS_H
#define COMBAT_EFFECTS_H

#include "amounts.h"

typedef enum term_kind {
    TERM_PRESENCE, /* every effect has one, first */
    TERM_DAMAGE,
    TERM_STAT,
    TERM_STAT_PERCENT,
    TERM_RESIST_POINTS,
    TERM_RESIST_SHARE,
    TERM_SPEED,
    TERM_KNOCKBACK,
    TERM_INVULNERABLE,
    TERM_FORBID,
    TERM_MAX_POINTS,
    TERM_MAX_FACTOR
} term_kind;

#define TERM_KINDS                                                                                 \
    "presence|damage|stat|stat_percent|resist_points|resist_share|speed|knockback|invulnerable|"   \
    "forbid|max_points|max_factor"

typedef struct term {
    term_kind kind;
    named_amount value; /* a stat or a type of damage; to forbid, the amount is a wk_attack_type */
    double spread;
    int32_t period; /* ticks between doses; zero for one dose at the start */

    /* On an entity. */
    wk_name effect;
    wk_entity source;
    int64_t dose_tick;
    int64_t until_tick;
} term;

typedef enum overlap { OVERLAP_OVERWRITE, OVERLAP_EXTEND, OVERLAP_IGNORE } overlap;

/* How the record of an effect's file begins. */
typedef struct effect {
    wk_name inline_id; /* tells effects apart that have no file */
    double duration;
    bool infinite;
    overlap overlap;
    const term *terms;
    uint32_t term_count;
} effect;

bool has_effect(const combat *self, wk_entity entity, wk_name effect);
bool effects_forbid(const combat *self, wk_entity entity, wk_attack_type type);
/* Weakens the damage by the victim's effects; false if they stop it altogether. */
bool resist_damage(const combat *self, wk_damage *damage);
void give_effect(wk_combat *service, wk_entity entity, const wk_asset_ref *effect,
                 wk_entity source);
void clear_effect(wk_combat *service, wk_entity entity, const wk_asset_ref *effect);
void clear_all_effects(combat *self, wk_entity entity);

#endif
