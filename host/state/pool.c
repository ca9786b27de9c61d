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

/* A snapshot's pools are destroyed on the thread that wrote them, so `users` is atomic. */
typedef struct shared_layout {
    wk_arena *arena;
    uint32_t users;
} shared_layout;

pool *pool_create_like(const pool *model, const char *name)
{
    pool *created = allocate(sizeof *created);
    *created = (pool){.rows.stride = model->rows.stride,
                      .arena = arena_create(),
                      .owner = model->owner,
                      .layout = model->layout,
                      .signature = model->signature,
                      .defaults = model->defaults,
                      .has_lists = model->has_lists};
    __atomic_add_fetch(&created->owner->users, 1, __ATOMIC_RELAXED);
    created->name = arena_string(created->arena, name);
    return created;
}

pool *pool_create(names *table, const char *name, const wk_layout *layout)
{
    wk_arena *arena = arena_create();
    pool model = {.rows.stride = layout->size ? (layout->size + 7) & ~7U : 8,
                  .owner = arena_alloc(arena, sizeof(shared_layout)),
                  .layout = layout_copy(arena, layout),
                  .signature = layout_signature(layout),
                  .has_lists = layout_has_lists(layout)};
    model.owner->arena = arena;
    model.defaults = arena_alloc(arena, model.rows.stride);
    record_set_defaults(table, model.layout, model.defaults);
    return pool_create_like(&model, name);
}

pool *pool_clone(const pool *rows)
{
    pool *clone = pool_create_like(rows, rows->name);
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
    if (!rows->shared) {
        free(rows->rows.row_of_slot);
    }
    if (__atomic_sub_fetch(&rows->owner->users, 1, __ATOMIC_ACQ_REL) == 0) {
        arena_destroy(rows->owner->arena);
    }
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
    wk_arena *arena = arena_create();
    const migration *plan = migration_plan(arena, from->layout, to->layout);
    uint32_t bounded = 0;
    for (uint32_t row = 0; row < from->rows.count; row++) {
        wk_entity entity = from->rows.entities[row];
        bounded += wk_get(&to->rows, entity) ? 0 : migrate_row(table, plan, from, row, to, entity);
    }
    arena_destroy(arena);
    return bounded;
}

static void extend_index(uint32_t **row_of_slot, uint32_t *slots, uint32_t slot)
{
    uint32_t more = slot + slot / 2 + 16;
    *row_of_slot = reallocate(*row_of_slot, more * sizeof(uint32_t));
    memset(*row_of_slot + *slots, 0xFF, (more - *slots) * sizeof(uint32_t));
    *slots = more;
}

static void point_at_shared_index(pool *rows)
{
    rows->rows.row_of_slot = rows->shared->row_of_slot;
    rows->rows.slots = rows->shared->slots;
}

static void extend_shared_index(shared_index *index, uint32_t slot)
{
    uint32_t former = index->slots;
    extend_index(&index->row_of_slot, &index->slots, slot);
    index->holder_of_slot = reallocate(index->holder_of_slot, index->slots * sizeof(pool *));
    memset(index->holder_of_slot + former, 0, (index->slots - former) * sizeof(pool *));
    for (uint32_t i = 0; i < index->members.count; i++) {
        point_at_shared_index(pointer_at(&index->members, i));
    }
}

static bool is_held(const shared_index *index, uint32_t slot)
{
    return slot < index->slots && index->holder_of_slot[slot];
}

void pool_share_index(pool *rows, shared_index *index)
{
    wk_component *view = &rows->rows;
    for (uint32_t row = 0; row < view->count; row++) {
        if (is_held(index, slot_of(view->entities[row]))) {
            return;
        }
    }
    free(view->row_of_slot);
    rows->shared = index;
    point_at_shared_index(rows);
    pointers_remove(&index->others, rows);
    pointers_push(&index->members, rows);
    for (uint32_t row = 0; row < view->count; row++) {
        uint32_t slot = slot_of(view->entities[row]);
        if (slot >= index->slots) {
            extend_shared_index(index, slot);
        }
        index->row_of_slot[slot] = row;
        index->holder_of_slot[slot] = rows;
    }
}

void pool_unshare_index(pool *rows)
{
    shared_index *index = rows->shared;
    wk_component *view = &rows->rows;
    rows->shared = NULL;
    view->row_of_slot = NULL;
    view->slots = 0;
    pointers_remove(&index->members, rows);
    pointers_push(&index->others, rows);
    for (uint32_t row = 0; row < view->count; row++) {
        uint32_t slot = slot_of(view->entities[row]);
        if (slot >= view->slots) {
            extend_index(&view->row_of_slot, &view->slots, slot);
        }
        view->row_of_slot[slot] = row;
        index->holder_of_slot[slot] = NULL;
    }
}

static void make_room(pool *rows, uint32_t slot)
{
    wk_component *view = &rows->rows;
    if (rows->shared && is_held(rows->shared, slot)) {
        pool_unshare_index(rows);
    }
    if (slot >= view->slots && rows->shared) {
        extend_shared_index(rows->shared, slot);
    } else if (slot >= view->slots) {
        extend_index(&view->row_of_slot, &view->slots, slot);
    }
    if (rows->shared) {
        rows->shared->holder_of_slot[slot] = rows;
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
    if (rows->shared) {
        rows->shared->holder_of_slot[slot_of(entity)] = NULL;
    }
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
    void *spare = allocate(rows->rows.stride);
    for (uint32_t row = 1; row < rows->rows.count; row++) {
        swap_rows(&rows->rows, row, wk_random_index(random, row + 1), spare);
    }
    free(spare);
}

void pool_arrange(pool *rows, const wk_entity *order, uint32_t count)
{
    wk_component *view = &rows->rows;
    void *spare = allocate(view->stride);
    uint32_t placed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (wk_get(view, order[i]) && view->row_of_slot[slot_of(order[i])] >= placed) {
            swap_rows(view, placed++, view->row_of_slot[slot_of(order[i])], spare);
        }
    }
    free(spare);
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
