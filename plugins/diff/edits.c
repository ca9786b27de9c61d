/* What differs in the files as they are written, and what follows from that for a role. */
#include "diff.h"

#include <strings.h>
#include <support/fnv.h>
#include <support/json.h>
#include <wildkin/assets/reader.h>

#define ROLE_KIND "Role"

/* An asset that is no role. Those of different kinds that share an id are chained. */
typedef struct asset {
    const wk_json *root; /* on the new side, if it is there */
    bool is_edited;
    bool is_reached; /* by a role that is compared */
    struct asset *namesake;
} asset;

typedef struct file_pair {
    comparison *job;
    const char *kind;
    const char *id;
    bool is_checked;
} file_pair;

static uint64_t key_of_id(const char *id)
{
    return fnv64_folded(FNV64_BASIS, id);
}

static uint64_t key_of_spot(int side, const char *file, uint32_t line, uint32_t column)
{
    const uint32_t numbers[] = {(uint32_t)side, line, column};
    return fnv64(key_of_id(file), numbers, sizeof numbers);
}

static void claim_spots(comparison *job, int side, const wk_json *value, change *edit)
{
    map_set(&job->edit_by_spot, key_of_spot(side, value->source->path, value->line, value->column),
            edit);
    for (const wk_json *child = value->child; child; child = child->next) {
        claim_spots(job, side, child, edit);
    }
}

static void note_edit(void *context, const char *path, const wk_json *old, const wk_json *new)
{
    const file_pair *files = context;
    comparison *job = files->job;
    change *edit = arena_alloc(job->plugin->arena, sizeof *edit);
    *edit = describe_change(job->plugin->arena, path, old, new);
    edit->kind = files->kind;
    edit->id = files->id;
    edit->is_checked = files->is_checked;
    pointers_push(&job->edits, edit);
    if (old) {
        claim_spots(job, OLD, old, edit);
    }
    if (new) {
        claim_spots(job, NEW, new, edit);
    }
}

static bool is_checked(const diff_plugin *self, const wk_json *root)
{
    const wk_pack_file *file = root ? wk_pack_file_of(self->workspace, root->source) : NULL;
    return file && file->checked;
}

static void compare_files(comparison *job, diff_plugin *const *sides, const char *kind,
                          const wk_json *old, const wk_json *new)
{
    if (!old && !new) {
        return;
    }
    const char *id = (new ? new : old)->source->id;
    bool differs = !old || !new || json_digest(old) != json_digest(new);
    if (differs) {
        file_pair files = {job, kind, arena_string(job->plugin->arena, id),
                           is_checked(sides[OLD], old) || is_checked(sides[NEW], new)};
        compare_values(old, new, note_edit, &files);
    }
    if (strcmp(kind, ROLE_KIND) != 0) {
        asset *added = arena_alloc(job->plugin->arena, sizeof *added);
        *added = (asset){new, differs, .namesake = map_get(&job->assets, key_of_id(id))};
        map_set(&job->assets, key_of_id(id), added);
        job->edits_fallback |= differs && strncasecmp(id, "Default_", strlen("Default_")) == 0;
    }
}

void find_edits(comparison *job)
{
    diff_plugin *sides[SIDES] = {instance_in(job, job->guests[OLD]),
                                 instance_in(job, job->guests[NEW])};
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(sides[NEW]->plugin, "asset kind", i)) != NULL; i++) {
        const wk_entry *old_kind = wk_find_asset_kind(sides[OLD]->plugin, kind->name);
        const char *name = arena_string(job->plugin->arena, kind->name);
        const char *id = NULL;
        for (uint32_t j = 0; (id = wk_asset_id_at(sides[NEW]->assets, kind, j)) != NULL; j++) {
            compare_files(job, sides, name, wk_asset_file(sides[OLD]->assets, old_kind, id),
                          wk_asset_file(sides[NEW]->assets, kind, id));
        }
        for (uint32_t j = 0; (id = wk_asset_id_at(sides[OLD]->assets, old_kind, j)) != NULL; j++) {
            if (!wk_asset_file(sides[NEW]->assets, kind, id)) {
                compare_files(job, sides, name, wk_asset_file(sides[OLD]->assets, old_kind, id),
                              NULL);
            }
        }
    }
}

