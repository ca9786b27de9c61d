/* `wildkin schema`: JSON Schema (draft 7) for editors, from the field tables. */
#include "reader/reader.h"
#include "text.h"
#include "tools/listing.h"
#include "tools/tools.h"

#include <stdio.h>

enum { MAX_RECORD_DEPTH = 8 };

typedef struct schema_arguments {
    wk_text kind;
} schema_arguments;

static const wk_field schema_fields[] = {
    WK_TEXT(schema_arguments, kind, "KIND",
            .help = "The kind of asset that the schema is for; without it, roles."),
};

typedef struct writer {
    listing all;
    wk_reply *out;
    bool partial; /* of the asset at hand */
    uint32_t depth;
} writer;

/* The shapes that belong to the format and to no table. ' stands for ". */
static const char *const fixed_definitions[][2] = {
    {"computed", "{'anyOf':[{'type':'null'},{'type':'object','required':['Compute'],"
                 "'properties':{'Compute':{'type':'string'}}}]}"},
    {"duration", "{'type':'string','pattern':'^-?[0-9.A-Za-z]+[A-Za-z]$'}"},
    {"reference", "{'properties':{'Reference':{'type':['string','object']},"
                  "'Modify':{'type':'object'},'Local':{},'Nullable':{},'Interfaces':{}}}"},
    {"parameters", "{'type':'object','patternProperties':{'^[_$]|^Comment$':{}},"
                   "'additionalProperties':{'type':'object','required':['Value'],'properties':{"
                   "'Value':{},'Description':{'type':'string'},'TypeHint':{'type':'string'},"
                   "'Private':{'type':'boolean'},'Validate':{'type':'string'},"
                   "'Confine':{'type':'string'}}}}"},
};

static void put_fixed(const writer *schema, const char *key, const char *json)
{
    char *copy = copy_text(schema->all.plugin, schema->all.arena, json, strlen(json));
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    wk_put_json(schema->out, key, copy);
}

static const char *definition_name(const writer *schema, const char *kind, const char *name)
{
    char *key = wk_format(schema->all.plugin, schema->all.arena, "%s%s%s", kind, name ? "." : "",
                          name ? name : "");
    for (char *letter = key; *letter; letter++) {
        bool safe = is_letter(*letter) || is_digit(*letter) || *letter == '.';
        *letter = safe ? *letter : '_';
    }
    return key;
}

static void put_ref(const writer *schema, const char *key, const char *kind, const char *name)
{
    put_fixed(schema, key,
              wk_format(schema->all.plugin, schema->all.arena, "{'$ref':'#/definitions/%s'}",
                        definition_name(schema, kind, name)));
}

/* Writes "if": the object's `key` is `value`, or is left out when that means the same. */
static void put_condition(const writer *schema, const char *key, const char *value, bool implied)
{
    wk_put_object(schema->out, "if");
    put_words(&schema->all, schema->out, "required", implied ? NULL : key);
    wk_put_object(schema->out, "properties");
    wk_put_object(schema->out, key);
    wk_put_string(schema->out, "const", value);
    wk_put_end(schema->out);
    wk_put_end(schema->out);
    wk_put_end(schema->out);
}

static void put_number_schema(const writer *schema, const char *key, const wk_field *field)
{
    if (field->duration) {
        put_ref(schema, key, "duration", NULL);
        return;
    }
    wk_put_object(schema->out, key);
    wk_put_string(schema->out, "type", "number");
    if (field->min_bound && !field->or_minus_one) {
        bool inclusive = field->min_bound == WK_INCLUSIVE;
        wk_put_number(schema->out, inclusive ? "minimum" : "exclusiveMinimum", field->min);
    }
    if (field->max_bound) {
        bool inclusive = field->max_bound == WK_INCLUSIVE;
        wk_put_number(schema->out, inclusive ? "maximum" : "exclusiveMaximum", field->max);
    }
    wk_put_end(schema->out);
}

