/* The plugin's instance. It watches through the commands `why` and `get`, between ticks, and keeps
 * nothing in the world; so it cannot change what happens. */
#ifndef INSPECTOR_INSPECTOR_H
#define INSPECTOR_INSPECTOR_H

#include <wildkin/memory.h>
#include <wildkin/server/operator.h>

typedef struct inspector {
    wk_list recordings;  /* of recording */
    wk_list breakpoints; /* of breakpoint */
    uint32_t breakpoints_set;
    uint32_t last_hit; /* the id of the breakpoint */
    uint64_t last_hit_tick;
} inspector;

/* plugin.c. A short command's reply, which lasts until the next; NULL for a refusal. */
WK_PRINTF(2, 3) const char *ask(wk_plugin *plugin, const char *format, ...);

/* recording.c */
void add_recording(wk_plugin *plugin);
void record_frames(wk_plugin *plugin);
void free_recordings(wk_plugin *plugin);

/* breakpoints.c */
void add_breakpoints(wk_plugin *plugin);
void test_breakpoints(wk_plugin *plugin);

#endif
