/* Private copies of plugins' files. The loader hands back old code for a path that it has seen, and
 * crashes when a loaded file is written over, so each load gets a file of its own. */
#ifndef HOST_COPIES_H
#define HOST_COPIES_H

#include <support/containers.h>

/* Zeroed, it is ready: the folder is made for the first copy. */
typedef struct copy_folder {
    char *path;
    int lock; /* held until the folder is closed, which tells it from one of a dead process */
    uint32_t copies_made;
} copy_folder;

/* Gives the copy's path, which the caller frees; or NULL, with the reason in `problem`. */
char *copies_make(copy_folder *folder, const char *source, buffer *problem);
/* The same for a path at which nothing is yet. */
char *copies_reserve(copy_folder *folder, const char *name, buffer *problem);
void copies_close(copy_folder *folder);

/* The first of the usual temporary folders that allows execution. */
const char *find_place_for_code(void);

#endif
