/* Elements that keep time of their own: the actions Timeout and Defer, and the sensor Random. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "run/run.h"

typedef struct delay_config {
    wk_range delay;
    bool delay_after;
    const wk_element *action;
} delay_config;

#define DELAY_FIELD                                                                                \
    WK_RANGE(delay_config, delay, "Delay", .fallback = 1, .fallback_max = 1, WK_AT_LEAST(0),       \
             .help = "The seconds to wait, drawn anew each time.")

static const wk_field timeout_fields[] = {
    DELAY_FIELD,
    WK_BOOL(delay_config, delay_after, "DelayAfter", .help = "Run the action first, then wait."),
    WK_ELEMENT(delay_config, action, "Action", .kind = "Action", .help = "The action to delay."),
};

typedef struct timeout_state {
    uint32_t asks_left; /* zero before the delay is drawn; it stays at one once that is over */
} timeout_state;

static const wk_field timeout_state_fields[] = {WK_INT(timeout_state, asks_left, "asks_left")};

static void build_timeout(wk_reader *reader, void *config)
{
    (void)config;
    builder_of(reader)->reading->rewinds = true;
}

static bool count_down(wk_npc *npc, timeout_state *wait)
{
    if (wait->asks_left > 1) {
        wait->asks_left--;
    }
    if (wait->asks_left > 1) {
        WK_FOUND(npc, "%.3g s to go", (wait->asks_left - 1) * WK_TICK_SECONDS);
    }
    return wait->asks_left <= 1;
}

static bool is_holding(const wk_npc *npc, const delay_config *timeout, const timeout_state *wait)
{
    return timeout->delay_after && wait->asks_left > 0 && element_of(npc->element)->holds_list;
}

static bool timeout_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const delay_config *timeout = config;
    timeout_state *wait = state;
    if (wait->asks_left == 0 && !timeout->delay_after) {
        wait->asks_left = draw_ticks(npc, timeout->delay) + 1;
    }
    if (!count_down(npc, wait)) {
        return false;
    }
    return !timeout->action || is_holding(npc, timeout, wait) ||
           action_ready(npc, timeout->action, info);
}

/* With DelayAfter, a blocking list waits out the delay. Anywhere else the timeout is done at once,
 * and the delay only keeps it from running again. */
static wk_progress timeout_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const delay_config *timeout = config;
    timeout_state *wait = state;
    if (is_holding(npc, timeout, wait)) {
        wait->asks_left = 0;
        return WK_DONE;
    }
    if (timeout->action && action_run(npc, timeout->action, info) == WK_RUNNING) {
        return WK_RUNNING;
    }
    wait->asks_left = timeout->delay_after ? draw_ticks(npc, timeout->delay) + 1 : 0;
    return is_holding(npc, timeout, wait) ? WK_RUNNING : WK_DONE;
}

static const wk_field defer_fields[] = {
    DELAY_FIELD,
    WK_ELEMENT(delay_config, action, "Action", .kind = "Action", .required = true,
               .help = "The action to run, with what the sensor had found."),
};

typedef struct defer_state {
    wk_info info;
    uint32_t due; /* by the NPC's own clock; zero while nothing is deferred */
} defer_state;

static const wk_field defer_state_fields[] = {
    WK_INT(defer_state, info.has, "has"),
    WK_NAME(defer_state, info.route, "route"),
    WK_ENTITY(defer_state, info.entity, "entity"),
    WK_VECTOR(defer_state, info.position, "position"),
    WK_INT(defer_state, info.values.set, "values"),
    WK_NUMBER(defer_state, info.values.min_range, "min_range"),
    WK_NUMBER(defer_state, info.values.max_range, "max_range"),
    WK_NUMBER(defer_state, info.values.angle, "angle"),
    WK_NAME(defer_state, info.values.attack, "attack"),
    WK_NAME(defer_state, info.custom_type, "custom_type"),
    WK_NUMBER(defer_state, info.custom[0], "custom0"),
    WK_NUMBER(defer_state, info.custom[1], "custom1"),
    WK_NUMBER(defer_state, info.custom[2], "custom2"),
    WK_NUMBER(defer_state, info.custom[3], "custom3"),
    WK_INT(defer_state, due, "due"),
};

static void build_defer(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    if (((const delay_config *)config)->action) {
        APPEND(build, build->program->deferrals, const element *) = build->reading->element;
    }
}

static wk_progress defer_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    defer_state *pending = state;
    if (!pending->due) {
        uint32_t due =
            header_of(npc)->ticks + draw_ticks(npc, ((const delay_config *)config)->delay);
        *pending = (defer_state){*info, due};
    }
    return WK_DONE;
}

void advance_deferral(wk_npc *npc, const element *defer)
{
    defer_state *pending = wk_element_state(npc, &defer->base);
    const wk_element *action = ((const delay_config *)defer->base.config)->action;
    if (!pending->due || header_of(npc)->ticks < pending->due) {
        return;
    }
    wk_info info = pending->info;
    bool lost_target = info.entity && !npc->locate(npc, info.entity, &info);
    info.has = pending->info.has;
    if (lost_target) {
        info.entity = 0;
        info.has &= ~(uint32_t)WK_ANY_TARGET;
    }
    bool can_never_run = element_of(action)->needs && !(element_of(action)->needs & info.has);
    if (can_never_run ||
        (action_ready(npc, action, &info) && action_run(npc, action, &info) == WK_DONE)) {
        *pending = (defer_state){0};
    }
}

typedef struct random_config {
    wk_range on;
    wk_range off;
} random_config;

static const wk_field random_fields[] = {
    WK_RANGE(random_config, on, "TrueDurationRange", .required = true, WK_ABOVE(0),
             .help = "The seconds for which it matches."),
    WK_RANGE(random_config, off, "FalseDurationRange", .required = true, WK_ABOVE(0),
             .help = "The seconds for which it does not."),
};

typedef struct random_state {
    uint32_t until;
    bool on;
} random_state;

static const wk_field random_state_fields[] = {
    WK_INT(random_state, until, "until"),
    WK_BOOL(random_state, on, "on"),
};

static bool random_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)found;
    const random_config *spans = config;
    random_state *phase = state;
    uint32_t now = header_of(npc)->ticks;
    if (now >= phase->until) {
        phase->on = phase->until ? !phase->on : wk_random_index(random_of(npc), 2) == 0;
        phase->until = now + draw_ticks(npc, phase->on ? spans->on : spans->off);
    }
    WK_FOUND(npc, "%s for %.3g s more", phase->on ? "true" : "false",
             (phase->until - now) * WK_TICK_SECONDS);
    return phase->on;
}

void add_delays(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Timeout",
                  .help = "Waits, counting only the ticks in which it is reached, then acts.",
                  .config = WK_LAYOUT(delay_config, timeout_fields),
                  .state = WK_LAYOUT(timeout_state, timeout_state_fields), .build = build_timeout,
                  .ready = timeout_ready, .run = timeout_run);
    WK_ADD_ACTION(plugin, .name = "Defer", .extension = true,
                  .help = "Runs an action later, even if its instruction has been left by then.",
                  .config = WK_LAYOUT(delay_config, defer_fields),
                  .state = WK_LAYOUT(defer_state, defer_state_fields), .build = build_defer,
                  .run = defer_run);
    WK_ADD_SENSOR(plugin, .name = "Random", .help = "Matches and fails in turn, for random times.",
                  .config = WK_LAYOUT(random_config, random_fields),
                  .state = WK_LAYOUT(random_state, random_state_fields), .matches = random_matches);
}
