#include "shapes.h"

#include <strings.h>
#include <support/words.h>
#include <wildkin/assets/reader.h>

#define ROLE_KIND "Role"
#define LINK(key, of_kind, words)                                                                  \
    {                                                                                              \
        key, WK_TYPE_LINK, .kind = (of_kind), .help = (words)                                      \
    }
#define TEXT(key, words)                                                                           \
    {                                                                                              \
        key, WK_TYPE_TEXT, .help = (words)                                                         \
    }
#define FLAG(key, words)                                                                           \
    {                                                                                              \
        key, WK_TYPE_BOOL, .help = (words)                                                         \
    }
#define ADD_FIELDS(list, table) add_fields(list, &(wk_layout)WK_LAYOUT(char, table))

/* The shapes that belong to the format, and to no plugin's table. */
static const wk_field file_fields[] = {
    {"Type", WK_TYPE_CHOICE, .choices = "Generic|Variant|Abstract|Component", .required = true,
     .help = "A role, another role with other values, a template for those, or a part of one."},
};
static const wk_field variant_fields[] = {
    {"Reference", WK_TYPE_ASSET, .kind = ROLE_KIND, .required = true,
     .help = "The template or component that it is made from."},
    LINK("Modify", MODIFY_KIND, "Values for the parameters of what it refers to."),
};
static const wk_field declaring_fields[] = {
    LINK("Parameters", PARAMETERS_KIND, "Values that expressions see, and that its users may set."),
};
static const wk_field reference_fields[] = {
    FLAG("Local", "The Reference names a definition in this file."),
    FLAG("Nullable", "An empty computed Reference leaves it out."),
    {"Interfaces", WK_TYPE_TEXT, .list = true, .help = "Those that a computed Reference may have."},
};
static const wk_field component_fields[] = {
    {"Class", WK_TYPE_CHOICE, .required = true, .help = "What its Content is.",
     .choices = "Instruction|Sensor|Action|ActionList|BodyMotion|HeadMotion|IEntityFilter"},
    TEXT("Interface", "The name by which a computed Reference admits it."),
    LINK("DefaultState", STATE_KIND, "The first of its own sub-states."),
    FLAG("ResetOnStateChange", "Go back to DefaultState when the role's state changes."),
};
static const wk_field parameter_fields[] = {
    {"Value", .required = true, .help = "Its value, unless a Modify gives another."},
    TEXT("Description", "What it is for. Editors show this."),
    {"TypeHint", WK_TYPE_CHOICE, .choices = "String|Number|Boolean", .help = "For an empty list."},
    FLAG("Private", "No Modify may set it."),
    TEXT("Validate", "An expression that must be true of its value, v."),
    TEXT("Confine", "An expression that gives the value to use in place of v."),
};
static const wk_field computed_fields[] = {
    LINK("Compute", EXPRESSION_KIND, "An expression of the file's parameters."),
};
static const wk_layout parameter_layout = WK_LAYOUT(char, parameter_fields);

/* Links that are written as an asset or an element, or as an object of those by name. */
static const struct {
    const char *link;
    wk_field form;
} link_forms[] = {
    {"interaction", {.type = WK_TYPE_ASSET, .kind = "Interaction"}},
    {"root interaction", {.type = WK_TYPE_ASSET, .kind = "RootInteraction"}},
    {"interaction variables", {.type = WK_TYPE_ASSET, .kind = "RootInteraction", .keyed = true}},
    {"charge stages", {.type = WK_TYPE_ASSET, .kind = "Interaction", .keyed = true}},
    {"combat actions", {.type = WK_TYPE_ELEMENT, .kind = "CombatAction", .keyed = true}},
    {"scaled curve", {.type = WK_TYPE_ASSET, .kind = "ResponseCurve"}},
    {"block", {.type = WK_TYPE_ASSET, .kind = "Block"}},
    {"foreign state", {.type = WK_TYPE_LINK, .kind = STATE_KIND}},
    {"read slot", {.type = WK_TYPE_LINK, .kind = SLOT_KIND}},
    {"read shared slot", {.type = WK_TYPE_LINK, .kind = SLOT_KIND}},
};

