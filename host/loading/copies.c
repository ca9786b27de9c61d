#include "copies.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define FOLDER_PREFIX "wildkin-plugins-"

enum { LARGEST_PLUGIN_MEGABYTES = 512, MEGABYTE = 1024 * 1024 };

static const char *find_place_for_code(void)
{
    const char *places[] = {getenv("TMPDIR"), "/tmp", getenv("XDG_RUNTIME_DIR"), "/var/tmp"};
    for (size_t i = 0; i < WK_COUNT(places); i++) {
        struct statvfs mount;
        if (places[i] && access(places[i], W_OK) == 0 && statvfs(places[i], &mount) == 0 &&
            !(mount.f_flag & ST_NOEXEC)) {
            return places[i];
        }
    }
    return "/tmp";
}

/* An empty folder stays: its owner may have made it just now, and not have locked it yet. */
static void remove_if_abandoned(int parent, const char *name)
{
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder) {
        return;
    }
    struct stat facts;
    bool emptied = false;
    if (fstat(descriptor, &facts) == 0 && facts.st_uid == geteuid() &&
        flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        for (struct dirent *file = readdir(folder); file; file = readdir(folder)) {
            emptied |= unlinkat(descriptor, file->d_name, 0) == 0;
        }
    }
    if (emptied) {
        unlinkat(parent, name, AT_REMOVEDIR);
    }
    closedir(folder);
}

static void remove_abandoned(const char *place)
{
    DIR *folder = opendir(place);
    if (!folder) {
        return;
    }
    for (struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        if (strncmp(item->d_name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0) {
            remove_if_abandoned(dirfd(folder), item->d_name);
        }
    }
    closedir(folder);
}

static bool open_folder(copy_folder *folder, buffer *problem)
{
    const char *place = find_place_for_code();
    remove_abandoned(place);
    buffer pattern = {0};
    buffer_format(&pattern, "%s/" FOLDER_PREFIX "XXXXXX", place);
    folder->path = mkdtemp(pattern.bytes) ? realpath(pattern.bytes, NULL) : NULL;
    if (folder->path) {
        folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        flock(folder->lock, LOCK_EX);
    } else {
        buffer_format(problem, "cannot be copied to %s: %s; set TMPDIR", place, strerror(errno));
    }
    buffer_free(&pattern);
    return folder->path != NULL;
}

static char *copy_contents(copy_folder *folder, int source, const char *name, buffer *problem)
{
    buffer path = {0};
    buffer_format(&path, "%s/%u-%.200s", folder->path, folder->copies_made++, name);
    int copy = open(path.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    ssize_t sent = copy < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(copy, source, NULL, LARGEST_PLUGIN_MEGABYTES * MEGABYTE);
    }
    if (sent < 0) {
        buffer_format(problem, "cannot be copied to %s: %s", folder->path, strerror(errno));
        unlink(path.bytes);
        buffer_free(&path);
    }
    if (copy >= 0) {
        close(copy);
    }
    return sent < 0 ? NULL : path.bytes;
}

char *copies_make(copy_folder *folder, const char *source, buffer *problem)
{
    int descriptor = open(source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        buffer_format(problem, "cannot be read: %s", strerror(errno));
        return NULL;
    }
    struct stat facts;
    char *copy = NULL;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        buffer_add(problem, "is not a file: name the .so itself");
    } else if (facts.st_size > LARGEST_PLUGIN_MEGABYTES * MEGABYTE) {
        buffer_format(problem, "is larger than %d MB", LARGEST_PLUGIN_MEGABYTES);
    } else if (folder->path || open_folder(folder, problem)) {
        copy = copy_contents(folder, descriptor, basename(source), problem);
    }
    close(descriptor);
    return copy;
}

void copies_close(copy_folder *folder)
{
    if (folder->path) {
        rmdir(folder->path);
        close(folder->lock);
        free(folder->path);
    }
}
