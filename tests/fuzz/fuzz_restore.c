/* The input is a list of changes to a busy world's save. The checksums are made good, and a world
 * that is accepted must then tick. */
#include "fuzz.h"

#include "codec.h"

#include <wildkin/server/snapshot.h>

typedef struct patch {
    uint8_t part;
    uint8_t value;
    uint16_t from_end; /* where the rows are; the field table comes first */
} patch;

static wk_host *host;
static saved_world sound;

void set_up(void)
{
    host = open_busy_world();
    save_world(host, &sound);
}

static void patch_part(uint32_t index, const uint8_t *patches, size_t size, buffer *patched)
{
    const wk_part *part = &sound.parts[index];
    buffer_append(patched, part->bytes, part->size - sizeof(uint64_t));
    for (size_t at = 0; at + sizeof(patch) <= size; at += sizeof(patch)) {
        patch one;
        memcpy(&one, patches + at, sizeof one);
        if (one.part % sound.count == index) {
            patched->bytes[patched->length - 1 - one.from_end % patched->length] = (char)one.value;
        }
    }
    seal(part->name, patched);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    saved_world changed = sound;
    buffer parts[MOST_PARTS] = {0};
    for (uint32_t i = 0; i < sound.count; i++) {
        patch_part(i, bytes, size, &parts[i]);
        changed.parts[i].bytes = parts[i].bytes;
    }
    if (restore_world(host, &changed)) {
        exercise(host, 3);
    }
    for (uint32_t i = 0; i < sound.count; i++) {
        buffer_free(&parts[i]);
    }
    return 0;
}
