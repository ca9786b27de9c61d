/* A plugin's code, loaded from a private copy of its file. */
#ifndef HOST_LIBRARY_H
#define HOST_LIBRARY_H

#include <support/containers.h>

typedef struct package package;

typedef enum origin {
    ORIGIN_SHIPPED, /* its file lies among the installation's own */
    ORIGIN_PROGRAM, /* part of the program that embeds the host */
    ORIGIN_NAMED,   /* by a setting or a command */
    ORIGIN_FOUND    /* in a mods folder; its failure does not stop the start */
} origin;

typedef struct library {
    uint32_t users; /* atomic, since guests share it and may run at once */
    origin origin;
    char *path;       /* as it was given: the .so, or its package */
    package *package; /* NULL for a lone .so */
    bool follows;     /* another plugin of its package speaks for the mod */
    char *private_path;
    void *handle;
    uintptr_t code_start;
    uintptr_t code_end;
    bool pinned;        /* it is never unloaded */
    buffer offered;     /* shipped services that it was seen to offer, written like `provides` */
    buffer refusal;     /* why a newer build at its path was not taken up */
    uint32_t sdk_minor; /* that it was built against */
    wk_plugin_info info;
} library;

/* It has no code yet. The caller is its first user. */
library *library_create(const char *path, origin source, package *owner);
/* Checks the file and has it tried first: see probe.h. Fails as host_fail does. */
wk_status library_load(wk_host *host, library *code, const char *file);
/* For code that is part of the program. Gives NULL, and the reason as host_fail does. */
library *library_of_program(wk_host *host, const wk_plugin_info *info);
library *library_retain(library *code);
void library_release(library *code);

/* Only a mod is guarded and timed. */
static inline bool library_is_mod(const library *code)
{
    return code && code->origin != ORIGIN_SHIPPED && code->origin != ORIGIN_PROGRAM;
}

/* The plugins of one package arrive and leave together. */
static inline bool library_goes_with(const library *a, const library *b)
{
    return a == b || (a->package && a->package == b->package);
}

/* Whether it is another build of the same thing. A mod is none of a shipped namesake's. */
bool library_supersedes(const library *code, const library *old);

/* For lists of library *, each item holding one use. A mod is found before a shipped namesake. */
library *libraries_find(const wk_list *libraries, const char *name);
/* Moves `code`, and all that go with it, to `taken`. */
void libraries_take(wk_list *libraries, const library *code, wk_list *taken);
void libraries_add_all(wk_list *libraries, const wk_list *more);
void libraries_release(wk_list *libraries);

#endif
