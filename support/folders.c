#include <support/files.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <support/containers.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDERS_HELD_OPEN = 16 };

bool is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool looks_like_mod(const char *path)
{
    char manifest[PATH_MAX];
    snprintf(manifest, sizeof manifest, "%s/manifest.json", path);
    return has_extension(path, ".so") || has_extension(path, ".zip") || access(manifest, F_OK) == 0;
}

static int is_visible(const struct dirent *file)
{
    return file->d_name[0] != '.';
}

bool list_folder(wk_arena *arena, const char *folder, wk_list *paths)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_visible, alphasort);
    for (int i = 0; i < count; i++) {
        pointers_push(paths, arena_format(arena, "%s/%s", folder, files[i]->d_name));
        free(files[i]);
    }
    free(files);
    return count >= 0;
}

static int remove_item(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_item, FOLDERS_HELD_OPEN, FTW_DEPTH | FTW_PHYS);
}

static bool map_descriptor(int descriptor, mapped_file *file)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return false;
    }
    if (!S_ISREG(facts.st_mode)) {
        errno = S_ISDIR(facts.st_mode) ? EISDIR : ESPIPE;
        return false;
    }
    size_t size = (size_t)facts.st_size;
    const char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    if (bytes != MAP_FAILED) {
        *file = (mapped_file){bytes, size};
    }
    return bytes != MAP_FAILED;
}

bool map_file(const char *path, mapped_file *file)
{
    *file = (mapped_file){"", 0};
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool mapped = map_descriptor(descriptor, file);
    close(descriptor);
    return mapped;
}

void unmap_file(mapped_file *file)
{
    if (file->size > 0) {
        munmap((void *)file->bytes, file->size);
    }
    *file = (mapped_file){"", 0};
}
