/* Light, Time, Weather and Biome. */
#include "../core.h"

enum { TOTAL, SKY, SUNLIGHT, RED, GREEN, BLUE, LIGHT_CHANNELS };

typedef struct light_test {
    wk_range ranges[LIGHT_CHANNELS];
    wk_slot target;
} light_test;

typedef struct time_test {
    wk_range period;
    bool check_day;
    bool check_year;
    bool scaled;
} time_test;

typedef struct name_test {
    wk_list patterns;
    /* The last name asked about, doubled, plus 1 if it matched. Any thread may replace it. */
    uint64_t *last_verdict;
} name_test;

#define LIGHT_FIELD(channel, key, text)                                                            \
    WK_RANGE(light_test, ranges[channel], key, .fallback_max = 100, WK_BETWEEN(0, 100),            \
             .help = (text))

static const wk_field light_fields[] = {
    LIGHT_FIELD(TOTAL, "LightRange", "The brightest of sunlight and glow, in percent."),
    LIGHT_FIELD(SKY, "SkyLightRange", "How open the place is to the sky, whatever the hour."),
    LIGHT_FIELD(SUNLIGHT, "SunlightRange", "Sky light, dimmed by the hour."),
    LIGHT_FIELD(RED, "RedLightRange", "Red light from blocks that glow."),
    LIGHT_FIELD(GREEN, "GreenLightRange", "Green light from blocks that glow."),
    LIGHT_FIELD(BLUE, "BlueLightRange", "Blue light from blocks that glow."),
    WK_TARGET_SLOT_READ(light_test, target, "UseTargetSlot", .not_empty = true,
                        .help = "Measure at this target's feet, not at its own."),
};

static const wk_field time_fields[] = {
    WK_RANGE(time_test, period, "Period", .required = true, .unordered = true, WK_BETWEEN(0, 24),
             .help = "From which hour to which; it may pass midnight."),
    WK_BOOL(time_test, check_day, "CheckDay", .fallback = true,
            .help = "The hour must be in the period."),
    WK_BOOL(time_test, check_year, "CheckYear",
            .help = "The share of the year that has passed, from 0 to 1, must be in the period."),
    WK_BOOL(time_test, scaled, "ScaleDayTimeRange", .fallback = true,
            .help = "Count hours so that the sun rises at 6 and sets at 18."),
};

static const wk_field weather_fields[] = {
    WK_NAME(name_test, patterns, "Weathers", .list = true, .required = true,
            .format_type = "AssetArray", .help = "Names of weathers; * is a wildcard."),
};

static const wk_field biome_fields[] = {
    WK_NAME(name_test, patterns, "Biomes", .list = true, .required = true,
            .help = "Names of biomes; * is a wildcard."),
};

static bool light_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const light_test *test = config;
    const wk_body *body =
        test->target.offset ? wk_body_of(npc->world, wk_target(npc, test->target)) : npc->body;
    if (!body) {
        WK_FOUND(npc, "the target slot is empty");
        return false;
    }
    wk_light light = wk_light_at(npc->world, body->position);
    const double levels[LIGHT_CHANNELS] = {light.total, light.sky,   light.sunlight,
                                           light.red,   light.green, light.blue};
    for (int i = 0; i < LIGHT_CHANNELS; i++) {
        if (!wk_in_range(levels[i], test->ranges[i])) {
            WK_FOUND(npc, "the level is %.0f", levels[i]);
            WK_WANTED(npc, "%s is %g to %g", light_fields[i].name, test->ranges[i].min,
                      test->ranges[i].max);
            return false;
        }
    }
    WK_FOUND(npc, "the light is %.0f", light.total);
    return true;
}

static bool in_period(double value, wk_range period)
{
    if (period.min <= period.max) {
        return wk_in_range(value, period);
    }
    return value >= period.min || value <= period.max;
}

static bool time_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const time_test *test = config;
    const wk_sky *sky = wk_sky_of(npc->world);
    double hour = test->scaled ? sky->scaled_hour : sky->hour;
    WK_WANTED(npc, "Period is %g to %g", test->period.min, test->period.max);
    if (test->check_year && !in_period(sky->year_share, test->period)) {
        WK_FOUND(npc, "%.2f of the year has passed", sky->year_share);
        return false;
    }
    WK_FOUND(npc, "the %s is %.2f", test->scaled ? "scaled hour" : "hour", hour);
    return !test->check_day || in_period(hour, test->period);
}

static void build_name_test(wk_reader *reader, void *config)
{
    name_test *test = config;
    test->last_verdict = wk_alloc(wk_plugin_reading(reader), reader->arena, sizeof(uint64_t));
}

static bool name_matches(wk_npc *npc, const name_test *test, wk_name name)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    const wk_name *patterns = test->patterns.items;
    WK_FOUND(npc, "it is %s", wk_spelling(plugin, name));
    WK_WANTED(npc, "%s%s", test->patterns.count ? wk_spelling(plugin, patterns[0]) : "nothing",
              test->patterns.count > 1 ? " or another of the list" : "");
    uint64_t verdict = __atomic_load_n(test->last_verdict, __ATOMIC_RELAXED);
    if (verdict / 2 != name) {
        verdict = (uint64_t)name * 2;
        for (uint32_t i = 0; i < test->patterns.count; i++) {
            verdict |= wk_pattern_matches(npc->world, wk_spelling(plugin, patterns[i]),
                                          wk_spelling(plugin, name));
        }
        __atomic_store_n(test->last_verdict, verdict, __ATOMIC_RELAXED);
    }
    return verdict % 2;
}

static bool weather_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    return name_matches(npc, config, wk_sky_of(npc->world)->weather);
}

static bool biome_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    return name_matches(npc, config, wk_biome_at(npc->world, npc->body->position));
}

void add_sky_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Light", .matches = light_matches,
                  .help = "Matches while the light at its feet is within all the ranges.",
                  .config = WK_LAYOUT(light_test, light_fields));
    WK_ADD_SENSOR(plugin, .name = "Time", .matches = time_matches,
                  .help = "Matches during a part of the day or year.",
                  .config = WK_LAYOUT(time_test, time_fields));
    WK_ADD_SENSOR(plugin, .name = "Weather", .matches = weather_matches, .build = build_name_test,
                  .help = "Matches in any of some weathers.",
                  .config = WK_LAYOUT(name_test, weather_fields));
    WK_ADD_SENSOR(plugin, .name = "Biome", .matches = biome_matches, .build = build_name_test,
                  .help = "Matches in any of some biomes.", .extension = true,
                  .config = WK_LAYOUT(name_test, biome_fields));
}
