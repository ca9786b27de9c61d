#include "letters.h"

#include <stdlib.h>
#include <string.h>

letter *copy_letter(const char *subject, const char *reply, const char *body, size_t size)
{
    reply = reply ? reply : "";
    size_t subject_size = strlen(subject) + 1;
    size_t reply_size = strlen(reply) + 1;
    letter *made = calloc(1, sizeof *made + subject_size + reply_size + size + 1);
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

letter *write_letter(const char *subject, const char *text)
{
    return copy_letter(subject, NULL, text, strlen(text));
}

void open_tray(tray *queue)
{
    *queue = (tray){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void put_letter(tray *queue, letter *added)
{
    added->next = NULL;
    pthread_mutex_lock(&queue->lock);
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->bytes += sizeof *added + added->size;
    pthread_mutex_unlock(&queue->lock);
}

letter *take_letter(tray *queue)
{
    pthread_mutex_lock(&queue->lock);
    letter *taken = queue->first;
    if (taken) {
        queue->first = taken->next;
        queue->bytes -= sizeof *taken + taken->size;
    }
    pthread_mutex_unlock(&queue->lock);
    return taken;
}

size_t bytes_in(tray *queue)
{
    pthread_mutex_lock(&queue->lock);
    size_t bytes = queue->bytes;
    pthread_mutex_unlock(&queue->lock);
    return bytes;
}

void empty_tray(tray *queue)
{
    for (letter *taken; (taken = take_letter(queue));) {
        free(taken);
    }
}
