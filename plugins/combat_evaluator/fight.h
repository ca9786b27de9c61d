/* What the combat evaluator keeps for one NPC. */
#ifndef COMBAT_EVALUATOR_FIGHT_H
#define COMBAT_EVALUATOR_FIGHT_H

#include "balancing.h"

/* Motions stop near the distance that they are asked for, not on it. */
#define RANGE_TOLERANCE 0.5

typedef struct fight_keys {
    wk_asset_ref balancing;
    /* Noted by the CombatActionEvaluator sensor. */
    bool has_sensor;
    wk_name main_state; /* zero when it stands under none */
} fight_keys;

typedef struct acquaintance {
    wk_entity entity;
    int64_t until_tick;
    side side;
} acquaintance;

typedef struct fight_state {
    wk_list memory; /* of acquaintance, the older entity first */
    judgement judgement;
    bool active;

    wk_name pending;
    int64_t pending_tick;
    wk_plan plan;
    bool performing; /* the attack of its last action is still running */
    wk_range distance_after;

    wk_entity basic_target;
    int32_t basic_turn;
    int32_t basic_aiming_ticks;
    double basic_cooldown; /* seconds left; they count while it is not attacking */
} fight_state;

typedef struct fight {
    wk_npc *npc;
    const evaluator *evaluator;
    const fight_keys *keys;
    const balancing *balancing;
    fight_state *state;
} fight;

/* False for a role with no CombatConfig. In a callback of this plugin. */
bool open_fight(wk_npc *npc, fight *opened);

/* memory.c */
void forget_lost_targets(const fight *current);
bool remembers(const fight_state *state, wk_entity entity);
uint32_t count_known(const fight_state *state, side of);
void count_acquaintances(const fight_state *state, wk_situation *situation);
/* Whom basic attacks are for: the chosen one, or else the nearest enemy; zero for nobody. */
wk_entity basic_target_of(const fight *current);

/* fight.c. NULL outside the combat state, or in a sub-state that has no set. */
const action_set *current_set(const fight *current);
void begin_fight_evaluation(const fight *current, evaluation *now, wk_reply *reply);
void consider_actions(const fight *current, evaluation *now, const action_set *set);
void finish_action(const fight *current, const action *done);

/* The distance and angle that the evaluator wants the NPC to keep now. */
wk_passed_values wanted_position(const fight *current);

/* For `why`: scores the state evaluator's options as they stand now, into the open list. */
void explain_states(wk_npc *npc, wk_reply *reply);

#endif
