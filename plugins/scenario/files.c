/* Finds scenario files, and reads them in whatever encoding an editor saved them. */
#include "script.h"

#include <dirent.h>
#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#define MAX_FILE_MEGABYTES 4
#define MAX_FILE_SIZE ((size_t)MAX_FILE_MEGABYTES << 20)
#define UTF8_MARK "\xEF\xBB\xBF"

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

/* NULL for UTF-8. Without a mark, the zero half of an ASCII character gives UTF-16 away. */
static const char *wide_encoding(const char *bytes, size_t size)
{
    if (size < 2) {
        return NULL;
    }
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) {
        return "UTF-16LE";
    }
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

static char *decode(wk_plugin *plugin, char *bytes, size_t size)
{
    const char *encoding = wide_encoding(bytes, size);
    size_t room = encoding ? size * 2 : size;
    char *text = wk_alloc(plugin, plugin->arena, room + 1);
    char *end = text;
    if (encoding) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter == -1) {
            return NULL;
        }
        iconv(converter, &bytes, &size, &end, &room);
        iconv_close(converter);
        if (size > 0) {
            return NULL;
        }
    } else {
        end = mempcpy(text, bytes, size);
    }
    if (text + strlen(text) != end) {
        return NULL;
    }
    return strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0 ? text + strlen(UTF8_MARK) : text;
}

char *read_text_file(wk_plugin *plugin, const char *path, const char **problem)
{
    FILE *file = fopen(path, "rb");
    char *bytes = file ? malloc(MAX_FILE_SIZE + 1) : NULL;
    size_t size = bytes ? fread(bytes, 1, MAX_FILE_SIZE + 1, file) : 0;
    char *text = NULL;
    if (!bytes || ferror(file)) {
        *problem = wk_format(plugin, plugin->arena, "cannot be read: %s", strerror(errno));
    } else if (size > MAX_FILE_SIZE) {
        *problem = wk_format(plugin, plugin->arena, "a scenario file may hold at most %d MB",
                             MAX_FILE_MEGABYTES);
    } else {
        text = decode(plugin, bytes, size);
        *problem = text ? NULL : "this is not text in UTF-8 or UTF-16";
    }
    free(bytes);
    if (file) {
        fclose(file);
    }
    return text;
}
