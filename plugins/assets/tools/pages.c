/* The registered types for people: as text for a terminal, and as Markdown for the manual. */
#include "text.h"
#include "tools/listing.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <wildkin/assets/reader.h>

enum { BOUNDS_SIZE = 128 };

typedef void print_field_fn(const listing *all, const char *name, const wk_field *field);

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

/* Such as "Array of Double, above 0", or "Flag: Walk, Fly". */
static const char *type_in_words(const listing *all, const wk_field *field)
{
    wk_field written = written_form(all->plugin, *field);
    const char *content = format_content(all->plugin, field);
    char *words = wk_format(all->plugin, all->arena, "%s%s%s", format_type(all->plugin, field),
                            content ? " of " : "", or_nothing(content));
    char bounds[BOUNDS_SIZE] = "";
    if (!wk_check_bounds(all->plugin, field, field->min_bound ? -INFINITY : INFINITY, bounds,
                         sizeof bounds)) {
        return wk_format(all->plugin, all->arena, "%s, %s", words, bounds);
    }
    bool chosen = written.type == WK_TYPE_CHOICE || written.type == WK_TYPE_CHOICES;
    const char *cursor = chosen ? written.choices : NULL;
    const char *joint = ": ";
    for (const char *choice = next_choice(all->plugin, all->arena, &cursor); choice;
         choice = next_choice(all->plugin, all->arena, &cursor), joint = ", ") {
        words = wk_format(all->plugin, all->arena, "%s%s%s", words, joint, choice);
    }
    return words;
}

static const char *default_in_words(const listing *all, const wk_field *field)
{
    const char *json = default_json(all, field);
    if (!json || strcmp(json, "null") == 0) {
        return json ? "none" : "required";
    }
    if (field->type == WK_TYPE_RANGE && field->fallback_max >= FLT_MAX) {
        bool bounded = fabs(field->fallback) < FLT_MAX;
        return bounded ? wk_format(all->plugin, all->arena, "%g and up", field->fallback)
                       : "no limit";
    }
    return field->fallback >= FLT_MAX ? "no limit" : json;
}

static const char *help_in_words(const listing *all, const wk_field *field)
{
    const char *inert =
        field->inert ? wk_format(all->plugin, all->arena, " No effect here: %s", field->inert) : "";
    return wk_format(all->plugin, all->arena, "%s%s%s%s", or_nothing(field->help),
                     field->extension ? " Only in Wildkin." : "", inert,
                     *inert && !has_suffix(inert, ".") ? "." : "");
}

/* The fields of a record follow it, as Outer.Inner. */
static void print_fields(const listing *all, print_field_fn *print, const char *name,
                         const wk_field *field, uint32_t depth)
{
    print(all, name, field);
    wk_field written = written_form(all->plugin, *field);
    bool nested = written.type == WK_TYPE_RECORD && written.layout && depth < MAX_LISTED_DEPTH;
    for (uint32_t i = 0; nested && i < written.layout->count; i++) {
        wk_field inner = wk_field_at(written.layout, i);
        const char *part = written.keyed && i == 0 ? "(key)" : inner.name;
        print_fields(all, print, wk_format(all->plugin, all->arena, "%s.%s", name, part), &inner,
                     depth + 1);
    }
}

static void print_attributes(const listing *all, print_field_fn *print, const listed_type *type,
                             bool common)
{
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        const attribute *each = &WK_ITEMS(attribute, type->attributes)[i];
        if (each->common == common) {
            print_fields(all, print, each->field.name, &each->field, 0);
        }
    }
}

static const char *about_type(const listing *all, const listed_type *type)
{
    const char *text =
        wk_format(all->plugin, all->arena, "%s From the plugin %s.%s", or_nothing(type->help),
                  type->plugin, type->extension ? " Only in Wildkin." : "");
    const wk_asset_kind *asset = type->asset;
    if (asset && asset->folder) {
        text = wk_format(all->plugin, all->arena, "%s Files: Server/%s. When one is missing: %s.",
                         text, asset->folder, asset->fallback ? asset->fallback : "an error");
    }
    if (asset && asset->elements) {
        text = wk_format(all->plugin, all->arena, "%s Each is one of the types under %s.", text,
                         asset->elements);
    }
    return text;
}

static void print_plain_field(const listing *all, const char *name, const wk_field *field)
{
    printf("  %s: %s; %s%s\n      %s\n", name, type_in_words(all, field),
           field->required ? "" : "default ", default_in_words(all, field),
           help_in_words(all, field));
}

static void print_plain_payload(const listing *all, const char *name, const wk_field *field)
{
    (void)all;
    printf("  %s: %s\n      %s\n", name, payload_type(field), or_nothing(field->help));
}

void print_as_text(const listing *all, bool in_full)
{
    for (uint32_t i = 0; i < all->types.count; i++) {
        const listed_type *type = type_at(all, i);
        if (in_full) {
            printf("%s%s %s\n%s\n", i ? "\n" : "", type->kind, type->name, about_type(all, type));
            print_attributes(all, type->is_event ? print_plain_payload : print_plain_field, type,
                             false);
            print_attributes(all, print_plain_field, type, true);
            continue;
        }
        if (i == 0 || strcmp(type->kind, type_at(all, i - 1)->kind) != 0) {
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

static void print_markdown_field(const listing *all, const char *name, const wk_field *field)
{
    printf("| `%s` | ", name);
    print_markdown_text(type_in_words(all, field), " | ");
    print_markdown_text(default_in_words(all, field), " | ");
    print_markdown_text(help_in_words(all, field), " |\n");
}

static void print_markdown_payload(const listing *all, const char *name, const wk_field *field)
{
    (void)all;
    printf("| `%s` | %s | ", name, payload_type(field));
    print_markdown_text(or_nothing(field->help), " |\n");
}

static void print_markdown_table(const listing *all, const listed_type *type, bool common)
{
    bool any = false;
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        any |= WK_ITEMS(attribute, type->attributes)[i].common == common;
    }
    if (any && type->is_event) {
        printf("\n| Field | Type | Meaning |\n|---|---|---|\n");
        print_attributes(all, print_markdown_payload, type, false);
    } else if (any) {
        printf("%s\n| Attribute | Type | Default | Meaning |\n|---|---|---|---|\n",
               common ? "\nEvery type of this kind also takes:\n" : "");
        print_attributes(all, print_markdown_field, type, common);
    }
}

void print_as_markdown(const listing *all)
{
    printf("# Elements\n\nEvery type that a pack can use, and every [event](#event), as\n`wildkin "
           "elements --format markdown` "
           "prints them. In a pack, any number, text or flag may be written as\n`{\"Compute\": "
           "\"...\"}`. A mod finds each event's constant and payload in `<wildkin/events.h>`.\n");
    for (uint32_t i = 0; i < all->types.count; i++) {
        const listed_type *type = type_at(all, i);
        if (i == 0 || strcmp(type->kind, type_at(all, i - 1)->kind) != 0) {
            printf("\n## %s\n", type->kind);
            print_markdown_table(all, type, true);
        }
        printf("\n### %s\n\n", type->name);
        print_markdown_text(about_type(all, type), "\n");
        /* Its table is the longest of all, and Generic's repeats it. */
        if (strcmp(type->kind, ROLE_KIND) != 0 || strcmp(type->name, "Abstract") != 0) {
            print_markdown_table(all, type, false);
        }
    }
}
