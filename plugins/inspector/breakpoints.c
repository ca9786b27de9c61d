/* Breakpoints: they pause the real-time clock after the tick in which an instruction began to
 * match, or a state changed. */
#include "inspector.h"

#include <cJSON.h>
#include <wildkin/store.h>

enum { MAX_BREAKPOINTS = 64 };

typedef struct breakpoint {
    wk_entity who;
    wk_text path; /* of an instruction, as `why` gives it; zero for any change of state */
    uint32_t id;
    bool is_primed; /* `seen` holds an observation */
    wk_text seen;   /* the state; or the path, while the instruction matches */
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

static bool has_matched(const cJSON *why, const char *path)
{
    const cJSON *step = NULL;
    cJSON_ArrayForEach(step, cJSON_GetObjectItem(why, "instructions"))
    {
        const char *tried = cJSON_GetStringValue(cJSON_GetObjectItem(step, "path"));
        if (tried && strcmp(tried, path) == 0 &&
            cJSON_IsTrue(cJSON_GetObjectItem(step, "matched"))) {
            return true;
        }
    }
    return false;
}

/* A reload empties the trace, which is no sign that an instruction has stopped matching. */
static bool is_hit(wk_plugin *plugin, breakpoint *point, const cJSON *why)
{
    wk_text now = wk_intern_text(plugin, cJSON_GetStringValue(cJSON_GetObjectItem(why, "state")));
    if (point->path && !cJSON_HasObjectItem(why, "tick")) {
        point->is_primed = true;
        return false;
    }
    if (point->path) {
        now = has_matched(why, wk_spelling(plugin, point->path)) ? point->path : 0;
    }
    bool hit = point->is_primed && now && now != point->seen;
    point->is_primed = true;
    point->seen = now;
    return hit;
}

static void halt(wk_plugin *plugin, const breakpoint *point)
{
    inspector *self = plugin->instance;
    self->last_hit = point->id;
    self->last_hit_tick = plugin->clock->tick;
    ask(plugin, "pause");
    wk_log(plugin, WK_INFO, "paused by breakpoint %u of entity %llu; `resume` goes on", point->id,
           wk_entity_number(point->who));
}

void test_breakpoints(wk_plugin *plugin)
{
    inspector *self = plugin->instance;
    for (uint32_t i = self->breakpoints.count; i-- > 0;) {
        breakpoint *point = &WK_ITEMS(breakpoint, self->breakpoints)[i];
        if (!wk_entity_exists(plugin, point->who)) {
            wk_list_remove(&self->breakpoints, sizeof *point, i);
            continue;
        }
        cJSON *why = cJSON_Parse(ask(plugin, "why %llu", wk_entity_number(point->who)));
        if (why && is_hit(plugin, point, why)) {
            halt(plugin, point);
        }
        cJSON_Delete(why);
    }
}

static wk_status run_list(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const inspector *self = plugin->instance;
    wk_put_list(reply, "breakpoints");
    for (uint32_t i = 0; i < self->breakpoints.count; i++) {
        const breakpoint *point = &WK_ITEMS(const breakpoint, self->breakpoints)[i];
        wk_put_object(reply, NULL);
        wk_put_number(reply, "id", point->id);
        wk_put_entity(reply, "who", point->who);
        wk_put_name(reply, "path", point->path);
        wk_put_bool(reply, "hit",
                    point->id == self->last_hit && plugin->clock->tick == self->last_hit_tick);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    return WK_OK;
}

static wk_status run_add(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const breakpoint *asked = arguments;
    inspector *self = plugin->instance;
    if (self->breakpoints.count >= MAX_BREAKPOINTS) {
        return wk_fail(plugin, "there may be at most %d breakpoints", MAX_BREAKPOINTS);
    }
    breakpoint *added = wk_list_push(plugin, &self->breakpoints, sizeof *added);
    *added = (breakpoint){.who = asked->who, .path = asked->path, .id = ++self->breakpoints_set};
    wk_put_number(reply, "id", added->id);
    return run_list(plugin, NULL, reply);
}

static wk_status run_clear(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    uint32_t id = (uint32_t)((const clear_arguments *)arguments)->id;
    inspector *self = plugin->instance;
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
