/* The Fly controller. In the open it flies the way it faces, as a bird does; on a path, or when it
 * must face elsewhere, it goes where it is steered, as a hummingbird does. */
#include "controllers/common.h"

/* One that needs more air speed than this cannot hover, and circles when it has nowhere to go. */
#define HOVERING_SPEED 1.0
#define ONLY_BANKS "a body has no roll: only a client banks the model"
#define ONLY_WINGS "a flyer's gait is always flying: it only picks a client's animation"

typedef struct fly_config {
    controller_config common;
    double air_speed;
    double top_speed;
    double climb_speed;
    double sink_speed;
    double fall_speed;
    double fluid_sink_speed;
    double climb_angle;
    double sink_angle;
    double climb_slope;
    double sink_slope;
    double acceleration;
    double deceleration;
    double gravity;
    double turn_speed;
    double roll_angle;
    double roll_speed;
    double roll_damping;
    double fast_threshold;
    wk_range altitude;
    double altitude_weight;
    bool levels;
} fly_config;

static const wk_field fly_fields[] = {
    CONTROLLER_FIELDS(ONLY_WINGS),
    WK_NUMBER(fly_config, air_speed, "MinAirSpeed", .fallback = 0.1, WK_AT_LEAST(0),
              .help = "The slowest that it flies; above 1 it circles in place of hovering."),
    WK_NUMBER(fly_config, top_speed, "MaxHorizontalSpeed", .fallback = 8, WK_ABOVE(0),
              .help = "Its top speed in level flight, in blocks a second."),
    WK_NUMBER(fly_config, climb_speed, "MaxClimbSpeed", .fallback = 6, WK_ABOVE(0),
              .help = "The fastest that it rises."),
    WK_NUMBER(fly_config, sink_speed, "MaxSinkSpeed", .fallback = 10, WK_ABOVE(0),
              .help = "The fastest that it dives."),
    WK_NUMBER(fly_config, fall_speed, "MaxFallSpeed", .fallback = 40, WK_ABOVE(0),
              .help = "The fastest that it falls when dead."),
    WK_NUMBER(fly_config, fluid_sink_speed, "MaxSinkSpeedFluid", .fallback = 4, WK_AT_LEAST(0),
              .help = "The fastest that it sinks in a fluid."),
    WK_NUMBER(fly_config, climb_angle, "MaxClimbAngle", .fallback = 45, WK_ABOVE(0),
              .help = "Its steepest climb in open flight, in degrees."),
    WK_NUMBER(fly_config, sink_angle, "MaxSinkAngle", .fallback = 85, WK_ABOVE(0),
              .help = "Its steepest dive in open flight, in degrees."),
    WK_NUMBER(fly_config, acceleration, "Acceleration", .fallback = 4, WK_ABOVE(0),
              .help = "The speed that it gains in a second."),
    WK_NUMBER(fly_config, deceleration, "Deceleration", .fallback = 4, WK_ABOVE(0),
              .help = "The speed that it sheds in a second."),
    WK_NUMBER(fly_config, gravity, "Gravity", .fallback = 40, WK_ABOVE(0),
              .help = "The speed that it gains in each second of a fall."),
    WK_NUMBER(fly_config, turn_speed, "MaxTurnSpeed", .fallback = 180, WK_ABOVE(0),
              .help = "How fast it turns, in degrees a second."),
    WK_NUMBER(fly_config, roll_angle, "MaxRollAngle", .fallback = 45, WK_ABOVE(0),
              .inert = ONLY_BANKS, .help = "How far it banks in a turn."),
    WK_NUMBER(fly_config, roll_speed, "MaxRollSpeed", .fallback = 180, WK_ABOVE(0),
              .inert = ONLY_BANKS, .help = "How fast it banks."),
    WK_NUMBER(fly_config, roll_damping, "RollDamping", .fallback = 0.9F, WK_BETWEEN(0, 1),
              .inert = ONLY_BANKS, .help = "How slowly it comes out of a bank."),
    WK_NUMBER(fly_config, altitude.min, "MinHeightOverGround", .fallback = 1, WK_AT_LEAST(0),
              .help = "The lowest that it likes to fly."),
    WK_NUMBER(fly_config, altitude.max, "MaxHeightOverGround", .fallback = 20, WK_ABOVE(0),
              .help = "The highest that it likes to fly."),
    WK_NUMBER(fly_config, fast_threshold, "FastFlyThreshold", .fallback = 0.6, WK_BETWEEN(0, 1),
              .inert = ONLY_WINGS, .help = "The share of top speed that is shown as fast flight."),
    WK_BOOL(fly_config, levels, "AutoLevel", .fallback = true,
            .help = "Whether its pitch returns to level when it is not steered."),
    WK_NUMBER(fly_config, altitude_weight, "DesiredAltitudeWeight", WK_BETWEEN(0, 1),
              .help = "How far its height band overrules a motion that leads out of it."),
};

static double slope_of(double degrees)
{
    return tan(fmin(degrees, 89.9) * WK_RADIANS_PER_DEGREE);
}

