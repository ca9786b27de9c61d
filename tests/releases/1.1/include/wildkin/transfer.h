/* The `transfer` plugin: NPCs that move to another world exactly once. It keeps an outbox, and a
 * record of what has come in, and a *carrier* such as `cluster` moves the parcels between worlds.
 *
 * A carrier holds connections, so it is resident and has no needs. It finds this service in a
 * registry, anew in each `ready`. The calls that change the world run as the commands `transfers
 * join`, `receive` and `settle`, so a journal records and replays them. A carrier must say nothing
 * to another world until a save holds it. */
#ifndef WILDKIN_TRANSFER_H
#define WILDKIN_TRANSFER_H

#include <wildkin/maths.h>
#include <wildkin/plugin.h>

/* An NPC has come from another world, or back. It is the entity, with a wk_life_event. */
#define WK_EVENT_ARRIVED "arrived"

/* These have a wk_transfer. Their entity is the party's first NPC if it is at hand, or else
 * WK_WORLD_ENTITY. After each, a carrier owes the world a save. */
#define WK_EVENT_TRANSFER_STARTED "transfer_started"
#define WK_EVENT_TRANSFER_FINISHED "transfer_finished"
#define WK_EVENT_TRANSFER_REFUSED "transfer_refused"
#define WK_EVENT_TRANSFER_RECEIVED "transfer_received"

typedef struct wk_transfer {
    int64_t id;     /* from 1, in the world that sent it */
    wk_name world;  /* the other one */
    wk_text reason; /* why it was refused; zero if it was not */
} wk_transfer;

/* The NPCs of one transfer. */
typedef struct wk_shipment {
    const char *parcel; /* base64, as `export` gives it */
    bool placed;        /* it is to arrive at `place`, and not at the coordinates that it had */
    wk_vec3 place;
} wk_shipment;

/* What became of a shipment that was received. */
typedef struct wk_receipt {
    bool stale;     /* its sender has settled it already, and wants no answer */
    wk_text reason; /* why it is refused; zero if the NPCs are here */
} wk_receipt;

/* What a provider adds, under the name "transfer". Others call the wrappers. */
typedef struct wk_transfer_service {
    WK_DESCRIPTOR_MEMBERS;
    int64_t (*join)(wk_plugin *, const char *world, int64_t first_id);
    bool (*outgoing_at)(wk_plugin *, uint32_t index, wk_transfer *);
    wk_status (*read)(wk_plugin *, int64_t id, wk_shipment *);
    wk_status (*receive)(wk_plugin *, const char *world, int64_t id, int64_t settled,
                         const wk_shipment *, wk_receipt *);
    wk_status (*settle)(wk_plugin *, const char *world, int64_t id, const char *reason);
} wk_transfer_service;

#define WK_ADD_TRANSFER_SERVICE(plugin, ...)                                                       \
    WK_ADD_ENTRY(plugin, "transfer service", wk_transfer_service, .name = "transfer", __VA_ARGS__)

/* The first argument of the calls below; NULL when no plugin provides it. It lasts until the next
 * change of plugins. From ready on. [serial] */
static inline const wk_entry *wk_find_transfers(wk_plugin *plugin)
{
    return wk_find_entry(plugin, "transfer service", "transfer");
}

static inline const wk_transfer_service *wk_detail_transfers(const wk_entry *transfers)
{
    return (const wk_transfer_service *)transfers->descriptor;
}

/* Names this world, which allows the command `transfer`; no new id will be below `first_id`. Gives
 * the next id, or zero with the reason as wk_fail gives it. [operator] */
static inline int64_t wk_join_transfers(const wk_entry *transfers, const char *world,
                                        int64_t first_id)
{
    return wk_detail_transfers(transfers)->join(transfers->owner, world, first_id);
}

/* Walks the outbox in order of id; false past the end. [serial] */
static inline bool wk_outgoing_transfer_at(const wk_entry *transfers, uint32_t index,
                                           wk_transfer *transfer)
{
    return wk_detail_transfers(transfers)->outgoing_at(transfers->owner, index, transfer);
}

/* The parcel lasts until the next command or tick. Fails, as wk_fail does, for a transfer that is
 * not in the outbox, or was refused and waits to come back. [serial] */
static inline wk_status wk_read_transfer(const wk_entry *transfers, int64_t id,
                                         wk_shipment *shipment)
{
    return wk_detail_transfers(transfers)->read(transfers->owner, id, shipment);
}

/* Takes in transfer `id` of `world` once; a repeat gets the same receipt. That world has saved the
 * outcome of all its ids below `settled`. A damaged parcel is a receipt with a reason; the call
 * itself fails, as wk_fail does, only for a name or ids that cannot be. [operator] */
static inline wk_status wk_receive_transfer(const wk_entry *transfers, const char *world,
                                            int64_t id, int64_t settled,
                                            const wk_shipment *shipment, wk_receipt *receipt)
{
    return wk_detail_transfers(transfers)->receive(transfers->owner, world, id, settled, shipment,
                                                   receipt);
}

/* Ends a transfer to `world`. With a NULL `reason` it has arrived; with any other the NPCs come
 * back. Fails, as wk_fail does, when the outbox has no such transfer, as on a repeat. [operator] */
static inline wk_status wk_settle_transfer(const wk_entry *transfers, const char *world, int64_t id,
                                           const char *reason)
{
    return wk_detail_transfers(transfers)->settle(transfers->owner, world, id, reason);
}

#endif
