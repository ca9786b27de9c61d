/* In a parcel, entities are numbered from 1, so its bytes do not depend on their slots at home. */
#include "parcel.h"

#include "bounds.h"
#include "codec.h"
#include "components.h"
#include "core.h"
#include "kept.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* Its rows take more room in memory than in the parcel, but never so much more. */
enum { GREATEST_EXPANSION = 64, SPARE_MEMORY = 1 << 24 };

typedef struct header {
    uint64_t format;
    int64_t tick;
    double date;
    uint64_t entities;
} header;

/* What changes in a record on its way into a parcel, or out of one. */
typedef struct translation {
    wk_map ids; /* to wk_entity * */
    int64_t ticks;
    double seconds;
} translation;

typedef struct contents {
    header head;
    wk_list pools; /* pool * */
    wk_map owners; /* by pool; "" for the host's, and for data whose plugin was absent at home */
} contents;

static wk_entity packed_id(uint64_t index)
{
    return (index + 1) << WK_DETAIL_SLOT_BITS | (index + 1);
}

static wk_entity translate_id(const translation *change, wk_entity entity)
{
    const wk_entity *found = map_get(&change->ids, entity);
    return found ? *found : 0;
}

static void translate_record(const translation *change, const wk_layout *layout, char *record);

static void translate_value(const translation *change, const wk_field *field, void *member)
{
    if (field->list) {
        const wk_list *list = member;
        wk_field item = item_of(field);
        for (size_t i = 0; i < list->count; i++) {
            translate_value(change, &item, (char *)list->items + i * item.size);
        }
    } else if (field->type == WK_TYPE_RECORD) {
        translate_record(change, field->layout, member);
    } else if (field->type == WK_TYPE_ENTITY) {
        *(wk_entity *)member = translate_id(change, *(wk_entity *)member);
    } else {
        shift_moment(field, member, change->ticks, change->seconds);
    }
}

static void translate_record(const translation *change, const wk_layout *layout, char *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        translate_value(change, &layout->fields[i], record + layout->fields[i].offset);
    }
}

static void put_part(const wk_host *host, const pool *rows, buffer *out)
{
    const wk_entry *declared = components_find(host->generation, rows->name);
    const char *owner = declared ? declared->owner->name : "";
    buffer encoded = {0};
    encode_pool(host->names, rows, &encoded);
    buffer_append(out, rows->name, strlen(rows->name) + 1);
    buffer_append(out, owner, strlen(owner) + 1);
    buffer_append(out, &(uint64_t){encoded.length}, sizeof(uint64_t));
    buffer_append(out, encoded.bytes, encoded.length);
    buffer_free(&encoded);
}

static void pack_pool(const wk_host *host, const pool *rows, const wk_list *entities,
                      const translation *change, buffer *out)
{
    pool *packed = NULL;
    for (uint32_t i = 0; i < entities->count; i++) {
        const void *record = wk_get(&rows->rows, WK_ITEMS(wk_entity, *entities)[i]);
        if (record) {
            packed = packed ? packed : pool_create_like(rows, rows->name);
            char *copy = memcpy(pool_attach(packed, packed_id(i)), record, rows->layout->size);
            record_unshare_lists(packed->layout, copy);
            translate_record(change, packed->layout, copy);
        }
    }
    if (packed) {
        put_part(host, packed, out);
        pool_destroy(packed);
    }
}

static int compare_pools(const void *first, const void *second)
{
    return strcasecmp((*(pool *const *)first)->name, (*(pool *const *)second)->name);
}

void parcel_pack(wk_host *host, const wk_list *entities, double date, wk_list *bytes)
{
    translation change = {0};
    wk_entity *ids = allocate(entities->count * sizeof *ids);
    for (uint32_t i = 0; i < entities->count; i++) {
        ids[i] = packed_id(i);
        map_set(&change.ids, WK_ITEMS(wk_entity, *entities)[i], &ids[i]);
    }
    wk_list pools = {0};
    for (uint32_t i = 0; i < host->store->pools.count; i++) {
        const pool *rows = pointer_at(&host->store->pools, i);
        for (const pool *each = pool_is_local(rows) ? NULL : rows; each; each = each->kept) {
            pointers_push(&pools, each);
        }
    }
    if (pools.count > 1) {
        qsort(pools.items, pools.count, sizeof(pool *), compare_pools);
    }

    buffer out = {0};
    header head = {STATE_FORMAT, (int64_t)host->clock.tick, date, entities->count};
    buffer_append(&out, &head, sizeof head);
    for (uint32_t i = 0; i < pools.count; i++) {
        pack_pool(host, pointer_at(&pools, i), entities, &change, &out);
    }
    seal(PARCEL_SEAL, &out);
    list_resize(bytes, 1, (uint32_t)out.length);
    memcpy(bytes->items, out.bytes, out.length);

    buffer_free(&out);
    list_free(&pools);
    map_free(&change.ids);
    free(ids);
}

