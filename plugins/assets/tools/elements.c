/* `wildkin elements`: the registered types, for people, for programs and for the manual. */
#include "text.h"
#include "tools/listing.h"
#include "tools/tools.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <wildkin/assets/reader.h>

enum { BOUNDS_SIZE = 128, MAX_RECORD_DEPTH = 4 };

typedef struct elements_arguments {
    wk_text name;
} elements_arguments;

static const wk_field elements_fields[] = {
    WK_TEXT(elements_arguments, name, "NAME",
            .help = "Only the types of this name or kind, with their attributes."),
};

typedef struct selection {
    wk_plugin *plugin;
    const listed_type **types;
    uint32_t count;
} selection;

typedef void print_field_fn(wk_plugin *plugin, const char *name, const wk_field *field);

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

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

static void put_attribute(wk_plugin *plugin, wk_reply *reply, const attribute *each, uint32_t depth)
{
    const wk_field *field = &each->field;
    const char *fallback = default_json(plugin, field);
    wk_field written = written_form(plugin, *field);
    wk_put_object(reply, field->name);
    wk_put_string(reply, "type", format_type(plugin, field));
    put_text_if(reply, "of", format_content(plugin, field));
    wk_put_json(reply, "default", fallback ? fallback : "null");
    put_flag_if(reply, "required", field->required);
    put_flag_if(reply, "not_empty", field->not_empty);
    put_bound(reply, field->min_bound, field->min, "min", "above");
    put_bound(reply, field->max_bound, field->max, "max", "below");
    if (written.choices && (written.type == WK_TYPE_CHOICE || written.type == WK_TYPE_CHOICES)) {
        put_words(plugin, reply, "values", written.choices);
    }
    put_text_if(reply, "inert", field->inert);
    put_flag_if(reply, "extension", field->extension);
    wk_put_string(reply, "plugin", each->plugin);
    wk_put_string(reply, "help", field->help);
    if (written.type == WK_TYPE_RECORD && written.layout && depth < MAX_RECORD_DEPTH) {
        wk_put_object(reply, "attributes");
        for (uint32_t i = 0; i < written.layout->count; i++) {
            attribute inner = {wk_field_at(written.layout, i), .plugin = each->plugin};
            put_attribute(plugin, reply, &inner, depth + 1);
        }
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_types(const selection *chosen, wk_reply *reply, const char *key, bool assets)
{
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < chosen->count; i++) {
        const listed_type *type = chosen->types[i];
        if ((type->asset != NULL) != assets) {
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
            put_attribute(chosen->plugin, reply, &WK_ITEMS(attribute, type->attributes)[j], 0);
        }
        wk_put_end(reply);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void print_as_json(const selection *chosen)
{
    wk_reply *reply = wk_reply_create(chosen->plugin);
    put_types(chosen, reply, "elements", false);
    put_types(chosen, reply, "assets", true);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

/* Such as "Array of Double, above 0", or "Flag: Walk, Fly". */
static const char *type_in_words(wk_plugin *plugin, const wk_field *field)
{
    wk_field written = written_form(plugin, *field);
    const char *content = format_content(plugin, field);
    char *words = wk_format(plugin, plugin->arena, "%s%s%s", format_type(plugin, field),
                            content ? " of " : "", or_nothing(content));
    char bounds[BOUNDS_SIZE] = "";
    if (!wk_check_bounds(plugin, field, field->min_bound ? -INFINITY : INFINITY, bounds,
                         sizeof bounds)) {
        return wk_format(plugin, plugin->arena, "%s, %s", words, bounds);
    }
    bool chosen = written.type == WK_TYPE_CHOICE || written.type == WK_TYPE_CHOICES;
    const char *cursor = chosen ? written.choices : NULL;
    const char *joint = ": ";
    for (const char *choice = next_choice(plugin, plugin->arena, &cursor); choice;
         choice = next_choice(plugin, plugin->arena, &cursor), joint = ", ") {
        words = wk_format(plugin, plugin->arena, "%s%s%s", words, joint, choice);
    }
    return words;
}

static const char *default_in_words(wk_plugin *plugin, const wk_field *field)
{
    const char *json = default_json(plugin, field);
    if (!json || strcmp(json, "null") == 0) {
        return json ? "none" : "required";
    }
    if (field->type == WK_TYPE_RANGE && field->fallback_max >= FLT_MAX) {
        bool bounded = fabs(field->fallback) < FLT_MAX;
        return bounded ? wk_format(plugin, plugin->arena, "%g and up", field->fallback)
                       : "no limit";
    }
    return field->fallback >= FLT_MAX ? "no limit" : json;
}

static const char *help_in_words(wk_plugin *plugin, const wk_field *field)
{
    const char *inert =
        field->inert ? wk_format(plugin, plugin->arena, " No effect here: %s", field->inert) : "";
    return wk_format(plugin, plugin->arena, "%s%s%s%s", or_nothing(field->help),
                     field->extension ? " Only in Wildkin." : "", inert,
                     *inert && !has_suffix(inert, ".") ? "." : "");
}

/* The fields of a record follow it, as Outer.Inner. */
static void print_fields(wk_plugin *plugin, print_field_fn *print, const char *name,
                         const wk_field *field, uint32_t depth)
{
    print(plugin, name, field);
    wk_field written = written_form(plugin, *field);
    bool nested = written.type == WK_TYPE_RECORD && written.layout && depth < MAX_RECORD_DEPTH;
    for (uint32_t i = 0; nested && i < written.layout->count; i++) {
        wk_field inner = wk_field_at(written.layout, i);
        const char *part = written.keyed && i == 0 ? "(key)" : inner.name;
        print_fields(plugin, print, wk_format(plugin, plugin->arena, "%s.%s", name, part), &inner,
                     depth + 1);
    }
}

static void print_attributes(wk_plugin *plugin, print_field_fn *print, const listed_type *type,
                             bool common)
{
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        const attribute *each = &WK_ITEMS(attribute, type->attributes)[i];
        if (each->common == common) {
            print_fields(plugin, print, each->field.name, &each->field, 0);
        }
    }
}

static const char *about_type(wk_plugin *plugin, const listed_type *type)
{
    const char *text =
        wk_format(plugin, plugin->arena, "%s From the plugin %s.%s", or_nothing(type->help),
                  type->plugin, type->extension ? " Only in Wildkin." : "");
    const wk_asset_kind *asset = type->asset;
    if (asset && asset->folder) {
        text = wk_format(plugin, plugin->arena, "%s Files: Server/%s. When one is missing: %s.",
                         text, asset->folder, asset->fallback ? asset->fallback : "an error");
    }
    if (asset && asset->elements) {
        text = wk_format(plugin, plugin->arena, "%s Each is one of the types under %s.", text,
                         asset->elements);
    }
    return text;
}

static void print_plain_field(wk_plugin *plugin, const char *name, const wk_field *field)
{
    printf("  %s: %s; %s%s\n      %s\n", name, type_in_words(plugin, field),
           field->required ? "" : "default ", default_in_words(plugin, field),
           help_in_words(plugin, field));
}

static void print_as_text(const selection *chosen, bool in_full)
{
    for (uint32_t i = 0; i < chosen->count; i++) {
        const listed_type *type = chosen->types[i];
        if (in_full) {
            printf("%s%s %s\n%s\n", i ? "\n" : "", type->kind, type->name,
                   about_type(chosen->plugin, type));
            print_attributes(chosen->plugin, print_plain_field, type, false);
            print_attributes(chosen->plugin, print_plain_field, type, true);
            continue;
        }
        if (i == 0 || strcmp(type->kind, chosen->types[i - 1]->kind) != 0) {
            printf("%s%s\n", i ? "\n" : "", type->kind);
        }
        printf("  %-26s %s%s\n", type->name, or_nothing(type->help),
               type->extension ? " (only in Wildkin)" : "");
    }
}

static void print_markdown_text(const char *text, const char *end)
{
    for (; *text; text++) {
        printf("%s%c", strchr("|*<$\\", *text) ? "\\" : "", *text);
    }
    printf("%s", end);
}

static void print_markdown_field(wk_plugin *plugin, const char *name, const wk_field *field)
{
    printf("| `%s` | ", name);
    print_markdown_text(type_in_words(plugin, field), " | ");
    print_markdown_text(default_in_words(plugin, field), " | ");
    print_markdown_text(help_in_words(plugin, field), " |\n");
}

static void print_markdown_table(wk_plugin *plugin, const listed_type *type, bool common)
{
    bool any = false;
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        any |= WK_ITEMS(attribute, type->attributes)[i].common == common;
    }
    if (any) {
        printf("%s\n| Attribute | Type | Default | Meaning |\n|---|---|---|---|\n",
               common ? "\nEvery type of this kind also takes:\n" : "");
        print_attributes(plugin, print_markdown_field, type, common);
    }
}

static void print_as_markdown(const selection *chosen)
{
    printf("# Elements\n\nEvery type that a pack can use, as `wildkin elements --format markdown` "
           "prints it. Any number, text or\nflag may be written as `{\"Compute\": \"...\"}`.\n");
    for (uint32_t i = 0; i < chosen->count; i++) {
        const listed_type *type = chosen->types[i];
        if (i == 0 || strcmp(type->kind, chosen->types[i - 1]->kind) != 0) {
            printf("\n## %s\n", type->kind);
            print_markdown_table(chosen->plugin, type, true);
        }
        printf("\n### %s\n\n", type->name);
        print_markdown_text(about_type(chosen->plugin, type), "\n");
        /* Its table is the longest of all, and Generic's repeats it. */
        if (strcmp(type->kind, ROLE_KIND) != 0 || strcmp(type->name, "Abstract") != 0) {
            print_markdown_table(chosen->plugin, type, false);
        }
    }
}

static selection select_types(wk_plugin *plugin, const wk_list *types, const char *name)
{
    selection chosen = {.plugin = plugin};
    wk_suggestion near = {.written = name};
    chosen.types = wk_alloc(plugin, plugin->arena, (types->count + 1) * sizeof *chosen.types);
    for (uint32_t i = 0; i < types->count; i++) {
        const listed_type *type = &WK_ITEMS(listed_type, *types)[i];
        if (!*name || same_word(type->name, name) || same_word(type->kind, name)) {
            chosen.types[chosen.count++] = type;
        }
        wk_suggest(plugin, &near, type->name);
        wk_suggest(plugin, &near, type->kind);
    }
    if (*name && chosen.count == 0) {
        wk_fail(plugin, "no type or kind is named \"%s\"%s", name,
                did_you_mean(plugin, plugin->arena, &near));
    }
    return chosen;
}

static wk_exit run_elements(wk_plugin *plugin, const wk_tool_call *call)
{
    const char *name = wk_spelling(plugin, ((const elements_arguments *)call->arguments)->name);
    wk_list types = list_types(plugin);
    selection chosen = select_types(plugin, &types, name);
    bool found = chosen.count > 0 || !*name;
    if (found && strcmp(call->format, "json") == 0) {
        print_as_json(&chosen);
    } else if (found && strcmp(call->format, "markdown") == 0) {
        print_as_markdown(&chosen);
    } else {
        print_as_text(&chosen, *name);
    }
    free_types(plugin, &types);
    return found ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

static wk_status answer_elements(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const char *name = wk_spelling(plugin, ((const elements_arguments *)arguments)->name);
    wk_list types = list_types(plugin);
    selection chosen = select_types(plugin, &types, name);
    put_types(&chosen, reply, "elements", false);
    free_types(plugin, &types);
    return chosen.count > 0 || !*name ? WK_OK : WK_FAILED;
}

void add_elements_tool(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "elements", .run = answer_elements, .read_only = true,
                   .help = "Lists the types that packs can use, with their attributes.",
                   .config = WK_LAYOUT(elements_arguments, elements_fields));
    WK_ADD_TOOL(plugin, .name = "elements", .help = "Lists the types that packs can use.",
                .config = WK_LAYOUT(elements_arguments, elements_fields), .run = run_elements,
                .formats = "text|json|markdown");
}
