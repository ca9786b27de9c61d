/* Named timers: the slot family, the sensor Timer and the six actions. */
#include "elements/elements.h"

#include <float.h>

typedef enum timer_status { PAUSED, RUNNING, STOPPED, ANY_STATUS } timer_status;
#define STATUSES "Paused|Running|Stopped"

static const char *const status_words[] = {"paused", "running", "stopped", "any"};

typedef struct timer {
    double left; /* in ticks, which a rate of 1 counts down with no rounding */
    double rate; /* zero until it is started */
    wk_range restart;
    timer_status status;
    bool repeating;
} timer;

static const wk_field timer_fields[] = {
    WK_NUMBER(timer, left, "left"),
    WK_NUMBER(timer, rate, "rate"),
    WK_RANGE(timer, restart, "restart"),
    WK_CHOICE(timer, status, "status", .choices = STATUSES, .fallback_text = "Stopped"),
    WK_BOOL(timer, repeating, "repeating"),
};

typedef struct timer_config {
    wk_slot slot;
    timer_status status;
    wk_range first;
    wk_range restart;
    double rate;
    double add;
    double set;
    bool repeating;
    bool sets_repeating;
} timer_config;

#define TIMER_FIELD(link)                                                                          \
    link(timer_config, slot, "Name", .choices = "timer", .required = true, .not_empty = true,      \
         .help = "The timer.")
#define NAME_FIELD TIMER_FIELD(WK_SLOT_READ)

static const wk_field name_fields[] = {NAME_FIELD};

static const wk_field sensor_fields[] = {
    NAME_FIELD,
    WK_CHOICE(timer_config, status, "State", .choices = STATUSES "|Any", .fallback_text = "ANY",
              .help = "What it must be doing. One that was never started is stopped."),
    WK_RANGE(timer_config, first, "TimeRemainingRange", .fallback_max = DBL_MAX, WK_AT_LEAST(0),
             .help = "The seconds that it must have left."),
};

static const wk_field start_fields[] = {
    TIMER_FIELD(WK_SLOT),
    WK_RANGE(timer_config, first, "StartValueRange", .required = true, WK_ABOVE(0),
             .help = "The seconds that it first counts down from."),
    WK_RANGE(timer_config, restart, "RestartValueRange", .required = true, WK_ABOVE(0),
             .help = "The seconds at each restart; the upper end also caps TimerModify."),
    WK_NUMBER(timer_config, rate, "Rate", .fallback = 1, WK_ABOVE(0),
              .help = "How much it counts down in a second."),
    WK_BOOL(timer_config, repeating, "Repeating", .help = "Restart by itself when it runs out."),
};

static const wk_field modify_fields[] = {
    NAME_FIELD,
    WK_NUMBER(timer_config, add, "AddValue", WK_AT_LEAST(0), .help = "Seconds to add to it."),
    WK_RANGE(timer_config, restart, "MaxValue", WK_AT_LEAST(0), .unordered = true,
             .help = "Its new restart range; [0, 0] keeps the old one."),
    WK_NUMBER(timer_config, rate, "Rate", WK_AT_LEAST(0), .help = "Its new rate; 0 keeps the old."),
    WK_NUMBER(timer_config, set, "SetValue", WK_AT_LEAST(0),
              .help = "Its new seconds left; 0 keeps them."),
    WK_BOOL(timer_config, repeating, "Repeating",
            .help = "Whether it restarts by itself from now on; unchanged unless written."),
};

static timer *timer_of(const wk_npc *npc, const void *config)
{
    return memory_at(npc, ((const timer_config *)config)->slot.offset);
}

static double seconds_left(const timer *clock)
{
    return clock->left / WK_TICKS_PER_SECOND;
}

static void wind(const wk_npc *npc, timer *clock, wk_range seconds)
{
    clock->left = wk_random_in(random_of(npc), seconds) * WK_TICKS_PER_SECOND;
    clock->status = RUNNING;
}

static void halt(timer *clock)
{
    clock->left = 0;
    clock->status = STOPPED;
}

void advance_timer(const wk_npc *npc, void *slot)
{
    const double rounding_error = 1e-9;
    timer *clock = slot;
    if (clock->status != RUNNING) {
        return;
    }
    clock->left -= clock->rate;
    if (clock->left > rounding_error) {
        return;
    }
    if (clock->repeating) {
        wind(npc, clock, clock->restart);
    } else {
        halt(clock);
    }
}

