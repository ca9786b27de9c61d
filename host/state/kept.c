/* A row's kept values are a tree in the shape of its record, written as a list in pre-order. One
 * walk over three things (that tree, the old record and the new) puts back what fits again, and
 * writes the next tree. Where the code in between had a value of its own and changed it, the newer
 * value wins. */
#include "kept.h"

#include "bounds.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <support/words.h>
#include <xxhash.h>

enum { LIST_ITEM = 0, DEEPEST_NODE = 3 * 17 };

typedef struct node {
    wk_text name;
    int32_t type; /* a wk_type, or LIST_ITEM, whose one child is the item's value */
    bool list;
    int32_t depth;
    int32_t version; /* of the table that had the field */
    wk_text text;    /* a name, a text, or choices by name */
    int64_t whole;   /* an integer or a bool; for an item, a hash of its names */
    double number;
    wk_entity entity; /* for an item, its first */
    wk_list bytes;
    int64_t stand_in; /* a hash of what took its place in the record */
    /* Parcels add to these, for a field that proves to be a moment when it returns. */
    int64_t ticks;
    double seconds;
} node;

static const wk_field node_fields[] = {
    WK_TEXT(node, name, "name"),
    WK_INT(node, type, "type"),
    WK_BOOL(node, list, "list"),
    WK_INT(node, depth, "depth"),
    WK_INT(node, version, "version"),
    WK_TEXT(node, text, "text"),
    WK_INT(node, whole, "whole"),
    WK_NUMBER(node, number, "number"),
    WK_ENTITY(node, entity, "entity"),
    WK_BYTES(node, bytes, "bytes", .list = true),
    WK_INT(node, stand_in, "stand_in"),
    WK_INT(node, ticks, "ticks", .tick = true, .fallback = -FARTHEST_TICK),
    WK_NUMBER(node, seconds, "seconds", .date = true, .fallback = -FARTHEST_TICK),
};

static const wk_layout node_layout = WK_LAYOUT(node, node_fields);
static const wk_field row_fields[] = {
    {"values", WK_TYPE_RECORD, .size = sizeof(wk_list), .layout = &node_layout, .list = true}};
static const wk_layout row_layout = WK_LAYOUT(wk_list, row_fields);

/* A value in a record. Without a field, the record has no such value. */
typedef struct place {
    const wk_field *field;
    char *member;
    uint32_t version; /* of the field's table */
} place;

typedef struct walk {
    names *names;
    const migration *plan;
    const node *end; /* of the tree being read */
    wk_list written; /* node */
    int32_t depth;
    buffer scratch;
} walk;

static const node *next_sibling(const walk *self, const node *first)
{
    const node *next = first + 1;
    while (next < self->end && next->depth > first->depth) {
        next++;
    }
    return next;
}

/* The nodes from `first` up to `end` that are not under another of them. */
typedef struct siblings {
    const node *first;
    const node *end;
} siblings;

static siblings children_of(const walk *self, const node *parent)
{
    return parent ? (siblings){parent + 1, next_sibling(self, parent)} : (siblings){0};
}

static node *written_at(const walk *self, uint32_t index)
{
    return &WK_ITEMS(node, self->written)[index];
}

static uint32_t push(walk *self, node added)
{
    added.depth = self->depth;
    added.bytes.items = copy_memory(added.bytes.items, added.bytes.count);
    added.bytes.capacity = added.bytes.count;
    *(node *)list_push(&self->written, sizeof added) = added;
    return self->written.count - 1;
}

static int64_t hash_of(walk *self, place value)
{
    if (!value.field) {
        return 0;
    }
    buffer_truncate(&self->scratch, 0);
    canonical_value(self->names, value.field, value.member, &self->scratch);
    return (int64_t)XXH3_64bits(self->scratch.bytes, self->scratch.length);
}

static node describe(const walk *self, const node *kept, place old)
{
    if (!old.field) {
        return (node){kept->name, kept->type, kept->list, .version = kept->version};
    }
    return (node){names_intern(self->names, old.field->name, true), (int32_t)old.field->type,
                  old.field->list, .version = (int32_t)old.version};
}

/* The node borrows its bytes from the record. */
static node read_leaf(const walk *self, place old)
{
    const wk_field *field = old.field;
    node leaf = describe(self, NULL, old);
    char word[CHOICE_SIZE];
    if (field->list) {
        leaf.bytes = *(const wk_list *)old.member;
    } else if (field->type == WK_TYPE_BOOL || field->type == WK_TYPE_INT) {
        leaf.whole = read_integer(old.member, field->size);
    } else if (field->type == WK_TYPE_NUMBER) {
        leaf.number = read_number(field, old.member);
    } else if (field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT) {
        leaf.text = *(const uint32_t *)old.member;
    } else if (field->type == WK_TYPE_ENTITY) {
        leaf.entity = *(const wk_entity *)old.member;
    } else if (field->type != WK_TYPE_CHOICE) {
        leaf.bytes = (wk_list){.items = old.member, .count = field->size};
    } else if (choice_at(field->choices, *(const int32_t *)old.member, word, sizeof word)) {
        leaf.text = names_intern(self->names, word, true);
    }
    return leaf;
}

