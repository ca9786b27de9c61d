/* One field as the role format would describe it: its type, what it holds, and its default. */
#include "reader/reader.h"
#include "text.h"
#include "tools/listing.h"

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

void put_words(const listing *all, wk_reply *reply, const char *key, const char *words)
{
    wk_put_list(reply, key);
    for (const char *word = next_choice(all->plugin, all->arena, &words); word;
         word = next_choice(all->plugin, all->arena, &words)) {
        wk_put_string(reply, NULL, word);
    }
    wk_put_end(reply);
}

static const char *default_choice(const listing *all, const wk_field *field)
{
    const char *cursor = field->choices;
    const char *choice = field->fallback_text;
    for (int i = 0; !field->fallback_text && i <= field->fallback; i++) {
        choice = next_choice(all->plugin, all->arena, &cursor);
    }
    return choice;
}

static void put_default_numbers(const listing *all, wk_reply *reply, const wk_field *field)
{
    wk_put_list(reply, "");
    const char *cursor = field->list ? field->fallback_text : NULL;
    for (const char *word = next_choice(all->plugin, all->arena, &cursor); word;
         word = next_choice(all->plugin, all->arena, &cursor)) {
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

static void put_default(const listing *all, wk_reply *reply, const wk_field *field)
{
    const char *text = field->fallback_text;
    bool numeric = field->type == WK_TYPE_NUMBER || field->type == WK_TYPE_INT;
    bool no_offset = field->type == WK_TYPE_VECTOR && field->fallback == 0;
    /* A range whose default is the empty text counts only where it is written. */
    bool no_range = field->type == WK_TYPE_RANGE && text && !*text;
    if ((field->list && !text) || no_offset || no_range) {
        wk_put_string(reply, "", NULL);
    } else if (is_array(field) && (numeric || !field->list)) {
        put_default_numbers(all, reply, field);
    } else if (field->list || field->type == WK_TYPE_CHOICES) {
        put_words(all, reply, "", text);
    } else if (field->type == WK_TYPE_BOOL) {
        wk_put_bool(reply, "", field->fallback != 0);
    } else if (numeric) {
        wk_put_number(reply, "", field->fallback);
    } else {
        wk_put_string(reply, "", field->type == WK_TYPE_CHOICE ? default_choice(all, field) : text);
    }
}

const char *default_json(const listing *all, const wk_field *field)
{
    if (field->required) {
        return NULL;
    }
    wk_field written = written_form(all->plugin, *field);
    wk_reply *reply = wk_reply_create(all->plugin);
    put_default(all, reply, &written);
    /* The reply is an object whose one key is empty; the value is all that is wanted. */
    const char *value = strchr(wk_reply_text(reply), ':') + 1;
    value += strspn(value, " ");
    const char *json =
        copy_text(all->plugin, all->arena, value, (size_t)(strrchr(value, '}') - value));
    wk_reply_destroy(reply);
    return json;
}

const char *payload_type(const wk_field *field)
{
    switch (field->type) {
    case WK_TYPE_BOOL:
        return "boolean";
    case WK_TYPE_INT:
        return "integer";
    case WK_TYPE_NUMBER:
        return "number";
    case WK_TYPE_VECTOR:
        return "vector";
    case WK_TYPE_RANGE:
        return "range";
    case WK_TYPE_ENTITY:
        return "entity";
    case WK_TYPE_RECORD:
        return "object";
    default:
        return "string";
    }
}
