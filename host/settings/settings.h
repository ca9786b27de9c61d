/* Settings as they were written, in the ini and on the command line, and reading them by table. */
#ifndef HOST_SETTINGS_H
#define HOST_SETTINGS_H

#include "commands/parse.h"

#define ON_COMMAND_LINE "command line"

typedef struct setting {
    const char *section;
    const char *key;
    const char *value;
    const char *place;  /* "file:line", or ON_COMMAND_LINE */
    const char *folder; /* that its paths are relative to */
    bool reported;      /* it has had its warning as an unknown key */
} setting;

typedef struct setting_list {
    wk_arena *arena;
    wk_list items; /* setting; later ones win */
} setting_list;

/* A section that a plugin has read. */
typedef struct section {
    const char *name;
    const wk_layout *layout;
    const void *values;
} section;

void settings_add(setting_list *all, const setting *written);
void settings_add_all(setting_list *all, const setting_list *more);
void settings_free(setting_list *all);

/* These give false, with the place and the reason in `problem`. */
bool settings_read_file(setting_list *all, const char *path, buffer *problem);
bool settings_add_assignment(setting_list *all, const char *assignment, buffer *problem);
bool settings_fill(const setting_list *all, const parser *context, const char *section_name,
                   const wk_layout *layout, void *record);

char *setting_as_path(wk_arena *arena, const setting *written);
bool setting_is(const setting *written, const char *section_name, const char *key);
/* Where `value` was given for that key, for messages; "" if it was not. */
const char *settings_place_of(const setting_list *all, const char *section_name, const char *key,
                              const char *value);

#endif
