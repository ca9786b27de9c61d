#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <support/files.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_SUFFIX ".journal"

enum { LEAST_DIGITS = 6 };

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

/* A journal that is being written is locked, since several servers may share a folder. */
static void delete_unless_in_use(const char *folder, const char *name)
{
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    int descriptor = open_private(path, O_RDONLY | O_NONBLOCK);
    if (descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) == 0) {
        unlink(path);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

/* Deletes all but the newest `keep`, and gives the highest number in use. */
static unsigned long long scan_journals(const char *folder, uint32_t keep)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_journal, by_number);
    unsigned long long highest = 0;
    for (int i = 0; i < count; i++) {
        if ((uint32_t)(count - i) > keep) {
            delete_unless_in_use(folder, files[i]->d_name);
        }
        highest = strtoull(files[i]->d_name, NULL, 10);
        free(files[i]);
    }
    free(files);
    return highest;
}

void prune_journals(const char *folder, uint32_t keep)
{
    scan_journals(folder, keep);
}

FILE *create_next_journal(const char *folder, char path[PATH_MAX])
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/%0*llu" JOURNAL_SUFFIX, folder, LEAST_DIGITS,
             scan_journals(folder, UINT32_MAX) + 1);
    int descriptor =
        make_parent_folders(name, 0777) ? open_private(name, O_WRONLY | O_CREAT | O_EXCL) : -1;
    if (descriptor < 0) {
        return NULL;
    }
    flock(descriptor, LOCK_EX | LOCK_NB);
    if (!realpath(name, path)) {
        snprintf(path, PATH_MAX, "%s", name);
    }
    return fdopen(descriptor, "w");
}