/* The list serves completion; the pattern admits the same words in any letter case. */
static void put_choice_forms(const writer *schema, const wk_field *field)
{
    const char *choices = field->choices ? field->choices : "";
    char *any = wk_alloc(schema->all.plugin, schema->all.arena, strlen(choices) * 4 + 1);
    char *end = any;
    for (const char *letter = choices; *letter; letter++) {
        int lower = fold(*letter);
        end += is_letter(*letter) ? sprintf(end, "[%c%c]", lower - 'a' + 'A', lower)
                                  : sprintf(end, *letter == '|' ? "%c" : "[%c]", *letter);
    }
    wk_put_object(schema->out, NULL);
    put_words(&schema->all, schema->out, "enum", choices);
    wk_put_end(schema->out);
    wk_put_object(schema->out, NULL);
    wk_put_string(schema->out, "type", "string");
    wk_put_string(schema->out, "pattern",
                  wk_format(schema->all.plugin, schema->all.arena,
                            field->type == WK_TYPE_CHOICES ? "^((%s)[|, ]*)*$" : "^(%s)$", any));
    wk_put_end(schema->out);
}

static void put_record(writer *schema, const wk_layout *layout);

static void put_tuple_forms(const writer *schema, const wk_field *field)
{
    bool range = field->type == WK_TYPE_RANGE;
    wk_put_object(schema->out, NULL);
    wk_put_json(schema->out, "type", "[\"array\",\"object\"]");
    wk_put_number(schema->out, "minItems", range ? 1 : 3);
    wk_put_number(schema->out, "maxItems", range ? 2 : 3);
    wk_put_object(schema->out, "items");
    wk_put_list(schema->out, "anyOf");
    put_number_schema(schema, NULL, field);
    put_ref(schema, NULL, "computed", NULL);
    wk_put_end(schema->out);
    wk_put_end(schema->out);
    wk_put_end(schema->out);
    if (range) {
        put_number_schema(schema, NULL, field);
    }
}

/* Appends to an open "anyOf" the ways to write one value of the field. */
static void put_forms(writer *schema, const wk_field *field)
{
    wk_plugin *plugin = schema->all.plugin;
    wk_type type = field->type;
    if (type == WK_TYPE_BOOL) {
        put_fixed(schema, NULL, "{'type':'boolean'}");
    } else if (type == WK_TYPE_INT || type == WK_TYPE_NUMBER) {
        put_number_schema(schema, NULL, field);
    } else if (type == WK_TYPE_NAME || type == WK_TYPE_TEXT) {
        put_fixed(schema, NULL, "{'type':'string'}");
    } else if (type == WK_TYPE_CHOICE || type == WK_TYPE_CHOICES) {
        put_choice_forms(schema, field);
    } else if (type == WK_TYPE_RANGE || type == WK_TYPE_VECTOR) {
        put_tuple_forms(schema, field);
    } else if (type == WK_TYPE_ASSET && field->kind && wk_find_asset_kind(plugin, field->kind)) {
        put_fixed(schema, NULL, "{'type':'string'}");
        put_ref(schema, NULL, ASSET_KIND, wk_find_asset_kind(plugin, field->kind)->name);
    } else if (type == WK_TYPE_ELEMENT && field->kind && find_element_kind(plugin, field->kind)) {
        put_ref(schema, NULL, find_element_kind(plugin, field->kind)->name, NULL);
    } else if (type == WK_TYPE_RECORD && field->layout && !field->keyed &&
               schema->depth < MAX_RECORD_DEPTH) {
        put_record(schema, field->layout);
    } else {
        put_fixed(schema, NULL, field->keyed ? "{'type':'object'}" : "{}");
    }
    put_ref(schema, NULL, "computed", NULL);
}

static void put_property(writer *schema, const wk_field *declared)
{
    wk_reply *out = schema->out;
    wk_field field = written_form(schema->all.plugin, *declared);
    bool linked = declared->type == WK_TYPE_LINK;
    const char *fallback = default_json(&schema->all, declared);
    wk_put_object(out, field.name);
    wk_put_string(out, "description", field.help ? field.help : "");
    if (fallback && strcmp(fallback, "null") != 0) {
        wk_put_json(out, "default", fallback);
    }
    if (((field.list || linked) && !field.keyed) || field.type == WK_TYPE_CHOICES) {
        put_fixed(schema, "if", "{'type':'array'}");
        wk_put_object(out, "then");
        wk_put_object(out, "items");
        wk_put_list(out, "anyOf");
        put_forms(schema, &field);
        wk_put_end(out);
        wk_put_end(out);
        wk_put_end(out);
        wk_put_object(out, "else");
        wk_put_list(out, "anyOf");
        put_forms(schema, &field);
        wk_put_end(out);
    } else {
        wk_put_list(out, "anyOf");
        put_forms(schema, &field);
    }
    wk_put_end(out);
    wk_put_end(out);
}

