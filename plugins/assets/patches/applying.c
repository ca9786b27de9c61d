/* Runs the patches of each file in turn, and reports those that fail. */
#include "patches/patches.h"
#include "text.h"

void note_bad_patch(loading *load, const patch *bad, const wk_json *place, bool certain,
                    const char *message)
{
    note_on_pack(load, bad->file.pack, place, WK_WARNING, "bad-patch", "%s", message);
    load->library->diagnostics->game_level = certain ? WK_ERROR : WK_WARNING;
}

static void report_outcome(loading *load, const patch *used, const patching *job)
{
    const char *path = job->target->document.source.path;
    const wk_json *place = job->place ? job->place : used->file.document.root;
    if (job->failure == UNKNOWN) {
        note_on_pack(load, used->file.pack, place, WK_WARNING, "not-simulated",
                     "%s, so this patch is left out", job->message);
    } else if (job->failure == MALFORMED) {
        note_bad_patch(load, used, place, true, job->message);
    } else if (job->failure == MISFIT) {
        /* Otherwise the target may be a stand-in for the game's file. */
        bool certain = load->library->has_game || job->target->pack->checked;
        note_bad_patch(load, used, place, certain,
                       wk_format(load->plugin, job->arena, "%s in %s, which stays as it was",
                                 job->message, path));
    } else if (job->idle && used->targets == 1) {
        note_on_pack(load, used->file.pack, job->idle, WK_WARNING, "no-effect",
                     "this selects nothing in %s", path);
    }
}

/* Drops the comments that came from the patch, and holds the result to the limits of a file. */
static void tidy(patching *job, wk_json *node, uint32_t depth, uint32_t *values)
{
    uint32_t members = 0;
    const wk_json **link = &node->child;
    while (*link && !job->failure) {
        wk_json *child = (wk_json *)*link;
        members += child->key != NULL;
        if (depth > MAX_NESTING || ++*values > MAX_FILE_VALUES || members > MAX_OBJECT_KEYS) {
            fail_patch(job, UNKNOWN, NULL, "the result would be past the limits of a file");
        } else if (child->key && child->key[0] == '$') {
            *link = child->next;
        } else {
            tidy(job, child, depth + 1, values);
            link = &child->next;
        }
    }
}

static void run_patch(patching *job, const patch *used, const wk_json *before)
{
    job->root = deep_copy(job, before);
    (used->is_patchwork ? apply_patchwork : apply_hytalor)(job, used->file.document.root);
    uint32_t values = 0;
    tidy(job, job->root, 1, &values);
}

/* Keys that came from a pointer lie in the arena of the work. */
static const wk_json *keep_tree(wk_plugin *plugin, wk_arena *arena, const wk_json *value)
{
    const wk_json *first = NULL;
    for (const wk_json **link = &first; value; value = value->next) {
        wk_json *kept = wk_alloc(plugin, arena, sizeof *kept);
        *kept = *value;
        kept->key = value->key ? copy_text(plugin, arena, value->key, strlen(value->key)) : NULL;
        kept->child = keep_tree(plugin, arena, value->child);
        *link = kept;
        link = &kept->next;
    }
    return first;
}

static void patch_file(loading *load, wk_arena *arena, pack_file *file, bool reports)
{
    wk_plugin *plugin = load->plugin;
    parse_document(plugin, arena, &file->document);
    const wk_json *result = file->document.root;
    const wk_json *before_patchwork = result;
    bool abandoned = result->type != WK_JSON_OBJECT;
    wk_arena *work = wk_arena_create(plugin);
    for (const patch_use *use = file->patches; use && !abandoned; use = use->next) {
        patching job = {plugin, load->library, work, .target = file};
        run_patch(&job, use->patch, result);
        if (reports) {
            report_outcome(load, use->patch, &job);
        }
        /* Patchwork publishes no file that one of its patches does not fit. */
        abandoned = use->patch->is_patchwork && job.failure == MISFIT;
        result = abandoned ? before_patchwork : job.failure ? result : job.root;
        before_patchwork = use->patch->is_patchwork ? before_patchwork : result;
    }
    file->patched = result == file->document.root ? NULL : keep_tree(plugin, arena, result);
    wk_arena_destroy(plugin, work);
}

void patch_again(wk_plugin *plugin, library *lib, wk_arena *arena, pack_file *file)
{
    lib->patch_steps = 0;
    patch_file(&(loading){plugin, .library = lib}, arena, file, false);
}

void apply_patches(loading *load)
{
    library *lib = load->library;
    const file_table *done = lib->patched_tables;
    if (done == lib->file_tables) {
        return;
    }
    if (!done) {
        read_patches(load);
    }
    lib->patched_tables = lib->file_tables;
    lib->patch_steps = 0;
    for (uint32_t i = 0; i < lib->patches.count; i++) {
        find_targets(load, WK_ITEMS(patch *, lib->patches)[i]);
    }
    for (const file_table *table = lib->file_tables; table != done; table = table->next) {
        for (uint32_t i = 0; i < table->count; i++) {
            if (table->files[i]->patches) {
                patch_file(load, lib->arena, table->files[i], true);
            }
        }
    }
}

const pack_file *checked_patch_of(const pack_file *file)
{
    const pack_file *last = NULL;
    for (const patch_use *use = file->patched ? file->patches : NULL; use; use = use->next) {
        last = is_checked(&use->patch->file) ? &use->patch->file : last;
    }
    return last;
}
