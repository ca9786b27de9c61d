#include "forge.h"

#include "core.h"
#include "state/codec.h"

#include <float.h>

enum { KIND_BYTE, KIND_ROW, KINDS = 12, MOST_FORGERIES = 24, LONG_LIST = 300 };

typedef enum list_forgery { EMPTIED, GROWN, SHORTENED, SWAPPED, LIST_FORGERIES } list_forgery;

static const double numbers[] = {NAN,   INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, 1e30,
                                 -1e30, 3e9,      -3e9,      9e6,     -9e6,     4000,
                                 -4000, 60,       -1,        0,       1e-300,   0.5};
/* Each becomes the nearest that its member can hold. */
static const int64_t integers[] = {
    INT64_MAX, INT64_MIN, INT64_MAX - 1, 1 << 30, -(1 << 30), 1000, -1000, 64, 9, 4, 3, 2, 1, 0,
    -1,        -2};
static const char *const words[] = {"",      "Nonsense", "Wolf", "Sheep", "Stone", "Idle",   "Coin",
                                    "round", "Health",   "Fury", "Arrow", "Slash", "Pasture"};

store *copy_store(const store *state)
{
    wk_list pools = {0};
    for (uint32_t i = 0; i < state->pools.count; i++) {
        const pool *rows = pointer_at(&state->pools, i);
        if (rows->rows.count > 0 && !pool_is_local(rows)) {
            pool *copy = pool_create(state->names, rows->name, rows->layout);
            pool_migrate(state->names, rows, copy);
            pointers_push(&pools, copy);
        }
    }
    store *copy = store_assemble(state->names, state->seed, state->next_number, &pools);
    list_free(&pools);
    require(copy, "a store cannot be copied");
    return copy;
}

static void list_record(const wk_layout *layout, char *record, wk_list *members);

static void list_value(const wk_field *field, void *at, wk_list *members)
{
    if (field->type == WK_TYPE_RECORD && !field->list) {
        list_record(field->layout, at, members);
        return;
    }
    *(member *)list_push(members, sizeof(member)) = (member){*field, at};
    if (field->list) {
        /* A few items stand for all, or a long list would draw every forgery. */
        const wk_list *list = at;
        wk_field item = item_of(field);
        for (size_t i = 0; i < list->count; i += 1 + i / 2) {
            list_value(&item, (char *)list->items + i * item.size, members);
        }
    }
}

static void list_record(const wk_layout *layout, char *record, wk_list *members)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        list_value(&layout->fields[i], record + layout->fields[i].offset, members);
    }
}

void list_members(const pool *rows, wk_list *members)
{
    for (uint32_t row = 0; row < rows->rows.count; row++) {
        list_record(rows->layout, wk_row(&rows->rows, row), members);
    }
}

static void forge_list(const wk_field *field, wk_list *list, forgery how)
{
    size_t size = item_of(field).size;
    uint32_t count = list->count;
    char *items = list->items;
    list_forgery kind = how.value % LIST_FORGERIES;
    if (kind == GROWN) {
        list_resize(list, size, count + (how.axis % 4 ? 1 : LONG_LIST));
        for (size_t i = count; count > 0 && i < list->count; i++) {
            char *copy = memcpy((char *)list->items + i * size, list->items, size);
            if (field->layout) {
                record_unshare_lists(field->layout, copy);
            }
        }
    } else if (kind == SWAPPED) {
        for (size_t i = 0; count > 0 && i < size; i++) {
            char first = items[i];
            items[i] = items[(count - 1) * size + i];
            items[(count - 1) * size + i] = first;
        }
    } else {
        list->count = kind == SHORTENED && count > 0 ? count - 1 : 0;
        for (size_t i = list->count; field->layout && i < count; i++) {
            record_free_lists(field->layout, items + i * size);
        }
    }
}

static void forge_integer(void *at, uint32_t size, int64_t value)
{
    int64_t most = INT64_MAX >> (CHAR_BIT * (sizeof most - size));
    write_integer(at, size, value > most ? most : value < ~most ? ~most : value);
}

