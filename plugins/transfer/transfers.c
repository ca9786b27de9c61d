/* `transfer`, and the commands by which a carrier such as the `cluster` plugin sees it through.
 * Nothing here knows of a network, so a journal of commands replays it. */
#include "ledger.h"

#include <wildkin/server/tool.h>

enum { LARGEST_OUTBOX = 4096 };

typedef struct transfer_request {
    wk_entity who;
    wk_name world;
    wk_list place; /* wk_vec3 */
    bool with_flock;
} transfer_request;

static const wk_field request_fields[] = {
    WK_ENTITY(transfer_request, who, "who", .required = true, .help = "An NPC, or a flock's id."),
    WK_NAME(transfer_request, world, "world", .required = true, .help = "Where it is to go."),
    WK_VECTOR(transfer_request, place, "at", .keyword = true, .list = true,
              .help = "Where it arrives; by default, at the coordinates that it has here."),
    WK_BOOL(transfer_request, with_flock, "flock", .keyword = true, .help = "Its flock goes too."),
};

static const wk_field id_fields[] = {
    WK_INT(wk_transfer, id, "transfer", .required = true, .help = "The transfer's number."),
};

static const wk_field join_fields[] = {
    WK_NAME(wk_transfer, world, "world", .required = true, .help = "This world's name."),
    WK_INT(wk_transfer, id, "first", .required = true, WK_BETWEEN(1, 1e15),
           .help = "No new transfer gets a lower number."),
};

static void announce_transfer(wk_plugin *plugin, wk_name type, wk_entity entity, wk_transfer news)
{
    wk_emit(plugin, type, entity, &news, sizeof news);
}

static wk_status check_request(transfer_plugin *self, const transfer_request *request)
{
    wk_plugin *plugin = self->plugin;
    const ledger *books = ledger_of(plugin);
    const char *name = wk_spelling(plugin, request->world);
    if (!books->world) {
        return wk_fail(plugin, "a transfer needs the settings cluster.world and save.file; without "
                               "a broker, use `export` and `import`");
    }
    if (require_world_name(plugin, name) != WK_OK) {
        return WK_FAILED;
    }
    if (request->world == books->world) {
        return wk_fail(plugin, "it is in %s already", name);
    }
    if (books->outbox.count >= LARGEST_OUTBOX) {
        return wk_fail(plugin, "%d transfers are under way already", LARGEST_OUTBOX);
    }
    return request->place.count ? require_in_world(self->plugin, *(wk_vec3 *)request->place.items)
                                : WK_OK;
}

static wk_transfer post(transfer_plugin *self, const transfer_request *request,
                        const wk_list *party)
{
    wk_plugin *plugin = self->plugin;
    wk_list text = {0};
    depart(self, party, &text);
    ledger *books = ledger_of(plugin);
    outgoing *entry = wk_list_push(plugin, &books->outbox, sizeof *entry);
    entry->head = (wk_transfer){.id = books->next_id++, .world = request->world};
    entry->placed = request->place.count > 0;
    entry->place = entry->placed ? *(wk_vec3 *)request->place.items : wk_vec(0, 0, 0);
    wk_list_resize(plugin, &entry->parcel, sizeof(int32_t), text.count / sizeof(int32_t) + 1);
    memcpy(entry->parcel.items, text.items, text.count);
    wk_list_free(plugin, &text);
    return entry->head;
}

static wk_status run_transfer(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    transfer_plugin *self = plugin->instance;
    const transfer_request *request = arguments;
    wk_list party = {0};
    bool allowed = check_request(self, request) == WK_OK &&
                   gather_party(self, request->who, request->with_flock, &party) == WK_OK;
    if (allowed) {
        wk_transfer posted = post(self, request, &party);
        announce_transfer(plugin, self->events.started, request->who, posted);
        wk_put_number(reply, "transfer", (double)posted.id);
    }
    wk_list_free(plugin, &party);
    return allowed ? WK_OK : WK_FAILED;
}

