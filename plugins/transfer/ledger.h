/* The state that makes a transfer happen exactly once. It is saved with the NPCs, so that a world's
 * file holds each either as an entity or as a parcel in the outbox, and remembers what it took in.
 */
#ifndef TRANSFER_LEDGER_H
#define TRANSFER_LEDGER_H

#include "transfer.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define LONGEST_NAME 64

typedef struct outgoing {
    wk_transfer head;
    bool placed;
    wk_vec3 place;
    wk_list parcel; /* its text, in words of 32 bits */
} outgoing;

typedef struct sender_record {
    wk_name world;
    int64_t settled; /* it has saved the outcome of all its transfers to here with lower ids */
    wk_list seen;    /* wk_transfer */
} sender_record;

typedef struct ledger {
    wk_name world; /* this one's name; zero until it has joined a cluster */
    int64_t next_id;
    wk_list outbox;   /* outgoing, in order of id */
    wk_list senders;  /* sender_record */
    wk_list refusals; /* wk_transfer: the latest that came back */
} ledger;

extern const wk_layout transfer_layout;
extern const wk_layout ledger_layout;

static inline ledger *ledger_of(const wk_plugin *plugin)
{
    return wk_singleton(((const transfer_plugin *)plugin->instance)->ledger);
}

/* NULL, with a reason, when it is not in the outbox. */
outgoing *find_outgoing(wk_plugin *plugin, int64_t id);
/* As wk_read_transfer. */
wk_status read_outgoing(wk_plugin *plugin, int64_t id, wk_shipment *shipment);
const char *parcel_of(const outgoing *entry);
wk_status require_world_name(wk_plugin *plugin, const char *name);
void forget_outgoing(wk_plugin *plugin, outgoing *entry);
void note_refusal(wk_plugin *plugin, wk_transfer refused);

/* Begins a record of the sender if there is none, and forgets what it has settled. */
sender_record *update_sender(wk_plugin *plugin, wk_name world, int64_t settled);
const wk_transfer *find_seen(const sender_record *from, int64_t id);

#endif
