#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_SUFFIX ".journal"

enum { LEAST_DIGITS = 6 };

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
