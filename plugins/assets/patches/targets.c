/* Finding the packs' patches, their order, and the files that each one names. */
#include "patches/patches.h"
#include "text.h"

#include <regex.h>
#include <stdlib.h>

/* The C library's regular expressions have no limit of their own on time or memory. */
enum { LONGEST_PATTERN = 256 };

static double number_member(const wk_json *object, const char *key)
{
    const wk_json *member = exact_member(object, key);
    return member ? member->number : 0;
}

static int in_order_of_use(const void *first, const void *second)
{
    const patch *a = *(const patch *const *)first;
    const patch *b = *(const patch *const *)second;
    const wk_json *roots[] = {a->file.document.root, b->file.document.root};
    if (a->is_patchwork != b->is_patchwork) {
        return a->is_patchwork - b->is_patchwork;
    }
    double later =
        a->is_patchwork
            ? number_member(roots[0], "Priority") - number_member(roots[1], "Priority")
            : number_member(roots[1], "_priority") - number_member(roots[0], "_priority");
    int by_id = strcmp(text_member(roots[0], "Id"), text_member(roots[1], "Id"));
    if (later == 0 && a->is_patchwork && by_id != 0) {
        return by_id;
    }
    later = later != 0 ? later : (double)a->order - b->order;
    return (later > 0) - (later < 0);
}

static void read_patches_of(loading *load, pack *owner)
{
    library *lib = load->library;
    for (uint32_t i = 0; i < owner->files.count && lib->bytes <= MAX_LIBRARY_BYTES; i++) {
        const stored_file *stored = &WK_ITEMS(stored_file, owner->files)[i];
        bool is_patchwork = lies_under(stored->inner, "Patchwork/Patches") ||
                            lies_under(stored->inner, "Tamework/Patches");
        if (is_patchwork || lies_under(stored->inner, "Patch")) {
            patch *added = wk_alloc(load->plugin, lib->arena, sizeof *added);
            *added = (patch){.is_patchwork = is_patchwork, .order = lib->patches.count};
            read_pack_file(load, owner, stored, &added->file);
            added->file.document.is_patch = true;
            parse_document(load->plugin, lib->arena, &added->file.document);
            *(patch **)wk_list_push(load->plugin, &lib->patches, sizeof added) = added;
            owner->files_read++;
        }
    }
}

void read_patches(loading *load)
{
    library *lib = load->library;
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        pack *owner = WK_ITEMS(pack *, lib->packs)[i];
        if (owner->usable) {
            read_patches_of(load, owner);
        }
    }
    if (lib->patches.count) {
        qsort(lib->patches.items, lib->patches.count, sizeof(patch *), in_order_of_use);
    }
}

pack_file *file_at_path(wk_plugin *plugin, wk_arena *arena, const library *lib, const char *path,
                        bool *is_read)
{
    const char *inner = after_prefix(path, "Server/");
    for (const file_table *table = inner ? lib->file_tables : NULL; table; table = table->next) {
        if (!lies_under(inner, table->folder)) {
            continue;
        }
        *is_read = true;
        const char *name = strrchr(path, '/') + 1;
        size_t length = strlen(name) - (has_suffix(name, ".json") ? strlen(".json") : 0);
        int64_t index = find_file_index(table, copy_text(plugin, arena, name, length));
        for (const pack_file *each = index < 0 ? NULL : table->files[index]; each;
             each = each->replaced) {
            if (strncmp(each->document.source.path, path, (size_t)(name - path) + length) == 0) {
                return table->files[index];
            }
        }
    }
    return NULL;
}

static void add_use(loading *load, patch *used, pack_file *file)
{
    patch_use **link = &file->patches;
    while (*link && (*link)->patch != used) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = wk_alloc(load->plugin, load->library->arena, sizeof **link);
        (*link)->patch = used;
        used->targets++;
    }
}

