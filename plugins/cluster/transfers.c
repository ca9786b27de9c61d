/* Sees transfers through, on the tick's thread. Nothing is said to another world until it is on
 * disk here: a parcel waits for the save that has it in the outbox, and a verdict for the save that
 * has the NPC, or the refusal. The sender asks until it is answered, and the receiver answers a
 * repeat from memory, so any message may be lost or doubled and any process killed. */
#include "cluster.h"

#include <support/clock.h>
#include <time.h>
#include <wildkin/save.h>

#define ACKNOWLEDGEMENT "+ACK"

enum { MILLISECONDS = 1000 };

typedef struct tracked_transfer {
    int64_t id;
    char world[NAME_SIZE];
    bool listed; /* in the outbox when the latest save was asked for */
    bool saved;
    bool tried;
    bool being_sent;
    double due;
} tracked_transfer;

static wk_saves *saves_of(const cluster *self)
{
    return wk_saves_service(self->plugin);
}

static tracked_transfer *tracked_at(const transfer_state *state, uint32_t index)
{
    return &WK_ITEMS(tracked_transfer, state->tracked)[index];
}

static tracked_transfer *find_tracked(const transfer_state *state, int64_t id)
{
    for (uint32_t i = 0; i < state->tracked.count; i++) {
        if (tracked_at(state, i)->id == id) {
            return tracked_at(state, i);
        }
    }
    return NULL;
}

/* Numbers start from the time, so that a world begun afresh under an old name repeats none. */
static void join(cluster *self)
{
    transfer_state *state = &self->transfers;
    state->must_join = false;
    state->first_new = 0;
    if (!state->service) {
        wk_fail(self->plugin, "the plugin transfer is not loaded");
    } else if (!saves_of(self) || !wk_save_file(saves_of(self))) {
        wk_fail(self->plugin, "the setting save.file names no file");
    } else {
        state->first_new =
            wk_join_transfers(state->service, self->world, (int64_t)time(NULL) * MILLISECONDS);
    }
    state->joined = state->first_new != 0;
    state->wants_save = true;
    if (!state->joined) {
        wk_log(self->plugin, WK_WARNING, "this world takes no part in transfers: %s",
               wk_take_failure(self->plugin));
    } else if (!self->delivery.started) {
        start_channel(&self->delivery);
    }
}

void hear_of_restore(cluster *self)
{
    transfer_state *state = &self->transfers;
    state->must_join = true;
    state->awaited_save = 0;
    clear_queue(&state->unsaved);
    clear_queue(&state->saving);
    for (uint32_t i = 0; i < state->tracked.count; i++) {
        tracked_at(state, i)->saved = false;
    }
}

static broker_message *write_verdict(cluster *self, const char *world, int64_t id,
                                     const char *reason)
{
    char subject[SUBJECT_SIZE];
    wk_reply *json = wk_reply_create(self->plugin);
    wk_put_string(json, "from", self->world);
    wk_put_number(json, "transfer", (double)id);
    wk_put_bool(json, "accepted", !reason);
    wk_put_string(json, "reason", reason);
    broker_message *verdict = json_message(
        make_subject(self, subject, "%s.mail.verdict.%s.%lld", world, self->world, (long long)id),
        json);
    copy_name(verdict->world, world);
    return verdict;
}

static void receive_transfer(cluster *self, const char *world, int64_t id, const cJSON *message)
{
    const cJSON *at = cJSON_GetObjectItemCaseSensitive(message, "at");
    wk_shipment shipment = {.parcel = text_in(message, "parcel"),
                            .placed = cJSON_GetArraySize(at) == 3};
    if (shipment.placed) {
        shipment.place = (wk_vec3){cJSON_GetArrayItem(at, 0)->valuedouble,
                                   cJSON_GetArrayItem(at, 1)->valuedouble,
                                   cJSON_GetArrayItem(at, 2)->valuedouble};
    }
    wk_receipt receipt;
    if (wk_receive_transfer(self->transfers.service, world, id, count_in(message, "settled"),
                            &shipment, &receipt) == WK_OK &&
        !receipt.stale) {
        const char *reason = receipt.reason ? wk_spelling(self->plugin, receipt.reason) : NULL;
        enqueue(&self->transfers.unsaved, write_verdict(self, world, id, reason));
    }
}

