#include <support/files.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool make_parent_folders(const char *path, mode_t mode)
{
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(folder + (*folder == '/'), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, mode) != 0 && errno != EEXIST) {
            return false;
        }
        *slash = '/';
    }
    return true;
}

int open_private(const char *path, int flags)
{
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (descriptor < 0 || descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

bool write_whole_file(const char *path, const void *bytes, size_t size)
{
    FILE *out = make_parent_folders(path, 0777) ? fopen(path, "we") : NULL;
    if (!out) {
        return false;
    }
    bool written = fwrite(bytes, 1, size, out) == size;
    return fclose(out) == 0 && written;
}

bool write_text_file(const char *path, const char *text)
{
    return write_whole_file(path, text, strlen(text));
}
