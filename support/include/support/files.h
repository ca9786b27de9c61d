#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes the folders that lead to `path`, but not `path` itself. On failure errno says why. */
bool make_parent_folders(const char *path, mode_t mode);

#endif
