/* Reading instructions into nodes. */
#include "compile/builder.h"
#include "inspect/trace.h"

#include <wildkin/assets/reader.h>

/* A node that has yet to take its place among its siblings. */
typedef struct draft {
    node node;
    int32_t priority;
    modifier_overrides overrides;
    bool is_optional;       /* other parameters might leave it out */
    const wk_json *written; /* the item of the list: itself, or the reference to it */
} draft;

static const wk_field chooser_fields[] = {
    WK_INT(chooser_state, child, "child"),
    WK_INT(chooser_state, figure, "figure"),
};

static node_list read_list(builder *build, const wk_json *value, const char *label, bool in_order);

static void read_plain_fields(builder *build, const wk_layout *layout, const wk_json *object,
                              instruction_config *config)
{
    wk_reader *reader = &build->reader;
    const wk_json *outer = reader->object;
    reader->object = object;
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        if (field->type != WK_TYPE_ELEMENT && field->type != WK_TYPE_LINK) {
            wk_read_field(reader, field, member_of(build, object, field->name),
                          (char *)config + field->offset);
        }
    }
    reader->object = outer;
    wk_check_keys(reader, object, &layout, 1);
}

/* False when the sensor is disabled, which takes its instruction with it. */
static bool read_sensor(builder *build, const wk_json *object, node *made)
{
    const wk_json *written = member_of(build, object, "Sensor");
    uint32_t errors = build->reader.errors;
    build->around.provided = 0;
    build->around.sensor = NULL;
    build->skimmed_features = 0;
    if (!written) {
        return true;
    }
    made->sensor = element_of(read_element(&build->reader, "Sensor", written));
    if (!made->sensor) {
        /* A wrong sensor is given the benefit of the doubt, so that the rest is checked too. */
        build->around.provided = UINT32_MAX;
        return build->reader.errors != errors;
    }
    /* The game matches needs to sensors before it drops those that are disabled. */
    build->around.provided = made->sensor->provides | build->skimmed_features;
    build->around.sensor = made->sensor;
    if (made->sensor->is_quick) {
        made->quick = made->sensor->quick;
    }
    return true;
}

static const element *read_motion(builder *build, const wk_json *object, const char *kind)
{
    const wk_json *written = member_of(build, object, kind);
    if (!written) {
        return NULL;
    }
    if (build->around.context == WK_CONTEXT_INTERACTION ||
        build->around.context == WK_CONTEXT_DEATH) {
        FAULT(build, written, "wrong-context", "the %s may not contain a %s",
              build->around.context == WK_CONTEXT_DEATH ? "DeathInstruction"
                                                        : "InteractionInstruction",
              kind);
    }
    element *motion = (element *)read_element(&build->reader, kind, written);
    if (motion) {
        APPEND_SCRATCH(build, build->program->motions, const element *) = motion;
        motion->motion = (int16_t)build->program->motions.count;
    }
    return motion;
}

static void read_leaf(builder *build, const wk_json *object, const instruction_config *config,
                      node *made)
{
    made->motion[BODY] = read_motion(build, object, "BodyMotion");
    made->motion[HEAD] = read_motion(build, object, "HeadMotion");
    made->has_motions = made->motion[BODY] || made->motion[HEAD];
    made->actions = read_actions(build, member_of(build, object, "Actions"));
    arrange_actions(build, &made->actions, config->blocking, config->atomic);
}

static const chooser *make_chooser(builder *build, const instruction_config *config,
                                   const node *parent, uint32_t first_reset)
{
    static const wk_layout layout = WK_LAYOUT(chooser_state, chooser_fields);
    chooser *made = NEW(build, chooser);
    *made = (chooser){.state_offset = reserve_record(build, &layout),
                      .execute_for = config->execute_for,
                      .rounds = config->rounds,
                      .children = {first_reset, build->program->resets.count}};
    for (uint32_t i = 0; i < parent->children.count; i++) {
        made->total_weight += parent->children.items[i].weight;
    }
    uint8_t causes = BY_ANY_RESET;
    if (parent->kind == NODE_RANDOM) {
        causes = config->reset_on_state_change ? BY_REQUEST | BY_STATE_CHANGE : BY_REQUEST;
    }
    reset_bytes(build, made->state_offset, sizeof(chooser_state), causes);
    return made;
}

