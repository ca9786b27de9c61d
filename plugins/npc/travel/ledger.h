/* The state that makes a transfer happen exactly once. It is saved with the NPCs, so that a world's
 * file holds each either as an entity or as a parcel in the outbox, and remembers what it took in.
 */
#ifndef NPC_LEDGER_H
#define NPC_LEDGER_H

#include "travel.h"

typedef struct transfer {
    int64_t id;
    wk_name world;  /* the other one */
    wk_text reason; /* why it was refused; zero if it was not */
} transfer;

typedef struct outgoing {
    transfer head;
    bool placed;
    wk_vec3 place;
    wk_list parcel; /* its text, in words of 32 bits */
} outgoing;

typedef struct sender {
    wk_name world;
    int64_t settled; /* it has saved the outcome of all its transfers to here with lower ids */
    wk_list seen;    /* transfer */
} sender;

typedef struct ledger {
    wk_name world; /* this one's name; zero until it has joined a cluster */
    int64_t next_id;
    wk_list outbox;   /* outgoing, in order of id */
    wk_list senders;  /* sender */
    wk_list refusals; /* transfer: the latest that came back */
} ledger;

extern const wk_layout transfer_layout;
extern const wk_layout ledger_layout;

static inline ledger *ledger_of(const wk_plugin *plugin)
{
    return wk_singleton(((const npc_plugin *)plugin->instance)->travel->ledger);
}

/* NULL, with a reason, when it is not in the outbox. */
outgoing *find_outgoing(wk_plugin *plugin, int64_t id);
void forget_outgoing(wk_plugin *plugin, outgoing *entry);
void note_refusal(wk_plugin *plugin, transfer refused);

/* Begins a record of the sender if there is none, and forgets what it has settled. */
sender *update_sender(wk_plugin *plugin, wk_name world, int64_t settled);
const transfer *find_seen(const sender *from, int64_t id);

#endif
