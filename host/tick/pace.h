/* The real-time clock of `wildkin run`, which goes on while a slow command is at work. */
#ifndef HOST_PACE_H
#define HOST_PACE_H

#include <wildkin/plugin.h>

typedef struct pace {
    double next_due;  /* of the next tick; zero unless the program keeps time */
    double next_turn; /* until then a slow command may work, however late the ticks are */
    double lost_seconds;
    uint32_t holds; /* changes in progress, during which no tick may run */
    bool waiting;   /* the operators have their turn within a slow command */
} pace;

/* Whether ticks may run in real time from within the work at hand. */
bool pace_can_tick(const wk_host *host);
/* Runs the next tick if its time has come, and gives whether it had, in a paused world too. */
bool tick_if_due(wk_host *host);
/* See wk_keep_time. */
bool keep_time(wk_plugin *caller);

#endif
