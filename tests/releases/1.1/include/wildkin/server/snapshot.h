/* All simulated state as bytes, for saves; and a few entities as bytes, for moving them to another
 * world. Every component goes along, so a plugin's only part in either is to mark the moments in
 * its state: see `tick` and `date` in fields.h. */
#ifndef WILDKIN_SERVER_SNAPSHOT_H
#define WILDKIN_SERVER_SNAPSHOT_H

#include <wildkin/store.h>

/* One named piece of a snapshot. Its bytes describe themselves and carry a checksum. */
struct wk_part {
    const char *name;
    const void *bytes;
    size_t size;
};

/* Copies all simulated state, that of absent plugins too. Between ticks. The copy may then pass to
 * any one thread, and must be freed before the caller stops. [serial] */
static inline wk_snapshot *wk_snapshot_create(wk_plugin *plugin)
{
    return plugin->host->take_snapshot(plugin);
}

/* Encodes the part at `index`, which lasts until the next call. False past the end. [owner] */
static inline bool wk_snapshot_part(wk_plugin *plugin, wk_snapshot *snapshot, uint32_t index,
                                    wk_part *part)
{
    return plugin->host->snapshot_part(snapshot, index, part);
}

/* Frees the snapshot and its last part. [owner] */
static inline void wk_snapshot_destroy(wk_plugin *plugin, wk_snapshot *snapshot)
{
    plugin->host->free_snapshot(snapshot);
}

/* Reads all the parts of a snapshot now and, once the command has returned, replaces the world with
 * it by a WK_CHANGE_RESTORE. Damaged or missing parts are refused, with a reason. [command] */
static inline wk_status wk_request_restore(wk_plugin *plugin, const wk_part *parts, uint32_t count)
{
    return plugin->host->request_restore(plugin, parts, count);
}

/* Replaces the list of chars `bytes` with a parcel of the entities, which must exist and be in
 * order of id. Ids of other entities are cleared in it. `date` is the sky's `game_seconds`.
 * [serial] */
static inline void wk_parcel_pack(wk_plugin *plugin, const wk_list *entities, double date,
                                  wk_list *bytes)
{
    plugin->host->pack(plugin, entities, date, bytes);
}

struct wk_parcel {
    const void *bytes;
    size_t byte_count;
    double date; /* in this world, now */
    /* Optional. Hears of each component before anything is made, and may declare it or refuse. */
    wk_status (*admit)(wk_plugin *plugin, const char *component, uint32_t rows);
};

/* Makes the parcel's entities anew, and appends their ids to `entities` in the order of packing.
 * Fields carry over by name, and a label if it is free. A parcel that is damaged, or has a
 * component whose plugin is not running here, is refused with a reason and changes nothing.
 * [serial] */
static inline wk_status wk_parcel_unpack(wk_plugin *plugin, const wk_parcel *parcel,
                                         wk_list *entities)
{
    return plugin->host->unpack(plugin, parcel, entities);
}

#endif
