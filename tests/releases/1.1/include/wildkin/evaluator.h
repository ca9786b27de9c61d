/* What a mod adds to the combat and state evaluators: conditions, curves, combat action types and
 * ways of choosing. These are registries only, so a plugin may add to them without needing
 * `combat_evaluator`. Callbacks that take an NPC follow the rules of elements.h, and keep no state.
 */
#ifndef WILDKIN_EVALUATOR_H
#define WILDKIN_EVALUATOR_H

#include <wildkin/npc.h>

/* An evaluator has decided. Its entity is the NPC, and its payload a wk_choice_event. */
#define WK_EVENT_OPTION_CHOSEN "option_chosen"

typedef struct wk_choice_event {
    wk_text option; /* the action or state */
    wk_entity target;
    double score;
} wk_choice_event;

/* A "Type" of file under ResponseCurves. */
typedef struct wk_curve {
    WK_ELEMENT_MEMBERS;
    /* `x` is from 0 to 1. The result is clamped to the same, and NaN counts as 0. Any thread. */
    double (*value)(const void *config, double x);
} wk_curve;

#define WK_ADD_CURVE(plugin, ...) WK_ADD_ENTRY(plugin, "Curve", wk_curve, __VA_ARGS__)

/* For a wrapper (types.h): the value of the curve beneath it. Since 1.1. [any] */
static inline double wk_curve_value(const wk_element *curve, double x)
{
    return ((const wk_curve *)curve->entry->descriptor)->value(curve->config, x);
}

/* What the evaluator knows as it scores one option. */
typedef struct wk_situation {
    wk_entity target;          /* the candidate; for a state, LockedTarget; it may be zero */
    double seconds_since_used; /* of this option; infinite at first */
    double recent_damage;      /* taken since the last evaluation */
    double total_damage;       /* taken since the fight began */
    uint32_t hostiles;         /* in its target memory */
    uint32_t friends;
} wk_situation;

/* How a condition's input becomes its score. The evaluator reads the attributes named here. */
typedef enum wk_scoring {
    WK_SCORE_BY_CURVE, /* through its "Curve" */
    WK_SCORE_BY_TRUTH, /* "TrueValue" unless the input is zero, and otherwise "FalseValue" */
    WK_SCORE_AS_GIVEN
} wk_scoring;

typedef struct wk_condition {
    WK_ELEMENT_MEMBERS;
    /* In its own unit, such as blocks. NaN says that there is nothing to measure, and scores 0. */
    double (*input)(wk_npc *npc, const void *config, const wk_situation *situation);
    wk_scoring scoring;
} wk_condition;

#define WK_ADD_CONDITION(plugin, ...) WK_ADD_ENTRY(plugin, "Condition", wk_condition, __VA_ARGS__)

/* For a wrapper (types.h), which must have the same `scoring`: the input of the condition beneath
 * it. NaN if that one's plugin has faulted. Since 1.1. [think] */
static inline double wk_condition_input(wk_npc *npc, const wk_element *condition,
                                        const wk_situation *situation)
{
    wk_call outer = npc->thread->call;
    if (!wk_enter(npc->thread, condition->entry, "input")) {
        return NAN;
    }
    double input = ((const wk_condition *)condition->entry->descriptor)
                       ->input(npc, condition->config, situation);
    wk_leave(npc->thread, outer);
    return input;
}

/* A chosen action, until it is done or given up. The CombatActionEvaluator sensor hands its target,
 * distance and angle to the instructions, which move the NPC. */
typedef struct wk_plan {
    wk_entity target;
    wk_range distance; /* from the target; zero leaves it to the motion */
    double angle;      /* where to stand, round from the target's facing, if `has_angle` */
    double timeout;    /* seconds until it is given up; 10 at first */
    double memory;     /* one number for the action to keep; zero at first */
    bool has_angle;
} wk_plan;

/* A "Type" under AvailableActions. `config` lists its attributes but those that all share:
 * "Description", "Conditions", "WeightCoefficient", "Target" and "PostExecuteDistanceRange". */
typedef struct wk_combat_action {
    WK_ELEMENT_MEMBERS;
    /* It has been chosen. WK_RUNNING makes it the pending action, with `plan` as it is left. */
    wk_progress (*begin)(wk_npc *npc, const void *config, wk_plan *plan);
    /* For a pending action: each time that the CombatAbility action runs, until WK_DONE. */
    wk_progress (*perform)(wk_npc *npc, const void *config, wk_plan *plan);
    /* Optional: the state that it enters, if any, so that the role's states can be checked. */
    wk_state (*enters)(const void *config);
} wk_combat_action;

#define WK_ADD_COMBAT_ACTION(plugin, ...)                                                          \
    WK_ADD_ENTRY(plugin, "CombatAction", wk_combat_action, __VA_ARGS__)

/* One action against one candidate, or one state. */
typedef struct wk_option {
    wk_text name;
    wk_entity target;
    double score; /* with its weight and fuzziness */
    double seconds_since_used;
} wk_option;

/* The options that reached the least utility, in the order written; there is at least one. */
typedef struct wk_options {
    const wk_option *const *items;
    uint32_t count;
    double predictability; /* this NPC's draw from "PredictabilityRange" */
} wk_options;

/* A "Type" for the key "Evaluator", beside "AvailableActions" or "Options". The default is
 * "Utility". */
typedef struct wk_evaluator {
    WK_ELEMENT_MEMBERS;
    /* One of the options, or NULL to do nothing this time. */
    const wk_option *(*choose)(wk_npc *npc, const void *config, const wk_options *options);
} wk_evaluator;

#define WK_ADD_EVALUATOR(plugin, ...) WK_ADD_ENTRY(plugin, "Evaluator", wk_evaluator, __VA_ARGS__)

#endif
