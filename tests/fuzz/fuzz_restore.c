/* The input is forgeries of a busy world's save. It must be refused and change nothing, or give a
 * world that ticks. */
#include "forge.h"

#include "core.h"

static wk_host *host;
static store *sound;
static uint64_t sound_tick;
static saved_world forged;

void set_up(void)
{
    host = open_busy_world();
    sound = copy_store(host->store);
    sound_tick = host->clock.tick;
}

static void forge_bytes(uint32_t index, const uint8_t *input, size_t size)
{
    wk_part *part = &forged.parts[index];
    buffer bytes = {0};
    buffer_append(&bytes, part->bytes, part->size);
    forge_sealed(part->name, &bytes, index, forged.count, input, size);
    memcpy((void *)part->bytes, bytes.bytes, part->size);
    buffer_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    host->clock.tick = sound_tick;
    store *state = copy_store(sound);
    forge_store(state, bytes, size);
    save_store(host, state, &forged);
    store_destroy(state);
    for (uint32_t i = 0; i < forged.count; i++) {
        forge_bytes(i, bytes, size);
    }
    uint64_t before = hash_of_world(host);
    if (restore_world(host, &forged)) {
        exercise(host, 3);
        disturb(host);
    } else {
        require(hash_of_world(host) == before, "a refused save has changed the world");
    }
    return 0;
}
