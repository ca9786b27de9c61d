#include "lock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct lock_path {
    char text[PATH_MAX];
} lock_path;

static lock_path lock_path_of(const char *path)
{
    lock_path lock;
    snprintf(lock.text, sizeof lock.text, "%s.lock", path);
    return lock;
}

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

int lock_save(const char *path, problem *trouble)
{
    lock_path lock = lock_path_of(path);
    make_folders(lock.text);
    int descriptor = open(lock.text, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return descriptor;
    }
    snprintf(trouble->text, sizeof trouble->text, "%s",
             errno == EWOULDBLOCK ? "another server is using it" : strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
    }
    return -1;
}

bool is_lock_of(const char *path, int own)
{
    struct stat held;
    struct stat named;
    lock_path lock = lock_path_of(path);
    return own >= 0 && fstat(own, &held) == 0 && stat(lock.text, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

bool locked_by_another(const char *path, int own)
{
    lock_path lock = lock_path_of(path);
    int descriptor = is_lock_of(path, own) ? -1 : open(lock.text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}
