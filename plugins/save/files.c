#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LARGEST_TRANSFER = 1 << 30 };

file_name name_beside(const char *path, const char *format, ...)
{
    file_name name;
    size_t length = (size_t)snprintf(name.text, sizeof name.text, "%.*s", PATH_MAX, path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name.text + length, sizeof name.text - length, format, arguments);
    va_end(arguments);
    return name;
}

file_name journal_of(const char *path)
{
    return name_beside(path, "-journal");
}

file_name follow_links(const char *path)
{
    file_name name = name_beside(path, "%s", "");
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(name.text, target, sizeof target - 1) < 0) {
            break;
        }
        name = *target == '/' ? name_beside(target, "%s", "")
                              : name_beside(dirname(name.text), "/%s", target);
    }
    return name;
}

bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static bool close_after(int descriptor, bool done)
{
    int reason = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = reason;
    return done;
}

bool copy_file(const char *from, const char *to)
{
    int in = open(from, O_RDONLY | O_CLOEXEC);
    int out = in < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    ssize_t sent = -1;
    while (out >= 0 && (sent = sendfile(out, in, NULL, LARGEST_TRANSFER)) > 0) {
    }
    if (out >= 0 && sent < 0) {
        unlink(to);
    }
    return close_after(in, close_after(out, sent == 0));
}

bool sync_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return close_after(descriptor, descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL));
}

bool sync_folder_of(const char *path)
{
    file_name name = name_beside(path, "%s", "");
    return sync_file(dirname(name.text));
}

/* Not every file system has hard links. */
static bool duplicate(const char *from, const char *to)
{
    return link(from, to) == 0 || (errno != EEXIST && copy_file(from, to) && sync_file(to));
}

bool set_aside(const char *path, const char *label, file_name *aside)
{
    for (int number = 1;; number++) {
        *aside = name_beside(path, ".%s-%d", label, number);
        if (duplicate(path, aside->text)) {
            break;
        }
        if (errno != EEXIST) {
            return false;
        }
    }
    return !is_file(journal_of(path).text) ||
           duplicate(journal_of(path).text, journal_of(aside->text).text);
}

static file_name generation_of(const char *path, int32_t age)
{
    return name_beside(path, ".earlier-%d", age);
}

bool keep_generation(const char *path, int32_t keep)
{
    int32_t gap = 1;
    while (gap < keep && is_file(generation_of(path, gap).text)) {
        gap++;
    }
    unlink(generation_of(path, gap).text);
    for (; gap > 1; gap--) {
        if (rename(generation_of(path, gap - 1).text, generation_of(path, gap).text) != 0) {
            return false;
        }
    }
    return duplicate(path, generation_of(path, 1).text);
}
