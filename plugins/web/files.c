/* The inspector's files. They hold no secret, so they need no token. */
#include "web.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const media_types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".ico", "image/x-icon"},
};

static const char *media_type_of(const char *path)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < WK_COUNT(media_types); i++) {
        if (strcmp(ending, media_types[i][0]) == 0) {
            return media_types[i][1];
        }
    }
    return NULL;
}

/* No part of the path may begin with a dot, so it cannot lead out of the folder. */
static int open_page(wk_plugin *plugin, const char *page, struct stat *info)
{
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/inspector%s", wk_data_folder(plugin), page);
    if (*page != '/' || strstr(page, "/.") || length >= PATH_MAX) {
        return -1;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && (fstat(descriptor, info) != 0 || !S_ISREG(info->st_mode))) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

outcome serve_file(request *asked)
{
    const char *page = strcmp(asked->path, "/") == 0 ? "/index.html" : asked->path;
    const char *type = media_type_of(page);
    struct stat info;
    int descriptor = type ? open_page(asked->server->plugin, page, &info) : -1;
    if (descriptor < 0) {
        return refuse(asked, MHD_HTTP_NOT_FOUND, "there is no such route or file");
    }
    return send_response(asked, MHD_HTTP_OK, type,
                         MHD_create_response_from_fd((size_t)info.st_size, descriptor));
}
