#include "messages.h"

#include <stdlib.h>
#include <string.h>

broker_message *copy_message(const char *subject, const char *reply, const char *body, size_t size)
{
    reply = reply ? reply : "";
    size_t subject_size = strlen(subject) + 1;
    size_t reply_size = strlen(reply) + 1;
    broker_message *made = calloc(1, sizeof *made + subject_size + reply_size + size + 1);
    if (!made) {
        abort();
    }
    char *text = (char *)(made + 1);
    made->subject = memcpy(text, subject, subject_size);
    made->reply = memcpy(text + subject_size, reply, reply_size);
    made->body = memcpy(text + subject_size + reply_size, size ? body : "", size);
    made->size = size;
    return made;
}

broker_message *text_message(const char *subject, const char *text)
{
    return copy_message(subject, NULL, text, strlen(text));
}

void init_queue(message_queue *queue)
{
    *queue = (message_queue){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void enqueue(message_queue *queue, broker_message *added)
{
    added->next = NULL;
    pthread_mutex_lock(&queue->lock);
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->bytes += sizeof *added + added->size;
    pthread_mutex_unlock(&queue->lock);
}

broker_message *dequeue(message_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    broker_message *taken = queue->first;
    if (taken) {
        queue->first = taken->next;
        queue->bytes -= sizeof *taken + taken->size;
    }
    pthread_mutex_unlock(&queue->lock);
    return taken;
}

size_t queued_bytes(message_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    size_t bytes = queue->bytes;
    pthread_mutex_unlock(&queue->lock);
    return bytes;
}

void clear_queue(message_queue *queue)
{
    for (broker_message *taken; (taken = dequeue(queue));) {
        free(taken);
    }
}
