/* What folders and archives have in common. */
#include "packs/store.h"
#include "stated_limits.h"

#include <errno.h>
#include <sys/stat.h>

void add_stored(store *from, wk_list *found, const char *path, uint64_t index)
{
    stored_file *file = wk_list_push(from->plugin, found, sizeof *file);
    *file = (stored_file){.path = path, .index = index};
}

store *open_store(wk_plugin *plugin, wk_arena *arena, const char *path, const char **problem)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        *problem = strerror(errno);
        return NULL;
    }
    if (S_ISDIR(status.st_mode)) {
        return open_folder_store(plugin, arena, path);
    }
    *problem = "it is neither a folder nor a file";
    return S_ISREG(status.st_mode) ? open_zip_store(plugin, arena, path, problem) : NULL;
}

static file_contents unreadable(store *from, wk_arena *arena)
{
    const char *problem =
        wk_format(from->plugin, arena, "the file cannot be read: %s", from->problem);
    return (file_contents){.code = "unreadable", .problem = problem};
}

static file_contents too_large(store *from, wk_arena *arena)
{
    const char *problem =
        wk_format(from->plugin, arena, "the file is too large: the limit is %d MB",
                  MAX_FILE_BYTES / MEGABYTE);
    return (file_contents){.code = "limit", .problem = problem};
}

/* Reads on to the end, since only there does an archive own up to a false size or checksum. */
static file_contents read_open_file(store *from, size_t size, wk_arena *arena)
{
    char *bytes = wk_alloc(from->plugin, arena, size + 1);
    size_t total = 0;
    int64_t count = 1;
    while (count > 0 && total <= size) {
        count = from->methods->read(from, bytes + total, size + 1 - total);
        total += count > 0 ? (size_t)count : 0;
    }
    if (count > 0) {
        from->problem = "it is longer than it claims to be";
    }
    file_contents contents = count == 0 ? (file_contents){.bytes = bytes} : unreadable(from, arena);
    contents.size = count == 0 ? total : size;
    return contents;
}

file_contents read_stored(store *from, const stored_file *file, wk_arena *arena)
{
    int64_t size = from->methods->open_file(from, file);
    if (size < 0) {
        return unreadable(from, arena);
    }
    file_contents contents;
    if (size > MAX_FILE_BYTES) {
        contents = too_large(from, arena);
    } else {
        contents = read_open_file(from, (size_t)size, arena);
    }
    from->methods->close_file(from);
    return contents;
}
