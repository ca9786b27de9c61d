/* Reading and writing role files for an editor. A file is named by its id, never by a path, so
 * only what a loaded pack already holds can be reached. */
#include "editing/editing.h"
#include "tools/listing.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <support/containers.h>
#include <support/fnv.h>
#include <support/text.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wildkin/command.h>

enum { LONGEST_NEW_ID = 200 };

typedef struct role_text {
    const pack_file *file;
    const char *path; /* with links resolved; NULL when it may not be written */
    const char *text;
    const char *checksum; /* NULL when it has been deleted since the last reload */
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

static const char *resolve_inside(wk_plugin *plugin, wk_arena *arena, const pack *owner,
                                  const char *path)
{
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
    if (strlen(contents.bytes) != contents.size || !is_utf8(contents.bytes)) {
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
    *role = (role_text){.file = file, .text = file->document.text ? file->document.text : ""};
    const pack *owner = file->pack;
    const char *path = wk_format(plugin, arena, "%s/%s%s", owner->location, owner->root,
                                 file->document.source.path);
    if (is_editable(self, owner) && access(path, F_OK) != 0 && errno == ENOENT) {
        return WK_OK;
    }
    role->path = is_editable(self, owner) ? resolve_inside(plugin, arena, owner, path) : NULL;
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
        wk_put_bool(reply, "writable", role.path || !role.checksum);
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

static bool append_range(buffer *to, const char *text, size_t length, double from, double end)
{
    bool inside = from >= 0 && from <= end && end <= (double)length;
    if (inside) {
        buffer_append(to, text + (size_t)from, (size_t)end - (size_t)from);
    }
    return inside;
}

/* Each piece is new text, or a range of the old one's bytes. */
static bool append_pieces(buffer *to, const char *old, const cJSON *pieces)
{
    size_t length = strlen(old);
    for (const cJSON *piece = pieces->child; piece && to->length <= MAX_FILE_BYTES;
         piece = piece->next) {
        if (cJSON_IsString(piece)) {
            buffer_add(to, piece->valuestring);
        } else if (!append_range(to, old, length,
                                 cJSON_GetNumberValue(cJSON_GetArrayItem(piece, 0)),
                                 cJSON_GetNumberValue(cJSON_GetArrayItem(piece, 1)))) {
            return false;
        }
    }
    return true;
}

static bool append_splice(buffer *to, const char *old, const cJSON *edit)
{
    size_t length = strlen(old);
    double from = cJSON_GetNumberValue(cJSON_GetObjectItem(edit, "from"));
    double end = cJSON_GetNumberValue(cJSON_GetObjectItem(edit, "to"));
    bool inside = from <= end && append_range(to, old, length, 0, from);
    buffer_add(to, text_in(edit, "text"));
    return inside && append_range(to, old, length, end, (double)length);
}

static bool names_text(const cJSON *edit)
{
    return cJSON_IsArray(cJSON_GetObjectItem(edit, "pieces")) || text_in(edit, "text");
}

/* The text that an edit makes of `base`; or NULL, with the reason. */
static const char *edited_text(wk_plugin *plugin, wk_arena *arena, const role_text *base,
                               const cJSON *edit)
{
    const char *name = base->file ? base->file->document.source.path : "the file";
    const char *checksum = text_in(edit, "checksum");
    if (base->file && (!checksum || !base->checksum || strcmp(base->checksum, checksum) != 0)) {
        wk_fail(plugin, "%s has changed since it was read", name);
        return NULL;
    }
    const cJSON *pieces = cJSON_GetObjectItem(edit, "pieces");
    buffer text = {0};
    bool fits = (cJSON_IsArray(pieces) ? append_pieces(&text, base->text, pieces)
                                       : append_splice(&text, base->text, edit)) &&
                text.length <= MAX_FILE_BYTES;
    const char *kept = fits ? wk_format(plugin, arena, "%s", buffer_text(&text)) : NULL;
    buffer_free(&text);
    if (!kept) {
        wk_fail(plugin, "the edit lies outside %s, or makes it too large", name);
    }
    return kept;
}

static void put_outcome(wk_plugin *plugin, wk_arena *arena, const char *file, const char *text,
                        wk_reply *reply)
{
    wk_put_string(reply, "file", file);
    wk_put_string(reply, "checksum", checksum_of(plugin, arena, text));
}

static wk_status apply_edit(assets_instance *self, wk_arena *arena, const cJSON *edit,
                            wk_reply *reply)
{
    wk_plugin *plugin = self->plugin;
    const char *id = text_in(edit, "role");
    role_text role;
    if (!id || !text_in(edit, "checksum") || !names_text(edit)) {
        return wk_fail(plugin, "pack write takes a JSON object: role, checksum, and pieces");
    }
    if (read_role(self, arena, id, &role) != WK_OK) {
        return WK_FAILED;
    }
    const char *name = role.file->document.source.path;
    if (!role.path) {
        return wk_fail(plugin, "%s is not inside a pack folder, so it cannot be written", name);
    }
    draft edited = {id, edited_text(plugin, arena, &role, edit)};
    if (!edited.text || review_draft(self, &edited) != WK_OK) {
        return WK_FAILED;
    }
    /* A check takes long enough for another editor to have saved meanwhile. */
    if (read_role(self, arena, id, &role) != WK_OK || !edited_text(plugin, arena, &role, edit)) {
        return WK_FAILED;
    }
    put_outcome(plugin, arena, name, edited.text, reply);
    return replace_file(plugin, arena, role.path, edited.text);
}

/* Letters of any script, but nothing that means something in a path. */
static bool is_file_name(const char *id)
{
    size_t length = 0;
    while (!isascii(id[length]) || isalnum(id[length]) || id[length] == '_' || id[length] == '-') {
        length++;
    }
    return length > 0 && length <= LONGEST_NEW_ID && !id[length];
}

/* The folder pack of this name, if a new file in it would count. Otherwise NULL, with the reason.
 */
static const pack *pack_for_new_file(assets_instance *self, const char *name, const role_text *old)
{
    const wk_list *packs = &self->library->packs;
    for (uint32_t i = packs->count; i-- > 0;) {
        const pack *each = WK_ITEMS(pack *, *packs)[i];
        bool is_named = is_editable(self, each) && strcmp(each->name, name) == 0;
        if (old->checksum && old->file->pack == each) {
            wk_fail(self->plugin, "the pack %s has %s%s", each->name,
                    old->file->document.source.path,
                    is_named ? " already" : ", which would hide it");
            return NULL;
        }
        if (is_named) {
            return each;
        }
    }
    wk_fail(self->plugin, "no pack folder is named \"%.200s\"", name);
    return NULL;
}

/* The check reads the disk, so the file must be there first. Until the draft has passed, it holds
 * what it will override, which changes nothing. */
static wk_status create_checked(assets_instance *self, wk_arena *arena, const char *path,
                                const draft *fresh, const char *overridden)
{
    wk_plugin *plugin = self->plugin;
    struct stat status;
    if (lstat(path, &status) == 0) {
        return wk_fail(plugin, "%s is there already; `pack reload` takes it in", path);
    }
    if (replace_file(plugin, arena, path, overridden ? overridden : fresh->text) != WK_OK) {
        return WK_FAILED;
    }
    if (review_draft(self, fresh) != WK_OK ||
        (overridden && replace_file(plugin, arena, path, fresh->text) != WK_OK)) {
        unlink(path);
        return WK_FAILED;
    }
    return WK_OK;
}

/* Makes the folders that lead to a pack's file, and gives its path; or NULL, with the reason. */
static const char *make_way(wk_plugin *plugin, wk_arena *arena, const pack *owner, const char *name)
{
    char *path = wk_format(plugin, arena, "%s/%s%s", owner->location, owner->root, name);
    for (char *slash = path + strlen(owner->location); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool usable = (mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST);
        if (!usable || !resolve_inside(plugin, arena, owner, path)) {
            wk_fail(plugin, "cannot write to %s: %s", path,
                    usable ? "it leads out of its pack" : strerror(errno));
            return NULL;
        }
        *slash = '/';
    }
    return path;
}

static wk_status apply_creation(assets_instance *self, wk_arena *arena, const cJSON *edit,
                                wk_reply *reply)
{
    wk_plugin *plugin = self->plugin;
    const char *id = text_in(edit, "role");
    const char *source = text_in(edit, "source");
    role_text base = {.text = ""};
    role_text old = {0};
    if (!id || !text_in(edit, "pack") || !cJSON_IsArray(cJSON_GetObjectItem(edit, "pieces"))) {
        return wk_fail(plugin, "pack create takes a JSON object: role, pack and pieces");
    }
    if (!is_file_name(id)) {
        return wk_fail(plugin, "a name has up to %d letters, digits, _ and -", LONGEST_NEW_ID);
    }
    if ((source && read_role(self, arena, source, &base) != WK_OK) ||
        (role_file_named(self, id) && read_role(self, arena, id, &old) != WK_OK)) {
        return WK_FAILED;
    }
    const pack *owner = pack_for_new_file(self, text_in(edit, "pack"), &old);
    draft fresh = {id, owner ? edited_text(plugin, arena, &base, edit) : NULL};
    const char *name = old.file ? old.file->document.source.path
                                : wk_format(plugin, arena, "Server/NPC/Roles/%s.json", id);
    const char *path = fresh.text ? make_way(plugin, arena, owner, name) : NULL;
    if (!path || create_checked(self, arena, path, &fresh, old.text) != WK_OK) {
        return WK_FAILED;
    }
    put_outcome(plugin, arena, name, fresh.text, reply);
    return WK_OK;
}

typedef wk_status edit_fn(assets_instance *self, wk_arena *arena, const cJSON *edit,
                          wk_reply *reply);

static wk_status run_edit(wk_plugin *plugin, const char *json, wk_reply *reply, edit_fn *apply)
{
    wk_arena *arena = wk_arena_create(plugin);
    cJSON *edit = cJSON_Parse(json);
    wk_status status = apply(plugin->instance, arena, edit, reply);
    cJSON_Delete(edit);
    wk_arena_destroy(plugin, arena);
    return status;
}

static wk_status run_write(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    return run_edit(plugin, arguments, reply, apply_edit);
}

static wk_status run_create(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    return run_edit(plugin, arguments, reply, apply_creation);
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
    wk_put_list(reply, "folders");
    for (uint32_t i = 0; i < self->library->packs.count; i++) {
        const pack *each = WK_ITEMS(pack *, self->library->packs)[i];
        if (is_editable(self, each)) {
            wk_put_string(reply, NULL, each->name);
        }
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
    WK_ADD_COMMAND(plugin, .name = "pack write", .run = run_write, .read_only = true,
                   .traits = WK_COMMAND_SLOW, .raw = true,
                   .help = "Replaces some bytes of a role file, if the result passes `check`.");
    WK_ADD_COMMAND(plugin, .name = "pack create", .run = run_create, .read_only = true,
                   .traits = WK_COMMAND_SLOW, .raw = true,
                   .help = "Makes a role file in a pack folder, if it passes `check`.");
}
