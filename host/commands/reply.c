#include "reply.h"

#include "table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/escape.h>
#include <support/words.h>
#include <wildkin/store.h>

static json_writer *writer_of(wk_reply *reply)
{
    return (json_writer *)reply;
}

/* The text stays valid JSON even when a plugin gives a key in a list, or none in an object. */
static buffer *begin_value(wk_reply *reply, const char *key)
{
    json_writer *writer = writer_of(reply);
    if (writer->needs_comma) {
        buffer_add(&writer->text, ",");
    }
    writer->needs_comma = true;
    if (writer->closers.length > 0 && writer->closers.bytes[writer->closers.length - 1] == '}') {
        append_json_string(&writer->text, key ? key : "");
        buffer_add(&writer->text, ":");
    }
    return &writer->text;
}

void reply_open(wk_reply *reply, const char *key, bool is_list)
{
    buffer_add(begin_value(reply, key), is_list ? "[" : "{");
    buffer_add(&writer_of(reply)->closers, is_list ? "]" : "}");
    writer_of(reply)->needs_comma = false;
}

static void close_down_to(json_writer *writer, size_t depth)
{
    while (writer->closers.length > depth) {
        size_t last = writer->closers.length - 1;
        buffer_append(&writer->text, &writer->closers.bytes[last], 1);
        buffer_truncate(&writer->closers, last);
        writer->needs_comma = true;
    }
}

void reply_close(wk_reply *reply)
{
    json_writer *writer = writer_of(reply);
    if (writer->closers.length > 1) {
        close_down_to(writer, writer->closers.length - 1);
    }
}

/* So that one `list` of a great crowd does not hold its memory for good. */
enum { LARGEST_TEXT_KEPT = 1 << 20 };

wk_reply *reply_begin(json_writer *writer, const names *table)
{
    writer->public.host = &host_table;
    writer->names = table;
    writer->needs_comma = false;
    if (writer->text.capacity > LARGEST_TEXT_KEPT) {
        buffer_free(&writer->text);
    }
    buffer_truncate(&writer->text, 0);
    buffer_truncate(&writer->closers, 0);
    reply_open(&writer->public, NULL, false);
    return &writer->public;
}

const char *reply_text(wk_reply *reply)
{
    close_down_to(writer_of(reply), 0);
    return buffer_text(&writer_of(reply)->text);
}

reply_mark reply_get_mark(const wk_reply *reply)
{
    const json_writer *writer = (const json_writer *)reply;
    return (reply_mark){writer->text.length, writer->closers.length, writer->needs_comma};
}

void reply_rewind(wk_reply *reply, reply_mark mark)
{
    json_writer *writer = (json_writer *)reply;
    buffer_truncate(&writer->text, mark.length);
    buffer_truncate(&writer->closers, mark.depth);
    writer->needs_comma = mark.needs_comma;
}

const char *reply_since(wk_reply *reply, reply_mark mark)
{
    close_down_to(writer_of(reply), mark.depth);
    return buffer_text(&writer_of(reply)->text) + mark.length;
}

void reply_continue(wk_reply *reply, const char *text, size_t size)
{
    buffer_append(&writer_of(reply)->text, text, size);
    writer_of(reply)->needs_comma = true;
}

void reply_free(json_writer *writer)
{
    buffer_free(&writer->text);
    buffer_free(&writer->closers);
}

void reply_put_json(wk_reply *reply, const char *key, const char *json)
{
    buffer_add(begin_value(reply, key), json);
}

void reply_put_string(wk_reply *reply, const char *key, const char *text)
{
    if (text) {
        append_json_string(begin_value(reply, key), text);
    } else {
        reply_put_json(reply, key, "null");
    }
}

