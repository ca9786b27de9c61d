/* A balancing file, as a role's CombatConfig names it. */
#ifndef COMBAT_EVALUATOR_BALANCING_H
#define COMBAT_EVALUATOR_BALANCING_H

#include "scoring.h"

typedef enum side { SIDE_HOSTILE, SIDE_FRIENDLY, SIDE_SELF } side;

typedef struct action {
    choice choice;
    side side;
    wk_range distance_after;
    const wk_entry *type;
    const void *config;
    const wk_json *place;
} action;

typedef struct basic_attacks {
    wk_list roots;
    bool randomise;
    double range;
    bool level_distance;
    wk_range cooldown;
    double aiming_seconds;
    const wk_interaction_vars *variables;
} basic_attacks;

typedef struct action_set {
    wk_name sub_state;
    wk_list names;
    basic_attacks basic;
    const action **actions; /* one for each name */
    const wk_json *place;
} action_set;

typedef struct tactics {
    wk_list run_conditions;
    double least_run_utility;
    temperament temperament;
    wk_list actions;
    wk_list sets;
} tactics;

typedef struct balancing {
    int32_t type;
    wk_asset_ref effect;
    wk_scales scales;
    double memory_seconds;
    tactics tactics;
} balancing;

static inline const wk_combat_action *type_of(const action *chosen)
{
    return chosen->type->descriptor;
}

/* Each gives NULL when there is none of that name. */
const action *find_action(const tactics *all, wk_name id);
const action_set *find_action_set(const tactics *all, wk_name sub_state);

#endif