parsed_file file_of_request(const request *asked)
{
    return (parsed_file){asked->world,      asked->arena, asked->kind,
                         asked->open->path, asked->text,  asked->root};
}

parsed_file parse_asset(const parsed_file *from, const char *kind, const char *id)
{
    const lsp_plugin *world = from->world;
    parsed_file parsed = {world, from->arena, .kind = wk_find_asset_kind(world->plugin, kind)};
    const wk_json *root = wk_asset_file(world->assets, parsed.kind, id);
    const wk_pack_file *file = root ? wk_pack_file_of(world->workspace, root->source) : NULL;
    if (file) {
        parsed.path = file->path;
        parsed.text = file->text;
        parsed.root = parse_syntax(from->arena, file->text);
    }
    return parsed;
}

const char *id_of_file(const parsed_file *file)
{
    const char *name = basename(file->path);
    return arena_format(file->arena, "%.*s", (int)(strlen(name) - strlen(".json")), name);
}

bool is_link(const wk_field *field, const char *kind)
{
    return field->type == WK_TYPE_LINK && strcmp(field->kind, kind) == 0;
}

static const void *descriptor_of(const parsed_file *file, const char *registry, const char *name)
{
    const wk_entry *entry = name ? wk_find_entry(file->world->plugin, registry, name) : NULL;
    return entry ? entry->descriptor : NULL;
}

static wk_field written_form(const parsed_file *file, wk_field field)
{
    bool is_name = field.type == WK_TYPE_NAME || field.type == WK_TYPE_TEXT;
    if (is_name && find_choice("State|StartState|SubState|From|To", field.name) >= 0) {
        field.type = WK_TYPE_LINK;
        field.kind = STATE_KIND;
    } else if (is_name && find_choice("Kind|Role|IncludeRoles|ExcludeRoles", field.name) >= 0) {
        field.type = WK_TYPE_ASSET;
        field.kind = ROLE_KIND;
    }
    for (size_t i = 0; i < WK_COUNT(link_forms); i++) {
        if (is_link(&field, link_forms[i].link)) {
            field.type = link_forms[i].form.type;
            field.kind = link_forms[i].form.kind;
            field.keyed = link_forms[i].form.keyed;
        }
    }
    const wk_link_type *link =
        field.type == WK_TYPE_LINK ? descriptor_of(file, "link type", field.kind) : NULL;
    if (link && link->elements) {
        field.type = WK_TYPE_ELEMENT;
        field.kind = link->elements;
    }
    return field;
}

static const wk_field *field_named(const wk_list *fields, const char *name)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        if (strcasecmp(WK_ITEMS(wk_field, *fields)[i].name, name) == 0) {
            return &WK_ITEMS(wk_field, *fields)[i];
        }
    }
    return NULL;
}

static void add_field(wk_list *fields, wk_field field)
{
    if (!field_named(fields, field.name)) {
        *(wk_field *)list_push(fields, sizeof field) = field;
    }
}

static void add_fields(wk_list *fields, const wk_layout *layout)
{
    for (uint32_t i = 0; layout && i < layout->count; i++) {
        add_field(fields, wk_field_at(layout, i));
    }
}

static void add_element(const parsed_file *file, wk_list *fields, const char *kind_name,
                        const syntax *object)
{
    const wk_element_kind *kind = descriptor_of(file, "element kind", kind_name);
    bool is_typed = syntax_member(object, "Type") != NULL;
    if (!kind) {
        return;
    }
    if (!is_typed && strcmp(file->kind->name, ROLE_KIND) == 0) {
        add_field(fields, variant_fields[0]);
        WK_ITEMS(wk_field, *fields)[fields->count - 1].required = false;
    }
    if (!is_typed && syntax_member(object, "Reference")) {
        ADD_FIELDS(fields, variant_fields);
        ADD_FIELDS(fields, reference_fields);
        return;
    }
    add_field(fields, (wk_field){"Type", WK_TYPE_LINK, .kind = TYPE_KIND, .format_type = kind->name,
                                 .help = kind->help, .required = !kind->fallback_type});
    const wk_descriptor *type = descriptor_of(
        file, kind->name, is_typed ? syntax_text(object, "Type") : kind->fallback_type);
    add_fields(fields, type ? &type->config : NULL);
    add_fields(fields, &kind->config);
}

