/* Finds scenario files, and reads them in whatever encoding an editor saved them. */
#include "script.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <support/text.h>
#include <sys/stat.h>

#define MAX_FILE_MEGABYTES 4
#define MAX_FILE_SIZE ((size_t)MAX_FILE_MEGABYTES << 20)

static bool has_suffix(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, SCENARIO_SUFFIX) == 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Links to folders are not followed, since they may form a loop. */
static wk_status search_folder(wk_plugin *plugin, const char *folder, wk_list *paths)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0) {
        return wk_fail(plugin, "%s: %s", folder, strerror(errno));
    }
    wk_status status = WK_OK;
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *path =
            wk_format(plugin, plugin->arena, "%s%s%s", folder, separator, entries[i]->d_name);
        struct stat info;
        if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
            status = search_folder(plugin, path, paths) == WK_OK ? status : WK_FAILED;
        } else if (has_suffix(path)) {
            *(const char **)wk_list_push(plugin, paths, sizeof path) = path;
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}

wk_status find_scripts(wk_plugin *plugin, const char *path, wk_list *paths)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return wk_fail(plugin, "%s: %s", path, strerror(errno));
    }
    if (!S_ISDIR(info.st_mode)) {
        *(const char **)wk_list_push(plugin, paths, sizeof path) = path;
        return WK_OK;
    }
    uint32_t before = paths->count;
    if (search_folder(plugin, path, paths) != WK_OK) {
        return WK_FAILED;
    }
    return paths->count > before ? WK_OK
                                 : wk_fail(plugin, "%s holds no *" SCENARIO_SUFFIX " files", path);
}

char *read_text_file(wk_plugin *plugin, const char *path, const char **problem)
{
    const char *cause;
    char *text = text_read_file(path, MAX_FILE_SIZE, &cause);
    char *kept = NULL;
    if (text) {
        kept = wk_format(plugin, plugin->arena, "%s", text);
    } else if (errno == EFBIG) {
        *problem = wk_format(plugin, plugin->arena, "a scenario file may hold at most %d MB",
                             MAX_FILE_MEGABYTES);
    } else if (errno == EILSEQ) {
        *problem = "this is not text in UTF-8 or UTF-16";
    } else {
        *problem = wk_format(plugin, plugin->arena, "cannot be read: %s", cause);
    }
    free(text);
    return kept;
}
