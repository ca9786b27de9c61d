/* Copying a set of entities to another world, as bytes. Every component goes along, so a plugin's
 * only part in it is to mark the moments in its state: see `tick` and `date` in fields.h. */
#ifndef WILDKIN_PARCEL_H
#define WILDKIN_PARCEL_H

#include <wildkin/plugin.h>

/* Replaces the list of chars `bytes` with a parcel of the entities, which must exist and be in
 * order of id. Ids of other entities are cleared in it. `date` is the sky's `game_seconds`. Serial.
 */
static inline void wk_pack(wk_plugin *plugin, const wk_list *entities, double date, wk_list *bytes)
{
    plugin->host->pack(plugin, entities, date, bytes);
}

struct wk_parcel {
    uint32_t size; /* sizeof(wk_parcel) */
    const void *bytes;
    size_t byte_count;
    double date; /* in this world, now */
    /* Optional. Hears of each component before anything is made, and may declare it or refuse. */
    wk_status (*admit)(wk_plugin *plugin, const char *component, uint32_t rows);
};

/* Makes the parcel's entities anew, and appends their ids to `entities` in the order of packing.
 * Fields carry over by name, and a label if it is free. Serial. A parcel that is damaged, or has a
 * component whose plugin is not running here, is refused with a reason and changes nothing. */
static inline wk_status wk_unpack(wk_plugin *plugin, const wk_parcel *parcel, wk_list *entities)
{
    return plugin->host->unpack(plugin, parcel, entities);
}

#endif