/* As few digits as read back to the same value. */
static void put_real(wk_reply *reply, const char *key, double value, bool single)
{
    if (fabs(value) < (single ? 1e7 : 1e15) && value == (double)(int64_t)value) {
        buffer_format(begin_value(reply, key), "%lld", (long long)value);
        return;
    }
    char digits[32] = "null";
    for (int precision = single ? 7 : 15; isfinite(value) && precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value + 0.0);
        double read_back = strtod(digits, NULL);
        if (single ? (float)read_back == (float)value : read_back == value) {
            break;
        }
    }
    reply_put_json(reply, key, digits);
}

static void put_reals(wk_reply *reply, const char *key, const double *values, size_t count)
{
    reply_open(reply, key, true);
    for (size_t i = 0; i < count; i++) {
        put_real(reply, NULL, values[i], false);
    }
    reply_close(reply);
}

static void put_choice(wk_reply *reply, const char *key, const char *choices, int32_t index)
{
    char word[CHOICE_SIZE];
    reply_put_string(reply, key, choice_at(choices, index, word, sizeof word) ? word : NULL);
}

static void put_choices(wk_reply *reply, const char *key, const char *choices, uint32_t bits)
{
    reply_open(reply, key, true);
    for (int32_t bit = 0; bit < 32; bit++) {
        if (bits >> bit & 1) {
            put_choice(reply, NULL, choices, bit);
        }
    }
    reply_close(reply);
}

static void put_entity(wk_reply *reply, const char *key, wk_entity entity)
{
    if (wk_entity_number(entity) == 0) {
        reply_put_json(reply, key, "null");
    } else {
        buffer_format(begin_value(reply, key), "\"%llu\"", wk_entity_number(entity));
    }
}

static void put_bytes(wk_reply *reply, const char *key, const unsigned char *bytes, size_t size)
{
    buffer *text = begin_value(reply, key);
    buffer_add(text, "\"");
    for (size_t i = 0; i < size; i++) {
        buffer_format(text, "%02x", bytes[i]);
    }
    buffer_add(text, "\"");
}

static void put_list(wk_reply *reply, const char *key, const wk_field *field, const wk_list *list)
{
    wk_field item = item_of(field);
    reply_open(reply, key, true);
    for (size_t i = 0; i < list->count; i++) {
        reply_put_field(reply, NULL, &item, (const char *)list->items + i * item.size);
    }
    reply_close(reply);
}

void reply_put_field(wk_reply *reply, const char *key, const wk_field *field, const void *value)
{
    if (field->list) {
        put_list(reply, key, field, value);
        return;
    }
    switch (field->type) {
    case WK_TYPE_BOOL:
        reply_put_json(reply, key, *(const bool *)value ? "true" : "false");
        break;
    case WK_TYPE_INT:
        buffer_format(begin_value(reply, key), "%lld", (long long)read_integer(value, field->size));
        break;
    case WK_TYPE_NUMBER:
        put_real(reply, key, read_number(field, value), field->size == sizeof(float));
        break;
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT: {
        uint32_t name = *(const uint32_t *)value;
        reply_put_string(reply, key, name ? names_spelling(writer_of(reply)->names, name) : NULL);
        break;
    }
    case WK_TYPE_ENTITY:
        put_entity(reply, key, *(const wk_entity *)value);
        break;
    case WK_TYPE_CHOICE:
        put_choice(reply, key, field->choices, *(const int32_t *)value);
        break;
    case WK_TYPE_CHOICES:
        put_choices(reply, key, field->choices, *(const uint32_t *)value);
        break;
    case WK_TYPE_RANGE:
        put_reals(reply, key, value, 2);
        break;
    case WK_TYPE_VECTOR:
        put_reals(reply, key, value, 3);
        break;
    case WK_TYPE_RECORD:
        reply_open(reply, key, false);
        reply_put_members(reply, field->layout, value);
        reply_close(reply);
        break;
    case WK_TYPE_BYTES:
        put_bytes(reply, key, value, field->size);
        break;
    default:
        reply_put_json(reply, key, "null");
    }
}

void reply_put_members(wk_reply *reply, const wk_layout *layout, const void *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        reply_put_field(reply, field.name, &field, (const char *)record + field.offset);
    }
}
