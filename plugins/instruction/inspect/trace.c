/* Recording traces and coverage, and the `trace` command. */
#include "inspect/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <support/clock.h>
#include <time.h>

typedef struct traced {
    bool on;
} traced;

static const wk_field traced_fields[] = {
    WK_BOOL(traced, on, "on", .fallback = true, .help = "Always true."),
};

static trace *trace_of(engine *self, wk_entity entity)
{
    trace *found = wk_map_get(self->plugin, &self->traces, entity);
    if (!found) {
        found = calloc(1, sizeof *found);
        if (!found) {
            abort();
        }
        wk_map_set(self->plugin, &self->traces, entity, found);
    }
    return found;
}

trace *start_tracing(engine *self, wk_entity entity)
{
    wk_attach(self->plugin, self->traced, entity);
    return trace_of(self, entity);
}

static void free_trace(wk_plugin *plugin, trace *record)
{
    wk_list_free(plugin, &record->steps);
    wk_list_free(plugin, &record->notes);
    wk_list_free(plugin, &record->totals.failures);
    free(record);
}

void stop_tracing(engine *self, wk_entity entity)
{
    free_trace(self->plugin, trace_of(self, entity));
    wk_detach(self->plugin, self->traced, entity);
    wk_map_set(self->plugin, &self->traces, entity, NULL);
}

/* An NPC that is removed loses its row, and leaves its trace behind. */
static void forget_stale_traces(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    if (self->traces.count == self->traced->count) {
        return;
    }
    wk_map kept = {0};
    for (uint32_t i = 0; i < self->traces.capacity; i++) {
        wk_map_pair each = self->traces.pairs[i];
        if (each.value && wk_get(self->traced, each.key)) {
            wk_map_set(plugin, &kept, each.key, each.value);
        } else if (each.value) {
            free_trace(plugin, each.value);
        }
    }
    wk_map_free(plugin, &self->traces);
    self->traces = kept;
}

/* A trace points into the programs of one start, so only the choice of NPCs carries over. */
void ready_tracing(engine *self)
{
    wk_plugin *plugin = self->plugin;
    for (uint32_t row = 0; row < self->traced->count; row++) {
        trace_of(self, self->traced->entities[row]);
    }
    if (self->settings.coverage) {
        uint32_t workers = plugin->clock->workers;
        self->silent_traces = wk_alloc(plugin, plugin->arena, workers * sizeof(trace));
        for (uint32_t i = 0; i < workers; i++) {
            self->silent_traces[i].silent = true;
        }
    }
}

void free_traces(engine *self)
{
    for (uint32_t i = 0; i < self->traces.capacity; i++) {
        if (self->traces.pairs[i].value) {
            free_trace(self->plugin, self->traces.pairs[i].value);
        }
    }
    wk_map_free(self->plugin, &self->traces);
    wk_map_free(self->plugin, &self->tallies);
    wk_list_free(self->plugin, &self->counted_places);
}

void find_trace(wk_npc *npc)
{
    engine *self = engine_of(npc);
    trace *found = wk_map_get(self->plugin, &self->traces, npc->id);
    uint64_t tick = self->plugin->clock->tick;
    if (!found) {
        npc->trace = self->silent_traces ? &self->silent_traces[npc->thread->worker] : NULL;
        return;
    }
    if (!found->has_tick || found->tick != tick) {
        *found = (trace){.has_tick = true,
                         .tick = tick,
                         .steps = found->steps,
                         .notes = found->notes,
                         .totals = found->totals};
        found->steps.count = 0;
        found->notes.count = 0;
    }
    found->step = NO_STEP;
    npc->trace = found;
}

static void count(uint64_t *counter)
{
    __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
}

static trace_step *step_at_hand(const trace *record)
{
    return &WK_ITEMS(trace_step, record->steps)[record->step];
}

void trace_think_begins(wk_npc *npc)
{
    if (!npc->trace->silent) {
        npc->trace->think_began = monotonic_seconds();
    }
}

void trace_think_ends(wk_npc *npc)
{
    if (!npc->trace->silent) {
        trace_totals *totals = &npc->trace->totals;
        double seconds = monotonic_seconds() - npc->trace->think_began;
        totals->thinks++;
        totals->seconds += seconds;
        totals->most_seconds = fmax(totals->most_seconds, seconds);
    }
}

void trace_try(wk_npc *npc, const node *tried)
{
    trace *record = npc->trace;
    if (tried->origin->tally) {
        count(&tried->origin->tally->tried);
    }
    if (!record->silent) {
        record->step = record->steps.count;
        wk_list_push(engine_of(npc)->plugin, &record->steps, sizeof(trace_step));
        *step_at_hand(record) = (trace_step){.node = tried};
    }
}

void trace_match(wk_npc *npc, const node *matched)
{
    if (matched->origin->tally) {
        count(&matched->origin->tally->matched);
    }
    if (!npc->trace->silent) {
        step_at_hand(npc->trace)->matched = true;
    }
}

void trace_held_back(wk_npc *npc, const char *reason)
{
    if (!npc->trace->silent) {
        step_at_hand(npc->trace)->held_back = reason;
    }
}

void trace_leave_steps(wk_npc *npc)
{
    npc->trace->step = NO_STEP;
}

void trace_transition(wk_npc *npc, const transition *under_way)
{
    npc->trace->transition = under_way;
}

void trace_winners(wk_npc *npc, const element *const *winners)
{
    npc->trace->step = NO_STEP;
    npc->trace->winner[BODY] = winners[BODY];
    npc->trace->winner[HEAD] = winners[HEAD];
}

