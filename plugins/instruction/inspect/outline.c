/* The service "outlines": see <wildkin/instruction/outline.h>. */
#include "inspect/expand.h"
#include "inspect/trace.h"

static engine *engine_behind(wk_outlines *service)
{
    return (engine *)(void *)((char *)service - offsetof(engine, outlines));
}

static const wk_json *file_by_id(wk_outlines *service, const char *id)
{
    const char *problem = NULL;
    return find_role_file(engine_behind(service), id, &problem);
}

static const wk_json *expand_by_id(wk_outlines *service, wk_arena *arena, const char *id,
                                   const char **problem)
{
    engine *self = engine_behind(service);
    const wk_json *file = find_role_file(self, id, problem);
    if (!file || (*problem = parse_failure(self, arena, file)) != NULL) {
        return NULL;
    }
    if (type_of_file(self, file) == FILE_COMPONENT) {
        *problem = wk_format(self->plugin, arena, "%s is a component, not a role", id);
        return NULL;
    }
    builder build;
    begin_builder(&build, self, arena, file, 0);
    const wk_json *tree = expand_role(&build, file);
    if (!tree || build.reader.errors > 0) {
        *problem = build.reader.first_error ? build.reader.first_error : "it is disabled";
        return NULL;
    }
    return tree;
}

static const wk_element *base_of(const element *part)
{
    return part ? &part->base : NULL;
}

static void visit_nodes(node_list nodes, const node *parent, wk_outline_fn *hear, void *context)
{
    for (uint32_t i = 0; i < nodes.count; i++) {
        const node *at = &nodes.items[i];
        bool in_order = !parent || parent->kind == NODE_LIST;
        hear(context, &(wk_instruction_outline){
                          .id = at,
                          .parent = parent,
                          .json = at->origin->json,
                          .sensor = base_of(at->sensor),
                          .body_motion = base_of(at->motion[BODY]),
                          .actions = (const wk_element *const *)at->actions.items,
                          .action_count = at->actions.count,
                          .is_picked = !in_order,
                          .ends_list = in_order && !at->carries_on && !at->tree_mode && !at->gate &&
                                       at->kind != NODE_REPEAT,
                      });
        visit_nodes(at->children, at, hear, context);
    }
}

static void each_instruction(const wk_role *role, wk_outline_fn *hear, void *context)
{
    visit_nodes(((const program *)role)->roots[WK_CONTEXT_MAIN], NULL, hear, context);
}

static wk_result result_of(outcome what)
{
    if (what == OUTCOME_RUNNING) {
        return WK_RESULT_RUNNING;
    }
    return what == OUTCOME_MATCHED || what == OUTCOME_DONE ? WK_RESULT_SUCCEEDED : WK_RESULT_FAILED;
}

static void visit_last_tick(wk_outlines *service, wk_entity npc, const wk_tick_visitor *visitor)
{
    const engine *self = engine_behind(service);
    const trace *record = wk_map_get(self->plugin, &self->traces, npc);
    if (!record || !record->has_tick || record->tick + 1 != self->plugin->clock->tick) {
        return;
    }
    for (uint32_t i = 0; i < record->steps.count; i++) {
        const trace_step *step = &WK_ITEMS(trace_step, record->steps)[i];
        visitor->instruction(visitor->context, step->node, step->matched);
    }
    for (uint32_t i = 0; i < record->notes.count; i++) {
        const trace_note *note = &WK_ITEMS(trace_note, record->notes)[i];
        visitor->element(visitor->context, &note->element->base, result_of(note->outcome),
                         note->found);
    }
}

void add_outlines(wk_plugin *plugin)
{
    static const wk_outlines_table table = {file_by_id, expand_by_id, each_instruction,
                                            visit_last_tick};
    engine *self = plugin->instance;
    self->outlines.table = &table;
    wk_offer(plugin, "outlines", 1, &self->outlines);
}
