/* The library's life, and its file tables. */
#include "packs/library.h"
#include "stated_limits.h"
#include "text.h"

#include <stdlib.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/settings.h>

library *create_library(wk_plugin *plugin)
{
    wk_arena *arena = wk_arena_create(plugin);
    library *lib = wk_alloc(plugin, arena, sizeof *lib);
    *lib = (library){.users = 1, .arena = arena};
    return lib;
}

void release_library(wk_plugin *plugin, library *lib)
{
    if (!lib || --lib->users > 0) {
        return;
    }
    for (uint32_t i = 0; i < lib->drafts.capacity; i++) {
        if (lib->drafts.pairs[i].value) {
            wk_arena_destroy(plugin, lib->drafts.pairs[i].value);
        }
    }
    wk_map_free(plugin, &lib->drafts);
    wk_map_free(plugin, &lib->near_ids);
    wk_list_free(plugin, &lib->packs);
    wk_list_free(plugin, &lib->patches);
    wk_map_free(plugin, &lib->by_source);
    wk_map_free(plugin, &lib->logged);
    wk_arena_destroy(plugin, lib->arena);
}

loading begin_loading(wk_plugin *plugin, library *lib)
{
    return (loading){plugin, lib, .scratch = wk_arena_create(plugin)};
}

void end_loading(loading *load)
{
    for (uint32_t i = 0; i < load->library->packs.count; i++) {
        pack *opened = WK_ITEMS(pack *, load->library->packs)[i];
        if (opened->store) {
            opened->store->methods->close(opened->store);
            opened->store = NULL;
        }
        wk_list_free(load->plugin, &opened->files);
    }
    wk_arena_destroy(load->plugin, load->scratch);
}

void note_on_pack(loading *load, const pack *about, const wk_json *place, wk_level level,
                  const char *code, const char *format, ...)
{
    library *lib = load->library;
    diagnostic *added = wk_alloc(load->plugin, lib->arena, sizeof *added);
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text(load->plugin, lib->arena, format, arguments);
    va_end(arguments);
    wk_json whole = {.source = &about->itself.document.source};
    *added = (diagnostic){level, place ? *place : whole, code, message, .next = lib->diagnostics};
    lib->diagnostics = added;
}

static void name_pack_file(loading *load, const pack *owner, const char *path, pack_file *file)
{
    wk_arena *arena = load->library->arena;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    size_t id_length = strlen(name) - (has_suffix(name, ".json") ? strlen(".json") : 0);
    file->pack = owner;
    file->document.text = "";
    file->document.source =
        (wk_source){copy_text(load->plugin, arena, name, id_length),
                    copy_text(load->plugin, arena, path, strlen(path)), owner->name};
    wk_map_set(load->plugin, &load->library->by_source, (uintptr_t)&file->document.source, file);
}

void read_pack_file(loading *load, pack *owner, const stored_file *stored, pack_file *file)
{
    library *lib = load->library;
    name_pack_file(load, owner, stored->path + strlen(owner->root), file);
    file_contents contents = read_stored(owner->store, stored, lib->arena);
    lib->bytes += contents.size;
    file->as_read = contents;
    file->read_before = owner->last_read;
    owner->last_read = file;
    file->document.text = contents.bytes;
    file->document.size = contents.size;
    if (!contents.bytes) {
        refuse_document(load->plugin, lib->arena, &file->document, contents.code, contents.problem);
    }
    wk_keep_time(load->plugin);
}

const pack_file *file_of(wk_plugin *plugin, const library *lib, const wk_source *source)
{
    return wk_map_get(plugin, &lib->by_source, (uintptr_t)source);
}

static pack *find_pack(const library *lib, const char *location)
{
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        pack *known = WK_ITEMS(pack *, lib->packs)[i];
        if (strcmp(known->location, location) == 0) {
            return known;
        }
    }
    return NULL;
}

static pack *create_pack(loading *load, const char *location)
{
    library *lib = load->library;
    pack *added = wk_alloc(load->plugin, lib->arena, sizeof *added);
    added->location = copy_text(load->plugin, lib->arena, location, strlen(location));
    const char *name = strrchr(location, '/') + 1;
    bool archive = has_suffix(name, ".zip") || has_suffix(name, ".jar");
    size_t length = strlen(name) - (archive ? strlen(".zip") : 0);
    added->name = copy_text(load->plugin, lib->arena, name, length);
    added->root = "";
    added->for_game = true;
    name_pack_file(load, added, "", &added->itself);
    *(pack **)wk_list_push(load->plugin, &lib->packs, sizeof added) = added;
    return added;
}

wk_status add_one_pack(loading *load, const char *location, bool checked, pack **result)
{
    char *real = realpath(location, NULL);
    if (!real) {
        wk_fail(load->plugin, "there is no pack at %s", location);
        return wk_blame_setting(load->plugin, "assets", NULL, location);
    }
    pack *known = find_pack(load->library, real);
    pack *added = known ? known : create_pack(load, real);
    free(real);
    added->checked |= checked;
    *result = added;
    if (known) {
        return WK_OK;
    }
    added->given = copy_text(load->plugin, load->library->arena, location, strlen(location));
    added->usable = open_pack(load, added);
    if (added->usable) {
        read_manifest(load, added);
    } else if (!checked) {
        return wk_fail(load->plugin, "%s: %s", location, load->library->diagnostics->message);
    }
    return WK_OK;
}

