#include <support/usage.h>

#include <ctype.h>
#include <wildkin/command.h>

static void add_upper_case(buffer *text, const char *word)
{
    for (; *word; word++) {
        buffer_format(text, "%c", toupper((unsigned char)*word));
    }
}

static const char *keyword_placeholder(const wk_field *field)
{
    switch (field->type) {
    case WK_TYPE_INT:
        return "N";
    case WK_TYPE_NUMBER:
        return "NUMBER";
    case WK_TYPE_ENTITY:
        return "WHO";
    default:
        return field->path ? "PATH" : "NAME";
    }
}

static void add_placeholder(buffer *text, const wk_field *field)
{
    if (field->kind) {
        buffer_add(text, field->kind);
    } else if (field->type == WK_TYPE_VECTOR) {
        buffer_add(text, "X Y Z");
    } else if (field->type == WK_TYPE_CHOICE) {
        buffer_add(text, field->choices);
    } else if (field->type == WK_TYPE_BOOL) {
        buffer_add(text, "true|false");
    } else {
        add_upper_case(text, field->keyword ? keyword_placeholder(field) : field->name);
    }
}

void describe_argument(buffer *usage, const wk_field *field, argument_style style)
{
    if (field->keyword) {
        buffer_format(usage, "%s%s%s", style == STYLE_TOOL ? "--" : "", field->name,
                      is_switch(field) ? "" : " ");
    }
    if (!is_switch(field)) {
        add_placeholder(usage, field);
    }
    if (field->list && !field->keyword) {
        buffer_add(usage, "...");
    }
}

void describe_arguments(buffer *usage, const wk_layout *layout, argument_style style)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        buffer_add(usage, field.required ? " " : " [");
        describe_argument(usage, &field, style);
        buffer_add(usage, field.required ? "" : "]");
    }
}

void describe_selector(buffer *usage, const wk_entry *entry)
{
    const wk_selector *selector = entry->descriptor;
    buffer_format(usage, "@%s", entry->name);
    size_t start = usage->length;
    describe_arguments(usage, &selector->config, STYLE_COMMAND);
    for (size_t i = start; i < usage->length; i++) {
        if (usage->bytes[i] == ' ') {
            usage->bytes[i] = i == start ? ':' : ',';
        }
    }
}
