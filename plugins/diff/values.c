/* Compares two trees of JSON, so that an item put into a list is one difference, and not many. */
#include "diff.h"

#include <support/json.h>

/* How far ahead, in a list, an item is looked for. */
enum { LOOK_AHEAD = 200 };

typedef struct walk {
    difference_fn *visit;
    void *context;
    buffer path;
} walk;

typedef struct item {
    const wk_json *value;
    uint64_t digest;
} item;

typedef struct cursor {
    wk_list items;
    uint32_t next;
} cursor;

static void compare(walk *job, const wk_json *old, const wk_json *new);

static void compare_member(walk *job, const char *key, const wk_json *old, const wk_json *new)
{
    size_t length = job->path.length;
    buffer_format(&job->path, "%s%s", length ? "." : "", key);
    compare(job, old, new);
    buffer_truncate(&job->path, length);
}

static void compare_objects(walk *job, const wk_json *old, const wk_json *new)
{
    for (const wk_json *member = new->child; member; member = member->next) {
        if (!is_remark(member)) {
            compare_member(job, member->key, member_named(old, member->key), member);
        }
    }
    for (const wk_json *member = old->child; member; member = member->next) {
        if (!is_remark(member) && !member_named(new, member->key)) {
            compare_member(job, member->key, member, NULL);
        }
    }
}

static const item *item_at(const cursor *list, uint32_t ahead)
{
    uint32_t index = list->next + ahead;
    return index < list->items.count ? &WK_ITEMS(item, list->items)[index] : NULL;
}

/* How far on the list has the same as `wanted`; zero if it has not. */
static uint32_t distance_to(const cursor *list, const item *wanted)
{
    for (uint32_t ahead = 1; ahead <= LOOK_AHEAD && item_at(list, ahead); ahead++) {
        if (item_at(list, ahead)->digest == wanted->digest) {
            return ahead;
        }
    }
    return 0;
}

static uint32_t likeness(const item *first, const item *second)
{
    uint32_t shared = 0;
    for (const wk_json *member = first && second ? first->value->child : NULL; member;
         member = member->next) {
        const wk_json *other = member->key ? member_named(second->value, member->key) : NULL;
        shared += other ? 1U + (json_digest(other) == json_digest(member)) : 0;
    }
    return shared;
}

/* Which side's next item has no counterpart; SIDES if the two belong together. */
static int side_to_skip(const cursor *lists)
{
    const item *old = item_at(&lists[OLD], 0);
    const item *new = item_at(&lists[NEW], 0);
    if (!old || !new) {
        return old ? OLD : NEW;
    }
    if (old->digest == new->digest) {
        return SIDES;
    }
    uint32_t inserted = distance_to(&lists[NEW], old);
    uint32_t removed = distance_to(&lists[OLD], new);
    if (inserted || removed) {
        return inserted && (!removed || inserted <= removed) ? NEW : OLD;
    }
    uint32_t old_left = lists[OLD].items.count - lists[OLD].next;
    uint32_t new_left = lists[NEW].items.count - lists[NEW].next;
    if (new_left > old_left && likeness(old, item_at(&lists[NEW], 1)) > likeness(old, new)) {
        return NEW;
    }
    bool next_fits = likeness(item_at(&lists[OLD], 1), new) > likeness(old, new);
    return old_left > new_left && next_fits ? OLD : SIDES;
}

static void compare_lists(walk *job, const wk_json *old, const wk_json *new)
{
    cursor lists[SIDES] = {0};
    for (int side = OLD; side < SIDES; side++) {
        for (const wk_json *child = (side == OLD ? old : new)->child; child; child = child->next) {
            *(item *)list_push(&lists[side].items, sizeof(item)) =
                (item){child, json_digest(child)};
        }
    }
    size_t length = job->path.length;
    while (item_at(&lists[OLD], 0) || item_at(&lists[NEW], 0)) {
        int alone = side_to_skip(lists);
        buffer_format(&job->path, "[%u]", lists[alone == OLD ? OLD : NEW].next);
        compare(job, alone == NEW ? NULL : item_at(&lists[OLD], 0)->value,
                alone == OLD ? NULL : item_at(&lists[NEW], 0)->value);
        buffer_truncate(&job->path, length);
        lists[OLD].next += alone != NEW;
        lists[NEW].next += alone != OLD;
    }
    list_free(&lists[OLD].items);
    list_free(&lists[NEW].items);
}

static bool holds_more(const wk_json *list)
{
    bool found = false;
    for (const wk_json *child = list->child; child; child = child->next) {
        found |= child->child != NULL;
    }
    return found;
}

static void compare(walk *job, const wk_json *old, const wk_json *new)
{
    wk_json_type type = old && new && old->type == new->type ? old->type : WK_JSON_NULL;
    if (old && new &&json_digest(old) == json_digest(new)) {
        return;
    }
    if (type == WK_JSON_OBJECT) {
        compare_objects(job, old, new);
    } else if (type == WK_JSON_ARRAY && (holds_more(old) || holds_more(new))) {
        compare_lists(job, old, new);
    } else {
        job->visit(job->context, buffer_text(&job->path), old, new);
    }
}

void compare_values(const wk_json *old, const wk_json *new, difference_fn *visit, void *context)
{
    walk job = {visit, .context = context};
    compare(&job, old, new);
    buffer_free(&job.path);
}

change describe_change(wk_arena *arena, const char *path, const wk_json *old, const wk_json *new)
{
    change made = {.path = arena_string(arena, path)};
    for (int side = OLD; side < SIDES; side++) {
        const wk_json *value = side == OLD ? old : new;
        if (value) {
            made.texts[side] = json_text(arena, value);
            made.spots[side] = (spot){
                arena_string(arena, value->source->id), arena_string(arena, value->source->path),
                arena_string(arena, value->source->pack), value->line, value->column};
        }
    }
    return made;
}
