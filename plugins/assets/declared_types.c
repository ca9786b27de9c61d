/* The files under Server/Wildkin/Types, and the patterns, that declare a Java mod's types. */
#include "declared_types.h"
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

#include <fnmatch.h>

typedef struct declared_attribute {
    wk_text name;
    int32_t type;
    bool required;
} declared_attribute;

typedef struct declared_type {
    wk_text name;
    wk_text kind;
    uint32_t provides;
    wk_list attributes; /* with no items at all if none are written */
} declared_type;

typedef struct type_file {
    wk_list types;
} type_file;

static const wk_field attribute_fields[] = {
    WK_TEXT(declared_attribute, name, "Name", .help = "Its key."),
    WK_CHOICE(declared_attribute, type, "Type", .choices = ATTRIBUTE_TYPES, .fallback_text = "Any",
              .help = "What it takes. A computed value always passes."),
    WK_BOOL(declared_attribute, required, "Required", .help = "Whether it must be written."),
};
static const wk_layout attribute_layout = WK_LAYOUT(declared_attribute, attribute_fields);

static const wk_field type_fields[] = {
    WK_TEXT(declared_type, name, "Name", .required = true, .not_empty = true,
            .help = "What roles write as its Type."),
    WK_TEXT(declared_type, kind, "Kind", .required = true,
            .help = "Sensor, Action, IEntityFilter, MotionController, Condition or another kind."),
    WK_CHOICES(declared_type, provides, "Provides", .choices = FEATURES,
               .help = "What a sensor hands to motions and actions."),
    WK_RECORD(declared_type, attributes, "Attributes", .list = true, .keyed = true,
              .layout = &attribute_layout,
              .help = "Its attributes by key; without this, any pass."),
};
static const wk_layout type_layout = WK_LAYOUT(declared_type, type_fields);

static const wk_field file_fields[] = {
    WK_RECORD(type_file, types, "Types", .list = true, .layout = &type_layout, .required = true,
              .help = "The types that it declares."),
};

static bool can_stand_in(wk_plugin *plugin, const wk_entry *kind)
{
    return wk_find_entry(plugin, WK_STAND_INS, kind->name) ||
           ((const wk_element_kind *)kind->descriptor)->unknown_type;
}

static void check_kind(wk_reader *reader, const char *name, const wk_json *place)
{
    wk_plugin *plugin = plugin_of(reader);
    const char *known = "";
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(plugin, "element kind", i)) != NULL; i++) {
        if (can_stand_in(plugin, kind) && same_word(kind->name, name)) {
            return;
        }
        if (can_stand_in(plugin, kind)) {
            known =
                wk_format(plugin, reader->arena, "%s%s%s", known, *known ? ", " : "", kind->name);
        }
    }
    wk_problem(reader, WK_WARNING, place, "unknown-choice",
               "\"Kind\" must be one of %s, not \"%s\", so this declares nothing", known, name);
}

static void build_file(wk_reader *reader, void *config)
{
    const wk_list *types = &((const type_file *)config)->types;
    const wk_json *list = wk_written(reader, "Types");
    const wk_json *written = list->type == WK_JSON_ARRAY ? list->child : list;
    for (uint32_t i = 0; i < types->count && written; i++, written = written->next) {
        check_kind(reader, wk_spelling(plugin_of(reader), WK_ITEMS(declared_type, *types)[i].kind),
                   json_member(written, "Kind"));
    }
}

void add_type_files(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "Types", .folder = TYPES_FOLDER, .build = build_file,
                      .config = WK_LAYOUT(type_file, file_fields),
                      .help = "Declares the types of a Java mod, which then load as stand-ins.");
}

static uint64_t key_of_type(const char *kind, const char *name)
{
    return hash_word(hash_word(0, kind ? kind : ""), name);
}

void read_type_files(wk_assets *service)
{
    assets_instance *self = instance_of(service);
    wk_plugin *plugin = self->plugin;
    const wk_entry *kind = wk_find_asset_kind(plugin, "Types");
    const char *id = NULL;
    for (uint32_t i = 0; (id = get_asset_id(service, kind, i)) != NULL; i++) {
        const type_file *file = get_asset(service, kind, wk_intern(plugin, id));
        for (uint32_t j = 0; file && j < file->types.count; j++) {
            declared_type *type = &WK_ITEMS(declared_type, file->types)[j];
            const char *name = wk_spelling(plugin, type->name);
            wk_map_set(plugin, &self->declared_types, key_of_type(NULL, name), type);
            wk_map_set(plugin, &self->declared_types,
                       key_of_type(wk_spelling(plugin, type->kind), name), type);
        }
    }
}

bool is_declared_type(wk_assets *service, const char *kind, const char *name, uint32_t *provides)
{
    assets_instance *self = instance_of(service);
    const declared_type *type =
        wk_map_get(self->plugin, &self->declared_types, key_of_type(kind, name));
    bool declared = type != NULL;
    const wk_entry *pattern = NULL;
    for (uint32_t i = 0;
         !declared && (pattern = wk_entry_at(self->plugin, WK_STAND_IN_PATTERNS, i)); i++) {
        declared = fnmatch(pattern->name, name, FNM_CASEFOLD) == 0;
    }
    if (provides) {
        *provides = type ? type->provides : UINT32_MAX;
    }
    return declared;
}

static void check_attribute(wk_reader *reader, const char *type, const declared_attribute *declared,
                            const wk_json *object)
{
    static const char *const words[] = {
        "", "true or false", "a number", "text in quotes", "a list in [ ]", "an object in { }"};
    const char *name = wk_spelling(plugin_of(reader), declared->name);
    const wk_json *value = json_member(object, name);
    if (!value && declared->required) {
        wk_problem(reader, WK_ERROR, object, "missing-attribute", "%s needs \"%s\"", type, name);
    } else if (value && declared->type && (int32_t)value->type != declared->type &&
               value->type != WK_JSON_NULL && !json_member(value, "Compute")) {
        report_wrong_type(reader, &(wk_field){.name = name}, value, words[declared->type]);
    }
}

void check_declared_attributes(wk_reader *reader, const char *kind, const char *name,
                               const wk_json *object)
{
    wk_plugin *plugin = plugin_of(reader);
    const declared_type *type =
        wk_map_get(plugin, &instance_of(reader->assets)->declared_types, key_of_type(kind, name));
    if (!type) {
        return;
    }
    judge_spelling(reader, WK_ERROR, json_member(object, "Type"), name,
                   wk_spelling(plugin, type->name));
    uint32_t count = type->attributes.count;
    wk_field *keys = wk_alloc(plugin, reader->arena, (count + 1) * sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        const declared_attribute *each = &WK_ITEMS(declared_attribute, type->attributes)[i];
        keys[i] = (wk_field){wk_spelling(plugin, each->name), .required = each->required};
        check_attribute(reader, name, each, object);
    }
    const wk_layout own = {.count = count, .stride = sizeof *keys, .fields = keys};
    const wk_layout *layouts[] = {&own, &find_element_kind(plugin, kind)->config};
    if (type->attributes.items) {
        check_keys(reader, object, layouts, WK_COUNT(layouts));
    }
}
