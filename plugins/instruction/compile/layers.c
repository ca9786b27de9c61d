/* Reading a role's Layers: lists of instructions that all run in each tick. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

typedef struct layer {
    wk_text name;
    int32_t priority;
    bool interrupts;
    wk_list written; /* describes the format only */
    node node;
} layer;

/* The last one is read by hand, since it takes its label from the first. */
static const wk_field layer_fields[] = {
    WK_TEXT(layer, name, "Name", .required = true, .not_empty = true,
            .help = "Its name in `why` and for ResetInstructions."),
    WK_INT(layer, priority, "Priority",
           .help = "Higher layers run first and win motions; the role's Instructions have 0."),
    WK_BOOL(layer, interrupts, "Interrupts",
            .help = "While one of its instructions matches, lower layers do not run."),
    WK_ELEMENT(layer, written, "Instructions", .kind = "Instruction", .list = true,
               .help = "Its own list of instructions."),
};
const wk_layout layer_layout = WK_LAYOUT(layer, layer_fields);

/* A layer is an instruction that lets the next one run, unless it interrupts and has matched. */
static void add_layer(builder *build, wk_list *layers, layer made, const wk_json *object,
                      const char *label, node_list children)
{
    origin *place = NEW(build, origin);
    *place = (origin){.json = object, .list = label, .index = -1};
    place->name = made.name ? wk_spelling(build->plugin, made.name) : NULL;
    made.node = (node){.kind = NODE_LIST,
                       .is_plain = true,
                       .carries_on = !made.interrupts,
                       .tree_mode = made.interrupts,
                       .children = children,
                       .origin = place};
    APPEND(build, *layers, layer) = made;
}

static void read_layer(builder *build, wk_list *layers, const wk_json *object)
{
    const wk_layout *whole = &layer_layout;
    wk_layout plain = layer_layout;
    layer made = {0};
    uint32_t first = build->program->resets.count;
    if (object->type != WK_JSON_OBJECT) {
        FAULT(build, object, "wrong-type", "a layer must be an object with Name and Instructions");
        return;
    }
    plain.count--;
    wk_read_fields(&build->reader, &plain, object, &made);
    wk_check_keys(&build->reader, object, &whole, 1);
    const char *name = wk_spelling(build->plugin, made.name);
    const char *label = wk_format(build->plugin, build->reader.arena, "Layers(%s)", name);
    node_list children = read_instructions(build, member_of(build, object, "Instructions"), label);
    APPEND_SCRATCH(build, build->named_spans, named_span) =
        (named_span){wk_intern(build->plugin, name), {first, build->program->resets.count}};
    add_layer(build, layers, made, object, label, children);
}

static int32_t priority_of(const void *item)
{
    return ((const layer *)item)->priority;
}

node_list read_layers(builder *build, const wk_json *object, node_list base)
{
    const wk_json *written = member_of(build, object, "Layers");
    wk_list layers = {0};
    if (!written) {
        return base;
    }
    wk_problem(&build->reader, WK_INFO, written, "not-portable", "only Wildkin has Layers");
    if (written->type != WK_JSON_ARRAY) {
        FAULT(build, written, "wrong-type", "Layers must be a list");
        return base;
    }
    if (base.count > 0) {
        add_layer(build, &layers, (layer){0}, member_of(build, object, "Instructions"),
                  "Instructions", base);
    }
    for (const wk_json *item = written->child; item && descend(build, item); item = item->next) {
        read_layer(build, &layers, item);
        ascend(build);
    }
    sort_by_priority(build, &layers, sizeof(layer), priority_of);
    node *nodes = allocate(build, layers.count * sizeof *nodes);
    for (uint32_t i = 0; i < layers.count; i++) {
        nodes[i] = WK_ITEMS(layer, layers)[i].node;
    }
    return (node_list){nodes, layers.count};
}
