/* Constants and connectives: the sensors Any, Null, Switch, And, Or and Not, and the filters And,
 * Or and Not. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "inspect/trace.h"
#include "run/run.h"

void make_quick(wk_reader *reader, quick_test test)
{
    element *sensor = builder_of(reader)->reading->element;
    sensor->is_quick = true;
    sensor->quick = test;
}

typedef struct switch_config {
    bool on;
} switch_config;

static const wk_field switch_fields[] = {
    WK_BOOL(switch_config, on, "Switch", .required = true,
            .help = "Whether it matches; as a rule computed from parameters."),
};

static const quick_test always = {0};
static const quick_test never = {.value = 1};

static void build_any(wk_reader *reader, void *config)
{
    (void)config;
    make_quick(reader, always);
}

static void build_null(wk_reader *reader, void *config)
{
    (void)config;
    make_quick(reader, never);
}

static void build_switch(wk_reader *reader, void *config)
{
    make_quick(reader, ((const switch_config *)config)->on ? always : never);
}

static bool constant_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    bool matches = passes_quickly(npc->memory, &element_of(npc->element)->quick);
    if (!matches) {
        WK_FOUND(npc, "it never matches in this role");
    }
    return matches;
}

typedef struct connective {
    wk_list parts;
    const wk_element *part;
    wk_slot unlock;
    wk_slot use;
    uint32_t provider; /* of an And: the sensor whose finding it passes on */
} connective;

#define PARTS(config) WK_ITEMS(const wk_element *, (config)->parts)
#define UNLOCK_FIELD                                                                               \
    WK_SHARED_SLOT_READ(connective, unlock, "AutoUnlockTargetSlot", .choices = "target",           \
                        .not_empty = true,                                                         \
                        .help = "A target slot to empty whenever it does not match.")

static const wk_field sensor_list_fields[] = {
    WK_ELEMENT(connective, parts, "Sensors", .kind = "Sensor", .list = true, .required = true,
               .not_empty = true, .help = "The sensors to test, in order."),
    UNLOCK_FIELD,
};

static const wk_field not_fields[] = {
    WK_ELEMENT(connective, part, "Sensor", .kind = "Sensor", .required = true,
               .help = "The sensor that must not match."),
    WK_SHARED_SLOT_READ(connective, use, "UseTargetSlot", .choices = "target", .not_empty = true,
                        .help = "A target slot whose entity it hands to motions and actions."),
    UNLOCK_FIELD,
};

static void pass_on(wk_reader *reader, uint32_t features)
{
    provide(reader, features);
    builder_of(reader)->reading->element->exact_info = true;
}

/* Roles write Self first, as a cheap test, and mean their motions for what a later sensor finds. */
static bool yields_to_later(const wk_element *sensor)
{
    return strcmp(element_of(sensor)->type_name, "Self") == 0;
}

static void build_and(wk_reader *reader, void *config)
{
    connective *all = config;
    uint32_t features = 0;
    for (uint32_t i = 0; i < all->parts.count; i++) {
        uint32_t offered = provided_by(PARTS(all)[i]);
        if (offered && (!features || yields_to_later(PARTS(all)[all->provider]))) {
            features = offered;
            all->provider = i;
        }
    }
    pass_on(reader, features);
}

static void build_or(wk_reader *reader, void *config)
{
    const connective *any = config;
    uint32_t features = 0;
    for (uint32_t i = 0; i < any->parts.count; i++) {
        features |= provided_by(PARTS(any)[i]);
    }
    pass_on(reader, features);
}

static void build_not(wk_reader *reader, void *config)
{
    pass_on(reader, ((const connective *)config)->use.offset ? WK_LIVING_TARGET : 0);
}

static bool conclude(const wk_npc *npc, const connective *config, bool matched)
{
    wk_entity *target = wk_slot_memory(npc, config->unlock);
    if (!matched && target) {
        *target = 0;
    }
    return matched;
}