static void add_asset(const parsed_file *file, wk_list *fields, const char *kind_name,
                      const syntax *object)
{
    const wk_asset_kind *kind = descriptor_of(file, "asset kind", kind_name);
    if (kind && kind->folder) {
        add_field(fields, (wk_field){"Parent", WK_TYPE_ASSET, .kind = kind->name,
                                     .help = "The file whose values it inherits."});
    }
    if (kind && (kind->elements || descriptor_of(file, "element kind", kind_name))) {
        add_element(file, fields, kind->elements ? kind->elements : kind_name, object);
    }
    add_fields(fields, kind ? &kind->config : NULL);
}

static void add_role(const parsed_file *file, wk_list *fields, const syntax *root)
{
    const char *type = syntax_text(root, "Type");
    const char *class_name = syntax_text(root, "Class");
    ADD_FIELDS(fields, file_fields);
    ADD_FIELDS(fields, declaring_fields);
    if (strcasecmp(type, "Variant") == 0) {
        ADD_FIELDS(fields, variant_fields);
        return;
    }
    if (strcasecmp(type, "Component") == 0) {
        ADD_FIELDS(fields, component_fields);
        add_field(fields,
                  (wk_field){"Content", WK_TYPE_ELEMENT, .required = true,
                             .kind = strcasecmp(class_name, "ActionList") ? class_name : "Action",
                             .help = "What a reference to this component stands for."});
        return;
    }
    const wk_entry *keys = NULL;
    for (uint32_t i = 0; (keys = wk_entry_at(file->world->plugin, "role keys", i)) != NULL; i++) {
        add_fields(fields, &((const wk_descriptor *)keys->descriptor)->config);
    }
}

/* What the object that holds this "Modify" refers to: a file, or a definition in this one. */
static const syntax *modified_object(const parsed_file *file, const syntax *modify,
                                     parsed_file *owner)
{
    const char *id = syntax_text(modify->parent, "Reference");
    *owner = *file;
    for (const syntax *node = file->root; node && syntax_member(modify->parent, "Local");
         node = next_in_tree(node)) {
        if (strcasecmp(syntax_text(node, "Type"), "Reference") == 0 &&
            strcasecmp(syntax_text(node, "Name"), id) == 0) {
            return node;
        }
    }
    *owner = parse_asset(file, ROLE_KIND, id);
    return owner->root;
}

const syntax *modified_parameter(const parsed_file *file, const syntax *member, parsed_file *owner)
{
    if (!has_key(member->parent, "Modify")) {
        return NULL;
    }
    const syntax *target = modified_object(file, member->parent, owner);
    return syntax_member(syntax_member(target, "Parameters"), member->key.text);
}

const syntax *parameters_around(const syntax *node)
{
    while (node && !syntax_member(node, "Parameters")) {
        node = node->parent;
    }
    return syntax_member(node, "Parameters");
}

static wk_field describe_parameter(const parsed_file *owner, const syntax *declared)
{
    const syntax *value = syntax_member(declared, "Value");
    wk_field field = {declared->key.text, .help = syntax_text(declared, "Description")};
    if (value) {
        span range = value->value.inner;
        size_t marks = value->type >= SYNTAX_STRING && value->value.closed;
        field.fallback_text =
            arena_format(owner->arena, "%.*s", (int)(range.end - range.start + 2 * marks),
                         owner->text + range.start - marks);
        field.type = find_choice("true|false", field.fallback_text) >= 0 ? WK_TYPE_BOOL : 0;
    }
    return field;
}

