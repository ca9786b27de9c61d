#include "type_names.h"

#include "core.h"

#include <ctype.h>
#include <support/words.h>

bool holds_types(const char *registry_name)
{
    return isupper((unsigned char)registry_name[0]);
}

static const char *qualified(generation *current, const wk_plugin *owner, const char *name)
{
    buffer text = {0};
    buffer_format(&text, "%s:%s", owner->name, name);
    const char *kept = arena_string(current->arena, text.bytes);
    buffer_free(&text);
    return kept;
}

static void lose_bare_name(generation *current, wk_entry *entry)
{
    entry->spelling = qualified(current, entry->owner, entry->name);
}

static bool is_shipped(const wk_entry *entry)
{
    return plugin_of(entry->owner)->library->origin == ORIGIN_SHIPPED;
}

/* Its author could not know that a later release would ship a type of that name. */
static bool is_from_older_sdk(const wk_entry *entry)
{
    return plugin_of(entry->owner)->library->sdk_minor < WK_SDK_MINOR;
}

/* Puts `entry` over `under`, which `above` wraps unless that is NULL. */
static void hide(generation *current, registry *kind, wk_entry *above, wk_entry *entry,
                 wk_entry *under)
{
    entry->hidden = under;
    lose_bare_name(current, under);
    if (above) {
        above->hidden = entry;
        lose_bare_name(current, entry);
    } else {
        map_set(&kind->by_name, hash_ignoring_case(entry->name), entry);
    }
}

static void add_rival(generation *current, wk_entry *first, wk_entry *entry)
{
    lose_bare_name(current, first);
    lose_bare_name(current, entry);
    entry->rival = first->rival;
    first->rival = entry;
}

static bool share_name(generation *current, registry *kind, wk_entry *top, wk_entry *entry,
                       claim how)
{
    wk_entry *above = NULL;
    wk_entry *under = top;
    for (; under->wraps; under = (wk_entry *)under->hidden) {
        above = under;
    }
    bool overrides = how == CLAIM_OVERRIDE || (is_shipped(under) && is_from_older_sdk(entry));
    if (how == CLAIM_WRAP) {
        entry->wraps = true;
        hide(current, kind, NULL, entry, top);
    } else if (under->hidden) {
        host_fail(current->host, "the %s \"%s\" is overridden by %s, so %s can only wrap it",
                  kind->name, entry->name, under->owner->name, entry->owner->name);
        return false;
    } else if (overrides) {
        hide(current, kind, above, entry, under);
    } else if (is_shipped(entry) && is_from_older_sdk(under)) {
        hide(current, kind, above, under, entry);
    } else if (is_shipped(entry) || is_shipped(under)) {
        host_fail(current->host,
                  "the %s \"%s\" is registered by both %s and %s; a mod takes a shipped type's "
                  "name with WK_OVERRIDE or WK_WRAP",
                  kind->name, entry->name, under->owner->name, entry->owner->name);
        return false;
    } else {
        add_rival(current, top, entry);
    }
    return true;
}

bool name_type(generation *current, registry *kind, wk_entry *entry, claim how)
{
    uint64_t key = hash_ignoring_case(entry->name);
    uint64_t own_key = hash_ignoring_case(qualified(current, entry->owner, entry->name));
    wk_entry *top = holds_types(kind->name) ? map_get(&kind->by_name, key) : NULL;
    if (map_get(&kind->by_other_name, own_key)) {
        host_fail(current->host, "the %s \"%s\" is registered twice by %s", kind->name, entry->name,
                  entry->owner->name);
        return false;
    }
    if (!top && how != CLAIM_NEW) {
        host_fail(current->host, "there is no type %s \"%s\" to %s: is its plugin in .needs?",
                  kind->name, entry->name, how == CLAIM_WRAP ? "wrap" : "override");
        return false;
    }
    if (top && !share_name(current, kind, top, entry, how)) {
        return false;
    }
    if (!top) {
        map_set(&kind->by_name, key, entry);
    }
    map_set(&kind->by_other_name, own_key, entry);
    return true;
}

wk_status alias_type(hosted_plugin *owner, registry *kind, const char *alias, const char *name)
{
    generation *current = owner->generation;
    wk_entry *entry =
        map_get(&kind->by_other_name, hash_ignoring_case(qualified(current, &owner->public, name)));
    if (!entry) {
        return plugin_reject(owner, "the alias \"%s\" needs its %s \"%s\" to be added first", alias,
                             kind->name, name);
    }
    map_set(&kind->by_other_name, hash_ignoring_case(alias), entry);
    map_set(&kind->by_other_name, hash_ignoring_case(qualified(current, &owner->public, alias)),
            entry);
    return WK_OK;
}
