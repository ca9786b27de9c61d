/* The `why` command, and this plugin's part of `get`. */
#include "elements/elements.h"
#include "inspect/trace.h"

#include <stdio.h>
#include <wildkin/instruction/traces.h>

#define TEXT_LENGTH 1024

typedef struct text {
    char characters[TEXT_LENGTH];
    size_t length;
} text;

/* What does not fit is dropped. */
WK_PRINTF(2, 3) static void add_text(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->characters + to->length, TEXT_LENGTH - to->length, format, arguments);
    va_end(arguments);
    to->length += strlen(to->characters + to->length);
}

static void put_text(wk_reply *reply, const char *key, const text *value)
{
    wk_put_string(reply, key, value->length > 0 ? value->characters : NULL);
}

static const struct {
    const char *status;
    const char *reason; /* stands in when the element has said nothing itself */
} outcomes[] = {
    [OUTCOME_NONE] = {"not reached", NULL},
    [OUTCOME_MATCHED] = {"matched", NULL},
    [OUTCOME_FAILED] = {"failed", "no match"},
    [OUTCOME_REFUSED] = {"failed", "turned a candidate away"},
    [OUTCOME_SPENT] = {"spent", "spent by Once"},
    [OUTCOME_UNPROVIDED] = {"waiting", "its sensor found no target for it"},
    [OUTCOME_COOLING] = {"waiting", "its Cooldown is running"},
    [OUTCOME_FORFEIT] = {"skipped", "passed over by its Chance or MaxDuration"},
    [OUTCOME_WAITING] = {"waiting", "not ready"},
    [OUTCOME_RUNNING] = {"running", NULL},
    [OUTCOME_DONE] = {"done", NULL},
};

static void add_words(text *to, const trace_note *note, const char *words)
{
    if (!words || !words[0]) {
        return;
    }
    add_text(to, "%s", to->length > 0 ? "; " : "");
    if (note->element != note->element->outermost) {
        add_text(to, "%s: ", note->element->type_name);
    }
    add_text(to, "%s", words);
}

typedef struct account {
    text found;
    text wanted;
    outcome outcome;
} account;

/* Gathers what an element, and those inside it, said in one step. */
static void gather(account *whole, const trace *record, uint32_t step, const element *subject)
{
    for (uint32_t i = 0; i < record->notes.count; i++) {
        const trace_note *note = &WK_ITEMS(trace_note, record->notes)[i];
        if (note->step != step || note->element->outermost != subject) {
            continue;
        }
        bool is_holder = note->element == subject && whole->found.length > 0;
        const char *reason = is_holder ? NULL : outcomes[note->outcome].reason;
        add_words(&whole->found, note, note->found[0] ? note->found : reason);
        add_words(&whole->wanted, note, note->wanted);
        if (note->element == subject) {
            whole->outcome = note->outcome;
        }
    }
}

void put_place(wk_reply *reply, const wk_json *place)
{
    wk_put_string(reply, "file", place->source->path);
    wk_put_number(reply, "line", place->line);
}

static void put_element(wk_reply *reply, const char *key, const trace *record, uint32_t step,
                        const element *subject)
{
    if (!subject) {
        wk_put_string(reply, key, NULL);
        return;
    }
    account whole = {0};
    gather(&whole, record, step, subject);
    wk_put_object(reply, key);
    wk_put_string(reply, "type", subject->type_name);
    put_place(reply, subject->base.json);
    wk_put_string(reply, "status", outcomes[whole.outcome].status);
    put_text(reply, "found", &whole.found);
    put_text(reply, "wanted", &whole.wanted);
    wk_put_end(reply);
}

static void put_actions(wk_reply *reply, const trace *record, uint32_t step,
                        const action_list *actions)
{
    wk_put_list(reply, "actions");
    for (uint32_t i = 0; i < actions->count; i++) {
        put_element(reply, NULL, record, step, actions->items[i]);
    }
    wk_put_end(reply);
}

