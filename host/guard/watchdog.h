/* A thread that notices a callback that does not return. The guard cannot: its clock is processor
 * time, which stands still in a sleep, a lock or a read. Nor could it safely leave such a call. */
#ifndef HOST_WATCHDOG_H
#define HOST_WATCHDOG_H

#include <support/threads.h>
#include <wildkin/host.h>

typedef struct watchdog {
    /* Optional; set it before the start. Runs on the watchdog's thread, once in each second in
     * which the world has made progress. */
    void (*on_progress)(void);

    waiting_thread thread; /* its lock is held during each look */
} watchdog;

/* After the workers are made. If no thread can be had, the host does without. */
void watchdog_start(wk_host *host);

/* A look reads the names of entries. Call this between making them and running them, and again
 * before freeing them. */
void watchdog_await_look(watchdog *self);

#endif