/* Each item begins with a transfer. */
static void put_transfers(wk_reply *reply, const char *key, const wk_list *list, size_t item_size)
{
    const wk_field record = {.type = WK_TYPE_RECORD, .layout = &transfer_layout};
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < list->count; i++) {
        wk_put_field(reply, NULL, &record, (const char *)list->items + i * item_size);
    }
    wk_put_end(reply);
}

static wk_status run_list(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const ledger *books = ledger_of(plugin);
    put_transfers(reply, "outbox", &books->outbox, sizeof(outgoing));
    put_transfers(reply, "refused", &books->refusals, sizeof(wk_transfer));
    return WK_OK;
}

static wk_status run_join(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const wk_transfer *given = arguments;
    ledger *books = ledger_of(plugin);
    if (books->outbox.count > 0 && books->world != given->world) {
        return wk_fail(plugin,
                       "transfers that it began as \"%s\" are under way, so it must keep that name",
                       wk_spelling(plugin, books->world));
    }
    books->world = given->world;
    books->next_id = given->id > books->next_id ? given->id : books->next_id;
    wk_put_number(reply, "next", (double)books->next_id);
    return WK_OK;
}

static wk_status run_read(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_shipment shipment;
    if (read_outgoing(plugin, ((const wk_transfer *)arguments)->id, &shipment) != WK_OK) {
        return WK_FAILED;
    }
    if (shipment.placed) {
        wk_put_vector(reply, "at", shipment.place);
    }
    wk_put_string(reply, "parcel", shipment.parcel);
    return WK_OK;
}

/* NPCs who cannot come back, as when their mod has been unloaded meanwhile, wait in the outbox. */
static void bring_back(transfer_plugin *self, outgoing *entry, wk_reply *reply)
{
    wk_plugin *plugin = self->plugin;
    wk_transfer refused = entry->head;
    wk_list npcs = {0};
    self->ignores_limit = true;
    bool back = arrive(self, parcel_of(entry), NULL, &npcs) == WK_OK;
    self->ignores_limit = false;
    wk_put_bool(reply, "returned", back);
    if (back) {
        forget_outgoing(plugin, entry);
        note_refusal(plugin, refused);
        announce_transfer(plugin, self->events.refused, *(wk_entity *)npcs.items, refused);
        wk_log(plugin, WK_WARNING, "transfer %lld to %s has come back: %s", (long long)refused.id,
               wk_spelling(plugin, refused.world), wk_spelling(plugin, refused.reason));
    } else {
        wk_log(plugin, WK_ERROR,
               "transfer %lld cannot come back: %s; mend that, then run `transfers recall %lld`",
               (long long)refused.id, wk_take_failure(plugin), (long long)refused.id);
    }
    wk_list_free(plugin, &npcs);
}

static wk_status run_recall(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    outgoing *entry = find_outgoing(plugin, ((const wk_transfer *)arguments)->id);
    if (!entry) {
        return WK_FAILED;
    }
    if (!entry->head.reason) {
        entry->head.reason = wk_intern_text(plugin, "it was recalled");
    }
    bring_back(plugin->instance, entry, reply);
    return WK_OK;
}

/* These two read a word of a raw command, and give zero if it is not there. */
static wk_name take_world(wk_plugin *plugin, const char **rest)
{
    char name[LONGEST_NAME + 1] = "";
    size_t length = strspn(*rest, NAME_LETTERS);
    memcpy(name, *rest, length <= LONGEST_NAME ? length : 0);
    *rest += length + strspn(*rest + length, " ");
    return wk_intern(plugin, name);
}

static int64_t take_id(const char **rest)
{
    char *end;
    long long id = strtoll(*rest, &end, 10);
    *rest = end + strspn(end, " ");
    return id > 0 && (*end == ' ' || *end == '\0') ? id : 0;
}

static wk_status run_settle(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    transfer_plugin *self = plugin->instance;
    const char *rest = arguments;
    wk_name world = take_world(plugin, &rest);
    outgoing *entry = find_outgoing(plugin, take_id(&rest));
    if (!entry || entry->head.world != world) {
        return wk_fail(plugin, "that transfer went to another world");
    }
    if (*rest) {
        entry->head.reason = wk_intern_text(plugin, rest);
        bring_back(self, entry, reply);
    } else {
        announce_transfer(plugin, self->events.finished, WK_WORLD_ENTITY, entry->head);
        forget_outgoing(plugin, entry);
    }
    return WK_OK;
}

