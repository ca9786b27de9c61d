/* Reading ini files. Whoever calls ini_read must link inih. */
#ifndef SUPPORT_INI_H
#define SUPPORT_INI_H

#include <support/containers.h>

/* Its strings last for the call that it is given to. */
typedef struct ini_entry {
    const char *section;
    const char *key;
    const char *value;  /* without quotes or a comment */
    const char *place;  /* "file:line" */
    const char *folder; /* of its file; NULL for the current one */
} ini_entry;

typedef struct ini_visitor {
    /* Gives NULL, or why the entry is refused. */
    const char *(*take)(void *context, const ini_entry *entry);
    /* Only `include` warns. Without this, that is a key like any other, and needs no section. */
    void (*warn)(void *context, const char *message);
    void *context;
} ini_visitor;

/* Messages call the file `name`. False comes with the place and the reason in `problem`. */
bool ini_read(const ini_visitor *visitor, const char *path, const char *name, buffer *problem);

/* A value as a path: under the home folder if it begins with ~/, and else from `folder`. */
char *ini_path(wk_arena *arena, const char *folder, const char *value);

#endif
