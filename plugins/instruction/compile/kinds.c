/* Declaring the kinds of element that this plugin calls, and reading what a whole kind takes. */
#include "compile/kinds.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

#define ENABLED_FIELD(...)                                                                         \
    WK_BOOL(common_config, enabled, "Enabled", .fallback = true,                                   \
            .help = "False leaves it out when the role is built.", __VA_ARGS__)
#define ONCE_FIELD                                                                                 \
    WK_BOOL(common_config, once, "Once", .help = "Only once, until its instruction is reset.")

static const wk_field sensor_fields[] = {ONCE_FIELD, ENABLED_FIELD()};
static const wk_field action_fields[] = {ONCE_FIELD, ENABLED_FIELD(.extension = true),
                                         MODIFIER_FIELDS(common_config)};
static const wk_field motion_fields[] = {ENABLED_FIELD(.extension = true)};
static const wk_field enabled_fields[] = {ENABLED_FIELD()};
static const wk_layout enabled_only = WK_LAYOUT(common_config, enabled_fields);

static const own_kind own_kinds[] = {
    {"Sensor", "sensor", "Decides whether an instruction runs, and may find it a target.", SENSOR,
     WK_LAYOUT(common_config, sensor_fields)},
    {"Action", "action", "Something that an instruction does.", ACTION,
     WK_LAYOUT(common_config, action_fields)},
    {"BodyMotion", "body motion", "Steers the body while its instruction has control.", MOTION,
     WK_LAYOUT(common_config, motion_fields)},
    {"HeadMotion", "head motion", "Turns the head while its instruction has control.", MOTION,
     WK_LAYOUT(common_config, motion_fields)},
    {"IEntityFilter", "filter", "Narrows the entities that a sensor may find.", FILTER,
     WK_LAYOUT(common_config, enabled_fields)},
};

void add_element_kinds(wk_plugin *plugin)
{
    for (size_t i = 0; i < WK_COUNT(own_kinds); i++) {
        const own_kind *kind = &own_kinds[i];
        WK_ADD_ELEMENT_KIND(plugin, .name = kind->name, .noun = kind->noun, .help = kind->help,
                            .config = kind->common, .in_roles = true);
    }
}

void add_lone_kind(wk_plugin *plugin, const wk_element_type *type, const char *noun)
{
    WK_ADD_ELEMENT_KIND(plugin, .name = type->name, .noun = noun, .help = type->help,
                        .fallback_type = type->name, .config = enabled_only);
    wk_add_entry(plugin, type->name, type);
}

static const char *missing_callback(family of, const wk_entry *entry)
{
    const void *type = entry->descriptor;
    if (of == SENSOR) {
        return ((const wk_sensor *)type)->matches ? NULL : ".matches";
    }
    if (of == ACTION) {
        const wk_action *action = type;
        if (entry->wraps && !action->run) {
            return ".run, which calls the action that it wraps";
        }
        return action->run || action->apply ? NULL : ".run or .apply";
    }
    if (of == MOTION) {
        return ((const wk_motion *)type)->steer ? NULL : ".steer";
    }
    return ((const wk_filter *)type)->passes ? NULL : ".passes";
}

wk_status check_element_types(wk_plugin *plugin)
{
    for (size_t k = 0; k < WK_COUNT(own_kinds); k++) {
        const wk_entry *entry = NULL;
        for (uint32_t i = 0; (entry = wk_entry_at(plugin, own_kinds[k].name, i)); i++) {
            const char *missing = missing_callback(own_kinds[k].family, entry);
            if (missing) {
                return wk_fail(plugin, "the %s \"%s\" of the plugin %s needs %s", own_kinds[k].noun,
                               entry->name, entry->owner->name, missing);
            }
        }
    }
    return WK_OK;
}

const own_kind *own_kind_at(uint32_t index)
{
    return index < WK_COUNT(own_kinds) ? &own_kinds[index] : NULL;
}

const own_kind *find_own_kind(const char *name)
{
    for (size_t i = 0; i < WK_COUNT(own_kinds); i++) {
        if (strcmp(own_kinds[i].name, name) == 0) {
            return &own_kinds[i];
        }
    }
    return NULL;
}

static bool has_own_field(const wk_entry *type, const char *name)
{
    const wk_layout *layout = type ? &((const wk_descriptor *)type->descriptor)->config : NULL;
    for (uint32_t i = 0; layout && i < layout->count; i++) {
        if (strcasecmp(wk_field_at(layout, i).name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A type's own attribute wins over a common one of the same name. */
common_config read_common(builder *build, const own_kind *kind, const wk_entry *type,
                          const wk_json *object)
{
    const wk_layout *layout = kind ? &kind->common : &enabled_only;
    common_config common = {.enabled = true, .modifiers.chance = 1};
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        const wk_json *written = member_of(build, object, field->name);
        if (written && common.enabled && !has_own_field(type, field->name)) {
            wk_read_field(&build->reader, field, written, (char *)&common + field->offset);
        }
    }
    return common;
}
