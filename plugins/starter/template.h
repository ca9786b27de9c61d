/* Copies a folder of templates, filling in each @key@ in the files and in their names. */
#ifndef STARTER_TEMPLATE_H
#define STARTER_TEMPLATE_H

#include <wildkin/plugin.h>

typedef struct blank {
    const char *mark; /* such as "@name@"; NULL ends a list of blanks */
    const char *value;
} blank;

/* Makes `target` and the folders above it. Never overwrites a file. Fails as wk_fail does. */
wk_status copy_template(wk_plugin *plugin, const char *template_name, const char *target,
                        const blank *blanks);

#endif
