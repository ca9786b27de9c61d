/* Reading and writing role files for an editor. A file is named by its id, never by a path, so
 * only what a loaded pack already holds can be reached. */
#include "editing/editing.h"
#include "tools/listing.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>
#include <support/fnv.h>
#include <wildkin/command.h>

typedef struct role_text {
    const pack_file *file;
    const char *path; /* with links resolved; NULL when it may not be written */
    const char *text;
    const char *checksum;
} role_text;

typedef struct read_arguments {
    wk_text id;
} read_arguments;

static const wk_field read_argument_fields[] = {
    WK_TEXT(read_arguments, id, "role", .required = true, .help = "The file's name, less .json."),
};

static const file_table *role_files_of(const assets_instance *self)
{
    const wk_entry *kind = wk_find_asset_kind(self->plugin, ROLE_KIND);
    return kind ? self->tables[kind->index].file_table : NULL;
}

pack_file *role_file_named(const assets_instance *self, const char *id)
{
    const file_table *roles = role_files_of(self);
    int64_t index = roles ? find_file_index(roles, id) : -1;
    return index < 0 ? NULL : roles->files[index];
}

/* The core pack comes first, and is part of Wildkin. */
static bool is_editable(const assets_instance *self, const pack *owner)
{
    return owner != WK_ITEMS(pack *, self->library->packs)[0] && is_folder(owner->location);
}

static const char *path_inside_pack(wk_plugin *plugin, wk_arena *arena, const pack_file *file)
{
    const pack *owner = file->pack;
    const char *path = wk_format(plugin, arena, "%s/%s%s", owner->location, owner->root,
                                 file->document.source.path);
    char *real = wk_alloc(plugin, arena, PATH_MAX);
    size_t length = strlen(owner->location);
    bool inside =
        realpath(path, real) && strncmp(real, owner->location, length) == 0 && real[length] == '/';
    return inside ? real : NULL;
}

/* It only has to notice that someone else has saved the file. */
static const char *checksum_of(wk_plugin *plugin, wk_arena *arena, const char *text)
{
    unsigned long long sum = fnv64(FNV64_BASIS, text, strlen(text));
    return wk_format(plugin, arena, "%016llx", sum);
}

/* The bytes as they are on disk now: the library's copy has lost its mark and carriage returns. */
static wk_status read_from_disk(wk_plugin *plugin, wk_arena *arena, role_text *role)
{
    store *root = open_folder_store(plugin, arena, "/");
    file_contents contents = read_stored(root, &(stored_file){.path = role->path + 1}, arena);
    root->methods->close(root);
    const char *name = role->file->document.source.path;
    if (!contents.bytes) {
        return wk_fail(plugin, "%s: %s", name, contents.problem);
    }
    if (strlen(contents.bytes) != contents.size) {
        return wk_fail(plugin, "%s: only UTF-8 can be edited here; save it as that", name);
    }
    role->text = contents.bytes;
    return WK_OK;
}

static wk_status read_role(assets_instance *self, wk_arena *arena, const char *id, role_text *role)
{
    wk_plugin *plugin = self->plugin;
    pack_file *file = role_file_named(self, id);
    if (!file) {
        wk_fail(plugin, "no role file is named \"%.200s\"", id);
        return WK_FAILED;
    }
    parsed_root(&self->service, file);
    *role = (role_text){.file = file, .text = file->document.text};
    role->path = is_editable(self, file->pack) ? path_inside_pack(plugin, arena, file) : NULL;
    wk_status status = role->path ? read_from_disk(plugin, arena, role) : WK_OK;
    role->checksum = checksum_of(plugin, arena, role->text);
    return status;
}

static wk_status run_read(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const char *id = wk_spelling(plugin, ((const read_arguments *)arguments)->id);
    wk_arena *arena = wk_arena_create(plugin);
    role_text role;
    wk_status status = read_role(plugin->instance, arena, id, &role);
    if (status == WK_OK) {
        wk_put_string(reply, "id", role.file->document.source.id);
        wk_put_string(reply, "pack", role.file->pack->name);
        wk_put_string(reply, "file", role.file->document.source.path);
        wk_put_bool(reply, "writable", role.path != NULL);
        wk_put_string(reply, "checksum", role.checksum);
        wk_put_string(reply, "text", role.text);
    }
    wk_arena_destroy(plugin, arena);
    return status;
}

