/* Makes room at the connection limit. Keep-alive clients hold their connections while they ask
 * nothing, and would shut out /health; HTTP lets a server close those at any time. */
#include "web.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <support/clock.h>
#include <sys/socket.h>

/* A client that has only just connected is about to send its request. */
#define FIRST_REQUEST_SECONDS 0.5

typedef struct open_connection {
    int socket;
    double idle_since; /* INFINITY during a request */
    bool evicted;
} open_connection;

static open_connection *connection_at(const web *self, uint32_t index)
{
    return WK_ITEMS(open_connection *, self->connections)[index];
}

static void forget(web *self, open_connection *closed)
{
    open_connection **all = self->connections.items;
    for (uint32_t i = 0; i < self->connections.count; i++) {
        if (all[i] == closed) {
            all[i] = all[--self->connections.count];
            break;
        }
    }
    free(closed);
}

void track_connection(void *context, struct MHD_Connection *connection, void **kept,
                      enum MHD_ConnectionNotificationCode what)
{
    web *self = context;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        forget(self, *kept);
        return;
    }
    open_connection *opened = *kept = malloc(sizeof *opened);
    if (opened) {
        *opened = (open_connection){
            .socket =
                MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
            .idle_since = monotonic_seconds() + FIRST_REQUEST_SECONDS};
        *(open_connection **)wk_list_push(self->plugin, &self->connections, sizeof opened) = opened;
    }
}

void mark_connection(struct MHD_Connection *connection, bool busy)
{
    open_connection *marked =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (marked) {
        marked->idle_since = busy ? INFINITY : monotonic_seconds();
    }
}

static bool is_readable(int socket)
{
    return poll(&(struct pollfd){socket, POLLIN, 0}, 1, 0) > 0;
}

void make_room_for_clients(web *self)
{
    if (self->connections.count < (uint32_t)self->settings.connections ||
        !is_readable(self->listener)) {
        return;
    }
    open_connection *oldest = NULL;
    double since = monotonic_seconds();
    for (uint32_t i = 0; i < self->connections.count; i++) {
        open_connection *candidate = connection_at(self, i);
        if (!candidate->evicted && candidate->idle_since <= since) {
            oldest = candidate;
            since = candidate->idle_since;
        }
    }
    if (oldest && !is_readable(oldest->socket)) {
        oldest->evicted = true;
        shutdown(oldest->socket, SHUT_RDWR);
    }
}
