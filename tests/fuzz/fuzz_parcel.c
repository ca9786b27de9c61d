/* The input is forgeries of a parcel, which a carrier brings. It must be refused and leave nothing
 * behind, or give NPCs who stand in the world and tick. */
#include "forge.h"

#include "core.h"
#include "state/parcel.h"

static wk_host *host;
static store *home;
static uint64_t home_tick;
static saved_world destination;
static wk_list party;

static bool send(const uint8_t *input, size_t size)
{
    buffer parcel = {0};
    store *state = copy_store(home);
    forge_store(state, input, size);
    host->clock.tick = home_tick;
    pack_store(host, state, &party, &parcel);
    store_destroy(state);
    forge_sealed(PARCEL_SEAL, &parcel, 0, 1, input, size);
    require(restore_world(host, &destination), "the destination was refused");
    uint32_t made = deliver(host, size % 2 ? "5 0 5 " : "", &parcel);
    require(made == 0 || made == party.count, "a part of the parcel has arrived");
    buffer_free(&parcel);
    return made > 0;
}

void set_up(void)
{
    host = open_busy_world();
    home = copy_store(host->store);
    home_tick = host->clock.tick;
    party = all_npcs_and_flocks(home);
    for (uint32_t i = 0; i < party.count; i++) {
        run(host, "remove %llu", wk_entity_number(WK_ITEMS(wk_entity, party)[i]));
    }
    run(host, "step 7");
    save_world(host, &destination);
    require(send(NULL, 0), "the sound parcel was refused");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (send(bytes, size)) {
        exercise(host, 3);
        disturb(host);
    }
    return 0;
}
