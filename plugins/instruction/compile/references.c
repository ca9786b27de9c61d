/* Following a "Reference" to a component, or to a definition in the same file. */
#include "compile/builder.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

/* These tables only name the keys that may be written. */
static const wk_field reference_keys[] = {
    {.name = "Reference", .required = true},
    {.name = "Modify"},
    {.name = "Local"},
    {.name = "Interfaces"},
    {.name = "Nullable"},
    {.name = "Enabled"},
    {.name = "Continue"},
    {.name = "Weight"},
    {.name = "AcceptsForward"},
};
static const wk_field component_keys[] = {
    {.name = "Class", .required = true},
    {.name = "Content", .required = true},
    {.name = "Interface"},
    {.name = "Parameters"},
    {.name = "DefaultState"},
    {.name = "ResetOnStateChange"},
    {.name = "TestType"},
    {.name = "FailReason"},
};
static const wk_layout reference_layout = WK_LAYOUT(char, reference_keys);
static const wk_layout component_layout = WK_LAYOUT(char, component_keys);

static void check_keys(builder *build, const wk_json *object, const wk_layout *layout)
{
    wk_check_keys(&build->reader, object, &layout, 1);
}

bool is_reference(builder *build, const wk_json *value)
{
    return member_of(build, value, "Reference") && !member_of(build, value, "Type");
}

static const char *name_of_target(builder *build, const wk_json *target)
{
    bool is_definition = has_type(build, target, "Reference");
    const char *name = is_definition ? string_member(build, target, "Name") : NULL;
    return name ? name : target->source->id;
}

static const char *spell_chain(builder *build, const visit *last, const wk_json *start)
{
    const char *name = name_of_target(build, last->target);
    if (last->target == start || !last->outer) {
        return name;
    }
    return wk_format(build->plugin, build->reader.arena, "%s -> %s",
                     spell_chain(build, last->outer, start), name);
}

static bool may_visit(builder *build, const wk_json *reference, const wk_json *target)
{
    int length = 0;
    for (const visit *each = build->visit; each; each = each->outer) {
        if (each->target == target) {
            FAULT(build, reference, "cycle", "references go round in a cycle: %s -> %s",
                  spell_chain(build, build->visit, target), name_of_target(build, target));
            return false;
        }
        length++;
    }
    if (length > MAX_CHAIN) {
        give_up(build, reference, "references in a chain", MAX_CHAIN);
    }
    return !build->gave_up;
}

static const wk_json *resolve_id(builder *build, const wk_json *reference)
{
    const wk_json *id = wk_compute(&build->reader, reference);
    if (id && id->type != WK_JSON_STRING) {
        FAULT(build, reference, "wrong-type", "Reference must be an id, written as a string");
        return NULL;
    }
    return id;
}

static const wk_json *find_file(builder *build, const wk_json *id, const char *noun)
{
    const engine *self = build->engine;
    const wk_json *file = find_any_file(self, id->string);
    if (!file) {
        wk_suggestion suggestion = {.written = id->string};
        const char *candidate = NULL;
        for (uint32_t i = 0; (candidate = wk_asset_id_at(self->assets, self->role_kind, i)); i++) {
            wk_suggest(build->plugin, &suggestion, candidate);
        }
        FAULT(build, id, "missing-reference", "no %s named \"%s\"%s%s", noun, id->string,
              hint_of(build, &suggestion),
              self->assets->has_game ? ""
                                     : " (if it is the game's, give the base pack with --game DIR "
                                       "or --pack Assets.zip)");
    } else if (file->type != WK_JSON_OBJECT) {
        FAULT(build, id, "broken-reference", "the %s \"%s\" cannot be read: see %s:%u", noun,
              id->string, file->source->path, file->line);
        return NULL;
    }
    return file;
}

const wk_json *follow_to_file(builder *build, const wk_json *reference, const char *noun)
{
    const wk_json *id = resolve_id(build, reference);
    const wk_json *file = id ? find_file(build, id, noun) : NULL;
    return file && may_visit(build, reference, file) ? file : NULL;
}

void push_visit(builder *build, visit *into, const wk_json *reference, const wk_json *target)
{
    *into = (visit){.target = target,
                    .name = name_of_target(build, target),
                    .trail = {reference, build->reader.trail},
                    .outer = build->visit,
                    .outer_scope = build->reader.scope,
                    .outer_document = build->document};
    build->visit = into;
    if (reference) {
        build->reader.trail = &into->trail;
    }
}

void close_reference(builder *build, visit *opened)
{
    if (opened->document.machine && opened->document.machine != opened->outer_document->machine) {
        check_links(build, &opened->document.machine->uses, NULL);
    }
    check_forwarded_used(build, opened);
    build->visit = opened->outer;
    build->reader.trail = opened->trail.outer;
    build->reader.scope = opened->outer_scope;
    build->document = opened->outer_document;
}