static bool has_only_packed_ids(const pool *rows, uint64_t entities)
{
    for (uint32_t row = 0; row < rows->rows.count; row++) {
        uint64_t index = wk_entity_number(rows->rows.entities[row]) - 1;
        if (index >= entities || rows->rows.entities[row] != packed_id(index)) {
            return false;
        }
    }
    return true;
}

/* Gives where the next part begins, or NULL when this one is damaged. */
static const char *read_part(wk_host *host, const char *name, const char *end, contents *found)
{
    uint64_t size;
    const char *name_end = memchr(name, '\0', (size_t)(end - name));
    const char *owner_end =
        name_end ? memchr(name_end + 1, '\0', (size_t)(end - name_end - 1)) : NULL;
    if (!owner_end || (size_t)(end - owner_end) <= sizeof size) {
        return NULL;
    }
    memcpy(&size, owner_end + 1, sizeof size);
    const char *bytes = owner_end + 1 + sizeof size;
    pool *rows = size <= (size_t)(end - bytes) ? decode_pool(host->names, name, bytes, size) : NULL;
    if (!rows) {
        return NULL;
    }
    pointers_push(&found->pools, rows);
    map_set(&found->owners, (uintptr_t)rows, (void *)(name_end + 1));
    return bytes + size;
}

static size_t memory_of(const pool *rows)
{
    return ((size_t)rows->capacity + 1) * rows->rows.stride + rows->rows.slots * sizeof(uint32_t);
}

/* They come in order of name, so none can come twice. */
static bool read_parts(wk_host *host, const char *at, const char *end, contents *found)
{
    size_t allowance = (size_t)(end - at) * GREATEST_EXPANSION + SPARE_MEMORY;
    const char *previous = "";
    while (at < end) {
        at = read_part(host, at, end, found);
        const pool *rows = at ? pointer_at(&found->pools, found->pools.count - 1) : NULL;
        if (!rows || strcasecmp(previous, rows->name) >= 0 || memory_of(rows) > allowance) {
            return false;
        }
        allowance -= memory_of(rows);
        previous = rows->name;
    }
    return true;
}

static bool read_parcel(wk_host *host, const wk_parcel *parcel, contents *found)
{
    header *head = &found->head;
    size_t size = parcel->byte_count;
    if (!unseal(PARCEL_SEAL, parcel->bytes, &size)) {
        return false;
    }
    memcpy(head, parcel->bytes, size < sizeof *head ? size : sizeof *head);
    if (head->format != STATE_FORMAT || size < sizeof *head) {
        return false;
    }
    const char *bytes = parcel->bytes;
    if (!read_parts(host, bytes + sizeof *head, bytes + size, found)) {
        return false;
    }
    attach_kept_pools(host->names, &found->pools);
    bool identified = false;
    for (uint32_t i = 0; i < found->pools.count; i++) {
        const pool *rows = pointer_at(&found->pools, i);
        if (!has_only_packed_ids(rows, head->entities)) {
            return false;
        }
        identified |= strcasecmp(rows->name, host->store->identities->name) == 0 &&
                      rows->rows.count == head->entities;
    }
    return identified && head->tick >= 0 && head->tick <= LATEST_CLOCK && isfinite(head->date);
}

static wk_status admit_part(wk_plugin *caller, const wk_parcel *parcel, const pool *rows,
                            const char *owner)
{
    wk_host *host = plugin_of(caller)->host;
    const char *name = rows->name;
    if (parcel->admit && parcel->admit(caller, name, rows->rows.count) != WK_OK) {
        return WK_FAILED;
    }
    const wk_entry *declared = components_find(host->generation, name);
    if (declared ? ((const wk_component_type *)declared->descriptor)->singleton : *owner) {
        return host_fail(host, "this world lacks the component \"%.200s\" of the plugin %.200s",
                         name, owner);
    }
    return WK_OK;
}

