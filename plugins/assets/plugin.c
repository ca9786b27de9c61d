/* The `assets` plugin: its settings, its service, and loading and reloading packs. */
#include "check/check.h"
#include "declared_types.h"
#include "editing/editing.h"
#include "expression/expression.h"
#include "instance.h"
#include "packs/mods.h"
#include "patches/patches.h"
#include "reader/reader.h"
#include "reading.h"
#include "text.h"
#include "tools/tools.h"

#include <stdlib.h>
#include <wildkin/command.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/settings.h>

static const wk_json *parse_bytes(wk_assets *service, wk_arena *arena, const char *bytes,
                                  size_t size)
{
    wk_plugin *plugin = ((assets_instance *)service)->plugin;
    document *file = wk_alloc(plugin, arena, sizeof *file);
    *file = (document){{"", "", ""}, copy_text(plugin, arena, bytes, size), .size = size};
    parse_document(plugin, arena, file);
    return file->root;
}

static const wk_assets_table table = {
    .parse = parse_bytes,
    .get = get_asset,
    .file = get_asset_file,
    .id_at = get_asset_id,
    .begin = begin_reading,
    .read_fields = read_fields,
    .read_field = read_field,
    .check_keys = check_keys,
    .read_type = read_type,
    .read_config = read_config,
    .member = json_member,
    .resolve = compute_value,
    .open_scope = open_scope,
    .problem = report_problem,
    .compile = compile_expression,
    .evaluate = evaluate_expression,
    .game_problem = report_game_problem,
    .depend_on = depend_on,
    .check_name = check_client_name,
    .declared_type = is_declared_type,
};

static const wk_field setting_fields[] = {
    WK_TEXT(assets_settings, packs, "pack", .list = true, .path = true,
            .help = "A pack to load (a folder, .zip or .jar), or a folder of them. Later ones "
                    "override earlier ones."),
    WK_TEXT(assets_settings, game, "game", .path = true,
            .help = "The folder in which the game is installed. Its Assets.zip loads first."),
    WK_TEXT(assets_settings, checked, "check", .list = true, .path = true,
            .help = "Set by `wildkin check`: a pack whose problems are collected, not logged."),
};
static const wk_layout settings_layout = WK_LAYOUT(assets_settings, setting_fields);

static wk_status reload_packs(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    assets_instance *self = plugin->instance;
    forget_review(self);
    self->is_reloading = true;
    wk_request_refresh(plugin);
    return WK_OK;
}

/* As little as will do, so that a build or a save beside the pack causes no reload. */
static const char *path_to_watch(wk_plugin *plugin, const char *location)
{
    static const char *const candidates[] = {"/Server", "/" SOURCE_TREE_ROOT "Server"};
    for (size_t i = 0; i < WK_COUNT(candidates); i++) {
        const char *folder = wk_format(plugin, plugin->arena, "%s%s", location, candidates[i]);
        if (is_folder(folder)) {
            return folder;
        }
    }
    return location;
}

static void add_watches(wk_plugin *plugin, const wk_list *packs)
{
    wk_map watched = {0};
    for (uint32_t i = 0; i < packs->count; i++) {
        const char *location = wk_spelling(plugin, WK_ITEMS(wk_text, *packs)[i]);
        const char *folder = path_to_watch(plugin, location);
        if (!wk_map_get(plugin, &watched, hash_word(0, folder))) {
            wk_map_set(plugin, &watched, hash_word(0, folder), plugin);
            WK_ADD_WATCH(plugin, .name = folder, .help = "Reloads an edited pack.",
                         .command = "pack reload");
        }
    }
    wk_map_free(plugin, &watched);
}

static void each_file_read(wk_plugin *plugin, const char *name, wk_file_fn *visit, void *context)
{
    const wk_list *packs = &((const assets_instance *)plugin->instance)->library->packs;
    for (uint32_t i = 0; i < packs->count; i++) {
        const pack *each = WK_ITEMS(pack *, *packs)[i];
        const pack_file *file = strcmp(each->given, name) == 0 ? each->last_read : NULL;
        for (; file; file = file->read_before) {
            const file_contents *read = &file->as_read;
            visit(context, file->document.source.path, read->bytes ? read->bytes : "",
                  read->bytes ? read->size : 0);
        }
    }
}

static void add_inputs(wk_plugin *plugin, const wk_list *packs)
{
    for (uint32_t i = 0; i < packs->count; i++) {
        const char *location = wk_spelling(plugin, WK_ITEMS(wk_text, *packs)[i]);
        WK_ADD_INPUT(plugin, .name = location, .help = "A pack.", .each_file = each_file_read);
    }
}

static wk_status put_game_first(assets_instance *self)
{
    wk_plugin *plugin = self->plugin;
    const char *folder = wk_spelling(plugin, self->settings.game);
    if (!*folder) {
        return WK_OK;
    }
    const char *found = find_game_pack(plugin, plugin->arena, folder);
    if (!found) {
        wk_fail(plugin, "there is no Assets.zip in or under %s", folder);
        return wk_blame_setting(plugin, "assets", "game", folder);
    }
    wk_list *packs = &self->settings.packs;
    wk_text *all = wk_alloc(plugin, plugin->arena, (packs->count + 1) * sizeof *all);
    all[0] = wk_intern_text(plugin, found);
    for (uint32_t i = 0; i < packs->count; i++) {
        all[i + 1] = WK_ITEMS(wk_text, *packs)[i];
    }
    *packs = (wk_list){.items = all, .count = packs->count + 1};
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    assets_instance *self = plugin->instance;
    self->service.table = &table;
    self->plugin = plugin;
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&self->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);

    if (wk_read_settings(plugin, "assets", &settings_layout, &self->settings) != WK_OK ||
        put_game_first(self) != WK_OK || add_check_tool(plugin) != WK_OK) {
        return WK_FAILED;
    }
    self->service.checking = self->settings.checked.count > 0;
    add_watches(plugin, &self->settings.packs);
    add_inputs(plugin, &self->settings.packs);
    WK_ADD_COMMAND(plugin, .name = "pack reload", .run = reload_packs,
                   .help = "Reads the packs again. A broken edit is refused, and changes nothing.");
    add_read_ahead(plugin);
    add_review(plugin);
    add_role_files(plugin);
    add_workspace(plugin);
    add_type_files(plugin);
    add_codes_tool(plugin);
    add_types_tool(plugin);
    add_elements_tool(plugin);
    add_schema_tool(plugin);
    return wk_offer(plugin, "assets", 1, &self->service);
}

