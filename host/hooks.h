/* Calling the hooks of wk_operator, and running the commands that they bring in from outside. */
#ifndef HOST_HOOKS_H
#define HOST_HOOKS_H

#include <wildkin/server/operator.h>

/* Opens those that are not open, asks `confirm` unless it is NULL, and has them begin. Fails as
 * host_fail does. Those that opened before the failure are still owed their close. */
wk_status hooks_open(wk_host *host, wk_status (*confirm)(wk_host *));
/* For a resident that leaves while the world goes on. It hears no close. */
void hooks_forget(wk_host *host, const wk_plugin *leaving);
void hooks_catch_up(wk_host *host);
void hooks_poll(wk_host *host);
/* Calls each `during_step`, from within a command or a callback that has yet to end. */
void hooks_give_turn(wk_host *host);
/* Between two ticks of a step: gives the operators their turn, if they have waited long enough. */
void hooks_yield(wk_host *host);
/* Fails as host_fail does, with every reason that a `close` gave. */
wk_status hooks_close(wk_host *host);
/* On the tick's thread, or in the log's own callback. `host` may be NULL. */
void hooks_around_log(const wk_host *host, bool before);

wk_status hooks_run_command(wk_host *host, const char *line, wk_sender sender, const char **reply);

#endif