/* One axis, or all of them. */
static void forge_axes(double *axes, uint32_t count, forgery how)
{
    uint32_t chosen = how.axis % (count + 1);
    for (uint32_t i = 0; i < count; i++) {
        axes[i] = chosen == count || chosen == i ? numbers[how.value % WK_COUNT(numbers)] : axes[i];
    }
}

/* Nobody, one who is gone, or any that exists. */
static wk_entity some_entity(const store *state, uint32_t choice)
{
    const wk_component *known = &state->identities->rows;
    choice %= known->count + 2;
    return choice < 2 ? choice * ~(wk_entity)0 : known->entities[choice - 2];
}

void forge_member(const store *state, const member *victim, forgery how)
{
    const wk_field *field = &victim->field;
    if (field->list) {
        forge_list(field, victim->at, how);
        return;
    }
    switch (field->type) {
    case WK_TYPE_BOOL:
        *(bool *)victim->at = how.value % 2;
        break;
    case WK_TYPE_NUMBER:
        write_number(field, victim->at, numbers[how.value % WK_COUNT(numbers)]);
        break;
    case WK_TYPE_RANGE:
    case WK_TYPE_VECTOR:
        forge_axes(victim->at, field->size / sizeof(double), how);
        break;
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)victim->at = names_intern(state->names, words[how.value % WK_COUNT(words)],
                                               field->type == WK_TYPE_TEXT);
        break;
    case WK_TYPE_ENTITY:
        *(wk_entity *)victim->at = some_entity(state, how.value);
        break;
    case WK_TYPE_BYTES:
        memset(victim->at, -how.value, field->size);
        break;
    default:
        forge_integer(victim->at, field->size, integers[how.value % WK_COUNT(integers)]);
    }
}

/* Takes the component from one who has it, or gives a copy of a row to one who has not. */
static void forge_row(const store *state, pool *rows, forgery how)
{
    uint32_t row = how.place % rows->rows.count;
    wk_entity other = some_entity(state, how.value);
    if (how.axis % 2) {
        pool_detach(rows, rows->rows.entities[row]);
    } else if (store_identity(state, other) && !wk_get(&rows->rows, other)) {
        void *copy = pool_attach(rows, other);
        memcpy(copy, wk_row(&rows->rows, row), rows->layout->size);
        record_unshare_lists(rows->layout, copy);
    }
}

static bool read_forgery(const uint8_t *input, size_t size, size_t index, forgery *how)
{
    if (index >= size / sizeof *how || index >= MOST_FORGERIES) {
        return false;
    }
    memcpy(how, input + index * sizeof *how, sizeof *how);
    how->kind %= KINDS;
    return true;
}

void forge_store(store *state, const uint8_t *input, size_t size)
{
    wk_list members = {0};
    forgery how;
    for (size_t i = 0; read_forgery(input, size, i, &how); i++) {
        pool *rows = pointer_at(&state->pools, how.part % state->pools.count);
        members.count = 0;
        list_members(rows, &members);
        if (how.kind == KIND_ROW && members.count > 0 && rows != state->identities) {
            forge_row(state, rows, how);
        } else if (how.kind > KIND_ROW && members.count > 0) {
            forge_member(state, &WK_ITEMS(member, members)[how.place % members.count], how);
        }
    }
    list_free(&members);
}

void forge_sealed(const char *seal_name, buffer *bytes, uint32_t index, uint32_t count,
                  const uint8_t *input, size_t size)
{
    buffer_truncate(bytes, bytes->length - sizeof(uint64_t));
    forgery how;
    for (size_t i = 0; read_forgery(input, size, i, &how); i++) {
        if (how.kind == KIND_BYTE && how.part % count == index) {
            bytes->bytes[((size_t)how.axis << 16 | how.place) % bytes->length] = (char)how.value;
        }
    }
    seal(seal_name, bytes);
}

void save_store(wk_host *host, store *state, saved_world *saved)
{
    store *own = host->store;
    host->store = state;
    save_world(host, saved);
    host->store = own;
}
