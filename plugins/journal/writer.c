#include "writer.h"

#include <inttypes.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/snapshot.h>
#include <wildkin/tick.h>
#include <xxhash.h>

typedef struct known_code {
    wk_text name;
    uint64_t copy; /* the hash of its private copy's path */
    bool shipped;
} known_code;

static journal_record text_record(const writer *self, record_kind kind, const char *text)
{
    return (journal_record){kind, self->plugin->clock->tick, text, strlen(text)};
}

void put_text(writer *self, record_kind kind, const char *text)
{
    self->size += write_record(self->out, text_record(self, kind, text));
}

static uint64_t put_blob(writer *self, const void *bytes, size_t size)
{
    uint64_t key = XXH3_64bits(bytes, size);
    if (!wk_map_get(self->plugin, &self->blobs, key)) {
        journal_record blob = {RECORD_BLOB, self->plugin->clock->tick, bytes, size};
        wk_map_set(self->plugin, &self->blobs, key, self);
        self->size += write_keyed_record(self->out, blob, key);
    }
    return key;
}

static void put_named_blob(writer *self, record_kind kind, const char *name, const void *bytes,
                           size_t size)
{
    uint64_t key = put_blob(self, bytes, size);
    self->size += write_keyed_record(self->out, text_record(self, kind, name), key);
}

static void put_setting(void *context, const char *section, const char *key, const char *value)
{
    writer *self = context;
    wk_arena *scratch = wk_arena_create(self->plugin);
    put_text(self, RECORD_SETTING,
             wk_format(self->plugin, scratch, "%s.%s=%s", section, key, value));
    wk_arena_destroy(self->plugin, scratch);
}

typedef struct listing {
    writer *journal;
    const wk_entry *entry;
    wk_list text; /* char */
} listing;

static void list_file(void *context, const char *path, const void *bytes, size_t size)
{
    listing *files = context;
    uint32_t start = files->text.count;
    uint32_t length = KEY_DIGITS + (uint32_t)strlen(path) + 2;
    wk_list_resize(files->journal->plugin, &files->text, 1, start + length);
    snprintf(WK_ITEMS(char, files->text) + start, length, "%016" PRIx64 " %s",
             put_blob(files->journal, bytes, size), path);
}

static void call_each_file(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    listing *files = argument;
    const wk_entry *entry = files->entry;
    const wk_input *input = entry->descriptor;
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    if (input->each_file && wk_enter(thread, entry, "each_file")) {
        input->each_file(entry->owner, entry->name, list_file, files);
        wk_leave(thread, outer);
    }
}

static void put_settings_and_inputs(writer *self)
{
    wk_each_setting(self->plugin, put_setting, self);
    listing files = {.journal = self};
    for (uint32_t i = 0; (files.entry = wk_entry_at(self->plugin, "input", i)); i++) {
        files.text.count = 0;
        wk_guard(self->plugin, call_each_file, 0, &files);
        put_named_blob(self, RECORD_INPUT, files.entry->name, files.text.items, files.text.count);
    }
    wk_list_free(self->plugin, &files.text);
}

static void put_mod(writer *self, const wk_code *code)
{
    mapped_file file;
    if (!map_file(code->copy, &file) && !map_file(code->path, &file)) {
        wk_log(self->plugin, WK_WARNING, "cannot keep %s, so this journal will not replay: %m",
               code->path);
    }
    put_named_blob(self, RECORD_MOD, code->name, file.bytes, file.size);
    unmap_file(&file);
}

static void put_state(writer *self)
{
    wk_snapshot *snapshot = wk_snapshot_create(self->plugin);
    wk_part part;
    for (uint32_t i = 0; wk_snapshot_part(self->plugin, snapshot, i, &part); i++) {
        put_named_blob(self, RECORD_PART, part.name, part.bytes, part.size);
    }
    wk_snapshot_destroy(self->plugin, snapshot);
}

static wk_list list_plugins(wk_plugin *plugin)
{
    wk_list plugins = {0};
    wk_code code;
    for (uint32_t i = 0; wk_code_at(plugin, i, &code); i++) {
        *(known_code *)wk_list_push(plugin, &plugins, sizeof(known_code)) =
            (known_code){wk_intern_text(plugin, code.name),
                         XXH3_64bits(code.copy, strlen(code.copy)), code.shipped};
    }
    return plugins;
}

static const known_code *find_plugin(const wk_list *plugins, wk_text name)
{
    for (uint32_t i = 0; i < plugins->count; i++) {
        if (WK_ITEMS(known_code, *plugins)[i].name == name) {
            return &WK_ITEMS(known_code, *plugins)[i];
        }
    }
    return NULL;
}

void put_beginning(writer *self)
{
    char header[64];
    snprintf(header, sizeof header, "%d " WILDKIN_VERSION, JOURNAL_FORMAT);
    put_text(self, RECORD_HEADER, header);
    put_settings_and_inputs(self);
    wk_code code;
    for (uint32_t i = 0; wk_code_at(self->plugin, i, &code); i++) {
        if (code.shipped) {
            put_text(self, RECORD_SHIPPED, code.name);
        } else {
            put_mod(self, &code);
        }
    }
    put_state(self);
    put_text(self, RECORD_BEGIN, "");
    self->plugins = list_plugins(self->plugin);
}

/* A shipped plugin returns by itself when the mod with its name is unloaded. */
static bool has_returned(const known_code *now, const known_code *then)
{
    return now->shipped && !then->shipped;
}

/* Those that need others go first, and come last. */
static void put_change_of_code(writer *self)
{
    wk_list before = self->plugins;
    self->plugins = list_plugins(self->plugin);
    for (uint32_t i = before.count; i-- > 0;) {
        wk_text name = WK_ITEMS(known_code, before)[i].name;
        const known_code *now = find_plugin(&self->plugins, name);
        if (!now || has_returned(now, &WK_ITEMS(known_code, before)[i])) {
            put_settings_and_inputs(self);
            put_text(self, RECORD_UNLOAD, wk_spelling(self->plugin, name));
        }
    }
    wk_code code;
    for (uint32_t i = 0; wk_code_at(self->plugin, i, &code); i++) {
        const known_code *now = &WK_ITEMS(known_code, self->plugins)[i];
        const known_code *then = find_plugin(&before, now->name);
        if (!then || (then->copy != now->copy && !has_returned(now, then))) {
            put_settings_and_inputs(self);
            put_mod(self, &code);
            put_text(self, RECORD_LOAD, "");
        }
    }
    wk_list_free(self->plugin, &before);
}

void put_change(writer *self, wk_change why)
{
    if (why == WK_CHANGE_REFRESH) {
        put_settings_and_inputs(self);
        put_text(self, RECORD_REFRESH, "");
    } else if (why == WK_CHANGE_RESTORE) {
        put_settings_and_inputs(self);
        put_state(self);
        put_text(self, RECORD_RESTORE, "");
    } else {
        put_change_of_code(self);
    }
}

bool flush_writer(writer *self)
{
    return fflush(self->out) == 0 && !ferror(self->out);
}

void close_writer(writer *self)
{
    if (self->out) {
        fclose(self->out);
    }
    wk_map_free(self->plugin, &self->blobs);
    wk_list_free(self->plugin, &self->plugins);
    *self = (writer){.plugin = self->plugin};
}
