/* Gathers the types that are registered, each with all the attributes that it takes. */
#include "tools/listing.h"
#include "text.h"

#include <stdlib.h>
#include <wildkin/assets/reader.h>
#include <wildkin/tick.h>

/* The keys of role files that are read before any table is: see the `instruction` plugin. */
static const wk_field variant_keys[] = {
    {"Reference", WK_TYPE_ASSET, .kind = ROLE_KIND, .required = true,
     .help = "The role or template that this one varies."},
    {"Modify", WK_TYPE_RECORD, .help = "New values for the parameters of that role."},
    {"Parameters", WK_TYPE_RECORD, .help = "Values for this file's own Modify to compute from."},
};
static const wk_layout variant_layout = WK_LAYOUT(char, variant_keys);

static bool has_attribute(const listed_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        if (same_word(WK_ITEMS(attribute, type->attributes)[i].field.name, name)) {
            return true;
        }
    }
    return false;
}

static void add_attributes(wk_plugin *plugin, listed_type *type, const wk_layout *layout,
                           const char *owner, bool common)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (!has_attribute(type, field.name)) {
            attribute *added = wk_list_push(plugin, &type->attributes, sizeof *added);
            *added = (attribute){field, owner, common};
        }
    }
}

static listed_type *add_type(wk_plugin *plugin, wk_list *types, const char *kind,
                             const wk_entry *entry)
{
    const wk_descriptor *descriptor = entry->descriptor;
    listed_type *type = wk_list_push(plugin, types, sizeof *type);
    *type = (listed_type){kind, entry->spelling, entry->owner->name, .help = descriptor->help};
    add_attributes(plugin, type, &descriptor->config, type->plugin, false);
    return type;
}

static void add_elements(wk_plugin *plugin, wk_list *types, const wk_entry *kind)
{
    const wk_layout *common = &((const wk_element_kind *)kind->descriptor)->config;
    const wk_entry *entry = NULL;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, kind->name, i)) != NULL; i++) {
        listed_type *type = add_type(plugin, types, kind->name, entry);
        type->extension = ((const wk_element_type *)entry->descriptor)->extension;
        for (const wk_entry *over = entry; over->wraps; over = over->hidden) {
            const wk_descriptor *beneath = over->hidden->descriptor;
            add_attributes(plugin, type, &beneath->config, over->hidden->owner->name, false);
        }
        add_attributes(plugin, type, common, kind->owner->name, true);
    }
}

static listed_type *add_role_type(wk_plugin *plugin, wk_list *types, const char *name,
                                  const char *help)
{
    listed_type *type = wk_list_push(plugin, types, sizeof *type);
    const char *owner = wk_entry_at(plugin, "role keys", 0)->owner->name;
    *type = (listed_type){ROLE_KIND, name, owner, .help = help};
    return type;
}

static void add_role_keys(wk_plugin *plugin, listed_type *type)
{
    const wk_entry *keys = NULL;
    for (uint32_t i = 0; (keys = wk_entry_at(plugin, "role keys", i)) != NULL; i++) {
        const wk_element_type *descriptor = keys->descriptor;
        uint32_t first = type->attributes.count;
        add_attributes(plugin, type, &descriptor->config, keys->owner->name, false);
        for (uint32_t j = first; j < type->attributes.count; j++) {
            WK_ITEMS(attribute, type->attributes)[j].field.extension |= descriptor->extension;
        }
    }
}

static void add_roles(wk_plugin *plugin, wk_list *types)
{
    if (!wk_entry_at(plugin, "role keys", 0)) {
        return;
    }
    add_role_keys(plugin, add_role_type(plugin, types, "Generic", "A role that can be spawned."));
    add_role_keys(plugin, add_role_type(plugin, types, "Abstract",
                                        "A template: like Generic, but only for variants to use."));
    listed_type *variant =
        add_role_type(plugin, types, "Variant", "Another role, with other parameter values.");
    add_attributes(plugin, variant, &variant_layout, variant->plugin, false);
}

static int by_kind_and_name(const void *first, const void *second)
{
    const listed_type *a = first;
    const listed_type *b = second;
    int order = (a->asset != NULL) - (b->asset != NULL);
    order = order ? order : compare_words(a->kind, b->kind);
    return order ? order : compare_words(a->name, b->name);
}

listing open_listing(wk_plugin *plugin)
{
    wk_list types = {0};
    const wk_entry *entry = NULL;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "element kind", i)) != NULL; i++) {
        add_elements(plugin, &types, entry);
    }
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "structure", i)) != NULL; i++) {
        add_type(plugin, &types, entry->name, entry);
    }
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "asset kind", i)) != NULL; i++) {
        add_type(plugin, &types, ASSET_KIND, entry)->asset = entry->descriptor;
    }
    add_roles(plugin, &types);
    if (types.count) {
        qsort(types.items, types.count, sizeof(listed_type), by_kind_and_name);
    }
    return (listing){plugin, wk_arena_create(plugin), types};
}

void list_events(listing *all)
{
    uint32_t first = all->types.count;
    const wk_entry *entry = NULL;
    for (uint32_t i = 0; (entry = wk_entry_at(all->plugin, "event", i)) != NULL; i++) {
        if (!((const wk_event_type *)entry->descriptor)->internal) {
            add_type(all->plugin, &all->types, EVENT_KIND, entry)->is_event = true;
        }
    }
    if (all->types.count > first) {
        qsort(WK_ITEMS(listed_type, all->types) + first, all->types.count - first,
              sizeof(listed_type), by_kind_and_name);
    }
}

bool select_types(listing *all, const char *name)
{
    listed_type *types = all->types.items;
    wk_suggestion near = {.written = name};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->types.count; i++) {
        wk_suggest(all->plugin, &near, types[i].name);
        wk_suggest(all->plugin, &near, types[i].kind);
        if (!*name || same_word(types[i].name, name) || same_word(types[i].kind, name)) {
            types[kept++] = types[i];
        } else {
            wk_list_free(all->plugin, &types[i].attributes);
        }
    }
    all->types.count = kept;
    if (*name && kept == 0) {
        wk_fail(all->plugin, "no type or kind is named \"%s\"%s", name,
                did_you_mean(all->plugin, all->arena, &near));
        return false;
    }
    return true;
}

void close_listing(listing *all)
{
    for (uint32_t i = 0; i < all->types.count; i++) {
        wk_list_free(all->plugin, &WK_ITEMS(listed_type, all->types)[i].attributes);
    }
    wk_list_free(all->plugin, &all->types);
    wk_arena_destroy(all->plugin, all->arena);
}
