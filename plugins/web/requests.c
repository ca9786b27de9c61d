/* From a request to its route, and the headers that every response has. */
#include "web.h"

#include <stdlib.h>
#include <wildkin/server/tool.h>

enum { STRANGER_IDLE_SECONDS = 10, CLIENT_IDLE_SECONDS = 60 };

typedef struct route {
    const char *path;
    const char *method;
    bool needs_token;
    outcome (*serve)(request *asked);
} route;

static const char *const common_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

const char *header_of(const request *asked, const char *name)
{
    return MHD_lookup_connection_value(asked->connection, MHD_HEADER_KIND, name);
}

outcome send_response(request *asked, unsigned status, const char *type,
                      struct MHD_Response *response)
{
    if (!response) {
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < WK_COUNT(common_headers); i++) {
        MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
    }
    if (status == MHD_HTTP_UNAUTHORIZED) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    } else if (status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, asked->route->method);
    }
    outcome queued = MHD_queue_response(asked->connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

outcome send_text(request *asked, unsigned status, const char *type, const char *text)
{
    asked->reply_size = strlen(text);
    asked->server->unsent_bytes += asked->reply_size;
    return send_response(
        asked, status, type,
        MHD_create_response_from_buffer(asked->reply_size, (void *)text, MHD_RESPMEM_MUST_COPY));
}

outcome refuse(request *asked, unsigned status, const char *reason)
{
    wk_reply *reply = wk_reply_create(asked->server->plugin);
    wk_put_bool(reply, "ok", false);
    wk_put_string(reply, "error", reason);
    asked->server->refusals++;
    outcome sent = send_text(asked, status, JSON, wk_reply_text(reply));
    wk_reply_destroy(reply);
    return sent;
}

static outcome serve_health(request *asked)
{
    return send_text(asked, MHD_HTTP_OK, JSON, "{\"ok\":true}");
}

static const route *find_route(const char *path)
{
    static const route files = {NULL, "GET", false, serve_file};
    static const route routes[] = {
        {"/api/command", "POST", true, serve_command},
        {"/api/events", "GET", true, serve_events},
        {"/api/positions", "GET", true, serve_positions},
        {"/metrics", "GET", true, serve_metrics},
        {"/health", "GET", false, serve_health},
    };
    for (size_t i = 0; i < WK_COUNT(routes); i++) {
        if (strcmp(routes[i].path, path) == 0) {
            return &routes[i];
        }
    }
    return &files;
}

static bool method_fits(const route *way, const char *method)
{
    bool is_head = strcmp(method, "HEAD") == 0 && !way->needs_token;
    return is_head || strcmp(method, way->method) == 0;
}

/* With only the headers read. A refusal now means that the body is never taken in. */
static outcome admit(request *asked, const char *method)
{
    const char *length = header_of(asked, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!host_is_known(asked)) {
        return refuse(asked, MHD_HTTP_FORBIDDEN, "the Host is not this server's; see web.host");
    }
    if (!origin_is_own(asked)) {
        return refuse(asked, MHD_HTTP_FORBIDDEN, "pages of another Origin may not call here");
    }
    if (asked->route->needs_token && !token_is_right(asked)) {
        return refuse(asked, MHD_HTTP_UNAUTHORIZED, "the token is missing or wrong");
    }
    if (!method_fits(asked->route, method)) {
        return refuse(asked, MHD_HTTP_METHOD_NOT_ALLOWED, "this route takes another method");
    }
    if (length && strtoull(length, NULL, 10) > LARGEST_BODY) {
        return refuse(asked, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
    }
    if (asked->route->needs_token) {
        MHD_set_connection_option(asked->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                  (unsigned)CLIENT_IDLE_SECONDS);
    }
    return MHD_YES;
}

/* A chunked body declares no length, and cannot be answered halfway. One that is a little too
 * long is heard out and refused; one that goes on loses its connection. */
static outcome take_body(request *asked, const char *bytes, size_t *size)
{
    append_bytes(asked->server->plugin, &asked->body, bytes, *size);
    *size = 0;
    return asked->body.count <= 2 * LARGEST_BODY ? MHD_YES : MHD_NO;
}

static outcome handle(void *context, struct MHD_Connection *connection, const char *path,
                      const char *method, const char *version, const char *bytes, size_t *size,
                      void **kept)
{
    (void)version;
    request *asked = *kept;
    if (!asked) {
        asked = *kept = calloc(1, sizeof *asked);
        if (!asked) {
            return MHD_NO;
        }
        *asked = (request){context, connection, find_route(path), .path = path};
        asked->server->requests++;
        mark_connection(connection, true);
        return admit(asked, method);
    }
    if (*size > 0) {
        return take_body(asked, bytes, size);
    }
    if (asked->server->closing && asked->stage != COMMAND_ANSWERED) {
        return refuse(asked, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
    }
    return asked->route->serve(asked);
}

static void finish(void *context, struct MHD_Connection *connection, void **kept,
                   enum MHD_RequestTerminationCode reason)
{
    (void)reason;
    mark_connection(connection, false);
    web *self = context;
    request *asked = *kept;
    if (asked) {
        self->unsent_bytes -= asked->reply_size;
        wk_list_free(self->plugin, &asked->body);
        free(asked->reply);
        free(asked);
        *kept = NULL;
    }
}

struct MHD_Daemon *start_daemon(web *self, int listener)
{
    self->listener = listener;
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, handle, self,
                            MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, finish,
                            self, MHD_OPTION_NOTIFY_CONNECTION, track_connection, self,
                            MHD_OPTION_CONNECTION_LIMIT, (unsigned)self->settings.connections,
                            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)STRANGER_IDLE_SECONDS,
                            MHD_OPTION_END);
}
