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
    const wk_component_type *type = bound->entry->descriptor;
    for (const char *const *alias = type->aliases; bound->staged && alias && *alias; alias++) {
        store_drop_pool(state, *alias);
    }
    if (bound->staged) {
        store_adopt_pool(state, bound->rows);
        bound->staged = false;
    }
    if (type->exclusive && !bound->rows->shared) {
        pool_share_index(bound->rows, &state->index);
    }
}

/* Gives whether there was any data under a former name. */
static bool take_over_aliases(hosted_plugin *owner, const wk_component_type *type, pool *rows)
{
    const store *state = owner->generation->store;
    bool found = false;
    for (const char *const *alias = type->aliases; alias && *alias; alias++) {
        const pool *former = store_find_pool(state, *alias);
        if (former) {
            warn_of_bounded(owner->host, type->name, pool_migrate(state->names, former, rows));
            found = true;
        }
    }
    return found;
}

/* Data that is in use under a name cannot also be another component's. */
static bool check_aliases(hosted_plugin *owner, const wk_component_type *type)
{
    for (const char *const *alias = type->aliases; alias && *alias; alias++) {
        if (strcasecmp(*alias, owner->generation->store->identities->name) == 0 ||
            strcasecmp(*alias, type->name) == 0 ||
            registry_find(owner->generation, "component", *alias)) {
            plugin_reject(owner,
                          "the component \"%s\" cannot have the alias \"%s\", which is in use",
                          type->name, *alias);
            return false;
        }
    }
    return true;
}

const wk_entry *components_find(const generation *current, const char *name)
{
    const wk_entry *found = registry_find(current, "component", name);
    const wk_list *entries = registry_entries(current, "component");
    for (uint32_t i = 0; !found && i < entries->count; i++) {
        const wk_entry *entry = pointer_at(entries, i);
        const char *const *alias = ((const wk_component_type *)entry->descriptor)->aliases;
        for (; alias && *alias; alias++) {
            found = strcasecmp(*alias, name) == 0 ? entry : found;
        }
    }
    return found;
}

/* Roles of one template have one table, which is far larger than a few NPCs' rows. */
static pool *create_pool(generation *current, const wk_component_type *type)
{
    uintptr_t place = (uintptr_t)map_get(&current->binding_of_table, (uintptr_t)type->state.fields);
    const binding *earlier = place ? &WK_ITEMS(binding, current->bindings)[place - 1] : NULL;
    const wk_component_type *alike = earlier ? earlier->entry->descriptor : NULL;
    if (alike && memcmp(&alike->state, &type->state, sizeof type->state) == 0) {
        return pool_create_like(earlier->rows, type->name);
    }
    return pool_create(current->store->names, type->name, &type->state);
}

wk_component *components_add(hosted_plugin *owner, const wk_component_type *type)
{
    const wk_entry *entry =
        check_type(owner, type) ? registry_add(owner, "component", type, CLAIM_NEW) : NULL;
    if (!entry || !check_aliases(owner, entry->descriptor)) {
        return NULL;
    }
    type = entry->descriptor;
    generation *current = owner->generation;
    store *state = current->store;
    pool *existing = store_find_pool(state, type->name);
    pool *fresh = create_pool(current, type);
    binding *bound = list_push(&current->bindings, sizeof *bound);
    *bound = (binding){entry, fresh, true};
    bool renamed = take_over_aliases(owner, type, bound->rows);
    bool complete = existing && !renamed && (!type->singleton || existing->rows.count > 0);
    /* Settings are written in start, so each generation needs a copy of its own. */
    if (complete && !existing->unchecked && !pool_holds_settings(existing) &&
        pool_is_like(existing, bound->rows)) {
        pool_destroy(bound->rows);
        *bound = (binding){entry, existing, false};
    } else if (existing) {
        warn_of_bounded(owner->host, type->name, pool_migrate(state->names, existing, bound->rows));
    }
    if (bound->staged && type->state.fields) {
        map_set(&current->binding_of_table, (uintptr_t)type->state.fields,
                (void *)(uintptr_t)current->bindings.count);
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
    map_free(&old->binding_of_table);
}
