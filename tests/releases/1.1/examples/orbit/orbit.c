/* A sensor, an action and a body motion that work together. The motion has state, which the host
 * keeps: edit this file and reload it, and every NPC carries on from the same point of its lap. */
#include <wildkin/npc.h>

typedef struct home_config {
    double range;
} home_config;

static const wk_field home_fields[] = {
    WK_NUMBER(home_config, range, "Range", .fallback = 10, WK_ABOVE(0),
              .help = "How far from home still counts as near, in blocks."),
};

static bool home_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const home_config *home = config;
    found->position = npc->mind->leash;
    double distance = wk_distance(npc->body->position, found->position);
    WK_FOUND(npc, "home is %.1f away", distance);
    WK_WANTED(npc, "Range is %g", home->range);
    return distance <= home->range;
}

typedef struct mend_config {
    double rate;
} mend_config;

static const wk_field mend_fields[] = {
    WK_NUMBER(mend_config, rate, "Rate", .fallback = 1, WK_ABOVE(0), .help = "Health a second."),
};

/* Other NPCs read health while they think, so it is changed in `apply`, which is serial. */
static void mend_apply(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const mend_config *mend = config;
    wk_creature *self = wk_creature_of(npc->npcs, npc->id);
    if (self->alive) {
        self->health = fmin(self->health + mend->rate * WK_TICK_SECONDS, self->max_health);
    }
}

typedef struct orbit_config {
    double radius;
    double lap_time;
} orbit_config;

static const wk_field orbit_fields[] = {
    WK_NUMBER(orbit_config, radius, "Radius", .fallback = 3, WK_ABOVE(0),
              .help = "Of the circle, in blocks."),
    WK_NUMBER(orbit_config, lap_time, "LapTime", .fallback = 10, WK_ABOVE(0),
              .help = "Seconds for one lap."),
};

typedef struct orbit_state {
    double angle;
} orbit_state;

static const wk_field orbit_state_fields[] = {
    WK_NUMBER(orbit_state, angle, "angle", .help = "The point of the circle that it heads for."),
};

static void orbit_start(wk_npc *npc, const void *config, void *state, const wk_info *centre)
{
    (void)config;
    orbit_state *lap = state;
    lap->angle = wk_yaw_of(wk_sub(npc->body->position, centre->position));
}

static wk_progress orbit_steer(wk_npc *npc, const void *config, void *state, const wk_info *centre)
{
    const orbit_config *orbit = config;
    orbit_state *lap = state;
    lap->angle = wk_wrap_angle(lap->angle + 360 * WK_TICK_SECONDS / orbit->lap_time);

    wk_vec3 goal = wk_add(centre->position, wk_scale(wk_heading(lap->angle), orbit->radius));
    wk_vec3 way = wk_flatten(wk_sub(goal, npc->body->position));
    wk_steering_of(npc)->velocity = wk_length(way) > 1 ? wk_normalize(way) : way;
    return WK_RUNNING;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "NearHome", .help = "Finds the NPC's home while it is near.",
                  .config = WK_LAYOUT(home_config, home_fields), .extension = true,
                  .provides = WK_POSITION, .matches = home_matches);
    WK_ADD_ACTION(plugin, .name = "Mend", .help = "Gives the NPC health back, little by little.",
                  .config = WK_LAYOUT(mend_config, mend_fields), .extension = true,
                  .apply = mend_apply);
    WK_ADD_BODY_MOTION(plugin, .name = "Orbit", .help = "Circles what the sensor found.",
                       .config = WK_LAYOUT(orbit_config, orbit_fields),
                       .state = WK_LAYOUT(orbit_state, orbit_state_fields), .extension = true,
                       .needs = WK_ANYWHERE, .start = orbit_start, .steer = orbit_steer);
    return WK_OK;
}

WK_PLUGIN(.name = "orbit", .version = "1.0.0", .needs = "npc", .start = start);
