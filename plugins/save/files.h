/* The files round a save. Those that fail leave the reason in errno. Any thread. */
#ifndef SAVE_FILES_H
#define SAVE_FILES_H

#include <limits.h>
#include <wildkin/base.h>

/* With room for any suffix, so that a path that is too long is refused and not cut. */
typedef struct file_name {
    char text[PATH_MAX + NAME_MAX];
} file_name;

WK_PRINTF(2, 3) file_name name_beside(const char *path, const char *format, ...);
/* SQLite's rollback journal, which only release 1.0 wrote. */
file_name journal_of(const char *path);
/* Where a symbolic link leads, even if nothing is there yet. */
file_name follow_links(const char *path);

bool is_file(const char *path);
/* Fails if `to` exists. */
bool copy_file(const char *from, const char *to);
/* Waits until the file, or the folder's entries, are on disk. */
bool sync_file(const char *path);
bool sync_folder_of(const char *path);

/* Gives the file a second name, PATH.LABEL-N with the first free N, which nothing ever deletes. */
bool set_aside(const char *path, const char *label, file_name *aside);
/* Gives it the second name PATH.earlier-1. The others move up, and the one beyond `keep` goes. */
bool keep_generation(const char *path, int32_t keep);

#endif