static const char *text_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

/* NULL when the bytes to replace do not lie within the text. */
static const char *splice(wk_plugin *plugin, wk_arena *arena, const char *text, const cJSON *edit)
{
    double from = cJSON_GetNumberValue(cJSON_GetObjectItem(edit, "from"));
    double to = cJSON_GetNumberValue(cJSON_GetObjectItem(edit, "to"));
    if (!(from >= 0 && from <= to && to <= (double)strlen(text))) {
        return NULL;
    }
    return wk_format(plugin, arena, "%.*s%s%s", (int)from, text, text_in(edit, "text"),
                     text + (size_t)to);
}

static wk_status apply_edit(assets_instance *self, wk_arena *arena, const cJSON *edit,
                            wk_reply *reply)
{
    wk_plugin *plugin = self->plugin;
    const char *id = text_in(edit, "role");
    role_text role;
    if (!id || !text_in(edit, "checksum") || !text_in(edit, "text")) {
        return wk_fail(plugin, "pack write takes a JSON object: role, checksum, from, to and text");
    }
    if (read_role(self, arena, id, &role) != WK_OK) {
        return WK_FAILED;
    }
    const char *name = role.file->document.source.path;
    if (!role.path) {
        return wk_fail(plugin, "%s is not inside a pack folder, so it cannot be written", name);
    }
    if (strcmp(role.checksum, text_in(edit, "checksum")) != 0) {
        return wk_fail(plugin, "%s has changed since it was read", name);
    }
    draft edited = {id, splice(plugin, arena, role.text, edit)};
    if (!edited.text || strlen(edited.text) > MAX_FILE_BYTES) {
        return wk_fail(plugin, "the edit lies outside %s, or makes it too large", name);
    }
    if (review_draft(self, &edited) != WK_OK) {
        return WK_FAILED;
    }
    wk_put_string(reply, "checksum", checksum_of(plugin, arena, edited.text));
    return replace_file(plugin, arena, role.path, edited.text);
}

static wk_status run_write(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_arena *arena = wk_arena_create(plugin);
    cJSON *edit = cJSON_Parse(arguments);
    wk_status status = apply_edit(plugin->instance, arena, edit, reply);
    cJSON_Delete(edit);
    wk_arena_destroy(plugin, arena);
    return status;
}

static void put_ids(wk_reply *reply, const char *key, const file_table *files)
{
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < files->count; i++) {
        wk_put_string(reply, NULL, files->files[i]->document.source.id);
    }
    wk_put_end(reply);
}

static wk_status run_ids(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const assets_instance *self = plugin->instance;
    wk_put_list(reply, "packs");
    for (uint32_t i = 1; i < self->library->packs.count; i++) {
        wk_put_string(reply, NULL, WK_ITEMS(pack *, self->library->packs)[i]->location);
    }
    wk_put_end(reply);
    wk_put_object(reply, "ids");
    for (uint32_t i = 0; i < self->table_count; i++) {
        if (self->tables[i].file_table) {
            put_ids(reply, self->tables[i].entry->name, self->tables[i].file_table);
        }
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_role_files(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "pack ids", .run = run_ids, .read_only = true,
                   .help = "Lists the packs, and the id of every asset by kind.");
    WK_ADD_COMMAND(plugin, .name = "pack read", .run = run_read, .read_only = true,
                   .config = WK_LAYOUT(read_arguments, read_argument_fields),
                   .help = "Gives the text of a role file, and its checksum.");
    WK_ADD_COMMAND(plugin, .name = "pack write", .run = run_write, .read_only = true, .raw = true,
                   .help = "Replaces some bytes of a role file, if the result passes `check`.");
}
