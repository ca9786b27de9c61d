/* The `cluster` plugin. Two threads talk to the broker, each over its own connection: one for
 * commands and events, and one that delivers transfers by JetStream. The tick's thread only fills
 * and empties their queues, so it never waits for the network. */
#ifndef CLUSTER_H
#define CLUSTER_H

#include "messages.h"

#include <cJSON.h>
#include <nats/nats.h>
#include <stdlib.h>
#include <wildkin/memory.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/tool.h>
#include <wildkin/transfer.h>

enum { BROKER_TIMEOUT_MS = 3000, TROUBLE_SIZE = 256, MOST_LOGGED_DENIALS = 64 };

typedef struct cluster_settings {
    wk_list urls; /* wk_text */
    wk_text world;
    wk_text prefix;
    wk_text user;
    wk_text password;
    wk_text token;
    wk_text credentials_file;
    bool tls;
    wk_text ca_file;
    wk_text certificate_file;
    wk_text key_file;
    wk_list events; /* wk_name */
    double retry;
    double save_gap;
    int32_t replicas;
} cluster_settings;

typedef struct cluster cluster;
typedef struct channel channel;

/* Works over one connection until it fails, or the channel is told to stop. */
typedef natsStatus serve_fn(channel *line, natsConnection *connection);

/* A thread that keeps a connection up. */
struct channel {
    cluster *owner;
    const char *purpose; /* for the log */
    serve_fn *serve;
    void (*drop)(channel *line, broker_message *unsent);
    message_queue outgoing;
    message_queue incoming;
    pthread_t thread;
    bool started;
    bool stopping;       /* atomic */
    bool up;             /* atomic */
    const char *trouble; /* why `serve` gave up, if it knows better than its status */
    char logged_trouble[TROUBLE_SIZE];
    char claim[NAME_SIZE]; /* what this connection said as it took the world's name */
};

/* The transfers in the outbox, as far as posting them goes. None of this need be saved. */
typedef struct transfer_state {
    const wk_entry *service; /* NULL while no plugin provides transfers */
    bool must_join;
    bool joined;
    int64_t first_new; /* lower transfers may have been posted by an earlier run */
    wk_list tracked;
    bool wants_save;
    uint32_t awaited_save; /* its number, or zero */
    double next_save_time;
    message_queue unsaved; /* answers that no save covers yet */
    message_queue saving;  /* answers that the awaited save covers */
    message_queue postings;
} transfer_state;

/* What the broker's permissions have refused. The library tells of it on a thread of its own. */
typedef struct denials {
    uint64_t count;      /* atomic */
    int32_t connections; /* atomic: those whose callbacks may still come */
    uint32_t logged_count;
    char logged[MOST_LOGGED_DENIALS][TROUBLE_SIZE];
} denials;

struct cluster {
    wk_plugin *plugin;
    cluster_settings settings;
    char world[NAME_SIZE]; /* in lower case, like the next */
    char prefix[NAME_SIZE];
    natsOptions *options;
    channel commands;
    message_queue from_worlds; /* heartbeats and pings, which never wait behind a command */
    channel delivery;
    transfer_state transfers;
    wk_list worlds;
    double next_heartbeat;
    uint64_t events_dropped; /* atomic */
    denials denied;
};

/* settings.c */
wk_status read_cluster_settings(cluster *self);
/* Copies a world's name in lower case. False unless it is fit for a subject. */
bool copy_name(char name[NAME_SIZE], const char *written);
/* Makes `options`, for good. */
wk_status prepare_connections(cluster *self);

/* denials.c */
void watch_for_denials(cluster *self);
natsStatus connect_to_broker(cluster *self, natsConnection **connection);
/* Waits for the broker to have read all that was sent. NATS_NOT_PERMITTED if it refused any. */
natsStatus confirm_permitted(natsConnection *connection);
/* After every connection has been destroyed, and before `self` goes. */
void await_callbacks(cluster *self);

/* Writes "PREFIX." and the rest, and gives `subject` back. */
WK_PRINTF(3, 4)
const char *make_subject(const cluster *self, char subject[SUBJECT_SIZE], const char *format, ...);
void start_channel(channel *line);
void stop_channel(channel *line);
void announce_up(channel *line);
broker_message *message_from(natsMsg *message);
/* The library's own words for this thread's last failure, into `text`. */
const char *describe_failure(natsStatus status, char text[TROUBLE_SIZE]);

static inline bool is_up(const channel *line)
{
    return __atomic_load_n(&line->up, __ATOMIC_ACQUIRE);
}

static inline bool must_stop(const channel *line)
{
    return __atomic_load_n(&line->stopping, __ATOMIC_ACQUIRE);
}

/* remote_commands.c and delivery.c */
void init_remote_commands(cluster *self);
void init_delivery(cluster *self);

/* worlds.c */
void add_worlds(cluster *self);
void announce_world(cluster *self, const char *subject);
void note_world(cluster *self, const char *heartbeat);

/* transfers.c */
void init_transfers(cluster *self);
void poll_transfers(cluster *self, double deadline);
void hear_of_restore(cluster *self);
void free_transfers(cluster *self);

static inline const char *text_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

/* Zero unless it is a whole number that a double holds exactly. */
static inline int64_t count_in(const cJSON *object, const char *key)
{
    double value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return value > 0 && value < 0x1p53 && value == (double)(int64_t)value ? (int64_t)value : 0;
}

/* Makes a message of the JSON, which it destroys. */
static inline broker_message *json_message(const char *subject, wk_reply *json)
{
    broker_message *made = text_message(subject, wk_reply_text(json));
    wk_reply_destroy(json);
    return made;
}

#endif