/* Gives how many instructions lie above it. */
static uint32_t add_path(text *path, const origin *place)
{
    uint32_t depth = place->parent ? add_path(path, place->parent) + 1 : 0;
    add_text(path, "%s%s", path->length > 0 ? "." : "", place->list);
    if (place->index >= 0) {
        add_text(path, "[%d]", place->index);
    }
    if (place->component) {
        add_text(path, "(%s)", place->component);
    }
    return depth;
}

void put_origin(wk_reply *reply, const origin *place)
{
    text path = {0};
    put_place(reply, place->json);
    wk_put_number(reply, "depth", add_path(&path, place));
    put_text(reply, "path", &path);
    wk_put_string(reply, "tag", place->tag);
    wk_put_string(reply, "name", place->name);
}

static void put_step(wk_reply *reply, const trace *record, uint32_t index)
{
    const trace_step *step = &WK_ITEMS(trace_step, record->steps)[index];
    const node *tried = step->node;
    account whole = {0};
    gather(&whole, record, index, tried->sensor);
    if (step->held_back) {
        add_text(&whole.found, "%s%s", whole.found.length > 0 ? "; " : "", step->held_back);
    }
    wk_put_object(reply, NULL);
    put_origin(reply, tried->origin);
    wk_put_string(reply, "sensor", tried->sensor ? tried->sensor->type_name : NULL);
    wk_put_bool(reply, "matched", step->matched);
    put_text(reply, "found", &whole.found);
    put_text(reply, "wanted", &whole.wanted);
    if (step->matched && tried->actions.count > 0) {
        put_actions(reply, record, index, &tried->actions);
    }
    wk_put_end(reply);
}

static void put_transition(wk_reply *reply, const trace *record)
{
    if (record->transition) {
        wk_put_object(reply, "transition");
        put_place(reply, record->transition->json);
        put_actions(reply, record, NO_STEP, &record->transition->actions);
        wk_put_end(reply);
    }
}

/* What role keys have said, as an evaluator may. */
static void put_remarks(wk_reply *reply, const trace *record)
{
    wk_put_list(reply, "remarks");
    for (uint32_t i = 0; i < record->notes.count; i++) {
        const trace_note *note = &WK_ITEMS(trace_note, record->notes)[i];
        if (strcmp(note->element->base.entry->registry, "role keys") == 0) {
            wk_put_object(reply, NULL);
            wk_put_string(reply, "from", note->element->type_name);
            wk_put_string(reply, "found", note->found[0] ? note->found : NULL);
            wk_put_string(reply, "wanted", note->wanted[0] ? note->wanted : NULL);
            wk_put_end(reply);
        }
    }
    wk_put_end(reply);
}

static void put_state(wk_reply *reply, const char *key, const program *code, wk_state state)
{
    const wk_role_state *known = wk_find_state(&code->role, state);
    wk_put_string(reply, key, known ? known->spelling : NULL);
}

static void put_history(wk_reply *reply, const program *code, const char *memory)
{
    const past_state *history = (const void *)(memory + code->history_offset);
    wk_state entered = ((const memory_header *)(const void *)memory)->state;
    wk_put_list(reply, "state_history");
    for (uint32_t i = 0; code->history_offset && i < HISTORY_LENGTH && history[i].state.main; i++) {
        wk_put_object(reply, NULL);
        wk_put_number(reply, "tick", (double)history[i].left_at);
        put_state(reply, "from", code, history[i].state);
        put_state(reply, "to", code, entered);
        wk_put_end(reply);
        entered = history[i].state;
    }
    wk_put_end(reply);
}

