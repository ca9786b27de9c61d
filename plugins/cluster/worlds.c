/* Which worlds there are: heartbeats, the command `worlds`, and `wildkin ctl worlds`. */
#include "cluster.h"

#include <stdio.h>
#include <support/clock.h>

#define FORGOTTEN_AFTER 5.0

enum { MOST_WORLDS = 4096, ANSWER_MS = 700 };

typedef struct known_world {
    char name[NAME_SIZE];
    int64_t tick;
    bool takes_transfers;
    double heard;
} known_world;

static void put_world(wk_reply *json, const known_world *world)
{
    wk_put_string(json, "world", world->name);
    wk_put_number(json, "tick", (double)world->tick);
    wk_put_bool(json, "transfers", world->takes_transfers);
}

void announce_world(cluster *self, const char *subject)
{
    known_world own = {.tick = (int64_t)self->plugin->clock->tick,
                       .takes_transfers = is_up(&self->delivery)};
    copy_name(own.name, self->world);
    wk_reply *json = wk_reply_create(self->plugin);
    put_world(json, &own);
    enqueue(&self->commands.outgoing, json_message(subject, json));
}

static int compare_worlds(const void *first, const void *second)
{
    return strcmp(((const known_world *)first)->name, ((const known_world *)second)->name);
}

static void forget_silent_worlds(cluster *self)
{
    known_world *worlds = self->worlds.items;
    double oldest = monotonic_seconds() - FORGOTTEN_AFTER;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->worlds.count; i++) {
        if (worlds[i].heard >= oldest) {
            worlds[kept++] = worlds[i];
        }
    }
    self->worlds.count = kept;
}

static void keep_world(cluster *self, const known_world *world)
{
    wk_list *worlds = &self->worlds;
    known_world *known =
        worlds->count ? bsearch(world, worlds->items, worlds->count, sizeof *world, compare_worlds)
                      : NULL;
    if (known) {
        *known = *world;
        return;
    }
    forget_silent_worlds(self);
    if (worlds->count < MOST_WORLDS) {
        *(known_world *)wk_list_push(self->plugin, worlds, sizeof *world) = *world;
        qsort(worlds->items, worlds->count, sizeof *world, compare_worlds);
    }
}

void note_world(cluster *self, const char *heartbeat)
{
    cJSON *json = cJSON_Parse(heartbeat);
    known_world world = {.tick = count_in(json, "tick"),
                         .takes_transfers = cJSON_IsTrue(cJSON_GetObjectItem(json, "transfers")),
                         .heard = monotonic_seconds()};
    if (copy_name(world.name, text_in(json, "world"))) {
        keep_world(self, &world);
    }
    cJSON_Delete(json);
}

static void put_worlds(const cluster *self, wk_reply *reply)
{
    wk_put_list(reply, "worlds");
    for (uint32_t i = 0; i < self->worlds.count; i++) {
        wk_put_object(reply, NULL);
        put_world(reply, &WK_ITEMS(known_world, self->worlds)[i]);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static wk_status run_worlds(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    cluster *self = plugin->instance;
    if (!self->settings.urls.count) {
        return wk_fail(plugin, "this world is in no cluster: see the setting cluster.url");
    }
    if (!is_up(&self->commands)) {
        return wk_fail(plugin, "this world is not connected to its broker; the log says why");
    }
    forget_silent_worlds(self);
    put_worlds(self, reply);
    return WK_OK;
}

static natsStatus ping_worlds(cluster *self, natsConnection *connection)
{
    char subject[SUBJECT_SIZE];
    natsInbox *inbox = NULL;
    natsSubscription *answers = NULL;
    natsStatus status = natsInbox_Create(&inbox);
    if (status == NATS_OK &&
        (status = natsConnection_SubscribeSync(&answers, connection, inbox)) == NATS_OK) {
        status = natsConnection_PublishRequestString(
            connection, make_subject(self, subject, "ping"), inbox, "");
    }
    while (status == NATS_OK) {
        natsMsg *answer = NULL;
        status = natsSubscription_NextMsg(&answer, answers, ANSWER_MS);
        note_world(self, answer ? natsMsg_GetData(answer) : NULL);
        natsMsg_Destroy(answer);
    }
    natsSubscription_Destroy(answers);
    natsInbox_Destroy(inbox);
    bool heard_all = status == NATS_TIMEOUT || status == NATS_NO_RESPONDERS;
    return heard_all ? confirm_permitted(connection) : status;
}

static void print_worlds(const cluster *self, const char *format)
{
    if (strcmp(format, "json") == 0) {
        wk_reply *json = wk_reply_create(self->plugin);
        wk_put_bool(json, "ok", true);
        put_worlds(self, json);
        puts(wk_reply_text(json));
        wk_reply_destroy(json);
        return;
    }
    printf("%-24s %12s  %s\n", "world", "tick", "transfers");
    for (uint32_t i = 0; i < self->worlds.count; i++) {
        const known_world *world = &WK_ITEMS(known_world, self->worlds)[i];
        printf("%-24s %12lld  %s\n", world->name, (long long)world->tick,
               world->takes_transfers ? "yes" : "no");
    }
}

static wk_exit ask_broker(wk_plugin *plugin, const wk_tool_call *call)
{
    cluster *self = plugin->instance;
    if (prepare_connections(self) != WK_OK) {
        return WK_EXIT_USAGE;
    }
    char text[TROUBLE_SIZE];
    natsConnection *connection = NULL;
    natsStatus status = connect_to_broker(self, &connection);
    if (status == NATS_OK && (status = ping_worlds(self, connection)) == NATS_OK) {
        print_worlds(self, call->format);
    } else {
        wk_fail(plugin, "cannot ask the broker at cluster.url: %s", describe_failure(status, text));
    }
    natsConnection_Destroy(connection);
    return status == NATS_OK ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

/* Without a broker in its settings, `ctl` sends the command to a server like any other. */
void add_worlds(cluster *self)
{
    WK_ADD_COMMAND(self->plugin, .name = "worlds", .run = run_worlds, .read_only = true,
                   .help = "Lists the cluster's running worlds.");
    if (self->settings.urls.count > 0) {
        WK_ADD_TOOL(self->plugin, .name = "ctl worlds", .run = ask_broker, .looks_for_ini = true,
                    .help = "Ask the broker for the cluster's running worlds.");
    }
}
