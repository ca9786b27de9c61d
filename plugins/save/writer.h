/* Writes one snapshot at a time on a thread of its own, so that the world need not wait. The file
 * is whole at every moment: a new one is written beside it, and then takes its name. */
#ifndef SAVE_WRITER_H
#define SAVE_WRITER_H

#include "database.h"
#include "files.h"

#include <pthread.h>

typedef struct save_job {
    wk_plugin *plugin;
    const char *path; /* locked, and no link */
    wk_snapshot *snapshot;
    saved_world about;   /* only its facts */
    bool own;            /* the world's own file, which is replaced whatever it has become */
    bool after_fault;    /* the file there now is the last from before a fault */
    int32_t generations; /* how many to keep; zero leaves them as they are */
} save_job;

typedef struct writer {
    save_job job;
    pthread_t thread;
    bool started;
    bool threaded;
    bool finished; /* atomic */

    /* How it went. */
    bool written;
    bool kept_former; /* as a generation, or aside */
    file_name aside;  /* "" unless it was set aside */
    problem trouble;
} writer;

/* Takes the job's snapshot and facts over. The last job must have been awaited, and `path` lasts
 * until this one is. */
void start_writing(writer *self, const save_job *job);
bool writing_has_finished(const writer *self);
void await_writing(writer *self);

#endif
