/* Worlds that each input starts from. Opening a host anew would load code that libFuzzer does not
 * count, so a target keeps one host and restores it. */
#include "fuzz.h"

#include "core.h"
#include "state/snapshot.h"

#include <stdlib.h>
#include <support/text.h>
#include <support/words.h>
#include <wildkin/server/snapshot.h>
#include <wildkin/world.h>

enum { ENTITIES_ASKED_ABOUT = 5, LONGEST_SCRIPT = 1 << 16 };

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
           host->deferred(host, NULL, reply_begin(&host->reply, host->names)) == WK_OK;
}

uint64_t hash_of_world(const wk_host *host)
{
    return store_hash(host->store, host->clock.tick);
}

void require_round_trip(wk_host *host)
{
    static saved_world saved;
    uint64_t hash = hash_of_world(host);
    save_world(host, &saved);
    require(restore_world(host, &saved), "the world's own save was refused");
    require(hash_of_world(host) == hash, "the world's own save gave another world");
}

static void run_file(wk_host *host, const char *path, bool may_fail)
{
    buffer text = {0};
    text.bytes = text_read_file(path, LONGEST_SCRIPT, &(const char *){NULL});
    require(text.bytes, path);
    for (char *rest = text.bytes, *line; (line = strsep(&rest, "\n"));) {
        bool is_command = *line && *line != '#';
        require(!is_command || run(host, "%s", line) || may_fail, line);
    }
    buffer_free(&text);
}

wk_host *open_busy_world(void)
{
    wk_host *host = open_host("assets.pack=" SOURCE_DIR "/tests/plugins/inventory/scenarios/pack",
                              "assets.pack=" SOURCE_DIR "/assets/wilds",
                              "assets.pack=" SOURCE_DIR "/tests/plugins/combat/scenarios/pack",
                              "assets.pack=" SOURCE_DIR "/tests/fuzz/pack", "log.level=error");
    run_file(host, SOURCE_DIR "/tests/fuzz/busy.txt", false);
    return host;
}

void disturb(wk_host *host)
{
    run_file(host, SOURCE_DIR "/tests/fuzz/disturb.txt", true);
}

static void require_places(const wk_host *host)
{
    const wk_component *bodies = &store_find_pool(host->store, "body")->rows;
    for (uint32_t row = 0; row < bodies->count; row++) {
        wk_vec3 position = ((const wk_body *)wk_row(bodies, row))->position;
        require(isfinite(position.x + position.y + position.z), "a body is nowhere");
    }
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
        run(host, "memory %d", number);
    }
    run(host, "events");
    run(host, "hash");
    require_places(host);
}
