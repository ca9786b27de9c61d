#include "lock.h"

#include <errno.h>
#include <fcntl.h>
#include <support/files.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static file_name lock_file_of(const char *path)
{
    return name_beside(follow_links(path).text, ".lock");
}

static bool is_named(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static int open_locked(const char *path, int flags)
{
    int descriptor = open_private(path, O_RDONLY | O_NONBLOCK | flags);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        int reason = errno;
        close(descriptor);
        errno = reason;
        return -1;
    }
    return descriptor;
}

/* Its last holder may delete the file between the opening and the locking. */
static bool lock_beside(save_lock *lock)
{
    file_name name = lock_file_of(lock->path.text);
    while (true) {
        lock->made_its_file = !is_file(name.text);
        lock->beside = open_locked(name.text, O_CREAT);
        if (lock->beside < 0 || is_named(lock->beside, name.text)) {
            return lock->beside >= 0;
        }
        close(lock->beside);
    }
}

bool lock_save(save_lock *lock, const char *path, problem *trouble)
{
    *lock = (save_lock){.path = follow_links(path), .itself = -1};
    lock->held = lock_beside(lock);
    if (lock->held) {
        lock->itself = open_locked(lock->path.text, 0);
    }
    if (lock->held && (lock->itself >= 0 || errno != EWOULDBLOCK)) {
        return true;
    }
    complain(trouble, "%s", errno == EWOULDBLOCK ? "another server is using it" : strerror(errno));
    unlock_save(lock);
    return false;
}

void renew_lock(save_lock *lock)
{
    if (lock->itself >= 0) {
        close(lock->itself);
    }
    lock->itself = open_locked(lock->path.text, 0);
}

void unlock_save(save_lock *lock)
{
    if (!lock->held) {
        return;
    }
    if (lock->itself >= 0) {
        close(lock->itself);
    }
    if (lock->made_its_file && is_lock_of(lock, lock->path.text)) {
        unlink(lock_file_of(lock->path.text).text);
    }
    close(lock->beside);
    lock->held = false;
}

bool is_lock_of(const save_lock *lock, const char *path)
{
    return lock->held && is_named(lock->beside, lock_file_of(path).text);
}
