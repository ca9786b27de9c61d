/* Age and alarms, which go by game time. */
#include "../core.h"

static double game_now(const wk_npc *npc)
{
    return wk_sky_of(npc->world)->game_seconds;
}

typedef struct age_test {
    wk_range range;
} age_test;

static const wk_field age_fields[] = {
    WK_RANGE(age_test, range, "AgeRange", .required = true, .duration = true,
             .help = "The youngest and oldest that match, in game time."),
};

static void build_age_test(wk_reader *reader, void *config)
{
    const age_test *test = config;
    if (test->range.min == test->range.max) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "AgeRange"), "out-of-range",
                   "the first end of AgeRange must be below the second");
    }
}

static bool age_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const age_test *test = config;
    double age = game_now(npc) - life_of(npc)->born;
    WK_FOUND(npc, "it is %.0f game seconds old", age);
    WK_WANTED(npc, "AgeRange is %.0f to %.0f", test->range.min, test->range.max);
    return wk_in_range(age, test->range);
}

static const wk_field alarm_fields[] = {
    WK_NUMBER(alarm_clock, due, "due", .date = true, .help = "When it passes, in game seconds."),
    WK_BOOL(alarm_clock, set, "set", .help = "It has been set and not cleared."),
};

typedef struct alarm_setting {
    wk_slot alarm;
    wk_range duration;
} alarm_setting;

static const wk_field setting_fields[] = {
    WK_SLOT(alarm_setting, alarm, "Name", .choices = "alarm", .required = true, .not_empty = true,
            .help = "The alarm to set."),
    WK_RANGE(alarm_setting, duration, "DurationRange", .required = true, .duration = true,
             .help = "The game time until it passes is drawn from this; zero unsets it."),
};

static wk_progress set_alarm(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const alarm_setting *setting = config;
    alarm_clock *alarm = wk_slot_memory(npc, setting->alarm);
    alarm->set = setting->duration.max > 0;
    alarm->due =
        alarm->set ? game_now(npc) + wk_random_in(wk_npc_random(npc), setting->duration) : 0;
    return WK_DONE;
}

typedef enum alarm_state { ALARM_SET, ALARM_UNSET, ALARM_PASSED } alarm_state;

typedef struct alarm_test {
    wk_slot alarm;
    alarm_state state;
    bool clear;
} alarm_test;

static const wk_field test_fields[] = {
    WK_SLOT_READ(alarm_test, alarm, "Name", .choices = "alarm", .required = true, .not_empty = true,
                 .help = "The alarm to test."),
    WK_CHOICE(alarm_test, state, "State", .choices = "Set|Unset|Passed", .required = true,
              .help = "What it must be; one that has passed is no longer Set."),
    WK_BOOL(alarm_test, clear, "Clear", .help = "Unsets it if it has passed."),
};

static bool alarm_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    static const char *const words[] = {"set", "unset", "passed"};
    (void)state;
    (void)found;
    const alarm_test *test = config;
    alarm_clock *alarm = wk_slot_memory(npc, test->alarm);
    alarm_state present = ALARM_UNSET;
    if (alarm->set) {
        present = game_now(npc) >= alarm->due ? ALARM_PASSED : ALARM_SET;
    }
    WK_FOUND(npc, "it is %s, with %.0f game seconds to go", words[present],
             fmax(alarm->due - game_now(npc), 0));
    WK_WANTED(npc, "%s to be %s", wk_spelling(wk_plugin_of(npc), test->alarm.name),
              words[test->state]);
    if (present == ALARM_PASSED && test->clear) {
        *alarm = (alarm_clock){0};
    }
    return present == test->state;
}

void add_time_elements(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "alarm", .help = "A moment of game time kept under a name.",
                       .state = WK_LAYOUT(alarm_clock, alarm_fields));
    WK_ADD_SENSOR(plugin, .name = "Age", .help = "Matches while the NPC is of a certain age.",
                  .config = WK_LAYOUT(age_test, age_fields), .build = build_age_test,
                  .matches = age_matches);
    WK_ADD_ACTION(plugin, .name = "SetAlarm", .help = "Sets or unsets an alarm.",
                  .config = WK_LAYOUT(alarm_setting, setting_fields), .run = set_alarm);
    WK_ADD_SENSOR(plugin, .name = "Alarm",
                  .help = "Tests whether an alarm is unset, set or passed.",
                  .config = WK_LAYOUT(alarm_test, test_fields), .matches = alarm_matches);
}