static trace_note *note_of(wk_npc *npc, const element *source)
{
    trace *record = npc->trace;
    for (uint32_t i = record->notes.count; i-- > 0;) {
        trace_note *note = &WK_ITEMS(trace_note, record->notes)[i];
        if (note->step != record->step) {
            break;
        }
        if (note->element == source) {
            return note;
        }
    }
    trace_note *note = wk_list_push(engine_of(npc)->plugin, &record->notes, sizeof *note);
    *note = (trace_note){.element = source, .step = record->step, .negation = record->negation};
    return note;
}

const element *trace_negation_begins(wk_npc *npc)
{
    const element *outer = npc->trace->negation;
    npc->trace->negation = element_of(npc->element);
    return outer;
}

void trace_negation_ends(wk_npc *npc, const element *outer, const element *held)
{
    trace *record = npc->trace;
    const element *negation = record->negation;
    record->negation = outer;
    if (record->silent) {
        return;
    }
    char *wanted = note_of(npc, negation)->wanted;
    size_t start = (size_t)snprintf(wanted, NOTE_LENGTH, "not %.64s", held->type_name);
    for (uint32_t i = 0; i < record->notes.count; i++) {
        trace_note *note = &WK_ITEMS(trace_note, record->notes)[i];
        size_t length = strlen(wanted);
        if (note->negation == negation && note->wanted[0]) {
            bool is_deeper = note->element != held;
            char words[NOTE_LENGTH];
            memcpy(words, note->wanted, sizeof words);
            note->wanted[0] = '\0';
            size_t at = length > start ? length - 1 : length;
            snprintf(wanted + at, NOTE_LENGTH - at, "%s%s%s%.*s)", length > start ? "; " : " (",
                     is_deeper ? note->element->type_name : "", is_deeper ? ": " : "",
                     (int)(NOTE_LENGTH - at), words);
        }
    }
}

static void count_failure(wk_npc *npc, const wk_entry *sensor)
{
    wk_list *failures = &npc->trace->totals.failures;
    for (uint32_t i = 0; i < failures->count; i++) {
        failure_count *known = &WK_ITEMS(failure_count, *failures)[i];
        if (known->sensor == sensor) {
            known->count++;
            return;
        }
    }
    failure_count *added = wk_list_push(engine_of(npc)->plugin, failures, sizeof *added);
    *added = (failure_count){sensor, 1};
}

void record_outcome(wk_npc *npc, const element *source, outcome what)
{
    bool succeeded = what == OUTCOME_MATCHED || what == OUTCOME_RUNNING || what == OUTCOME_DONE;
    bool failed = what == OUTCOME_FAILED || what == OUTCOME_REFUSED || what == OUTCOME_WAITING;
    if (source->tally && (succeeded || failed)) {
        count(&source->tally->tried);
        if (succeeded) {
            count(&source->tally->matched);
        }
    }
    if (npc->trace->silent) {
        return;
    }
    note_of(npc, source)->outcome = what;
    if (what == OUTCOME_FAILED) {
        count_failure(npc, source->base.entry);
    }
}

void explain(wk_npc *npc, bool wanted, const char *format, va_list arguments)
{
    if (npc->trace && !npc->trace->silent && npc->element) {
        trace_note *note = note_of(npc, element_of(npc->element));
        vsnprintf(wanted ? note->wanted : note->found, NOTE_LENGTH, format, arguments);
    }
}

typedef struct trace_arguments {
    wk_entity who;
    bool off;
} trace_arguments;

static const wk_field trace_fields[] = {
    WK_ENTITY(trace_arguments, who, "who", .required = true, .help = "The NPC."),
    WK_BOOL(trace_arguments, off, "off", .keyword = true, .help = "Stop tracing it."),
};

static wk_status run_trace(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const trace_arguments *asked = arguments;
    engine *self = plugin->instance;
    if (asked->off) {
        stop_tracing(self, asked->who);
    } else {
        start_tracing(self, asked->who);
    }
    wk_put_bool(reply, "tracing", !asked->off);
    return WK_OK;
}

static void report_totals(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const engine *self = plugin->instance;
    const trace *record = wk_map_get(plugin, &self->traces, entity);
    if (!record) {
        return;
    }
    const trace_totals *totals = &record->totals;
    wk_put_object(reply, "trace");
    wk_put_number(reply, "ticks", (double)totals->thinks);
    wk_put_object(reply, "think_ms");
    wk_put_number(reply, "mean", 1000 * totals->seconds / fmax((double)totals->thinks, 1));
    wk_put_number(reply, "max", 1000 * totals->most_seconds);
    wk_put_end(reply);
    wk_put_object(reply, "sensor_failures");
    for (uint32_t i = 0; i < totals->failures.count; i++) {
        const failure_count *failed = &WK_ITEMS(failure_count, totals->failures)[i];
        wk_put_number(reply, failed->sensor->name, (double)failed->count);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

void add_tracing(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    self->traced = WK_ADD_COMPONENT(plugin, .name = "local:traced", .hidden = true,
                                    .state = WK_LAYOUT(traced, traced_fields),
                                    .help = "Its every tick is recorded, for `why`.");
    WK_ADD_COMMAND(plugin, .name = "trace", .config = WK_LAYOUT(trace_arguments, trace_fields),
                   .help = "Records an NPC's every tick, so that `why` answers at once.",
                   .run = run_trace, .read_only = true);
    WK_ADD_SYSTEM(plugin, .name = "forget traces", .phase = WK_PHASE_INPUT,
                  .run = forget_stale_traces, .help = "Frees the traces of NPCs that are gone.");
    WK_ADD_REPORTER(plugin, "get", report_totals);
}
