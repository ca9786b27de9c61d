/* Server-sent events. A stream holds one message at most: until its reader has taken that, it gets
 * no other, so a reader that lags or never reads costs neither memory nor time. */
#include "web.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/clock.h>
#include <wildkin/server/tool.h>
#include <wildkin/tick.h>

enum {
    DEFAULT_RATE = 10,
    DEFAULT_LIMIT = 2000,
    LARGEST_LIMIT = 10000,
    EVENT_POLLS = WK_TICKS_PER_SECOND / DEFAULT_RATE,
    MOST_EVENTS_IN_MESSAGE = 256,
    MOST_TYPES = 32,
    BLOCK_SIZE = 32 * 1024,
    SOCKET_BUFFER = 256 * 1024,
    COMMAND_SIZE = 160
};

typedef struct stream {
    web *server;
    struct MHD_Connection *connection;
    bool suspended;
    wk_list message; /* char */
    uint32_t sent;
    uint64_t last_poll; /* when it last got a message */

    char command[COMMAND_SIZE]; /* that gives its positions; empty in a stream of events */
    uint32_t period;            /* in polls */

    wk_name types[MOST_TYPES]; /* none means all */
    uint32_t type_count;
    uint32_t waiting; /* events since the last message, whether kept or not */
} stream;

typedef struct heard_event {
    wk_name type;
    uint32_t offset;
    uint32_t size;
} heard_event;

static stream *stream_at(const web *self, uint32_t index)
{
    return WK_ITEMS(stream *, self->streams)[index];
}

static bool is_idle(const stream *out)
{
    return out->sent == out->message.count;
}

static bool wants(const stream *out, wk_name type)
{
    for (uint32_t i = 0; i < out->type_count; i++) {
        if (out->types[i] == type) {
            return true;
        }
    }
    return out->type_count == 0 && !out->command[0];
}

static void keep_event(web *self, const wk_event *event)
{
    wk_plugin *plugin = self->plugin;
    const wk_entry *entry = wk_find_entry(plugin, "event", wk_spelling(plugin, event->type));
    const wk_layout *layout = &((const wk_event_type *)entry->descriptor)->config;
    wk_reply *json = wk_reply_create(plugin);
    wk_put_number(json, "tick", (double)plugin->clock->tick);
    wk_put_name(json, "type", event->type);
    wk_put_entity(json, "entity", event->entity);
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        wk_put_field(json, field.name, &field, (const char *)event->payload + field.offset);
    }
    uint32_t offset = self->heard_text.count;
    append_text(plugin, &self->heard_text, wk_reply_text(json));
    *(heard_event *)wk_list_push(plugin, &self->heard, sizeof(heard_event)) =
        (heard_event){event->type, offset, self->heard_text.count - offset};
    wk_reply_destroy(json);
}

/* Each stream has its own allowance, so that a flood does not crowd out a rare type elsewhere. */
static void hear(wk_plugin *plugin, const wk_event *event)
{
    web *self = plugin->instance;
    bool wanted = false;
    for (uint32_t i = 0; self->event_takers > 0 && i < self->streams.count; i++) {
        stream *out = stream_at(self, i);
        if (wants(out, event->type)) {
            wanted |= out->waiting++ < MOST_EVENTS_IN_MESSAGE;
        }
    }
    if (wanted) {
        keep_event(self, event);
    }
}

static void wake(stream *out)
{
    if (out->suspended) {
        out->suspended = false;
        MHD_resume_connection(out->connection);
    }
}

static wk_list *begin_message(stream *out, const char *opening)
{
    out->message.count = 0;
    out->sent = 0;
    out->last_poll = out->server->polls;
    append_text(out->server->plugin, &out->message, opening);
    wake(out);
    return &out->message;
}

static void send_events(web *self, stream *out)
{
    wk_plugin *plugin = self->plugin;
    wk_list *text = begin_message(out, "event: events\ndata: {\"events\":[");
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->heard.count && count < MOST_EVENTS_IN_MESSAGE; i++) {
        const heard_event *event = &WK_ITEMS(heard_event, self->heard)[i];
        if (wants(out, event->type)) {
            append_text(plugin, text, count++ ? "," : "");
            append_bytes(plugin, text, WK_ITEMS(char, self->heard_text) + event->offset,
                         event->size);
        }
    }
    append_format(plugin, text, "],\"tick\":%llu,\"dropped\":%u}\n\n",
                  (unsigned long long)plugin->clock->tick,
                  out->waiting > count ? out->waiting - count : 0);
    out->waiting = 0;
}

/* Only a write shows that a reader has gone, so a quiet stream gets a comment every second. */
static void feed_events(web *self)
{
    for (uint32_t i = 0; i < self->streams.count; i++) {
        stream *out = stream_at(self, i);
        if (is_idle(out) && out->waiting > 0) {
            send_events(self, out);
        } else if (is_idle(out) && !out->command[0] &&
                   self->polls - out->last_poll >= WK_TICKS_PER_SECOND) {
            begin_message(out, ":\n\n");
        }
    }
    self->heard.count = 0;
    self->heard_text.count = 0;
}

static bool is_due(const stream *out)
{
    return out->command[0] && is_idle(out) && out->server->polls - out->last_poll >= out->period;
}

static const stream *longest_unserved(const web *self)
{
    const stream *found = NULL;
    for (uint32_t i = 0; i < self->streams.count; i++) {
        const stream *out = stream_at(self, i);
        if (is_due(out) && (!found || out->last_poll < found->last_poll)) {
            found = out;
        }
    }
    return found;
}

