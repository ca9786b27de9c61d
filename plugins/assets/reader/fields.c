/* Walks a field table: defaults, lists, records, and the types that others read. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

void begin_reading(wk_assets *service, wk_reader *reader, wk_arena *arena)
{
    wk_thread *thread = wk_this_thread(instance_of(service)->plugin);
    *reader = (wk_reader){.assets = service, .thread = thread, .arena = arena};
}

wk_json *copy_json(wk_reader *reader, const wk_json *value)
{
    wk_json *copy = wk_alloc(plugin_of(reader), reader->arena, sizeof *copy);
    *copy = *value;
    copy->next = NULL;
    return copy;
}

void report_wrong_type(wk_reader *reader, const wk_field *field, const wk_json *value,
                       const char *expected)
{
    wk_problem(reader, WK_ERROR, value, "wrong-type", "%s\"%s\" must be %s, not %s",
               field->list ? "each item of " : "", field->name, expected,
               describe_value(reader, value));
}

void report_unparsed(wk_reader *reader, const wk_json *root)
{
    const assets_instance *self = instance_of(reader->assets);
    const diagnostic *fault =
        file_of(self->plugin, self->library, root->source)->document.diagnostics;
    wk_problem(reader, WK_ERROR, &fault->place, fault->code, "%s", fault->message);
}

static const wk_entry *find_link(wk_plugin *plugin, const wk_field *field)
{
    return field->kind ? wk_find_entry(plugin, "link type", field->kind) : NULL;
}

const wk_link_type *link_type_of(wk_plugin *plugin, const wk_field *field)
{
    const wk_entry *entry = find_link(plugin, field);
    return entry ? entry->descriptor : NULL;
}

static void read_link(wk_reader *reader, const wk_field *field, const wk_json *value, void *member)
{
    const wk_entry *entry = find_link(plugin_of(reader), field);
    const wk_link_type *link = entry ? entry->descriptor : NULL;
    wk_call outer = reader->thread->call;
    if (link && link->value_size > field->size) {
        wk_problem(reader, WK_ERROR, value, "plugin-fault",
                   "the member behind \"%s\" is too small for a %s", field->name, field->kind);
    } else if (link && wk_enter(reader->thread, entry, "read")) {
        link->read(reader, field, value, member);
        wk_leave(reader->thread, outer);
    } else if (value && value->line) {
        wk_problem(reader, WK_WARNING, value, "unknown-attribute",
                   "\"%s\" has no effect, as no running plugin reads a %s", field->name,
                   field->kind ? field->kind : "link without a kind");
    }
}

static void read_record(wk_reader *reader, const wk_field *field, const wk_layout *layout,
                        const wk_json *value, void *record)
{
    if (value->type != WK_JSON_OBJECT) {
        report_wrong_type(reader, field, value, "an object in { }");
        return;
    }
    read_fields(reader, layout, value, record);
    if (!field->partial) {
        check_keys(reader, value, &layout, 1);
    }
}

static void read_single(wk_reader *reader, const wk_field *field, const wk_json *value,
                        void *member)
{
    switch (field->type) {
    case WK_TYPE_RECORD:
        read_record(reader, field, field->layout, value, member);
        break;
    case WK_TYPE_ASSET:
        /* Only a default stands in no file. */
        read_asset_ref(reader, field, value, !value->source, member);
        break;
    case WK_TYPE_ELEMENT:
        *(const wk_element **)member = reader->read_element
                                           ? reader->read_element(reader, field->kind, value)
                                           : read_plain_element(reader, field->kind, value);
        break;
    case WK_TYPE_LINK:
        read_link(reader, field, value, member);
        break;
    default:
        read_plain_value(reader, field, value, member);
    }
}

static uint32_t item_size(wk_plugin *plugin, const wk_field *field)
{
    const wk_link_type *link = NULL;
    switch (field->type) {
    case WK_TYPE_ASSET:
        return sizeof(wk_asset_ref);
    case WK_TYPE_ELEMENT:
        return sizeof(const wk_element *);
    case WK_TYPE_LINK:
        link = link_type_of(plugin, field);
        return link ? link->value_size : 0;
    default:
        return wk_item_size(field);
    }
}

/* A disabled element, or "" among ids, takes no place in a list. */
static bool is_void(const wk_field *field, const void *item)
{
    if (field->type == WK_TYPE_ASSET) {
        const wk_asset_ref *ref = item;
        return !ref->id && !ref->data;
    }
    return field->type == WK_TYPE_ELEMENT && !*(const wk_element *const *)item;
}

static bool is_own_value(const wk_field *field, const wk_json *value)
{
    if (value->type != WK_JSON_OBJECT || json_member(value, "Compute")) {
        return true;
    }
    bool takes_object = field->type >= WK_TYPE_RANGE || field->keyed;
    return takes_object && !json_member(value, field->name);
}

static void read_keyed_item(wk_reader *reader, const wk_field *field, const wk_json *member,
                            char *record)
{
    wk_field first = wk_field_at(field->layout, 0);
    wk_json *key = copy_json(reader, member);
    *key = key_of(key);
    key->type = WK_JSON_STRING;
    key->string = member->key;
    key->child = NULL;
    read_field(reader, &first, key, record + first.offset);

    wk_layout rest = *field->layout;
    rest.fields = (const void *)((const char *)rest.fields + rest.stride);
    rest.count--;
    wk_field second = rest.count == 1 ? wk_field_at(&rest, 0) : (wk_field){0};
    if (rest.count == 1 && is_own_value(&second, member)) {
        read_field(reader, &second, member, record + second.offset);
    } else {
        read_record(reader, field, &rest, member, record);
    }
}

