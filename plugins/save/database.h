/* A save file: the parts of one snapshot and what it was made with, in SQLite. A file is written
 * once and never changed, so nothing here takes SQLite's locks. Any thread. */
#ifndef SAVE_DATABASE_H
#define SAVE_DATABASE_H

#include <support/containers.h>
#include <wildkin/server/snapshot.h>

typedef struct problem {
    char text[512];
} problem;

/* Gives false, for the caller to return. */
WK_PRINTF(2, 3) bool complain(problem *trouble, const char *format, ...);

/* A row of the table `about`. */
typedef struct fact {
    const char *kind;
    const char *name;
    const char *version;
} fact;

/* `path` is an empty file. The caller syncs it. */
bool write_database(wk_plugin *plugin, const char *path, wk_snapshot *snapshot,
                    const wk_list *facts, problem *trouble);

typedef struct saved_world {
    wk_arena *arena;
    wk_list parts; /* wk_part */
    wk_list facts; /* fact */
} saved_world;

/* Fills a zeroed `world`, which must be freed whatever the outcome. It changes no file. */
bool read_save(const char *path, saved_world *world, problem *trouble);
void free_saved_world(saved_world *world);

/* A hash that is the same for saves of one world with the same defining settings or, with
 * `of_state`, for saves of the very same state. Zero for a save that does not say whose it is.
 * False for a file that is no save of ours. */
bool fingerprint_save(const char *path, bool of_state, uint64_t *hash, problem *trouble);

#endif
