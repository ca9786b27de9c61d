/* The Dive controller. It never leaves the water of its own will, unless the role can walk too. */
#include "controllers/common.h"

#include <float.h>

typedef struct dive_config {
    controller_config common;
    double top_speed;
    double dive_speed;
    double fall_speed;
    double sink_speed;
    double gravity;
    double acceleration;
    double turn_speed;
    double widest_turn;
    double fast_threshold;
    double waterline;
    double sink_ratio;
    wk_range depth;
    double bed_clearance;
    double surface_clearance;
    wk_range water_depth;
    double depth_weight;
} dive_config;

static const wk_field dive_fields[] = {
    CONTROLLER_FIELDS(NULL),
    WK_NUMBER(dive_config, top_speed, "MaxSwimSpeed", .fallback = 3, WK_ABOVE(0),
              .help = "Its top speed on the level, in blocks a second."),
    WK_NUMBER(dive_config, dive_speed, "MaxDiveSpeed", .fallback = 8, WK_ABOVE(0),
              .help = "The fastest that it swims up or down."),
    WK_NUMBER(dive_config, fall_speed, "MaxFallSpeed", .fallback = 10, WK_ABOVE(0),
              .help = "The fastest that it falls through the air."),
    WK_NUMBER(dive_config, sink_speed, "MaxSinkSpeed", .fallback = 4, WK_ABOVE(0),
              .help = "The fastest that it sinks when it is not swimming."),
    WK_NUMBER(dive_config, gravity, "Gravity", .fallback = 10, WK_ABOVE(0),
              .help = "The speed that it gains in each second of a fall."),
    WK_NUMBER(dive_config, acceleration, "Acceleration", .fallback = 3, WK_ABOVE(0),
              .help = "The speed that it gains in a second; it brakes twice as hard."),
    WK_NUMBER(dive_config, turn_speed, "MaxRotationSpeed", .fallback = 360, WK_ABOVE(0),
              .help = "How fast the body turns, in degrees a second."),
    WK_NUMBER(dive_config, widest_turn, "MaxSwimTurnAngle", .fallback = 90, WK_BETWEEN(0, 180),
              .help = "For a wider turn than this, it stops."),
    WK_NUMBER(dive_config, fast_threshold, "FastSwimThreshold", .fallback = 0.6, WK_BETWEEN(0, 1),
              .inert = "it only picks a client's animation",
              .help = "The share of top speed that is shown as fast swimming."),
    WK_NUMBER(dive_config, waterline, "SwimDepth", .fallback = 0.4, WK_BETWEEN(-1, 1),
              .help = "How much of it stays under: -1 its feet, 0 up to its eyes, 1 all."),
    WK_NUMBER(dive_config, sink_ratio, "SinkRatio", .fallback = 1, WK_AT_LEAST(0),
              .help = "The most that it rises or sinks for each block that it wanders."),
    WK_NUMBER(dive_config, depth.min, "MinDiveDepth", WK_AT_LEAST(0),
              .help = "The least depth at which it likes to swim."),
    WK_NUMBER(dive_config, depth.max, "MaxDiveDepth", .fallback = DBL_MAX, WK_ABOVE(0),
              .help = "The greatest depth at which it likes to swim."),
    WK_NUMBER(dive_config, bed_clearance, "MinDepthAboveGround", .fallback = 1, WK_AT_LEAST(0),
              .help = "How much water it likes beneath it."),
    WK_NUMBER(dive_config, surface_clearance, "MinDepthBelowSurface", .fallback = 1, WK_AT_LEAST(0),
              .help = "How much water it likes above it."),
    WK_NUMBER(dive_config, water_depth.min, "MinWaterDepth", .fallback = 1, WK_AT_LEAST(0),
              .help = "It keeps out of shallower water than this."),
    WK_NUMBER(dive_config, water_depth.max, "MaxWaterDepth", WK_AT_LEAST(0),
              .help = "It keeps out of deeper water than this; 0 is no limit."),
    WK_NUMBER(dive_config, depth_weight, "DesiredDepthWeight", WK_BETWEEN(0, 1),
              .help = "How far the depths that it likes overrule a motion that leads out of them."),
};

