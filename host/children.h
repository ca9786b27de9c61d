/* The worlds that a plugin opens: see <wildkin/server/guests.h>. */
#ifndef HOST_CHILDREN_H
#define HOST_CHILDREN_H

#include <wildkin/server/guests.h>

wk_host *child_open(wk_plugin *caller, const char *const *assignments, uint32_t count);
wk_plugin *child_plugin(wk_host *child, const char *name);
void child_configure(wk_host *child, const char *const *assignments, uint32_t count);
void child_repeat(wk_host *child, const char *line, wk_sender sender);
wk_status child_run(wk_plugin *caller, wk_host *child, const char *line);
wk_status child_restore(wk_plugin *caller, wk_host *child, const wk_part *parts, uint32_t count);

#endif
