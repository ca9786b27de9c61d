/* For actions that act once, however many ticks in a row they are reached. */
#ifndef SUPPORT_STREAKS_H
#define SUPPORT_STREAKS_H

#include <wildkin/npc.h>

/* The state of such an action. */
typedef struct streak {
    int32_t next_tick; /* the tick that would continue it; it wraps */
} streak;

extern const wk_field streak_fields[1];

/* True on the first tick of a streak. */
bool begins_streak(const wk_npc *npc, streak *state);
/* A `run` for such an action: its `apply` follows on the first tick of each streak. */
wk_progress run_once_a_streak(wk_npc *npc, const void *config, void *state, const wk_info *info);

#endif