/* Files may name each other in a chain of any length, so those still to be read wait in a list. */
static bool follow_names(comparison *job, const wk_json *value, wk_map *met, wk_list *waiting)
{
    bool found = false;
    asset *named =
        value->type == WK_JSON_STRING ? map_get(&job->assets, key_of_id(value->string)) : NULL;
    for (; named && !map_get(met, (uintptr_t)named); named = named->namesake) {
        map_set(met, (uintptr_t)named, named);
        named->is_reached = true;
        found |= named->is_edited;
        if (named->root) {
            pointers_push(waiting, named->root);
        }
    }
    for (const wk_json *child = value->child; child; child = child->next) {
        found |= follow_names(job, child, met, waiting);
    }
    return found;
}

bool leads_to_edit(comparison *job, const wk_json *value)
{
    wk_map met = {0};
    wk_list waiting = {0};
    bool found = job->edits_fallback;
    pointers_push(&waiting, value);
    for (uint32_t i = 0; i < waiting.count; i++) {
        found |= follow_names(job, pointer_at(&waiting, i), &met, &waiting);
    }
    map_free(&met);
    list_free(&waiting);
    return found;
}

bool is_asset_edit(const comparison *job, const change *edit)
{
    const asset *edited = map_get(&job->assets, key_of_id(edit->id));
    return strcmp(edit->kind, ROLE_KIND) != 0 && (edit->is_checked || edited->is_reached);
}

static bool is_made_from(const role_diff *role, const change *edit)
{
    for (uint32_t i = 0; strcmp(edit->kind, ROLE_KIND) == 0 && i < role->files.count; i++) {
        if (strcasecmp(pointer_at(&role->files, i), edit->id) == 0) {
            return true;
        }
    }
    return false;
}

/* The line on which the value stands, such as its expression; "" if it is not there. */
static const char *line_at(const comparison *job, const role_diff *role, const spot *at, int side)
{
    const diff_plugin *self = instance_in(job, job->guests[side]);
    const wk_json *root = wk_role_file(self->outlines, at->id);
    const wk_pack_file *file = root ? wk_pack_file_of(self->workspace, root->source) : NULL;
    const char *text = file ? file->text : NULL;
    for (uint32_t line = 1; text && line < at->line; line++) {
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    }
    return text ? arena_format(role->arena, "%.*s", (int)strcspn(text, "\n"), text) : "";
}

static bool sets_parameter_in(const change *edit, const char *line)
{
    const char *path = strcasestr(edit->path, "Modify.");
    path = path ? path : strcasestr(edit->path, "Parameters.");
    char name[128] = "";
    if (path) {
        path = strchr(path, '.') + 1;
        strncat(name, path, strcspn(path, ".") < sizeof name ? strcspn(path, ".") : 0);
    }
    return *name && strcasestr(line, name);
}

/* A value that stands in no edit was computed, switched on or off, or came with another reference.
 */
static const change *indirect_cause(const comparison *job, const role_diff *role,
                                    const wk_list *candidates, const change *value)
{
    if (candidates->count == 1) {
        return pointer_at(candidates, 0);
    }
    const char *line = line_at(job, role, spot_of(value), value->spots[NEW].id ? NEW : OLD);
    for (uint32_t i = 0; i < candidates->count; i++) {
        if (sets_parameter_in(pointer_at(candidates, i), line)) {
            return pointer_at(candidates, i);
        }
    }
    return value;
}

void find_causes(const comparison *job, role_diff *role)
{
    wk_list candidates = {0};
    for (uint32_t i = 0; i < job->edits.count; i++) {
        if (is_made_from(role, pointer_at(&job->edits, i))) {
            pointers_push(&candidates, pointer_at(&job->edits, i));
        }
    }
    for (uint32_t i = 0; i < role->values.count; i++) {
        change *value = &WK_ITEMS(change, role->values)[i];
        for (int side = NEW; side >= OLD && !value->cause; side--) {
            const spot *at = &value->spots[side];
            value->cause = at->id ? map_get(&job->edit_by_spot,
                                            key_of_spot(side, at->file, at->line, at->column))
                                  : NULL;
        }
        value->cause = value->cause ? value->cause : indirect_cause(job, role, &candidates, value);
    }
    list_free(&candidates);
}
