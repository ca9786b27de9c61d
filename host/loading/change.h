/* Replacing the running plugins with another set, as a transaction. No plugin's frame may be on the
 * stack. Each takes a list of library *, and fails as host_fail does. */
#ifndef HOST_CHANGE_H
#define HOST_CHANGE_H

#include "generation.h"

#include <wildkin/command.h>

/* All or nothing. On failure the second says who is to blame. */
wk_status change_plugins(wk_host *host, wk_change why, const wk_list *libraries);
wk_status change_or_blame(wk_host *host, wk_change why, const wk_list *libraries, blame *found);

wk_status refuse_resident(wk_host *host, const library *code);

/* The first generation. A mod from a folder that fails is logged and left out of `libraries`. */
wk_status change_first(wk_host *host, wk_list *libraries, bool with_world);

/* Starts the same plugins afresh, so that they read their files again. */
wk_status change_refresh(wk_host *host, const void *unused, struct wk_reply *reply);

#endif
