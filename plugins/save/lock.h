/* Keeps a second server away from a save. Each save replaces the file, so the lock is on a file
 * beside it; a second one, on the save itself, stops those who come by a hard link. */
#ifndef SAVE_LOCK_H
#define SAVE_LOCK_H

#include "database.h"
#include "files.h"

/* Zeroed, it holds nothing. */
typedef struct save_lock {
    file_name path; /* of the save, with links followed */
    bool held;
    bool made_its_file;
    int beside;
    int itself; /* or -1 */
} save_lock;

bool lock_save(save_lock *lock, const char *path, problem *trouble);
/* After the file has been replaced. */
void renew_lock(save_lock *lock);
void unlock_save(save_lock *lock);

/* Whether this is the lock of that save, however the path is spelt. */
bool is_lock_of(const save_lock *lock, const char *path);

#endif