static bool had_sound_patch(const library *lib, const wk_source *source)
{
    bool found = false;
    for (uint32_t i = 0; i < lib->patches.count; i++) {
        const document *each = &WK_ITEMS(patch *, lib->patches)[i]->file.document;
        found |= each->root->type == WK_JSON_OBJECT && strcmp(each->source.path, source->path) == 0;
    }
    return found;
}

static wk_status refuse_unparsed(wk_plugin *plugin, const wk_json *root)
{
    return wk_fail(plugin, "%s:%u:%u: %s", root->source->path, root->line, root->column,
                   root->string);
}

/* A file that was in use and no longer parses would quietly turn into its kind's fallback. */
static wk_status refuse_broken_edits(assets_instance *self, const library *before)
{
    for (const file_table *old = before->file_tables; old; old = old->next) {
        const file_table *fresh = find_file_table(self->library, old->folder);
        for (uint32_t i = 0; fresh && i < old->count; i++) {
            const document *used = &old->files[i]->document;
            bool worked = used->root && used->root->type == WK_JSON_OBJECT;
            int64_t index = worked ? find_file_index(fresh, used->source.id) : -1;
            const wk_json *root =
                index < 0 ? NULL : parsed_root(&self->service, fresh->files[index]);
            if (root && root->type != WK_JSON_OBJECT) {
                return refuse_unparsed(self->plugin, root);
            }
        }
    }
    for (uint32_t i = 0; i < self->library->patches.count; i++) {
        const wk_json *root = WK_ITEMS(patch *, self->library->patches)[i]->file.document.root;
        if (root->type != WK_JSON_OBJECT && had_sound_patch(before, root->source)) {
            return refuse_unparsed(self->plugin, root);
        }
    }
    return WK_OK;
}

static void report_on_packs(assets_instance *self)
{
    const library *lib = self->library;
    report_diagnostics(&self->service, lib->diagnostics);
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        report_diagnostics(&self->service,
                           WK_ITEMS(pack *, lib->packs)[i]->manifest.document.diagnostics);
    }
    for (uint32_t i = 0; i < lib->patches.count; i++) {
        report_diagnostics(&self->service,
                           WK_ITEMS(patch *, lib->patches)[i]->file.document.diagnostics);
    }
}

static wk_status ready(wk_plugin *plugin)
{
    assets_instance *self = plugin->instance;
    const assets_instance *previous = plugin->previous;
    library *before = previous ? previous->library : NULL;
    bool shared = before && plugin->change != WK_CHANGE_REFRESH &&
                  before->mods_key == key_of_mod_packs(plugin);
    library *known = shared ? before : library_read_ahead(self);
    self->library = known ? known : create_library(plugin);
    self->library->users += known != NULL;
    self->revision = previous ? previous->revision + 1 : 0;
    if (shared) {
        inherit_refusal(self, previous);
    }

    loading load = begin_loading(plugin, self->library);
    wk_status status = known ? WK_OK : find_packs(self, &load);
    status = status == WK_OK ? require_dependencies(plugin, self->library) : status;
    if (status == WK_OK) {
        self->service.has_game = self->library->has_game;
        fill_asset_tables(&self->service, &load);
        apply_patches(&load);
        note_misplaced_files(&load);
        report_on_packs(self);
        read_type_files(&self->service);
        index_client_names(self, &load);
    }
    if (load.overflowed && !self->service.checking) {
        status = wk_fail(plugin, "the packs are too large to load");
    }
    end_loading(&load);
    /* A tool that has reset its guest wants to play in it, until it asks for a check. */
    self->service.checking &= plugin->change != WK_CHANGE_RESTORE;
    bool may_refuse = before && !shared && plugin->change != WK_CHANGE_REMOVAL;
    return status == WK_OK && may_refuse ? refuse_broken_edits(self, before) : status;
}

static void stop(wk_plugin *plugin)
{
    assets_instance *self = plugin->instance;
    if (!self->plugin) {
        return;
    }
    forget_review(self);
    drop_read_ahead(self);
    free(self->refusal);
    free_asset_tables(&self->service);
    wk_map_free(plugin, &self->declared_types);
    wk_list_free(plugin, &self->dependencies);
    wk_list_free(plugin, &self->unknown_uses);
    wk_map_free(plugin, &self->used_names);
    wk_map_free(plugin, &self->client_names);
    wk_list_free(plugin, &self->problems.all);
    wk_map_free(plugin, &self->problems.by_key);
    free_old_drafts(self);
    release_library(plugin, self->library);
    pthread_mutex_destroy(&self->lock);
}

WK_PLUGIN(.name = "assets", .version = WILDKIN_VERSION, .instance_size = sizeof(assets_instance),
          .start = start, .ready = ready, .stop = stop);
