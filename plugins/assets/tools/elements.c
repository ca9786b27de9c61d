/* `elements`, the command and the tool, and the registered types as JSON. */
#include "tools/listing.h"
#include "tools/tools.h"

#include <stdio.h>

typedef struct elements_arguments {
    wk_text name;
} elements_arguments;

static const wk_field elements_fields[] = {
    WK_TEXT(elements_arguments, name, "NAME",
            .help = "Only the types of this name or kind, with their attributes."),
};

static void put_bound(wk_reply *reply, wk_bound bound, double value, const char *inclusive,
                      const char *exclusive)
{
    if (bound != WK_UNBOUNDED) {
        wk_put_number(reply, bound == WK_INCLUSIVE ? inclusive : exclusive, value);
    }
}

static void put_text_if(wk_reply *reply, const char *key, const char *text)
{
    if (text) {
        wk_put_string(reply, key, text);
    }
}

static void put_flag_if(wk_reply *reply, const char *key, bool set)
{
    if (set) {
        wk_put_bool(reply, key, true);
    }
}

static void put_attribute(const listing *all, wk_reply *reply, const attribute *each,
                          uint32_t depth)
{
    const wk_field *field = &each->field;
    const char *fallback = default_json(all, field);
    wk_field written = written_form(all->plugin, *field);
    wk_put_object(reply, field->name);
    wk_put_string(reply, "type", format_type(all->plugin, field));
    put_text_if(reply, "of", format_content(all->plugin, field));
    wk_put_json(reply, "default", fallback ? fallback : "null");
    put_flag_if(reply, "required", field->required);
    put_flag_if(reply, "not_empty", field->not_empty);
    put_bound(reply, field->min_bound, field->min, "min", "above");
    put_bound(reply, field->max_bound, field->max, "max", "below");
    if (written.choices && (written.type == WK_TYPE_CHOICE || written.type == WK_TYPE_CHOICES)) {
        put_words(all, reply, "values", written.choices);
    }
    put_text_if(reply, "inert", field->inert);
    put_flag_if(reply, "extension", field->extension);
    wk_put_string(reply, "plugin", each->plugin);
    wk_put_string(reply, "help", field->help);
    if (written.type == WK_TYPE_RECORD && written.layout && depth < MAX_LISTED_DEPTH) {
        wk_put_object(reply, "attributes");
        for (uint32_t i = 0; i < written.layout->count; i++) {
            attribute inner = {wk_field_at(written.layout, i), .plugin = each->plugin};
            put_attribute(all, reply, &inner, depth + 1);
        }
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_types(const listing *all, wk_reply *reply, const char *key, bool assets)
{
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < all->types.count; i++) {
        const listed_type *type = type_at(all, i);
        if ((type->asset != NULL) != assets || type->is_event) {
            continue;
        }
        wk_put_object(reply, NULL);
        wk_put_string(reply, "kind", type->kind);
        wk_put_string(reply, "name", type->name);
        wk_put_string(reply, "plugin", type->plugin);
        wk_put_string(reply, "help", type->help);
        put_flag_if(reply, "extension", type->extension);
        put_text_if(reply, "folder", assets ? type->asset->folder : NULL);
        put_text_if(reply, "fallback", assets ? type->asset->fallback : NULL);
        wk_put_object(reply, "attributes");
        for (uint32_t j = 0; j < type->attributes.count; j++) {
            put_attribute(all, reply, &WK_ITEMS(attribute, type->attributes)[j], 0);
        }
        wk_put_end(reply);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_payload_field(const listing *all, wk_reply *reply, const wk_field *field)
{
    wk_put_object(reply, field->name);
    wk_put_string(reply, "type", payload_type(field));
    if (field->type == WK_TYPE_CHOICE) {
        put_words(all, reply, "values", field->choices);
    }
    wk_put_string(reply, "help", field->help);
    wk_put_end(reply);
}

static void put_events(const listing *all, wk_reply *reply)
{
    wk_put_list(reply, "events");
    for (uint32_t i = 0; i < all->types.count; i++) {
        const listed_type *type = type_at(all, i);
        if (!type->is_event) {
            continue;
        }
        wk_put_object(reply, NULL);
        wk_put_string(reply, "kind", type->kind);
        wk_put_string(reply, "name", type->name);
        wk_put_string(reply, "plugin", type->plugin);
        wk_put_string(reply, "help", type->help);
        wk_put_object(reply, "fields");
        for (uint32_t j = 0; j < type->attributes.count; j++) {
            put_payload_field(all, reply, &WK_ITEMS(attribute, type->attributes)[j].field);
        }
        wk_put_end(reply);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void print_as_json(const listing *all)
{
    wk_reply *reply = wk_reply_create(all->plugin);
    put_types(all, reply, "elements", false);
    put_types(all, reply, "assets", true);
    put_events(all, reply);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static wk_exit run_elements(wk_plugin *plugin, const wk_tool_call *call)
{
    const char *name = wk_spelling(plugin, ((const elements_arguments *)call->arguments)->name);
    listing all = open_listing(plugin);
    list_events(&all);
    bool found = select_types(&all, name);
    if (found && strcmp(call->format, "json") == 0) {
        print_as_json(&all);
    } else if (found && strcmp(call->format, "markdown") == 0) {
        print_as_markdown(&all);
    } else if (found) {
        print_as_text(&all, *name);
    }
    close_listing(&all);
    return found ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

static wk_status answer_elements(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const char *name = wk_spelling(plugin, ((const elements_arguments *)arguments)->name);
    listing all = open_listing(plugin);
    list_events(&all);
    bool found = select_types(&all, name);
    put_types(&all, reply, "elements", false);
    put_events(&all, reply);
    close_listing(&all);
    return found ? WK_OK : WK_FAILED;
}

void add_elements_tool(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "elements", .run = answer_elements, .read_only = true,
                   .help = "Lists the types that packs can use, and the events, with their fields.",
                   .config = WK_LAYOUT(elements_arguments, elements_fields));
    WK_ADD_TOOL(plugin, .name = "elements",
                .help = "Lists the types that packs can use, and the events.",
                .config = WK_LAYOUT(elements_arguments, elements_fields), .run = run_elements,
                .formats = "text|json|markdown");
}