/* A refusal is remembered too. Were a repeat let in later, the NPC would be in both worlds. */
static wk_status run_receive(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    transfer_plugin *self = plugin->instance;
    const char *rest = arguments;
    wk_transfer incoming = {.world = take_world(plugin, &rest)};
    incoming.id = take_id(&rest);
    int64_t settled = take_id(&rest);
    if (!incoming.world || !settled || settled > incoming.id) {
        return wk_fail(plugin, "expected WORLD TRANSFER SETTLED [X Y Z] PARCEL");
    }
    sender_record *from = update_sender(plugin, incoming.world, settled);
    const wk_transfer *seen = find_seen(from, incoming.id);
    self->receipt = (wk_receipt){.stale = incoming.id < from->settled};
    if (self->receipt.stale) {
        wk_put_bool(reply, "stale", true);
        return WK_OK;
    }
    if (!seen) {
        wk_entity first = arrive_as_written(self, rest, reply);
        incoming.reason = first ? 0 : wk_intern_text(plugin, wk_take_failure(plugin));
        *(wk_transfer *)wk_list_push(plugin, &from->seen, sizeof incoming) = incoming;
        announce_transfer(plugin, self->events.received, first ? first : WK_WORLD_ENTITY, incoming);
    }
    self->receipt.reason = seen ? seen->reason : incoming.reason;
    wk_put_name(reply, "reason", self->receipt.reason);
    return WK_OK;
}

static wk_name add_event(wk_plugin *plugin, const char *name, const char *help)
{
    return WK_ADD_EVENT(plugin, .name = name, .help = help, .config = transfer_layout);
}

void add_transfers(wk_plugin *plugin)
{
    transfer_plugin *self = plugin->instance;
    const wk_layout id = WK_LAYOUT(wk_transfer, id_fields);
    self->ledger = WK_ADD_COMPONENT(plugin, .name = "transfers", .singleton = true, .hidden = true,
                                    .state = ledger_layout, .help = "NPCs between worlds.");
    self->events.started =
        add_event(plugin, WK_EVENT_TRANSFER_STARTED, "It has left for another world.");
    self->events.finished =
        add_event(plugin, WK_EVENT_TRANSFER_FINISHED, "The other world has saved it.");
    self->events.refused =
        add_event(plugin, WK_EVENT_TRANSFER_REFUSED, "It has come back, for a reason.");
    self->events.received =
        add_event(plugin, WK_EVENT_TRANSFER_RECEIVED, "One was let in, or refused.");

    WK_ADD_COMMAND(plugin, .name = "transfer", .run = run_transfer,
                   .config = WK_LAYOUT(transfer_request, request_fields),
                   .help = "Sends an NPC or a flock to another world of the cluster.");
    WK_ADD_COMMAND(plugin, .name = "transfers", .run = run_list, .read_only = true,
                   .help = "Lists the transfers under way, and the latest that were refused.");
    WK_ADD_COMMAND(plugin, .name = "transfers recall", .run = run_recall, .config = id,
                   .help = "Takes NPCs back unanswered, which copies them if they have arrived.");
    WK_ADD_COMMAND(plugin, .name = "transfers join", .run = run_join, .local = true,
                   .config = WK_LAYOUT(wk_transfer, join_fields),
                   .help = "For a carrier: names this world, and so allows `transfer`.");
    WK_ADD_COMMAND(plugin, .name = "transfers read", .run = run_read, .config = id, .local = true,
                   .read_only = true, .help = "For a carrier: gives a parcel from the outbox.");
    WK_ADD_COMMAND(
        plugin, .name = "transfers receive", .run = run_receive, .raw = true, .local = true,
        .help = "For a carrier, WORLD TRANSFER SETTLED [X Y Z] PARCEL: takes one in, once.");
    WK_ADD_COMMAND(
        plugin, .name = "transfers settle", .run = run_settle, .raw = true, .local = true,
        .help = "For a carrier, WORLD TRANSFER [REASON]: it has arrived, or is refused.");
}