/* These two give false when the value would not be the same. */
static bool convert_number(const node *leaf, const wk_field *field, void *member)
{
    if (leaf->type == WK_TYPE_INT && field->type == WK_TYPE_INT) {
        write_integer(member, field->size, leaf->whole);
        bool whole = read_integer(member, field->size) == leaf->whole;
        shift_moment(field, member, leaf->ticks, leaf->seconds);
        return whole;
    }
    long double exact = leaf->type == WK_TYPE_NUMBER ? leaf->number : (long double)leaf->whole;
    write_number(field, member, (double)exact);
    double held = read_number(field, member);
    shift_moment(field, member, leaf->ticks, leaf->seconds);
    return held == exact || (isnan(held) && isnan(exact));
}

static bool convert(const walk *self, const node *leaf, const wk_field *field, void *member)
{
    const char *text = names_spelling(self->names, leaf->text);
    switch (field->type) {
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)member = names_intern(self->names, text, field->type == WK_TYPE_TEXT);
        return true;
    case WK_TYPE_ENTITY:
        *(wk_entity *)member = leaf->entity;
        return true;
    case WK_TYPE_CHOICE:
        *(int32_t *)member = find_choice(field->choices, text);
        return *(int32_t *)member >= 0;
    case WK_TYPE_RANGE:
    case WK_TYPE_VECTOR:
        return leaf->bytes.count == field->size && memcpy(member, leaf->bytes.items, field->size);
    default:
        return convert_number(leaf, field, member);
    }
}

static bool place_bytes(const node *leaf, place new, bool write)
{
    if (!new.field->list && leaf->bytes.count > new.field->size) {
        return false;
    }
    if (write && new.field->list) {
        list_resize((wk_list *)new.member, 1, leaf->bytes.count);
    }
    if (write && leaf->bytes.count > 0) {
        memcpy(new.field->list ? ((wk_list *)new.member)->items : new.member, leaf->bytes.items,
               leaf->bytes.count);
    }
    return true;
}

/* Whether the new record can hold it as it is. A table of an earlier version may have the same
 * field with another meaning. */
static bool place_leaf(const walk *self, const node *leaf, place new, bool write)
{
    if (!new.field || (uint32_t)leaf->version > new.version) {
        return false;
    }
    if (new.field->type == WK_TYPE_BYTES) {
        return place_bytes(leaf, new, write);
    }
    wk_vec3 value = {0};
    bool fits = convert(self, leaf, new.field, &value) && bound_value(new.field, &value) == 0;
    if (fits && write) {
        memcpy(new.member, &value, new.field->size);
    }
    return fits;
}

static void carry_leaf(walk *self, const node *kept, place old, place new)
{
    bool returns = kept && (!old.field || hash_of(self, old) == kept->stand_in);
    node leaf = returns ? *kept : read_leaf(self, old);
    if (!place_leaf(self, &leaf, new, returns)) {
        leaf.stand_in = hash_of(self, new);
        push(self, leaf);
    }
}

static void carry_choice(const char *word, place new, buffer *unknown)
{
    int32_t bit = new.field ? find_choice(new.field->choices, word) : -1;
    if (bit >= 0 && bit < 32) {
        *(uint32_t *)new.member |= 1U << bit;
    } else {
        buffer_format(unknown, "%s%s", unknown->length ? "|" : "", word);
    }
}

/* Each choice of a set is kept by itself, so a change to the others costs nothing. */
static void carry_choices(walk *self, const node *kept, place old, place new)
{
    buffer unknown = {0};
    char word[CHOICE_SIZE];
    if (new.field && !old.field) {
        *(uint32_t *)new.member = 0;
    }
    const char *words = kept ? names_spelling(self->names, kept->text) : "";
    for (int32_t i = 0; *words && i < 64 && choice_at(words, i, word, sizeof word); i++) {
        carry_choice(word, new, &unknown);
    }
    for (int32_t bit = 0; old.field && bit < 32; bit++) {
        if (*(const uint32_t *)old.member >> bit & 1 &&
            choice_at(old.field->choices, bit, word, sizeof word) &&
            (!new.field || find_choice(new.field->choices, word) < 0)) {
            carry_choice(word, new, &unknown);
        }
    }
    if (unknown.length > 0 || !new.field) {
        node set = describe(self, kept, old);
        set.text = names_intern(self->names, buffer_text(&unknown), true);
        push(self, set);
    }
    buffer_free(&unknown);
}

