#include "ledger.h"

enum { REFUSALS_KEPT = 16 };

static const wk_field transfer_fields[] = {
    WK_INT(wk_transfer, id, "transfer", .help = "Its number in the world that sent it."),
    WK_NAME(wk_transfer, world, "world", .help = "The other world."),
    WK_TEXT(wk_transfer, reason, "reason", .help = "Why it was refused, if it was."),
};
const wk_layout transfer_layout = WK_LAYOUT(wk_transfer, transfer_fields);

static const wk_field outgoing_fields[] = {
    WK_RECORD(outgoing, head, "head", .layout = &transfer_layout, .help = "Which, and where to."),
    WK_BOOL(outgoing, placed, "placed", .help = "It has a place to arrive at."),
    WK_VECTOR(outgoing, place, "place", .help = "That place."),
    WK_INT(outgoing, parcel, "parcel", .list = true, .help = "The NPCs."),
};
static const wk_layout outgoing_layout = WK_LAYOUT(outgoing, outgoing_fields);

static const wk_field sender_fields[] = {
    WK_NAME(sender_record, world, "world", .help = "A world that has sent NPCs here."),
    WK_INT(sender_record, settled, "settled", .help = "It will not ask again about lower numbers."),
    WK_RECORD(sender_record, seen, "seen", .list = true, .layout = &transfer_layout,
              .help = "What became of the others."),
};
static const wk_layout sender_layout = WK_LAYOUT(sender_record, sender_fields);

static const wk_field ledger_fields[] = {
    WK_NAME(ledger, world, "world", .help = "This world's name in its cluster."),
    WK_INT(ledger, next_id, "next_id", WK_BETWEEN(0, 1e18),
           .help = "The number of the next transfer."),
    WK_RECORD(ledger, outbox, "outbox", .list = true, .layout = &outgoing_layout,
              .help = "NPCs who have left, until the other world has saved them."),
    WK_RECORD(ledger, senders, "senders", .list = true, .layout = &sender_layout,
              .help = "What other worlds have sent."),
    WK_RECORD(ledger, refusals, "refusals", .list = true, .layout = &transfer_layout,
              .help = "The latest transfers that came back."),
};
const wk_layout ledger_layout = WK_LAYOUT(ledger, ledger_fields);

outgoing *find_outgoing(wk_plugin *plugin, int64_t id)
{
    const wk_list *outbox = &ledger_of(plugin)->outbox;
    for (uint32_t i = 0; i < outbox->count; i++) {
        if (WK_ITEMS(outgoing, *outbox)[i].head.id == id) {
            return &WK_ITEMS(outgoing, *outbox)[i];
        }
    }
    wk_fail(plugin, "transfer %lld is not in the outbox", (long long)id);
    return NULL;
}

/* A save may hold anything, so the text is not trusted to end. */
const char *parcel_of(const outgoing *entry)
{
    size_t size = entry->parcel.count * sizeof(int32_t);
    return size > 0 && memchr(entry->parcel.items, '\0', size) ? entry->parcel.items : "";
}

wk_status read_outgoing(wk_plugin *plugin, int64_t id, wk_shipment *shipment)
{
    const outgoing *entry = find_outgoing(plugin, id);
    if (!entry) {
        return WK_FAILED;
    }
    *shipment = (wk_shipment){parcel_of(entry), entry->placed, entry->place};
    return entry->head.reason ? wk_fail(plugin, "that transfer was refused, and waits to come back")
                              : WK_OK;
}

wk_status require_world_name(wk_plugin *plugin, const char *name)
{
    if (!*name || name[strspn(name, NAME_LETTERS)] || strlen(name) > LONGEST_NAME) {
        return wk_fail(plugin, "a world's name is 1 to %d letters, digits, _ and -", LONGEST_NAME);
    }
    return WK_OK;
}

void forget_outgoing(wk_plugin *plugin, outgoing *entry)
{
    wk_list *outbox = &ledger_of(plugin)->outbox;
    wk_list_free(plugin, &entry->parcel);
    wk_list_remove(outbox, sizeof *entry, (uint32_t)(entry - WK_ITEMS(outgoing, *outbox)));
}

void note_refusal(wk_plugin *plugin, wk_transfer refused)
{
    wk_list *refusals = &ledger_of(plugin)->refusals;
    if (refusals->count >= REFUSALS_KEPT) {
        wk_list_remove(refusals, sizeof refused, 0);
    }
    *(wk_transfer *)wk_list_push(plugin, refusals, sizeof refused) = refused;
}

static sender_record *find_or_add_sender(wk_plugin *plugin, wk_name world)
{
    wk_list *senders = &ledger_of(plugin)->senders;
    for (uint32_t i = 0; i < senders->count; i++) {
        if (WK_ITEMS(sender_record, *senders)[i].world == world) {
            return &WK_ITEMS(sender_record, *senders)[i];
        }
    }
    sender_record *added = wk_list_push(plugin, senders, sizeof *added);
    added->world = world;
    return added;
}

sender_record *update_sender(wk_plugin *plugin, wk_name world, int64_t settled)
{
    sender_record *from = find_or_add_sender(plugin, world);
    from->settled = settled > from->settled ? settled : from->settled;
    wk_transfer *seen = from->seen.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->seen.count; i++) {
        if (seen[i].id >= from->settled) {
            seen[kept++] = seen[i];
        }
    }
    from->seen.count = kept;
    return from;
}

const wk_transfer *find_seen(const sender_record *from, int64_t id)
{
    for (uint32_t i = 0; i < from->seen.count; i++) {
        if (WK_ITEMS(wk_transfer, from->seen)[i].id == id) {
            return &WK_ITEMS(wk_transfer, from->seen)[i];
        }
    }
    return NULL;
}
