/* The sensor ValueProviderWrapper: passes down variables, or the evaluator's distance and angle. */

/* Before fight.h, whose type `action` is the name of a parameter in composite.h. */
#include <wildkin/assets/reader.h>
#include <wildkin/instruction/composite.h>

#include "fight.h"

/* In the order of the WK_PASSES bits. */
typedef enum parameter { MIN_RANGE, MAX_RANGE, ANGLE, ATTACK } parameter;

#define PARAMETERS "MinRange|MaxRange|PositioningAngle|Attack"
#define EVALUATOR_VALUES "CAE_MinRange|CAE_MaxRange|CAE_PositioningAngle"

typedef struct mapping {
    enum { TYPE_STRING, TYPE_DOUBLE, TYPE_INT } type;
    wk_name from;
    wk_name to;

    int32_t parameter;       /* negative for one that nothing here reads */
    int32_t evaluator_value; /* a parameter too; negative for a variable */
    wk_slot variable;
} mapping;

static const wk_field mapping_fields[] = {
    WK_CHOICE(mapping, type, "ValueType", .choices = "String|Double|Int", .required = true,
              .help = "String for Attack, and a number for the others."),
    WK_NAME(mapping, from, "FromValue", .required = true, .not_empty = true,
            .help = "A variable, or CAE_MinRange, CAE_MaxRange or CAE_PositioningAngle."),
    WK_NAME(mapping, to, "ToParameter", .required = true, .not_empty = true,
            .help = "MinRange, MaxRange or PositioningAngle of MaintainDistance, or Attack."),
};

static const wk_layout mapping_layout = WK_LAYOUT(mapping, mapping_fields);

typedef struct wrapper_config {
    bool passes;
    const wk_element *sensor;
    wk_list mappings;
} wrapper_config;

static const wk_field wrapper_fields[] = {
    WK_BOOL(wrapper_config, passes, "PassValues", .fallback = true,
            .help = "Whether it passes anything down."),
    WK_ELEMENT(wrapper_config, sensor, "Sensor", .kind = "Sensor", .required = true,
               .help = "What it matches by."),
    WK_RECORD(wrapper_config, mappings, "ValueToParameterMappings", .list = true,
              .layout = &mapping_layout, .required = true, .not_empty = true,
              .help = "Which value stands in for which parameter."),
};

static void build_mapping(wk_reader *reader, mapping *pair)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    const wk_json *place = wk_written(reader, "ValueToParameterMappings");
    const char *from = wk_spelling(plugin, pair->from);
    const char *to = wk_spelling(plugin, pair->to);
    pair->parameter = wk_find_choice(plugin, PARAMETERS, to);
    pair->evaluator_value = wk_find_choice(plugin, EVALUATOR_VALUES, from);
    bool wants_word = pair->parameter == ATTACK;
    if (pair->parameter < 0) {
        wk_problem(reader, WK_WARNING, place, "unknown-parameter",
                   "nothing reads a parameter \"%s\"; there are MinRange, MaxRange, "
                   "PositioningAngle and Attack",
                   to);
    } else if (wants_word != (pair->type == TYPE_STRING) ||
               (wants_word && pair->evaluator_value >= 0)) {
        wk_problem(reader, WK_ERROR, place, "wrong-type", "the parameter \"%s\" takes %s", to,
                   wants_word ? "a String" : "a Double or an Int");
    } else if (pair->evaluator_value < 0) {
        pair->variable = wk_claim_slot(reader, WK_VARIABLE_FAMILY, from);
    }
}

static void build_wrapper(wk_reader *reader, void *record)
{
    const wrapper_config *config = record;
    wk_provide(reader, config->sensor ? wk_provided_by(reader, config->sensor) : 0);
    for (uint32_t i = 0; i < config->mappings.count; i++) {
        build_mapping(reader, &WK_ITEMS(mapping, config->mappings)[i]);
    }
}

static float *number_in(wk_passed_values *values, int32_t which)
{
    float *numbers[] = {&values->min_range, &values->max_range, &values->angle};
    return numbers[which];
}

/* False while it is not set. */
static bool look_up(wk_npc *npc, const mapping *pair, wk_variable *value)
{
    const wk_variable *variable = wk_slot_memory(npc, pair->variable);
    if (variable) {
        *value = *variable;
        return variable->name != 0;
    }
    fight current;
    if (pair->parameter < 0 || !open_fight(npc, &current)) {
        return false;
    }
    wk_passed_values wanted = wanted_position(&current);
    value->number = *number_in(&wanted, pair->evaluator_value);
    return wanted.set >> pair->evaluator_value & 1;
}

static bool wrapper_matches(wk_npc *npc, const void *record, void *state, wk_info *found)
{
    (void)state;
    const wrapper_config *config = record;
    if (!config->sensor || !wk_sense(npc, config->sensor, found)) {
        return false;
    }
    for (uint32_t i = 0; config->passes && i < config->mappings.count; i++) {
        const mapping *pair = &WK_ITEMS(mapping, config->mappings)[i];
        wk_variable value = {0};
        if (!look_up(npc, pair, &value)) {
            continue;
        }
        found->values.set |= 1U << pair->parameter;
        if (pair->parameter == ATTACK) {
            found->values.attack = value.value;
        } else {
            *number_in(&found->values, pair->parameter) =
                (float)(pair->type == TYPE_INT ? trunc(value.number) : value.number);
        }
    }
    return true;
}

void add_value_wrapper(wk_plugin *plugin)
{
    WK_ADD_STRUCTURE(plugin, .name = "ValueToParameterMapping", .config = mapping_layout,
                     .help = "One value that a ValueProviderWrapper passes down.");
    WK_ADD_SENSOR(plugin, .name = "ValueProviderWrapper",
                  .help =
                      "Matches as its sensor does, and passes values down to motions and actions.",
                  .config = WK_LAYOUT(wrapper_config, wrapper_fields), .build = build_wrapper,
                  .matches = wrapper_matches);
}
