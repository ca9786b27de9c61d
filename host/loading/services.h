/* Services: what plugins say that they need and provide, and the handles that they offer. */
#ifndef HOST_SERVICES_H
#define HOST_SERVICES_H

#include "generation.h"

typedef struct service_name {
    char name[64];
    uint32_t major; /* zero for any */
} service_name;

/* Reads the next of a list such as "npc, wind@2", which may be NULL. False at its end. */
bool next_service(const char **list, service_name *next);
bool lists_service(const char *list, const char *name);

bool library_provides(const library *code, const char *name);
/* Whichever of `libraries` provides it, a shipped one last; or NULL. */
library *find_provider(const wk_list *libraries, const char *name);
/* The first of `libraries` that cannot run now that `gone` has been taken from them, or NULL. */
library *find_dependent(const wk_list *libraries, const library *gone);

/* Whether the versions in the plugin's needs are on offer. If not, it is rejected. */
bool services_fit(hosted_plugin *user);

wk_status service_offer(hosted_plugin *owner, const char *name, uint32_t major, void *handle);
void *service_find(hosted_plugin *user, const char *name, uint32_t major);
/* The service of whichever plugin offers it, or NULL. */
void *service_find_anywhere(const generation *current, const char *name, uint32_t major);

#endif
