/* A thread that notices a callback that does not return. The guard cannot: its clock is processor
 * time, which stands still in a sleep, a lock or a read. Nor could it safely leave such a call. */
#ifndef HOST_WATCHDOG_H
#define HOST_WATCHDOG_H

#include <pthread.h>
#include <stdbool.h>
#include <wildkin/host.h>

typedef struct watchdog {
    /* Optional; set it before the start. Runs on the watchdog's thread, once in each second in
     * which the world has made progress. */
    void (*on_progress)(void);

    pthread_t thread;
    pthread_mutex_t lock; /* held during each look */
    pthread_cond_t wake;
    bool started;
    bool closing;
} watchdog;

/* After the workers are made. If no thread can be had, the host does without. */
void watchdog_start(wk_host *host);
void watchdog_stop(watchdog *self);

/* Call it before freeing entries that have run, as a look may still be reading their names. */
void watchdog_await_look(watchdog *self);

#endif
