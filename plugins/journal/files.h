/* The journal's dealings with the disk. Those that fail leave the reason in errno. */
#ifndef JOURNAL_FILES_H
#define JOURNAL_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <support/files.h>

/* Makes the folders on the way, too. */
bool write_whole_file(const char *path, const void *bytes, size_t size);

/* Creates the folder's next journal, gives its whole path, and deletes all but the newest `keep`.
 */
FILE *create_next_journal(const char *folder, uint32_t keep, char path[PATH_MAX]);

#endif
