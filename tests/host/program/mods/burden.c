/* Makes trouble for an operator: a costly sensor among cheap ones, a flood in the log, state that
 * depends on the environment, and a crash at a set tick. */
#include <stdlib.h>
#include <time.h>
#include <wildkin/command.h>
#include <wildkin/npc.h>

enum { CHEAP_SENSORS = 20 };

typedef struct burden_settings {
    double milliseconds;
    int32_t complaints;
    int32_t strays_at;
    int32_t crashes_at;
    bool in_libc;
    wk_text password;
} burden_settings;

typedef struct burden {
    burden_settings settings;
    wk_component *moods;
} burden;

typedef struct mood {
    int32_t level;
} mood;

static const wk_field settings_fields[] = {
    WK_NUMBER(burden_settings, milliseconds, "milliseconds", .fallback = 2, .help = "Of Costly."),
    WK_INT(burden_settings, complaints, "complaints", .help = "Equal lines in each tick."),
    WK_INT(burden_settings, strays_at, "strays_at", .fallback = -1, .help = "Reads $MOOD then."),
    WK_INT(burden_settings, crashes_at, "crashes_at", .fallback = -1, .help = "A tick."),
    WK_BOOL(burden_settings, in_libc, "in_libc", .help = "The crash cannot be contained."),
    WK_TEXT(burden_settings, password, "password", .secret = true, .help = "Unused."),
};

static const wk_field mood_fields[] = {WK_INT(mood, level, "level", .help = "Anything.")};

static double milliseconds_worked(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool match_nothing(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)found;
    return false;
}

static bool toil(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    const burden *self = wk_plugin_of(npc)->instance;
    double end = milliseconds_worked() + self->settings.milliseconds;
    while (milliseconds_worked() < end) {
    }
    return match_nothing(npc, config, state, found);
}

static void misbehave(wk_plugin *plugin)
{
    const burden *self = plugin->instance;
    int64_t tick = (int64_t)plugin->clock->tick;
    for (int32_t i = 0; i < self->settings.complaints; i++) {
        wk_log(plugin, WK_WARNING, "the \"roof\" leaks");
    }
    if (tick == self->settings.strays_at) {
        ((mood *)wk_singleton(self->moods))->level = getenv("MOOD") != NULL;
    }
    if (tick == self->settings.crashes_at && self->settings.in_libc) {
        abort();
    }
    if (tick == self->settings.crashes_at) {
        __builtin_trap();
    }
}

/* Changes state on both sides of the ticks that it runs. */
static wk_status brood(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    const burden *self = plugin->instance;
    ((mood *)wk_singleton(self->moods))->level++;
    wk_status status = wk_step(plugin, 3);
    ((mood *)wk_singleton(self->moods))->level++;
    return status;
}

static wk_status start(wk_plugin *plugin)
{
    burden *self = plugin->instance;
    wk_read_settings(plugin, "burden", &(wk_layout)WK_LAYOUT(burden_settings, settings_fields),
                     &self->settings);
    self->moods = WK_ADD_COMPONENT(plugin, .name = "mood", .help = "A number.", .singleton = true,
                                   .state = WK_LAYOUT(mood, mood_fields));
    for (int i = 0; i < CHEAP_SENSORS; i++) {
        WK_ADD_SENSOR(plugin, .name = wk_format(plugin, plugin->arena, "Cheap%d", i),
                      .help = "Does nothing.", .matches = match_nothing);
    }
    WK_ADD_SENSOR(plugin, .name = "Costly", .help = "Works hard for nothing.", .matches = toil);
    WK_ADD_COMMAND(plugin, .name = "brood", .help = "Takes three ticks.", .run = brood);
    return WK_ADD_SYSTEM(plugin, .name = "misbehave", .help = "As it is set to.", .run = misbehave);
}

WK_PLUGIN(.name = "burden", .version = "1.0.0", .needs = "npc", .instance_size = sizeof(burden),
          .start = start);