static bool timer_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const timer_config *wanted = config;
    const timer *clock = timer_of(npc, config);
    bool status_fits = wanted->status == ANY_STATUS || wanted->status == clock->status;
    WK_FOUND(npc, "%s is %s with %.3g s left", wk_spelling(wk_plugin_of(npc), wanted->slot.name),
             status_words[clock->status], seconds_left(clock));
    if (!status_fits || (wanted->first.min == 0 && wanted->first.max == DBL_MAX)) {
        WK_WANTED(npc, "State is %s", status_words[wanted->status]);
        return status_fits;
    }
    WK_WANTED(npc, "TimeRemainingRange is %g to %g", wanted->first.min, wanted->first.max);
    return wk_in_range(seconds_left(clock), wanted->first);
}

static wk_progress start_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const timer_config *asked = config;
    timer *clock = timer_of(npc, config);
    if (clock->rate == 0) {
        clock->rate = asked->rate;
        clock->restart = asked->restart;
        clock->repeating = asked->repeating;
        wind(npc, clock, asked->first);
    }
    return WK_DONE;
}

static wk_progress restart_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    timer *clock = timer_of(npc, config);
    if (clock->rate > 0) {
        wind(npc, clock, clock->restart);
    }
    return WK_DONE;
}

static wk_progress stop_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    timer *clock = timer_of(npc, config);
    halt(clock);
    return WK_DONE;
}

static wk_progress pause_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    timer *clock = timer_of(npc, config);
    clock->status = clock->status == RUNNING ? PAUSED : clock->status;
    return WK_DONE;
}

static wk_progress continue_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    timer *clock = timer_of(npc, config);
    clock->status = clock->left > 0 ? RUNNING : clock->status;
    return WK_DONE;
}

static wk_progress modify_timer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const timer_config *asked = config;
    timer *clock = timer_of(npc, config);
    if (clock->rate == 0) {
        return WK_DONE;
    }
    if (asked->restart.min > 0 || asked->restart.max > 0) {
        clock->restart.min = fmin(asked->restart.min, asked->restart.max);
        clock->restart.max = fmax(asked->restart.min, asked->restart.max);
    }
    clock->rate = asked->rate > 0 ? asked->rate : clock->rate;
    clock->repeating = asked->sets_repeating ? asked->repeating : clock->repeating;
    double most = clock->restart.max * WK_TICKS_PER_SECOND;
    if (asked->set > 0) {
        clock->left = fmin(asked->set * WK_TICKS_PER_SECOND, most);
    }
    if (clock->left < most) {
        clock->left = fmin(clock->left + asked->add * WK_TICKS_PER_SECOND, most);
    }
    return WK_DONE;
}

static void build_modify(wk_reader *reader, void *config)
{
    ((timer_config *)config)->sets_repeating = wk_written(reader, "Repeating") != NULL;
}

void put_timers(wk_plugin *plugin, wk_reply *reply, const wk_role *role, const char *memory)
{
    wk_name family = wk_intern(plugin, "timer");
    wk_put_object(reply, "timers");
    for (uint32_t i = 0; i < role->slot_count; i++) {
        if (role->slots[i].family == family) {
            const timer *clock = (const void *)(memory + role->slots[i].slot.offset);
            wk_put_object(reply, role->slots[i].spelling);
            wk_put_string(reply, "status", status_words[clock->status]);
            wk_put_number(reply, "left", seconds_left(clock));
            wk_put_end(reply);
        }
    }
    wk_put_end(reply);
}

void add_timers(wk_plugin *plugin)
{
    const wk_layout name_only = WK_LAYOUT(timer_config, name_fields);
    WK_ADD_SLOT_FAMILY(plugin, .name = "timer", .help = "A countdown in simulated seconds.",
                       .state = WK_LAYOUT(timer, timer_fields));
    WK_ADD_SENSOR(plugin, .name = "Timer", .help = "Matches by a timer's status and time left.",
                  .config = WK_LAYOUT(timer_config, sensor_fields), .matches = timer_matches);
    WK_ADD_ACTION(plugin, .name = "TimerStart", .help = "Starts a timer, the first time only.",
                  .config = WK_LAYOUT(timer_config, start_fields), .run = start_timer);
    WK_ADD_ACTION(plugin, .name = "TimerRestart", .config = name_only, .run = restart_timer,
                  .help = "Runs a timer that was once started, from its restart range.");
    WK_ADD_ACTION(plugin, .name = "TimerStop", .config = name_only, .run = stop_timer,
                  .help = "Stops a timer, with no time left.");
    WK_ADD_ACTION(plugin, .name = "TimerPause", .config = name_only, .run = pause_timer,
                  .help = "Holds a running timer where it is.");
    WK_ADD_ACTION(plugin, .name = "TimerContinue", .config = name_only, .run = continue_timer,
                  .help = "Lets a timer that has time left run on.");
    WK_ADD_ACTION(plugin, .name = "TimerModify", .help = "Changes a timer that was once started.",
                  .config = WK_LAYOUT(timer_config, modify_fields), .build = build_modify,
                  .run = modify_timer);
}