static bool and_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const connective *all = config;
    bool matched = true;
    for (uint32_t i = 0; matched && i < all->parts.count; i++) {
        wk_info unused = no_info;
        matched = sense(npc, PARTS(all)[i], i == all->provider ? found : &unused);
    }
    return conclude(npc, all, matched);
}

static bool or_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const connective *any = config;
    for (uint32_t i = 0; i < any->parts.count; i++) {
        if (sense(npc, PARTS(any)[i], found)) {
            return true;
        }
        *found = no_info;
    }
    return conclude(npc, any, false);
}

static bool not_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const connective *negation = config;
    wk_info unused = no_info;
    const element *outer = npc->trace ? trace_negation_begins(npc) : NULL;
    bool matched = sense(npc, negation->part, &unused);
    if (npc->trace) {
        trace_negation_ends(npc, outer, element_of(negation->part));
    }
    if (matched) {
        WK_FOUND(npc, "%s matched", element_of(negation->part)->type_name);
        return conclude(npc, negation, false);
    }
    const wk_entity *target = wk_slot_memory(npc, negation->use);
    if (target && *target && npc->locate(npc, *target, found)) {
        found->has = WK_LIVING_TARGET;
    }
    return true;
}

static const wk_field filter_list_fields[] = {
    WK_ELEMENT(connective, parts, "Filters", .kind = "IEntityFilter", .list = true,
               .required = true, .not_empty = true, .help = "The filters to test, in order."),
};

static const wk_field not_filter_fields[] = {
    WK_ELEMENT(connective, part, "Filter", .kind = "IEntityFilter", .required = true,
               .help = "The filter that must not pass."),
};

static bool and_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    return filters_pass(npc, &((const connective *)config)->parts, candidate);
}

static bool or_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const connective *any = config;
    for (uint32_t i = 0; i < any->parts.count; i++) {
        if (filter_passes(npc, PARTS(any)[i], candidate)) {
            return true;
        }
    }
    return false;
}

static bool not_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const wk_element *held = ((const connective *)config)->part;
    const element *outer = npc->trace ? trace_negation_begins(npc) : NULL;
    bool passed = filter_passes(npc, held, candidate);
    if (npc->trace) {
        trace_negation_ends(npc, outer, element_of(held));
    }
    return !passed;
}

void add_logic(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Any", .help = "Always matches.", .build = build_any,
                  .matches = constant_matches);
    WK_ADD_SENSOR(plugin, .name = "Null", .help = "Never matches.", .extension = true,
                  .build = build_null, .matches = constant_matches);
    WK_ADD_SENSOR(plugin, .name = "Switch", .help = "Matches if a value of the role is true.",
                  .config = WK_LAYOUT(switch_config, switch_fields), .build = build_switch,
                  .matches = constant_matches);
    WK_ADD_SENSOR(plugin, .name = "And",
                  .help = "Matches if all its sensors do, and passes on the first thing found.",
                  .config = WK_LAYOUT(connective, sensor_list_fields), .build = build_and,
                  .matches = and_matches);
    WK_ADD_SENSOR(plugin, .name = "Or",
                  .help = "Matches if one of its sensors does, and provides what that one found.",
                  .config = WK_LAYOUT(connective, sensor_list_fields), .build = build_or,
                  .matches = or_matches);
    WK_ADD_SENSOR(plugin, .name = "Not", .help = "Matches if its sensor does not.",
                  .config = WK_LAYOUT(connective, not_fields), .build = build_not,
                  .matches = not_matches);
    WK_ADD_FILTER(plugin, .name = "And", .help = "Passes what all its filters pass.",
                  .config = WK_LAYOUT(connective, filter_list_fields), .passes = and_passes);
    WK_ADD_FILTER(plugin, .name = "Or", .help = "Passes what any of its filters passes.",
                  .config = WK_LAYOUT(connective, filter_list_fields), .passes = or_passes);
    WK_ADD_FILTER(plugin, .name = "Not", .help = "Passes what its filter does not.",
                  .config = WK_LAYOUT(connective, not_filter_fields), .passes = not_passes);
}