static void read_contents(builder *build, const instruction_type *type, const wk_json *object,
                          const instruction_config *config, node *made)
{
    const wk_json *children = member_of(build, object, "Instructions");
    uint32_t first_reset = build->program->resets.count;
    if (type->kind == NODE_LIST) {
        read_leaf(build, object, config, made);
    }
    bool acts = made->has_motions || made->actions.count > 0;
    if (acts && children && children->child) {
        FAULT(build, children, "conflict",
              "an instruction has either Instructions or actions and motions; move those into "
              "an instruction of their own, with \"Continue\": true");
    } else if (children && type->kind == NODE_LIST) {
        judge_instruction(build, object);
    }
    if (children) {
        made->children = read_list(build, children, "Instructions", type->kind == NODE_LIST);
    }
    for (uint32_t i = 0; i < made->children.count; i++) {
        made->has_motions |= made->children.items[i].has_motions;
    }
    if (made->children.count > 0 && type->kind != NODE_LIST) {
        made->kind = (uint8_t)type->kind;
        made->chooser = make_chooser(build, config, made, first_reset);
    } else if (!acts && (children || type->kind != NODE_LIST)) {
        made->kind = NODE_LIST;
    }
}

static void finish_node(builder *build, const instruction_config *config, node *made)
{
    const element *sensor = made->sensor;
    made->carries_on = config->carries_on;
    made->tree_mode = config->tree_mode;
    made->inverts = config->inverts;
    made->weight = config->weight;
    made->gate = make_gate(build, &config->modifiers);
    if (made->gate) {
        reset_bytes(build, made->gate->state_offset + (uint32_t)offsetof(gate_state, passed_over),
                    sizeof(bool), BY_ANY_RESET);
    }
    bool is_quick = !sensor || (sensor->is_quick && !sensor->latch.mask);
    made->is_plain = is_quick && !made->gate && made->kind != NODE_REPEAT;
}

static const origin *make_origin(builder *build, origin place, const instruction_config *config)
{
    origin *made = NEW(build, origin);
    *made = place;
    made->tag = config->tag ? wk_spelling(build->plugin, config->tag) : NULL;
    made->name = config->name ? wk_spelling(build->plugin, config->name) : NULL;
    made->tally = tally_of_instruction(build->engine, place.json);
    return made;
}

/* Lets ResetInstructions find it by name, and a change of sub-state by its sensor. */
static void index_resets(builder *build, const origin *place, const surroundings *outer,
                         span resets)
{
    wk_state tested = build->around.state.state;
    ((origin *)place)->resets = resets;
    if (place->name) {
        APPEND_SCRATCH(build, build->named_spans, named_span) =
            (named_span){wk_intern(build->plugin, place->name), resets};
    }
    if (tested.sub && !same_state(tested, outer->state.state) && resets.end > resets.first) {
        APPEND_SCRATCH(build, build->program->state_spans, state_span) =
            (state_span){tested, resets};
    }
}

static bool read_typed(builder *build, const instruction_type *type, origin place, draft *made)
{
    const wk_json *object = place.json;
    const surroundings outer = build->around;
    uint32_t first_reset = build->program->resets.count;
    instruction_config config = {0};
    bool kept = read_sensor(build, object, &made->node);
    if (kept) {
        read_plain_fields(build, &type->config, object, &config);
        override_modifiers(&config.modifiers, &made->overrides);
        if (config.tree_mode && config.carries_on) {
            FAULT(build, member_of(build, object, "Continue"), "conflict",
                  "an instruction with TreeMode cannot have Continue");
        }
        note_structure(build, type->name);
        made->priority = config.modifiers.priority;
        made->node.origin = make_origin(build, place, &config);
        build->around.origin = made->node.origin;
        read_contents(build, type, object, &config, &made->node);
        finish_node(build, &config, &made->node);
        note_structure(build, "end");
        index_resets(build, made->node.origin, &outer,
                     (span){first_reset, build->program->resets.count});
    }
    build->around = outer;
    return kept;
}

static bool read_object(builder *build, origin place, draft *made)
{
    const wk_json *object = place.json;
    if (object->type != WK_JSON_OBJECT) {
        FAULT(build, object, "wrong-type", "an instruction must be an object");
        return false;
    }
    const wk_entry *entry = NULL;
    if (flag_member(build, object, "Enabled", true)) {
        entry = wk_read_type(&build->reader, "Instruction", object);
        if (!entry) {
            note_missing_type(build, "Instruction", object);
        }
    }
    const instruction_type *type = entry ? entry->descriptor : NULL;
    bool only_defines = type && type->is_definition && build->visit->target != object;
    if (only_defines && !member_of(build, object, "Name")) {
        FAULT(build, object, "missing-attribute",
              "an instruction of the Type Reference needs Name");
    }
    if (type && !only_defines && read_typed(build, type, place, made)) {
        return true;
    }
    skim(build, object);
    return false;
}

