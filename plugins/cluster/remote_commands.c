/* The thread for commands and events: plain NATS, in which nothing is kept for a world that is
 * away. */
#include "cluster.h"

#include <stdio.h>
#include <sys/random.h>

enum { WAIT_MS = 10, NAME_CHECK_MS = 1000, MOST_WAITING_BYTES = 1 << 20, MOST_AT_ONCE = 4096 };

/* The first is the one that is waited on. */
enum { COMMANDS, OWN_PINGS, ALL_PINGS, HEARTBEATS, SUBSCRIPTIONS };

#define NAME_TAKEN "another server has this cluster.world"
#define CLAIM "claim "
#define BUSY "{\"ok\":false,\"error\":\"too many commands are waiting\"}"
#define TOO_LONG "{\"ok\":false,\"error\":\"the message is too long for a command\"}"
#define TOO_LARGE                                                                                  \
    "{\"ok\":false,\"error\":\"the command ran, but its reply is above the broker's "              \
    "max_payload\"}"

/* Two servers of one name would both run its commands, and could both take in one NPC. */
static natsStatus check_name_is_free(channel *line, natsConnection *connection)
{
    char subject[SUBJECT_SIZE];
    natsMsg *answer = NULL;
    make_subject(line->owner, subject, "%s.ping", line->owner->world);
    natsStatus status =
        natsConnection_RequestString(&answer, connection, subject, "", NAME_CHECK_MS);
    natsMsg_Destroy(answer);
    if (status == NATS_OK) {
        line->trouble = NAME_TAKEN;
        return NATS_ERR;
    }
    return status == NATS_NO_RESPONDERS || status == NATS_TIMEOUT ? NATS_OK : status;
}

static natsStatus subscribe(const cluster *self, natsConnection *connection, natsSubscription **all)
{
    char subjects[SUBSCRIPTIONS][SUBJECT_SIZE];
    make_subject(self, subjects[COMMANDS], "%s.command", self->world);
    make_subject(self, subjects[OWN_PINGS], "%s.ping", self->world);
    make_subject(self, subjects[ALL_PINGS], "ping");
    make_subject(self, subjects[HEARTBEATS], "worlds");
    natsStatus status = NATS_OK;
    for (int i = 0; status == NATS_OK && i < SUBSCRIPTIONS; i++) {
        status = natsConnection_SubscribeSync(&all[i], connection, subjects[i]);
    }
    return status;
}

/* Two servers that connect at once both find the name free. Each has subscribed before it claims
 * the name, so at least one hears the other's claim, and gives way. */
static natsStatus claim_name(channel *line, natsConnection *connection)
{
    uint64_t token = 0;
    if (getrandom(&token, sizeof token, 0) < 0) {
        return NATS_SYS_ERROR;
    }
    snprintf(line->claim, sizeof line->claim, CLAIM "%016llx", (unsigned long long)token);
    char subject[SUBJECT_SIZE];
    make_subject(line->owner, subject, "%s.ping", line->owner->world);
    natsStatus status = natsConnection_PublishString(connection, subject, line->claim);
    return status == NATS_OK ? confirm_permitted(connection) : status;
}

static bool is_rival_claim(const channel *line, natsMsg *message)
{
    const char *body = natsMsg_GetData(message);
    return body && strncmp(body, CLAIM, strlen(CLAIM)) == 0 && strcmp(body, line->claim) != 0;
}

static void accept_message(channel *line, natsConnection *connection, natsMsg *message,
                           bool is_command)
{
    bool too_long = natsMsg_GetDataLength(message) >= MOST_WAITING_BYTES;
    message_queue *queue = is_command ? &line->incoming : &line->owner->from_worlds;
    if (!too_long && queued_bytes(queue) < MOST_WAITING_BYTES) {
        enqueue(queue, message_from(message));
    } else if (is_command && natsMsg_GetReply(message)) {
        natsConnection_PublishString(connection, natsMsg_GetReply(message),
                                     too_long ? TOO_LONG : BUSY);
    }
}

static natsStatus receive(channel *line, natsConnection *connection, natsSubscription *from,
                          int kind)
{
    bool is_command = kind == COMMANDS;
    natsStatus status = NATS_OK;
    for (int count = 0; status == NATS_OK && count < MOST_AT_ONCE; count++) {
        natsMsg *message = NULL;
        status = natsSubscription_NextMsg(&message, from, is_command && count == 0 ? WAIT_MS : 0);
        if (status == NATS_OK && kind == OWN_PINGS && is_rival_claim(line, message)) {
            line->trouble = NAME_TAKEN;
            status = NATS_ERR;
        } else if (status == NATS_OK) {
            accept_message(line, connection, message, is_command);
        }
        natsMsg_Destroy(message);
    }
    return status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER ? NATS_OK : status;
}

static natsStatus send_waiting(channel *line, natsConnection *connection)
{
    natsStatus status = NATS_OK;
    broker_message *next;
    for (int count = 0;
         status == NATS_OK && count < MOST_AT_ONCE && (next = dequeue(&line->outgoing)); count++) {
        bool fits = (int64_t)next->size <= natsConnection_GetMaxPayload(connection);
        status =
            natsConnection_PublishString(connection, next->subject, fits ? next->body : TOO_LARGE);
        free(next);
    }
    return status;
}

static natsStatus serve(channel *line, natsConnection *connection)
{
    natsSubscription *all[SUBSCRIPTIONS] = {0};
    natsStatus status = check_name_is_free(line, connection);
    if (status == NATS_OK && (status = subscribe(line->owner, connection, all)) == NATS_OK &&
        (status = claim_name(line, connection)) == NATS_OK) {
        announce_up(line);
    }
    /* One more round after the order to stop, so that the reply to `stop` goes out. */
    for (bool last = false; status == NATS_OK && !last;) {
        last = must_stop(line);
        status = send_waiting(line, connection);
        for (int i = 0; status == NATS_OK && i < SUBSCRIPTIONS; i++) {
            status = receive(line, connection, all[i], i);
        }
    }
    for (int i = 0; i < SUBSCRIPTIONS; i++) {
        natsSubscription_Destroy(all[i]);
    }
    return status;
}

static void drop(channel *line, broker_message *unsent)
{
    (void)line;
    free(unsent);
}

void init_remote_commands(cluster *self)
{
    self->commands =
        (channel){.owner = self, .purpose = "commands and events", .serve = serve, .drop = drop};
    init_queue(&self->commands.outgoing);
    init_queue(&self->commands.incoming);
    init_queue(&self->from_worlds);
}
