#include "store.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

_Static_assert(sizeof(void *) == sizeof(wk_entity), "an id is kept where a map has a pointer");

static const wk_field identity_fields[] = {
    WK_INT(identity, random.state, "random", .help = "The entity's random stream."),
    WK_TEXT(identity, label, "label", .help = "Its name in commands."),
};

static const wk_layout identity_layout = WK_LAYOUT(identity, identity_fields);

store *store_create(names *table, uint64_t seed)
{
    store *state = allocate(sizeof *state);
    state->names = table;
    state->seed = seed;
    state->identities = pool_create(table, "identity", &identity_layout);
    store_adopt_pool(state, state->identities);
    /* Slot 0 stays unused, so the first entity, number 0 in slot 1, is WK_WORLD_ENTITY. */
    state->slots_used = 1;
    store_create_entity(state);
    return state;
}

/* Which slot an entity gets decides nothing, so the free ones need not be saved. */
static void find_free_slots(store *state)
{
    const wk_component *rows = &state->identities->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        uint32_t after = slot_of(rows->entities[row]) + 1;
        state->slots_used = after > state->slots_used ? after : state->slots_used;
    }
    for (uint32_t slot = state->slots_used - 1; slot > 0; slot--) {
        if (!pool_slot_is_taken(state->identities, slot)) {
            *(uint32_t *)list_push(&state->free_slots, sizeof slot) = slot;
        }
    }
}

static void index_labels(store *state)
{
    const wk_component *rows = &state->identities->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        store_set_label(state, rows->entities[row], ((const identity *)wk_row(rows, row))->label);
    }
}

static bool has_only_known_entities(const store *state, const pool *rows)
{
    for (uint32_t row = 0; row < rows->rows.count; row++) {
        wk_entity entity = rows->rows.entities[row];
        if (!store_identity(state, entity) || wk_entity_number(entity) >= state->next_number) {
            return false;
        }
    }
    return true;
}

store *store_assemble(names *table, uint64_t seed, uint64_t next_number, const wk_list *pools)
{
    store *state = store_create(table, seed);
    state->next_number = next_number;
    bool agree = true;
    for (uint32_t i = 0; i < pools->count; i++) {
        pool *rows = pointer_at(pools, i);
        if (strcasecmp(rows->name, state->identities->name) == 0) {
            agree = agree && wk_get(&rows->rows, WK_WORLD_ENTITY);
            pool_migrate(table, rows, state->identities);
            pool_destroy(rows);
        } else {
            store_adopt_pool(state, rows);
        }
    }
    for (uint32_t i = 0; i < state->pools.count; i++) {
        agree = agree && has_only_known_entities(state, pointer_at(&state->pools, i));
    }
    if (!agree) {
        store_destroy(state);
        return NULL;
    }
    find_free_slots(state);
    index_labels(state);
    return state;
}

void store_destroy(store *state)
{
    if (!state) {
        return;
    }
    for (uint32_t i = 0; i < state->pools.count; i++) {
        pool_destroy(pointer_at(&state->pools, i));
    }
    list_free(&state->pools);
    map_free(&state->pools_by_name);
    free(state->index.row_of_slot);
    free(state->index.holder_of_slot);
    list_free(&state->index.members);
    list_free(&state->index.others);
    list_free(&state->free_slots);
    list_free(&state->order);
    map_free(&state->labelled);
    free(state);
}

pool *store_find_pool(const store *state, const char *name)
{
    return map_get(&state->pools_by_name, hash_ignoring_case(name));
}

void store_drop_pool(store *state, const char *name)
{
    pool *rows = store_find_pool(state, name);
    if (!rows) {
        return;
    }
    if (rows->shared) {
        pool_unshare_index(rows);
    }
    map_set(&state->pools_by_name, hash_ignoring_case(name), NULL);
    pointers_remove(&state->index.others, rows);
    pointers_remove(&state->pools, rows);
    pool_destroy(rows);
}

void store_adopt_pool(store *state, pool *rows)
{
    store_drop_pool(state, rows->name);
    map_set(&state->pools_by_name, hash_ignoring_case(rows->name), rows);
    pointers_push(&state->index.others, rows);
    pointers_push(&state->pools, rows);
}

