/* Sharing a tool's jobs among threads, each with worlds of its own. */
#ifndef SUPPORT_GUESTS_H
#define SUPPORT_GUESTS_H

#include <wildkin/server/guests.h>

enum { MOST_SIDES = 2 };

typedef struct guest_jobs {
    wk_plugin *plugin;
    /* A job gets a world for each of these lists of settings, up to the first NULL. */
    const wk_list *settings[MOST_SIDES];
    wk_host *first[MOST_SIDES]; /* the caller's own, already open with those settings */
    const char *what;           /* for the progress line */
    uint32_t count;
    uint32_t least_for_thread; /* fewer jobs are not worth opening more worlds for */
    /* On any thread. The worlds are as an earlier job left them. */
    void (*run)(void *context, wk_host *const *worlds, uint32_t job);
    void *context;
    /* Optional: makes each further set of worlds like the first, before its jobs. */
    void (*prepare)(void *context, wk_host *const *worlds);
} guest_jobs;

/* Opens a world that has one thread, and logs only errors. Fails as wk_guest_open does. */
wk_host *open_quiet_guest(wk_plugin *plugin, const wk_list *settings);

/* Runs them all, on as many threads as the host has. Serial. */
void run_guest_jobs(const guest_jobs *jobs);

#endif
