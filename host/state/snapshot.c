#include "snapshot.h"

#include "bounds.h"
#include "codec.h"
#include "core.h"
#include "kept.h"
#include "loading/change.h"
#include "world_settings.h"

#include <stdlib.h>
#include <wildkin/server/snapshot.h>

/* No component can have this name. */
#define HEADER_NAME ""
/* Half of the numbers that an id has room for. */
#define LAST_NUMBER (UINT64_MAX >> (WK_DETAIL_SLOT_BITS + 1))

typedef struct header {
    uint64_t format;
    uint64_t tick;
    uint64_t seed;
    uint64_t next_number;
    uint64_t pools;
} header;

struct wk_snapshot {
    const names *names;
    header head;
    wk_list pools;
    buffer encoded;
};

wk_snapshot *snapshot_take(wk_host *host)
{
    const store *state = host->store;
    wk_snapshot *snapshot = allocate(sizeof *snapshot);
    snapshot->names = host->names;
    for (uint32_t i = 0; i < state->pools.count; i++) {
        const pool *rows = pointer_at(&state->pools, i);
        for (const pool *each = pool_is_local(rows) ? NULL : rows; each && each->rows.count > 0;
             each = each->kept) {
            pointers_push(&snapshot->pools, pool_clone(each));
        }
    }
    snapshot->head = (header){STATE_FORMAT, host->clock.tick, state->seed, state->next_number,
                              snapshot->pools.count};
    return snapshot;
}

bool snapshot_part(wk_snapshot *snapshot, uint32_t index, wk_part *part)
{
    if (index > snapshot->pools.count) {
        return false;
    }
    buffer *encoded = &snapshot->encoded;
    const pool *rows = index > 0 ? pointer_at(&snapshot->pools, index - 1) : NULL;
    const char *name = rows ? rows->name : HEADER_NAME;
    buffer_truncate(encoded, 0);
    if (rows) {
        encode_pool(snapshot->names, rows, encoded);
    } else {
        buffer_append(encoded, &snapshot->head, sizeof snapshot->head);
    }
    seal(name, encoded);
    *part = (wk_part){name, encoded->bytes, encoded->length};
    return true;
}

void snapshot_free(wk_snapshot *snapshot)
{
    for (uint32_t i = 0; i < snapshot->pools.count; i++) {
        pool_destroy(pointer_at(&snapshot->pools, i));
    }
    list_free(&snapshot->pools);
    buffer_free(&snapshot->encoded);
    free(snapshot);
}

static const wk_part *find_header(const wk_part *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(parts[i].name, HEADER_NAME) == 0) {
            return &parts[i];
        }
    }
    return NULL;
}

static wk_status read_header(wk_host *host, const wk_part *parts, uint32_t count, header *head)
{
    const wk_part *part = find_header(parts, count);
    size_t size = part ? part->size : 0;
    if (part && unseal(HEADER_NAME, part->bytes, &size)) {
        memcpy(head, part->bytes, size < sizeof *head ? size : sizeof *head);
    }
    if (head->format > STATE_FORMAT) {
        return host_fail(host, NEWER_FORMAT, (unsigned long long)head->format, STATE_FORMAT);
    }
    bool whole = head->format == STATE_FORMAT && size == sizeof *head && head->pools == count - 1 &&
                 head->tick <= LATEST_CLOCK && head->next_number <= LAST_NUMBER;
    return whole ? WK_OK : host_fail(host, "parts of it are damaged or missing");
}

static wk_status read_pools(wk_host *host, const wk_part *parts, uint32_t count, wk_list *pools)
{
    for (uint32_t i = 0; i < count; i++) {
        const wk_part *part = &parts[i];
        size_t size = part->size;
        if (strcmp(part->name, HEADER_NAME) == 0) {
            continue;
        }
        pool *rows = unseal(part->name, part->bytes, &size)
                         ? decode_pool(host->names, part->name, part->bytes, size)
                         : NULL;
        if (!rows) {
            return host_fail(host, "its component \"%s\" is damaged", part->name);
        }
        pointers_push(pools, rows);
    }
    return WK_OK;
}

/* The plugins start on the new state and clock, while the old generation keeps the old store. */
static wk_status restore(wk_host *host, const void *unused, wk_reply *reply)
{
    (void)unused;
    store *former = host->store;
    uint64_t former_tick = host->clock.tick;
    host->store = host->incoming;
    host->incoming = NULL;
    host->clock.tick = host->incoming_tick;
    host->clock.seed = host->store->seed;
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    wk_status status = change_plugins(host, WK_CHANGE_RESTORE, &libraries);
    libraries_release(&libraries);
    if (status != WK_OK) {
        store_destroy(host->store);
        host->store = former;
        host->clock.tick = former_tick;
        host->clock.seed = former->seed;
        return status;
    }
    store_destroy(former);
    host->restored = true;
    warn_of_other_seed(host);
    wk_put_number(reply, "tick", (double)host->clock.tick);
    return WK_OK;
}

wk_status snapshot_request_restore(wk_host *host, const wk_part *parts, uint32_t count)
{
    header head = {0};
    if (read_header(host, parts, count, &head) != WK_OK) {
        return WK_FAILED;
    }
    wk_list pools = {0};
    wk_status status = read_pools(host, parts, count, &pools);
    attach_kept_pools(host->names, &pools);
    store_destroy(host->incoming);
    host->incoming = store_assemble(host->names, head.seed, head.next_number, &pools);
    list_free(&pools);
    if (status != WK_OK || !host->incoming) {
        return host_fail(host, "its components disagree about which entities exist");
    }
    host->incoming_tick = head.tick;
    host->deferred = restore;
    return WK_OK;
}

wk_status snapshot_restore_empty(wk_host *host, uint64_t seed)
{
    locale_t outer = uselocale(host->locale);
    store_destroy(host->incoming);
    host->incoming = store_create(host->names, seed);
    host->incoming_tick = 0;
    wk_status status = restore(host, NULL, reply_begin(&host->reply, host->names));
    uselocale(outer);
    return status;
}
