/* The service "workspace": see <wildkin/assets/workspace.h>. */
#include "check/check.h"
#include "editing/editing.h"
#include "patches/patches.h"
#include "text.h"

typedef struct filed {
    asset_table *from; /* NULL for a manifest */
    pack_file *file;
} filed;

static assets_instance *instance_behind(wk_workspace *service)
{
    return (assets_instance *)(void *)((char *)service - offsetof(assets_instance, workspace));
}

static wk_status add_settings(wk_workspace *service, const char *location, wk_list *settings)
{
    return add_check_settings(instance_behind(service)->plugin, location, settings);
}

static const char *pack_at(wk_workspace *service, uint32_t index)
{
    const wk_list *packs = &instance_behind(service)->library->packs;
    return index < packs->count ? WK_ITEMS(pack *, *packs)[index]->location : NULL;
}

static const char *path_of(const assets_instance *self, const pack_file *file)
{
    const pack *owner = file->pack;
    const char *inner = file->document.source.path;
    return *inner ? wk_format(self->plugin, self->plugin->arena, "%s/%s%s", owner->location,
                              owner->root, inner)
                  : owner->location;
}

/* What is left of the path from the pack's root on; NULL if it lies elsewhere. */
static const char *path_within(const pack *owner, const char *path)
{
    size_t length = strlen(owner->location);
    bool inside = strncmp(path, owner->location, length) == 0 && path[length] == '/';
    return inside ? after_prefix(path + length + 1, owner->root) : NULL;
}

static bool is_at(const pack_file *file, const char *path)
{
    const char *inner = file->pack ? path_within(file->pack, path) : NULL;
    return inner && strcmp(inner, file->document.source.path) == 0;
}

static const char *id_in(const assets_instance *self, const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    size_t length = strlen(name) - (has_suffix(name, ".json") ? strlen(".json") : 0);
    return copy_text(self->plugin, self->plugin->arena, name, length);
}

static filed find_by_path(assets_instance *self, const char *path)
{
    const char *id = id_in(self, path);
    for (asset_table *from = self->tables; from < self->tables + self->table_count; from++) {
        int64_t index = from->file_table ? find_file_index(from->file_table, id) : -1;
        pack_file *file = index < 0 ? NULL : from->file_table->files[index];
        for (; file; file = file->replaced) {
            if (is_at(file, path)) {
                return (filed){from, file};
            }
        }
    }
    for (uint32_t i = 0; i < self->library->packs.count; i++) {
        pack_file *manifest = &WK_ITEMS(pack *, self->library->packs)[i]->manifest;
        if (is_at(manifest, path)) {
            return (filed){NULL, manifest};
        }
    }
    return (filed){0};
}

static const wk_pack_file *file_at(wk_workspace *service, const char *path)
{
    assets_instance *self = instance_behind(service);
    filed found = find_by_path(self, path);
    if (!found.from) {
        return NULL;
    }
    wk_pack_file *told = wk_alloc(self->plugin, self->plugin->arena, sizeof *told);
    parsed_root(&self->service, found.file);
    told->root = found.file->document.root;
    told->path = path_of(self, found.file);
    told->pack = found.file->pack->location;
    told->kind = found.from->entry;
    told->text = found.file->document.text ? found.file->document.text : "";
    told->checked = is_checked(found.file) || checked_patch_of(found.file);
    return told;
}

static const wk_pack_file *file_of_source(wk_workspace *service, const wk_source *source)
{
    assets_instance *self = instance_behind(service);
    const pack_file *file = file_of(self->plugin, self->library, source);
    return file ? file_at(service, path_of(self, file)) : NULL;
}

static pack_file *add_unsaved_file(assets_instance *self, const char *path)
{
    for (uint32_t i = self->library->packs.count; i-- > 0;) {
        const pack *owner = WK_ITEMS(pack *, self->library->packs)[i];
        const char *inner = path_within(owner, path);
        if (inner && has_suffix(inner, ".json")) {
            return add_empty_file(self->plugin, self->library, owner, inner);
        }
    }
    return NULL;
}

static bool set_draft(wk_workspace *service, const char *path, const char *text)
{
    assets_instance *self = instance_behind(service);
    wk_plugin *plugin = self->plugin;
    filed found = find_by_path(self, path);
    pack_file *file = found.file ? found.file : add_unsaved_file(self, path);
    if (!file || (found.file && !found.from)) {
        return false;
    }
    /* This instance may still point into the last draft. */
    wk_arena *former = wk_map_get(plugin, &self->library->drafts, (uintptr_t)file);
    if (former) {
        *(wk_arena **)wk_list_push(plugin, &self->old_drafts, sizeof former) = former;
    }
    wk_arena *arena = wk_arena_create(plugin);
    wk_map_set(plugin, &self->library->drafts, (uintptr_t)file, arena);
    size_t size = strlen(text);
    file->document =
        (document){file->document.source, copy_text(plugin, arena, text, size), .size = size};
    if (size > MAX_FILE_BYTES) {
        refuse_document(plugin, arena, &file->document, "limit", "the file is too large");
    }
    patch_again(plugin, self->library, arena, file);
    return true;
}

