/* Entities and components: all state that lasts beyond a tick.
 *
 * The host owns it, hashes it, and carries it by field name across reloads. Data whose plugin is
 * away is kept until it returns. In a phase with many threads, write only to the entity at hand,
 * and read of other entities only what nobody writes in that phase. The order of rows means
 * nothing and must not decide anything: order by id. */
#ifndef WILDKIN_STORE_H
#define WILDKIN_STORE_H

#include <wildkin/memory.h>
#include <wildkin/names.h>

/* One whose name begins with "local:" is kept across reloads like any other, but is neither hashed
 * nor saved, so it must not affect the world. */
struct wk_component_type {
    WK_DESCRIPTOR_MEMBERS;
    wk_layout state;
    bool singleton; /* WK_WORLD_ENTITY always has it: see wk_singleton */
    bool hidden;    /* left out of `get` */

    /* Since 1.1. The names that it had, ending with NULL: their data becomes its own. */
    const char *const *aliases;
    /* Since 1.1. A hint that an entity has at most one of all the components that say so. They
     * then share one index, so that thousands of them cost no more than one. */
    bool exclusive;
};

/* A component's rows. Read-only; the handle lasts until its plugin stops. A pointer to a row
 * lasts until the next attach or detach of that component, the next destroy, or the next tick. */
struct wk_component {
    char *data;
    wk_entity *entities;
    uint32_t count;
    uint32_t stride;

    /* Private. */
    uint32_t *row_of_slot;
    uint32_t slots;
};

#define WK_DETAIL_SLOT_BITS 24

/* Declares a component and binds it to the data of that name. As a rule in start. The type is
 * copied, but its tables must last until stop. A taken name or a wrong table gives NULL and fails
 * the load. [serial] */
static inline wk_component *wk_add_component(wk_plugin *plugin, const wk_component_type *type)
{
    return plugin->host->add_component(plugin, type);
}

#define WK_ADD_COMPONENT(plugin, ...)                                                              \
    wk_add_component(plugin, WK_DESCRIBE(wk_component_type, __VA_ARGS__))

/* A row, by a number below `count`. See wk_component for how long it lasts. [any] */
static inline void *wk_row(const wk_component *component, uint32_t row)
{
    return component->data + (size_t)row * component->stride;
}

/* The number of the entity's row if it has one, and otherwise any number. It reads no row, so it
 * serves to fetch one ahead. [any] */
static inline uint32_t wk_likely_row(const wk_component *component, wk_entity entity)
{
    uint32_t slot = (uint32_t)entity & ((1U << WK_DETAIL_SLOT_BITS) - 1);
    return slot < component->slots ? component->row_of_slot[slot] : UINT32_MAX;
}

/* The entity's row, lasting as wk_row's does; NULL when the entity is gone or lacks the component.
 * [any] */
static inline void *wk_get(const wk_component *component, wk_entity entity)
{
    uint32_t row = wk_likely_row(component, entity);
    bool present = row < component->count && component->entities[row] == entity;
    return present ? wk_row(component, row) : NULL;
}

/* The one row of a `singleton` component, from ready on. It lasts as wk_row's does. [any] */
static inline void *wk_singleton(const wk_component *component)
{
    return component->data;
}

/* The number by which people and commands know an entity. [pure] */
static inline unsigned long long wk_entity_number(wk_entity entity)
{
    return entity >> WK_DETAIL_SLOT_BITS;
}

/* A new entity with no components; zero when 16 million exist. [serial] */
static inline wk_entity wk_create_entity(wk_plugin *plugin)
{
    return plugin->host->create(plugin);
}

/* Removes the entity and its components at once. Refused for an id that is gone. For an NPC or a
 * player, use wk_remove_creature. [serial] */
static inline wk_status wk_destroy_entity(wk_plugin *plugin, wk_entity entity)
{
    return plugin->host->destroy(plugin, entity);
}

/* False for zero and for an id that is gone. [any] */
static inline bool wk_entity_exists(wk_plugin *plugin, wk_entity entity)
{
    return plugin->host->exists(plugin, entity);
}

/* The entity's row, made with the fields' defaults if it had none, and lasting as wk_row's does.
 * NULL if the entity is gone. [serial] */
static inline void *wk_attach(wk_plugin *plugin, wk_component *component, wk_entity entity)
{
    return plugin->host->attach(plugin, component, entity);
}

/* Drops the entity's row and frees its lists. Does nothing if it has none. [serial] */
static inline void wk_detach(wk_plugin *plugin, wk_component *component, wk_entity entity)
{
    plugin->host->detach(plugin, component, entity);
}

/* Like wk_detach, for data that is kept but that no plugin declares at present. [serial] */
static inline void wk_detach_named(wk_plugin *plugin, const char *component, wk_entity entity)
{
    plugin->host->detach_named(plugin, component, entity);
}

/* The entity's own random stream, which is part of its state and lasts like a row; NULL if it is
 * gone. On many threads, draw only from that of the entity at hand. [any] */
static inline wk_random *wk_random_of(wk_plugin *plugin, wk_entity entity)
{
    return plugin->host->random_of(plugin, entity);
}

/* Gives the entity a name for commands. Refused, with a reason for the running command, when the
 * label is taken or begins like an id; pass entity zero to ask only that. [serial] */
static inline wk_status wk_set_label(wk_plugin *plugin, wk_entity entity, const char *label)
{
    return plugin->host->set_label(plugin, entity, label);
}

/* Its label, which lasts as long as the host; NULL when it has none. [any] */
static inline const char *wk_label_of(wk_plugin *plugin, wk_entity entity)
{
    return plugin->host->label_of(plugin, entity);
}

/* By number or label; zero when there is none. [serial] */
static inline wk_entity wk_find_entity(wk_plugin *plugin, const char *id_or_label)
{
    return plugin->host->find_entity(plugin, id_or_label);
}

/* Gives a record of state, zeroed or in use, its defaults. Its lists are freed. [owner] */
static inline void wk_reset_record(wk_plugin *plugin, const wk_layout *layout, void *record)
{
    plugin->host->reset_record(plugin, layout, record);
}

#endif
