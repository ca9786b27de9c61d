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
    library *waiting; /* its code, if it lacks only what it needs and is to start when that comes */
} absent_plugin;

/* Opens the shipped plugins and those that the settings name. Fails as host_fail does. */
wk_status roster_discover(wk_host *host, wk_list *libraries);

/* `status` is a constant, such as "disabled". */
void roster_note_absent(wk_host *host, const library *code, const char *status, const char *reason);
void roster_note_waiting(wk_host *host, library *code, const char *reason);
/* Takes out of `libraries` all that need `name`, at any remove, and has them wait for it. */
void roster_set_aside_dependents(wk_host *host, wk_list *libraries, const char *name);
absent_plugin *roster_find_absent(const wk_host *host, const char *name);
void roster_forget_absent(wk_host *host, const char *name);
void roster_free(wk_host *host);

/* The first of `libraries` that needs `name`, or NULL. */
library *roster_find_dependent(const wk_list *libraries, const char *name);
bool roster_lacks_needs(const wk_list *libraries, const library *code);

bool is_plugin_name(const char *file_name);
bool is_in_mods_folder(const wk_host *host, const char *path);
bool same_file(const char *a, const char *b);

#endif
