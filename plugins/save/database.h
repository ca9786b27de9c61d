/* A save file: the parts of one snapshot, in SQLite. Any thread. */
#ifndef SAVE_DATABASE_H
#define SAVE_DATABASE_H

#include <wildkin/memory.h>
#include <wildkin/server/operator.h>

typedef struct problem {
    char text[512];
} problem;

/* Replaces the file's save in one transaction. A file that is anything but a save of this or an
 * earlier format, or empty, is refused. Whatever fails, the file keeps what it held. */
bool write_save(wk_plugin *plugin, const char *path, wk_snapshot *snapshot, problem *trouble);

/* Appends the wk_part of each row, with its bytes in `arena`; none if nothing was ever saved. */
bool read_save(wk_plugin *plugin, const char *path, wk_arena *arena, wk_list *parts,
               problem *trouble);

/* Whether the file is absent, or is what a first save leaves when it is cut short. */
bool holds_nothing(const char *path);

#endif