/* A pool that came from a save may lack its table's marks, so the declared table is used. */
static void unpack_pool(wk_host *host, const pool *packed, const translation *change)
{
    const wk_entry *declared = components_find(host->generation, packed->name);
    pool *rows = store_find_pool(host->store, declared ? declared->name : packed->name);
    if (!rows) {
        rows = pool_create(host->names, packed->name, packed->layout);
        store_adopt_pool(host->store, rows);
    }
    wk_arena *arena = arena_create();
    const wk_layout *layout =
        declared ? layout_copy(arena, &((const wk_component_type *)declared->descriptor)->state)
                 : rows->layout;
    const migration *plan = migration_plan(arena, packed->layout, layout);
    uint32_t bounded = 0;
    for (uint32_t row = 0; row < packed->rows.count; row++) {
        wk_entity entity = translate_id(change, packed->rows.entities[row]);
        bounded += migrate_row(host->names, plan, packed, row, rows, entity);
        char *record = wk_get(&rows->rows, entity);
        char *kept = rows->kept ? wk_get(&rows->kept->rows, entity) : NULL;
        if (kept) {
            translate_record(change, rows->kept->layout, kept);
        }
        translate_record(change, layout, record);
        bounded += bound_record(layout, record);
    }
    warn_of_bounded(host, rows->name, bounded);
    rows->unchecked |= !declared;
    arena_destroy(arena);
}

/* The label has come in with the identity, without being checked or indexed. */
static void claim_labels(wk_host *host, const wk_entity *ids, uint32_t count)
{
    wk_text *labels = allocate(count * sizeof *labels);
    for (uint32_t i = 0; i < count; i++) {
        identity *arrived = store_identity(host->store, ids[i]);
        labels[i] = arrived->label;
        arrived->label = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *label = host_text(host, labels[i]);
        if (*label && !isdigit((unsigned char)*label) && !store_find_entity(host->store, label)) {
            store_set_label(host->store, ids[i], labels[i]);
        } else if (*label) {
            host_log(host, WK_WARNING,
                     "entity %llu arrives without its name \"%s\", which is taken",
                     wk_entity_number(ids[i]), label);
        }
    }
    free(labels);
}

static void make_entities(wk_host *host, const header *head, double date, const wk_list *pools,
                          wk_entity *ids)
{
    translation change = {.ticks = (int64_t)host->clock.tick - head->tick,
                          .seconds = date - head->date};
    for (uint32_t i = 0; i < head->entities; i++) {
        ids[i] = store_create_entity(host->store);
        map_set(&change.ids, packed_id(i), &ids[i]);
    }
    for (uint32_t i = 0; i < pools->count; i++) {
        unpack_pool(host, pointer_at(pools, i), &change);
    }
    claim_labels(host, ids, (uint32_t)head->entities);
    map_free(&change.ids);
}

wk_status parcel_unpack(wk_plugin *caller, const wk_parcel *parcel, wk_list *entities)
{
    wk_host *host = plugin_of(caller)->host;
    contents found = {0};
    wk_status status = WK_OK;
    bool understood = read_parcel(host, parcel, &found);
    const header head = found.head;
    if (head.format > STATE_FORMAT) {
        status = host_fail(host, "the parcel cannot be read: " NEWER_FORMAT,
                           (unsigned long long)head.format, STATE_FORMAT);
    } else if (!understood) {
        status = host_fail(host, "the parcel is damaged");
    } else if (host->store->identities->rows.count + head.entities >= 1U << WK_DETAIL_SLOT_BITS) {
        status = host_fail(host, "the world has no room for more entities");
    }
    for (uint32_t i = 0; status == WK_OK && i < found.pools.count; i++) {
        const pool *rows = pointer_at(&found.pools, i);
        status = admit_part(caller, parcel, rows, map_get(&found.owners, (uintptr_t)rows));
    }
    if (status == WK_OK) {
        uint32_t first = entities->count;
        list_resize(entities, sizeof(wk_entity), first + (uint32_t)head.entities);
        make_entities(host, &head, parcel->date, &found.pools,
                      WK_ITEMS(wk_entity, *entities) + first);
    }
    for (uint32_t i = 0; i < found.pools.count; i++) {
        pool_destroy(pointer_at(&found.pools, i));
    }
    list_free(&found.pools);
    map_free(&found.owners);
    return status;
}
