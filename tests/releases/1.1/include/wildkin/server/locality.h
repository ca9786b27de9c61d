/* Hints that keep a large world's memory close at hand. They change speed and nothing else. */
#ifndef WILDKIN_SERVER_LOCALITY_H
#define WILDKIN_SERVER_LOCALITY_H

#include <wildkin/store.h>

#define WK_CACHE_LINE 64
/* How far ahead of the row at hand to fetch: far enough to cover a trip to memory. */
#define WK_ROWS_AHEAD 4

/* Has the host put the rows of every large component in this order, between the next few ticks.
 * `world` does so now and then, to bring neighbours together. The list is copied, and replaces any
 * that is still being worked on. [serial] */
static inline void wk_arrange_rows(wk_plugin *plugin, const wk_entity *order, uint32_t count)
{
    plugin->host->arrange_rows(plugin, order, count);
}

/* Puts one component's rows in this order at once, which moves them as an attach may. An entity
 * counts where it is first listed. [serial] */
static inline void wk_arrange_component(wk_plugin *plugin, wk_component *component,
                                        const wk_entity *order, uint32_t count)
{
    plugin->host->arrange_component(plugin, component, order, count);
}

/* Starts to bring an address into the cache. The address need not be valid. [pure] */
static inline void wk_fetch(const void *address)
{
    __builtin_prefetch(address);
    /* GCC drops the calls to a function that does nothing but prefetch. */
    __asm__ volatile("");
}

/* `part` is `size` bytes of one of the component's rows. Starts to fetch the same bytes of a row
 * further on, which a system is about to reach, since components share one order. [any] */
static inline void wk_fetch_ahead(const wk_component *component, const void *part, size_t size)
{
    const char *end = (const char *)wk_row(component, component->count);
    size_t ahead = (size_t)WK_ROWS_AHEAD * component->stride;
    if ((size_t)(end - (const char *)part) >= ahead + size) {
        const char *later = (const char *)part + ahead;
        for (size_t offset = 0; offset < size; offset += WK_CACHE_LINE) {
            wk_fetch(later + offset);
        }
        wk_fetch(later + size - 1);
    }
}

/* Starts to fetch what wk_get needs to find the entity's row. [any] */
static inline void wk_fetch_index(const wk_component *component, wk_entity entity)
{
    uint32_t slot = (uint32_t)entity & ((1U << WK_DETAIL_SLOT_BITS) - 1);
    if (slot < component->slots) {
        wk_fetch(&component->row_of_slot[slot]);
    }
}

/* The entity that a system over this component reaches a little after `row`; zero near the end.
 * [any] */
static inline wk_entity wk_entity_ahead(const wk_component *component, const void *row)
{
    size_t later =
        (size_t)((const char *)row - component->data) / component->stride + WK_ROWS_AHEAD;
    return later < component->count ? component->entities[later] : 0;
}

#endif