static void carry(walk *self, const node *kept, place old, place new);

static place member_like(place record, const wk_field *wanted, uint32_t guess)
{
    const wk_layout *layout = record.field ? record.field->layout : NULL;
    const wk_field *field = layout ? find_counterpart(layout, wanted, guess) : NULL;
    return field ? (place){field, record.member + field->offset, layout->version} : (place){0};
}

static void carry_members(walk *self, siblings kept, place old, place new)
{
    const wk_layout *layout = old.field ? old.field->layout : &(wk_layout){0};
    bool *carried = allocate(layout->count + 1);
    for (const node *each = kept.first; each < kept.end; each = next_sibling(self, each)) {
        wk_field wanted = {names_spelling(self->names, each->name), (wk_type)each->type,
                           .list = each->list};
        place source = member_like(old, &wanted, 0);
        bool *done = source.field ? &carried[source.field - layout->fields] : &(bool){false};
        if (!*done && !is_obsolete(self->plan, wanted.name)) {
            carry(self, each, source, member_like(new, &wanted, 0));
        }
        *done = true;
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        if (!carried[i] && !is_obsolete(self->plan, field->name)) {
            carry(self, NULL, (place){field, old.member + field->offset, layout->version},
                  member_like(new, field, i));
        }
    }
    free(carried);
}

/* What an item will be known by, when code that lacks some of its members has moved or changed it.
 */
static node describe_item(walk *self, place item)
{
    node known = {.type = LIST_ITEM, .stand_in = hash_of(self, item)};
    const wk_layout *layout = item.field ? item.field->layout : NULL;
    for (uint32_t i = 0; layout && i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        place member = {field, item.member + field->offset, 0};
        if (field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT) {
            known.whole = (int64_t)((uint64_t)known.whole * 31 + (uint64_t)hash_of(self, member));
        } else if (field->type == WK_TYPE_ENTITY && !field->list && !known.entity) {
            known.entity = *(const wk_entity *)member.member;
        }
    }
    return known;
}

static place item_at(place list, const wk_field *item, uint32_t index)
{
    const wk_list *items = (const wk_list *)list.member;
    return list.field && index < items->count
               ? (place){item, (char *)items->items + (size_t)index * item->size, list.version}
               : (place){0};
}

static uint64_t key_of_item(const node *item, uint32_t index, bool unchanged)
{
    if (unchanged) {
        return (uint64_t)item->stand_in;
    }
    return item->whole || item->entity ? (uint64_t)item->whole + item->entity : index;
}

/* Pairs items that have no pair yet with the kept ones that have the same key, in order. */
static void pair_items(walk *self, wk_list *kept, place old, const node **pairs, bool unchanged)
{
    const node **unpaired = (const node **)kept->items;
    const node ***next = (const node ***)allocate((kept->count + 1) * sizeof *next);
    wk_map first = {0};
    for (uint32_t i = kept->count; i-- > 0;) {
        if (unpaired[i]) {
            uint64_t key = key_of_item(unpaired[i], i, unchanged);
            next[i] = (const node **)map_get(&first, key);
            map_set(&first, key, (void *)&unpaired[i]);
        }
    }
    wk_field item = item_of(old.field);
    for (uint32_t i = 0; first.count > 0 && i < ((const wk_list *)old.member)->count; i++) {
        node known = describe_item(self, item_at(old, &item, i));
        uint64_t key = key_of_item(&known, i, unchanged);
        const node **found = pairs[i] ? NULL : (const node **)map_get(&first, key);
        if (found) {
            map_set(&first, key, (void *)next[found - unpaired]);
            pairs[i] = *found;
            *found = NULL;
        }
    }
    map_free(&first);
    free((void *)next);
}

static void refill_list(const walk *self, place new, const wk_field *item, uint32_t count)
{
    free_list(new.field, (wk_list *)new.member);
    list_resize((wk_list *)new.member, item->size, count);
    for (uint32_t i = 0; item->layout && i < count; i++) {
        record_set_defaults(self->names, item->layout, item_at(new, item, i).member);
    }
}

/* Gives the kept item for each item of the list, or NULL for one that is new. */
static wk_list kept_items(walk *self, const node *kept, place old)
{
    wk_list items = {0};
    siblings all = children_of(self, kept);
    for (const node *each = all.first; each < all.end; each = next_sibling(self, each)) {
        pointers_push(&items, each);
    }
    if (!old.field) {
        return items;
    }
    wk_list pairs = {0};
    list_resize(&pairs, sizeof(node *), ((const wk_list *)old.member)->count);
    pair_items(self, &items, old, (const node **)pairs.items, true);
    pair_items(self, &items, old, (const node **)pairs.items, false);
    list_free(&items);
    return pairs;
}

