#include "code_cache.h"

#include "copies.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <support/files.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { KEPT_SECONDS = 24 * 60 * 60 };

/* Code is run from this folder, so nobody else may be able to write in it. */
static bool make_own_folder(const char *path)
{
    struct stat facts;
    mkdir(path, S_IRWXU);
    return lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid() &&
           !(facts.st_mode & (S_IRWXG | S_IRWXO));
}

/* A file in use has a second link, and losing that link sets its ctime. */
static void remove_unused(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        struct stat facts;
        if (fstatat(dirfd(folder), file->d_name, &facts, 0) == 0 && facts.st_nlink == 1 &&
            facts.st_ctime < time(NULL) - KEPT_SECONDS) {
            unlinkat(dirfd(folder), file->d_name, 0);
        }
    }
    closedir(folder);
}

static bool is_loaded(const char *path)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (handle) {
        dlclose(handle);
    }
    return handle != NULL;
}

/* A power cut may have left less in the file than its name says. */
static bool has_contents(const char *path, const mapped_file *wanted)
{
    mapped_file found;
    bool same = map_file(path, &found) && found.size == wanted->size &&
                memcmp(found.bytes, wanted->bytes, found.size) == 0;
    unmap_file(&found);
    return same;
}

static bool replace_by_link(const char *copy, const char *cached)
{
    char spare[PATH_MAX];
    snprintf(spare, sizeof spare, "%s.link", copy);
    return link(cached, spare) == 0 && unlink(copy) == 0 && rename(spare, copy) == 0;
}

static char *link_into(const char *folder, const char *copy, const mapped_file *contents,
                       const char *name)
{
    uint64_t hash = XXH3_64bits(contents->bytes, contents->size);
    buffer path = {0};
    for (uint32_t twin = 0;; twin++) {
        buffer_truncate(&path, 0);
        buffer_format(&path, "%s/%016" PRIx64 "-%u-%.200s", folder, hash, twin, name);
        if (link(copy, path.bytes) == 0) {
            remove_unused(folder);
            return path.bytes;
        }
        if (errno != EEXIST) {
            buffer_free(&path);
            return NULL;
        }
        if (has_contents(path.bytes, contents) && !is_loaded(path.bytes) &&
            replace_by_link(copy, path.bytes)) {
            return path.bytes;
        }
    }
}

char *code_cache_add(const char *copy, const char *name)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/wildkin-code-%u", find_place_for_code(), geteuid());
    mapped_file contents;
    if (folder[0] != '/' || !make_own_folder(folder) || !map_file(copy, &contents)) {
        return NULL;
    }
    char *path = link_into(folder, copy, &contents, name);
    unmap_file(&contents);
    return path;
}
