/* Settings as they were written, layer upon layer, and reading them by table. From the lowest: a
 * mod's defaults, the ini files in order, the environment, and the command line. */
#ifndef HOST_SETTINGS_H
#define HOST_SETTINGS_H

#include "commands/parse.h"

#define VARIABLE_PREFIX "WILDKIN_"

typedef struct setting {
    /* Sections and keys may both hold underscores, so a variable has the section "" and the key
     * "SECTION_KEY" until a section that has such a key is declared. */
    const char *section;
    const char *key;
    const char *value;
    const char *place;  /* "file:line", "environment NAME" or "command line" */
    const char *folder; /* that its paths are relative to */
    bool from_file;
    bool reported; /* it has had its warning as an unknown key */
} setting;

typedef struct setting_list {
    wk_arena *arena;
    wk_list items;    /* setting; later ones win */
    wk_list warnings; /* char *: from reading files, and not yet logged */
} setting_list;

/* A section that the host, its program or a plugin has read. */
typedef struct section {
    const char *name;
    const wk_layout *layout;
    const void *values;
    setting_list *defaults; /* of the mod that reads it, or NULL; they must outlast the reader */
    void *record;           /* the host's or its program's, which `config reload` fills again */
    bool resident;          /* its reader is started only once */
} section;

void settings_add(setting_list *all, const setting *written);
void settings_add_all(setting_list *all, const setting_list *more);
/* `environment` is like environ. */
void settings_add_variables(setting_list *all, const char *const *environment);
void settings_bind_variables(setting_list *all, const section *declared);
void settings_free(setting_list *all);

/* These give false, with the place and the reason in `problem`. */
bool settings_add_assignment(setting_list *all, const char *assignment, buffer *problem);
bool settings_read_files(setting_list *all, const wk_list *paths, buffer *problem);
/* A mod's defaults.ini, which may include nothing. Its paths are relative to the file, and messages
 * call it `name`. It changes no section but those that are read with it as their `defaults`. */
bool settings_read_defaults(setting_list *defaults, const char *path, const char *name,
                            buffer *problem);
bool settings_fill(const setting_list *all, const parser *context, const section *wanted,
                   void *record);

/* `all` if it has the key, and otherwise the section's defaults, if there are any. */
const setting_list *settings_layer_of(const setting_list *all, const section *known,
                                      const char *key);

/* Without the prefix. */
char *variable_name(wk_arena *arena, const char *section_name, const char *key);
char *setting_as_path(wk_arena *arena, const setting *written);
bool setting_is(const setting *written, const char *section_name, const char *key);
/* Where `value` was given for that key, for messages; "" if it was not. A key or a value that is
 * NULL stands for any. */
const char *settings_place_of(const setting_list *all, const char *section_name, const char *key,
                              const char *value);

#endif