/* NULL for no reason: the NPCs have arrived. A repeat finds nothing in the outbox. */
static void settle(cluster *self, const char *world, int64_t id, const char *reason)
{
    wk_settle_transfer(self->transfers.service, world, id, reason);
    self->transfers.wants_save = true;
}

static void read_delivery(cluster *self, const broker_message *mail)
{
    cJSON *message = cJSON_ParseWithLength(mail->body, mail->size);
    const cJSON *accepted = cJSON_GetObjectItemCaseSensitive(message, "accepted");
    const char *reason = text_in(message, "reason");
    char world[NAME_SIZE];
    int64_t id = copy_name(world, text_in(message, "from")) ? count_in(message, "transfer") : 0;
    if (id && text_in(message, "parcel")) {
        receive_transfer(self, world, id, message);
    } else if (id && cJSON_IsTrue(accepted)) {
        settle(self, world, id, NULL);
    } else if (id && cJSON_IsFalse(accepted)) {
        settle(self, world, id, reason ? reason : "");
    } else {
        wk_log(self->plugin, WK_WARNING, "a message on %s is neither a transfer nor a verdict",
               mail->subject);
    }
    cJSON_Delete(message);
    enqueue(&self->transfers.unsaved, text_message(mail->reply, ACKNOWLEDGEMENT));
    self->transfers.wants_save = true;
}

/* Only a transfer that the broker has never had may be turned back without asking its world. */
static void hear_of_posting(cluster *self, const broker_message *posted)
{
    tracked_transfer *entry = find_tracked(&self->transfers, posted->transfer);
    entry->being_sent = false;
    entry->due =
        posted->outcome == POSTING_UNTRIED ? 0 : monotonic_seconds() + self->settings.retry;
    entry->tried |= posted->outcome == POSTING_TRIED;
    if (posted->outcome == POSTING_NO_WORLD) {
        settle(self, posted->world, posted->transfer, "no world of that name takes transfers");
    } else if (posted->outcome == POSTING_TOO_LARGE && posted->is_first) {
        settle(self, posted->world, posted->transfer, "it is above the broker's max_payload");
    } else if (posted->outcome == POSTING_TOO_LARGE) {
        wk_log(self->plugin, WK_WARNING,
               "transfer %lld waits: it is above the broker's max_payload, and may have been "
               "posted before; raise that limit, or see `transfers recall`",
               (long long)posted->transfer);
    }
}

static void track_outbox(cluster *self)
{
    transfer_state *state = &self->transfers;
    for (uint32_t i = 0; i < state->tracked.count; i++) {
        tracked_at(state, i)->listed = false;
    }
    wk_transfer item;
    for (uint32_t i = 0; wk_outgoing_transfer_at(state->service, i, &item); i++) {
        int64_t id = item.id;
        tracked_transfer *entry = find_tracked(state, id);
        if (!entry) {
            entry = wk_list_push(self->plugin, &state->tracked, sizeof *entry);
            *entry = (tracked_transfer){.id = id, .tried = id < state->first_new};
            copy_name(entry->world, wk_spelling(self->plugin, item.world));
        }
        entry->listed = true;
    }
}

static void ask_for_save(cluster *self)
{
    transfer_state *state = &self->transfers;
    track_outbox(self);
    for (broker_message *answer; (answer = dequeue(&state->unsaved));) {
        enqueue(&state->saving, answer);
    }
    state->awaited_save = wk_request_save(saves_of(self));
    state->wants_save = false;
    state->next_save_time = monotonic_seconds() + self->settings.save_gap;
}

static void release_what_is_saved(cluster *self)
{
    transfer_state *state = &self->transfers;
    for (broker_message *answer; (answer = dequeue(&state->saving));) {
        bool is_verdict = answer->world[0] != '\0';
        enqueue(is_verdict ? &self->delivery.outgoing : &self->commands.outgoing, answer);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->tracked.count; i++) {
        tracked_transfer *entry = tracked_at(state, i);
        entry->saved = entry->listed;
        if (entry->listed || entry->being_sent) {
            *tracked_at(state, kept++) = *entry;
        }
    }
    state->tracked.count = kept;
}