static const char *glob_as_regex(loading *load, const char *glob)
{
    static const char *const tokens[][2] = {
        {"**/", "(.*/)?"}, {"**", ".*"}, {"*", "[^/]*"}, {"?", "[^/]"}};
    const char *regex = "";
    while (*glob) {
        size_t i = 0;
        while (i < WK_COUNT(tokens) && !after_prefix(glob, tokens[i][0])) {
            i++;
        }
        bool plain = i == WK_COUNT(tokens);
        regex = plain ? wk_format(load->plugin, load->scratch, "%s%s%c", regex,
                                  strchr(".[(){}+|^$\\", *glob) ? "\\" : "", *glob)
                      : wk_format(load->plugin, load->scratch, "%s%s", regex, tokens[i][1]);
        glob += plain ? 1 : strlen(tokens[i][0]);
    }
    return regex;
}

/* Counted repeats and back references can take for ever, and Java's classes mean other things. */
static bool is_plain_regex(const char *regex)
{
    for (; *regex; regex++) {
        if (*regex == '{' || (*regex == '\\' && !strchr(".[]()+*?|^$/w", *++regex)) || !*regex) {
            return false;
        }
    }
    return true;
}

static bool add_matches(loading *load, patch *used, const char *pattern, bool is_regex)
{
    regex_t compiled;
    if (strlen(pattern) > LONGEST_PATTERN || (is_regex && !is_plain_regex(pattern)) ||
        regcomp(&compiled,
                wk_format(load->plugin, load->scratch, "^(%s)(\\.json)?$",
                          is_regex ? pattern : glob_as_regex(load, pattern)),
                REG_EXTENDED | REG_NOSUB) != 0) {
        return false;
    }
    library *lib = load->library;
    for (const file_table *table = lib->file_tables; table; table = table->next) {
        lib->patch_steps += (uint64_t)table->count * STEPS_OF_A_COPY;
        for (uint32_t i = 0; i < table->count && lib->patch_steps <= MAX_PATCH_STEPS; i++) {
            if (regexec(&compiled, table->files[i]->document.source.path, 0, NULL, 0) == 0) {
                add_use(load, used, table->files[i]);
            }
        }
    }
    regfree(&compiled);
    return lib->patch_steps <= MAX_PATCH_STEPS;
}

static void add_target(loading *load, patch *used, const wk_json *target)
{
    const pack *owner = used->file.pack;
    const char *path = target->type == WK_JSON_STRING ? target->string : "";
    const char *pattern = after_prefix(path, used->is_patchwork ? "glob:" : "regex:");
    bool is_wild = strpbrk(path, "*?") != NULL;
    if (!*path || (is_wild && !pattern && used->is_patchwork)) {
        note_bad_patch(load, used, target, true,
                       *path ? "a target with * or ? must begin with glob:"
                             : "a patch must name its target, as a path from Server/ on");
    } else if (pattern || is_wild) {
        if (!add_matches(load, used, pattern ? pattern : path, pattern && !used->is_patchwork)) {
            note_on_pack(load, owner, target, WK_WARNING, "not-simulated",
                         "this pattern is beyond Wildkin, so it is left out");
        }
    } else {
        bool is_read = false;
        pack_file *file = file_at_path(load->plugin, load->scratch, load->library, path, &is_read);
        if (file) {
            add_use(load, used, file);
        } else if (is_read && !exact_member(used->file.document.root, "When")) {
            note_bad_patch(load, used, target, false,
                           wk_format(load->plugin, load->scratch, "no pack has %s%s", path,
                                     load->library->has_game ? "" : "; is the base pack loaded?"));
        }
    }
}

void find_targets(loading *load, patch *used)
{
    const wk_json *root = used->file.document.root;
    const wk_json *enabled = used->is_patchwork ? exact_member(root, "Enabled") : NULL;
    if (root->type != WK_JSON_OBJECT ||
        (enabled && enabled->type == WK_JSON_BOOL && enabled->number == 0)) {
        return;
    }
    const wk_json *named = exact_member(root, used->is_patchwork ? "Target" : "_BaseAssetPath");
    named = named ? named : exact_member(root, used->is_patchwork ? "Targets" : "BaseAssetPath");
    if (!named || named->type != WK_JSON_ARRAY) {
        add_target(load, used, named ? named : root);
        return;
    }
    for (const wk_json *each = named->child; each; each = each->next) {
        add_target(load, used, each);
    }
}