static void build_fly(wk_reader *reader, void *config)
{
    (void)reader;
    fly_config *fly = config;
    fly->altitude.max = fmax(fly->altitude.max, fly->altitude.min);
    fly->top_speed = fmin(fly->top_speed, SPEED_LIMIT);
    fly->air_speed = fmin(fly->air_speed, fly->top_speed);
    fly->climb_slope = slope_of(fly->climb_angle);
    fly->sink_slope = slope_of(fly->sink_angle);
}

static void describe_fly(const void *config, wk_abilities *can)
{
    const fly_config *fly = config;
    describe_common(&fly->common, can);
    can->medium = WK_MEDIUM_AIR;
    can->top_speed = fly->top_speed;
    can->braking = fly->deceleration;
    can->turn_speed = fly->turn_speed;
    can->altitude = fly->altitude;
    can->wander_slope = fmin(fly->climb_slope, 1);
}

static double change_speed(const fly_config *fly, const wk_drive *drive, double speed,
                           double wanted)
{
    double rate = fabs(wanted) > fabs(speed) ? fly->acceleration : fly->deceleration;
    return approach(speed, wanted, rate * WK_TICK_SECONDS / drive->inertia);
}

static wk_vec3 cruise(wk_body *body, const fly_config *fly, const wk_drive *drive, bool steered)
{
    double top_speed = fly->top_speed * drive->speed_scale;
    double wanted = wk_length(wk_flatten(drive->velocity)) * top_speed;
    /* Slowing tightens a turn, so that it does not orbit what it is making for. */
    wanted *= fmax(1 - drive->turn_left / 90, 0);
    bool circles = !steered && fly->air_speed > HOVERING_SPEED;
    if (circles) {
        body->yaw = (float)turn_between(0, body->yaw + fly->turn_speed * WK_TICK_SECONDS / 2);
    }
    if (steered || circles) {
        wanted = fmax(wanted, fmin(fly->air_speed, top_speed));
    }
    double speed = change_speed(fly, drive, wk_length(wk_flatten(body->velocity)), wanted);
    wk_vec3 course = wk_add(wk_heading(body->yaw), wk_flatten(drive->push));
    return wk_scale(wk_normalize(course), speed);
}

static wk_vec3 hover(const wk_body *body, const fly_config *fly, const wk_drive *drive)
{
    wk_vec3 wish = limit_length(wk_flatten(wk_add(drive->velocity, drive->push)), 1);
    wk_vec3 velocity = wk_flatten(body->velocity);
    double wanted = wk_length(wish) * fly->top_speed * drive->speed_scale;
    wk_vec3 direction = wk_normalize(wanted > 0 ? wish : velocity);
    return wk_scale(direction, change_speed(fly, drive, wk_dot(velocity, direction), wanted));
}

static double climb_rate(const traveller *who, const fly_config *fly, const wk_drive *drive,
                         double speed)
{
    const wk_body *body = who->npc->body;
    bool precise = who->mover->intent.precise;
    double share = heed_altitude(who, drive->velocity.y, fly->altitude_weight) + drive->push.y;
    double sink_speed = body->in_fluid ? fly->fluid_sink_speed : fly->sink_speed;
    double wanted = share * fly->top_speed * drive->speed_scale;
    if (!precise) {
        double forward = fmax(speed, HOVERING_SPEED);
        wanted = wk_clamp(wanted, -forward * fly->sink_slope, forward * fly->climb_slope);
    }
    if (!precise && (body->blocked || body->in_fluid)) {
        wanted = fly->climb_speed;
    }
    wanted = wk_clamp(wanted, -sink_speed, fly->climb_speed);
    /* Wings check a climb or dive at once; only gaining speed takes time. */
    double rate = fmax(fly->acceleration, fabs(wanted) < fabs(body->velocity.y) ? fly->gravity : 0);
    return approach(body->velocity.y, wanted, rate * WK_TICK_SECONDS / drive->inertia);
}

static void move_flyer(wk_npc *npc, const void *config, void *state, const wk_drive *drive)
{
    (void)state;
    const fly_config *fly = config;
    wk_body *body = npc->body;
    if (!npc->creature->alive) {
        plummet(npc, fly->gravity, body->in_fluid ? fly->fluid_sink_speed : fly->fall_speed);
        return;
    }
    traveller who = traveller_of(npc);
    bool steered = wk_length(drive->velocity) * fly->top_speed >= fly->common.least_speed;
    bool idle_hover = !steered && fly->air_speed <= HOVERING_SPEED;
    wk_vec3 velocity = who.mover->intent.precise || drive->sidling || idle_hover
                           ? hover(body, fly, drive)
                           : cruise(body, fly, drive, steered);
    velocity.y = climb_rate(&who, fly, drive, wk_length(velocity));
    glide_within(&who, velocity, false);
    body->gait = WK_GAIT_FLYING;
    if (steered || fly->levels) {
        double pitch = steered ? pitch_along(body->velocity) : 0;
        body->pitch = (float)approach(body->pitch, pitch, fly->turn_speed * WK_TICK_SECONDS);
    }
}

void add_fly(wk_plugin *plugin)
{
    WK_ADD_CONTROLLER(plugin, .name = "Fly",
                      .help = "Moves through the air, within a band of heights over the ground.",
                      .config = WK_LAYOUT(fly_config, fly_fields), .build = build_fly,
                      .describe = describe_fly, .move = move_flyer);
}
