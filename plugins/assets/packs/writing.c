/* Writing a file so that it is whole at every moment. */
#include "packs/store.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wildkin/plugin.h>

/* The temporary file is hidden, so that a reload in between does not take it for a role. */
wk_status replace_file(wk_plugin *plugin, wk_arena *arena, const char *path, const char *text)
{
    const char *slash = strrchr(path, '/');
    char *temporary =
        wk_format(plugin, arena, "%.*s.edit-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
    struct stat status = {.st_mode = S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH};
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return wk_fail(plugin, "cannot write %s: it is not a plain file", path);
    }
    int descriptor = !exists || access(path, W_OK) == 0 ? mkstemp(temporary) : -1;
    if (descriptor < 0) {
        return wk_fail(plugin, "cannot write %s: %s", path, strerror(errno));
    }
    bool done = fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == 0 &&
                dprintf(descriptor, "%s", text) >= 0 && fsync(descriptor) == 0 &&
                rename(temporary, path) == 0;
    int reason = errno;
    close(descriptor);
    if (!done) {
        unlink(temporary);
        return wk_fail(plugin, "cannot write %s: %s", path, strerror(reason));
    }
    return WK_OK;
}
