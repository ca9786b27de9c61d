/* Every call into a plugin passes through here, so that a fault in it can be contained. */
#ifndef HOST_GUARD_H
#define HOST_GUARD_H

#include "tick/workers.h"

typedef void guarded_fn(void *argument);

/* Runs `function` as whatever the worker's record says is running. False if a fault cut it short;
 * the record is then as it was. */
bool guard_call(worker *self, guarded_fn *function, void *argument);

/* Runs `function` on this thread as the `callback` of `entry`. False if its plugin has faulted, now
 * or before. */
bool guard_entry(wk_host *host, const wk_entry *entry, const char *callback, wk_entity entity,
                 guarded_fn *function, void *argument);

#endif
