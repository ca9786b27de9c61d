#include "registry.h"

#include "core.h"

#include <strings.h>
#include <support/words.h>

/* Every copy is this large, so a reader may look at members that the writer's SDK lacked. */
enum { DESCRIPTOR_ROOM = 512 };

static registry *find_registry(const generation *current, const char *name)
{
    for (uint32_t i = 0; i < current->registries.count; i++) {
        registry *candidate = pointer_at(&current->registries, i);
        if (strcmp(candidate->name, name) == 0) {
            return candidate;
        }
    }
    return NULL;
}

static registry *find_or_add_registry(generation *current, const char *name)
{
    registry *found = find_registry(current, name);
    if (!found) {
        found = arena_alloc(current->arena, sizeof *found);
        found->name = arena_string(current->arena, name);
        pointers_push(&current->registries, found);
    }
    return found;
}

const wk_entry *registry_find(const generation *current, const char *registry_name,
                              const char *name)
{
    const registry *found = find_registry(current, registry_name);
    return found && name ? map_get(&found->by_name, hash_ignoring_case(name)) : NULL;
}

const wk_list *registry_entries(const generation *current, const char *registry_name)
{
    static const wk_list none = {0};
    const registry *found = find_registry(current, registry_name);
    return found ? &found->entries : &none;
}

/* In these the name is a subject, which many may share. */
static bool allows_repeats(const char *registry_name)
{
    return find_choice("input|listener|reporter|watch", registry_name) >= 0;
}

static wk_entry *insert(generation *current, const wk_entry *model)
{
    registry *target = find_or_add_registry(current, model->registry);
    uint64_t key = hash_ignoring_case(model->name);
    const wk_entry *taken = map_get(&target->by_name, key);
    if (taken && !allows_repeats(target->name)) {
        host_fail(current->host, "the %s \"%s\" is registered by both %s and %s", target->name,
                  model->name, taken->owner->name, model->owner->name);
        return NULL;
    }
    wk_entry *entry = arena_alloc(current->arena, sizeof *entry);
    *entry = *model;
    entry->index = target->entries.count;
    pointers_push(&target->entries, entry);
    map_set(&target->by_name, key, entry);
    return entry;
}

static const wk_descriptor *copy_descriptor(hosted_plugin *owner, const char *registry_name,
                                            const wk_descriptor *given)
{
    if (given->size < sizeof *given || given->size > DESCRIPTOR_ROOM || !given->name ||
        !*given->name) {
        plugin_reject(owner, "a %s needs a name, and its descriptor's size", registry_name);
        return NULL;
    }
    buffer problem = {0};
    if (!layout_check(&given->config, LAYOUT_OF_CONFIG, &problem)) {
        plugin_reject(owner, "the %s \"%s\": %s", registry_name, given->name, problem.bytes);
        buffer_free(&problem);
        return NULL;
    }
    wk_descriptor *copy = arena_alloc(owner->public.arena, DESCRIPTOR_ROOM);
    memcpy(copy, given, given->size);
    copy->name = arena_string(owner->public.arena, given->name);
    return copy;
}

const wk_entry *registry_add(hosted_plugin *owner, const char *registry_name,
                             const void *descriptor)
{
    const wk_descriptor *copy = copy_descriptor(owner, registry_name, descriptor);
    if (!copy) {
        return NULL;
    }
    wk_entry *model = arena_alloc(owner->public.arena, sizeof *model);
    model->owner = &owner->public;
    model->registry = arena_string(owner->public.arena, registry_name);
    model->name = copy->name;
    model->descriptor = copy;
    const wk_entry *entry = insert(owner->generation, model);
    if (!entry) {
        owner->rejected = true;
        return NULL;
    }
    pointers_push(&owner->entries, model);
    return entry;
}

wk_status registry_carry_over(generation *next, hosted_plugin *resident)
{
    for (uint32_t i = 0; i < resident->entries.count; i++) {
        if (!insert(next, pointer_at(&resident->entries, i))) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}

void registries_free(generation *old)
{
    for (uint32_t i = 0; i < old->registries.count; i++) {
        registry *each = pointer_at(&old->registries, i);
        list_free(&each->entries);
        map_free(&each->by_name);
    }
    list_free(&old->registries);
}
