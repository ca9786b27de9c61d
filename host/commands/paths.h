/* Keeping the paths in commands from the network inside the folders that they may reach. */
#ifndef HOST_PATHS_H
#define HOST_PATHS_H

#include <wildkin/host.h>

/* As wk_confine. */
const char *confine_path(wk_host *host, const char *path, const char *folder);

#endif
