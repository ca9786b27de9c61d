/* A subscription or message that the broker's permissions forbid fails no call: the library only
 * tells its error handler, later. */
#include "cluster.h"

#include <stdio.h>

static bool is_first_of_its_kind(denials *denied, const char *text)
{
    for (uint32_t i = 0; i < denied->logged_count; i++) {
        if (strcmp(denied->logged[i], text) == 0) {
            return false;
        }
    }
    if (denied->logged_count == MOST_LOGGED_DENIALS) {
        return false;
    }
    snprintf(denied->logged[denied->logged_count++], TROUBLE_SIZE, "%s", text);
    return true;
}

static void hear_error(natsConnection *connection, natsSubscription *subscription,
                       natsStatus status, void *closure)
{
    (void)subscription;
    cluster *self = closure;
    if (status != NATS_NOT_PERMITTED) {
        return;
    }
    const char *last = NULL;
    natsConnection_GetLastError(connection, &last);
    char text[TROUBLE_SIZE];
    snprintf(text, sizeof text, "%s", last ? last : natsStatus_GetText(status));
    char events[SUBJECT_SIZE];
    if (strstr(text, make_subject(self, events, "%s.event.", self->world))) {
        __atomic_add_fetch(&self->events_dropped, 1, __ATOMIC_RELAXED);
    }
    if (is_first_of_its_kind(&self->denied, text)) {
        wk_log(self->plugin, WK_ERROR,
               "the broker denied this world something that it needs: %s; "
               "see docs/reference/cluster.md for the permissions",
               text);
    }
    __atomic_add_fetch(&self->denied.count, 1, __ATOMIC_RELEASE);
}

/* A connection's last callback. */
static void hear_closed(natsConnection *connection, void *closure)
{
    (void)connection;
    cluster *self = closure;
    __atomic_sub_fetch(&self->denied.connections, 1, __ATOMIC_RELEASE);
}

void watch_for_denials(cluster *self)
{
    natsOptions_SetErrorHandler(self->options, hear_error, self);
    natsOptions_SetClosedCB(self->options, hear_closed, self);
}

natsStatus connect_to_broker(cluster *self, natsConnection **connection)
{
    natsStatus status = natsConnection_Connect(connection, self->options);
    if (status == NATS_OK) {
        __atomic_add_fetch(&self->denied.connections, 1, __ATOMIC_RELAXED);
    }
    return status;
}

natsStatus confirm_permitted(natsConnection *connection)
{
    natsStatus status = natsConnection_FlushTimeout(connection, BROKER_TIMEOUT_MS);
    const char *text;
    bool denied = natsConnection_GetLastError(connection, &text) == NATS_NOT_PERMITTED;
    return denied ? NATS_NOT_PERMITTED : status;
}

void await_callbacks(cluster *self)
{
    while (__atomic_load_n(&self->denied.connections, __ATOMIC_ACQUIRE) > 0) {
        nats_Sleep(1);
    }
}
