/* Keeps a second server away from a save, by a lock on a file beside it. */
#ifndef SAVE_LOCK_H
#define SAVE_LOCK_H

#include "database.h"

/* Makes the save's folder if need be. Gives a descriptor that holds the lock until it is closed or
 * the process ends, or -1. */
int lock_save(const char *path, problem *trouble);

/* Whether anyone holds that lock but through `own`, which may be -1. */
bool locked_by_another(const char *path, int own);

/* Whether `own` is the lock of this save, however the path is spelt. */
bool is_lock_of(const char *path, int own);

#endif
