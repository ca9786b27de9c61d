/* For `check`: files that lie in a folder which nothing reads, and where they were meant to be. */
#include "packs/library.h"
#include "text.h"

static bool is_in_read_folder(const library *lib, const char *path)
{
    for (const file_table *files = lib->file_tables; files; files = files->next) {
        if (lies_under(path, files->folder)) {
            return true;
        }
    }
    return false;
}

/* The file table that a misplaced file was probably meant for: its folder is a slip or two away, or
 * is the file table's with the first part left out. NULL for the many folders that are the game's
 * alone. */
static const char *meant_folder(loading *load, const char *path)
{
    for (const file_table *files = load->library->file_tables; files; files = files->next) {
        const char *end = strchr(path, '/');
        for (const char *letter = files->folder; *letter && end; letter++) {
            end = *letter == '/' ? strchr(end + 1, '/') : end;
        }
        const char *tail = strchr(files->folder, '/');
        wk_suggestion near = {0};
        if (end) {
            near.written = copy_text(load->plugin, load->scratch, path, (size_t)(end - path));
            wk_suggest(load->plugin, &near, files->folder);
        }
        if ((tail && lies_under(path, tail + 1)) || (near.best && near.distance <= 2)) {
            return files->folder;
        }
    }
    return NULL;
}

static bool in_same_folder(const char *a, const char *b)
{
    size_t length = (size_t)(strrchr(a, '/') - a) + 1;
    return strncmp(a, b, length) == 0 && !strchr(b + length, '/');
}

static void note_misplaced_in(loading *load, pack *checked)
{
    const char *previous = "";
    for (uint32_t i = 0; i < checked->files.count; i++) {
        const char *path = WK_ITEMS(stored_file, checked->files)[i].path;
        const char *inner = WK_ITEMS(stored_file, checked->files)[i].inner;
        bool seen = in_same_folder(path, previous);
        previous = path;
        const char *meant =
            seen || is_in_read_folder(load->library, inner) ? NULL : meant_folder(load, inner);
        if (meant) {
            note_on_pack(load, checked, NULL, WK_WARNING, "pack-layout",
                         "nothing reads the folder of %s; did you mean Server/%s/?",
                         path + strlen(checked->root), meant);
        }
    }
    if (checked->files.count && after_prefix(previous + strlen(checked->root), "Server/Server/")) {
        note_on_pack(load, checked, NULL, WK_INFO, "not-portable",
                     "only Wildkin looks into Server/Server/; " LAYOUT_HINT);
    }
}

void note_misplaced_files(loading *load)
{
    for (uint32_t i = 0; i < load->library->packs.count; i++) {
        pack *checked = WK_ITEMS(pack *, load->library->packs)[i];
        if (!checked->checked || !checked->usable || load->overflowed) {
            continue;
        }
        note_misplaced_in(load, checked);
        if (checked->files_read == 0) {
            note_on_pack(load, checked, NULL, WK_ERROR, "pack-layout",
                         "there is no file here that Wildkin reads; " LAYOUT_HINT);
        }
    }
}
