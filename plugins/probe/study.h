/* What was seen of one role in all its encounters, and what is concluded from that. */
#ifndef PROBE_STUDY_H
#define PROBE_STUDY_H

#include "probe.h"

#include <wildkin/combat.h>

enum { NO_NODE = -1, SECOND = WK_TICKS_PER_SECOND, LEAST_TRYING = 4 * SECOND };

/* What an instruction has done, in all encounters together. */
typedef struct tally {
    uint32_t matched;      /* ticks, as are the other counts */
    uint32_t streak;       /* in a row, up to now */
    uint32_t longest;      /* of those streaks */
    encounter longest_in;  /* and when that was */
    uint64_t last_tried;   /* by `study.ticks`, like the next */
    uint64_t last_matched; /* zero for never */
    uint32_t steered;      /* its body motion had control */
    uint32_t travelling;   /* and had not arrived */
    encounter steered_in;
    double moved;
    uint32_t failed_to_flee; /* its sensor failed, in a state of flight and near the player */
    int32_t outbid_by;       /* the instruction whose motion last won over its own */
} tally;

/* An instruction, as built for the encounter at hand. */
typedef struct node {
    wk_instruction_outline outline;
    int32_t parent;
    tally *tally;
} node;

/* One attack, as one Attack action starts it. Only uses with a player to hit are counted. */
typedef struct attack {
    wk_json place;
    const char *name;
    bool is_instructed; /* it stands in an instruction, and not in a transition */
    uint32_t strikes;   /* uses that came to a swing or a shot */
    uint32_t unaimed;   /* those of them in which it did not face the player */
    double nearest;     /* the least distance to the player at one */
    double least_error;
    encounter struck_in;
    uint32_t landings; /* uses that touched someone */
    bool shoots;
    bool targeted;   /* its sensor gave it the player */
    bool stood_in;   /* a fallback took the place of part of it */
    bool used_alone; /* so it need not be meant for anyone */
} attack;

/* How one encounter went. */
typedef struct account {
    bool played;
    const char *script;
    wk_list states; /* of const char *: the main states that it was in, each once */
    double moved;
    double closed_in; /* by its own movement; negative for away */
    uint32_t attacks;
    double damage;
    uint32_t damage_events; /* to the player */
    wk_vec3 end;
    double gap; /* to the player, at the end */
    const char *last_state;
    const char *fate; /* such as "dies"; NULL if it lasted */
    const char *summary;
} account;

typedef struct finding {
    const char *code;
    const char *message;
    wk_location where;
    encounter shown_by;
    const char *scenario; /* commands, and then an expectation that fails until it is mended */
} finding;

/* A stretch of ticks in which one condition has held. */
typedef struct spell {
    uint32_t ticks;
    double progress;
    double moved;
} spell;

typedef struct study {
    wk_arena *arena;
    const char *role;
    wk_location role_file;
    account accounts[ENCOUNTERS];
    wk_list findings; /* of finding */
    bool uses_fallbacks;

    tally *tallies; /* in the order of the nodes */
    wk_list attacks;
    uint64_t ticks;

    /* Of the encounter at hand. */
    stage *scene;
    encounter at_hand;
    const wk_role *built;
    wk_list nodes;
    wk_map node_by_address; /* of an outline's id, and of its body motion */
    wk_vec3 last_position;
    const char *last_state;
    bool after_player; /* the encounter itself is over */
    spell fleeing;
    spell out_of_reach;
    spell aiming;
    int32_t attack_at_hand;
    bool has_struck;
    bool has_landed;
    wk_attack_event started; /* in this tick, if `starts` */
    bool starts;
    bool strikes;
    bool shoots;
    bool lands;
    bool stands_in;
} study;

static inline node *node_at(const study *seen, int32_t index)
{
    return &WK_ITEMS(node, seen->nodes)[index];
}

/* study.c */
/* On the thread that has the guest. `tool` is the instance that opened it. */
void study_role(study *seen, wk_plugin *tool, wk_host *guest);
void free_study(study *seen);
/* "line 7", or with its file if that is not the one in which the finding is told. */
const char *line_of(const study *seen, const wk_json *place, const wk_json *told_at);
/* One of each code is kept for a role. A NULL place blames the role's file. */
WK_PRINTF(5, 6)
void add_finding(study *seen, const char *code, const wk_json *place, encounter shown_by,
                 const char *format, ...);

/* watching.c */
void add_watching(wk_plugin *plugin);

/* rules.c */
/* What one tick of the NPC came to. */
typedef struct tick_report {
    study *seen;
    const wk_body *body;
    const wk_body *player; /* NULL unless one is there and alive */
    const wk_role_state *state;
    const node *steering;     /* the instruction whose body motion had control, or NULL */
    const wk_element *motion; /* the innermost one that ran */
    wk_result motion_result;
    const wk_element *attack_action; /* the last that was run */
    wk_result attack_result;
    const char *attack_found;
    wk_vec3 stride;
} tick_report;

void judge_tick(const tick_report *tick);
/* After the last encounter. */
void judge_role(study *seen);

/* stuck.c, after an encounter: runs on for as long as it takes to tell whether it is stuck. */
void judge_state(study *seen);

/* intent.c: what instructions show that they are meant to do. */
bool is_type(const wk_element *element, const char *types);
/* NAN when it has no such attribute. */
double attribute_of(const wk_element *element, const char *name);
/* Whether the motion is, or holds, one that goes somewhere. */
bool travels(const wk_element *motion);
const wk_json *attack_in(const node *instruction);
/* The action that leads out of this main state; or NULL. */
const wk_json *exit_in(const node *instruction, const char *state);
bool is_flight(const char *state);
/* The state that an And asks for among its sensors; NULL for any other. */
const char *state_required_by(const wk_element *sensor);
const node *parent_of(const study *seen, const node *instruction);
/* Whether the sensor can come to match with nobody about. Flags count only if `by_flag`. */
bool needs_nobody(const wk_element *sensor, bool by_flag);
/* The earlier instruction that matches whenever this one, or one above it, would; or NULL. */
const node *find_blocker(const study *seen, const node *instruction);

#endif
