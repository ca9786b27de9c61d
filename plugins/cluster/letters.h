/* Messages on their way between the tick's thread and the threads that talk to the broker. */
#ifndef CLUSTER_LETTERS_H
#define CLUSTER_LETTERS_H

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

typedef struct letter {
    struct letter *next;
    const char *subject;
    const char *reply; /* the subject for an answer or acknowledgement, or "" */
    const char *body;  /* with a NUL beyond its size */
    size_t size;

    /* Of a transfer that is being posted. */
    int64_t transfer;
    char world[NAME_SIZE];
    bool is_first; /* no attempt has ever been made, so it may still be turned back */
    posting outcome;
} letter;

/* One block, to be freed with `free`. */
letter *copy_letter(const char *subject, const char *reply, const char *body, size_t size);
letter *write_letter(const char *subject, const char *text);

/* A queue that any thread may use. It owns its letters. */
typedef struct tray {
    pthread_mutex_t lock;
    letter *first;
    letter *last;
    size_t bytes;
} tray;

void open_tray(tray *queue);
void put_letter(tray *queue, letter *added);
/* NULL when it is empty. */
letter *take_letter(tray *queue);
size_t bytes_in(tray *queue);
void empty_tray(tray *queue);

#endif
