/* The journal's dealings with the disk. Those that fail leave the reason in errno. */
#ifndef JOURNAL_FILES_H
#define JOURNAL_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct mapped_file {
    const char *bytes;
    size_t size;
} mapped_file;

bool map_file(const char *path, mapped_file *file);
void unmap_file(mapped_file *file);

/* Makes the folders on the way, too. */
bool write_whole_file(const char *path, const void *bytes, size_t size);
void remove_tree(const char *path);

/* Creates the folder's next journal, gives its whole path, and deletes all but the newest `keep`.
 */
FILE *create_next_journal(const char *folder, uint32_t keep, char path[PATH_MAX]);

#endif
