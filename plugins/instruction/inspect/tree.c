/* The `tree` command: every instruction of an NPC's role, tried or not. The list is flat, and its
 * paths are those of `why`. */
#include "compile/kinds.h"
#include "inspect/trace.h"

typedef struct tree_arguments {
    wk_entity who;
} tree_arguments;

static const wk_field tree_fields[] = {
    WK_ENTITY(tree_arguments, who, "who", .required = true, .help = "The NPC."),
};

typedef struct writer {
    const engine *engine;
    wk_reply *reply;
    const memory_header *header;
} writer;

/* Numbers come from the built element, so a computed one shows its result. Words are shown as
 * written, since a link such as a state keeps no spelling. */
static void put_value(const writer *out, const element *subject, const wk_field *field)
{
    const wk_json *written = find_member(out->engine, subject->base.json, field->name);
    if (written && written->type == WK_JSON_STRING) {
        wk_put_string(out->reply, field->name, written->string);
    } else if (written && field->type < WK_TYPE_RECORD) {
        wk_put_field(out->reply, field->name, field,
                     (const char *)config_for(out->header, subject) + field->offset);
    }
}

static void put_part(const writer *out, const element *subject, uint32_t depth);

static void put_inner_parts(const writer *out, const element *holder, const wk_field *field,
                            uint32_t depth)
{
    const void *member = (const char *)holder->base.config + field->offset;
    const wk_list *list = member;
    const element *const *items = field->list ? list->items : member;
    for (uint32_t i = 0; i < (field->list ? list->count : 1); i++) {
        put_part(out, items[i], depth);
    }
}

static void put_part(const writer *out, const element *subject, uint32_t depth)
{
    if (!subject) {
        return;
    }
    const wk_layout *layout = &((const wk_descriptor *)subject->type)->config;
    wk_put_object(out->reply, NULL);
    wk_put_string(out->reply, "kind", subject->base.entry->registry);
    wk_put_string(out->reply, "type", subject->type_name);
    wk_put_number(out->reply, "depth", depth);
    wk_put_object(out->reply, "values");
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        put_value(out, subject, &field);
    }
    wk_put_end(out->reply);
    wk_put_end(out->reply);
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (field.type == WK_TYPE_ELEMENT && find_own_kind(field.kind)) {
            put_inner_parts(out, subject, &field, depth + 1);
        }
    }
}

static void put_nodes(const writer *out, node_list nodes)
{
    for (const node *at = nodes.items; nodes.count > 0 && at < nodes.items + nodes.count; at++) {
        wk_put_object(out->reply, NULL);
        put_origin(out->reply, at->origin);
        wk_put_string(out->reply, "component", at->origin->component);
        wk_put_bool(out->reply, "continues", at->carries_on);
        wk_put_list(out->reply, "parts");
        put_part(out, at->sensor, 0);
        put_part(out, at->motion[BODY], 0);
        put_part(out, at->motion[HEAD], 0);
        for (uint32_t i = 0; i < at->actions.count; i++) {
            put_part(out, at->actions.items[i], 0);
        }
        wk_put_end(out->reply);
        wk_put_end(out->reply);
        put_nodes(out, at->children);
    }
}

static wk_status run_tree(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    writer out = {plugin->instance, reply, NULL};
    wk_entity who = ((const tree_arguments *)arguments)->who;
    const program *code = program_running(out.engine, who);
    if (!code) {
        return wk_fail(plugin, "entity %llu runs no role", wk_entity_number(who));
    }
    out.header = wk_get(code->role.memory, who);
    wk_put_string(reply, "role", code->role.spelling);
    wk_put_string(reply, "file", code->role.file->source->path);
    wk_put_list(reply, "instructions");
    for (size_t i = 0; i < WK_COUNT(code->roots); i++) {
        put_nodes(&out, code->roots[i]);
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_tree(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "tree", .config = WK_LAYOUT(tree_arguments, tree_fields),
                   .help = "Lists every instruction of an NPC's role, with its elements.",
                   .run = run_tree, .read_only = true, .traits = WK_COMMAND_PURE);
}