/* Whether anything of any item is kept. If so, every item has a node, to tell like ones apart. */
static bool carry_items(walk *self, const node *kept, place old, place new)
{
    wk_list items = kept_items(self, kept, old);
    wk_field old_item = old.field ? item_of(old.field) : (wk_field){0};
    wk_field new_item = new.field ? item_of(new.field) : (wk_field){0};
    if (new.field && !old.field) {
        refill_list(self, new, &new_item, items.count);
    }
    uint32_t start = self->written.count;
    for (uint32_t i = 0; i < items.count; i++) {
        siblings value = children_of(self, pointer_at(&items, i));
        bool sound =
            value.first < value.end && value.first->type == kept->type && !value.first->list;
        uint32_t index = push(self, (node){0});
        self->depth++;
        carry(self, sound ? value.first : NULL, item_at(old, &old_item, i),
              item_at(new, &new_item, i));
        *written_at(self, index) = describe_item(self, item_at(new, &new_item, i));
        written_at(self, index)->depth = --self->depth;
    }
    bool keeps = self->written.count > start + items.count;
    list_free(&items);
    return keeps;
}

static void carry_branch(walk *self, const node *kept, place old, place new, bool is_list)
{
    uint32_t index = push(self, describe(self, kept, old));
    bool keeps;
    self->depth++;
    if (is_list) {
        keeps = carry_items(self, kept, old, new);
    } else {
        carry_members(self, children_of(self, kept), old, new);
        keeps = self->written.count > index + 1;
    }
    self->depth--;
    if (new.field && !keeps) {
        self->written.count = index;
    }
}

static void carry(walk *self, const node *kept, place old, place new)
{
    if ((!kept && !old.field) || self->depth > DEEPEST_NODE) {
        return;
    }
    wk_type type = old.field ? old.field->type : (wk_type)kept->type;
    bool is_list = (old.field ? old.field->list : kept->list) && type != WK_TYPE_BYTES;
    if (is_list || type == WK_TYPE_RECORD) {
        carry_branch(self, kept, old, new, is_list);
    } else if (type == WK_TYPE_CHOICES) {
        carry_choices(self, kept, old, new);
    } else {
        carry_leaf(self, kept, old, new);
    }
}

static pool *kept_pool_of(names *table, pool *rows)
{
    if (!rows->kept) {
        const char *name = arena_format(rows->arena, KEPT_PREFIX "%s", rows->name);
        rows->kept = pool_create(table, name, &row_layout);
    }
    return rows->kept;
}

uint32_t migrate_row(names *table, const migration *plan, const pool *from, uint32_t row, pool *to,
                     wk_entity entity)
{
    char *old = wk_row(&from->rows, row);
    char *record = pool_attach(to, entity);
    migration_run(plan, table, old, record);
    uint32_t bounded = from->unchecked ? bound_record(plan->to, record) : 0;
    const wk_list *kept = from->kept ? wk_get(&from->kept->rows, from->rows.entities[row]) : NULL;
    if (!kept && !plan->lossy && !bounded) {
        return 0;
    }
    const node *first = kept && kept->count ? kept->items : NULL;
    walk self = {table, plan, first ? first + kept->count : NULL, .depth = 0};
    carry_members(&self, (siblings){first, self.end},
                  (place){&(wk_field){.layout = plan->from}, old, 0},
                  (place){&(wk_field){.layout = plan->to}, record, 0});
    buffer_free(&self.scratch);
    if (self.written.count > 0) {
        *(wk_list *)pool_attach(kept_pool_of(table, to), entity) = self.written;
    } else {
        list_free(&self.written);
    }
    return bounded;
}

static void attach_kept_pool(names *table, const pool *decoded, pool *rows)
{
    pool *kept = kept_pool_of(table, rows);
    const migration *plan = migration_plan(kept->arena, decoded->layout, kept->layout);
    for (uint32_t row = 0; row < decoded->rows.count; row++) {
        wk_entity entity = decoded->rows.entities[row];
        if (wk_get(&rows->rows, entity) && !wk_get(&kept->rows, entity)) {
            migration_run(plan, table, wk_row(&decoded->rows, row), pool_attach(kept, entity));
        }
    }
}

void attach_kept_pools(names *table, wk_list *pools)
{
    for (uint32_t i = pools->count; i-- > 0;) {
        pool *decoded = pointer_at(pools, i);
        if (strncasecmp(decoded->name, KEPT_PREFIX, strlen(KEPT_PREFIX)) != 0) {
            continue;
        }
        pointers_remove(pools, decoded);
        pool *rows = find_pool(pools, decoded->name + strlen(KEPT_PREFIX));
        if (rows) {
            attach_kept_pool(table, decoded, rows);
        }
        pool_destroy(decoded);
    }
}