static uint32_t count_children(const wk_json *parent)
{
    uint32_t count = 0;
    for (const wk_json *child = parent ? parent->child : NULL; child; child = child->next) {
        count++;
    }
    return count;
}

const wk_scope *open_parameters(builder *build, const wk_json *target, const wk_scope *outer,
                                const wk_json *const *overrides, uint32_t count)
{
    wk_reader *reader = &build->reader;
    const wk_json *parameters = member_of(build, target, "Parameters");
    const wk_json *object = reader->object;
    count_values(build, count_children(parameters));
    reader->object = target;
    const wk_scope *scope = wk_open_scope(reader, parameters, outer, overrides, count);
    reader->object = object;
    return scope;
}

/* Gives how many of the reference's "Modify" objects apply to this target. */
static uint32_t find_overrides(builder *build, const wk_json *reference, const wk_json *target,
                               const wk_json *overrides[2])
{
    const wk_json *modify = member_of(build, reference, "Modify");
    const char *interface = string_member(build, target, "Interface");
    const wk_json *by_interface = member_of(build, modify, "_InterfaceParameters");
    overrides[0] = modify;
    overrides[1] = interface ? member_of(build, by_interface, interface) : NULL;
    return (overrides[0] ? 1U : 0U) + (overrides[1] ? 1U : 0U);
}

static const wk_json *find_definition(builder *build, const wk_json *within, const char *name)
{
    const char *own_name = string_member(build, within, "Name");
    if (own_name && strcasecmp(own_name, name) == 0 && has_type(build, within, "Reference")) {
        return within;
    }
    const wk_json *found = NULL;
    for (const wk_json *child = within->child; child && !found; child = child->next) {
        found = count_values(build, 1) ? find_definition(build, child, name) : NULL;
    }
    return found;
}

static const wk_json *open_definition(builder *build, const char *kind, const wk_json *value,
                                      const wk_json *id, visit *into)
{
    const wk_json *written = member_of(build, value, "Reference");
    const wk_json *definition = find_definition(build, build->document->root, id->string);
    if (!definition) {
        FAULT(build, id, "missing-reference",
              "this file has no instruction with \"Type\": \"Reference\" and the Name \"%s\"",
              id->string);
        return NULL;
    }
    if (kind && strcmp(kind, "Instruction") != 0) {
        FAULT(build, id, "wrong-class", "a Local reference gives an Instruction, but %s is needed",
              kind);
        return NULL;
    }
    if (!may_visit(build, written, definition)) {
        return NULL;
    }
    const wk_json *overrides[2];
    uint32_t count = find_overrides(build, value, definition, overrides);
    const wk_scope *scope =
        open_parameters(build, definition, build->document->scope, overrides, count);
    push_visit(build, into, written, definition);
    build->reader.scope = scope;
    return definition;
}

static bool fits_interfaces(builder *build, const wk_json *value, const wk_json *file)
{
    const wk_json *accepted = member_of(build, value, "Interfaces");
    const char *interface = string_member(build, file, "Interface");
    accepted = accepted ? wk_compute(&build->reader, accepted) : NULL;
    if (!accepted) {
        return true;
    }
    for (const wk_json *each = accepted->child; each && interface; each = each->next) {
        if (each->type == WK_JSON_STRING && strcasecmp(each->string, interface) == 0) {
            return true;
        }
    }
    if (accepted->type != WK_JSON_ARRAY) {
        FAULT(build, accepted, "wrong-type", "Interfaces must be a list of strings");
    } else {
        FAULT(build, accepted, "wrong-interface",
              "the component \"%s\" has the Interface \"%s\", which is not among these",
              file->source->id, interface ? interface : "");
    }
    return false;
}

static bool fits_class(builder *build, const char *kind, const wk_json *id, const wk_json *file)
{
    const char *class = string_member(build, file, "Class");
    if (type_of_file(build->engine, file) != FILE_COMPONENT) {
        FAULT(build, id, "wrong-class", "\"%s\" is a role, but a component is needed here",
              id->string);
        return false;
    }
    if (kind && (!class || strcasecmp(class, kind) != 0)) {
        FAULT(build, id, "wrong-class",
              "the component \"%s\" has the Class %s, but %s is needed here", id->string,
              class ? class : "(none)", kind);
        return false;
    }
    return true;
}

