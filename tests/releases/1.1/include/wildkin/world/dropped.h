/* Items that lie in the world: bodies of WK_BODY_ITEM that fall and expire. Part of
 * <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_DROPPED_H
#define WILDKIN_WORLD_DROPPED_H

#include <wildkin/detail/world_table.h>

/* Written only serially, so any thread may read it. */
typedef struct wk_dropped {
    wk_name item;
    int32_t count;
    int64_t dropped_tick;
} wk_dropped;

/* Public, with a wk_dropped. An expired item is gone by the time it is heard. */
#define WK_EVENT_ITEM_DROPPED "item_dropped"
#define WK_EVENT_ITEM_EXPIRED "item_expired"

/* A row, as from wk_get; NULL when the entity is gone or is no dropped item. [any] */
static inline const wk_dropped *wk_dropped_of(const wk_world *world, wk_entity entity)
{
    return (const wk_dropped *)wk_get(world->dropped, entity);
}

/* Gives zero, and drops nothing, without an item or with a count below 1. [serial] */
static inline wk_entity wk_drop_item(wk_world *world, wk_name item, int32_t count, wk_vec3 position,
                                     wk_vec3 velocity)
{
    return world->table->drop(world, item, count, position, velocity);
}

/* Takes up to `count` and gives how many that was; the entity goes with the last. [serial] */
static inline int32_t wk_take_dropped(wk_world *world, wk_entity dropped, int32_t count)
{
    return world->table->take(world, dropped, count);
}

#endif
