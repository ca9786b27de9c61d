#include "library.h"

#include "core.h"
#include "elf_check.h"
#include "trial.h"

#include <dlfcn.h>
#include <fenv.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

/* The loader has a lock of its own, but one that ThreadSanitizer cannot see. This one spares those
 * who embed several hosts its false reports. */
static pthread_mutex_t loader_lock = PTHREAD_MUTEX_INITIALIZER;

static int note_extent(struct dl_phdr_info *loaded, size_t size, void *argument)
{
    (void)size;
    library *code = argument;
    if (strcmp(loaded->dlpi_name, code->private_path) != 0) {
        return 0;
    }
    code->code_start = loaded->dlpi_addr;
    for (int i = 0; i < loaded->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &loaded->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD) {
            code->code_end = loaded->dlpi_addr + segment->p_vaddr + segment->p_memsz;
        }
    }
    return 1;
}

/* Few libraries survive being unloaded: libgomp leaves threads running, and libedit and GnuTLS
 * leave memory behind. So those that a plugin links stay for the life of the process. */
static void pin_dependencies(void *handle)
{
    struct link_map *map;
    if (dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0) {
        return;
    }
    uintptr_t strings = 0;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        strings = entry->d_tag == DT_STRTAB ? entry->d_un.d_ptr : strings;
    }
    /* Some platforms leave this address relative to the library. */
    strings += strings < map->l_addr ? map->l_addr : 0;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED) {
            const char *name = (const char *)(strings + entry->d_un.d_val);
            (void)dlopen(name, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
        }
    }
}

static void copy_info(library *code, const wk_plugin_info *info)
{
    memcpy(&code->info, info, info->size < sizeof *info ? info->size : sizeof *info);
}

static bool map_code(library *code, buffer *problem)
{
    /* A library linked with -ffast-math changes the arithmetic of the thread that loads it. */
    fenv_t arithmetic;
    fegetenv(&arithmetic);
    code->handle = dlopen(code->private_path, RTLD_NOW | RTLD_LOCAL);
    fesetenv(&arithmetic);
    const wk_plugin_info *(*entry)(void) =
        code->handle ? dlsym(code->handle, PLUGIN_ENTRY_SYMBOL) : NULL;
    if (!entry) {
        buffer_format(problem, "cannot be loaded: %s", dlerror());
        return false;
    }
    copy_info(code, entry());
    dl_iterate_phdr(note_extent, code);
    pin_dependencies(code->handle);
    return true;
}

static wk_status load(wk_host *host, library *code)
{
    buffer problem = {0};
    bool spared_trial = code->origin == ORIGIN_SHIPPED && !host->generation;
    code->pinned = host->plugins.keep_loaded;
    code->keeps_copy = host->plugins.keep_loaded;
    code->private_path = copies_make(&host->copies, code->path, &problem);
    bool loaded = code->private_path && check_elf(code->private_path, &problem) &&
                  (spared_trial || survives_trial(host, code->private_path, &problem));
    pthread_mutex_lock(&loader_lock);
    loaded = loaded && map_code(code, &problem);
    pthread_mutex_unlock(&loader_lock);
    if (!loaded) {
        host_fail(host, "%s %s", code->path, buffer_text(&problem));
    }
    buffer_free(&problem);
    return loaded ? WK_OK : WK_FAILED;
}

library *library_open(wk_host *host, const char *path, origin source)
{
    library *code = allocate(sizeof *code);
    code->users = 1;
    code->origin = source;
    code->path = copy_string(path);
    if (load(host, code) != WK_OK) {
        library_release(code);
        return NULL;
    }
    return code;
}

library *library_of_program(wk_host *host, const wk_plugin_info *info)
{
    const char *flaw = find_flaw_in_info(info);
    if (flaw) {
        host_fail(host, "a plugin of the program's %s", flaw);
        return NULL;
    }
    library *code = allocate(sizeof *code);
    *code = (library){.users = 1, .origin = ORIGIN_PROGRAM, .path = copy_string("")};
    copy_info(code, info);
    return code;
}

library *library_retain(library *code)
{
    code->users++;
    return code;
}

void library_release(library *code)
{
    if (--code->users > 0) {
        return;
    }
    if (code->handle && !code->pinned) {
        pthread_mutex_lock(&loader_lock);
        dlclose(code->handle);
        pthread_mutex_unlock(&loader_lock);
    }
    if (code->private_path && !(code->handle && code->keeps_copy)) {
        unlink(code->private_path);
    }
    free(code->private_path);
    free(code->path);
    free(code);
}

library *libraries_find(const wk_list *libraries, const char *name)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        if (strcasecmp(code->info.name, name) == 0) {
            return code;
        }
    }
    return NULL;
}

void libraries_remove(wk_list *libraries, library *code)
{
    pointers_remove(libraries, code);
    library_release(code);
}

void libraries_release(wk_list *libraries)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library_release(pointer_at(libraries, i));
    }
    list_free(libraries);
}

bool library_need_at(const library *code, uint32_t index, char name[PLUGIN_NAME_SIZE])
{
    const char *needs = code->info.needs ? code->info.needs : "";
    needs += strspn(needs, ", ");
    for (; index > 0; index--) {
        needs += strcspn(needs, ", ");
        needs += strspn(needs, ", ");
    }
    snprintf(name, PLUGIN_NAME_SIZE, "%.*s", (int)strcspn(needs, ", "), needs);
    return *name != '\0';
}
