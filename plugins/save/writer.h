/* Writes one snapshot at a time on a thread of its own, so that the world need not wait. */
#ifndef SAVE_WRITER_H
#define SAVE_WRITER_H

#include "database.h"

#include <pthread.h>

typedef struct writer {
    wk_plugin *plugin;
    const char *path;
    wk_snapshot *snapshot;
    pthread_t thread;
    bool started;
    bool threaded;
    bool finished; /* atomic */
    bool written;
    problem trouble;
    double seconds;
} writer;

double seconds_now(void);

/* Takes the snapshot over. The last one must have been awaited, and `path` lasts until this is. */
void start_writing(writer *self, wk_plugin *plugin, const char *path, wk_snapshot *snapshot);
bool writing_has_finished(const writer *self);
/* Afterwards `written`, `trouble` and `seconds` tell how it went. */
void await_writing(writer *self);

#endif
