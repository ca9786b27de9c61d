/* Lists of state whose items begin with an int64_t key, and are kept in its order. */
#ifndef WORLD_SORTED_H
#define WORLD_SORTED_H

#include <wildkin/memory.h>

static inline int64_t *sorted_item(const wk_list *list, size_t item_size, uint32_t index)
{
    return (int64_t *)(void *)((char *)list->items + index * item_size);
}

/* The index of the first item whose key is not below `key`. */
static inline uint32_t sorted_place(const wk_list *list, size_t item_size, int64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (*sorted_item(list, item_size, middle) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* NULL when absent. */
static inline void *sorted_find(const wk_list *list, size_t item_size, int64_t key)
{
    uint32_t place = sorted_place(list, item_size, key);
    bool present = place < list->count && *sorted_item(list, item_size, place) == key;
    return present ? sorted_item(list, item_size, place) : NULL;
}

/* The item with this key; one that is new is otherwise zero. */
static inline void *sorted_add(wk_plugin *plugin, wk_list *list, size_t item_size, int64_t key)
{
    int64_t *item = sorted_find(list, item_size, key);
    if (!item) {
        uint32_t place = sorted_place(list, item_size, key);
        wk_list_push(plugin, list, item_size);
        item = sorted_item(list, item_size, place);
        memmove((char *)item + item_size, item, (list->count - 1 - place) * item_size);
        memset(item, 0, item_size);
        *item = key;
    }
    return item;
}

static inline void sorted_remove(wk_list *list, size_t item_size, int64_t key)
{
    if (sorted_find(list, item_size, key)) {
        wk_list_remove(list, item_size, sorted_place(list, item_size, key));
    }
}

#endif