/* The exported states are the caller's, so this runs before the reader moves. */
static wk_list import_states(builder *build, const wk_json *value, const wk_json *file)
{
    const wk_json *imports =
        member_of(build, member_of(build, file, "Parameters"), "_ImportStates");
    const wk_json *exports = member_of(build, member_of(build, value, "Modify"), "_ExportStates");
    exports = exports ? wk_compute(&build->reader, exports) : NULL;
    if (value && count_children(imports) != count_children(exports)) {
        FAULT(build, exports ? exports : value, "state-count",
              "the component \"%s\" has %u _ImportStates, but Modify gives %u _ExportStates",
              file->source->id, count_children(imports), count_children(exports));
        skim(build, member_of(build, value, "Modify"));
    }
    wk_list aliases = {0};
    const wk_json *exported = exports ? exports->child : NULL;
    for (const wk_json *name = imports ? imports->child : NULL; name; name = name->next) {
        state_ref meaning = {0};
        if (name->type != WK_JSON_STRING || (exported && exported->type != WK_JSON_STRING)) {
            FAULT(build, name->type != WK_JSON_STRING ? name : exported, "wrong-type",
                  "a state must be written as a string");
        } else if (exported) {
            meaning = resolve_state(build, exported->string, exported);
            use_state(build, meaning, STATE_SET, exported);
        }
        APPEND_SCRATCH(build, aliases, state_alias) =
            (state_alias){name->string ? name->string : "", meaning};
        exported = exported ? exported->next : NULL;
    }
    return aliases;
}

/* `value` is the reference, or NULL for a component that is checked alone. */
static const wk_json *open_component(builder *build, const wk_json *value, const wk_json *file,
                                     visit *into)
{
    const wk_json *content = member_of(build, file, "Content");
    if (!content) {
        FAULT(build, file, "missing-attribute", "a component needs Content");
        return NULL;
    }
    const wk_json *overrides[2 + MAX_CHAIN + 1];
    uint32_t count = find_overrides(build, value, file, overrides);
    count += find_forwarded(build, value, overrides + count);
    wk_json *forwarded = compute_forwarded(build, member_of(build, value, "Modify"));
    wk_list aliases = import_states(build, value, file);
    push_visit(build, into, member_of(build, value, "Reference"), file);
    into->forwarded = forwarded;
    check_keys(build, file, &component_layout);
    build->reader.scope = open_parameters(build, file, NULL, overrides, count);
    into->document = (document){file, build->reader.scope, true, build->document->machine, aliases};
    const wk_json *default_state = member_of(build, file, "DefaultState");
    if (default_state) {
        bool rewinds = flag_member(build, file, "ResetOnStateChange", true);
        into->document.machine = begin_machine(build, default_state, rewinds);
    }
    build->document = &into->document;
    return content;
}

const wk_json *open_fragment(builder *build, const wk_json *file, visit *into)
{
    return open_component(build, NULL, file, into);
}

static const wk_json *open_target(builder *build, const char *kind, const wk_json *value,
                                  const wk_json *id, visit *into)
{
    if (flag_member(build, value, "Local", false)) {
        return open_definition(build, kind, value, id, into);
    }
    const wk_json *file = find_file(build, id, "component");
    bool fits = file && fits_class(build, kind, id, file) && fits_interfaces(build, value, file) &&
                may_visit(build, member_of(build, value, "Reference"), file);
    return fits ? open_component(build, value, file, into) : NULL;
}

static void check_reference_keys(builder *build, const char *kind, const wk_json *reference)
{
    const wk_layout *const layouts[] = {&reference_layout, &modifier_layout};
    bool has_modifiers = !kind || strcmp(kind, "Instruction") == 0 || strcmp(kind, "Action") == 0;
    wk_check_keys(&build->reader, reference, layouts, has_modifiers ? 2 : 1);
}

const wk_json *open_reference(builder *build, const char *kind, const wk_json *value, visit *into)
{
    check_reference_keys(build, kind, value);
    judge_reference(build, value);
    if (!flag_member(build, value, "Enabled", true)) {
        build->skimmed_features = UINT32_MAX;
        skim(build, value);
        return NULL;
    }
    const wk_json *id = resolve_id(build, member_of(build, value, "Reference"));
    bool is_null = id && (!id->string[0] || strcasecmp(id->string, "$Null") == 0);
    if (is_null && flag_member(build, value, "Nullable", false)) {
        skim(build, value);
        return NULL;
    }
    if (is_null) {
        FAULT(build, id, "missing-reference",
              "the Reference is \"%s\", which only a reference with \"Nullable\": true may be",
              id->string);
    }
    const wk_json *content = id && !is_null ? open_target(build, kind, value, id, into) : NULL;
    if (!content) {
        /* A component reaches the role's states through what is exported to it. */
        build->lacks_parts = true;
        build->is_partial |= flag_member(build, value, "Local", false);
        skim(build, value);
    }
    return content;
}
