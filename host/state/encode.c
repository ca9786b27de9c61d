#include "codec.h"

#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values are written as they lie");

typedef struct encoder {
    const names *names;
    buffer *out;
    wk_list index_of_name; /* uint32_t, by name; zero until its spelling has been written */
    uint32_t names_written;
} encoder;

static void put_count(buffer *out, size_t count)
{
    buffer_append(out, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

static void put_string(buffer *out, const char *text)
{
    put_count(out, text ? strlen(text) : 0);
    buffer_add(out, text ? text : "");
}

/* Of one value, or of one item of a list. A record's follows from its own table. */
static uint32_t width_of(const wk_field *field)
{
    if (field->type == WK_TYPE_RECORD) {
        return 0;
    }
    return field->list ? item_of(field).size : field->size;
}

/* Where the members lie in their struct is this build's own affair, and is left out. */
static void put_layout(buffer *out, const wk_layout *layout)
{
    put_count(out, layout->version);
    put_count(out, layout->count);
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        put_string(out, field->name);
        put_string(out, field->choices);
        put_count(out, field->type);
        put_count(out, width_of(field));
        put_count(out, field->list);
        if (field->type == WK_TYPE_RECORD) {
            put_layout(out, field->layout);
        }
    }
}

static void put_name(encoder *state, uint32_t name)
{
    const char *spelling = names_spelling(state->names, name);
    if (!*spelling) {
        put_count(state->out, 0);
        return;
    }
    if (name >= state->index_of_name.count) {
        list_resize(&state->index_of_name, sizeof(uint32_t), name + 1);
    }
    uint32_t *index = &WK_ITEMS(uint32_t, state->index_of_name)[name];
    bool is_new = *index == 0;
    *index = is_new ? ++state->names_written : *index;
    put_count(state->out, *index);
    if (is_new) {
        put_string(state->out, spelling);
    }
}

static void put_record(encoder *state, const wk_layout *layout, const char *record);

static void put_value(encoder *state, const wk_field *field, const void *member)
{
    if (field->list) {
        const wk_list *list = member;
        wk_field item = item_of(field);
        put_count(state->out, list->count);
        for (size_t i = 0; i < list->count; i++) {
            put_value(state, &item, (const char *)list->items + i * item.size);
        }
    } else if (field->type == WK_TYPE_RECORD) {
        put_record(state, field->layout, member);
    } else if (field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT) {
        put_name(state, *(const uint32_t *)member);
    } else {
        buffer_append(state->out, member, field->size);
    }
}

static void put_record(encoder *state, const wk_layout *layout, const char *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        put_value(state, &layout->fields[i], record + layout->fields[i].offset);
    }
}

void encode_pool(const names *table, const pool *rows, buffer *out)
{
    encoder state = {.names = table, .out = out};
    put_layout(out, rows->layout);
    put_count(out, rows->rows.count);
    for (uint32_t row = 0; row < rows->rows.count; row++) {
        buffer_append(out, &rows->rows.entities[row], sizeof(wk_entity));
        put_record(&state, rows->layout, wk_row(&rows->rows, row));
    }
    list_free(&state.index_of_name);
}

static uint64_t checksum(const char *name, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(name, strlen(name)));
}

void seal(const char *name, buffer *bytes)
{
    uint64_t sum = checksum(name, bytes->bytes, bytes->length);
    buffer_append(bytes, &sum, sizeof sum);
}

bool unseal(const char *name, const void *bytes, size_t *size)
{
    uint64_t sum;
    if (*size < sizeof sum) {
        return false;
    }
    *size -= sizeof sum;
    memcpy(&sum, (const char *)bytes + *size, sizeof sum);
    return sum == checksum(name, bytes, *size);
}
