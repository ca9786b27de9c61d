/* The worlds that a plugin opens: see <wildkin/server/guests.h>. */
#ifndef HOST_GUESTS_H
#define HOST_GUESTS_H

#include <wildkin/server/guests.h>

wk_host *guest_open(wk_plugin *caller, const char *const *assignments, uint32_t count);
wk_plugin *guest_plugin(wk_host *guest, const char *name);
void guest_configure(wk_host *guest, const char *const *assignments, uint32_t count);
void guest_repeat(wk_host *guest, const char *line, wk_sender sender);
wk_status guest_run(wk_plugin *caller, wk_host *guest, const char *line);
wk_status guest_restore(wk_plugin *caller, wk_host *guest, const wk_part *parts, uint32_t count);

#endif
