/* Threads that work in the background. Signals from outside are left to the program's own. */
#ifndef SUPPORT_THREADS_H
#define SUPPORT_THREADS_H

#include <pthread.h>
#include <stdbool.h>

bool start_background_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* One that waits on `wake`, by CLOCK_MONOTONIC, and returns once it finds `closing`. */
typedef struct waiting_thread {
    pthread_t id;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool started;
    bool closing;
} waiting_thread;

bool start_waiting_thread(waiting_thread *self, void *(*run)(void *), void *argument);
/* Does nothing unless it was started. */
void stop_waiting_thread(waiting_thread *self);

#endif
