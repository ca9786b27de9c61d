/* Names, arenas, lists and maps. Allocation never fails: without memory the process ends.
 * Names may be used on any thread; an arena, list or map on one thread at a time. */
#ifndef WILDKIN_MEMORY_H
#define WILDKIN_MEMORY_H

#include <wildkin/table.h>

/* Names and texts last as long as the host. NULL and "" give zero. Intern at load, not in ticks. */
static inline wk_name wk_intern(wk_plugin *plugin, const char *text)
{
    return plugin->host->intern(plugin, text, false);
}

static inline wk_text wk_intern_text(wk_plugin *plugin, const char *text)
{
    return plugin->host->intern(plugin, text, true);
}

/* The characters of a text, or of a name as it was first spelt; "" for zero. */
static inline const char *wk_spelling(wk_plugin *plugin, uint32_t name_or_text)
{
    return plugin->host->spelling(plugin, name_or_text);
}

/* An arena frees all its memory at once. `plugin->arena` serves for what lasts until stop. */
static inline wk_arena *wk_arena_create(wk_plugin *plugin)
{
    return plugin->host->arena_create();
}

static inline void wk_arena_destroy(wk_plugin *plugin, wk_arena *arena)
{
    plugin->host->arena_destroy(arena);
}

/* Zeroed, and aligned for any type. */
static inline void *wk_alloc(wk_plugin *plugin, wk_arena *arena, size_t size)
{
    return plugin->host->arena_alloc(arena, size);
}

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
 * wk_list_free. Lists in configuration are read-only. */
static inline void wk_list_resize(wk_plugin *plugin, wk_list *list, size_t item_size,
                                  uint32_t count)
{
    plugin->host->list_resize(list, item_size, count);
}

/* Appends a zeroed item and returns it. */
static inline void *wk_list_push(wk_plugin *plugin, wk_list *list, size_t item_size)
{
    wk_list_resize(plugin, list, item_size, list->count + 1);
    return (char *)list->items + (list->count - 1) * item_size;
}

/* Keeps the order of the other items. */
static inline void wk_list_remove(wk_list *list, size_t item_size, uint32_t index)
{
    char *item = (char *)list->items + index * item_size;
    list->count--;
    memmove(item, item + item_size, (list->count - index) * item_size);
}

static inline void wk_list_free(wk_plugin *plugin, wk_list *list)
{
    plugin->host->list_free(list);
}

typedef struct wk_map_slot {
    uint64_t key;
    void *value; /* NULL in an unused slot */
} wk_map_slot;

/* A hash table for caches. Zeroed, it is empty. The order of its slots means nothing. */
struct wk_map {
    wk_map_slot *slots;
    uint32_t count;
    uint32_t capacity;
};

/* NULL when absent. Many threads may read while none writes. */
static inline void *wk_map_get(wk_plugin *plugin, const wk_map *map, uint64_t key)
{
    return plugin->host->map_get(map, key);
}

/* A NULL value removes the key. */
static inline void wk_map_set(wk_plugin *plugin, wk_map *map, uint64_t key, void *value)
{
    plugin->host->map_set(map, key, value);
}

static inline void wk_map_free(wk_plugin *plugin, wk_map *map)
{
    plugin->host->map_free(map);
}

/* For "did you mean": set `written`, offer every candidate, then read `best`. */
struct wk_suggestion {
    const char *written;
    const char *best; /* NULL while nothing is close */
    uint32_t distance;
};

static inline void wk_suggest(wk_plugin *plugin, wk_suggestion *suggestion, const char *candidate)
{
    plugin->host->suggest(suggestion, candidate);
}

/* Gives a record of state, zeroed or in use, its defaults. Its lists are freed. */
static inline void wk_reset_record(wk_plugin *plugin, const wk_layout *layout, void *record)
{
    plugin->host->reset_record(plugin, layout, record);
}

/* Whether `value` is within the field's bounds. If not, `expected` gets words like "above 0". */
static inline bool wk_check_bounds(wk_plugin *plugin, const wk_field *field, double value,
                                   char *expected, size_t size)
{
    return plugin->host->check_bounds(field, value, expected, size);
}

/* The index of `word` in "First|Second", in any letter case; -1 when absent. */
static inline int32_t wk_find_choice(wk_plugin *plugin, const char *choices, const char *word)
{
    return plugin->host->find_choice(choices, word);
}

#endif
