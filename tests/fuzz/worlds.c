/* Worlds that each input starts from. Opening a host anew would load code that libFuzzer does not
 * count, so a target keeps one host and restores it. */
#include "fuzz.h"

#include "core.h"
#include "snapshot.h"

#include <stdlib.h>
#include <wildkin/server/snapshot.h>

enum { ENTITIES_ASKED_ABOUT = 5 };

void save_world(wk_host *host, saved_world *saved)
{
    wk_snapshot *snapshot = snapshot_take(host);
    wk_part part;
    for (uint32_t i = 0; i < saved->count; i++) {
        free((void *)saved->parts[i].name);
        free((void *)saved->parts[i].bytes);
    }
    for (saved->count = 0; snapshot_part(snapshot, saved->count, &part); saved->count++) {
        require(saved->count < MOST_PARTS, "too many components");
        saved->parts[saved->count] =
            (wk_part){copy_string(part.name), text_from(part.bytes, part.size), part.size};
    }
    snapshot_free(snapshot);
}

bool restore_world(wk_host *host, const saved_world *saved)
{
    host_clear_failure(host);
    return snapshot_request_restore(host, saved->parts, saved->count) == WK_OK &&
           host->sequel(host, NULL, reply_begin(&host->reply, host->names)) == WK_OK;
}

wk_host *open_busy_world(void)
{
    static const char *const commands[] = {
        "player hero 0 0 -8",        "spawn Archer 0 0 0 as archer",
        "spawn Wolf 6 0 0 as wolf",  "spawn Sheep 9 0 3 as sheep",
        "spawn Sheep 9 0 5 as lamb", "join sheep lamb force",
        "fill 3 0 -2 3 1 2 Stone",   "drop Stone 2 0 2",
        "walk hero 20 0 -8",         "step 60"};
    wk_host *host = open_host("assets.pack=" SOURCE_DIR "/assets/wilds",
                              "assets.pack=" SOURCE_DIR "/tests/scenarios/combat/pack",
                              "assets.pack=" SOURCE_DIR "/tests/fuzz/pack");
    for (size_t i = 0; i < WK_COUNT(commands); i++) {
        require(run(host, "%s", commands[i]), commands[i]);
    }
    return host;
}

void exercise(wk_host *host, uint32_t ticks)
{
    run(host, "step %u", ticks);
    for (int number = 1; number <= ENTITIES_ASKED_ABOUT; number++) {
        run(host, "trace %d", number);
    }
    run(host, "step");
    for (int number = 1; number <= ENTITIES_ASKED_ABOUT; number++) {
        run(host, "get %d", number);
        run(host, "why %d", number);
    }
    run(host, "events");
    run(host, "hash");
}
