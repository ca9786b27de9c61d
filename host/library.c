#include "library.h"

#include "core.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/sendfile.h>
#include <unistd.h>

static bool make_private_folder(wk_host *host)
{
    if (host->private_folder) {
        return true;
    }
    const char *temporary = getenv("TMPDIR");
    char *pattern = arena_format(host->arena, "%s/wildkin-XXXXXX", temporary ? temporary : "/tmp");
    host->private_folder = mkdtemp(pattern);
    return host->private_folder != NULL;
}

static bool copy_file(const char *from, const char *to)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    int copy = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    ssize_t sent = -1;
    while (copy >= 0 && (sent = sendfile(copy, source, NULL, 1 << 24)) > 0) {
    }
    int failure = errno;
    close(source);
    close(copy);
    errno = failure;
    return sent == 0;
}

static wk_status load(wk_host *host, library *code)
{
    buffer name = {0};
    if (make_private_folder(host)) {
        buffer_format(&name, "%s/%u-%s", host->private_folder, host->copies_made++,
                      basename(code->path));
    }
    code->private_path = name.bytes;
    if (!name.bytes || !copy_file(code->path, code->private_path)) {
        return host_fail(host, "cannot read the plugin %s: %s", code->path, strerror(errno));
    }
    code->handle = dlopen(code->private_path, RTLD_NOW | RTLD_LOCAL);
    if (!code->handle) {
        return host_fail(host, "cannot load %s: %s", code->path, dlerror());
    }
    const wk_plugin_info *(*entry)(void);
    *(void **)&entry = dlsym(code->handle, "wk_plugin_entry");
    if (!entry) {
        return host_fail(host, "%s is not a plugin: it has no WK_PLUGIN", code->path);
    }
    const wk_plugin_info *info = entry();
    memcpy(&code->info, info, info->size < sizeof *info ? info->size : sizeof *info);
    if (!code->info.name || !code->info.version || !code->info.start) {
        return host_fail(host, "%s: WK_PLUGIN needs a name, a version and a start", code->path);
    }
    return WK_OK;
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
    if (code->handle) {
        dlclose(code->handle);
    }
    if (code->private_path) {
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
