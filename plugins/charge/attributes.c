/* The attributes and state of Charge, and the sensor ChargeState. */
#include "charge.h"

#include <wildkin/assets/checking.h>

#define OWN_FOOTING "the NPC's controller takes steps, drops and gaps in its own way"
#define OWN_PROBE "the way is probed at ProbeMinFrequency, and a rush finds obstacles in every tick"
#define OWN_CURVE "speed follows one family of curves here, through the half-time value"

#define SECONDS_FIELD(member, name, usual, about)                                                  \
    WK_RANGE(charge_config, member, name, .fallback = (usual), .fallback_max = (usual),            \
             WK_AT_LEAST(0), .help = (about))

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is part of a designator. */
#define RAMP_FIELDS(member, name, verb)                                                            \
    WK_NUMBER(charge_config, member.distance, name "Distance", .fallback = 3, WK_AT_LEAST(0),      \
              .help = "The blocks over which it " verb "."),                                       \
        WK_NUMBER(charge_config, member.least_speed, name "MinimumRelativeSpeed",                  \
                  .fallback = 0.15, WK_BETWEEN(0, 1),                                              \
                  .help = "Its share of full speed at the slow end of those."),                    \
        WK_NUMBER(charge_config, member.halfway_speed, name "HalfTimeValue", .fallback = 0.5,      \
                  WK_ABOVE(0), WK_BELOW(1), .help = "How much of the rest it has halfway."),       \
        WK_CHOICE(charge_config, member.curve_mode, name "CurveMode",                              \
                  .choices = "VelocityOverTime|DistanceOverTime",                                  \
                  .fallback_text = "DistanceOverTime", .inert = OWN_CURVE,                         \
                  .help = "What that curve describes."),                                           \
        WK_NUMBER(charge_config, member.steepness[0], name "HalfTimeSteepness", .fallback = -1,    \
                  .inert = OWN_CURVE, .help = "Its slope halfway."),                               \
        WK_NUMBER(charge_config, member.steepness[1], name "EndSteepness", .fallback = -1,         \
                  .inert = OWN_CURVE, .help = "Its slope at the fast end.")
/* NOLINTEND(bugprone-macro-parentheses) */

