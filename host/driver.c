/* The calls of <wildkin/program.h> that drive a host which is open. */
#include "core.h"

#include "commands/commands.h"
#include "guard/guard.h"
#include "hooks.h"
#include "loading/discovery.h"

wk_plugin *wk_host_plugin(wk_host *host)
{
    host->program_handle.generation = host->generation;
    return &host->program_handle.public;
}

const wk_entry *wk_host_find_tool(wk_host *host, char *const *words, uint32_t count, uint32_t *used)
{
    host_clear_failure(host);
    const wk_entry *tool =
        find_by_words(host->generation, "tool", words, count, used, &host->failure);
    return !tool && start_deferred_plugins(host) ? wk_host_find_tool(host, words, count, used)
                                                 : tool;
}

const void *wk_host_parse_arguments(wk_host *host, const wk_layout *layout, char *const *words,
                                    uint32_t count)
{
    locale_t outer = uselocale(host->locale);
    host_clear_failure(host);
    parser context = {.names = host->names, .arena = host->arena, .problem = &host->failure};
    const void *arguments = parse_arguments(&context, layout, STYLE_TOOL, words, count);
    uselocale(outer);
    return arguments;
}

typedef struct tool_run {
    const wk_entry *entry;
    const wk_tool_call *call;
    wk_exit status;
} tool_run;

static void call_tool(void *argument)
{
    tool_run *run = argument;
    const wk_tool *tool = run->entry->descriptor;
    run->status = tool->run(run->entry->owner, run->call);
}

wk_exit wk_host_run_tool(wk_host *host, const wk_entry *tool, const wk_tool_call *call)
{
    locale_t outer = uselocale(host->locale);
    tool_run run = {tool, call, WK_EXIT_FINDINGS};
    host_clear_failure(host);
    guard_entry(host, tool, "run", 0, call_tool, &run);
    uselocale(outer);
    return run.status != WK_EXIT_OK && host->bad_setting ? WK_EXIT_USAGE : run.status;
}

wk_status wk_host_run_line(wk_host *host, const char *line, const char *place, const char **reply)
{
    if (host->program.purpose == WK_FOR_BATCH && *line) {
        hooks_catch_up(host);
    } else if (host->program.purpose == WK_FOR_BATCH) {
        hooks_yield(host);
    }
    command_result result = command_run(host, line, place);
    *reply = result.json;
    return result.ok ? WK_OK : WK_FAILED;
}

void wk_host_stop(wk_host *host)
{
    __atomic_store_n(&host->stopping, true, __ATOMIC_RELAXED);
}

/* A save from before the first tick may hold what a script made. One from a start that failed holds
 * no entity but the world's own. */
void wk_host_get_state(const wk_host *host, wk_host_state *state)
{
    wk_host_state now = {
        .size = state->size,
        .plugins = host->generation->plugins.count - 1,
        .stopping = host_is_stopping(host),
        .is_new = host->clock.tick == 0 && (!host->restored || host->store->next_number == 1),
        .lost_seconds = host->pace.lost_seconds,
    };
    memcpy(state, &now, state->size < sizeof now ? state->size : sizeof now);
}

/* Every place of a list has added to it, back to one that emptied it. */
static void describe_source(const setting_list *layer, const char *section_name,
                            const wk_field *field, buffer *source)
{
    buffer_truncate(source, 0);
    for (uint32_t i = 0; i < layer->items.count; i++) {
        const setting *written = &WK_ITEMS(setting, layer->items)[i];
        if (setting_is(written, section_name, field->name)) {
            buffer_truncate(source, field->list && *written->value ? source->length : 0);
            buffer_format(source, "%s%s", source->length ? ", " : "", written->place);
        }
    }
}

void wk_host_list_settings(wk_host *host, void (*visit)(void *context, const wk_setting *),
                           void *context)
{
    wk_list sections = {0};
    buffer source = {0};
    host_list_sections(host, &sections);
    for (uint32_t i = 0; i < sections.count; i++) {
        const section *known = &WK_ITEMS(section, sections)[i];
        for (uint32_t index = 0; index < known->layout->count; index++) {
            const wk_field *field = &known->layout->fields[index];
            describe_source(settings_layer_of(&host->written, known, field->name), known->name,
                            field, &source);
            visit(context, &(wk_setting){.section = known->name,
                                         .field = field,
                                         .value = (const char *)known->values + field->offset,
                                         .source = source.length ? source.bytes : NULL,
                                         .needs_restart = needs_restart(known, field->name)});
        }
    }
    buffer_free(&source);
    list_free(&sections);
}

void wk_host_around_log(const wk_host *host, bool before)
{
    hooks_around_log(host, before);
}