static uint32_t take_slot(store *state)
{
    if (state->free_slots.count > 0) {
        return WK_ITEMS(uint32_t, state->free_slots)[--state->free_slots.count];
    }
    return state->slots_used < 1U << WK_DETAIL_SLOT_BITS ? state->slots_used++ : 0;
}

/* The number is at once the order of creation and the generation that tells a slot's users apart.
 */
wk_entity store_create_entity(store *state)
{
    uint32_t slot = take_slot(state);
    if (!slot) {
        return 0;
    }
    uint64_t number = state->next_number++;
    wk_entity entity = number << WK_DETAIL_SLOT_BITS | slot;
    identity *created = pool_attach(state->identities, entity);
    created->random.state = XXH3_64bits_withSeed(&number, sizeof number, state->seed);
    return entity;
}

bool store_destroy_entity(store *state, wk_entity entity)
{
    if (entity == WK_WORLD_ENTITY || !store_identity(state, entity)) {
        return false;
    }
    store_set_label(state, entity, 0);
    const shared_index *index = &state->index;
    if (slot_of(entity) < index->slots && index->holder_of_slot[slot_of(entity)]) {
        pool_detach(index->holder_of_slot[slot_of(entity)], entity);
    }
    for (uint32_t i = 0; i < index->others.count; i++) {
        pool_detach(pointer_at(&index->others, i), entity);
    }
    uint32_t *freed = list_push(&state->free_slots, sizeof *freed);
    *freed = slot_of(entity);
    return true;
}

static wk_entity find_by_number(const store *state, uint64_t number)
{
    /* Until an entity is removed, each sits in the slot after its number. */
    wk_entity guess = number << WK_DETAIL_SLOT_BITS | (number + 1);
    if (wk_entity_number(guess) == number && store_identity(state, guess)) {
        return guess;
    }
    const wk_component *rows = &state->identities->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (wk_entity_number(rows->entities[row]) == number) {
            return rows->entities[row];
        }
    }
    return 0;
}

void store_set_label(store *state, wk_entity entity, wk_text label)
{
    identity *known = store_identity(state, entity);
    if (known->label) {
        uint64_t former = hash_ignoring_case(names_spelling(state->names, known->label));
        map_set(&state->labelled, former, NULL);
    }
    known->label = label;
    if (label) {
        uint64_t key = hash_ignoring_case(names_spelling(state->names, label));
        map_set(&state->labelled, key, (void *)(uintptr_t)entity);
    }
}

wk_entity store_find_entity(const store *state, const char *word)
{
    if (!isdigit((unsigned char)*word)) {
        return (uintptr_t)map_get(&state->labelled, hash_ignoring_case(word));
    }
    char *end;
    uint64_t number = strtoull(word, &end, 10);
    return *end || number == 0 ? 0 : find_by_number(state, number);
}

void store_plan_order(store *state, const wk_entity *order, uint32_t count)
{
    list_resize(&state->order, sizeof *order, count);
    if (count > 0) {
        memcpy(state->order.items, order, count * sizeof *order);
    }
    state->pools_arranged = 0;
}

void store_arrange_some(store *state)
{
    /* One large pool in a tick, so that no tick stands out. A small one fits the caches anyway. */
    const size_t large = (size_t)32 * 1024;
    while (state->order.count > 0 && state->pools_arranged < state->pools.count) {
        pool *rows = pointer_at(&state->pools, state->pools_arranged++);
        if ((size_t)rows->rows.count * rows->rows.stride >= large) {
            pool_arrange(rows, state->order.items, state->order.count);
            return;
        }
    }
    state->order.count = 0;
}

void store_shuffle(store *state, uint64_t salt)
{
    wk_random random = {salt};
    for (uint32_t i = 0; i < state->pools.count; i++) {
        pool_shuffle(pointer_at(&state->pools, i), &random);
    }
}

uint64_t store_hash(const store *state, uint64_t tick)
{
    uint64_t parts[] = {state->seed, state->next_number, tick, 0};
    for (uint32_t i = 0; i < state->pools.count; i++) {
        const pool *rows = pointer_at(&state->pools, i);
        bool counts = !pool_is_local(rows) && !pool_holds_settings(rows);
        parts[3] += counts ? pool_hash(state->names, rows) : 0;
    }
    return XXH3_64bits(parts, sizeof parts);
}