/* Writes the keywords of an object with these attributes into the open schema. */
static void put_object_keywords(writer *schema, const attribute *attributes, uint32_t count)
{
    wk_reply *out = schema->out;
    schema->depth++;
    wk_put_string(out, "type", "object");
    wk_put_object(out, "properties");
    for (uint32_t i = 0; i < count; i++) {
        put_property(schema, &attributes[i].field);
    }
    wk_put_end(out);
    wk_put_list(out, "required");
    for (uint32_t i = 0; i < count; i++) {
        if (attributes[i].field.required) {
            wk_put_string(out, NULL, attributes[i].field.name);
        }
    }
    wk_put_end(out);
    put_fixed(schema, "patternProperties",
              "{'^[$]|^(Comment|Type)$':{},'^Parameters$':{'$ref':'#/definitions/parameters'}}");
    wk_put_bool(out, "additionalProperties", schema->partial);
    schema->depth--;
}

static void put_record(writer *schema, const wk_layout *layout)
{
    attribute *attributes =
        wk_alloc(schema->all.plugin, schema->all.arena, (layout->count + 1) * sizeof *attributes);
    for (uint32_t i = 0; i < layout->count; i++) {
        attributes[i].field = wk_field_at(layout, i);
    }
    wk_put_object(schema->out, NULL);
    put_object_keywords(schema, attributes, layout->count);
    wk_put_end(schema->out);
}

static bool is_read_partially(const writer *schema, const listed_type *type)
{
    for (uint32_t i = 0; !type->asset && i < schema->all.types.count; i++) {
        const wk_asset_kind *asset = type_at(&schema->all, i)->asset;
        if (asset && asset->partial && asset->elements && same_word(asset->elements, type->kind)) {
            return true;
        }
    }
    return type->asset && (type->asset->partial || type->asset->check);
}

static void put_type(writer *schema, const listed_type *type)
{
    wk_reply *out = schema->out;
    schema->partial = is_read_partially(schema, type);
    wk_put_object(out, definition_name(schema, type->kind, type->name));
    wk_put_string(out, "description", type->help ? type->help : "");
    if (!type->asset) {
        put_object_keywords(schema, type->attributes.items, type->attributes.count);
        wk_put_end(out);
        return;
    }
    /* What an asset with a parent must hold depends on that parent. */
    wk_put_string(out, "type", "object");
    put_fixed(schema, "if", "{'required':['Parent']}");
    const wk_element_kind *elements =
        type->asset->elements ? find_element_kind(schema->all.plugin, type->asset->elements) : NULL;
    if (elements) {
        put_ref(schema, "else", elements->name, NULL);
    } else {
        wk_put_object(out, "else");
        put_object_keywords(schema, type->attributes.items, type->attributes.count);
        wk_put_end(out);
    }
    wk_put_end(out);
}

/* Writes the keywords that pick a type of this kind by the object's "Type". */
static void put_dispatch(const writer *schema, const wk_element_kind *kind, const char *more_types)
{
    wk_reply *out = schema->out;
    const char *names = more_types;
    put_words(&schema->all, out, "required", kind->fallback_type ? NULL : "Type");
    wk_put_list(out, "allOf");
    put_fixed(schema, NULL, "{'type':'object'}");
    for (uint32_t i = 0; i < schema->all.types.count; i++) {
        const listed_type *type = type_at(&schema->all, i);
        if (strcmp(type->kind, kind->name) == 0) {
            names = wk_format(schema->all.plugin, schema->all.arena, "%s|%s", type->name, names);
            wk_put_object(out, NULL);
            put_condition(schema, "Type", type->name,
                          kind->fallback_type && same_word(kind->fallback_type, type->name));
            put_ref(schema, "then", type->kind, type->name);
            wk_put_end(out);
        }
    }
    wk_put_end(out);
    wk_put_object(out, "properties");
    wk_put_object(out, "Type");
    put_words(&schema->all, out, kind->unknown_type || !*names ? "examples" : "enum", names);
    wk_put_end(out);
    wk_put_end(out);
}

static void put_element_kind(const writer *schema, const wk_element_kind *kind)
{
    wk_put_object(schema->out, definition_name(schema, kind->name, NULL));
    wk_put_string(schema->out, "type", "object");
    put_fixed(schema, "if", "{'required':['Reference']}");
    put_ref(schema, "then", "reference", NULL);
    wk_put_object(schema->out, "else");
    put_dispatch(schema, kind, "");
    wk_put_end(schema->out);
    wk_put_end(schema->out);
}

