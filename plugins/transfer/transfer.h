/* NPCs that leave for another world, or come from one. All of it is serial. */
#ifndef TRANSFER_H
#define TRANSFER_H

#include <support/creatures.h>
#include <support/lists.h>
#include <wildkin/transfer.h>

typedef struct transfer_plugin {
    wk_plugin *plugin;
    wk_world *world;
    wk_npcs *npcs;
    wk_receipt receipt; /* of the last `transfers receive` */
    wk_component *ledger;
    bool ignores_limit; /* while NPCs who were counted here come back */
    struct {
        wk_name arrived;
        wk_name started;
        wk_name finished;
        wk_name refused;
        wk_name received;
    } events;
} transfer_plugin;

/* Appends the NPC, or its flock and all the members, in order of id. A flock's id stands for the
 * flock. Fails, with the reason, if one of them cannot travel. */
wk_status gather_party(transfer_plugin *self, wk_entity who, bool with_flock, wk_list *party);

/* Removes the party, and appends its parcel to the list of chars `text`: base64, then a NUL. */
void depart(transfer_plugin *self, const wk_list *party, wk_list *text);

/* Makes a parcel's NPCs and appends their ids to `npcs`. The oldest is put at `place` and the rest
 * around it as they stood, or all where they were if that is NULL. A refusal changes nothing. */
wk_status arrive(transfer_plugin *self, const char *text, const wk_vec3 *place, wk_list *npcs);

/* For a raw command that ends in "[X Y Z] PARCEL". Writes `ids` to the reply. Gives the first NPC,
 * or zero with the reason. */
wk_entity arrive_as_written(transfer_plugin *self, const char *rest, wk_reply *reply);

void add_parties(wk_plugin *plugin);
void add_service(wk_plugin *plugin);
void add_transfers(wk_plugin *plugin);

#endif
