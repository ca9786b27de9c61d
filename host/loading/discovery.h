/* Finding and opening the plugins that a host should have. */
#ifndef HOST_DISCOVERY_H
#define HOST_DISCOVERY_H

#include "library.h"

/* Opens the shipped plugins, the program's, and those that the settings name. Fails as host_fail
 * does. */
wk_status discover_plugins(wk_host *host, wk_list *libraries);

/* Appends the libraries of a .so, a folder or a zip to `opened`, which the caller releases even
 * after a failure. A shipped file counts as shipped whatever `source` says, and no other does. */
wk_status open_plugins_at(wk_host *host, const char *path, origin source, const wk_list *available,
                          wk_list *opened);

/* A tool starts without the plugins that serve networks, terminals and saves. This starts them, for
 * when a command turns out to be nobody's. False if there was none to start. */
bool start_deferred_plugins(wk_host *host);

bool is_in_mods_folder(const wk_host *host, const char *path);
bool discovery_list_places(wk_plugin *caller, wk_list *places);

#endif
