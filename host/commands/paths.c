#include "paths.h"

#include "core.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool lies_under(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* The file need not exist, so its folder is what gets resolved. A link could lead anywhere. */
static bool resolve_inside(const char *path, const char *folder, buffer *resolved)
{
    buffer whole = {0};
    buffer_format(&whole, "%s/%s", *path == '/' ? "" : folder, path);
    char *name = strrchr(whole.bytes, '/');
    *name++ = '\0';
    char *real_folder = realpath(folder, NULL);
    char *real_parent = realpath(whole.bytes, NULL);
    bool inside = real_folder && real_parent && lies_under(real_parent, real_folder) &&
                  *name != '\0' && *name != '.';
    if (inside) {
        struct stat info;
        buffer_format(resolved, "%s/%s", real_parent, name);
        inside = lstat(resolved->bytes, &info) != 0 || S_ISREG(info.st_mode);
    }
    free(real_folder);
    free(real_parent);
    buffer_free(&whole);
    return inside;
}

const char *confine_path(wk_host *host, const char *path, const char *folder)
{
    if (host->sender == WK_LOCAL) {
        return path;
    }
    buffer_truncate(&host->confined, 0);
    if (folder && resolve_inside(path, folder, &host->confined)) {
        return host->confined.bytes;
    }
    host_fail(host, "\"%.200s\" is outside the folders that commands from the network may reach",
              path);
    return NULL;
}
