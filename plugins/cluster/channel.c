/* A thread that connects, serves, and connects again, for as long as the world runs. */
#include "cluster.h"

#include <stdio.h>
#include <support/clock.h>
#include <support/threads.h>
#include <time.h>

#define SHORTEST_PAUSE 0.1
#define LONGEST_PAUSE 2.0

enum { NAP_MS = 20 };

const char *make_subject(const cluster *self, char subject[SUBJECT_SIZE], const char *format, ...)
{
    size_t length = (size_t)snprintf(subject, SUBJECT_SIZE, "%s.", self->prefix);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(subject + length, SUBJECT_SIZE - length, format, arguments);
    va_end(arguments);
    return subject;
}

broker_message *message_from(natsMsg *message)
{
    return copy_message(natsMsg_GetSubject(message), natsMsg_GetReply(message),
                        natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message));
}

/* The library begins with its own source line, as "(conn.c:123): ". */
const char *describe_failure(natsStatus status, char text[TROUBLE_SIZE])
{
    natsStatus last = NATS_OK;
    const char *detail = nats_GetLastError(&last);
    const char *after_place = detail && last == status ? strstr(detail, "): ") : NULL;
    snprintf(text, TROUBLE_SIZE, "%s",
             after_place ? after_place + strlen("): ") : natsStatus_GetText(status));
    return text;
}

void announce_up(channel *line)
{
    wk_log(line->owner->plugin, WK_INFO, "the world %s is connected for %s", line->owner->world,
           line->purpose);
    line->logged_trouble[0] = '\0';
    __atomic_store_n(&line->up, true, __ATOMIC_RELEASE);
}

static void report_trouble(channel *line, natsStatus status)
{
    char text[TROUBLE_SIZE];
    const char *trouble = line->trouble ? line->trouble : describe_failure(status, text);
    if (!must_stop(line) && strcmp(trouble, line->logged_trouble) != 0) {
        snprintf(line->logged_trouble, sizeof line->logged_trouble, "%s", trouble);
        wk_log(line->owner->plugin, WK_WARNING,
               "no broker for %s: %s; the world runs on, and keeps trying", line->purpose, trouble);
    }
    line->trouble = NULL;
}

static void rest(channel *line, double seconds)
{
    double end = monotonic_seconds() + seconds;
    while (!must_stop(line) && monotonic_seconds() < end) {
        for (broker_message *unsent; (unsent = dequeue(&line->outgoing));) {
            line->drop(line, unsent);
        }
        nats_Sleep(NAP_MS);
    }
}

static void *keep_connected(void *argument)
{
    channel *line = argument;
    double pause = SHORTEST_PAUSE;
    while (!must_stop(line)) {
        natsConnection *connection = NULL;
        natsStatus status = connect_to_broker(line->owner, &connection);
        if (status == NATS_OK) {
            status = line->serve(line, connection);
        }
        bool was_up = __atomic_exchange_n(&line->up, false, __ATOMIC_ACQ_REL);
        if (status != NATS_OK) {
            report_trouble(line, status);
        }
        natsConnection_Destroy(connection);
        pause = was_up ? SHORTEST_PAUSE : pause;
        rest(line, pause);
        pause = 2 * pause < LONGEST_PAUSE ? 2 * pause : LONGEST_PAUSE;
    }
    nats_ReleaseThreadMemory();
    return NULL;
}

void start_channel(channel *line)
{
    line->started = start_background_thread(&line->thread, keep_connected, line);
}

void stop_channel(channel *line)
{
    __atomic_store_n(&line->stopping, true, __ATOMIC_RELEASE);
    if (line->started) {
        pthread_join(line->thread, NULL);
        line->started = false;
    }
    clear_queue(&line->outgoing);
    clear_queue(&line->incoming);
}