/* All who are due the same view share one answer. */
static void send_positions(web *self, const char *command)
{
    const char *reply;
    wk_run_command(self->plugin, command, WK_REMOTE, &reply);
    for (uint32_t i = 0; i < self->streams.count; i++) {
        stream *out = stream_at(self, i);
        if (is_due(out) && strcmp(out->command, command) == 0) {
            wk_list *text = begin_message(out, "event: positions\ndata: ");
            append_text(self->plugin, text, reply);
            append_text(self->plugin, text, "\n\n");
        }
    }
}

void feed_streams(web *self, double deadline)
{
    if (self->polls % EVENT_POLLS == 0) {
        feed_events(self);
    }
    for (const stream *next; (next = longest_unserved(self));) {
        send_positions(self, next->command);
        if (monotonic_seconds() > deadline) {
            break;
        }
    }
}

void end_streams(web *self)
{
    for (uint32_t i = 0; i < self->streams.count; i++) {
        wake(stream_at(self, i));
    }
}

static ssize_t read_stream(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    stream *out = context;
    if (is_idle(out) && out->server->closing) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (is_idle(out)) {
        out->suspended = true;
        MHD_suspend_connection(out->connection);
        return 0;
    }
    size_t left = out->message.count - out->sent;
    size_t size = left < room ? left : room;
    memcpy(bytes, WK_ITEMS(char, out->message) + out->sent, size);
    out->sent += (uint32_t)size;
    return (ssize_t)size;
}

static void free_stream(void *context)
{
    stream *out = context;
    web *self = out->server;
    for (uint32_t i = 0; i < self->streams.count; i++) {
        if (stream_at(self, i) == out) {
            wk_list_remove(&self->streams, sizeof(stream *), i);
        }
    }
    self->event_takers -= !out->command[0];
    wk_list_free(self->plugin, &out->message);
    free(out);
}

/* A quarter of the connections stays free for commands. */
static outcome open_stream(request *asked, const stream *wanted)
{
    web *self = asked->server;
    if (self->streams.count >= (uint32_t)self->settings.connections * 3 / 4) {
        return refuse(asked, MHD_HTTP_SERVICE_UNAVAILABLE, "too many streams; see web.connections");
    }
    stream *out = malloc(sizeof *out);
    if (!out) {
        return MHD_NO;
    }
    *out = *wanted;
    out->server = self;
    out->connection = asked->connection;
    begin_message(out, ":\n\n");
    out->last_poll -= out->period;
    *(stream **)wk_list_push(self->plugin, &self->streams, sizeof(stream *)) = out;
    self->event_takers += !out->command[0];

    /* Left alone, the system would queue megabytes of stale messages for a slow reader. */
    int descriptor =
        MHD_get_connection_info(asked->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER}, sizeof(int));
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_stream, out, free_stream);
    if (!response) {
        free_stream(out);
    }
    return send_response(asked, MHD_HTTP_OK, "text/event-stream", response);
}

static const char *parameter(const request *asked, const char *name)
{
    return MHD_lookup_connection_value(asked->connection, MHD_GET_ARGUMENT_KIND, name);
}

outcome serve_events(request *asked)
{
    wk_plugin *plugin = asked->server->plugin;
    stream wanted = {0};
    for (const char *rest = parameter(asked, "types"); rest && *rest;) {
        char name[COMMAND_SIZE];
        size_t length = strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length + (rest[length] == ',');
        if (!*name || wanted.type_count == MOST_TYPES) {
            return refuse(asked, MHD_HTTP_BAD_REQUEST, "types must be up to 32 names, with commas");
        }
        wanted.types[wanted.type_count++] = wk_intern(plugin, name);
    }
    return open_stream(asked, &wanted);
}

static bool read_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; text && i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        bool sound = end != text && isfinite(numbers[i]) && *end == (i + 1 < count ? ',' : '\0');
        text = sound ? end + 1 : NULL;
    }
    return text != NULL;
}

static bool read_option(const request *asked, const char *name, double most, double *value)
{
    const char *text = parameter(asked, name);
    return !text || (read_numbers(text, value, 1) && *value >= 1 && *value <= most);
}

outcome serve_positions(request *asked)
{
    double view[4];
    double limit = DEFAULT_LIMIT;
    double rate = DEFAULT_RATE;
    if (!read_numbers(parameter(asked, "view"), view, WK_COUNT(view))) {
        return refuse(asked, MHD_HTTP_BAD_REQUEST, "view must be four numbers, as X1,Z1,X2,Z2");
    }
    if (!read_option(asked, "limit", LARGEST_LIMIT, &limit) ||
        !read_option(asked, "rate", WK_TICKS_PER_SECOND, &rate)) {
        return refuse(asked, MHD_HTTP_BAD_REQUEST, "limit must be 1 to 10000, and rate 1 to 30");
    }
    stream wanted = {.period = (uint32_t)lround(WK_TICKS_PER_SECOND / rate)};
    snprintf(wanted.command, sizeof wanted.command, "positions %.15g %.15g %.15g %.15g limit %d",
             view[0], view[1], view[2], view[3], (int)limit);
    return open_stream(asked, &wanted);
}

void add_streams(wk_plugin *plugin)
{
    WK_ADD_LISTENER(plugin, "*", hear);
}
