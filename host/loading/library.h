/* A plugin's code, loaded from a private copy of its file. */
#ifndef HOST_LIBRARY_H
#define HOST_LIBRARY_H

#include <wildkin/plugin.h>

typedef enum origin {
    ORIGIN_SHIPPED,
    ORIGIN_PROGRAM, /* part of the program that embeds the host */
    ORIGIN_NAMED,   /* by a setting or a command */
    ORIGIN_FOUND    /* in a mods folder; its failure does not stop the start */
} origin;

typedef struct library {
    uint32_t users;
    origin origin;
    char *path;
    char *private_path;
    void *handle;
    uintptr_t code_start;
    uintptr_t code_end;
    bool pinned;     /* it is never unloaded */
    bool keeps_copy; /* its private copy is left for tools that read symbols */
    wk_plugin_info info;
} library;

/* Checks the file and has it tried first: see trial.h. Gives NULL, and the reason as host_fail
 * does. The caller is its first user. */
library *library_open(wk_host *host, const char *path, origin source);
/* For code that is part of the program. It fails as library_open does. */
library *library_of_program(wk_host *host, const wk_plugin_info *info);
library *library_retain(library *code);
void library_release(library *code);

/* Only a mod is guarded and timed. */
static inline bool library_is_mod(const library *code)
{
    return code && code->origin != ORIGIN_SHIPPED && code->origin != ORIGIN_PROGRAM;
}

/* For lists of library *, each item holding one use. */
library *libraries_find(const wk_list *libraries, const char *name);
void libraries_remove(wk_list *libraries, library *code);
void libraries_release(wk_list *libraries);

/* Copies the name at `index` in the plugin's needs; false past the end. */
enum { PLUGIN_NAME_SIZE = 64 };
bool library_need_at(const library *code, uint32_t index, char name[PLUGIN_NAME_SIZE]);

#endif
