/* The `cluster` plugin. Two threads talk to the broker, each over its own connection: the desk for
 * commands and events, and the courier for JetStream. The tick's thread only fills and empties
 * their trays, so it never waits for the network. */
#ifndef CLUSTER_H
#define CLUSTER_H

#include "letters.h"

#include <cJSON.h>
#include <nats/nats.h>
#include <stdlib.h>
#include <wildkin/memory.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/tool.h>

enum { BROKER_TIMEOUT_MS = 3000, TROUBLE_SIZE = 256 };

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
    void (*drop)(channel *line, letter *unsent);
    tray outgoing;
    tray incoming;
    pthread_t thread;
    bool started;
    bool stopping;       /* atomic */
    bool up;             /* atomic */
    const char *trouble; /* why `serve` gave up, if it knows better than its status */
    char logged_trouble[TROUBLE_SIZE];
};

/* The transfers in the outbox, as far as posting them goes. None of this need be saved. */
typedef struct postmaster {
    bool must_join;
    bool joined;
    int64_t first_new; /* lower transfers may have been posted by an earlier run */
    wk_list tracked;
    bool wants_save;
    int64_t awaited_save; /* its number, or zero */
    double next_save_time;
    tray unsaved; /* answers that no save covers yet */
    tray saving;  /* answers that the awaited save covers */
    tray postings;
} postmaster;

struct cluster {
    wk_plugin *plugin;
    cluster_settings settings;
    char world[NAME_SIZE]; /* in lower case, like the next */
    char prefix[NAME_SIZE];
    natsOptions *options;
    channel desk;
    channel courier;
    postmaster post;
    wk_list roster;
    double next_heartbeat;
    uint64_t events_dropped;
};

/* settings.c */
wk_status read_cluster_settings(cluster *self);
/* Copies a world's name in lower case. False unless it is fit for a subject. */
bool copy_name(char name[NAME_SIZE], const char *written);
/* Makes `options`, for good. */
wk_status prepare_connections(cluster *self);

/* Writes "PREFIX." and the rest, and gives `subject` back. */
WK_PRINTF(3, 4)
const char *make_subject(const cluster *self, char subject[SUBJECT_SIZE], const char *format, ...);
void start_channel(channel *line);
void stop_channel(channel *line);
void announce_up(channel *line);
letter *letter_from(natsMsg *message);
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

/* desk.c and courier.c */
void open_desk(cluster *self);
void open_courier(cluster *self);

/* roster.c */
void add_roster(cluster *self);
void announce_world(cluster *self, const char *subject);
void note_world(cluster *self, const char *heartbeat);

/* postmaster.c */
void open_post(cluster *self);
void tend_post(cluster *self, double deadline);
void hear_of_restore(cluster *self);
void close_post(cluster *self);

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

/* Makes a letter of the JSON, which it destroys. */
static inline letter *seal_letter(const char *subject, wk_reply *json)
{
    letter *made = write_letter(subject, wk_reply_text(json));
    wk_reply_destroy(json);
    return made;
}

#endif
