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

static void note_unread_choices(loading *load, const pack *checked)
{
    for (const chosen_file *each = checked->chosen; each; each = each->next) {
        const pack_file *file = checked->last_read;
        while (file && strcmp(file->document.source.path, each->path) != 0) {
            file = file->read_before;
        }
        if (!file) {
            note_on_pack(load, checked, NULL, WK_ERROR, "pack-layout",
                         "%s lies in no folder that Wildkin reads, so it cannot be checked",
                         each->path);
        }
    }
}

static bool has_read_any(const library *lib)
{
    bool any = false;
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        const pack *each = WK_ITEMS(pack *, lib->packs)[i];
        any |= each->checked && each->files_read > 0;
    }
    return any;
}

void note_misplaced_files(loading *load)
{
    for (uint32_t i = 0; i < load->library->packs.count; i++) {
        pack *checked = WK_ITEMS(pack *, load->library->packs)[i];
        if (!checked->checked || !checked->usable || load->overflowed) {
            continue;
        }
        if (checked->chosen) {
            note_unread_choices(load, checked);
            continue;
        }
        note_misplaced_in(load, checked);
        if (checked->files_read == 0 && !(checked->in_set && has_read_any(load->library))) {
            note_on_pack(load, checked, NULL, WK_ERROR, "pack-layout",
                         "there is no file here that Wildkin reads; " LAYOUT_HINT);
        }
    }
}
