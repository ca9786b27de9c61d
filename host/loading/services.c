#include "services.h"

#include "core.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct service {
    const char *name;
    uint32_t major;
    void *handle;
} service;

bool next_service(const char **list, service_name *next)
{
    const char *at = *list ? *list + strspn(*list, ", ") : "";
    size_t length = strcspn(at, ", @");
    size_t kept = length < sizeof next->name ? length : sizeof next->name - 1;
    memcpy(next->name, at, kept);
    next->name[kept] = '\0';
    next->major = at[length] == '@' ? (uint32_t)strtoul(at + length + 1, NULL, 10) : 0;
    *list = at + strcspn(at, ", ");
    return *at != '\0';
}

bool lists_service(const char *list, const char *name)
{
    for (service_name each; next_service(&list, &each);) {
        if (strcasecmp(each.name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool library_provides(const library *code, const char *name)
{
    return strcasecmp(code->info.name, name) == 0 || lists_service(code->info.provides, name) ||
           lists_service(code->offered.bytes, name);
}

library *find_provider(const wk_list *libraries, const char *name)
{
    library *found = NULL;
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        if (library_provides(code, name) && (!found || found->origin == ORIGIN_SHIPPED)) {
            found = code;
        }
    }
    return found;
}

library *find_dependent(const wk_list *libraries, const library *gone)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        const char *needs = code->info.needs;
        for (service_name need; next_service(&needs, &need);) {
            if (library_provides(gone, need.name) && !find_provider(libraries, need.name)) {
                return code;
            }
        }
    }
    return NULL;
}

/* To offer a shipped plugin's service is to replace it, whether or not `provides` says so. */
static void notice_replacement(hosted_plugin *owner, const char *name)
{
    library *code = owner->library;
    const library *provider = find_provider(&owner->generation->libraries, name);
    if (code->origin != ORIGIN_SHIPPED && provider && provider->origin == ORIGIN_SHIPPED &&
        !lists_service(code->info.needs, name)) {
        buffer_format(&code->offered, " %s", name);
        owner->generation->outdated = true;
        owner->rejected = true;
    }
}

wk_status service_offer(hosted_plugin *owner, const char *name, uint32_t major, void *handle)
{
    if (owner->stage != STAGE_STARTING) {
        return plugin_reject(owner, "the service \"%s\" must be offered in start", name);
    }
    service *offered = list_push(&owner->services, sizeof *offered);
    *offered = (service){arena_string(owner->public.arena, name), major, handle};
    notice_replacement(owner, name);
    return WK_OK;
}

/* Another version will do only if none is right. */
static const service *find_offered(const hosted_plugin *owner, const char *name, uint32_t major)
{
    const service *best = NULL;
    for (uint32_t i = 0; i < owner->services.count; i++) {
        const service *offered = &WK_ITEMS(service, owner->services)[i];
        if (strcasecmp(offered->name, name) == 0 && (!best || offered->major == major)) {
            best = offered;
        }
    }
    return best;
}

static const hosted_plugin *started_provider(const generation *current, const char *name)
{
    const library *code = find_provider(&current->libraries, name);
    return code ? generation_find_plugin(current, code->info.name) : NULL;
}

/* Searches the plugin and all that it needs. */
static const service *search_needs(const hosted_plugin *user, const char *name, uint32_t major)
{
    const service *best = find_offered(user, name, major);
    const char *lists[] = {user->library->info.needs, user->library->info.optional};
    for (size_t i = 0; i < WK_COUNT(lists); i++) {
        for (service_name need;
             !(best && best->major == major) && next_service(&lists[i], &need);) {
            const hosted_plugin *lower = started_provider(user->generation, need.name);
            const service *found = lower ? search_needs(lower, name, major) : NULL;
            best = found ? found : best;
        }
    }
    return best;
}

/* A shipped plugin that misses a service is not at fault: the mod that stands in for it is. */
static void reject_for_lack(hosted_plugin *user, const char *name, uint32_t major,
                            const service *found)
{
    library *provider = find_provider(&user->generation->libraries, name);
    if (!library_is_mod(user->library) && library_is_mod(provider)) {
        user->generation->blame.culprit = provider;
        plugin_reject(user, "plugin %s must offer version %u of the service \"%s\", which %s needs",
                      provider->info.name, major, name, user->public.name);
    } else if (found) {
        plugin_reject(user, "it wants version %u of the service \"%s\", but version %u is offered",
                      major, name, found->major);
    } else {
        plugin_reject(user, "none of the plugins in its .needs offers the service \"%s\"", name);
    }
}

void *service_find(hosted_plugin *user, const char *name, uint32_t major)
{
    const service *found = search_needs(user, name, major);
    if (found && found->major == major) {
        return found->handle;
    }
    if (!lists_service(user->library->info.optional, name)) {
        reject_for_lack(user, name, major, found);
    }
    return NULL;
}

bool services_fit(hosted_plugin *user)
{
    const char *needs = user->library ? user->library->info.needs : NULL;
    for (service_name need; next_service(&needs, &need);) {
        if (need.major && !service_find(user, need.name, need.major)) {
            return false;
        }
    }
    return true;
}

void *service_find_anywhere(const generation *current, const char *name, uint32_t major)
{
    for (uint32_t i = 0; i < current->plugins.count; i++) {
        const service *found = find_offered(pointer_at(&current->plugins, i), name, major);
        if (found && found->major == major) {
            return found->handle;
        }
    }
    return NULL;
}
