/* Hover: what an attribute, type, parameter or id means, and the value that it comes to. */
#include "symbols.h"

#include <math.h>
#include <support/json.h>
#include <wildkin/assets/reader.h>

/* A pack's words stay words. */
static void add_prose(buffer *text, const char *words)
{
    for (; *words; words++) {
        buffer_format(text, "%s%c", strchr("\\[]<>!*", *words) ? "\\" : "", *words);
    }
}

static void add_paragraph(buffer *text, const char *words)
{
    if (words && *words) {
        buffer_add(text, text->length ? "\n\n" : "");
        add_prose(text, words);
    }
}

static void add_fact(buffer *text, const char *label, const char *value)
{
    buffer_format(text, "%s%s%s`", text->length ? "\n\n" : "", label, *label ? ": " : "");
    for (; *value; value++) {
        buffer_format(text, "%c", strchr("`\r\n", *value) ? ' ' : *value);
    }
    buffer_add(text, "`");
}

static const char *default_of(wk_arena *arena, const wk_field *field)
{
    if (field->required || field->list || field->fallback_text || fabs(field->fallback) > 1e15) {
        return field->fallback_text && *field->fallback_text ? field->fallback_text : NULL;
    }
    switch (field->type) {
    case WK_TYPE_BOOL:
        return field->fallback != 0 ? "true" : "false";
    case WK_TYPE_INT:
    case WK_TYPE_NUMBER:
        return arena_format(arena, "%g", field->fallback);
    case WK_TYPE_RANGE:
        return arena_format(arena, "[%g, %g]", field->fallback, field->fallback_max);
    default:
        return NULL;
    }
}

static void describe_field(const request *asked, buffer *text, const wk_field *field)
{
    char bounds[128] = "";
    add_fact(text, "", field->name);
    buffer_add(text, field->required ? ", required" : "");
    buffer_add(text, field->extension ? ", only in Wildkin" : "");
    add_paragraph(text, field->help);
    if (field->inert) {
        add_paragraph(
            text, arena_format(asked->arena, "Wildkin does not simulate it: %s.", field->inert));
    }
    if (default_of(asked->arena, field)) {
        add_fact(text, "Default", default_of(asked->arena, field));
    }
    if (field->min_bound || field->max_bound) {
        wk_check_bounds(asked->world->plugin, field, field->min_bound ? -INFINITY : INFINITY,
                        bounds, sizeof bounds);
        add_fact(text, "Allowed", bounds);
    } else if (field->type == WK_TYPE_CHOICE || field->type == WK_TYPE_CHOICES) {
        add_fact(text, "Allowed", field->choices);
    }
}

/* The member as the reader of packs takes it; NULL if it is not whole yet. */
static const wk_json *as_json(const parsed_file *file, const syntax *member)
{
    size_t marks = member->type >= SYNTAX_STRING;
    span range = member->value.inner;
    if (member->type == SYNTAX_MISSING || !member->value.closed) {
        return NULL;
    }
    const char *text =
        arena_format(file->arena, "{\"value\": %.*s}", (int)(range.end - range.start + 2 * marks),
                     file->text + range.start - marks);
    return member_named(wk_parse_json(file->world->assets, file->arena, text, strlen(text)),
                        "value");
}

/* The value with its file's own parameters, as JSON; NULL if it has none, or is no plain value. */
static const char *resolve(const parsed_file *file, const syntax *member)
{
    const wk_json *value = member ? as_json(file, member) : NULL;
    const syntax *parameters = parameters_around(member);
    if (!value) {
        return NULL;
    }
    wk_reader reader;
    wk_reader_begin(file->world->assets, &reader, file->arena);
    reader.object = value;
    reader.scope =
        wk_open_scope(&reader, parameters ? as_json(file, parameters) : NULL, NULL, NULL, 0);
    value = wk_compute(&reader, value);
    bool is_plain =
        value && value->type != WK_JSON_OBJECT && !(value->child && value->child->child);
    return is_plain ? json_text(file->arena, value) : NULL;
}

static void add_resolved(buffer *text, const char *label, const parsed_file *file,
                         const syntax *member)
{
    const char *value = resolve(file, member);
    if (value) {
        add_fact(text, label, value);
    }
}

static void describe_parameter(const request *asked, buffer *text, const symbol *found)
{
    parsed_file file = file_of_request(asked);
    const syntax *node = asked->at.node;
    bool is_set_here = has_key(node->parent, "Modify") && asked->at.on_key;
    add_fact(text, "", found->name);
    buffer_add(text, ", a parameter of ");
    add_prose(text, id_of_file(&found->owner));
    add_paragraph(text, syntax_text(found->declaration, "Description"));
    add_resolved(text, is_set_here ? "Default" : "Value", &found->owner,
                 syntax_member(found->declaration, "Value"));
    if (is_set_here) {
        add_resolved(text, "Value", &file, node);
    } else if (has_key(node, "Compute") && strcmp(node->value.text, found->name) != 0) {
        add_resolved(text, "The expression gives", &file, node->parent);
    }
}

static void describe_asset(buffer *text, const symbol *found)
{
    const wk_descriptor *kind = found->owner.kind->descriptor;
    add_fact(text, kind->name, found->name);
    add_paragraph(text, syntax_text(found->owner.root, "$Comment"));
    add_paragraph(text, kind->help);
    add_fact(text, "File", found->owner.path);
}

static void describe_attribute(const request *asked, buffer *text)
{
    parsed_file file = file_of_request(asked);
    const syntax *node = asked->at.node;
    node = has_key(node, "Compute") ? node->parent : node;
    wk_field field = field_of(&file, node);
    const wk_entry *type =
        is_link(&field, TYPE_KIND) && !asked->at.on_key
            ? wk_find_entry(file.world->plugin, field.format_type, node->value.text)
            : NULL;
    if (type) {
        const wk_element_type *about = type->descriptor;
        add_fact(text, type->registry, type->name);
        buffer_add(text, about->extension ? ", only in Wildkin" : "");
        add_paragraph(text, about->help);
    } else if (field.name) {
        describe_field(asked, text, &field);
        add_resolved(text, "Value", &file, node);
    }
}

void answer_hover(const request *asked, wk_reply *reply)
{
    const token *word = asked->at.on_key ? &asked->at.node->key : &asked->at.node->value;
    symbol found = symbol_at(asked);
    buffer text = {0};
    if (found.kind == SYMBOL_PARAMETER) {
        describe_parameter(asked, &text, &found);
    } else if (found.kind == SYMBOL_ASSET) {
        describe_asset(&text, &found);
    } else if (*word->text) {
        describe_attribute(asked, &text);
    }
    if (text.length == 0) {
        wk_put_json(reply, "result", "null");
        return;
    }
    wk_put_object(reply, "result");
    put_range(reply, "range", asked->text, found.kind ? found.mention : word->inner);
    wk_put_object(reply, "contents");
    wk_put_string(reply, "kind", "markdown");
    wk_put_string(reply, "value", buffer_text(&text));
    buffer_free(&text);
}
