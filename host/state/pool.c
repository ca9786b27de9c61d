#include "pool.h"

#include "kept.h"

#include <stdlib.h>
#include <strings.h>
#include <wildkin/maths.h>
#include <xxhash.h>

pool *find_pool(const wk_list *pools, const char *name)
{
    for (uint32_t i = 0; i < pools->count; i++) {
        pool *rows = pointer_at(pools, i);
        if (strcasecmp(rows->name, name) == 0) {
            return rows;
        }
    }
    return NULL;
}

pool *pool_create(names *table, const char *name, const wk_layout *layout)
{
    pool *created = allocate(sizeof *created);
    created->arena = arena_create();
    created->name = arena_string(created->arena, name);
    created->layout = layout_copy(created->arena, layout);
    created->signature = layout_signature(layout);
    created->has_lists = layout_has_lists(layout);
    created->rows.stride = layout->size ? (layout->size + 7) & ~7U : 8;
    created->defaults = arena_alloc(created->arena, created->rows.stride);
    created->spare_row = arena_alloc(created->arena, created->rows.stride);
    record_set_defaults(table, created->layout, created->defaults);
    return created;
}

pool *pool_clone(names *table, const pool *rows)
{
    pool *clone = pool_create(table, rows->name, rows->layout);
    uint32_t count = rows->rows.count;
    clone->rows.count = count;
    clone->rows.data = copy_memory(rows->rows.data, (size_t)count * rows->rows.stride);
    clone->rows.entities = copy_memory(rows->rows.entities, count * sizeof(wk_entity));
    for (uint32_t row = 0; clone->has_lists && row < count; row++) {
        record_unshare_lists(clone->layout, wk_row(&clone->rows, row));
    }
    return clone;
}

void pool_destroy(pool *rows)
{
    for (uint32_t row = 0; rows->has_lists && row < rows->rows.count; row++) {
        record_free_lists(rows->layout, wk_row(&rows->rows, row));
    }
    if (rows->kept) {
        pool_destroy(rows->kept);
    }
    free(rows->rows.data);
    free(rows->rows.entities);
    free(rows->rows.row_of_slot);
    arena_destroy(rows->arena);
    free(rows);
}

bool pool_is_like(const pool *existing, const pool *wanted)
{
    return existing->signature == wanted->signature &&
           memcmp(existing->defaults, wanted->defaults, wanted->rows.stride) == 0;
}

uint32_t pool_migrate(names *table, const pool *from, pool *to)
{
    const migration *plan = migration_plan(to->arena, from->layout, to->layout);
    uint32_t bounded = 0;
    for (uint32_t row = 0; row < from->rows.count; row++) {
        bounded += migrate_row(table, plan, from, row, to, from->rows.entities[row]);
    }
    return bounded;
}

static void make_room(pool *rows, uint32_t slot)
{
    wk_component *view = &rows->rows;
    if (slot >= view->slots) {
        uint32_t slots = slot + slot / 2 + 16;
        view->row_of_slot = reallocate(view->row_of_slot, slots * sizeof(uint32_t));
        memset(view->row_of_slot + view->slots, 0xFF, (slots - view->slots) * sizeof(uint32_t));
        view->slots = slots;
    }
    if (view->count == rows->capacity) {
        rows->capacity += rows->capacity / 2 + 1;
        view->data = enlarge(view->data, (size_t)view->count * view->stride,
                             (size_t)rows->capacity * view->stride);
        view->entities = reallocate(view->entities, rows->capacity * sizeof(wk_entity));
    }
}

static void *place(wk_component *view, uint32_t row, wk_entity entity, const void *record)
{
    view->entities[row] = entity;
    view->row_of_slot[slot_of(entity)] = row;
    return memmove(wk_row(view, row), record, view->stride);
}

bool pool_slot_is_taken(const pool *rows, wk_entity entity)
{
    uint32_t slot = slot_of(entity);
    return slot < rows->rows.slots && rows->rows.row_of_slot[slot] < rows->rows.count;
}

void *pool_attach(pool *rows, wk_entity entity)
{
    void *record = wk_get(&rows->rows, entity);
    if (record) {
        return record;
    }
    make_room(rows, slot_of(entity));
    return place(&rows->rows, rows->rows.count++, entity, rows->defaults);
}

void pool_detach(pool *rows, wk_entity entity)
{
    wk_component *view = &rows->rows;
    void *record = wk_get(view, entity);
    if (!record) {
        return;
    }
    if (rows->has_lists) {
        record_free_lists(rows->layout, record);
    }
    if (rows->kept) {
        pool_detach(rows->kept, entity);
    }
    uint32_t last = --view->count;
    place(view, view->row_of_slot[slot_of(entity)], view->entities[last], wk_row(view, last));
    view->row_of_slot[slot_of(entity)] = UINT32_MAX;
}

static void swap_rows(wk_component *view, uint32_t row, uint32_t other, void *spare)
{
    wk_entity entity = view->entities[row];
    memcpy(spare, wk_row(view, row), view->stride);
    place(view, row, view->entities[other], wk_row(view, other));
    place(view, other, entity, spare);
}

void pool_shuffle(pool *rows, wk_random *random)
{
    for (uint32_t row = 1; row < rows->rows.count; row++) {
        swap_rows(&rows->rows, row, wk_random_index(random, row + 1), rows->spare_row);
    }
}

void pool_arrange(pool *rows, const wk_entity *order, uint32_t count)
{
    wk_component *view = &rows->rows;
    uint32_t placed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (wk_get(view, order[i]) && view->row_of_slot[slot_of(order[i])] >= placed) {
            swap_rows(view, placed++, view->row_of_slot[slot_of(order[i])], rows->spare_row);
        }
    }
}

uint64_t pool_hash(const names *table, const pool *rows)
{
    uint64_t name = hash_ignoring_case(rows->name);
    uint64_t sum = 0;
    buffer bytes = {0};
    for (uint32_t row = 0; row < rows->rows.count; row++) {
        uint64_t number = wk_entity_number(rows->rows.entities[row]);
        buffer_truncate(&bytes, 0);
        buffer_append(&bytes, &number, sizeof number);
        record_canonical_bytes(table, rows->layout, wk_row(&rows->rows, row), &bytes);
        sum += XXH3_64bits_withSeed(bytes.bytes, bytes.length, name);
    }
    buffer_free(&bytes);
    return sum;
}