static void read_list(wk_reader *reader, const wk_field *field, const wk_json *value, wk_list *list)
{
    if (field->keyed && value->type != WK_JSON_OBJECT) {
        report_wrong_type(reader, &(wk_field){.name = field->name}, value, "an object in { }");
        return;
    }
    /* One value may stand for a list of one. */
    bool several = field->keyed || value->type == WK_JSON_ARRAY;
    const wk_json *first = several ? value->child : copy_json(reader, value);
    uint32_t count = several ? json_count(value) : 1;
    wk_field item_field = *field;
    item_field.size = item_size(plugin_of(reader), field);
    char *items = wk_alloc(plugin_of(reader), reader->arena, (size_t)count * item_field.size + 1);
    *list = (wk_list){.items = items};
    for (const wk_json *item = first; item && item_field.size; item = item->next) {
        char *place = items + (size_t)list->count * item_field.size;
        if (!field->keyed) {
            read_single(reader, &item_field, item, place);
        } else if (item->type != WK_JSON_NULL && !same_word(item->key, "Comment")) {
            read_keyed_item(reader, field, item, place);
        } else {
            continue;
        }
        list->count += !is_void(field, place);
    }
}

static wk_json *default_item(wk_reader *reader, const wk_field *field, const char *text)
{
    wk_json *item = copy_json(reader, &(wk_json){.type = WK_JSON_STRING, .string = text});
    const char *digits = text + (*text == '-');
    bool numeric = field->type == WK_TYPE_NUMBER || field->type == WK_TYPE_INT;
    if (numeric && scan_decimal(&digits, &item->number)) {
        item->type = WK_JSON_NUMBER;
        item->number *= *text == '-' ? -1 : 1;
    }
    return item;
}

static void set_list_default(wk_reader *reader, const wk_field *field, wk_list *list)
{
    wk_json items = {.type = WK_JSON_ARRAY};
    const wk_json **link = &items.child;
    const char *cursor = field->fallback_text;
    for (const char *word = next_choice(plugin_of(reader), reader->arena, &cursor); word;
         word = next_choice(plugin_of(reader), reader->arena, &cursor)) {
        wk_json *item = default_item(reader, field, word);
        *link = item;
        link = &item->next;
    }
    if (items.child && !field->keyed) {
        read_list(reader, field, &items, list);
    }
}

static void set_default(wk_reader *reader, const wk_field *field, void *member)
{
    const char *text = field->fallback_text;
    if (field->list || field->keyed) {
        set_list_default(reader, field, member);
    } else if (field->type == WK_TYPE_RECORD) {
        for (uint32_t i = 0; i < field->layout->count; i++) {
            wk_field inner = wk_field_at(field->layout, i);
            set_default(reader, &inner, (char *)member + inner.offset);
        }
    } else if (field->type == WK_TYPE_LINK) {
        wk_json *fallback = text ? default_item(reader, field, text) : NULL;
        if (fallback && reader->object) {
            fallback->source = reader->object->source;
            fallback->line = reader->object->line;
            fallback->column = reader->object->column;
        }
        read_link(reader, field, fallback, member);
    } else if (field->type == WK_TYPE_ASSET && text) {
        read_single(reader, field, default_item(reader, field, text), member);
    } else {
        set_plain_default(reader, field, member);
    }
}

static bool is_empty(const wk_json *value)
{
    if (value->type == WK_JSON_STRING) {
        return !*value->string;
    }
    return value->type == WK_JSON_ARRAY && !value->child;
}

static void report_missing(wk_reader *reader, const wk_field *field)
{
    const wk_json *type = json_member(reader->object, "Type");
    bool named = type && type->type == WK_JSON_STRING;
    wk_problem(reader, WK_ERROR, NULL, "missing-attribute", "%s needs \"%s\"%s%s",
               named ? type->string : "this object", field->name, field->help ? ": " : "",
               field->help ? field->help : "");
}

void read_field(wk_reader *reader, const wk_field *field, const wk_json *value, void *member)
{
    bool written = value && value->type != WK_JSON_NULL;
    if (written && field->extension) {
        wk_json key = key_of(value);
        wk_problem(reader, WK_INFO, &key, "not-portable", "only Wildkin has the attribute \"%s\"",
                   field->name);
    }
    const wk_json *final = written ? compute_value(reader, value) : NULL;
    if (reader->observe) {
        reader->observe(reader, field, final);
    }
    bool was_in_placeholder = reader->in_placeholder;
    reader->in_placeholder = reader->has_placeholders && final && final != value;
    if (final && reader->assets->checking) {
        judge_shape(reader, field, value, final);
    }
    if (!final && !written && field->required) {
        report_missing(reader, field);
    } else if (!final) {
        set_default(reader, field, member);
    } else if (field->not_empty && is_empty(final)) {
        wk_problem(reader, WK_ERROR, final, "empty-value", "\"%s\" must not be empty", field->name);
    } else if (field->list || field->keyed) {
        read_list(reader, field, final, member);
    } else {
        read_single(reader, field, final, member);
    }
    reader->in_placeholder = was_in_placeholder;
}

const wk_json *member_for_field(wk_reader *reader, const wk_json *object, const wk_field *field)
{
    const wk_json *member = json_member(object, field->name);
    if (member || !field->aliases || !object || object->type != WK_JSON_OBJECT) {
        return member;
    }
    member = object->child;
    while (member && wk_find_choice(plugin_of(reader), field->aliases, member->key) < 0) {
        member = member->next;
    }
    return member;
}

void read_fields(wk_reader *reader, const wk_layout *layout, const wk_json *object, void *record)
{
    const wk_json *outer = reader->object;
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        reader->object = object ? object : outer;
        read_field(reader, &field, member_for_field(reader, object, &field),
                   (char *)record + field.offset);
    }
    reader->object = outer;
}
