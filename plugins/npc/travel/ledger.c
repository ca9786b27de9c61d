#include "ledger.h"

enum { REFUSALS_KEPT = 16 };

static const wk_field transfer_fields[] = {
    WK_INT(transfer, id, "transfer", .help = "Its number in the world that sent it."),
    WK_NAME(transfer, world, "world", .help = "The other world."),
    WK_TEXT(transfer, reason, "reason", .help = "Why it was refused, if it was."),
};
const wk_layout transfer_layout = WK_LAYOUT(transfer, transfer_fields);

static const wk_field outgoing_fields[] = {
    WK_RECORD(outgoing, head, "head", .layout = &transfer_layout, .help = "Which, and where to."),
    WK_BOOL(outgoing, placed, "placed", .help = "It has a place to arrive at."),
    WK_VECTOR(outgoing, place, "place", .help = "That place."),
    WK_INT(outgoing, parcel, "parcel", .list = true, .help = "The NPCs."),
};
static const wk_layout outgoing_layout = WK_LAYOUT(outgoing, outgoing_fields);

static const wk_field sender_fields[] = {
    WK_NAME(sender, world, "world", .help = "A world that has sent NPCs here."),
    WK_INT(sender, settled, "settled", .help = "It will not ask again about lower numbers."),
    WK_RECORD(sender, seen, "seen", .list = true, .layout = &transfer_layout,
              .help = "What became of the others."),
};
static const wk_layout sender_layout = WK_LAYOUT(sender, sender_fields);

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

void forget_outgoing(wk_plugin *plugin, outgoing *entry)
{
    wk_list *outbox = &ledger_of(plugin)->outbox;
    wk_list_free(plugin, &entry->parcel);
    wk_list_remove(outbox, sizeof *entry, (uint32_t)(entry - WK_ITEMS(outgoing, *outbox)));
}

void note_refusal(wk_plugin *plugin, transfer refused)
{
    wk_list *refusals = &ledger_of(plugin)->refusals;
    if (refusals->count >= REFUSALS_KEPT) {
        wk_list_remove(refusals, sizeof refused, 0);
    }
    *(transfer *)wk_list_push(plugin, refusals, sizeof refused) = refused;
}

static sender *find_or_add_sender(wk_plugin *plugin, wk_name world)
{
    wk_list *senders = &ledger_of(plugin)->senders;
    for (uint32_t i = 0; i < senders->count; i++) {
        if (WK_ITEMS(sender, *senders)[i].world == world) {
            return &WK_ITEMS(sender, *senders)[i];
        }
    }
    sender *added = wk_list_push(plugin, senders, sizeof *added);
    added->world = world;
    return added;
}

sender *update_sender(wk_plugin *plugin, wk_name world, int64_t settled)
{
    sender *from = find_or_add_sender(plugin, world);
    from->settled = settled > from->settled ? settled : from->settled;
    transfer *seen = from->seen.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->seen.count; i++) {
        if (seen[i].id >= from->settled) {
            seen[kept++] = seen[i];
        }
    }
    from->seen.count = kept;
    return from;
}

const transfer *find_seen(const sender *from, int64_t id)
{
    for (uint32_t i = 0; i < from->seen.count; i++) {
        if (WK_ITEMS(transfer, from->seen)[i].id == id) {
            return &WK_ITEMS(transfer, from->seen)[i];
        }
    }
    return NULL;
}
