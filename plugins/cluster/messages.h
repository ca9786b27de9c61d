/* Messages on their way between the tick's thread and the threads that talk to the broker. */
#ifndef CLUSTER_MESSAGES_H
#define CLUSTER_MESSAGES_H

#include <pthread.h>
#include <wildkin/base.h>

enum { LONGEST_NAME = 64, NAME_SIZE = LONGEST_NAME + 1, SUBJECT_SIZE = 512 };

/* What became of a transfer that was to be posted. */
typedef enum posting {
    POSTING_UNTRIED,  /* the broker has certainly not got it */
    POSTING_TRIED,    /* it may have */
    POSTING_NO_WORLD, /* it has not, and never will */
    POSTING_TOO_LARGE
} posting;

typedef struct broker_message {
    struct broker_message *next;
    const char *subject;
    const char *reply; /* the subject for an answer or acknowledgement, or "" */
    const char *body;  /* with a NUL beyond its size */
    size_t size;

    /* Of a transfer that is being posted. */
    int64_t transfer;
    char world[NAME_SIZE];
    bool is_first; /* no attempt has ever been made, so it may still be turned back */
    posting outcome;
} broker_message;

/* One block, to be freed with `free`. */
broker_message *copy_message(const char *subject, const char *reply, const char *body, size_t size);
broker_message *text_message(const char *subject, const char *text);

/* A queue that any thread may use. It owns its messages. */
typedef struct message_queue {
    pthread_mutex_t lock;
    broker_message *first;
    broker_message *last;
    size_t bytes;
} message_queue;

void init_queue(message_queue *queue);
void enqueue(message_queue *queue, broker_message *added);
/* NULL when it is empty. */
broker_message *dequeue(message_queue *queue);
size_t queued_bytes(message_queue *queue);
void clear_queue(message_queue *queue);

#endif
