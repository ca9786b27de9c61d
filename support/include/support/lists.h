/* What several files do to a wk_list. */
#ifndef SUPPORT_LISTS_H
#define SUPPORT_LISTS_H

#include <stdlib.h>
#include <wildkin/memory.h>

/* Opens a gap before `index`, and gives it for the caller to fill. */
static inline void *insert_at(wk_plugin *plugin, wk_list *list, size_t item_size, uint32_t index)
{
    wk_list_push(plugin, list, item_size);
    char *gap = (char *)list->items + index * item_size;
    memmove(gap + item_size, gap, (list->count - 1 - index) * item_size);
    return gap;
}

static inline void append_entity(wk_plugin *plugin, wk_list *entities, wk_entity entity)
{
    *(wk_entity *)wk_list_push(plugin, entities, sizeof entity) = entity;
}

static inline int compare_entities(const void *first, const void *second)
{
    wk_entity a = *(const wk_entity *)first;
    wk_entity b = *(const wk_entity *)second;
    return (a > b) - (a < b);
}

/* The oldest first. */
static inline void sort_entities(wk_list *entities)
{
    if (entities->count > 1) {
        qsort(entities->items, entities->count, sizeof(wk_entity), compare_entities);
    }
}

static inline bool holds_name(const wk_list *names, wk_name name)
{
    for (uint32_t i = 0; i < names->count; i++) {
        if (WK_ITEMS(wk_name, *names)[i] == name) {
            return true;
        }
    }
    return false;
}

#endif
