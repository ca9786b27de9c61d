/* The cluster's work between ticks: commands in, events and heartbeats out. */
#include "cluster.h"

#include <support/clock.h>
#include <wildkin/server/settings.h>
#include <wildkin/tick.h>

/* Work that has begun is finished, and the rest waits for the next poll. */
#define COMMAND_SECONDS 0.003
#define TRANSFER_SECONDS 0.003
#define HEARTBEAT_SECONDS 1.0

#define NO_COMMAND "{\"ok\":false,\"error\":\"a message must be one command, on one line\"}"

enum { MOST_UNSENT_BYTES = 16 << 20 };

static bool is_one_line(const broker_message *request)
{
    size_t length = strcspn(request->body, "\r\n");
    return length + strspn(request->body + length, "\r\n") == request->size;
}

static void run_remote_command(cluster *self, const broker_message *request)
{
    const char *reply = NULL;
    if (is_one_line(request)) {
        wk_run_command(self->plugin, request->body, WK_REMOTE, &reply);
    }
    if (*request->reply) {
        enqueue(&self->commands.outgoing, text_message(request->reply, reply ? reply : NO_COMMAND));
    }
}

/* Goes on during a long step too, or another server could take this world's name. */
static void keep_in_touch(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    double now = monotonic_seconds();
    if (is_up(&self->commands) && now >= self->next_heartbeat) {
        char subject[SUBJECT_SIZE];
        self->next_heartbeat = now + HEARTBEAT_SECONDS;
        announce_world(self, make_subject(self, subject, "worlds"));
    }
    for (broker_message *message; (message = dequeue(&self->from_worlds));) {
        if (strcmp(strrchr(message->subject, '.'), ".worlds") == 0) {
            note_world(self, message->body);
        } else if (*message->reply) {
            announce_world(self, message->reply);
        }
        free(message);
    }
}

/* The threads start here, so that a world that is never polled, as in a batch, claims no name. */
static void poll_cluster(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    if (!self->commands.started) {
        start_channel(&self->commands);
    }
    poll_transfers(self, monotonic_seconds() + TRANSFER_SECONDS);
    keep_in_touch(plugin);
    double now = monotonic_seconds();
    for (broker_message *message; (message = dequeue(&self->commands.incoming));) {
        run_remote_command(self, message);
        free(message);
        if (monotonic_seconds() > now + COMMAND_SECONDS) {
            break;
        }
    }
}

static bool is_published(const cluster *self, wk_name type)
{
    const wk_list *types = &self->settings.events;
    bool listed = types->count == 0;
    for (uint32_t i = 0; i < types->count; i++) {
        listed |= WK_ITEMS(wk_name, *types)[i] == type;
    }
    return listed;
}

static void publish(cluster *self, const wk_event *event, const wk_event_type *type)
{
    wk_reply *json = wk_reply_create(self->plugin);
    wk_put_number(json, "tick", (double)self->plugin->clock->tick);
    wk_put_string(json, "type", type->name);
    wk_put_entity(json, "entity", event->entity);
    for (uint32_t i = 0; i < type->config.count; i++) {
        wk_field field = wk_field_at(&type->config, i);
        wk_put_field(json, field.name, &field, (const char *)event->payload + field.offset);
    }
    /* A mod may have given its event a name that no subject can hold. */
    char word[NAME_SIZE];
    char subject[SUBJECT_SIZE];
    make_subject(self, subject, "%s.event.%s", self->world,
                 copy_name(word, type->name) ? word : "other");
    enqueue(&self->commands.outgoing, json_message(subject, json));
}

static void hear(wk_plugin *plugin, const wk_event *event)
{
    cluster *self = plugin->instance;
    const char *name = wk_spelling(plugin, event->type);
    if (!self->commands.started || !is_published(self, event->type)) {
        return;
    }
    if (is_up(&self->commands) && queued_bytes(&self->commands.outgoing) < MOST_UNSENT_BYTES) {
        publish(self, event, wk_find_entry(plugin, "event", name)->descriptor);
    } else {
        __atomic_add_fetch(&self->events_dropped, 1, __ATOMIC_RELAXED);
    }
}

static void hear_transfer(wk_plugin *plugin, const wk_event *event)
{
    (void)event;
    ((cluster *)plugin->instance)->transfers.wants_save = true;
}

static void report(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const cluster *self = plugin->instance;
    wk_put_object(reply, "cluster");
    wk_put_string(reply, "world", self->world);
    wk_put_bool(reply, "connected", is_up(&self->commands));
    wk_put_bool(reply, "transfers", is_up(&self->delivery));
    wk_put_number(reply, "outbox", self->transfers.tracked.count);
    wk_put_number(reply, "events_dropped",
                  (double)__atomic_load_n(&self->events_dropped, __ATOMIC_RELAXED));
    wk_put_number(reply, "denied", (double)__atomic_load_n(&self->denied.count, __ATOMIC_ACQUIRE));
    wk_put_end(reply);
}

static wk_status open_cluster(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    if (!self->settings.world) {
        wk_fail(plugin, "cluster.url is set, so cluster.world must give this world a name");
        return wk_blame_setting(plugin, "cluster", "url", NULL);
    }
    return prepare_connections(self);
}

static void close_cluster(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    stop_channel(&self->delivery);
    stop_channel(&self->commands);
    clear_queue(&self->from_worlds);
}

static wk_status start(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    self->plugin = plugin;
    init_remote_commands(self);
    init_delivery(self);
    init_transfers(self);
    if (read_cluster_settings(self) != WK_OK) {
        return WK_FAILED;
    }
    add_worlds(self);
    if (self->settings.urls.count > 0) {
        WK_ADD_LISTENER(plugin, "*", hear);
        WK_ADD_LISTENER(plugin, WK_EVENT_TRANSFER_STARTED, hear_transfer);
        WK_ADD_LISTENER(plugin, WK_EVENT_TRANSFER_FINISHED, hear_transfer);
        WK_ADD_LISTENER(plugin, WK_EVENT_TRANSFER_REFUSED, hear_transfer);
        WK_ADD_LISTENER(plugin, WK_EVENT_TRANSFER_RECEIVED, hear_transfer);
        WK_ADD_REPORTER(plugin, "stats", report);
        WK_ADD_OPERATOR(plugin, .name = "cluster", .open = open_cluster, .poll = poll_cluster,
                        .during_step = keep_in_touch, .close = close_cluster);
    }
    return WK_OK;
}

static wk_status ready(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    self->transfers.service = wk_find_transfers(plugin);
    if (plugin->change == WK_CHANGE_RESTORE) {
        hear_of_restore(self);
    }
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    cluster *self = plugin->instance;
    await_callbacks(self);
    free_transfers(self);
    wk_list_free(plugin, &self->worlds);
    natsOptions_Destroy(self->options);
}

WK_PLUGIN(.name = "cluster", .version = WILDKIN_VERSION, .instance_size = sizeof(cluster),
          .start = start, .ready = ready, .stop = stop, .optional = "save", .resident = true);
