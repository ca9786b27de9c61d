/* A folder becomes a zip, so that the server runs a mod as it was when it was loaded. */
#include "unpacker.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>
#include <wildkin/memory.h>
#include <zip.h>

wk_status refuse_size(wk_plugin *plugin)
{
    return wk_fail(plugin, "it is too large: a mod may unpack to %d MB, in %d files",
                   MOST_MEGABYTES, MOST_FILES);
}

static bool add_file(zip_t *archive, const char *path, const char *name)
{
    zip_source_t *source = zip_source_file(archive, path, 0, -1);
    zip_int64_t index = source ? zip_file_add(archive, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0;
}

static wk_status add_files(wk_plugin *plugin, zip_t *archive, FTS *walk, size_t folder_length)
{
    off_t bytes = 0;
    int visited = 0;
    for (FTSENT *item = fts_read(walk); item; item = fts_read(walk)) {
        const char *name = item->fts_path + folder_length;
        bool optional = item->fts_level == 0 && item->fts_errno == ENOENT;
        bool unreadable = item->fts_info == FTS_NS || item->fts_info == FTS_DNR ||
                          item->fts_info == FTS_ERR || item->fts_info == FTS_SLNONE;
        bytes += item->fts_info == FTS_F ? item->fts_statp->st_size : 0;
        if (++visited > 2 * MOST_FILES || bytes > (off_t)MOST_MEGABYTES * MEGABYTE) {
            return refuse_size(plugin);
        }
        if (item->fts_level > 0 && item->fts_name[0] == '.') {
            fts_set(walk, item, FTS_SKIP);
        } else if (unreadable && !optional) {
            return wk_fail(plugin, "%s cannot be read: %s", name,
                           strerror(item->fts_errno ? item->fts_errno : ENOENT));
        } else if (item->fts_info == FTS_F && !add_file(archive, item->fts_path, name)) {
            return wk_fail(plugin, "%s cannot be read: %s", name, zip_strerror(archive));
        }
    }
    return WK_OK;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

wk_status archive_folder(wk_plugin *plugin, const wk_unpacking *job)
{
    static const char *const parts[] = {MANIFEST, "defaults.ini", "plugins", "Server"};
    char *roots[WK_COUNT(parts) + 1] = {0};
    for (size_t i = 0; i < WK_COUNT(parts); i++) {
        roots[i] = wk_format(plugin, plugin->arena, "%s/%s", job->folder, parts[i]);
    }
    zip_t *archive = zip_open(job->archive, ZIP_CREATE | ZIP_EXCL, NULL);
    FTS *walk = archive ? fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name) : NULL;
    wk_status status = walk ? add_files(plugin, archive, walk, strlen(job->folder) + 1)
                            : wk_fail(plugin, "it cannot be copied: %s", strerror(errno));
    if (walk) {
        fts_close(walk);
    }
    if (status == WK_OK && zip_close(archive) != 0) {
        status =
            wk_fail(plugin, "it cannot be copied to %s: %s", job->archive, zip_strerror(archive));
    }
    if (status != WK_OK) {
        zip_discard(archive);
    }
    return status;
}
