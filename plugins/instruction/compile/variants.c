/* The types of role file, and the way from a variant down to its template. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

#define FILE_TYPES "Generic|Abstract|Variant|Component"

static const char *const types[] = {"Generic", "Abstract", "Variant", "Component"};

static const wk_field variant_keys[] = {
    {.name = "Reference", .required = true},
    {.name = "Modify"},
    {.name = "Parameters"},
    {.name = "TestType"},
    {.name = "FailReason"},
    {.name = "Class"},
};

/* The keys of a role that a variant may replace whole, each under its name with _ before it. */
static const char *const replaceable[] = {"_CombatConfig", "_InteractionVars"};

file_type type_of_file(const engine *self, const wk_json *file)
{
    const wk_json *type = find_member(self, file, "Type");
    if (!type) {
        return find_member(self, file, "id") ? FILE_COMPACT : FILE_UNKNOWN;
    }
    if (type->type != WK_JSON_STRING) {
        return FILE_UNKNOWN;
    }
    return (file_type)(FILE_GENERIC + wk_find_choice(self->plugin, FILE_TYPES, type->string));
}

static void refuse_type(builder *build, const wk_json *file)
{
    const char *written = string_member(build, file, "Type");
    if (!written) {
        FAULT(build, file, "missing-attribute",
              "a role file is an object whose Type is Generic, Abstract, Variant or Component");
        return;
    }
    wk_suggestion suggestion = {.written = written};
    for (size_t i = 0; i < WK_COUNT(types); i++) {
        wk_suggest(build->plugin, &suggestion, types[i]);
    }
    FAULT(build, member_of(build, file, "Type"), "unknown-type",
          "no type of role file named \"%s\"%s", written,
          suggestion.best ? hint_of(build, &suggestion)
                          : "; expected Generic, Abstract, Variant or Component");
}

const wk_json *with_member(builder *build, const wk_json *object, const char *key,
                           const wk_json *value)
{
    const wk_json *replaced = wk_json_member(&build->reader, object, key);
    wk_json *copy = NEW(build, wk_json);
    wk_json *last = NEW(build, wk_json);
    *copy = *object;
    *last = *value;
    last->key = key;
    copy->child = last;
    for (const wk_json *child = object->child; child; child = child->next) {
        if (child != replaced) {
            wk_json *kept = NEW(build, wk_json);
            *kept = *child;
            last->next = kept;
            last = kept;
        }
    }
    last->next = NULL;
    return copy;
}

/* Gives the file that a variant refers to, with the reader still in the variant's scope. */
static const wk_json *leave_variant(builder *build, const wk_json *variant,
                                    const wk_json **replacements)
{
    static const wk_layout layout = WK_LAYOUT(char, variant_keys);
    const wk_layout *layouts = &layout;
    const wk_json *reference = member_of(build, variant, "Reference");
    wk_check_keys(&build->reader, variant, &layouts, 1);
    if (!reference) {
        FAULT(build, variant, "missing-attribute", "a Variant needs a Reference to another role");
        return NULL;
    }
    judge_reference(build, variant);
    build->visit->forwarded = compute_forwarded(build, member_of(build, variant, "Modify"));
    for (size_t i = 0; i < WK_COUNT(replaceable); i++) {
        const wk_json *value =
            member_of(build, member_of(build, variant, "Modify"), replaceable[i]);
        if (value && !replacements[i]) {
            replacements[i] = wk_compute(&build->reader, value);
        }
    }
    const wk_json *file = follow_to_file(build, reference, "role");
    if (file && type_of_file(build->engine, file) == FILE_COMPONENT) {
        FAULT(build, reference, "wrong-class", "\"%s\" is a component, but a Variant needs a role",
              file->source->id);
        return NULL;
    }
    if (file && class_of_file(build->engine, file) != build->class) {
        FAULT(build, reference, "wrong-class", "\"%s\" has another Class than this Variant of it",
              file->source->id);
        return NULL;
    }
    return file;
}

const wk_json *open_role(builder *build, const wk_json *file)
{
    const wk_json *replacements[WK_COUNT(replaceable)] = {0};
    const wk_json *variant = NULL;
    file_type type = FILE_VARIANT;
    build->class = class_of_file(build->engine, file);
    while (type == FILE_VARIANT) {
        const wk_json *modify = member_of(build, variant, "Modify");
        push_visit(build, NEW(build, visit), member_of(build, variant, "Reference"), file);
        type = type_of_file(build->engine, file);
        if (type == FILE_UNKNOWN) {
            refuse_type(build, file);
            return NULL;
        }
        judge_case(build, file, "Type", type == FILE_COMPACT ? "" : types[type - FILE_GENERIC]);
        build->reader.scope = open_parameters(build, file, NULL, &modify, modify ? 1 : 0);
        if (type == FILE_VARIANT) {
            variant = file;
            file = leave_variant(build, variant, replacements);
        }
        if (!file) {
            return NULL;
        }
    }
    build->visit->document = (document){.root = file, .scope = build->reader.scope};
    build->document = &build->visit->document;
    const wk_json *object = type == FILE_COMPACT ? expand_compact(build, file) : file;
    object = build->class ? expand_class(build, object) : object;
    for (size_t i = 0; i < WK_COUNT(replaceable); i++) {
        if (replacements[i]) {
            object = with_member(build, object, replaceable[i] + 1, replacements[i]);
        }
    }
    return object;
}