static const wk_field charge_fields[] = {
    WK_RANGE(charge_config, distance, "ChargeDistanceRange", .required = true, WK_AT_LEAST(0),
             .help = "How far it rushes at most. It does not charge a target beyond that."),
    WK_CHOICE(
        charge_config, distance_mode, "ChargeDistanceMode",
        .choices =
            "MaxRange|TargetDist|TargetMaxColliderDist|TargetMinColliderDist|TargetMidColliderDist",
        .fallback_text = "MaxRange",
        .help = "It goes all that way, or to the target: its centre, its far side, its near side, "
                "or between."),
    WK_RANGE(charge_config, stop_distance, "TargetDistanceRange",
             .help = "How far short of there it stops; below 0, beyond."),
    WK_NUMBER(charge_config, relative_speed, "ChargeRelativeSpeed", .fallback = 5, WK_AT_LEAST(0),
              .help = "Its speed, as a multiple of the controller's top speed."),
    WK_NUMBER(charge_config, absolute_speed, "ChargeAbsoluteSpeed", WK_AT_LEAST(0),
              .help = "Or in blocks a second."),
    WK_NUMBER(charge_config, acceleration, "ChargeAcceleration", WK_AT_LEAST(0),
              .help = "In older files: the speed gained in a second, in place of both ramps."),
    RAMP_FIELDS(start, "ChargeAcceleration", "speeds up"),
    RAMP_FIELDS(end, "ChargeDeceleration", "slows down"),
    WK_NUMBER(charge_config, turn_speed, "RelativeTurnSpeed", .fallback = 1, WK_ABOVE(0),
              .help = "How fast it turns to aim, as a share of the controller's speed."),
    WK_NUMBER(charge_config, lock_angle, "LockedOnToleranceAngle", .fallback = 15, WK_ABOVE(0),
              WK_AT_MOST(360),
              .help = "The width of the cone in which the target counts as ahead."),
    SECONDS_FIELD(lock_seconds, "LockedOnDurationRange", 5,
                  "Seconds for which it must stay there."),
    SECONDS_FIELD(winding_seconds, "WindingUpDurationRange", 5,
                  "Seconds for which it then winds up."),
    WK_BOOL(charge_config, committed, "WindingUpUninterruptable", .fallback = true,
            .help = "It winds up on, though the target gets away."),
    WK_NUMBER(charge_config, winding_turn_speed, "WindingUpRelativeTurnSpeed", .fallback = 1,
              WK_AT_LEAST(0), .help = "How fast it turns meanwhile; 0 holds its line."),
    SECONDS_FIELD(rest_seconds, "PostChargeDurationRange", 2, "Seconds of rest after the rush."),
    WK_BOOL(charge_config, rearms, "ClearOnceOnStateChange", .fallback = true,
            .help = "Each new phase re-arms Once in the instructions beside it."),
    WK_BOOL(charge_config, stopped_by_bodies, "EntityStopsCharge",
            .help = "The first one that it runs into ends the rush."),
    WK_NUMBER(charge_config, knockback_threshold, "KnockbackThreshold", WK_AT_LEAST(0),
              .help = "Knockback of this speed ends the rush; less is shrugged off."),
    WK_ROOT_INTERACTION(charge_config, on_player, "PlayerCollisionInteraction",
                        .help = "Runs on each player that it runs into."),
    WK_ROOT_INTERACTION(charge_config, on_npc, "NPCCollisionInteraction",
                        .help = "Runs on each NPC that it runs into."),
    WK_ROOT_INTERACTION(charge_config, on_block, "BlockCollisionInteraction",
                        .help = "Runs at each block that it passes through."),
    WK_NUMBER(charge_config, repeat_seconds, "RepeatCollisionIgnoreDuration", .fallback = 0.2,
              WK_AT_LEAST(0), .help = "Seconds before the same one can be run into again."),
    WK_BLOCK_SET(charge_config, ignored_blocks, "IgnoredBlockSet",
                 .help = "Blocks that it passes through."),
    WK_BLOCK_SET(charge_config, removed_blocks, "RemovedBlockSet",
                 .help = "Blocks that it breaks as it passes."),
    WK_BOOL(charge_config, inert.triggers, "IgnoredBlockSetTriggers",
            .inert = "a harmful block always hurts whoever is in it",
            .help = "Ignored blocks still act on it."),
    WK_INT(charge_config, probes_a_second, "ProbeMinFrequency", .fallback = 2, WK_AT_LEAST(0),
           .help = "How often in a second it tests the way; 0 is in every tick."),
    WK_INT(charge_config, inert.most_probes, "ProbeMaxFrequency", .fallback = 10, WK_AT_LEAST(0),
           .inert = OWN_PROBE, .help = "And how often at most."),
    WK_NUMBER(charge_config, inert.numbers[0], "ProbeMinDirectionChange", .fallback = 5,
              .inert = OWN_PROBE, .help = "The turn that calls for another test."),
    WK_NUMBER(charge_config, inert.numbers[1], "ProbeChargeRecomputeDistance", .inert = OWN_PROBE,
              .help = "The blocks between tests in the rush."),
    WK_CHOICES(charge_config, inert.relaxations, "ProbeRelaxedConstraints",
               .choices = "Wade|Damage|Drop|Breathe|Fence",
               .inert = "the test always allows wading, and nothing else",
               .help = "What the test puts up with."),
    WK_NUMBER(charge_config, inert.numbers[2], "ClimbSlope", .fallback = 2, WK_AT_LEAST(0),
              .inert = OWN_FOOTING, .help = "Smooths steps up."),
    WK_NUMBER(charge_config, inert.numbers[3], "DropSlope", .fallback = 2, WK_AT_LEAST(0),
              .inert = OWN_FOOTING, .help = "Smooths steps down."),
    WK_NUMBER(charge_config, inert.numbers[4], "HorizontalSkipGapWidth", .fallback = 1.2,
              WK_AT_LEAST(0), .inert = OWN_FOOTING, .help = "The widest dip that it skims."),
};

