/* Objects whose "Type" picks an entry of a registry. */
#include "declared_types.h"
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

const wk_element_kind *find_element_kind(wk_plugin *plugin, const char *name)
{
    const wk_entry *entry = wk_find_entry(plugin, "element kind", name);
    return entry ? entry->descriptor : NULL;
}

const char *noun_of(wk_plugin *plugin, const char *kind)
{
    const wk_element_kind *declared = find_element_kind(plugin, kind);
    return declared && declared->noun ? declared->noun : kind;
}

/* The kind that does have a type of this name; NULL when none has. */
static const char *kind_having(wk_plugin *plugin, const char *type)
{
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(plugin, "element kind", i)) != NULL; i++) {
        if (wk_find_entry(plugin, kind->name, type)) {
            return kind->name;
        }
    }
    return NULL;
}

static void note_unknown_use(wk_reader *reader, const char *kind, const wk_json *object)
{
    assets_instance *self = instance_of(reader->assets);
    const pack_file *file = file_of(self->plugin, self->library, object->source);
    const wk_entry *entry = wk_find_entry(self->plugin, "element kind", kind);
    if (reader->assets->checking && is_checked(file) && entry) {
        *(unknown_use *)wk_list_push(self->plugin, &self->unknown_uses, sizeof(unknown_use)) =
            (unknown_use){entry->name, file, object->line, object->column};
    }
}

static const char *hint_for_type(wk_reader *reader, const char *kind, const char *type,
                                 const wk_json *object)
{
    wk_plugin *plugin = plugin_of(reader);
    wk_suggestion near = {.written = type};
    const wk_entry *candidate = NULL;
    for (uint32_t i = 0; (candidate = wk_entry_at(plugin, kind, i)) != NULL; i++) {
        wk_suggest(plugin, &near, candidate->spelling);
    }
    const char *guess = did_you_mean(plugin, reader->arena, &near);
    const char *other_kind = kind_having(plugin, type);
    if (other_kind) {
        const char *noun = noun_of(plugin, other_kind);
        return wk_format(plugin, reader->arena, "; that is %s %s, and goes where one is expected%s",
                         article_for(noun), noun, guess);
    }
    /* Short names lie close together by chance, as Dig and Die do. */
    if (near.best && near.distance <= LONGEST_SLIP && near.distance <= strlen(type) / 4) {
        return guess;
    }
    note_unknown_use(reader, kind, object);
    return wk_format(plugin, reader->arena,
                     "%s%s a Java mod adds it, declare it with `wildkin new types`; if a plugin "
                     "does, that plugin is not loaded",
                     guess, *guess ? " If" : "; if");
}

static void report_not_simulated(wk_reader *reader, const wk_element_kind *kind,
                                 const wk_json *written)
{
    const assets_instance *self = instance_of(reader->assets);
    const pack_file *file = file_of(self->plugin, self->library, written->source);
    if (reader->assets->checking && file && file->pack->for_game) {
        return;
    }
    const char *message =
        wk_format(self->plugin, reader->arena,
                  "Wildkin does not simulate the game's %s \"%s\" (it acts as %s)", kind->noun,
                  written->string, kind->unknown_type);
    report(reader, (new_problem){WK_WARNING, WK_WARNING, written, "unknown-type", message,
                                 .once_in_pack = true});
}

static const wk_entry *judge_type(wk_reader *reader, const wk_entry *entry, const wk_json *written)
{
    bool is_bare = same_word(written->string, entry->name);
    if (!is_bare || ((const wk_element_type *)entry->descriptor)->extension) {
        wk_problem(reader, WK_INFO, written, "not-portable", "only Wildkin has the %s \"%s\"",
                   noun_of(plugin_of(reader), entry->registry),
                   is_bare ? entry->name : written->string);
    } else {
        judge_spelling(reader, WK_ERROR, written, written->string, entry->name);
    }
    return is_bare && entry->rival ? choose_among_rivals(reader, entry, written) : entry;
}

static const wk_entry *find_type(wk_reader *reader, const char *kind, const wk_json *written,
                                 const wk_json *object)
{
    wk_plugin *plugin = plugin_of(reader);
    const wk_entry *entry = wk_find_entry(plugin, kind, written->string);
    if (entry) {
        return judge_type(reader, entry, written);
    }
    const wk_element_kind *declared = find_element_kind(plugin, kind);
    const char *stand_in = declared ? declared->unknown_type : NULL;
    entry = stand_in ? wk_find_entry(plugin, kind, stand_in) : NULL;
    if (entry && declared->not_simulated &&
        wk_find_choice(plugin, declared->not_simulated, written->string) >= 0) {
        report_not_simulated(reader, declared, written);
        return entry;
    }
    const wk_entry *substitute = entry ? entry : wk_find_entry(plugin, WK_STAND_INS, kind);
    if (declared && substitute && is_declared_type(reader->assets, kind, written->string, NULL)) {
        check_declared_attributes(reader, kind, written->string, object);
        return substitute;
    }
    const char *message =
        wk_format(plugin, reader->arena, "no %s named \"%s\"%s", noun_of(plugin, kind),
                  written->string, hint_for_type(reader, kind, written->string, object));
    if (entry) {
        message = wk_format(plugin, reader->arena, "%s (it acts as %s)", message, entry->name);
        report(reader, (new_problem){WK_WARNING, WK_WARNING, written, "unknown-type", message,
                                     .once_in_pack = true});
    } else {
        wk_problem(reader, WK_ERROR, written, "unknown-type", "%s", message);
    }
    return entry;
}

