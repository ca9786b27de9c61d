/* Parts that are not built, being disabled or of an unknown type. Their expressions must still be
 * sound, and the states and names in them still count: a template may disable the only way into a
 * state, and that is no mistake. */
#include "compile/builder.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

static void excuse_state(builder *build, const wk_json *text, unsigned roles)
{
    if (text->type == WK_JSON_STRING) {
        use_state(build, resolve_state(build, text->string, NULL), roles | STATE_EXCUSED, text);
    }
}

/* So that the dotted names beneath a State sensor find their main state. */
static void enter_sensor(builder *build, const wk_json *sensor)
{
    const char *text =
        has_type(build, sensor, "State") ? string_member(build, sensor, "State") : NULL;
    const wk_json *parts =
        has_type(build, sensor, "And") ? member_of(build, sensor, "Sensors") : NULL;
    if (text) {
        state_ref tested = resolve_state(build, text, NULL);
        build->around.state = tested.state.main ? tested : build->around.state;
    }
    for (const wk_json *part = parts ? parts->child : NULL; part; part = part->next) {
        enter_sensor(build, part);
    }
}

static void skim_member(builder *build, const wk_json *value)
{
    if (strcasecmp(value->key, "State") == 0) {
        excuse_state(build, value,
                     build->skimmed_roles ? build->skimmed_roles : STATE_TESTED | STATE_SET);
    } else if (strcasecmp(value->key, "_ExportStates") == 0) {
        for (const wk_json *each = value->child; each; each = each->next) {
            excuse_state(build, each, STATE_TESTED | STATE_SET);
        }
    } else if (strcasecmp(value->key, "Name") == 0 && value->type == WK_JSON_STRING) {
        APPEND_SCRATCH(build, build->named_spans, named_span).name =
            wk_intern(build->plugin, value->string);
    }
    if (strcasecmp(value->key, "Parameters") != 0) {
        skim(build, value);
    }
}

static void skim_object(builder *build, const wk_json *object)
{
    wk_reader *reader = &build->reader;
    const wk_scope *scope = reader->scope;
    state_ref enclosing = build->around.state;
    if (has_type(build, object, "Reference")) {
        reader->scope = open_parameters(build, object, build->document->scope, NULL, 0);
    }
    const char *type = string_member(build, object, "Type");
    const wk_entry *sensor = type ? wk_find_entry(build->plugin, "Sensor", type) : NULL;
    build->skimmed_features |= sensor ? ((const wk_sensor *)sensor->descriptor)->provides : 0;
    find_forwarded(build, object, NULL);
    enter_sensor(build, member_of(build, object, "Sensor"));
    for (const wk_json *child = object->child; child; child = child->next) {
        skim_member(build, child);
    }
    reader->scope = scope;
    build->around.state = enclosing;
}

static void note_name(builder *build, const wk_json *value)
{
    if (value && value->string && build->engine->assets->checking) {
        APPEND_SCRATCH(build, build->skimmed_names, const char *) = value->string;
    }
}

void skim_failure(builder *build, const char *kind, const wk_json *value)
{
    bool is_sensor = strcmp(kind, "Sensor") == 0;
    build->skimmed_roles = is_sensor ? STATE_TESTED : STATE_SET;
    skim(build, value);
    build->skimmed_roles = 0;
}

void skim(builder *build, const wk_json *value)
{
    note_name(build, value);
    if (!value || !value->child || !count_values(build, 1)) {
        return;
    }
    if (value->type == WK_JSON_ARRAY) {
        for (const wk_json *child = value->child; child; child = child->next) {
            skim(build, child);
        }
    } else if (member_of(build, value, "Compute")) {
        bool drew_random = build->reader.drew_random;
        note_name(build, wk_compute(&build->reader, value));
        build->reader.drew_random = drew_random;
    } else {
        skim_object(build, value);
    }
}
