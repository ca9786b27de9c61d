/* The `web` plugin: when it listens, and how much of the time between ticks it may take. */
#include "web.h"

#include <errno.h>
#include <poll.h>
#include <support/clock.h>
#include <time.h>
#include <unistd.h>
#include <wildkin/server/tool.h>

/* Work that has begun is finished, and the rest waits for the next poll. */
#define STREAM_SECONDS 0.0002
#define SOCKET_SECONDS 0.003
#define FAREWELL_SECONDS 0.1

static const wk_field settings_fields[] = {
    WK_INT(web_settings, port, "port", .fallback = PORT_OFF, WK_BETWEEN(0, 65535),
           .or_minus_one = true, .help = "The port for HTTP; 0 takes any free one, and -1 none."),
    WK_TEXT(web_settings, address, "address", .fallback_text = "127.0.0.1", .not_empty = true,
            .help = "The IP address to listen on; 0.0.0.0 opens the server to the network."),
    WK_TEXT(web_settings, token_file, "token_file", .path = true,
            .help = "Holds the token that clients show; by default under ~/.local/state/wildkin."),
    WK_TEXT(web_settings, hosts, "host", .list = true,
            .help = "A name or address by which clients may call this server, beside localhost."),
    WK_INT(web_settings, connections, "connections", .fallback = 128, WK_BETWEEN(4, 10000),
           .help =
               "The most that may be open; an idle one is closed to make room for a new client."),
    WK_BOOL(web_settings, optional, "optional",
            .help = "Start even so when the port is busy or the token cannot be written."),
};

static wk_status open_port(web *self)
{
    const char *address = wk_spelling(self->plugin, self->settings.address);
    int port = self->settings.port;
    int listener = listen_on(address, &port);
    if (listener < 0 && errno == EADDRINUSE && self->settings.optional) {
        wk_log(self->plugin, WK_WARNING, "port %d is busy, so another is taken", port);
        port = 0;
        listener = listen_on(address, &port);
    }
    if (listener < 0) {
        return wk_fail(self->plugin,
                       "cannot listen on %s, port %d: %s (see web.address and web.port)", address,
                       port, strerror(errno));
    }
    self->url = url_of(self, port);
    self->daemon = start_daemon(self, listener);
    return self->daemon ? WK_OK : wk_fail(self->plugin, "the HTTP server did not start");
}

static wk_status open_token(web *self)
{
    wk_plugin *plugin = self->plugin;
    const char *trouble = establish_token(self);
    if (!trouble) {
        trouble = publish_url(self);
    }
    if (!trouble) {
        return WK_OK;
    }
    const char *message = wk_format(plugin, plugin->arena, "cannot keep the token in %s: %s",
                                    self->token_file ? self->token_file : "a file", trouble);
    self->token_file = NULL;
    if (!self->settings.optional || !self->token[0]) {
        return wk_fail(plugin, "%s", message);
    }
    wk_log(plugin, WK_WARNING, "%s; `wildkin ctl` will not reach this server", message);
    return WK_OK;
}

/* A log that goes to a file or a journal is read by others, and never gets the token. */
static void announce(const web *self)
{
    wk_plugin *plugin = self->plugin;
    if (plugin->clock->serving && isatty(STDERR_FILENO)) {
        wk_log(plugin, WK_INFO, "the inspector is at %s/#token=%s", self->url, self->token);
    } else if (self->token_file) {
        wk_log(plugin, WK_INFO, "the inspector is at %s/ and its token in %s", self->url,
               self->token_file);
    }
    if (!is_loopback(wk_spelling(plugin, self->settings.address))) {
        wk_log(plugin, WK_WARNING, "other machines can connect, and HTTP does not hide the token");
    }
}

static void stop_daemon(web *self)
{
    if (self->daemon) {
        MHD_stop_daemon(self->daemon);
        self->daemon = NULL;
    }
}

static wk_status begin_serving(web *self)
{
    self->tried_to_listen = true;
    if (self->settings.port == PORT_OFF) {
        return WK_OK;
    }
    if (open_port(self) == WK_OK && open_token(self) == WK_OK) {
        announce(self);
        return WK_OK;
    }
    stop_daemon(self);
    if (self->plugin->clock->serving && !self->settings.optional) {
        return WK_FAILED;
    }
    wk_log(self->plugin, WK_ERROR, "%s", wk_take_failure(self->plugin));
    return WK_OK;
}

/* Any other host listens from its first poll, so a batch that shares a server's ini never does. */
static wk_status open_web(wk_plugin *plugin)
{
    return plugin->clock->serving ? begin_serving(plugin->instance) : WK_OK;
}

static bool has_work(struct MHD_Daemon *daemon)
{
    MHD_UNSIGNED_LONG_LONG wait;
    struct pollfd sockets = {MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                             POLLIN, 0};
    return (MHD_get_timeout(daemon, &wait) == MHD_YES && wait == 0) || poll(&sockets, 1, 0) > 0;
}

static void serve_sockets(web *self, double seconds)
{
    double deadline = monotonic_seconds() + seconds;
    do {
        MHD_run(self->daemon);
        if (run_waiting_commands(self)) {
            MHD_run(self->daemon);
        }
        make_room_for_clients(self);
    } while (monotonic_seconds() < deadline && has_work(self->daemon));
}

static void serve(wk_plugin *plugin)
{
    web *self = plugin->instance;
    if (self->daemon) {
        self->polls++;
        feed_streams(self, monotonic_seconds() + STREAM_SECONDS);
        serve_sockets(self, SOCKET_SECONDS);
    }
}

static void poll_web(wk_plugin *plugin)
{
    web *self = plugin->instance;
    if (!self->tried_to_listen) {
        wk_take_failure(plugin); /* an earlier command's, which would hide ours */
        begin_serving(self);
    }
    serve(plugin);
}

/* The last round lets the reply to `stop` out. */
static void close_web(wk_plugin *plugin)
{
    web *self = plugin->instance;
    if (self->daemon) {
        self->closing = true;
        end_streams(self);
        serve_sockets(self, FAREWELL_SECONDS);
        stop_daemon(self);
        withdraw_url(self);
    }
}

static void report_web(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const web *self = plugin->instance;
    if (!self->daemon) {
        return;
    }
    wk_put_object(reply, "web");
    wk_put_string(reply, "url", self->url);
    wk_put_number(reply, "streams", self->streams.count);
    wk_put_number(reply, "requests", (double)self->requests);
    wk_put_number(reply, "refused", (double)self->refusals);
    wk_put_end(reply);
}

static wk_status start(wk_plugin *plugin)
{
    web *self = plugin->instance;
    self->plugin = plugin;
    wk_read_settings(plugin, "web", &(wk_layout)WK_LAYOUT(web_settings, settings_fields),
                     &self->settings);
    if (self->settings.port != PORT_OFF) {
        add_streams(plugin);
    }
    add_ctl(plugin);
    WK_ADD_REPORTER(plugin, "stats", report_web);
    return WK_ADD_OPERATOR(plugin, .name = "web", .open = open_web, .poll = poll_web,
                           .during_step = serve, .close = close_web);
}

static void stop(wk_plugin *plugin)
{
    web *self = plugin->instance;
    wk_list_free(plugin, &self->connections);
    wk_list_free(plugin, &self->waiting);
    wk_list_free(plugin, &self->streams);
    wk_list_free(plugin, &self->heard);
    wk_list_free(plugin, &self->heard_text);
}

WK_PLUGIN(.name = "web", .version = WILDKIN_VERSION, .instance_size = sizeof(web), .start = start,
          .stop = stop, .resident = true);