static void put_trace(wk_reply *reply, const trace *record, uint64_t ticks_completed)
{
    if (!record->has_tick) {
        wk_put_string(reply, "note",
                      "tracing is on, but it has not thought since; ask again after a tick");
    } else if (record->tick + 1 < ticks_completed) {
        wk_put_string(reply, "note", "it did not think in the last tick; this is an earlier one");
    }
    if (record->has_tick) {
        wk_put_number(reply, "tick", (double)record->tick);
    }
    wk_put_list(reply, "instructions");
    for (uint32_t i = 0; i < record->steps.count; i++) {
        put_step(reply, record, i);
    }
    wk_put_end(reply);
    put_transition(reply, record);
    put_element(reply, "body_motion", record, NO_STEP, record->winner[BODY]);
    put_element(reply, "head_motion", record, NO_STEP, record->winner[HEAD]);
    put_remarks(reply, record);
}

typedef struct why_arguments {
    wk_entity who;
} why_arguments;

static const wk_field why_fields[] = {
    WK_ENTITY(why_arguments, who, "who", .required = true, .help = "The NPC."),
};

/* Only the plugin that gave the entity its role knows what has become of that. */
static bool explain_absent_role(wk_plugin *plugin, wk_entity who, wk_reply *reply)
{
    wk_reply *heard = wk_reply_create(plugin);
    wk_report(plugin, "why", who, heard);
    bool explained = strcmp(wk_reply_text(heard), "{}") != 0;
    wk_reply_destroy(heard);
    if (!explained) {
        return false;
    }
    wk_put_list(reply, "instructions");
    wk_put_end(reply);
    wk_report(plugin, "why", who, reply);
    return true;
}

static bool put_why(engine *self, wk_entity who, wk_reply *reply)
{
    wk_plugin *plugin = self->plugin;
    const program *code = program_running(self, who);
    if (!code) {
        return explain_absent_role(plugin, who, reply);
    }
    const memory_header *header = wk_get(code->role.memory, who);
    wk_put_string(reply, "role", code->role.spelling);
    put_state(reply, "state", code, header->state);
    put_trace(reply, start_tracing(self, who), plugin->clock->tick);
    put_history(reply, code, (const char *)header);
    wk_report(plugin, "why", who, reply);
    return true;
}

static wk_status run_why(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_entity who = ((const why_arguments *)arguments)->who;
    return put_why(plugin->instance, who, reply)
               ? WK_OK
               : wk_fail(plugin, "entity %llu is not an NPC", wk_entity_number(who));
}

static void serve_set_traced(wk_traces *service, wk_entity entity, bool traced)
{
    if (traced) {
        start_tracing(service->provider, entity);
    } else {
        stop_tracing(service->provider, entity);
    }
}

static wk_match serve_match_at(wk_traces *service, wk_entity entity, const char *path)
{
    const engine *self = service->provider;
    const trace *record = wk_map_get(self->plugin, &self->traces, entity);
    if (!record || !record->has_tick) {
        return WK_NOT_TRACED;
    }
    for (uint32_t i = 0; i < record->steps.count; i++) {
        const trace_step *step = &WK_ITEMS(trace_step, record->steps)[i];
        if (step->matched) {
            text its_path = {0};
            add_path(&its_path, step->node->origin);
            if (strcmp(its_path.characters, path) == 0) {
                return WK_MATCHED;
            }
        }
    }
    return WK_NOT_MATCHED;
}

static bool serve_why(wk_traces *service, wk_entity entity, wk_reply *reply)
{
    return put_why(service->provider, entity, reply);
}

static const wk_traces_table traces_table = {serve_set_traced, serve_match_at, serve_why};

static void report_entity(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const program *code = program_running(plugin->instance, entity);
    if (code) {
        const char *memory = wk_get(code->role.memory, entity);
        put_timers(plugin, reply, &code->role, memory);
        put_history(reply, code, memory);
    }
}

void add_why(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "why", .config = WK_LAYOUT(why_arguments, why_fields),
                   .help = "Shows what an NPC tried in its last tick, and why each part failed.",
                   .run = run_why, .read_only = true);
    WK_ADD_REPORTER(plugin, "get", report_entity);
    wk_traces *service = wk_alloc(plugin, plugin->arena, sizeof *service);
    *service = (wk_traces){&traces_table, plugin->instance};
    wk_offer(plugin, "traces", 1, service);
}