/* After a save that failed, its answers are dropped; their questions will come again. */
static void await_save(cluster *self)
{
    transfer_state *state = &self->transfers;
    wk_save_state outcome = wk_save_state_of(saves_of(self), state->awaited_save);
    if (outcome == WK_SAVE_DONE) {
        release_what_is_saved(self);
        state->awaited_save = 0;
    } else if (outcome == WK_SAVE_FAILED) {
        wk_log(self->plugin, WK_WARNING, "transfers wait until save.file can be written");
        clear_queue(&state->saving);
        state->awaited_save = 0;
        state->wants_save = true;
        state->next_save_time = monotonic_seconds() + self->settings.retry;
    }
}

/* A transfer stays tracked until a save lacks it, so all below this are settled on disk. */
static int64_t lowest_unsettled(const transfer_state *state, const tracked_transfer *entry)
{
    int64_t lowest = entry->id;
    for (uint32_t i = 0; i < state->tracked.count; i++) {
        const tracked_transfer *other = tracked_at(state, i);
        if (other->id < lowest && strcmp(other->world, entry->world) == 0) {
            lowest = other->id;
        }
    }
    return lowest;
}

static broker_message *write_transfer(cluster *self, const tracked_transfer *entry,
                                      const wk_shipment *shipment)
{
    char subject[SUBJECT_SIZE];
    wk_reply *json = wk_reply_create(self->plugin);
    wk_put_string(json, "from", self->world);
    wk_put_number(json, "transfer", (double)entry->id);
    wk_put_number(json, "settled", (double)lowest_unsettled(&self->transfers, entry));
    if (shipment->placed) {
        wk_put_list(json, "at");
        wk_put_number(json, NULL, shipment->place.x);
        wk_put_number(json, NULL, shipment->place.y);
        wk_put_number(json, NULL, shipment->place.z);
        wk_put_end(json);
    }
    wk_put_string(json, "parcel", shipment->parcel);
    broker_message *made =
        json_message(make_subject(self, subject, "%s.mail.transfer.%s.%lld", entry->world,
                                  self->world, (long long)entry->id),
                     json);
    made->transfer = entry->id;
    made->is_first = !entry->tried;
    copy_name(made->world, entry->world);
    return made;
}

static void post_what_is_due(cluster *self, double deadline)
{
    double now = monotonic_seconds();
    for (uint32_t i = 0; i < self->transfers.tracked.count; i++) {
        tracked_transfer *entry = tracked_at(&self->transfers, i);
        if (!entry->saved || entry->being_sent || entry->due > now) {
            continue;
        }
        wk_shipment shipment;
        entry->due = now + self->settings.retry;
        entry->being_sent =
            wk_read_transfer(self->transfers.service, entry->id, &shipment) == WK_OK;
        if (entry->being_sent) {
            enqueue(&self->delivery.outgoing, write_transfer(self, entry, &shipment));
        }
        if (monotonic_seconds() > deadline) {
            return;
        }
    }
}

void poll_transfers(cluster *self, double deadline)
{
    transfer_state *state = &self->transfers;
    if (state->must_join) {
        join(self);
    }
    if (!state->joined || !state->service) {
        return;
    }
    for (broker_message *posted; (posted = dequeue(&state->postings));) {
        hear_of_posting(self, posted);
        free(posted);
    }
    for (broker_message *mail; (mail = dequeue(&self->delivery.incoming));) {
        read_delivery(self, mail);
        free(mail);
        if (monotonic_seconds() > deadline) {
            break;
        }
    }
    if (state->awaited_save) {
        await_save(self);
    }
    if (state->wants_save && !state->awaited_save && monotonic_seconds() >= state->next_save_time) {
        ask_for_save(self);
    }
    if (is_up(&self->delivery)) {
        post_what_is_due(self, deadline);
    }
}

void init_transfers(cluster *self)
{
    self->transfers.must_join = true;
    init_queue(&self->transfers.unsaved);
    init_queue(&self->transfers.saving);
    init_queue(&self->transfers.postings);
}

void free_transfers(cluster *self)
{
    clear_queue(&self->transfers.unsaved);
    clear_queue(&self->transfers.saving);
    clear_queue(&self->transfers.postings);
    wk_list_free(self->plugin, &self->transfers.tracked);
}
