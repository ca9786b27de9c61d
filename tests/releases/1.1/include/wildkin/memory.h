/* Arenas, lists and maps. */
#ifndef WILDKIN_MEMORY_H
#define WILDKIN_MEMORY_H

#include <wildkin/plugin.h>

/* An arena frees all its memory at once, when the caller destroys it. `plugin->arena` serves for
 * what lasts until stop. [any] */
static inline wk_arena *wk_arena_create(wk_plugin *plugin)
{
    return plugin->host->arena_create();
}

/* Frees the arena and all that came from it. [owner] */
static inline void wk_arena_destroy(wk_plugin *plugin, wk_arena *arena)
{
    plugin->host->arena_destroy(arena);
}

/* Zeroed memory, aligned for any type, that lasts as long as the arena. [owner] */
static inline void *wk_alloc(wk_plugin *plugin, wk_arena *arena, size_t size)
{
    return plugin->host->arena_alloc(arena, size);
}

/* Prints into a new string, which lasts as long as the arena. [owner] */
WK_PRINTF(3, 4)
static inline char *wk_format(wk_plugin *plugin, wk_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = plugin->host->arena_format(arena, format, arguments);
    va_end(arguments);
    return text;
}

#define WK_ITEMS(type, list) ((type *)(list).items)

/* New items are zero, and the items may move. Shrinking keeps the memory, but does not free lists
 * inside the dropped items. The host frees a list that is a field of state; free any other with
 * wk_list_free. Lists in configuration are read-only. [owner] */
static inline void wk_list_resize(wk_plugin *plugin, wk_list *list, size_t item_size,
                                  uint32_t count)
{
    plugin->host->list_resize(list, item_size, count);
}

/* Appends a zeroed item, and gives a pointer to it that lasts until the list next changes.
 * [owner] */
static inline void *wk_list_push(wk_plugin *plugin, wk_list *list, size_t item_size)
{
    wk_list_resize(plugin, list, item_size, list->count + 1);
    return (char *)list->items + (list->count - 1) * item_size;
}

/* Removes the item at `index`, which must exist, and keeps the order of the others. [owner] */
static inline void wk_list_remove(wk_list *list, size_t item_size, uint32_t index)
{
    char *item = (char *)list->items + index * item_size;
    list->count--;
    memmove(item, item + item_size, (list->count - index) * item_size);
}

/* Frees the items, but no lists inside them, and leaves the list empty. [owner] */
static inline void wk_list_free(wk_plugin *plugin, wk_list *list)
{
    plugin->host->list_free(list);
}

typedef struct wk_map_pair {
    uint64_t key;
    void *value; /* NULL in an unused pair */
} wk_map_pair;

/* A hash table for caches. Zeroed, it is empty. */
struct wk_map {
    wk_map_pair *pairs; /* `capacity` of them, in an order that means nothing */
    uint32_t count;
    uint32_t capacity;
};

/* NULL when absent. Many threads may read while none writes. [owner] */
static inline void *wk_map_get(wk_plugin *plugin, const wk_map *map, uint64_t key)
{
    return plugin->host->map_get(map, key);
}

/* A NULL value removes the key. [owner] */
static inline void wk_map_set(wk_plugin *plugin, wk_map *map, uint64_t key, void *value)
{
    plugin->host->map_set(map, key, value);
}

/* Frees the pairs, but not what their values point to, and leaves the map empty. [owner] */
static inline void wk_map_free(wk_plugin *plugin, wk_map *map)
{
    plugin->host->map_free(map);
}

#endif
