#include "reading.h"

#include "packs/mods.h"
#include "patches/patches.h"

#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/settings.h>

static wk_status add_packs(loading *load, const wk_list *locations, bool checked)
{
    for (uint32_t i = 0; i < locations->count; i++) {
        const char *location = wk_spelling(load->plugin, WK_ITEMS(wk_text, *locations)[i]);
        if (add_pack(load, location, checked) != WK_OK) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}

wk_status find_packs(const assets_instance *self, loading *load)
{
    wk_plugin *plugin = self->plugin;
    const char *core = wk_format(plugin, load->scratch, "%s/assets/core", wk_data_folder(plugin));
    if (add_pack(load, core, false) != WK_OK ||
        add_packs(load, &self->settings.packs, false) != WK_OK ||
        add_mod_packs(load, &self->settings.packs, &self->settings.checked) != WK_OK ||
        add_packs(load, &self->settings.checked, true) != WK_OK) {
        return WK_FAILED;
    }
    order_packs(load);
    return WK_OK;
}

/* What has been parsed is in use, and the reload will want it again. */
static void read_table_like(loading *load, const file_table *old)
{
    const file_table *fresh = read_file_table(load, old->folder);
    for (uint32_t i = 0; i < old->count; i++) {
        const document *used = &old->files[i]->document;
        int64_t index = used->root ? find_file_index(fresh, used->source.id) : -1;
        if (index >= 0) {
            parse_document(load->plugin, load->library->arena, &fresh->files[index]->document);
            wk_keep_time(load->plugin);
        }
    }
}

/* After a failure nothing is kept, and the next instance meets that failure itself. */
static void read_ahead(wk_plugin *plugin)
{
    assets_instance *self = plugin->instance;
    if (!wk_keep_time(plugin)) {
        return;
    }
    self->read_ahead = create_library(plugin);
    loading load = begin_loading(plugin, self->read_ahead);
    bool found = find_packs(self, &load) == WK_OK;
    for (uint32_t i = 0; found && i < self->table_count; i++) {
        if (self->tables[i].file_table) {
            read_table_like(&load, self->tables[i].file_table);
        }
    }
    if (found) {
        apply_patches(&load);
    }
    end_loading(&load);
    if (!found || load.overflowed) {
        wk_take_failure(plugin);
        drop_read_ahead(self);
    }
}

void drop_read_ahead(assets_instance *self)
{
    release_library(self->plugin, self->read_ahead);
    self->read_ahead = NULL;
}

static void drop_unused(wk_plugin *plugin, const char *line, const char *refusal)
{
    (void)line;
    (void)refusal;
    drop_read_ahead(plugin->instance);
}

void add_read_ahead(wk_plugin *plugin)
{
    WK_ADD_OBSERVER(plugin, .name = "read ahead", .before_refresh = read_ahead,
                    .after_command = drop_unused);
}

static bool are_same_texts(const wk_list *these, const wk_list *those)
{
    return these->count == those->count &&
           (!these->count || !memcmp(these->items, those->items, these->count * sizeof(wk_text)));
}

library *library_read_ahead(const assets_instance *self)
{
    const assets_instance *previous = self->plugin->previous;
    bool fits = previous && previous->read_ahead &&
                previous->read_ahead->mods_key == key_of_mod_packs(self->plugin) &&
                are_same_texts(&previous->settings.packs, &self->settings.packs) &&
                are_same_texts(&previous->settings.checked, &self->settings.checked);
    return fits ? previous->read_ahead : NULL;
}
