/* What the web plugin's files share. The server has no thread: it is served between ticks, on
 * sockets that never block, so it may run commands and needs no locks. */
#ifndef WEB_H
#define WEB_H

#include <microhttpd.h>
#include <wildkin/memory.h>
#include <wildkin/server/operator.h>

enum { PORT_OFF = -1, LONGEST_TOKEN = 256, LARGEST_BODY = 64 * 1024 };

#define JSON "application/json"
#define TOO_LARGE "a command may have at most 65536 bytes"

typedef struct web_settings {
    int32_t port;
    wk_text address;
    wk_text token_file;
    wk_list hosts; /* wk_text */
    int32_t connections;
    bool optional;
} web_settings;

typedef struct web {
    wk_plugin *plugin;
    web_settings settings;
    const char *token_file; /* NULL when there is nowhere to keep it */
    char token[LONGEST_TOKEN + 1];
    const char *url;
    struct MHD_Daemon *daemon;
    int listener;        /* the daemon's own */
    wk_list connections; /* open_connection * */
    wk_list waiting;     /* request *: suspended until their commands have run */
    bool tried_to_listen;
    bool closing;

    uint64_t polls;
    wk_list streams;       /* stream * */
    uint32_t event_takers; /* how many of them carry events */
    wk_list heard;         /* heard_event, since the last message */
    wk_list heard_text;    /* char */

    size_t unsent_bytes; /* of replies that wait for their readers */
    uint64_t requests;
    uint64_t refusals;
} web;

typedef enum command_stage { COMMAND_WAITING, COMMAND_RUNNING, COMMAND_ANSWERED } command_stage;

typedef struct request {
    web *server;
    struct MHD_Connection *connection;
    const struct route *route;
    const char *path;
    wk_list body; /* char */
    char *reply;  /* of a command */
    size_t reply_size;
    command_stage stage;
} request;

typedef enum MHD_Result outcome;

/* text.c: a wk_list of char as growing text, with a NUL beyond its count. */
void append_bytes(wk_plugin *plugin, wk_list *text, const char *bytes, size_t size);
void append_text(wk_plugin *plugin, wk_list *text, const char *more);
WK_PRINTF(3, 4) void append_format(wk_plugin *plugin, wk_list *text, const char *format, ...);

/* token.c. Those that give text give NULL, or what went wrong. */
const char *find_token_file(web *self);
const char *read_token(const char *path, char token[LONGEST_TOKEN + 1]);
/* Unless the system has no randomness, there is a token even when it cannot be kept. */
const char *establish_token(web *self);
/* A file beside the token tells clients where the server listens. */
const char *publish_url(web *self);
const char *published_url(web *self);
void withdraw_url(web *self);

/* sockets.c */
const char *url_of(web *self, int port);
/* Gives a listening socket and the port that it has, or -1 with errno set. */
int listen_on(const char *address, int *port);
/* Gives a socket that blocks for at most that long, or -1 with errno set. */
int connect_to(const char *url, double timeout_seconds);
bool is_loopback(const char *address);

/* connections.c */
void track_connection(void *context, struct MHD_Connection *connection, void **kept,
                      enum MHD_ConnectionNotificationCode what);
void mark_connection(struct MHD_Connection *connection, bool busy);
/* Closes the connection that has been idle longest, if a client waits for its place. */
void make_room_for_clients(web *self);

/* access.c */
bool host_is_known(const request *asked);
bool origin_is_own(const request *asked);
bool token_is_right(const request *asked);

/* requests.c */
struct MHD_Daemon *start_daemon(web *self, int listener);
const char *header_of(const request *asked, const char *name);
/* Takes over `response`. */
outcome send_response(request *asked, unsigned status, const char *type,
                      struct MHD_Response *response);
outcome send_text(request *asked, unsigned status, const char *type, const char *text);
outcome refuse(request *asked, unsigned status, const char *reason);

/* commands.c */
outcome serve_command(request *asked);
/* Outside MHD_run. True if that has replies to send now. */
bool run_waiting_commands(web *self);

/* streams.c */
void add_streams(wk_plugin *plugin);
void feed_streams(web *self, double deadline);
void end_streams(web *self);
outcome serve_events(request *asked);
outcome serve_positions(request *asked);

outcome serve_file(request *asked);
outcome serve_metrics(request *asked);
void add_ctl(wk_plugin *plugin);

#endif
