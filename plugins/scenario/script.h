/* Finding and reading scenario files. */
#ifndef SCENARIO_SCRIPT_H
#define SCENARIO_SCRIPT_H

#include <wildkin/memory.h>
#include <wildkin/plugin.h>

#define SCENARIO_SUFFIX ".scenario"

typedef struct script_line {
    uint32_t number;
    const char *text; /* without its comment */
} script_line;

typedef struct script {
    const char *path;
    wk_list settings; /* of const char *, each "section.key=value", from the header lines */
    wk_list lines;    /* of script_line */
    wk_list parts;    /* of wk_part: the snapshot that its world begins with, if any */
    bool has_seed;
    uint64_t seed;
    const char *problem; /* why it cannot be run, or NULL */
    script_line problem_line;
} script;

/* Appends the file, or every scenario file under the folder in sorted order, as const char *. */
wk_status find_scripts(wk_plugin *plugin, const char *path, wk_list *paths);

/* Its strings are in the plugin's arena; free the rest with free_script. */
script read_script(wk_plugin *plugin, const char *path);
void free_script(wk_plugin *plugin, script *file);

/* The file as UTF-8 with no byte order mark, in the plugin's arena; or NULL, and a problem. */
char *read_text_file(wk_plugin *plugin, const char *path, const char **problem);

#endif
