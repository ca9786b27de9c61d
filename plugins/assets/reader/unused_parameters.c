/* For `check`: parameters that are given a value which no expression in their file uses. */
#include "instance.h"
#include "reader/reader.h"
#include "reader/scope.h"
#include "text.h"

static void note_words(assets_instance *self, const wk_json *owner, const char *text)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    wk_plugin *plugin = self->plugin;
    wk_map_set(plugin, &self->used_names, hash_word((uintptr_t)owner, text), self);
    while (*(text += strcspn(text, letters))) {
        size_t length = strspn(text, letters);
        const char *word = copy_text(plugin, plugin->arena, text, length);
        wk_map_set(plugin, &self->used_names, hash_word((uintptr_t)owner, word), self);
        text += length;
    }
}

static void note_expressions(assets_instance *self, const wk_json *owner, const wk_json *value)
{
    for (const wk_json *child = value->child; child; child = child->next) {
        if (child->string && child->key &&
            (same_key(child->key, "Compute") || same_key(child->key, "Validate") ||
             same_key(child->key, "Confine"))) {
            note_words(self, owner, child->string);
        }
        note_expressions(self, owner, child);
    }
}

static bool is_used(assets_instance *self, const wk_json *owner, const char *name)
{
    if (!wk_map_get(self->plugin, &self->used_names, (uintptr_t)owner)) {
        wk_map_set(self->plugin, &self->used_names, (uintptr_t)owner, self);
        note_expressions(self, owner, owner);
    }
    return wk_map_get(self->plugin, &self->used_names, hash_word((uintptr_t)owner, name));
}

void check_parameter_used(wk_reader *reader, const wk_json *entry, const wk_json *override)
{
    assets_instance *self = instance_of(reader->assets);
    const wk_json *owner = reader->object;
    if (!reader->assets->checking || !owner || is_used(self, owner, entry->key)) {
        return;
    }
    const wk_json *type = json_member(owner, "Type");
    bool is_variant = type && type->string && same_word(type->string, "Variant");
    wk_json place = key_of(override ? override : entry);
    if (override) {
        wk_problem(reader, WK_WARNING, &place, "unused-parameter",
                   "setting \"%s\" has no effect, as %s never uses that parameter", entry->key,
                   entry->source->path);
    } else if (is_variant) {
        wk_problem(reader, WK_WARNING, &place, "unused-parameter",
                   "\"%s\" has no effect: a Variant's own Parameters reach its template only "
                   "where its Modify computes from them",
                   entry->key);
    } else {
        wk_problem(reader, WK_WARNING, &place, "unused-parameter",
                   "the parameter \"%s\" has no effect, as no Compute in its file uses it",
                   entry->key);
    }
}
