/* Breakpoints: they pause the real-time clock after the tick in which an instruction began to
 * match, or a state changed. */
#include "inspector.h"

#include <wildkin/server/observer.h>

enum { MAX_BREAKPOINTS = 64 };

typedef struct breakpoint {
    wk_entity who;
    wk_text path; /* of an instruction, as `why` gives it; zero for any change of state */
    uint32_t id;
    wk_state state;
    bool matching;
    bool was_hit;
    uint64_t hit_at;
} breakpoint;

typedef struct clear_arguments {
    int32_t id;
} clear_arguments;

static const wk_field add_fields[] = {
    WK_ENTITY(breakpoint, who, "who", .required = true, .help = "The NPC."),
    WK_TEXT(breakpoint, path, "path",
            .help = "An instruction's path, from `tree`. Without it: any change of state."),
};

static const wk_field clear_fields[] = {
    WK_INT(clear_arguments, id, "id", WK_AT_LEAST(0), .help = "Which one. Without it: all."),
};

/* Looks again, and gives whether what it waits for has happened since it last did. */
static bool is_hit(const inspector *self, breakpoint *point)
{
    if (point->path) {
        /* A reload empties the trace, which is no sign that an instruction has stopped matching. */
        wk_match verdict =
            wk_match_at(self->traces, point->who, wk_spelling(self->plugin, point->path));
        bool was_matching = point->matching;
        point->matching = verdict == WK_NOT_TRACED ? was_matching : verdict == WK_MATCHED;
        return point->matching && !was_matching;
    }
    observation seen = {0};
    wk_state before = point->state;
    if (observe(self, point->who, &seen) && seen.state.main) {
        point->state = seen.state;
    }
    return point->state.main != before.main || point->state.sub != before.sub;
}

/* A `step` runs to its end, so a hit within one is only marked. */
static void halt(const inspector *self, breakpoint *point)
{
    point->was_hit = true;
    point->hit_at = self->plugin->clock->tick;
    if (!self->notes->in_command) {
        wk_pause(self->plugin);
        wk_log(self->plugin, WK_INFO, "paused by breakpoint %u of entity %llu; `resume` goes on",
               point->id, wk_entity_number(point->who));
    }
}

void test_breakpoints(const inspector *self)
{
    wk_list *all = &self->notes->breakpoints;
    for (uint32_t i = all->count; i-- > 0;) {
        breakpoint *point = &WK_ITEMS(breakpoint, *all)[i];
        if (!wk_entity_exists(self->plugin, point->who)) {
            wk_list_remove(all, sizeof *point, i);
        } else if (is_hit(self, point)) {
            halt(self, point);
        }
    }
}

/* Anyone may have turned the tracing off. */
void trace_for_breakpoints(const inspector *self)
{
    for (uint32_t i = 0; i < self->notes->breakpoints.count; i++) {
        wk_entity who = WK_ITEMS(breakpoint, self->notes->breakpoints)[i].who;
        if (wk_entity_exists(self->plugin, who)) {
            wk_set_traced(self->traces, who, true);
        }
    }
}

void put_breakpoints(const inspector *self, wk_reply *reply)
{
    wk_put_list(reply, "breakpoints");
    for (uint32_t i = 0; i < self->notes->breakpoints.count; i++) {
        const breakpoint *point = &WK_ITEMS(const breakpoint, self->notes->breakpoints)[i];
        wk_put_object(reply, NULL);
        wk_put_number(reply, "id", point->id);
        wk_put_entity(reply, "who", point->who);
        wk_put_name(reply, "path", point->path);
        wk_put_bool(reply, "hit", point->was_hit && point->hit_at == self->plugin->clock->tick);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static wk_status run_list(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    put_breakpoints(plugin->instance, reply);
    return WK_OK;
}

static breakpoint *find_same(const wk_list *all, const breakpoint *asked)
{
    for (uint32_t i = 0; i < all->count; i++) {
        breakpoint *each = &WK_ITEMS(breakpoint, *all)[i];
        if (each->who == asked->who && each->path == asked->path) {
            return each;
        }
    }
    return NULL;
}

static wk_status run_add(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const breakpoint *asked = arguments;
    const inspector *self = plugin->instance;
    notes *kept = self->notes;
    breakpoint *point = find_same(&kept->breakpoints, asked);
    if (!point && kept->breakpoints.count >= MAX_BREAKPOINTS) {
        return wk_fail(plugin, "there may be at most %d breakpoints", MAX_BREAKPOINTS);
    }
    if (!point) {
        point = list_push(&kept->breakpoints, sizeof *point);
        *point =
            (breakpoint){.who = asked->who, .path = asked->path, .id = ++kept->breakpoints_set};
        is_hit(self, point);
    }
    note_interest(self);
    wk_put_number(reply, "id", point->id);
    return run_list(plugin, NULL, reply);
}

static wk_status run_clear(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    uint32_t id = (uint32_t)((const clear_arguments *)arguments)->id;
    notes *self = ((inspector *)plugin->instance)->notes;
    uint32_t before = self->breakpoints.count;
    for (uint32_t i = before; i-- > 0;) {
        if (id == 0 || WK_ITEMS(breakpoint, self->breakpoints)[i].id == id) {
            wk_list_remove(&self->breakpoints, sizeof(breakpoint), i);
        }
    }
    if (id != 0 && self->breakpoints.count == before) {
        return wk_fail(plugin, "there is no breakpoint %u", id);
    }
    return run_list(plugin, NULL, reply);
}

void add_breakpoints(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "breakpoint add", .run = run_add, .read_only = true,
                   .config = WK_LAYOUT(breakpoint, add_fields),
                   .help =
                       "Pauses when an NPC's instruction begins to match, or its state changes.");
    WK_ADD_COMMAND(plugin, .name = "breakpoint clear", .run = run_clear, .read_only = true,
                   .config = WK_LAYOUT(clear_arguments, clear_fields),
                   .help = "Removes one breakpoint, or all.");
    WK_ADD_COMMAND(plugin, .name = "breakpoint list", .run = run_list, .read_only = true,
                   .help = "Lists the breakpoints, and marks the one that paused the clock.");
}
