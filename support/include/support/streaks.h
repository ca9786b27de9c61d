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

/* How the attributes of an action begin if it may wait, and may act where its sensor points. */
typedef struct staging {
    wk_range delay;
    int32_t at_sensor;
} staging;

#define STAGING_FIELDS                                                                             \
    WK_RANGE(staging, delay, "Delay", WK_AT_LEAST(0), .help = "Seconds that it waits first."),     \
        WK_CHOICE(staging, at_sensor, "PositionSource", .choices = "Self|Sensor",                  \
                  .fallback_text = "Self",                                                         \
                  .help =                                                                          \
                      "Whether it happens at the NPC, or at each place that the sensor found.")

typedef struct staged_state {
    streak streak;
    int32_t ticks_left;
} staged_state;

extern const wk_field staged_fields[2];

void build_staged(wk_reader *reader, void *config);
/* A `run`: after the Delay, `apply` follows for each place, with that as its info's position. */
wk_progress run_staged(wk_npc *npc, const void *config, void *state, const wk_info *info);
/* The same, but at the NPC itself only on the first tick of each streak. */
wk_progress run_staged_once_a_streak(wk_npc *npc, const void *config, void *state,
                                     const wk_info *info);

#endif
