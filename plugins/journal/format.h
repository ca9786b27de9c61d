/* A journal is a run of records, each "KIND TICK SIZE TEXT" and a line feed, where TEXT is SIZE
 * bytes. A KEY is the hash of a blob that came earlier, as 16 hexadecimal digits. */
#ifndef JOURNAL_FORMAT_H
#define JOURNAL_FORMAT_H

#include <stdio.h>
#include <wildkin/memory.h>
#include <wildkin/server/observer.h>

enum { JOURNAL_FORMAT = 1, KEY_DIGITS = 16 };

typedef enum record_kind {
    RECORD_HEADER, /* "FORMAT VERSION" */
    RECORD_BLOB,   /* "KEY BYTES" */

    /* These describe the world for the next record of the group after them. */
    RECORD_SETTING, /* "section.key=value" */
    RECORD_INPUT,   /* "KEY NAME"; the blob has "KEY PATH" and a NUL for each file */
    RECORD_SHIPPED, /* "NAME": a plugin as it was installed */
    RECORD_MOD,     /* "KEY NAME" */
    RECORD_PART,    /* "KEY NAME", of a snapshot */

    RECORD_BEGIN,
    RECORD_LOAD,
    RECORD_UNLOAD, /* "NAME" */
    RECORD_REFRESH,
    RECORD_RESTORE,

    RECORD_COMMAND,
    RECORD_REMOTE_COMMAND,
    RECORD_HASH, /* "HASH NEXT", with the tick of the next checkpoint */
    RECORD_END,
    RECORD_KIND_COUNT
} record_kind;

typedef struct journal_record {
    record_kind kind;
    uint64_t tick;
    const char *text; /* not followed by a NUL */
    size_t size;
} journal_record;

/* These give the count of bytes written. The second begins the text with a key and a space. */
size_t write_record(FILE *out, journal_record written);
size_t write_keyed_record(FILE *out, journal_record written, uint64_t key);

typedef enum reading { READ_WHOLE, READ_CUT_SHORT, READ_DAMAGED } reading;

/* Reads the record at `*at`, and passes it if it is whole. */
reading read_record(const char **at, const char *end, journal_record *found);
/* Takes the key and its space off the front of the text; false if they are not there. */
bool take_key(journal_record *keyed, uint64_t *key);

#endif
