/* The journal's dealings with the disk. Those that fail leave the reason in errno. */
#ifndef JOURNAL_FILES_H
#define JOURNAL_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <support/files.h>

/* Creates the folder's next journal, and gives its whole path. */
FILE *create_next_journal(const char *folder, char path[PATH_MAX]);
/* Deletes all but the newest `keep`, and those that a server is still writing. */
void prune_journals(const char *folder, uint32_t keep);

#endif
