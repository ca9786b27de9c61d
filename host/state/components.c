#include "components.h"

#include "bounds.h"
#include "core.h"
#include "kept.h"
#include "loading/registry.h"

#include <strings.h>

static bool check_type(hosted_plugin *owner, const wk_component_type *type)
{
    if (owner->library && owner->library->info.resident) {
        plugin_reject(owner, "a resident plugin may have no components");
        return false;
    }
    if (type->name && (strcasecmp(type->name, owner->generation->store->identities->name) == 0 ||
                       strncasecmp(type->name, KEPT_PREFIX, strlen(KEPT_PREFIX)) == 0)) {
        plugin_reject(owner, "the component name \"%s\" is the host's", type->name);
        return false;
    }
    buffer problem = {0};
    bool sound = layout_check(&type->state, LAYOUT_OF_STATE, &problem);
    if (!sound) {
        plugin_reject(owner, "the component \"%s\": %s", type->name, problem.bytes);
    }
    buffer_free(&problem);
    return sound;
}

static void commit_binding(store *state, binding *bound)
{
    if (bound->staged) {
        store_adopt_pool(state, bound->rows);
        bound->staged = false;
    }
}

wk_component *components_add(hosted_plugin *owner, const wk_component_type *type)
{
    const wk_entry *entry =
        check_type(owner, type) ? registry_add(owner, "component", type, CLAIM_NEW) : NULL;
    if (!entry) {
        return NULL;
    }
    type = entry->descriptor;
    generation *current = owner->generation;
    store *state = current->store;
    pool *existing = store_find_pool(state, type->name);
    binding *bound = list_push(&current->bindings, sizeof *bound);
    *bound = (binding){entry, pool_create(state->names, type->name, &type->state), true};
    bool complete = existing && (!type->singleton || existing->rows.count > 0);
    /* Settings are written in start, so each generation needs a copy of its own. */
    if (complete && !existing->unchecked && !pool_holds_settings(existing) &&
        pool_is_like(existing, bound->rows)) {
        pool_destroy(bound->rows);
        *bound = (binding){entry, existing, false};
    } else if (existing) {
        warn_of_bounded(owner->host, type->name, pool_migrate(state->names, existing, bound->rows));
    }
    if (type->singleton) {
        pool_attach(bound->rows, WK_WORLD_ENTITY);
    }
    if (current->installed) {
        commit_binding(state, bound);
    }
    return &bound->rows->rows;
}

void components_commit(generation *installed)
{
    for (uint32_t i = 0; i < installed->bindings.count; i++) {
        commit_binding(installed->store, &WK_ITEMS(binding, installed->bindings)[i]);
    }
}

void components_discard(generation *old)
{
    for (uint32_t i = 0; i < old->bindings.count; i++) {
        const binding *bound = &WK_ITEMS(binding, old->bindings)[i];
        if (bound->staged) {
            pool_destroy(bound->rows);
        }
    }
    list_free(&old->bindings);
}