static const wk_entry *find_fallback_type(wk_reader *reader, const char *kind,
                                          const wk_json *object)
{
    wk_plugin *plugin = plugin_of(reader);
    const wk_element_kind *declared = find_element_kind(plugin, kind);
    const char *name = declared ? declared->fallback_type : NULL;
    const wk_entry *entry = name ? wk_find_entry(plugin, kind, name) : NULL;
    if (!entry) {
        wk_problem(reader, WK_ERROR, object, "missing-attribute", "this %s needs a \"Type\"",
                   noun_of(plugin, kind));
    }
    return entry;
}

const wk_entry *read_type(wk_reader *reader, const char *kind, const wk_json *object)
{
    if (object->type != WK_JSON_OBJECT) {
        const char *noun = noun_of(plugin_of(reader), kind);
        wk_problem(reader, WK_ERROR, object, "wrong-type",
                   "expected %s %s, written as { \"Type\": \"%s\" }, not %s", article_for(noun),
                   noun, object->string ? object->string : "...", describe_value(reader, object));
        return NULL;
    }
    const wk_json *written = json_member(object, "Type");
    if (!written || written->type == WK_JSON_NULL) {
        return find_fallback_type(reader, kind, object);
    }
    if (json_member(written, "Compute")) {
        WK_GAME_REFUSES(reader, written, "wrong-type", "only Wildkin computes a \"Type\"");
    }
    written = compute_value(reader, written);
    if (written && written->type != WK_JSON_STRING) {
        report_wrong_type(reader, &(wk_field){.name = "Type"}, written, "a name in quotes");
        return NULL;
    }
    return written ? find_type(reader, kind, written, object) : NULL;
}

static bool stands_in(wk_reader *reader, const wk_entry *type, const wk_json *object)
{
    const wk_json *written = json_member(object, "Type");
    return written && written->string && !same_word(written->string, type->name) &&
           wk_find_entry(plugin_of(reader), type->registry, written->string) != type;
}

const void *read_built(wk_reader *reader, const wk_entry *entry, wk_build_fn *build,
                       const wk_json *object, const wk_element_kind *kind)
{
    const wk_layout *layout = &((const wk_descriptor *)entry->descriptor)->config;
    const wk_layout *layouts[] = {layout, kind ? &kind->config : layout};
    uint32_t errors_before = reader->errors;
    /* wk_wrapped looks just before the record. */
    size_t lead = entry->wraps ? _Alignof(max_align_t) : 0;
    void *record = (char *)wk_alloc(plugin_of(reader), reader->arena,
                                    lead + (layout->size ? layout->size : 1)) +
                   lead;
    if (entry->wraps) {
        const wk_element *inner = read_wrapped(reader, entry, layouts[1], &object);
        ((const wk_element **)record)[-1] = inner;
        build = inner ? build : NULL;
    }
    read_fields(reader, layout, object, record);
    if (!kind || !stands_in(reader, entry, object)) {
        check_keys_of(reader, kind ? entry : NULL, object, layouts, kind ? 2 : 1);
    }
    if (!build || reader->errors != errors_before) {
        return record;
    }
    const wk_json *outer_object = reader->object;
    wk_call outer_call = reader->thread->call;
    reader->object = object;
    if (wk_enter(reader->thread, entry, "build")) {
        build(reader, record);
        wk_leave(reader->thread, outer_call);
    } else {
        wk_problem(reader, WK_ERROR, object, "plugin-fault",
                   "the plugin %s, which reads this, has failed", entry->owner->name);
    }
    reader->object = outer_object;
    return record;
}

const void *read_config(wk_reader *reader, const wk_entry *type, const wk_json *object)
{
    static const wk_element_kind undeclared = {0};
    const wk_element_type *descriptor = type->descriptor;
    const wk_element_kind *kind = find_element_kind(plugin_of(reader), type->registry);
    if (strcmp(type->registry, WK_STAND_INS) == 0) {
        wk_json *bare = copy_json(reader, object);
        bare->child = copy_json(reader, json_member(object, "Type"));
        object = bare;
    }
    void *outer = reader->reserved[0];
    reader->reserved[0] = descriptor->extension ? reader : NULL;
    const void *config =
        read_built(reader, type, descriptor->build, object, kind ? kind : &undeclared);
    reader->reserved[0] = outer;
    return config;
}

const wk_element *read_plain_element(wk_reader *reader, const char *kind, const wk_json *object)
{
    const wk_element_kind *declared = find_element_kind(plugin_of(reader), kind);
    if (declared && declared->in_roles) {
        wk_problem(reader, WK_ERROR, object, "wrong-type", "a %s can stand only in a role",
                   declared->noun);
        return NULL;
    }
    uint32_t errors_before = reader->errors;
    const wk_entry *type = read_type(reader, kind, object);
    if (!type) {
        return NULL;
    }
    wk_element *element = wk_alloc(plugin_of(reader), reader->arena, sizeof *element);
    *element = (wk_element){.entry = type, .json = object};
    element->config = read_config(reader, type, object);
    return reader->errors == errors_before ? element : NULL;
}
