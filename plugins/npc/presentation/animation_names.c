/* For `check`: animations that a role's model does not have. */
#include "core.h"

#include <wildkin/assets/reader.h>

enum { LONGEST_MODEL_CHAIN = 64 };

void check_animation_exists(wk_reader *reader, wk_name animation)
{
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    if (!reader->assets->checking || reader->has_placeholders || !animation) {
        return;
    }
    const role_values *values = wk_keys_in_reading(reader, self->service.role_keys);
    const wk_entry *models = wk_find_asset_kind(self->plugin, "Model");
    const char *model = values ? wk_spelling(self->plugin, values->traits.appearance.id) : "";
    const char *id = model;
    wk_suggestion near = {.written = wk_spelling(self->plugin, animation)};
    bool has_any = false;
    for (int i = 0; id && i < LONGEST_MODEL_CHAIN; i++) {
        const wk_json *file = wk_asset_file(reader->assets, models, id);
        const wk_json *sets = wk_json_member(reader, file, "AnimationSets");
        if (!file || wk_json_member(reader, sets, near.written)) {
            return;
        }
        for (const wk_json *set = sets ? sets->child : NULL; set && set->key; set = set->next) {
            wk_suggest(self->plugin, &near, set->key);
            has_any = true;
        }
        const wk_json *parent = wk_json_member(reader, file, "Parent");
        id = parent ? parent->string : NULL;
    }
    if (has_any) {
        wk_problem(reader, WK_WARNING, wk_compute(reader, wk_written(reader, "Animation")),
                   "unknown-animation", "the model %s has no animation \"%s\"%s%s%s", model,
                   near.written, near.best ? "; did you mean \"" : "", near.best ? near.best : "",
                   near.best ? "\"?" : "");
    }
}
