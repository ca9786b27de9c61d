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
            each->assets[j].file = each->file_table->files[j];
            wk_name id = wk_intern(plugin, each->file_table->files[j]->document.source.id);
            wk_map_set(plugin, &each->by_name, id, &each->assets[j]);
        }
    }
}

void free_asset_tables(wk_assets *service)
{
    assets_instance *self = instance_of(service);
    for (uint32_t i = 0; i < self->table_count; i++) {
        wk_map_free(self->plugin, &self->tables[i].by_name);
        wk_map_free(self->plugin, &self->tables[i].missing);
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
    return file->document.root;
}

const wk_json *get_asset_file(wk_assets *service, const wk_entry *kind, const char *id)
{
    const asset_table *from = table_of(service, kind);
    int64_t index = from && from->file_table && id ? find_file_index(from->file_table, id) : -1;
    return index < 0 ? NULL : parsed_root(service, from->file_table->files[index]);
}

const char *get_asset_id(wk_assets *service, const wk_entry *kind, uint32_t index)
{
    const asset_table *from = table_of(service, kind);
    bool present = from && from->file_table && index < from->file_table->count;
    return present ? from->file_table->files[index]->document.source.id : NULL;
}

const char *missing_message(wk_assets *service, asset_table *from, const char *id)
{
    assets_instance *self = instance_of(service);
    wk_plugin *plugin = self->plugin;
    pthread_mutex_lock(&self->lock);
    char *message = wk_map_get(plugin, &from->missing, hash_word(0, id));
    if (!message) {
        wk_suggestion near = {.written = id};
        bool worth_it = from->file_table && from->missing.count < MAX_SUGGESTIONS;
        for (uint32_t i = 0; worth_it && i < from->file_table->count; i++) {
            wk_suggest(plugin, &near, from->file_table->files[i]->document.source.id);
        }
        message = wk_format(plugin, plugin->arena, "no %s named \"%s\"%s", from->entry->name, id,
                            did_you_mean(plugin, plugin->arena, &near));
        wk_map_set(plugin, &from->missing, hash_word(0, id), message);
    }
    pthread_mutex_unlock(&self->lock);
    return message;
}
