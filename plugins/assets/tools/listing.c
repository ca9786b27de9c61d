#include "tools/listing.h"
#include "reader/reader.h"
#include "text.h"

#include <stdlib.h>
#include <wildkin/server/tool.h>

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
    *type = (listed_type){kind, entry->name, entry->owner->name, .help = descriptor->help};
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

wk_list list_types(wk_plugin *plugin)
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
    return types;
}

void free_types(wk_plugin *plugin, wk_list *types)
{
    for (uint32_t i = 0; i < types->count; i++) {
        wk_list_free(plugin, &WK_ITEMS(listed_type, *types)[i].attributes);
    }
    wk_list_free(plugin, types);
}

wk_field written_form(wk_plugin *plugin, wk_field field)
{
    const wk_link_type *link = field.type == WK_TYPE_LINK ? link_type_of(plugin, &field) : NULL;
    if (link) {
        field.type = link->elements ? WK_TYPE_ELEMENT : link->written_as;
        field.kind = link->elements;
        field.layout = link->config.count ? &link->config : NULL;
        bool chosen = field.type == WK_TYPE_CHOICE || field.type == WK_TYPE_CHOICES;
        field.choices = chosen ? field.choices : NULL;
    }
    return field;
}

static const char *item_type(const wk_field *field)
{
    switch (field->type) {
    case WK_TYPE_BOOL:
        return "Boolean";
    case WK_TYPE_INT:
        return "Integer";
    case WK_TYPE_NUMBER:
    case WK_TYPE_RANGE:
    case WK_TYPE_VECTOR:
        return field->duration ? "TemporalAmount" : "Double";
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        return "String";
    case WK_TYPE_CHOICE:
        return "Flag";
    case WK_TYPE_CHOICES:
        return "FlagSet";
    case WK_TYPE_ASSET:
        return "Asset";
    case WK_TYPE_ELEMENT:
        return "ObjectRef";
    default:
        return "CodecObject";
    }
}

static bool is_array(const wk_field *field)
{
    return (field->list && !field->keyed) || field->type == WK_TYPE_RANGE ||
           field->type == WK_TYPE_VECTOR;
}

const char *format_type(wk_plugin *plugin, const wk_field *field)
{
    wk_field written = written_form(plugin, *field);
    if (field->format_type) {
        return field->format_type;
    }
    if (!is_array(&written)) {
        return item_type(&written);
    }
    if (written.type == WK_TYPE_ASSET) {
        return "AssetArray";
    }
    return written.type == WK_TYPE_CHOICE ? "FlagArray" : "Array";
}

static const char *structure_of(wk_plugin *plugin, const wk_layout *layout)
{
    const wk_entry *entry = NULL;
    for (uint32_t i = 0; layout && (entry = wk_entry_at(plugin, "structure", i)) != NULL; i++) {
        if (((const wk_descriptor *)entry->descriptor)->config.fields == layout->fields) {
            return entry->name;
        }
    }
    return NULL;
}

const char *format_content(wk_plugin *plugin, const wk_field *field)
{
    wk_field written = written_form(plugin, *field);
    if (written.type == WK_TYPE_ASSET || written.type == WK_TYPE_ELEMENT) {
        return written.kind;
    }
    if (written.type == WK_TYPE_RECORD) {
        return structure_of(plugin, written.layout);
    }
    return is_array(&written) && written.type != WK_TYPE_CHOICE ? item_type(&written) : NULL;
}

void put_words(wk_plugin *plugin, wk_reply *reply, const char *key, const char *words)
{
    wk_put_list(reply, key);
    for (const char *word = next_choice(plugin, plugin->arena, &words); word;
         word = next_choice(plugin, plugin->arena, &words)) {
        wk_put_string(reply, NULL, word);
    }
    wk_put_end(reply);
}

static const char *default_choice(wk_plugin *plugin, const wk_field *field)
{
    const char *cursor = field->choices;
    const char *choice = field->fallback_text;
    for (int i = 0; !field->fallback_text && i <= field->fallback; i++) {
        choice = next_choice(plugin, plugin->arena, &cursor);
    }
    return choice;
}

static void put_default_numbers(wk_plugin *plugin, wk_reply *reply, const wk_field *field)
{
    wk_put_list(reply, "");
    const char *cursor = field->list ? field->fallback_text : NULL;
    for (const char *word = next_choice(plugin, plugin->arena, &cursor); word;
         word = next_choice(plugin, plugin->arena, &cursor)) {
        wk_put_json(reply, NULL, word);
    }
    if (!field->list) {
        wk_put_number(reply, NULL, field->fallback);
        wk_put_number(reply, NULL,
                      field->type == WK_TYPE_RANGE ? field->fallback_max : field->fallback);
    }
    if (!field->list && field->type == WK_TYPE_VECTOR) {
        wk_put_number(reply, NULL, field->fallback);
    }
    wk_put_end(reply);
}

static void put_default(wk_plugin *plugin, wk_reply *reply, const wk_field *field)
{
    const char *text = field->fallback_text;
    bool numeric = field->type == WK_TYPE_NUMBER || field->type == WK_TYPE_INT;
    bool no_offset = field->type == WK_TYPE_VECTOR && field->fallback == 0;
    /* A range whose default is the empty text counts only where it is written. */
    bool no_range = field->type == WK_TYPE_RANGE && text && !*text;
    if ((field->list && !text) || no_offset || no_range) {
        wk_put_string(reply, "", NULL);
    } else if (is_array(field) && (numeric || !field->list)) {
        put_default_numbers(plugin, reply, field);
    } else if (field->list || field->type == WK_TYPE_CHOICES) {
        put_words(plugin, reply, "", text);
    } else if (field->type == WK_TYPE_BOOL) {
        wk_put_bool(reply, "", field->fallback != 0);
    } else if (numeric) {
        wk_put_number(reply, "", field->fallback);
    } else {
        wk_put_string(reply, "",
                      field->type == WK_TYPE_CHOICE ? default_choice(plugin, field) : text);
    }
}

const char *default_json(wk_plugin *plugin, const wk_field *field)
{
    if (field->required) {
        return NULL;
    }
    wk_field written = written_form(plugin, *field);
    wk_reply *reply = wk_reply_create(plugin);
    put_default(plugin, reply, &written);
    /* The reply is an object whose one key is empty; the value is all that is wanted. */
    const char *value = strchr(wk_reply_text(reply), ':') + 1;
    value += strspn(value, " ");
    const char *json =
        copy_text(plugin, plugin->arena, value, (size_t)(strrchr(value, '}') - value));
    wk_reply_destroy(reply);
    return json;
}