static int by_id(const void *a, const void *b)
{
    return compare_words((*(pack_file *const *)a)->document.source.id,
                         (*(pack_file *const *)b)->document.source.id);
}

static void note_duplicate(loading *load, const pack_file *file, const pack_file *earlier)
{
    wk_json place = {.line = 1, .column = 1, .source = &file->document.source};
    note_on_pack(load, file->pack, &place, WK_WARNING, "duplicate-id",
                 "the id \"%s\" is also that of %s; this file wins", file->document.source.id,
                 earlier->document.source.path);
}

/* The game does not say which of two mods loads last. */
static void note_conflict(loading *load, const pack_file *file, const pack_file *earlier)
{
    wk_json place = {.line = 1, .column = 1, .source = &file->document.source};
    note_on_pack(load, file->pack, &place, WK_WARNING, "conflict",
                 "the packs %s and %s both define \"%s\"; %s wins, so %s of %s is not used",
                 earlier->pack->name, file->pack->name, file->document.source.id, file->pack->name,
                 earlier->document.source.path, earlier->pack->name);
}

static void collect_files(loading *load, pack *owner, const char *folder, wk_map *winners)
{
    for (uint32_t i = 0; i < owner->files.count && !load->overflowed; i++) {
        const stored_file *stored = &WK_ITEMS(stored_file, owner->files)[i];
        if (!lies_under(stored->inner, folder)) {
            continue;
        }
        pack_file *file = wk_alloc(load->plugin, load->library->arena, sizeof *file);
        read_pack_file(load, owner, stored, file);
        uint64_t key = hash_word(0, file->document.source.id);
        pack_file *earlier = wk_map_get(load->plugin, winners, key);
        file->replaced = earlier;
        if (earlier && earlier->pack == owner) {
            note_duplicate(load, file, earlier);
        } else if (earlier && earlier->pack->checked && !earlier->pack->is_game && owner->checked) {
            note_conflict(load, file, earlier);
        }
        wk_map_set(load->plugin, winners, key, file);
        owner->files_read++;
        if (load->library->bytes > MAX_LIBRARY_BYTES) {
            load->overflowed = true;
            note_on_pack(load, owner, NULL, WK_ERROR, "limit",
                         "the packs' JSON files are too large together: the limit is %d MB",
                         MAX_LIBRARY_BYTES / MEGABYTE);
        }
    }
}

const file_table *find_file_table(const library *lib, const char *folder)
{
    const file_table *found = lib->file_tables;
    while (found && !same_word(found->folder, folder)) {
        found = found->next;
    }
    return found;
}

const file_table *read_file_table(loading *load, const char *folder)
{
    library *lib = load->library;
    const file_table *known = find_file_table(lib, folder);
    if (known) {
        return known;
    }
    wk_map winners = {0};
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        pack *owner = WK_ITEMS(pack *, lib->packs)[i];
        if (owner->usable && (owner->store || open_pack(load, owner))) {
            collect_files(load, owner, folder, &winners);
        }
    }
    if (load->overflowed) {
        static const file_table empty = {0};
        wk_map_free(load->plugin, &winners);
        return &empty;
    }
    file_table *added = wk_alloc(load->plugin, lib->arena, sizeof *added);
    added->folder = copy_text(load->plugin, lib->arena, folder, strlen(folder));
    added->files = wk_alloc(load->plugin, lib->arena, (winners.count + 1) * sizeof(pack_file *));
    for (uint32_t i = 0; i < winners.capacity; i++) {
        if (winners.pairs[i].value) {
            added->files[added->count++] = winners.pairs[i].value;
        }
    }
    wk_map_free(load->plugin, &winners);
    qsort(added->files, added->count, sizeof(pack_file *), by_id);
    added->next = lib->file_tables;
    lib->file_tables = added;
    return added;
}

int64_t find_file_index(const file_table *files, const char *id)
{
    const pack_file wanted = {.document.source.id = id};
    const pack_file *key = &wanted;
    pack_file **found =
        files->count ? bsearch(&key, files->files, files->count, sizeof key, by_id) : NULL;
    return found ? found - files->files : -1;
}

pack_file *add_empty_file(wk_plugin *plugin, library *lib, const pack *owner, const char *path)
{
    const char *inner = after_prefix(path, "Server/");
    file_table *table = inner ? lib->file_tables : NULL;
    while (table && !lies_under(inner, table->folder)) {
        table = table->next;
    }
    if (!table) {
        return NULL;
    }
    pack_file *file = wk_alloc(plugin, lib->arena, sizeof *file);
    name_pack_file(&(loading){plugin, .library = lib}, owner, path, file);
    wk_map_free(plugin, &lib->near_ids);
    int64_t index = find_file_index(table, file->document.source.id);
    if (index >= 0) {
        file->replaced = table->files[index];
        table->files[index] = file;
        return file;
    }
    pack_file **files = wk_alloc(plugin, lib->arena, (table->count + 1) * sizeof(pack_file *));
    memcpy(files, table->files, table->count * sizeof(pack_file *));
    files[table->count++] = file;
    qsort(files, table->count, sizeof(pack_file *), by_id);
    table->files = files;
    return file;
}
