#include "registry.h"

#include "core.h"
#include "type_names.h"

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
    if (!found || !name) {
        return NULL;
    }
    uint64_t key = hash_ignoring_case(name);
    const wk_entry *entry = map_get(&found->by_name, key);
    return entry ? entry : map_get(&found->by_other_name, key);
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

/* A registration, which a resident's takes from one generation to the next. */
typedef struct registration {
    wk_entry entry;
    claim claim;
} registration;

static bool take_name(generation *current, registry *target, wk_entry *entry)
{
    uint64_t key = hash_ignoring_case(entry->name);
    const wk_entry *taken = map_get(&target->by_name, key);
    if (taken && !allows_repeats(target->name)) {
        host_fail(current->host, "the %s \"%s\" is registered by both %s and %s", target->name,
                  entry->name, taken->owner->name, entry->owner->name);
        return false;
    }
    map_set(&target->by_name, key, entry);
    return true;
}

static wk_entry *insert(generation *current, const registration *model)
{
    registry *target = find_or_add_registry(current, model->entry.registry);
    wk_entry *entry = arena_alloc(current->arena, sizeof *entry);
    *entry = model->entry;
    entry->index = target->entries.count;
    bool is_type = holds_types(target->name) || model->claim != CLAIM_NEW;
    if (is_type ? !name_type(current, target, entry, model->claim)
                : !take_name(current, target, entry)) {
        return NULL;
    }
    pointers_push(&target->entries, entry);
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
                             const void *descriptor, claim how)
{
    const wk_descriptor *copy = copy_descriptor(owner, registry_name, descriptor);
    if (!copy) {
        return NULL;
    }
    registration *model = arena_alloc(owner->public.arena, sizeof *model);
    model->claim = how;
    model->entry = (wk_entry){.owner = &owner->public,
                              .registry = arena_string(owner->public.arena, registry_name),
                              .name = copy->name,
                              .descriptor = copy,
                              .spelling = copy->name};
    const wk_entry *entry = insert(owner->generation, model);
    if (!entry) {
        owner->rejected = true;
        return NULL;
    }
    pointers_push(&owner->entries, model);
    return entry;
}

wk_status registry_add_alias(hosted_plugin *owner, const char *kind, const char *alias,
                             const char *name)
{
    return alias_type(owner, find_or_add_registry(owner->generation, kind), alias, name);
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
        map_free(&each->by_other_name);
    }
    list_free(&old->registries);
}
