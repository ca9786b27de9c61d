/* Reading one element of any kind: references, Enabled, Once, modifiers, state and needs. */
#include "elements/elements.h"
#include "compile/kinds.h"
#include "inspect/trace.h"

#include <strings.h>
#include <wildkin/assets/reader.h>
#include <wildkin/types.h>

void note_missing_type(builder *build, const char *kind, const wk_json *object)
{
    const char *name = string_member(build, object, "Type");
    const wk_entry *described = wk_find_entry(build->plugin, "element kind", kind);
    const char *noun = described ? ((const wk_element_kind *)described->descriptor)->noun : NULL;
    if (!name) {
        return;
    }
    const char *words =
        wk_format(build->plugin, build->reader.arena, "%s \"%s\"", noun ? noun : kind, name);
    for (uint32_t i = 0; i < build->missing_types.count; i++) {
        if (strcasecmp(WK_ITEMS(const char *, build->missing_types)[i], words) == 0) {
            return;
        }
    }
    if (build->missing_types.count < MAX_NAMES) {
        APPEND(build, build->missing_types, const char *) = words;
    }
}

/* Whether an element has lost what it exists to hold, as a Not has when its sensor is disabled. */
static bool is_emptied(const element *holder)
{
    const wk_layout *layout = &((const wk_descriptor *)holder->type)->config;
    if (holder->base.entry->wraps && !wk_wrapped(holder->base.config)) {
        return true;
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (field.type != WK_TYPE_ELEMENT || !field.required) {
            continue;
        }
        const void *member = (const char *)holder->base.config + field.offset;
        if (field.list ? ((const wk_list *)member)->count == 0 : !*(const void *const *)member) {
            return true;
        }
    }
    return false;
}

static const char *spell_features(builder *build, uint32_t features)
{
    static const char *const words[] = {"a player",   "an NPC", "a dropped item",
                                        "a position", "a path", "its own data"};
    const char *text = NULL;
    for (size_t i = 0; i < WK_COUNT(words); i++) {
        if (features & (1U << i)) {
            text = text ? wk_format(build->plugin, build->reader.arena, "%s or %s", text, words[i])
                        : words[i];
        }
    }
    return text ? text : "nothing";
}

static void check_needs(builder *build, const element *needy)
{
    const surroundings *around = &build->around;
    if (!needy->needs || (needy->needs & around->provided)) {
        return;
    }
    const char *needs = spell_features(build, needy->needs);
    if (around->sensor) {
        FAULT(build, needy->base.json, "unmet-need",
              "%s needs %s, but its instruction's sensor, %s, provides %s", needy->type_name, needs,
              around->sensor->type_name, spell_features(build, around->provided));
    } else {
        FAULT(build, needy->base.json, "unmet-need",
              "%s needs %s from a Sensor on its own instruction; a parent's does not count",
              needy->type_name, needs);
    }
}

static bool is_motion(const element *subject)
{
    const own_kind *kind = find_own_kind(subject->base.entry->registry);
    return kind && kind->family == MOTION;
}

static void add_to_program(builder *build, const reading *at, const own_kind *kind,
                           const common_config *common)
{
    program *code = build->program;
    element *made = at->element;
    const wk_role_element *type = made->type;
    if (kind->family == ACTION || kind->family == MOTION) {
        check_needs(build, made);
    }
    if (common->once) {
        made->latch = reserve_bit(build);
        APPEND_SCRATCH(build, code->resets, reset) =
            (reset){.offset = made->latch.offset, .mask = made->latch.mask, .causes = BY_ANY_RESET};
    }
    if (at->rewinds) {
        reset_bytes(build, made->base.state_offset, type->state.size, BY_ANY_RESET);
    }
    if (kind->family == MOTION && ((const wk_motion *)made->type)->prepare &&
        is_motion(made->outermost)) {
        APPEND(build, ((element *)made->outermost)->prepared, const element *) = made;
    }
    if (kind->family == ACTION) {
        made->gate = make_gate(build, &common->modifiers);
        made->priority = common->modifiers.priority;
    }
    made->tally = tally_of_type(build->engine, made->base.entry);
}

static void add_listener(builder *build, const element *made)
{
    const wk_entry *kind = wk_find_entry(build->plugin, "element kind", made->base.entry->registry);
    bool in_roles = kind && ((const wk_element_kind *)kind->descriptor)->in_roles;
    if (in_roles && ((const wk_role_element *)made->type)->notify) {
        APPEND(build, build->program->listeners, const element *) = made;
        APPEND_SCRATCH(build, build->program->resets, reset) =
            (reset){.listener = made, .causes = BY_ANY_RESET};
    }
}

