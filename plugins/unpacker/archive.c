/* libzip passes any name, believes no size, and finds a bad checksum only at an entry's end. */
#include "unpacker.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <support/files.h>
#include <sys/stat.h>
#include <wildkin/memory.h>
#include <zip.h>

enum { CHUNK_BYTES = 64 * 1024 };

typedef struct extraction {
    wk_plugin *plugin;
    const wk_unpacking *job;
    zip_t *archive;
    zip_uint64_t count;
    const char **names; /* with plain separators */
    const char *root;   /* the folder of the manifest: "", or one that wraps it all */
} extraction;

static char *plain_name(wk_plugin *plugin, const char *written)
{
    char *name = wk_format(plugin, plugin->arena, "%s", written);
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    while (strncmp(name, "./", 2) == 0) {
        name += 2;
    }
    return name;
}

static void consider_as_manifest(extraction *work, const char *name)
{
    const char *slash = strchr(name, '/');
    if (strcasecmp(name, MANIFEST) == 0) {
        work->root = "";
    } else if (!work->root && slash && strcasecmp(slash + 1, MANIFEST) == 0) {
        work->root =
            wk_format(work->plugin, work->plugin->arena, "%.*s/", (int)(slash - name), name);
    }
}

/* Nothing is inflated until the directory alone has passed. */
static wk_status read_directory(extraction *work)
{
    wk_plugin *plugin = work->plugin;
    if (work->count > MOST_FILES) {
        return refuse_size(plugin);
    }
    work->names = wk_alloc(plugin, plugin->arena, (work->count + 1) * sizeof *work->names);
    zip_uint64_t room = (zip_uint64_t)MOST_MEGABYTES * MEGABYTE;
    for (zip_uint64_t i = 0; i < work->count; i++) {
        zip_stat_t facts;
        if (zip_stat_index(work->archive, i, 0, &facts) != 0) {
            return wk_fail(plugin, "it is damaged: %s", zip_strerror(work->archive));
        }
        const char *name = work->names[i] = plain_name(plugin, facts.name);
        if (*name == '/' || strstr(wk_format(plugin, plugin->arena, "/%s/", name), "/../")) {
            return wk_fail(plugin, "its entry \"%.200s\" lies outside the mod's folder", name);
        }
        if (facts.size > room) {
            return refuse_size(plugin);
        }
        room -= facts.size;
        consider_as_manifest(work, name);
    }
    return work->root ? WK_OK : wk_fail(plugin, "it has no " MANIFEST " at its top");
}

/* `out` may be NULL. */
static wk_status copy_entry(extraction *work, zip_uint64_t index, FILE *out)
{
    const char *name = work->names[index];
    zip_stat_t facts;
    zip_stat_index(work->archive, index, 0, &facts);
    zip_file_t *file = zip_fopen_index(work->archive, index, 0);
    if (!file) {
        return wk_fail(work->plugin, "%.200s cannot be read: %s", name,
                       zip_strerror(work->archive));
    }
    char chunk[CHUNK_BYTES];
    zip_int64_t count;
    zip_uint64_t total = 0;
    wk_status status = WK_OK;
    while (status == WK_OK && (count = zip_fread(file, chunk, sizeof chunk)) != 0) {
        if (count < 0) {
            status = wk_fail(work->plugin, "%.200s is damaged: %s", name, zip_file_strerror(file));
        } else if ((total += (zip_uint64_t)count) > facts.size) {
            status = wk_fail(work->plugin, "%.200s unpacks to more than the zip says", name);
        } else if (out && (fwrite(chunk, (size_t)count, 1, out) != 1 || fflush(out) != 0)) {
            status = wk_fail(work->plugin, "%.200s cannot be unpacked: %s", name, strerror(errno));
        }
    }
    zip_fclose(file);
    return status;
}

/* Where the host looks for it under the target, or NULL if the host has no use for it. */
static const char *place_of(const extraction *work, const char *name)
{
    size_t root = strlen(work->root);
    const char *inner = strncmp(name, work->root, root) == 0 ? name + root : "";
    const char *file = basename(inner);
    if (strncasecmp(inner, "plugins/", strlen("plugins/")) == 0 &&
        file == inner + strlen("plugins/") && *file != '.' && has_extension(file, ".so")) {
        return wk_format(work->plugin, work->plugin->arena, "plugins/%s", file);
    }
    if (strcasecmp(inner, "defaults.ini") == 0) {
        return "defaults.ini";
    }
    return strcasecmp(inner, MANIFEST) == 0 ? MANIFEST : NULL;
}

static wk_status extract_entry(extraction *work, zip_uint64_t index)
{
    const char *place = place_of(work, work->names[index]);
    if (!place) {
        return copy_entry(work, index, NULL);
    }
    const char *path =
        wk_format(work->plugin, work->plugin->arena, "%s/%s", work->job->target, place);
    FILE *out = make_parent_folders(path, S_IRWXU) ? fopen(path, "wxe") : NULL;
    if (!out) {
        return errno == EEXIST
                   ? wk_fail(work->plugin, "it holds %.200s twice", place)
                   : wk_fail(work->plugin, "%.200s cannot be unpacked: %s", place, strerror(errno));
    }
    wk_status status = copy_entry(work, index, out);
    fclose(out);
    return status;
}

wk_status extract_archive(wk_plugin *plugin, const wk_unpacking *job)
{
    int code = 0;
    extraction work = {plugin, job, .archive = zip_open(job->archive, ZIP_RDONLY, &code)};
    if (!work.archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        wk_fail(plugin, "it is cut short or damaged (%s): is it still being written?",
                zip_error_strerror(&error));
        zip_error_fini(&error);
        return WK_FAILED;
    }
    work.count = (zip_uint64_t)zip_get_num_entries(work.archive, 0);
    wk_status status = read_directory(&work);
    for (zip_uint64_t i = 0; status == WK_OK && i < work.count; i++) {
        status = extract_entry(&work, i);
    }
    zip_discard(work.archive);
    return status;
}
