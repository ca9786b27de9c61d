/* The files of a folder or of a zip archive, behind one face. Paths are relative to its top and
 * use forward slashes; a folder's path is "" or ends in one. Hidden names are never listed. */
#ifndef ASSETS_PACKS_STORE_H
#define ASSETS_PACKS_STORE_H

#include <support/files.h>
#include <wildkin/memory.h>

typedef struct store store;

typedef struct stored_file {
    const char *path;
    uint64_t index;    /* in an archive */
    const char *inner; /* in a pack's list: what follows Server/, however often that is repeated */
} stored_file;

typedef struct file_contents {
    char *bytes; /* followed by a NUL; NULL when `code` and `problem` say why not */
    size_t size; /* of the memory taken, even when it failed */
    const char *code;
    const char *problem;
} file_contents;

typedef struct store_methods {
    /* Appends a stored_file for each thing directly in `folder`; sub-folders end in a slash. */
    void (*list_children)(store *, const char *folder, wk_list *found);
    /* Appends one for each JSON file at any depth. False when there are too many entries. */
    bool (*list_json)(store *, const char *folder, wk_list *found);
    /* The size that the file claims; negative, with `problem` set, when it cannot be opened. */
    int64_t (*open_file)(store *, const stored_file *);
    /* Like read(2), with `problem` set on failure. */
    int64_t (*read)(store *, void *buffer, size_t size);
    void (*close_file)(store *);
    void (*close)(store *);
} store_methods;

struct store {
    const store_methods *methods;
    wk_plugin *plugin;
    wk_arena *arena; /* holds the store and the paths that it lists */
    const char *problem;
};

/* NULL, with the reason in `problem`, when it cannot be opened. Close it, then free the arena. */
store *open_store(wk_plugin *plugin, wk_arena *arena, const char *path, const char **problem);
store *open_folder_store(wk_plugin *plugin, wk_arena *arena, const char *path);
store *open_zip_store(wk_plugin *plugin, wk_arena *arena, const char *path, const char **problem);

/* Reads a whole file into `arena`. */
file_contents read_stored(store *from, const stored_file *file, wk_arena *arena);

/* Makes or replaces a file on disk, or fails as wk_fail does and changes nothing. */
wk_status replace_file(wk_plugin *plugin, wk_arena *arena, const char *path, const char *text);

void add_stored(store *from, wk_list *found, const char *path, uint64_t index);

#endif
