#include "copies.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define FOLDER_PREFIX "wildkin-plugins-"

enum { LARGEST_PLUGIN_MEGABYTES = 512, MEGABYTE = 1024 * 1024 };

const char *find_place_for_code(void)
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
static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder) {
        return;
    }
    struct stat facts;
    bool used = false;
    for (struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        used |= file->d_name[0] != '.';
    }
    if (used && fstat(descriptor, &facts) == 0 && facts.st_uid == geteuid() &&
        flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        remove_tree(path);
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
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s", place, item->d_name);
            remove_if_abandoned(path);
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

char *copies_reserve(copy_folder *folder, const char *name, buffer *problem)
{
    /* Whatever cleans the temporary folder may have been there. */
    if (folder->path && access(folder->path, W_OK) != 0) {
        copies_close(folder);
    }
    if (!folder->path && !open_folder(folder, problem)) {
        return NULL;
    }
    buffer path = {0};
    buffer_format(&path, "%s/%u-%.200s", folder->path, folder->copies_made++, name);
    return path.bytes;
}

static bool copy_contents(int source, const char *path, buffer *problem)
{
    int copy = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    ssize_t sent = copy < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(copy, source, NULL, LARGEST_PLUGIN_MEGABYTES * MEGABYTE);
    }
    if (sent < 0) {
        buffer_format(problem, "cannot be copied to %s: %s", path, strerror(errno));
        unlink(path);
    }
    if (copy >= 0) {
        close(copy);
    }
    return sent == 0;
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
        buffer_add(problem, "is not a file, nor a mod's folder with a manifest.json");
    } else if (facts.st_size > LARGEST_PLUGIN_MEGABYTES * MEGABYTE) {
        buffer_format(problem, "is larger than %d MB", LARGEST_PLUGIN_MEGABYTES);
    } else {
        copy = copies_reserve(folder, basename(source), problem);
    }
    if (copy && !copy_contents(descriptor, copy, problem)) {
        free(copy);
        copy = NULL;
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
        folder->path = NULL;
    }
}
