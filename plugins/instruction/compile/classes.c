/* Role classes: files that are built as roles are, from a folder and with keys of their own. */
#include "compile/builder.h"

#include <wildkin/instruction/classes.h>

#define CLASSES "role class"

static const wk_field shared_keys[] = {
    {.name = "Class"},      {.name = "Parameters"},       {.name = "Instructions"},
    {.name = "StartState"}, {.name = "StateTransitions"}, {.name = "DefaultSubState"},
    {.name = "Debug"},      {.name = "BusyStates"},       {.name = "DefaultPlayerAttitude"},
    {.name = "TestType"},   {.name = "AttitudeGroup"},    {.name = "DefaultNPCAttitude"},
    {.name = "FailReason"}, {.name = "InteractionVars"},
};

static const wk_json *file_in_class(const engine *self, const wk_entry *class, const char *id)
{
    return wk_asset_file(self->assets, wk_find_asset_kind(self->plugin, class->name), id);
}

const wk_json *find_any_file(const engine *self, const char *id)
{
    const wk_json *file = wk_asset_file(self->assets, self->role_kind, id);
    const wk_entry *class = NULL;
    for (uint32_t i = 0; !file && (class = wk_entry_at(self->plugin, CLASSES, i)); i++) {
        file = file_in_class(self, class, id);
    }
    return file;
}

/* The folder decides only for a file that does not say. */
const wk_entry *class_of_file(const engine *self, const wk_json *file)
{
    const wk_json *written = find_member(self, file, "Class");
    if (written && written->string) {
        return wk_find_entry(self->plugin, CLASSES, written->string);
    }
    const wk_entry *class = NULL;
    for (uint32_t i = 0; (class = wk_entry_at(self->plugin, CLASSES, i)); i++) {
        if (file_in_class(self, class, file->source->id) == file) {
            break;
        }
    }
    return class;
}

const wk_json *expand_class(builder *build, const wk_json *file)
{
    static const wk_layout shared = WK_LAYOUT(char, shared_keys);
    const wk_role_class *class = build->class->descriptor;
    const wk_layout *layouts[] = {&shared, &class->config};
    const char *text = class->implied_keys ? class->implied_keys : "{}";
    wk_check_keys(&build->reader, file, layouts, WK_COUNT(layouts));
    const wk_json *implied =
        wk_parse_json(build->engine->assets, build->reader.arena, text, strlen(text));
    for (const wk_json *key = implied->child; key; key = key->next) {
        file = with_member(build, file, key->key, key);
    }
    return file;
}

const wk_entry *class_in_reading(wk_reader *reader)
{
    return builder_of(reader)->class;
}
