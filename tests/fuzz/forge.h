/* Forging state, as whoever alters a save or a parcel and makes its checksums good can. Changed
 * bytes alone seldom get past the decoder, so most forgeries go by the field tables. */
#ifndef TESTS_FUZZ_FORGE_H
#define TESTS_FUZZ_FORGE_H

#include "fuzz.h"

#include "state/store.h"

/* An input is a run of these. Each number counts round whatever it chooses among. */
typedef struct forgery {
    uint8_t kind;
    uint8_t part;
    uint16_t place;
    uint8_t value;
    uint8_t axis;
} forgery;

typedef struct member {
    wk_field field;
    void *at;
} member;

/* A deep copy, for the caller to destroy. */
store *copy_store(const store *state);

/* Appends every value and every list in the component's rows. */
void list_members(const pool *rows, wk_list *members);
/* The first few of `how.value` are the most extreme: not a number, the greatest, the least. */
void forge_member(const store *state, const member *victim, forgery how);

/* Carries out the input's forgeries of values, lists and rows. */
void forge_store(store *state, const uint8_t *input, size_t size);
/* Carries out its forgeries of bytes, on part `index` of `count`, and makes the checksum good. */
void forge_sealed(const char *seal_name, buffer *bytes, uint32_t index, uint32_t count,
                  const uint8_t *input, size_t size);

/* A save of `state`, which need not be the host's. */
void save_store(wk_host *host, store *state, saved_world *saved);

/* parcels.c. The list is in order of id, for the caller to free. */
wk_list all_npcs_and_flocks(const store *state);
void pack_store(wk_host *host, store *state, const wk_list *party, buffer *parcel);
/* `place` is "X Y Z " or empty. Gives how many entities it made. */
uint32_t deliver(wk_host *host, const char *place, const buffer *parcel);

#endif