static reading begin_reading(builder *build, const own_kind *kind, const wk_entry *type,
                             const wk_json *object)
{
    reading *outer = build->reading;
    element *made = NEW(build, element);
    made->base = (wk_element){.entry = type, .json = object};
    made->type = type->descriptor;
    made->type_name = type->name;
    made->origin = build->around.origin;
    made->outermost = outer && outer->holds ? outer->element->outermost : made;
    if (kind) {
        made->provides = ((const wk_role_element *)made->type)->provides;
        made->needs = ((const wk_role_element *)made->type)->needs;
    }
    bool moves = kind && kind->family == MOTION;
    bool negates = strcmp(type->name, "Or") == 0 || strcmp(type->name, "Not") == 0;
    return (reading){.element = made,
                     .outer = outer,
                     .first_reset = build->program->resets.count,
                     .holds = kind || (outer && outer->holds),
                     .motion_depth = (outer ? outer->motion_depth : 0) + (moves ? 1 : 0),
                     .negates = negates || (outer && outer->negates)};
}

static const element *read_typed(builder *build, const own_kind *kind, const wk_entry *type,
                                 const wk_json *object, const common_config *common)
{
    uint32_t ordinal = ++build->elements;
    uint32_t errors = build->reader.errors;
    reading at = begin_reading(build, kind, type, object);
    element *made = at.element;
    note_structure(build, type->registry);
    note_structure(build, type->name);
    build->reading = &at;
    /* Whoever holds an element of another kind reads its config directly. */
    read_attributes(build, &at, kind && kind->family != FILTER);
    if (is_stand_in(type)) {
        read_stand_in(build, made, kind != NULL);
    }
    build->reading = at.outer;
    note_structure(build, "end");
    if (build->reader.errors != errors || build->gave_up) {
        skim_failure(build, is_stand_in(type) ? type->name : type->registry, object);
        return NULL;
    }
    judge_filters(build, made);
    if (is_emptied(made)) {
        return NULL;
    }
    if (kind && type->wraps) {
        complete_wrapper(build, kind->family, made);
    }
    made->base.state_offset =
        reserve_element_state(build, &at, ordinal, kind && kind->family == MOTION);
    if (made->base.state_offset) {
        APPEND_SCRATCH(build, build->program->keepers, const element *) = made;
    }
    if (kind) {
        add_to_program(build, &at, kind, common);
    }
    add_listener(build, made);
    return made;
}

static const element *read_object(builder *build, const char *kind_name, const wk_json *object,
                                  const modifier_overrides *overrides)
{
    const own_kind *kind = find_own_kind(kind_name);
    const char *name = string_member(build, object, "Type");
    const wk_entry *type = name ? wk_find_entry(build->plugin, kind_name, name) : NULL;
    common_config common = read_common(build, kind, type, object);
    if (!common.enabled) {
        skim(build, object);
        return NULL;
    }
    uint32_t errors = build->reader.errors;
    /* Only a type that is registered, and spelt as the game spells it, leaves nothing to report. */
    if (!type || type->rival || ((const wk_element_type *)type->descriptor)->extension ||
        strcmp(name, type->name) != 0) {
        type = wk_read_type(&build->reader, kind_name, object);
    }
    if (!type) {
        note_missing_type(build, kind_name, object);
    }
    if (!type || build->reader.errors != errors) {
        skim_failure(build, kind_name, object);
        return NULL;
    }
    override_modifiers(&common.modifiers, overrides);
    return read_typed(build, kind, type, object, &common);
}

static const element *follow_to_element(builder *build, const char *kind, const wk_json *value,
                                        modifier_overrides *overrides)
{
    const element *made = NULL;
    visit opened;
    if (!descend(build, value)) {
        return NULL;
    }
    if (is_reference(build, value) && strcmp(kind, "Action") == 0) {
        read_modifier_overrides(build, value, overrides);
    }
    if (strcmp(kind, "Instruction") == 0) {
        FAULT(build, value, "wrong-context", "an element cannot hold instructions");
    } else if (!is_reference(build, value)) {
        made = read_object(build, kind, value, overrides);
    } else if ((value = open_reference(build, kind, value, &opened))) {
        made = follow_to_element(build, kind, value, overrides);
        close_reference(build, &opened);
    }
    ascend(build);
    return made;
}

const wk_element *read_element(wk_reader *reader, const char *kind, const wk_json *value)
{
    builder *build = builder_of(reader);
    reading *holder = build->reading;
    if (holder && holder->replays) {
        return (const wk_element *)replay_inner_element(build);
    }
    bool had_drawn = reader->drew_random;
    reader->drew_random = false;
    const element *made = follow_to_element(build, kind, value, &(modifier_overrides){0});
    build->cannot_share |= reader->drew_random;
    reader->drew_random |= had_drawn;
    if (holder && build->shares) {
        APPEND_SCRATCH(build, holder->inner, inner_element) =
            (inner_element){made, build->random.state};
    }
    return (const wk_element *)made;
}

void provide(wk_reader *reader, uint32_t features)
{
    builder_of(reader)->reading->element->provides = features;
}

void need(wk_reader *reader, uint32_t features)
{
    builder_of(reader)->reading->element->needs = features;
}

uint32_t provided_by(const wk_element *sensor)
{
    return sensor ? element_of(sensor)->provides : 0;
}

wk_context context_of(wk_reader *reader)
{
    return builder_of(reader)->around.context;
}

wk_state enclosing_state(wk_reader *reader)
{
    return builder_of(reader)->around.state.state;
}
