/* After the first thing that cannot be right, every read gives zero, so the loops all end. */
#include "codec.h"

#include <support/words.h>

enum {
    DEEPEST_RECORD = 16,
    LEAST_BYTES_IN_FIELD = 20,
    /* Records take more room in memory than on disk, but never this much more. */
    GREATEST_EXPANSION = 16,
    SPARE_MEMORY = 1 << 22
};

typedef struct decoder {
    names *names;
    wk_arena *arena;
    const char *at;
    size_t left;
    size_t allowance; /* of memory */
    wk_list known_names;
    bool damaged;
} decoder;

static bool require(decoder *state, bool holds)
{
    state->damaged |= !holds;
    return !state->damaged;
}

static bool spend(decoder *state, size_t memory)
{
    if (require(state, memory <= state->allowance)) {
        state->allowance -= memory;
    }
    return !state->damaged;
}

static void take(decoder *state, void *value, size_t size)
{
    if (require(state, size <= state->left)) {
        memcpy(value, state->at, size);
        state->at += size;
        state->left -= size;
    }
}

static uint32_t take_count(decoder *state)
{
    uint32_t count = 0;
    take(state, &count, sizeof count);
    return count;
}

static const char *take_string(decoder *state)
{
    uint32_t length = take_count(state);
    if (length == 0 || !require(state, length <= state->left && !memchr(state->at, 0, length))) {
        return NULL;
    }
    char *text = arena_alloc(state->arena, (size_t)length + 1);
    take(state, text, length);
    return text;
}

/* Rounds up to a place that suits any member of this size. */
static uint64_t align_for(uint64_t offset, uint64_t size)
{
    uint64_t alignment = sizeof(double);
    while (alignment > 1 && alignment > size) {
        alignment /= 2;
    }
    return (offset + alignment - 1) / alignment * alignment;
}

static const wk_layout *take_layout(decoder *state, int depth);

static wk_field take_field(decoder *state, int depth)
{
    wk_field field = {.name = take_string(state)};
    field.choices = take_string(state);
    uint32_t type = take_count(state);
    field.type = type <= WK_TYPE_BYTES ? (wk_type)type : WK_TYPE_LINK;
    field.size = take_count(state);
    field.list = take_count(state) != 0;
    if (field.type == WK_TYPE_RECORD) {
        field.layout = take_layout(state, depth + 1);
        field.size = field.layout->size;
    }
    if (field.list) {
        require(state, field.size == item_of(&field).size);
        field.size = sizeof(wk_list);
    }
    return field;
}

/* The members are laid out here, one after another, so no file can make them overlap. */
static const wk_layout *take_layout(decoder *state, int depth)
{
    wk_layout *layout = arena_alloc(state->arena, sizeof *layout);
    uint32_t version = take_count(state);
    uint32_t count = take_count(state);
    if (!require(state, depth <= DEEPEST_RECORD && count <= state->left / LEAST_BYTES_IN_FIELD) ||
        !spend(state, count * sizeof(wk_field))) {
        return layout;
    }
    wk_field *fields = arena_alloc(state->arena, count * sizeof(wk_field));
    uint64_t end = 0;
    for (uint32_t i = 0; i < count && !state->damaged; i++) {
        fields[i] = take_field(state, depth);
        end = align_for(end, fields[i].size);
        fields[i].offset = (uint32_t)end;
        end += fields[i].size;
        require(state, end <= INT32_MAX);
    }
    *layout = (wk_layout){.size = end ? (uint32_t)align_for(end, end) : 1,
                          .count = count,
                          .stride = sizeof(wk_field),
                          .version = version,
                          .fields = fields};
    return layout;
}

static uint32_t take_name(decoder *state, bool keep_case)
{
    uint32_t index = take_count(state);
    if (index == state->known_names.count + 1) {
        uint32_t name = names_intern(state->names, take_string(state), keep_case);
        *(uint32_t *)list_push(&state->known_names, sizeof name) = name;
    }
    bool known = require(state, index <= state->known_names.count) && index > 0;
    return known ? WK_ITEMS(uint32_t, state->known_names)[index - 1] : 0;
}

/* Plugins index tables with a choice. Refusing the save for one would cost more than this does. */
static void keep_among_choices(const wk_field *field, void *member)
{
    char word[CHOICE_SIZE];
    int32_t *index = member;
    if (field->type == WK_TYPE_CHOICE && *index != 0 &&
        (*index < 0 || !choice_at(field->choices, *index, word, sizeof word))) {
        *index = 0;
    }
}

static void take_record(decoder *state, const wk_layout *layout, char *record);

static void take_value(decoder *state, const wk_field *field, void *member)
{
    if (field->list) {
        wk_list *list = member;
        wk_field item = item_of(field);
        uint32_t count = take_count(state);
        if (spend(state, (size_t)count * item.size)) {
            list_resize(list, item.size, count);
        }
        for (size_t i = 0; i < list->count && !state->damaged; i++) {
            /* Items that took no bytes would let a few bytes ask for millions. */
            size_t before = state->left;
            take_value(state, &item, (char *)list->items + i * item.size);
            require(state, state->left < before);
        }
    } else if (field->type == WK_TYPE_RECORD) {
        take_record(state, field->layout, member);
    } else if (field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT) {
        *(uint32_t *)member = take_name(state, field->type == WK_TYPE_TEXT);
    } else {
        take(state, member, field->size);
        require(state, field->type != WK_TYPE_BOOL || *(const uint8_t *)member <= 1);
        keep_among_choices(field, member);
    }
}

static void take_record(decoder *state, const wk_layout *layout, char *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        take_value(state, &layout->fields[i], record + layout->fields[i].offset);
    }
}

static void take_rows(decoder *state, pool *rows)
{
    uint32_t count = take_count(state);
    for (uint32_t row = 0; row < count && spend(state, rows->rows.stride); row++) {
        wk_entity entity = 0;
        take(state, &entity, sizeof entity);
        if (require(state, entity != 0 && !pool_slot_is_taken(rows, entity))) {
            take_record(state, rows->layout, pool_attach(rows, entity));
        }
    }
    require(state, state->left == 0);
}

pool *decode_pool(names *table, const char *name, const void *bytes, size_t size)
{
    decoder state = {table, arena_create(), bytes, size,
                     .allowance = size * GREATEST_EXPANSION + SPARE_MEMORY};
    const wk_layout *layout = take_layout(&state, 0);
    buffer unused = {0};
    pool *rows = NULL;
    if (spend(&state, layout->size) && layout_check(layout, LAYOUT_OF_STATE, &unused)) {
        rows = pool_create(table, name, layout);
        rows->unchecked = true;
        take_rows(&state, rows);
    }
    if (rows && state.damaged) {
        pool_destroy(rows);
        rows = NULL;
    }
    buffer_free(&unused);
    list_free(&state.known_names);
    arena_destroy(state.arena);
    return rows;
}
