/* Which plugins a host should have, and which it knows of but is not running. */
#ifndef HOST_ROSTER_H
#define HOST_ROSTER_H

#include "library.h"

typedef struct absent_plugin {
    char *name;
    char *version;
    char *path;
    origin origin;
    const char *status;
    char *reason;
} absent_plugin;

/* Opens the shipped plugins and those that the settings name. Fails as host_fail does. */
wk_status roster_discover(wk_host *host, wk_list *libraries);

/* `status` is a constant, such as "disabled". */
void roster_note_absent(wk_host *host, const library *code, const char *status, const char *reason);
absent_plugin *roster_find_absent(const wk_host *host, const char *name);
void roster_forget_absent(wk_host *host, const char *name);
void roster_free(wk_host *host);

/* The first of `libraries` that needs `name`, or NULL. */
library *roster_find_dependent(const wk_list *libraries, const char *name);

#endif