static void add_parameters(const parsed_file *file, wk_list *fields, const syntax *modify)
{
    parsed_file owner;
    const syntax *parameters = syntax_member(modified_object(file, modify, &owner), "Parameters");
    for (const syntax *each = parameters ? parameters->child : NULL; each; each = each->next) {
        const syntax *hidden = syntax_member(each, "Private");
        if (has_key(each, "_ImportStates")) {
            add_field(fields, (wk_field)LINK(
                                  "_ExportStates", STATE_KIND,
                                  "This role's state for each of the component's _ImportStates."));
        } else if (each->type == SYNTAX_OBJECT &&
                   !(hidden && strcmp(hidden->value.text, "true") == 0)) {
            add_field(fields, describe_parameter(&owner, each));
        }
    }
    if (!modify->parent->parent) {
        add_field(fields, (wk_field)LINK("_InteractionVars", "interaction variables",
                                         "Takes the place of the role's InteractionVars."));
    }
}

static void add_value_attributes(const parsed_file *file, wk_list *fields, const syntax *object,
                                 const wk_field *holder)
{
    if (syntax_member(object, "Compute")) {
        ADD_FIELDS(fields, computed_fields);
    } else if (is_link(holder, MODIFY_KIND)) {
        add_parameters(file, fields, object);
    } else if (holder->type == WK_TYPE_ELEMENT) {
        add_element(file, fields, holder->kind, object);
    } else if (holder->type == WK_TYPE_RECORD) {
        add_fields(fields, holder->layout);
    } else {
        add_asset(file, fields, holder->type == WK_TYPE_ASSET ? holder->kind : NULL, object);
        ADD_FIELDS(fields, computed_fields);
    }
}

/* Whether the keys of its object are the author's own. */
static bool has_own_keys(const wk_field *holder)
{
    return holder->keyed || is_link(holder, PARAMETERS_KIND);
}

static wk_list attributes_under(const parsed_file *file, const syntax *object,
                                const wk_field *holder)
{
    wk_list fields = {0};
    if (!object->parent && strcmp(file->kind->name, ROLE_KIND) == 0) {
        add_role(file, &fields, object);
    } else if (!object->parent) {
        add_asset(file, &fields, file->kind->name, object);
    } else if (!has_own_keys(holder)) {
        add_value_attributes(file, &fields, object, holder);
    }
    for (uint32_t i = 0; i < fields.count; i++) {
        WK_ITEMS(wk_field, fields)[i] = written_form(file, WK_ITEMS(wk_field, fields)[i]);
    }
    return fields;
}

wk_list attributes_of(const parsed_file *file, const syntax *object)
{
    wk_field holder = field_of(file, object);
    return attributes_under(file, object, &holder);
}

static wk_field field_of_entry(const parsed_file *file, const syntax *node, wk_field holder)
{
    if (is_link(&holder, PARAMETERS_KIND)) {
        return (wk_field){node->key.text, WK_TYPE_RECORD, .layout = &parameter_layout};
    }
    holder.keyed = false;
    bool is_pair = holder.layout && holder.layout->count == 2;
    return is_pair ? written_form(file, wk_field_at(holder.layout, 1)) : holder;
}

wk_field field_of(const parsed_file *file, const syntax *node)
{
    wk_field holder = node->parent ? field_of(file, node->parent) : (wk_field){0};
    if (!node->parent || node->parent->type != SYNTAX_OBJECT) {
        return holder;
    }
    if (has_own_keys(&holder)) {
        return field_of_entry(file, node, holder);
    }
    wk_list fields = attributes_under(file, node->parent, &holder);
    const wk_field *known = field_named(&fields, node->key.text);
    wk_field field = known ? *known : (wk_field){0};
    list_free(&fields);
    return field;
}

wk_field field_filled_by(const parsed_file *file, const syntax *node)
{
    enum { LONGEST_CHAIN = 8 };
    parsed_file owner = *file;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        const syntax *member =
            node->parent && node->parent->type == SYNTAX_ARRAY ? node->parent : node;
        parsed_file next = owner;
        const syntax *declared = member->parent && has_key(member, "Value") &&
                                         has_key(member->parent->parent, "Parameters")
                                     ? member->parent
                                     : modified_parameter(&owner, member, &next);
        const syntax *use = declared ? next.root : NULL;
        while (use && strcasecmp(syntax_text(use, "Compute"), declared->key.text) != 0) {
            use = next_in_tree(use);
        }
        if (!use) {
            break;
        }
        owner = next;
        node = use;
    }
    return field_of(&owner, node);
}
