/* One duel, the sum of many, and the ways to show that. */
#ifndef BALANCE_DUEL_H
#define BALANCE_DUEL_H

#include "balance.h"

enum { OURS, THEIRS, SIDES };

/* Who meets whom. Our side is the role that was asked about. */
typedef struct matchup {
    const char *roles[SIDES]; /* NULL for players */
    int32_t counts[SIDES];
    const char *weapon; /* or NULL */
    wk_list armour;     /* of const char * */
    double distance;
    int32_t most_ticks;
} matchup;

typedef struct ability {
    char *name;
    uint32_t uses;
    uint32_t hits; /* the uses that hurt the other side */
    double damage;
    bool stood_in; /* a fallback took the place of some part */
} ability;

typedef enum verdict { WIN, LOSS, DRAW, VERDICTS } verdict;

typedef struct outcome {
    verdict verdict;
    double seconds;
    double health_left;       /* the winners' share of their health */
    wk_list abilities[SIDES]; /* of ability */
    char *problem;            /* why it could not be fought, or NULL */
} outcome;

/* duel.c. On the thread that has the guest; `tool` is the instance that opened it. */
void fight_duel(wk_plugin *tool, wk_host *guest, const matchup *who, uint64_t seed,
                outcome *result);
void free_outcome(outcome *result);
/* Made, with a copy of the name, if it is new. */
ability *ability_named(wk_list *abilities, const char *name);
void add_scoring(wk_plugin *plugin);

typedef struct summary {
    const char *value; /* of the varied parameter, as JSON; NULL if there is none */
    uint32_t seeds;
    uint32_t counts[VERDICTS];
    double win_rate;
    wk_range interval;
    wk_list seconds[DRAW]; /* of double, sorted: those of the wins, and of the losses */
    wk_list decided;       /* and of both together */
    double health_left[DRAW];
    outcome sum; /* for its abilities */
} summary;

typedef struct report {
    const matchup *who;
    const char *parameter; /* or NULL */
    wk_list summaries;
} report;

/* summary.c */
void add_up(summary *total, const outcome *outcomes, uint32_t count);
void free_summary(summary *total);
bool has_fallbacks(const summary *total);
/* NAN for an empty list. */
double quantile_of(const wk_list *sorted, double share);
/* Such as "3 Wolf" or "player with Weapon_Sword". */
void describe_side(buffer *text, const matchup *who, int side);
void print_as_text(const report *all);
void print_as_json(wk_plugin *plugin, const report *all);

/* plot.c */
void draw_plot(buffer *svg, const report *all);

/* vary.c: has the role's file stand with one parameter changed, until the guest closes. The guest
 * must be reset afterwards. Gives NULL, or why it cannot be done, in `arena`. */
const char *vary_role(balance_plugin *self, wk_arena *arena, const char *role,
                      const char *parameter, const char *value);

#endif