static const wk_field collision_fields[] = {
    WK_ENTITY(collision, entity, "entity"),
    WK_VECTOR(collision, position, "position"),
    WK_INT(collision, age, "age", WK_BETWEEN(0, 2e9)),
    WK_NAME(collision, block, "block"),
};
static const wk_layout collision_layout = WK_LAYOUT(collision, collision_fields);

static const wk_field state_fields[] = {
    WK_BOOL(charge_state, active, "active", .help = "A Charge has control."),
    WK_CHOICE(charge_state, phase, "phase", .choices = PHASES, .help = "How far it has got."),
    WK_INT(charge_state, ticks_left, "ticks_left", WK_AT_LEAST(-1), .help = "Of that phase."),
    WK_INT(charge_state, probe_ticks, "probe_ticks", WK_AT_LEAST(-1),
           .help = "Until it tests the way again."),
    WK_BOOL(charge_state, reachable, "reachable", .help = "The way was open."),
    WK_NUMBER(charge_state, range, "range", .help = "Its draw from ChargeDistanceRange."),
    WK_NUMBER(charge_state, margin, "margin", .help = "Its draw from TargetDistanceRange."),
    WK_NUMBER(charge_state, length, "length", .help = "Of this rush."),
    WK_NUMBER(charge_state, travelled, "travelled", .help = "How much of that is done."),
    WK_NUMBER(charge_state, speed, "speed", .help = "In the last tick."),
    WK_VECTOR(charge_state, direction, "direction", .help = "Of the rush."),
    WK_RECORD(charge_state, collisions, "collisions", .list = true, .layout = &collision_layout,
              .help = "What it has lately run into."),
};

static void build_charge(wk_reader *reader, void *record)
{
    charge_config *config = record;
    const wk_json *relative = wk_written(reader, "ChargeRelativeSpeed");
    config->memory = claim_charge_state(reader);
    if (config->relative_speed == 0 && config->absolute_speed == 0) {
        wk_problem(reader, WK_ERROR, relative, "conflict",
                   "one of ChargeRelativeSpeed and ChargeAbsoluteSpeed must be above 0");
    } else if (relative && config->relative_speed > 0 && config->absolute_speed > 0) {
        WK_GAME_REFUSES(reader, relative, "conflict",
                        "beside ChargeAbsoluteSpeed, ChargeRelativeSpeed must be 0");
    }
}

typedef struct phase_test {
    wk_slot memory;
    uint32_t phases;
} phase_test;

static const wk_field phase_fields[] = {
    WK_CHOICES(phase_test, phases, "States", .choices = PHASES, .required = true,
               .help = "The phases in which it matches."),
};

static void build_phase_test(wk_reader *reader, void *config)
{
    ((phase_test *)config)->memory = claim_charge_state(reader);
}

static bool is_in_phase(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const phase_test *test = config;
    const charge_state *charge = wk_slot_memory(npc, test->memory);
    const char *name = PHASES;
    for (phase i = AIMING; wk_is_traced(npc) && i < charge->phase && strchr(name, '|'); i++) {
        name = strchr(name, '|') + 1;
    }
    WK_FOUND(npc, "%.*s", charge->active ? (int)strcspn(name, "|") : INT16_MAX,
             charge->active ? name : "no Charge has control");
    return charge->active && test->phases >> charge->phase & 1;
}

void add_charge(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "charge", .help = "How far its Charge has got.",
                       .state = WK_LAYOUT(charge_state, state_fields));
    WK_ADD_BODY_MOTION(
        plugin, .name = "Charge",
        .help = "Locks on to the target, winds up, rushes in a straight line, and rests.",
        .config = WK_LAYOUT(charge_config, charge_fields), .needs = WK_ANYWHERE,
        .build = build_charge, .start = start_charge, .stop = stop_charge, .steer = steer_charge);
    WK_ADD_SENSOR(plugin, .name = "ChargeState",
                  .help = "Matches while its Charge is in one of some phases.",
                  .config = WK_LAYOUT(phase_test, phase_fields), .build = build_phase_test,
                  .matches = is_in_phase);
}
