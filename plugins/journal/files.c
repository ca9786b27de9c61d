#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_SUFFIX ".journal"

enum { FOLDERS_HELD_OPEN = 16, LEAST_DIGITS = 6 };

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

/* If this fails, so does the creation of the file, with the reason. */
static void make_folders_above(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder, 0777);
        *slash = '/';
    }
}

bool write_whole_file(const char *path, const void *bytes, size_t size)
{
    make_folders_above(path);
    FILE *out = fopen(path, "we");
    if (!out) {
        return false;
    }
    bool written = fwrite(bytes, 1, size, out) == size;
    return fclose(out) == 0 && written;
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

static int is_journal(const struct dirent *file)
{
    size_t digits = strspn(file->d_name, "0123456789");
    return digits >= LEAST_DIGITS && strcmp(file->d_name + digits, JOURNAL_SUFFIX) == 0;
}

static int by_number(const struct dirent **left, const struct dirent **right)
{
    unsigned long long a = strtoull((*left)->d_name, NULL, 10);
    unsigned long long b = strtoull((*right)->d_name, NULL, 10);
    return (a > b) - (a < b);
}

/* Makes room for one more, and gives the highest number in use. */
static unsigned long long prune(const char *folder, uint32_t keep)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_journal, by_number);
    unsigned long long highest = 0;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + NAME_MAX + 1];
        snprintf(path, sizeof path, "%s/%s", folder, files[i]->d_name);
        if ((uint32_t)(count - i) >= keep) {
            unlink(path);
        }
        highest = strtoull(files[i]->d_name, NULL, 10);
        free(files[i]);
    }
    free(files);
    return highest;
}

FILE *create_next_journal(const char *folder, uint32_t keep, char path[PATH_MAX])
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/%0*llu" JOURNAL_SUFFIX, folder, LEAST_DIGITS,
             prune(folder, keep) + 1);
    make_folders_above(name);
    FILE *out = fopen(name, "wxe");
    if (out && !realpath(name, path)) {
        snprintf(path, PATH_MAX, "%s", name);
    }
    return out;
}
