/* Writing one journal file. */
#ifndef JOURNAL_WRITER_H
#define JOURNAL_WRITER_H

#include "files.h"
#include "format.h"

#include <wildkin/server/observer.h>

typedef struct writer {
    wk_plugin *plugin;
    FILE *out; /* NULL while no file is open */
    char path[PATH_MAX];
    uint64_t size;
    wk_map blobs;    /* the keys that this file has */
    wk_list plugins; /* known_code: those that ran when it was last written */
} writer;

void put_text(writer *self, record_kind kind, const char *text);

/* All that a replay needs to begin here: settings, packs, mods and state. */
void put_beginning(writer *self);
void put_change(writer *self, wk_change why);

/* Hands what has been put to the system, where it outlasts a crash. False, with errno, if any of it
 * could not be written. */
bool flush_writer(writer *self);
void close_writer(writer *self);

#endif
