/* Hytalor's dialect: a patch looks like its target, and keys that begin with _ or $ steer it. */
#include "patches/patches.h"
#include "text.h"

#include <math.h>

typedef enum operation { MERGE, REPLACE, ADD, ADD_BEFORE, ADD_AFTER, UPSERT, REMOVE } operation;

static const char *const operations[] = {"merge",    "replace", "add",   "addBefore",
                                         "addAfter", "upsert",  "remove"};

/* Roles have keys of their own that begin with _, such as _ExportStates. */
static bool is_control(const char *key)
{
    static const char *const keys[] = {"_BaseAssetPath", "BaseAssetPath", "_priority", "_index",
                                       "_find",          "_findAll",      "_op",       "_value"};
    for (size_t i = 0; i < WK_COUNT(keys); i++) {
        if (strcmp(key, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void note_idle(patching *job, const wk_json *query)
{
    job->idle = job->idle ? job->idle : query;
}

static void merge_into(patching *job, wk_json *object, const wk_json *change);

static wk_json *value_in(patching *job, const wk_json *change)
{
    const wk_json *value = change->type == WK_JSON_OBJECT ? exact_member(change, "_value") : change;
    if (value) {
        return deep_copy(job, value);
    }
    wk_json *made = empty_like(job, change, WK_JSON_OBJECT);
    merge_into(job, made, change);
    return made;
}

static wk_json *item_by_index(patching *job, const wk_json *array, const wk_json *index)
{
    if (index && (index->type != WK_JSON_NUMBER || fabs(index->number) > INT32_MAX)) {
        fail_patch(job, MALFORMED, index, "\"_index\" must be a whole number");
        return NULL;
    }
    return index ? item_at(job, array, (int64_t)index->number) : NULL;
}

/* Appends the items of the array that the query selects, in their order. */
static void find_items(patching *job, wk_json *array, const wk_json *query, wk_list *found)
{
    wk_list selected = {0};
    wk_map is_selected = {0};
    if (query->type == WK_JSON_STRING) {
        select_by_path(job, query, query->string, array, &selected);
    }
    for (uint32_t i = 0; i < selected.count; i++) {
        wk_map_set(job->plugin, &is_selected, (uintptr_t)WK_ITEMS(wk_json *, selected)[i], array);
    }
    bool all = strcmp(query->key, "_findAll") == 0;
    for (const wk_json *item = array->child; item && (all || !found->count) && spend(job, 1);
         item = item->next) {
        if (query->type == WK_JSON_STRING
                ? wk_map_get(job->plugin, &is_selected, (uintptr_t)item) != NULL
                : fits_matcher(job, item, query)) {
            *(const wk_json **)wk_list_push(job->plugin, found, sizeof item) = item;
        }
    }
    wk_map_free(job->plugin, &is_selected);
    wk_list_free(job->plugin, &selected);
}

static void change_item(patching *job, wk_json *array, wk_json *item, const wk_json *change,
                        operation how)
{
    if (how == REMOVE) {
        remove_child(job, array, item);
    } else if (how == ADD || how == ADD_BEFORE || how == ADD_AFTER) {
        insert_child(job, array, how == ADD_AFTER ? item->next : item, value_in(job, change));
    } else if (how == REPLACE || item->type != WK_JSON_OBJECT || exact_member(change, "_value")) {
        overwrite(item, value_in(job, change));
    } else {
        merge_into(job, item, change);
    }
}

static operation operation_of(patching *job, const wk_json *change)
{
    const wk_json *written = exact_member(change, "_op");
    for (size_t i = 0; i < WK_COUNT(operations); i++) {
        if (!written || same_word(text_member(change, "_op"), operations[i])) {
            return (operation)i;
        }
    }
    fail_patch(job, MALFORMED, written,
               "\"_op\" must be merge, replace, add, addBefore, addAfter, upsert or remove");
    return MERGE;
}

static void change_array(patching *job, wk_json *array, const wk_json *change)
{
    operation how = operation_of(job, change);
    const wk_json *index = exact_member(change, "_index");
    const wk_json *query = exact_member(change, "_find");
    query = query ? query : exact_member(change, "_findAll");
    wk_json *indexed = item_by_index(job, array, index);
    wk_list found = {0};
    if (query) {
        find_items(job, array, query, &found);
    } else if (indexed && how != UPSERT) {
        *(wk_json **)wk_list_push(job->plugin, &found, sizeof indexed) = indexed;
    }
    for (uint32_t i = 0; i < found.count && !job->failure; i++) {
        change_item(job, array, WK_ITEMS(wk_json *, found)[i], change, how);
    }
    bool adds = how == ADD || how == ADD_BEFORE || how == ADD_AFTER || (how == MERGE && !index);
    if (found.count == 0 && (how == UPSERT || (adds && !query))) {
        insert_child(job, array, how == ADD_BEFORE && !index ? array->child : indexed,
                     value_in(job, change));
    } else if (found.count == 0) {
        note_idle(job, query ? query : index ? index : change);
    }
    wk_list_free(job->plugin, &found);
}

static void assign_by_path(patching *job, wk_json *object, const wk_json *change)
{
    wk_list found = {0};
    select_by_path(job, change, change->key, object, &found);
    for (uint32_t i = 0; i < found.count && !job->failure; i++) {
        overwrite(WK_ITEMS(wk_json *, found)[i], deep_copy(job, change));
    }
    if (found.count == 0) {
        note_idle(job, change);
    }
    wk_list_free(job->plugin, &found);
}

static void merge_member(patching *job, wk_json *object, const wk_json *change)
{
    if (change->type != WK_JSON_OBJECT && change->type != WK_JSON_ARRAY) {
        set_member(job, object, change->key, deep_copy(job, change));
        return;
    }
    wk_json *own = exact_member(object, change->key);
    if (!own || own->type != change->type) {
        own = empty_like(job, change, change->type);
        set_member(job, object, change->key, own);
    }
    if (change->type == WK_JSON_OBJECT) {
        merge_into(job, own, change);
        return;
    }
    for (const wk_json *each = change->child; each && !job->failure; each = each->next) {
        change_array(job, own, each);
    }
}

static void merge_into(patching *job, wk_json *object, const wk_json *change)
{
    for (const wk_json *each = change->child;
         each && !job->failure && spend(job, STEPS_OF_A_COPY + json_count(object));
         each = each->next) {
        if (after_prefix(each->key, "$.") || after_prefix(each->key, "$[")) {
            assign_by_path(job, object, each);
        } else if (!is_control(each->key) && object->type == WK_JSON_OBJECT) {
            merge_member(job, object, each);
        }
    }
}

void apply_hytalor(patching *job, const wk_json *root)
{
    require_type(job, root, "_priority", WK_JSON_NUMBER);
    merge_into(job, job->root, root);
}