static wk_location location_of(const assets_instance *self, problem_place place)
{
    return (wk_location){place.file ? path_of(self, place.file) : "", place.line, place.column};
}

static void visit_finding(const assets_instance *self, const finding *each, wk_diagnostic_fn *visit,
                          void *context)
{
    const problem *about = &each->problem;
    wk_location *trail =
        wk_alloc(self->plugin, self->plugin->arena, (about->trail_length + 1) * sizeof *trail);
    for (uint32_t i = 0; i < about->trail_length; i++) {
        trail[i] = location_of(self, about->trail[i]);
    }
    visit(context, &(wk_diagnostic){sizeof(wk_diagnostic), about->level, about->code,
                                    message_of(self->plugin, each), location_of(self, about->place),
                                    trail, about->trail_length});
}

static bool check(wk_workspace *service, const char *path, wk_diagnostic_fn *visit, void *context)
{
    assets_instance *self = instance_behind(service);
    filed chosen = path ? find_by_path(self, path) : (filed){0};
    self->service.checking = self->settings.checked.count > 0;
    findings found =
        path ? check_one_file(self, chosen.from, chosen.file) : check_packs(self, false);
    silence_findings(&found, &self->check_settings.silenced);
    for (uint32_t i = 0; i < found.all.count; i++) {
        visit_finding(self, finding_at(&found, i), visit, context);
    }
    bool sound = true;
    for (uint32_t i = 0; i < found.roles.count; i++) {
        sound &= WK_ITEMS(role_verdict, found.roles)[i].ok;
    }
    free_findings(&found);
    return sound;
}

static const char *unusable(wk_workspace *service)
{
    const assets_instance *self = instance_behind(service);
    for (uint32_t i = 0; i < self->problems.all.count; i++) {
        const problem *each = WK_ITEMS(problem *, self->problems.all)[i];
        if (each->level == WK_ERROR && each->place.file && each->place.line == 0) {
            return wk_format(self->plugin, self->plugin->arena, "%s: %s",
                             each->place.file->pack->given, each->message);
        }
    }
    return NULL;
}

static bool is_silenced(wk_workspace *service, const char *code)
{
    const assets_instance *self = instance_behind(service);
    return is_among_codes(self->plugin, &self->check_settings.silenced, code);
}

static problem_place place_of(assets_instance *self, wk_location where)
{
    pack_file *file = find_by_path(self, where.path).file;
    if (file) {
        parsed_root(&self->service, file);
    }
    return (problem_place){file, where.line, where.column};
}

static finding finding_of(assets_instance *self, const wk_diagnostic *told)
{
    problem_place *trail =
        wk_alloc(self->plugin, self->plugin->arena, (told->trail_length + 1) * sizeof *trail);
    for (uint32_t i = 0; i < told->trail_length; i++) {
        trail[i] = place_of(self, told->trail[i]);
    }
    return (finding){{.level = told->level,
                      .code = told->code,
                      .message = told->message,
                      .place = place_of(self, told->where),
                      .trail = trail,
                      .trail_length = told->trail_length},
                     .count = 1};
}

static void print(wk_workspace *service, const wk_diagnostic *told, const char *format, bool colour)
{
    assets_instance *self = instance_behind(service);
    finding one = finding_of(self, told);
    if (strcmp(format, "github") == 0) {
        put_annotation(self->plugin, &one);
    } else {
        print_finding_as_text(self->plugin, &one, colour);
    }
}

static void put(wk_workspace *service, const wk_diagnostic *told, wk_reply *reply)
{
    assets_instance *self = instance_behind(service);
    finding one = finding_of(self, told);
    put_finding_keys(self->plugin, reply, &one);
}

void add_workspace(wk_plugin *plugin)
{
    static const wk_workspace_table table = {add_settings, pack_at, file_of_source, file_at,
                                             set_draft,    check,   is_silenced,    print,
                                             put,          unusable};
    assets_instance *self = plugin->instance;
    self->workspace.table = &table;
    wk_offer(plugin, "workspace", 1, &self->workspace);
}

void free_old_drafts(assets_instance *self)
{
    for (uint32_t i = 0; i < self->old_drafts.count; i++) {
        wk_arena_destroy(self->plugin, WK_ITEMS(wk_arena *, self->old_drafts)[i]);
    }
    wk_list_free(self->plugin, &self->old_drafts);
}
