/* Parcels, packed from any store and delivered as a carrier would. */
#include "forge.h"

#include "core.h"
#include "state/parcel.h"

#include <stdlib.h>

static int by_id(const void *first, const void *second)
{
    wk_entity a = *(const wk_entity *)first;
    wk_entity b = *(const wk_entity *)second;
    return (a > b) - (a < b);
}

static void add_holders(const store *state, const char *component, wk_list *party)
{
    const wk_component *rows = &store_find_pool(state, component)->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        *(wk_entity *)list_push(party, sizeof(wk_entity)) = rows->entities[row];
    }
}

wk_list all_npcs_and_flocks(const store *state)
{
    wk_list party = {0};
    add_holders(state, "mind", &party);
    add_holders(state, "flock", &party);
    qsort(party.items, party.count, sizeof(wk_entity), by_id);
    return party;
}

void pack_store(wk_host *host, store *state, const wk_list *party, buffer *parcel)
{
    store *own = host->store;
    wk_list bytes = {0};
    host->store = state;
    parcel_pack(host, party, 0, &bytes);
    host->store = own;
    buffer_append(parcel, bytes.items, bytes.count);
    list_free(&bytes);
}

static char *in_base64(const buffer *bytes)
{
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = allocate(2 * bytes->length + 1);
    const uint8_t *from = (const uint8_t *)bytes->bytes; /* a zero follows the last */
    for (size_t bit = 0; bit < CHAR_BIT * bytes->length; bit += 6) {
        int pair = from[bit / CHAR_BIT] << CHAR_BIT | from[bit / CHAR_BIT + 1];
        text[bit / 6] = letters[pair >> (10 - bit % CHAR_BIT) & 63];
    }
    return text;
}

uint32_t deliver(wk_host *host, const char *place, const buffer *parcel)
{
    char *text = in_base64(parcel);
    uint32_t before = host->store->identities->rows.count;
    require(run(host, "transfers receive there 1 1 %s%s", place, text), "a carrier got no answer");
    free(text);
    uint32_t made = host->store->identities->rows.count - before;
    bool taken_in = strstr(buffer_text(&host->reply.text), "\"ids\"");
    require(taken_in == (made > 0), "a refused parcel has left entities behind");
    return made;
}
