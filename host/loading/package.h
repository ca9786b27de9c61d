/* A mod that is one folder or zip. The host keeps it as a zip of its own, which `assets` reads as a
 * pack, and loads each .so under plugins/. Reading the zip is left to the unpacker plugin. */
#ifndef HOST_PACKAGE_H
#define HOST_PACKAGE_H

#include "library.h"
#include "settings/settings.h"

struct package {
    uint32_t users; /* its libraries */
    wk_arena *arena;
    const char *identifier; /* "Group:Name" */
    const char *version;
    char *archive;
    int descriptor; /* of the archive, from which a deleted one is made again */
    setting_list defaults;
};

bool is_package(const char *path);

/* Appends a library for each of its plugins to `opened`, or one with no code if it has none. The
 * unpacker is among `available`. On failure, as host_fail's, the caller still releases `opened`. */
wk_status package_open(wk_host *host, const char *path, origin source, const wk_list *available,
                       wk_list *opened);
/* NULL is allowed. */
void package_release(package *mod);

/* Makes sure that the archives of these libraries still exist. Fails as host_fail does. */
wk_status packages_restore(wk_host *host, const wk_list *libraries);

#endif
