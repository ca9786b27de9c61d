/* The clock, the moon, the weather and biomes. */
#include "outside/outside.h"

#define HOURS_PER_DAY 24.0
#define SECONDS_PER_HOUR 3600.0
#define SECONDS_PER_DAY (HOURS_PER_DAY * SECONDS_PER_HOUR)
#define DAYS_PER_YEAR 365
#define SUNRISE 4.8
#define SUNSET 19.2
#define TWILIGHT_HOURS 1.0

typedef struct climate_state {
    double elapsed;  /* game seconds */
    wk_name weather; /* set by command */
    int64_t weather_spell;
    wk_name biome; /* set by command */
} climate_state;

typedef struct climate {
    wk_component *state;
    wk_sky sky;
    wk_name clear;
    wk_name natural;
    wk_name biomes[BIOME_COUNT];
    wk_name environments[BIOME_COUNT];
} climate;

typedef struct time_request {
    double hour;
} time_request;

typedef struct name_request {
    wk_name name;
} name_request;

static const char *const biome_names[BIOME_COUNT][2] = {
    [BIOME_PLAINS] = {"Plains", "Env_Zone1_Plains"},
    [BIOME_FOREST] = {"Forest", "Env_Zone1_Forests"},
    [BIOME_DESERT] = {"Desert", "Env_Zone2_Deserts"},
    [BIOME_TUNDRA] = {"Tundra", "Env_Zone3_Tundra"},
    [BIOME_MOUNTAINS] = {"Mountains", "Env_Zone1_Mountains"},
    [BIOME_LAKE] = {"Lake", "Env_Zone1_Shores"},
};

static const wk_field state_fields[] = {
    WK_NUMBER(climate_state, elapsed, "elapsed", WK_BETWEEN(0, 1e18),
              .help = "Game seconds since the world began."),
    WK_NAME(climate_state, weather, "weather", .help = "The weather that a command set."),
    WK_INT(climate_state, weather_spell, "weather_spell", .help = "The spell in which it did."),
    WK_NAME(climate_state, biome, "biome", .help = "The biome that a command set."),
};

static const wk_field time_fields[] = {
    WK_NUMBER(time_request, hour, "hour", .required = true, WK_BETWEEN(0, HOURS_PER_DAY),
              .help = "From 0 to 24; 6.5 is half past six."),
};

static const wk_field weather_fields[] = {
    WK_NAME(name_request, name, "name", .required = true, .help = "Any name, such as Rain."),
};

static const wk_field biome_fields[] = {
    WK_NAME(name_request, name, "name", .required = true,
            .help = "Any name, such as Desert; `natural` gives the terrain's own back."),
};

static climate_state *state_of(const world_plugin *self)
{
    return wk_singleton(self->climate->state);
}

static double scale_hour(double hour)
{
    const double half_day = HOURS_PER_DAY / 2;
    const double scaled_sunrise = 6;
    if (hour < SUNRISE) {
        return hour / SUNRISE * scaled_sunrise;
    }
    if (hour < SUNSET) {
        return half_day + (hour - half_day) / (SUNSET - SUNRISE) * half_day;
    }
    return HOURS_PER_DAY - (HOURS_PER_DAY - hour) / SUNRISE * scaled_sunrise;
}

static int64_t weather_spell(const world_plugin *self)
{
    double spells =
        self->climate->sky.game_seconds / SECONDS_PER_HOUR / self->settings.weather_hours;
    return (int64_t)spells;
}

/* A weather set by command lasts until the next draw, and for good if there is nothing to draw. */
static wk_name present_weather(const world_plugin *self)
{
    const climate_state *state = state_of(self);
    const wk_list *choices = &self->settings.weathers;
    int64_t spell = weather_spell(self);
    if (state->weather && (choices->count < 2 || state->weather_spell == spell)) {
        return state->weather;
    }
    if (choices->count == 0) {
        return self->climate->clear;
    }
    return WK_ITEMS(wk_name, *choices)[mix(self->plugin->clock->seed, spell) % choices->count];
}

void publish_sky(world_plugin *self)
{
    wk_sky *sky = &self->climate->sky;
    sky->game_seconds = self->settings.start_hour * SECONDS_PER_HOUR + state_of(self)->elapsed;
    sky->day = wk_floor(sky->game_seconds / SECONDS_PER_DAY);
    sky->hour = fmod(sky->game_seconds, SECONDS_PER_DAY) / SECONDS_PER_HOUR;
    sky->scaled_hour = scale_hour(sky->hour);
    sky->year_share = fmod(sky->game_seconds / SECONDS_PER_DAY / DAYS_PER_YEAR, 1);
    sky->sunlight = wk_clamp(fmin(sky->hour - SUNRISE, SUNSET - sky->hour) / TWILIGHT_HOURS, 0, 1);
    sky->sunlight = self->outside->sets_sky ? self->outside->daylight : sky->sunlight;
    sky->moon_phase = sky->day % WK_MOON_PHASES;
    sky->weather = present_weather(self);
}

