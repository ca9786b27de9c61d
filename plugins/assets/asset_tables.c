/* A table for each kind of asset, and finding files in them by id. */
#include "instance.h"
#include "text.h"

void fill_asset_tables(wk_assets *service, loading *load)
{
    assets_instance *self = instance_of(service);
    wk_plugin *plugin = self->plugin;
    uint32_t count = 0;
    while (wk_entry_at(plugin, "asset kind", count)) {
        count++;
    }
    self->tables = wk_alloc(plugin, plugin->arena, (count + 1) * sizeof(asset_table));
    self->table_count = count;
    for (uint32_t i = 0; i < count; i++) {
        asset_table *each = &self->tables[i];
        each->entry = wk_entry_at(plugin, "asset kind", i);
        each->kind = each->entry->descriptor;
        if (!each->kind->folder) {
            continue;
        }
        each->file_table = read_file_table(load, each->kind->folder);
        each->assets =
            wk_alloc(plugin, plugin->arena, (each->file_table->count + 1) * sizeof(asset));
        for (uint32_t j = 0; j < each->file_table->count; j++) {
            pack_file *file = each->assets[j].file = each->file_table->files[j];
            file->id = file->id ? file->id : wk_intern(plugin, file->document.source.id);
            wk_map_set(plugin, &each->by_name, file->id, &each->assets[j]);
        }
    }
}

void free_asset_tables(wk_assets *service)
{
    assets_instance *self = instance_of(service);
    for (uint32_t i = 0; i < self->table_count; i++) {
        wk_map_free(self->plugin, &self->tables[i].by_name);
    }
}

asset_table *table_of(wk_assets *service, const wk_entry *kind)
{
    const assets_instance *self = instance_of(service);
    return kind && kind->index < self->table_count ? &self->tables[kind->index] : NULL;
}

const wk_json *parsed_root(wk_assets *service, pack_file *file)
{
    assets_instance *self = instance_of(service);
    pthread_mutex_lock(&self->lock);
    parse_document(self->plugin, self->library->arena, &file->document);
    report_diagnostics(service, file->document.diagnostics);
    pthread_mutex_unlock(&self->lock);
    return file->patched ? file->patched : file->document.root;
}

const wk_json *get_asset_file(wk_assets *service, const wk_entry *kind, const char *id)
{
    const asset_table *from = table_of(service, kind);
    int64_t index = from && from->file_table && id ? find_file_index(from->file_table, id) : -1;
    if (index < 0) {
        return NULL;
    }
    note_use(service, from->file_table->files[index]);
    return parsed_root(service, from->file_table->files[index]);
}

const char *get_asset_id(wk_assets *service, const wk_entry *kind, uint32_t index)
{
    const asset_table *from = table_of(service, kind);
    bool present = from && from->file_table && index < from->file_table->count;
    return present ? from->file_table->files[index]->document.source.id : NULL;
}

static wk_suggestion nearest_id(assets_instance *self, asset_table *from, const char *id)
{
    wk_plugin *plugin = self->plugin;
    pthread_mutex_lock(&self->lock);
    library *lib = self->library;
    uint64_t key = hash_word((uintptr_t)from->file_table, id);
    wk_suggestion *near = wk_map_get(plugin, &lib->near_ids, key);
    if (!near) {
        near = wk_alloc(plugin, lib->arena, sizeof *near);
        near->written = copy_text(plugin, lib->arena, id, strlen(id));
        bool worth_it = from->file_table && from->searches++ < MAX_SUGGESTIONS;
        for (uint32_t i = 0; worth_it && i < from->file_table->count; i++) {
            wk_suggest(plugin, near, from->file_table->files[i]->document.source.id);
        }
        wk_map_set(plugin, &lib->near_ids, key, near);
    }
    pthread_mutex_unlock(&self->lock);
    return *near;
}

void report_missing_asset(wk_reader *reader, asset_table *from, const wk_json *id,
                          const char *instead)
{
    assets_instance *self = instance_of(reader->assets);
    wk_suggestion near = nearest_id(self, from, id->string);
    const char *message =
        wk_format(self->plugin, reader->arena, "no %s named \"%s\"%s", from->entry->name,
                  id->string, did_you_mean(self->plugin, reader->arena, &near));
    if (!instead) {
        wk_problem(reader, WK_ERROR, id, "missing-asset", "%s", message);
        return;
    }
    /* What the game's own files name, it has in some form. */
    const pack_file *file = file_of(self->plugin, self->library, id->source);
    bool certain = self->library->has_game && file && !file->pack->is_game;
    bool slip = near.best && near.distance <= LONGEST_SLIP;
    report(reader,
           (new_problem){WK_WARNING, certain ? WK_ERROR : WK_WARNING, id, "missing-asset",
                         wk_format(self->plugin, reader->arena, "%s (%s)", message, instead),
                         .once_in_pack = true,
                         .absent = {certain || slip ? NULL : from->entry->name, id->string}});
}
