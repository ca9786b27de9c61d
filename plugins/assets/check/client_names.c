/* Sound events and translation keys. Wildkin only passes them on, so only `check` indexes them. */
#include "check/check.h"
#include "reader/reader.h"
#include "text.h"

#include <stdlib.h>

/* Languages/, a language, and the folders in that. */
enum { DEEPEST_LANGUAGE_FILE = 4 };

typedef struct indexing {
    assets_instance *self;
    loading *load;
    const pack *owner;
} indexing;

/* The index also says which packs have any such names; NULL stands for the game's. */
static uint64_t key_of_pack(wk_client_name kind, const pack *owner)
{
    return (uintptr_t)owner + kind + 1;
}

static void add_name(const indexing *job, wk_client_name kind, const char *name)
{
    assets_instance *self = job->self;
    wk_map_set(self->plugin, &self->client_names, hash_word(kind, name), self);
    wk_map_set(self->plugin, &self->client_names, key_of_pack(kind, job->owner), self);
    if (job->owner->is_game) {
        wk_map_set(self->plugin, &self->client_names, key_of_pack(kind, NULL), self);
    }
}

/* Roles write a key of server.lang with "server." before it. */
static void add_language_file(const indexing *job, const stored_file *file, const char *prefix)
{
    wk_plugin *plugin = job->self->plugin;
    file_contents contents = read_stored(job->owner->store, file, job->load->scratch);
    decoded_text decoded =
        text_decode(contents.bytes ? contents.bytes : "", contents.bytes ? contents.size : 0);
    char *rest = NULL;
    for (char *line = strtok_r(decoded.text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        line += strspn(line, " \t");
        if (*line != '#' && strchr(line, '=')) {
            line[strcspn(line, " \t=")] = '\0';
            add_name(job, WK_TRANSLATION_KEY, line);
            add_name(job, WK_TRANSLATION_KEY,
                     wk_format(plugin, job->load->scratch, "%s%s", prefix, line));
        }
    }
    free(decoded.text);
}

static void add_languages(const indexing *job, const char *folder, const char *prefix, int depth)
{
    store *from = job->owner->store;
    wk_list children = {0};
    from->methods->list_children(from, folder, &children);
    for (uint32_t i = 0; i < children.count; i++) {
        const stored_file *child = &WK_ITEMS(stored_file, children)[i];
        const char *name = child->path + strlen(folder);
        const char *longer = wk_format(from->plugin, job->load->scratch, "%s%.*s.", prefix,
                                       (int)strcspn(name, "./"), name);
        if (has_suffix(name, "/") && depth < DEEPEST_LANGUAGE_FILE) {
            add_languages(job, child->path, depth == 0 ? "" : longer, depth + 1);
        } else if (has_suffix(name, ".lang") && depth > 0) {
            add_language_file(job, child, longer);
        }
    }
    wk_list_free(from->plugin, &children);
}

static void index_pack(const indexing *job)
{
    wk_plugin *plugin = job->self->plugin;
    for (uint32_t i = 0; i < job->owner->files.count; i++) {
        const char *path = WK_ITEMS(stored_file, job->owner->files)[i].inner;
        if (lies_under(path, "Audio/SoundEvents")) {
            const char *name = strrchr(path, '/') + 1;
            add_name(job, WK_SOUND_EVENT,
                     copy_text(plugin, job->load->scratch, name, strlen(name) - strlen(".json")));
        }
    }
    add_languages(
        job, wk_format(plugin, job->load->scratch, "%sServer/Languages/", job->owner->root), "", 0);
}

void index_client_names(assets_instance *self, loading *load)
{
    for (uint32_t i = 0; self->service.checking && i < load->library->packs.count; i++) {
        const pack *owner = WK_ITEMS(pack *, load->library->packs)[i];
        if (owner->usable && owner->store) {
            index_pack(&(indexing){self, load, owner});
        }
    }
}

static void report_unknown(wk_reader *reader, wk_client_name kind, const wk_json *name,
                           bool certain)
{
    bool sound = kind == WK_SOUND_EVENT;
    const char *noun = sound ? "sound event" : "translation";
    wk_level in_game = sound && certain ? WK_ERROR : WK_WARNING;
    report(reader,
           (new_problem){WK_WARNING, in_game, name, sound ? "unknown-sound" : "unknown-translation",
                         wk_format(plugin_of(reader), reader->arena,
                                   "no loaded pack has the %s \"%s\"", noun, name->string),
                         .absent = {in_game == WK_ERROR ? NULL : noun, name->string}});
}

void check_client_name(wk_reader *reader, int kind, const wk_json *written)
{
    assets_instance *self = instance_of(reader->assets);
    if (!reader->assets->checking || !written || (reader->has_placeholders && !written->string)) {
        return;
    }
    const wk_json *name = compute_value(reader, written);
    const pack_file *file = name ? file_of(self->plugin, self->library, name->source) : NULL;
    wk_client_name of = (wk_client_name)kind;
    if (!name || !is_checked(file) || !name->string || !*name->string ||
        wk_map_get(self->plugin, &self->client_names, hash_word(of, name->string))) {
        return;
    }
    bool game_has_some = wk_map_get(self->plugin, &self->client_names, key_of_pack(of, NULL));
    if (game_has_some ||
        wk_map_get(self->plugin, &self->client_names, key_of_pack(of, file->pack))) {
        report_unknown(reader, of, name,
                       game_has_some && reader->assets->has_game && !file->pack->is_game);
    }
}
