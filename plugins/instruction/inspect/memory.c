/* The `memory` command: the `state` that a role's elements keep for one NPC. */
#include "inspect/trace.h"

typedef struct memory_arguments {
    wk_entity who;
    wk_name type;
} memory_arguments;

static const wk_field memory_fields[] = {
    WK_ENTITY(memory_arguments, who, "who", .required = true, .help = "The NPC."),
    WK_NAME(memory_arguments, type, "type", .help = "Only the elements of this type."),
};

/* Motions share their state, so it means nothing to one that is not in control. */
static bool is_idle_motion(const element *keeper, const memory_header *header)
{
    int16_t index = keeper->outermost->motion;
    return index != 0 && index != header->motion[BODY] && index != header->motion[HEAD];
}

static void put_keeper(wk_reply *reply, const element *keeper, const char *memory)
{
    const wk_layout *layout = &((const wk_element_type *)keeper->type)->state;
    const char *state = memory + keeper->base.state_offset;
    wk_put_object(reply, NULL);
    wk_put_string(reply, "type", keeper->type_name);
    put_place(reply, keeper->base.json);
    wk_put_object(reply, "state");
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        wk_put_field(reply, field.name, &field, state + field.offset);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static wk_status run_memory(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const memory_arguments *given = arguments;
    const program *code = program_running(plugin->instance, given->who);
    if (!code) {
        return wk_fail(plugin, "entity %llu runs no role", wk_entity_number(given->who));
    }
    const void *memory = wk_get(code->role.memory, given->who);
    wk_put_list(reply, "elements");
    for (uint32_t i = 0; i < code->keepers.count; i++) {
        const element *keeper = ELEMENTS(code->keepers)[i];
        bool wanted = !given->type || given->type == wk_intern(plugin, keeper->type_name);
        if (wanted && !is_idle_motion(keeper, memory)) {
            put_keeper(reply, keeper, memory);
        }
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_memory_command(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "memory", .config = WK_LAYOUT(memory_arguments, memory_fields),
                   .help = "Shows what an NPC's sensors, actions and running motions remember.",
                   .run = run_memory, .read_only = true, .traits = WK_COMMAND_PURE);
}
