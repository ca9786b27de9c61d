#include "library.h"

#include "code_cache.h"
#include "core.h"
#include "elf_check.h"
#include "package.h"
#include "probe.h"

#include <dlfcn.h>
#include <fenv.h>
#include <link.h>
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
    struct link_map *map;
    if (dlinfo(code->handle, RTLD_DI_LINKMAP, &map) != 0 || loaded->dlpi_addr != map->l_addr) {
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

static bool map_code(library *code, const char *file, buffer *problem)
{
    /* A library linked with -ffast-math changes the arithmetic of the thread that loads it. */
    fenv_t arithmetic;
    fegetenv(&arithmetic);
    code->handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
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

static bool load(wk_host *host, library *code, const char *file, buffer *problem)
{
    bool skips_probe = code->origin == ORIGIN_SHIPPED && (!host->generation || host->defers);
    code->pinned = host->plugins.keep_loaded;
    code->private_path = copies_make(&host->copies, file, problem);
    if (!code->private_path || !check_elf(code->private_path, &code->sdk_minor, problem)) {
        return false;
    }
    weaken_unique_symbols(code->private_path);
    if (!skips_probe && !passes_probe(host, code->private_path, problem)) {
        return false;
    }
    pthread_mutex_lock(&loader_lock);
    char *cached = code_cache_add(code->private_path, basename(file));
    bool mapped = map_code(code, cached ? cached : code->private_path, problem);
    pthread_mutex_unlock(&loader_lock);
    free(cached);
    return mapped;
}

library *library_create(const char *path, origin source, package *owner)
{
    library *code = allocate(sizeof *code);
    *code = (library){.users = 1,
                      .origin = source,
                      .path = copy_string(path),
                      .package = owner,
                      .sdk_minor = WK_SDK_MINOR};
    if (owner) {
        owner->users++;
    }
    return code;
}

wk_status library_load(wk_host *host, library *code, const char *file)
{
    buffer problem = {0};
    wk_status status = WK_OK;
    if (!load(host, code, file, &problem)) {
        status = host_fail(host, "%s%s%s %s", code->path, code->package ? ": plugins/" : "",
                           code->package ? basename(file) : "", buffer_text(&problem));
    }
    buffer_free(&problem);
    return status;
}

library *library_of_program(wk_host *host, const wk_plugin_info *info)
{
    const char *flaw = find_flaw_in_info(info);
    if (flaw) {
        host_fail(host, "a plugin of the program's %s", flaw);
        return NULL;
    }
    library *code = library_create("", ORIGIN_PROGRAM, NULL);
    copy_info(code, info);
    return code;
}

library *library_retain(library *code)
{
    __atomic_add_fetch(&code->users, 1, __ATOMIC_RELAXED);
    return code;
}

void library_release(library *code)
{
    if (__atomic_sub_fetch(&code->users, 1, __ATOMIC_ACQ_REL) > 0) {
        return;
    }
    if (code->handle && !code->pinned) {
        pthread_mutex_lock(&loader_lock);
        dlclose(code->handle);
        pthread_mutex_unlock(&loader_lock);
    }
    if (code->private_path) {
        unlink(code->private_path);
    }
    package_release(code->package);
    buffer_free(&code->offered);
    buffer_free(&code->refusal);
    free(code->private_path);
    free(code->path);
    free(code);
}

bool library_supersedes(const library *code, const library *old)
{
    if (code->package && old->package &&
        strcasecmp(code->package->identifier, old->package->identifier) == 0) {
        return true;
    }
    return strcasecmp(code->info.name, old->info.name) == 0 &&
           (code->origin == ORIGIN_SHIPPED || old->origin != ORIGIN_SHIPPED);
}

library *libraries_find(const wk_list *libraries, const char *name)
{
    library *found = NULL;
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        if (strcasecmp(code->info.name, name) == 0 && (!found || found->origin == ORIGIN_SHIPPED)) {
            found = code;
        }
    }
    return found;
}

void libraries_take(wk_list *libraries, const library *code, wk_list *taken)
{
    for (uint32_t i = 0; i < libraries->count;) {
        library *other = pointer_at(libraries, i);
        if (library_goes_with(other, code)) {
            pointers_push(taken, other);
            pointers_remove(libraries, other);
        } else {
            i++;
        }
    }
}

void libraries_add_all(wk_list *libraries, const wk_list *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        pointers_push(libraries, library_retain(pointer_at(more, i)));
    }
}

void libraries_release(wk_list *libraries)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library_release(pointer_at(libraries, i));
    }
    list_free(libraries);
}