static void put_content_rule(writer *schema, const char *class_name, const char *kind)
{
    wk_put_object(schema->out, NULL);
    put_condition(schema, "Class", class_name, false);
    wk_put_object(schema->out, "then");
    wk_put_object(schema->out, "properties");
    put_property(schema, &(wk_field){"Content", WK_TYPE_ELEMENT, .kind = kind,
                                     .list = strcmp(class_name, kind) != 0,
                                     .help = "What a reference to this component stands for."});
    wk_put_end(schema->out);
    wk_put_end(schema->out);
    wk_put_end(schema->out);
}

static void put_role(writer *schema)
{
    wk_reply *out = schema->out;
    wk_put_object(out, ROLE_KIND);
    put_dispatch(schema, &(wk_element_kind){.name = ROLE_KIND}, "Component");
    put_condition(schema, "Type", "Component", false);
    wk_put_object(out, "then");
    put_words(&schema->all, out, "required", "Class|Content");
    put_fixed(schema, "properties", "{'Parameters':{'$ref':'#/definitions/parameters'}}");
    wk_put_list(out, "allOf");
    put_content_rule(schema, "ActionList", "Action");
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(schema->all.plugin, "element kind", i)) != NULL; i++) {
        put_content_rule(schema, kind->name, kind->name);
    }
    wk_put_end(out);
    wk_put_end(out);
    wk_put_end(out);
}

static void put_definitions(writer *schema)
{
    wk_put_object(schema->out, "definitions");
    for (size_t i = 0; i < WK_COUNT(fixed_definitions); i++) {
        put_fixed(schema, fixed_definitions[i][0], fixed_definitions[i][1]);
    }
    put_role(schema);
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(schema->all.plugin, "element kind", i)) != NULL; i++) {
        put_element_kind(schema, kind->descriptor);
    }
    for (uint32_t i = 0; i < schema->all.types.count; i++) {
        put_type(schema, type_at(&schema->all, i));
    }
    wk_put_end(schema->out);
}

/* Other files pass, the compact form among them, so one schema can be laid over a whole pack. */
static void put_root_for_roles(const writer *schema)
{
    put_fixed(schema, "properties",
              "{'Type':{'examples':['Generic','Variant','Abstract','Component']}}");
    put_fixed(schema, "if",
              "{'anyOf':[{'required':['Type'],'properties':{'Type':{'enum':['Generic','Variant',"
              "'Abstract','Component']}}},{'required':['Instructions']},{'required':['Reference']},"
              "{'required':['Content']},{'required':['MotionControllerList']}]}");
    put_ref(schema, "then", ROLE_KIND, NULL);
}

static wk_exit run_schema(wk_plugin *plugin, const wk_tool_call *call)
{
    const char *name = wk_spelling(plugin, ((const schema_arguments *)call->arguments)->kind);
    bool for_roles = !*name || same_word(name, ROLE_KIND);
    const wk_entry *kind = for_roles ? NULL : wk_find_asset_kind(plugin, name);
    if (!for_roles && !kind) {
        wk_fail(plugin, "no kind of asset is named \"%s\"; `wildkin elements Asset` lists them",
                name);
        return WK_EXIT_USAGE;
    }
    writer schema = {.all = open_listing(plugin), .out = wk_reply_create(plugin)};
    wk_put_string(schema.out, "$schema", "http://json-schema.org/draft-07/schema#");
    wk_put_string(schema.out, "title", kind ? kind->name : ROLE_KIND);
    wk_put_string(schema.out, "type", "object");
    if (kind) {
        wk_put_list(schema.out, "allOf");
        put_ref(&schema, NULL, ASSET_KIND, kind->name);
        wk_put_end(schema.out);
    } else {
        put_root_for_roles(&schema);
    }
    put_definitions(&schema);
    puts(wk_reply_text(schema.out));
    wk_reply_destroy(schema.out);
    close_listing(&schema.all);
    return WK_EXIT_OK;
}

void add_schema_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "schema", .help = "Prints a JSON Schema for editors.",
                .config = WK_LAYOUT(schema_arguments, schema_fields), .run = run_schema,
                .formats = "json|text");
}
