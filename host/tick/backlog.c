/* Public events wait here as raw payloads, since most are never asked for. */
#include "events.h"

#include "commands/reply.h"

enum { MOST_EVENTS_KEPT = 1 << 16 };

typedef struct record_head {
    uint64_t tick;
    wk_entity entity;
    const wk_layout *layout;
    wk_name type;
    uint32_t size; /* to the next head */
} record_head;

const wk_layout *backlog_keep_layout(backlog *log, const wk_layout *layout)
{
    uint64_t signature = layout_signature(layout);
    const wk_layout *kept = map_get(&log->layouts, signature);
    if (!kept) {
        log->arena = log->arena ? log->arena : arena_create();
        kept = layout_copy(log->arena, layout);
        map_set(&log->layouts, signature, (void *)kept);
    }
    return kept;
}

static const record_head *record_at(const backlog *log, size_t offset)
{
    return (const void *)(log->records.bytes + offset);
}

static void drop_older_half(backlog *log)
{
    size_t offset = 0;
    for (; log->count > MOST_EVENTS_KEPT / 2; log->count--) {
        offset += record_at(log, offset)->size;
        log->dropped++;
    }
    memmove(log->records.bytes, log->records.bytes + offset, log->records.length - offset);
    buffer_truncate(&log->records, log->records.length - offset);
}

void backlog_add(backlog *log, uint64_t tick, const wk_event *event, const wk_layout *layout)
{
    static const char padding[sizeof(uint64_t)];
    if (log->count == MOST_EVENTS_KEPT) {
        drop_older_half(log);
    }
    uint32_t spare = -layout->size % (uint32_t)sizeof padding;
    record_head head = {tick, event->entity, layout, event->type,
                        (uint32_t)sizeof head + layout->size + spare};
    buffer_append(&log->records, &head, sizeof head);
    buffer_append(&log->records, event->payload, layout->size);
    buffer_append(&log->records, padding, spare);
    log->count++;
}

void backlog_take(backlog *log, wk_reply *reply)
{
    wk_put_list(reply, "events");
    for (size_t offset = 0; offset < log->records.length; offset += record_at(log, offset)->size) {
        const record_head *head = record_at(log, offset);
        wk_put_object(reply, NULL);
        wk_put_number(reply, "tick", (double)head->tick);
        wk_put_name(reply, "type", head->type);
        wk_put_entity(reply, "entity", head->entity);
        reply_put_members(reply, head->layout, head + 1);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_put_number(reply, "dropped", (double)log->dropped);
    buffer_truncate(&log->records, 0);
    log->count = 0;
    log->dropped = 0;
}

void backlog_free(backlog *log)
{
    buffer_free(&log->records);
    map_free(&log->layouts);
    arena_destroy(log->arena);
}
