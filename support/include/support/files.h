#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stdbool.h>
#include <sys/types.h>
#include <wildkin/memory.h>

bool is_folder(const char *path);
bool same_file(const char *a, const char *b);
/* In any letter case. `extension` begins with its dot. */
bool has_extension(const char *path, const char *extension);
/* What a mods folder loads: a .so, a .zip, or a folder with a manifest. */
bool looks_like_mod(const char *path);

/* Appends the path of each thing that is not hidden, sorted. On failure errno says why. */
bool list_folder(wk_arena *arena, const char *folder, wk_list *paths);
void remove_tree(const char *path);

typedef struct mapped_file {
    const char *bytes;
    size_t size;
} mapped_file;

/* On failure the file is empty, and errno says why. */
bool map_file(const char *path, mapped_file *file);
void unmap_file(mapped_file *file);

/* Makes the folders that lead to `path`, but not `path` itself. On failure errno says why. */
bool make_parent_folders(const char *path, mode_t mode);

/* Like open, with mode 0666 for a new file. No child process inherits it, and it never takes the
 * place of a standard stream that is closed, whose output would then land in it. */
int open_private(const char *path, int flags);
/* These make the folders on the way. On failure errno says why. */
bool write_whole_file(const char *path, const void *bytes, size_t size);
bool write_text_file(const char *path, const char *text);

#endif