/* A reference may say for itself how it stands among its siblings. */
static void apply_overrides(builder *build, const wk_json *reference, node *made)
{
    static const wk_field weight = WK_NUMBER(node, weight, "Weight", WK_ABOVE(0));
    const wk_json *written = member_of(build, reference, "Weight");
    made->carries_on = flag_member(build, reference, "Continue", made->carries_on);
    if (written) {
        wk_read_field(&build->reader, &weight, written, &made->weight);
    }
}

static bool is_optional(builder *build, const wk_json *value)
{
    const wk_json *sensor = member_of(build, value, "Sensor");
    const wk_json *reference = member_of(build, value, "Reference");
    return member_of(build, value, "Enabled") || (reference && reference->type == WK_JSON_OBJECT) ||
           (sensor && (!has_type(build, sensor, "Any") || member_of(build, sensor, "Enabled")));
}

static bool read_instruction(builder *build, origin place, draft *made)
{
    const wk_json *value = place.json;
    bool kept = false;
    visit opened;
    if (!descend(build, value)) {
        return false;
    }
    made->is_optional |= is_optional(build, value);
    if (is_reference(build, value)) {
        read_modifier_overrides(build, value, &made->overrides);
    }
    if (!is_reference(build, value)) {
        kept = read_object(build, place, made);
    } else if ((place.json = open_reference(build, "Instruction", value, &opened))) {
        place.component = opened.name;
        kept = read_instruction(build, place, made);
        close_reference(build, &opened);
        apply_overrides(build, value, &made->node);
    }
    ascend(build);
    return kept;
}

static void check_reachable(builder *build, const draft *drafts, uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        const node *earlier = &drafts[i].node;
        if (earlier->is_plain && !drafts[i].is_optional && !earlier->carries_on &&
            !earlier->tree_mode) {
            WARN(build, drafts[i + 1].written, "unreachable",
                 "this instruction can never run, since the one at line %u always matches; give "
                 "that one a Sensor, or \"Continue\": true",
                 drafts[i].written->line);
            return;
        }
    }
}

static int32_t priority_of(const void *item)
{
    return ((const draft *)item)->priority;
}

static void add_draft(builder *build, wk_list *drafts, const wk_json *value, const char *label,
                      int32_t index)
{
    origin place = {.json = value, .parent = build->around.origin, .list = label, .index = index};
    draft made = {.written = value};
    if (read_instruction(build, place, &made)) {
        APPEND_SCRATCH(build, *drafts, draft) = made;
    }
}

static node_list place_drafts(builder *build, const wk_list *drafts)
{
    node *nodes = allocate(build, drafts->count * sizeof *nodes);
    for (uint32_t i = 0; i < drafts->count; i++) {
        nodes[i] = WK_ITEMS(draft, *drafts)[i].node;
    }
    return (node_list){nodes, drafts->count};
}

/* `in_order` says that the first match ends the list. */
static node_list read_list(builder *build, const wk_json *value, const char *label, bool in_order)
{
    wk_list drafts = {0};
    int32_t index = 0;
    if (value->type != WK_JSON_ARRAY) {
        FAULT(build, value, "wrong-type", "Instructions must be a list, as in [{...}, {...}]");
        build->is_partial = true;
        return (node_list){0};
    }
    for (const wk_json *item = value->child; item; item = item->next) {
        add_draft(build, &drafts, item, label, index++);
    }
    sort_by_priority(build, &drafts, sizeof(draft), priority_of);
    if (in_order) {
        check_reachable(build, drafts.items, drafts.count);
    }
    return place_drafts(build, &drafts);
}

node_list read_instructions(builder *build, const wk_json *list, const char *label)
{
    return list ? read_list(build, list, label, true) : (node_list){0};
}

node_list read_lone_instruction(builder *build, const wk_json *value, const char *label)
{
    wk_list drafts = {0};
    if (value) {
        add_draft(build, &drafts, value, label, -1);
    }
    return place_drafts(build, &drafts);
}
