#include "record.h"

#include <support/words.h>
#include <wildkin/store.h>

static uint32_t choice_bits(const char *choices, const char *wanted)
{
    uint32_t bits = 0;
    char word[CHOICE_SIZE];
    for (int32_t i = 0; choice_at(wanted, i, word, sizeof word); i++) {
        int32_t index = find_choice(choices, word);
        bits |= index >= 0 && index < 32 ? 1U << index : 0;
    }
    return bits;
}

static void set_default(names *table, const wk_field *field, void *member)
{
    const char *text = field->fallback_text;
    switch (field->type) {
    case WK_TYPE_BOOL:
    case WK_TYPE_INT:
    case WK_TYPE_NUMBER:
        write_number(field, member, field->fallback);
        break;
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)member = names_intern(table, text, field->type == WK_TYPE_TEXT);
        break;
    case WK_TYPE_CHOICE:
        *(int32_t *)member = text ? find_choice(field->choices, text) : (int32_t)field->fallback;
        break;
    case WK_TYPE_CHOICES:
        *(uint32_t *)member = choice_bits(field->choices, text);
        break;
    case WK_TYPE_RANGE:
        *(wk_range *)member = (wk_range){field->fallback, field->fallback_max};
        break;
    case WK_TYPE_RECORD:
        record_set_defaults(table, field->layout, member);
        break;
    default:
        break;
    }
}

/* Spares the copy that wk_field_at makes, as records are also reset in ticks. */
static const wk_field *field_at(const wk_layout *layout, uint32_t index, wk_field *scratch)
{
    if (layout->stride == sizeof(wk_field)) {
        return &layout->fields[index];
    }
    *scratch = wk_field_at(layout, index);
    return scratch;
}

void record_set_defaults(names *table, const wk_layout *layout, void *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field scratch;
        const wk_field *field = field_at(layout, i, &scratch);
        if (!field->list) {
            set_default(table, field, (char *)record + field->offset);
        }
    }
}

bool layout_has_lists(const wk_layout *layout)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (field.list || (field.type == WK_TYPE_RECORD && layout_has_lists(field.layout))) {
            return true;
        }
    }
    return false;
}

void free_list(const wk_field *field, wk_list *list)
{
    for (uint32_t i = 0; field->type == WK_TYPE_RECORD && i < list->count; i++) {
        record_free_lists(field->layout, (char *)list->items + (size_t)i * field->layout->size);
    }
    list_free(list);
}

void record_free_lists(const wk_layout *layout, void *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field scratch;
        const wk_field *field = field_at(layout, i, &scratch);
        void *member = (char *)record + field->offset;
        if (field->list) {
            free_list(field, member);
        } else if (field->type == WK_TYPE_RECORD) {
            record_free_lists(field->layout, member);
        }
    }
}

static void unshare_list(const wk_field *field, wk_list *list)
{
    size_t item_size = list->count ? item_of(field).size : 0;
    list->items = copy_memory(list->items, list->count * item_size);
    list->capacity = list->count;
    for (uint32_t i = 0; field->type == WK_TYPE_RECORD && i < list->count; i++) {
        record_unshare_lists(field->layout, (char *)list->items + i * item_size);
    }
}

void record_unshare_lists(const wk_layout *layout, void *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field scratch;
        const wk_field *field = field_at(layout, i, &scratch);
        void *member = (char *)record + field->offset;
        if (field->list) {
            unshare_list(field, member);
        } else if (field->type == WK_TYPE_RECORD) {
            record_unshare_lists(field->layout, member);
        }
    }
}

void canonical_value(const names *table, const wk_field *field, const void *member, buffer *bytes)
{
    if (field->list) {
        const wk_list *list = member;
        wk_field item = item_of(field);
        buffer_append(bytes, &list->count, sizeof list->count);
        for (uint32_t i = 0; i < list->count; i++) {
            canonical_value(table, &item, (const char *)list->items + (size_t)i * item.size, bytes);
        }
    } else if (field->type == WK_TYPE_RECORD) {
        record_canonical_bytes(table, field->layout, member, bytes);
    } else if (field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT) {
        uint64_t hash = names_hash(table, *(const uint32_t *)member);
        buffer_append(bytes, &hash, sizeof hash);
    } else if (field->type == WK_TYPE_ENTITY) {
        uint64_t number = wk_entity_number(*(const wk_entity *)member);
        buffer_append(bytes, &number, sizeof number);
    } else {
        buffer_append(bytes, member, field->size);
    }
}

void record_canonical_bytes(const names *table, const wk_layout *layout, const void *record,
                            buffer *bytes)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        canonical_value(table, field, (const char *)record + field->offset, bytes);
    }
}
