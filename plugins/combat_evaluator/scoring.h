/* Scoring options and choosing one: what the combat and state evaluators have in common. */
#ifndef COMBAT_EVALUATOR_SCORING_H
#define COMBAT_EVALUATOR_SCORING_H

#include "curves.h"

enum { MOST_CHOICES = 64, MOST_CANDIDATES = 16, MOST_OPTIONS = MOST_CHOICES * MOST_CANDIDATES };

/* The member is a wk_list. */
#define CONDITIONS(...) WK_ASSET(__VA_ARGS__, .kind = "Condition", .list = true)

/* Something that can be chosen: a combat action, or a state. */
typedef struct choice {
    wk_name id;
    wk_text name;
    wk_text description;
    wk_list conditions;
    double weight;
} choice;

#define CHOICE_FIELDS(record)                                                                      \
    WK_TEXT(record, choice.description, "Description", .help = "A few words that `why` repeats."), \
        CONDITIONS(record, choice.conditions, "Conditions", .help = "Their scores multiply."),     \
        WK_NUMBER(record, choice.weight, "WeightCoefficient", .fallback = 1, WK_AT_LEAST(0),       \
                  .help = "Multiplies its score.")

/* How an evaluator turns scores into a decision. */
typedef struct temperament {
    double least_utility;
    wk_range predictability;
    double fuzziness;
    const wk_element *chooser;
} temperament;

#define TEMPERAMENT_FIELDS(record)                                                                 \
    WK_RANGE(record, temperament.predictability, "PredictabilityRange", .fallback = 1,             \
             .fallback_max = 1, WK_BETWEEN(0, 1),                                                  \
             .help = "Each NPC draws a share; options within it of the best may be picked."),      \
        WK_NUMBER(record, temperament.fuzziness, "Fuzziness", WK_BETWEEN(0, 1), .extension = true, \
                  .help = "Each score is made up to this share higher or lower, at random."),      \
        WK_ELEMENT(record, temperament.chooser, "Evaluator", .kind = "Evaluator",                  \
                   .extension = true, .help = "A mod's way of choosing among the scored options.")

typedef struct use_record {
    wk_name choice;
    int64_t tick;
} use_record;

/* What an NPC keeps for one evaluator. */
typedef struct judgement {
    wk_list uses; /* of use_record */
    int64_t evaluated_tick;
    double recent_damage;
    double total_damage;
    wk_list recent_wounds; /* of wk_wound: those two, by source and type */
    wk_list total_wounds;
    double predictability; /* negative until drawn */
    wk_text chosen;
    double chosen_score;
} judgement;

extern const wk_layout judgement_layout;

/* One evaluation. With a reply it only explains itself there, as items of a list. */
typedef struct evaluation {
    wk_npc *npc;
    const temperament *temperament;
    judgement *judgement;
    wk_situation situation;
    wk_reply *reply;
    uint32_t scored;
    uint32_t count;
    wk_option options[MOST_OPTIONS];
    const choice *choices[MOST_OPTIONS];
} evaluation;

/* For the situation that a condition is given. */
static inline const judgement *judgement_behind(const wk_situation *situation)
{
    return ((const evaluation *)(const void *)((const char *)situation -
                                               offsetof(evaluation, situation)))
        ->judgement;
}

void begin_evaluation(evaluation *now, wk_npc *npc, const temperament *rules, judgement *past,
                      wk_reply *reply);
/* The product of the conditions' scores, each lifted so that long lists are not penalised. */
double score_conditions(evaluation *now, const wk_list *conditions);
void consider(evaluation *now, const choice *candidate, wk_entity target);
/* The index of the winner in `options` and `choices`; negative for none. */
int32_t decide(evaluation *now);

void note_use(wk_npc *npc, judgement *past, const choice *used);
void note_damage(const wk_npc *npc, judgement *past);
/* Tells the world of the latest decision. */
void announce_choice(wk_npc *npc, const judgement *past, wk_entity target);

#endif