static void advance_clock(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    if (!self->outside->sets_sky) {
        state_of(self)->elapsed +=
            SECONDS_PER_DAY / self->settings.day_seconds / WK_TICKS_PER_SECOND;
    }
    publish_sky(self);
}

/* Callers who care only for the column give any height. */
static wk_name game_biome(world_plugin *self, wk_cell cell)
{
    const cube *held = held_cube(self, cell);
    if (!held) {
        cell.y = wk_ground_height(&self->service, cell.x, cell.z) - 1;
        held = held_cube(self, cell);
    }
    return held && held->biome ? held->biome : self->climate->biomes[BIOME_PLAINS];
}

wk_name biome_at(wk_world *world, wk_vec3 position)
{
    world_plugin *self = instance_of(world);
    if (state_of(self)->biome) {
        return state_of(self)->biome;
    }
    wk_cell cell = wk_cell_of(position);
    if (has_game_terrain(self)) {
        return game_biome(self, cell);
    }
    const tile *natural = chunk_at(self, cell.x, cell.z)->natural;
    return self->climate->biomes[natural->biomes[column_index(cell.x, cell.z)]];
}

/* A biome that terrain does not have is its own environment. */
wk_name environment_at(wk_world *world, wk_vec3 position)
{
    const climate *names = instance_of(world)->climate;
    wk_name found = biome_at(world, position);
    for (size_t i = 0; i < BIOME_COUNT; i++) {
        if (names->biomes[i] == found) {
            return names->environments[i];
        }
    }
    return found;
}

static void advance_to(world_plugin *self, double hour)
{
    const wk_sky *sky = &self->climate->sky;
    double day = sky->day + (hour < sky->hour);
    state_of(self)->elapsed =
        day * SECONDS_PER_DAY + (hour - self->settings.start_hour) * SECONDS_PER_HOUR;
    publish_sky(self);
}

static void set_weather(world_plugin *self, wk_name weather)
{
    state_of(self)->weather = weather;
    state_of(self)->weather_spell = weather_spell(self);
    publish_sky(self);
}

wk_status set_sky(wk_world *world, const wk_game_sky *sky)
{
    const double minute = 1.0 / 60;
    world_plugin *self = instance_of(world);
    if (!(sky->hour >= 0 && sky->hour <= HOURS_PER_DAY && sky->daylight >= 0 &&
          sky->daylight <= 1)) {
        return wk_fail(self->plugin, "the hour must be from 0 to 24, and the daylight from 0 to 1");
    }
    self->outside->sets_sky = true;
    self->outside->daylight = sky->daylight;
    double behind = fmod(self->climate->sky.hour - sky->hour + HOURS_PER_DAY, HOURS_PER_DAY);
    if (behind >= minute) {
        advance_to(self, fmod(sky->hour, HOURS_PER_DAY));
    }
    if (sky->weather) {
        set_weather(self, wk_intern(self->plugin, sky->weather));
    }
    publish_sky(self);
    return WK_OK;
}

static wk_status run_time(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    world_plugin *self = plugin->instance;
    const wk_sky *sky = &self->climate->sky;
    advance_to(self, fmod(((const time_request *)arguments)->hour, HOURS_PER_DAY));
    wk_put_number(reply, "day", sky->day);
    wk_put_number(reply, "hour", sky->hour);
    return WK_OK;
}

static wk_status run_weather(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    set_weather(plugin->instance, ((const name_request *)arguments)->name);
    return WK_OK;
}

static wk_status run_biome(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    world_plugin *self = plugin->instance;
    wk_name name = ((const name_request *)arguments)->name;
    state_of(self)->biome = name == self->climate->natural ? 0 : name;
    return WK_OK;
}

void add_climate(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    climate *made = allocate(self, sizeof *made);
    self->climate = made;
    self->service.sky = &made->sky;
    made->clear = wk_intern(plugin, "Clear");
    made->natural = wk_intern(plugin, "natural");
    for (size_t i = 0; i < BIOME_COUNT; i++) {
        made->biomes[i] = wk_intern(plugin, biome_names[i][0]);
        made->environments[i] = wk_intern(plugin, biome_names[i][1]);
    }
    made->state = WK_ADD_COMPONENT(plugin, .name = "climate", .singleton = true,
                                   .help = "The clock, and the weather and biome set by command.",
                                   .state = WK_LAYOUT(climate_state, state_fields));
    WK_ADD_SYSTEM(plugin, .name = "advance clock", .phase = WK_PHASE_APPLY, .run = advance_clock,
                  .help = "Moves the sun and moon on, and draws the weather.");
    WK_ADD_COMMAND(plugin, .name = "time", .run = run_time,
                   .help = "Moves the clock forward to the next time that it shows this hour.",
                   .config = WK_LAYOUT(time_request, time_fields));
    WK_ADD_COMMAND(plugin, .name = "weather", .run = run_weather, .help = "Sets the weather.",
                   .config = WK_LAYOUT(name_request, weather_fields));
    WK_ADD_COMMAND(plugin, .name = "biome", .run = run_biome,
                   .help = "Sets the biome of the whole world; its blocks stay as they are.",
                   .config = WK_LAYOUT(name_request, biome_fields));
}