static void build_dive(wk_reader *reader, void *config)
{
    (void)reader;
    dive_config *dive = config;
    dive->top_speed = fmin(dive->top_speed, SPEED_LIMIT);
}

static void describe_dive(const void *config, wk_abilities *can)
{
    const dive_config *dive = config;
    describe_common(&dive->common, can);
    can->medium = WK_MEDIUM_WATER;
    can->top_speed = dive->top_speed;
    can->braking = dive->acceleration * BRAKING_FACTOR;
    can->turn_speed = dive->turn_speed;
    can->gravity = dive->gravity;
    can->altitude.min = dive->bed_clearance;
    can->depth = (wk_range){fmax(dive->depth.min, dive->surface_clearance), dive->depth.max};
    can->water_depth = dive->water_depth;
    can->waterline = dive->waterline;
    can->wander_slope = dive->sink_ratio;
}

static wk_vec3 swim(const traveller *who, const dive_config *dive, const wk_drive *drive)
{
    const wk_body *body = who->npc->body;
    bool turning = drive->turn_left > dive->widest_turn + dive->common.turn_tolerance;
    wk_vec3 wish = turning ? wk_vec(0, 0, 0) : drive->velocity;
    wish.y = heed_altitude(who, drive->velocity.y, dive->depth_weight);
    wish = limit_length(wk_add(wish, drive->push), 1);
    wk_vec3 wanted = wk_scale(wish, dive->top_speed * drive->speed_scale);
    if (who->keys->amphibious && body->blocked) {
        wanted.y = dive->top_speed; /* up the bank */
    }
    wanted.y = wk_clamp(wanted.y, -dive->dive_speed, dive->dive_speed);
    if (wk_length(wanted) < dive->common.least_speed) {
        wanted = wk_vec(0, 0, 0);
    }
    wk_vec3 change = wk_sub(wanted, body->velocity);
    double rate = dive->acceleration * (wk_dot(change, body->velocity) < 0 ? BRAKING_FACTOR : 1);
    return wk_add(body->velocity, limit_length(change, rate * WK_TICK_SECONDS / drive->inertia));
}

static void move_swimmer(wk_npc *npc, const void *config, void *state, const wk_drive *drive)
{
    (void)state;
    const dive_config *dive = config;
    wk_body *body = npc->body;
    wk_box box = wk_box_of(body);
    traveller who = traveller_of(npc);
    bool afloat = wk_box_traits(npc->world, &box) & WK_BLOCK_FLUID;
    if (!afloat || !npc->creature->alive) {
        if (who.keys->amphibious) {
            wk_vec3 lunge = wk_scale(drive->velocity, dive->top_speed * drive->speed_scale);
            body->velocity = wk_vec(lunge.x, body->velocity.y, lunge.z);
        }
        plummet(npc, dive->gravity, afloat ? dive->sink_speed : dive->fall_speed);
        return;
    }
    wk_vec3 velocity = swim(&who, dive, drive);
    if (who.keys->amphibious) {
        glide(npc, velocity);
    } else {
        glide_within(&who, velocity, true);
    }
    body->gait = gait_at(&dive->common, body->gait, wk_length(body->velocity),
                         dive->top_speed * drive->speed_scale);
    double pitch = wk_length(drive->velocity) > 0 ? pitch_along(body->velocity) : 0;
    body->pitch = (float)approach(body->pitch, pitch, dive->turn_speed * WK_TICK_SECONDS);
}

void add_dive(wk_plugin *plugin)
{
    WK_ADD_CONTROLLER(plugin, .name = "Dive", .help = "Swims, and stays in the water.",
                      .config = WK_LAYOUT(dive_config, dive_fields), .build = build_dive,
                      .describe = describe_dive, .move = move_swimmer);
}
