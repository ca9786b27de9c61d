/* Running one command for every entity that a selector stands for. */
#ifndef HOST_SELECTORS_H
#define HOST_SELECTORS_H

#include "core.h"
#include "parse.h"

/* Runs the command once, leaving what it emits in the queue. */
typedef wk_status command_fn(wk_host *host, void *call);

/* Puts each match in the selection's place and calls `run`. If one is refused, what the others
 * did is undone, unless the command is `read_only`. */
wk_status run_for_selection(wk_host *host, const selection *wanted, bool read_only, command_fn *run,
                            void *call, wk_reply *reply);

#endif
