/* Turns changes of files into commands: of plugins' files, in the mods folders, and under whatever
 * the "watch" registry names. All of it does nothing unless `plugins.watch` is on. */
#ifndef HOST_WATCHER_H
#define HOST_WATCHER_H

#include <wildkin/plugin.h>

/* Starts to watch whatever has been added, or has come into being. */
void watcher_refresh(wk_host *host);

/* Runs the commands for the changes that have come to rest. It never waits for one to do so. */
void watcher_poll(wk_host *host);
/* For a host with no clock to call it again: runs the commands for all changes so far. */
void watcher_catch_up(wk_host *host);

void watcher_close(wk_host *host);

#endif
