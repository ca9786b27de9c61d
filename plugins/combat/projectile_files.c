/* Reads the two formats of projectile: Projectiles and ProjectileConfigs. */
#include "projectile.h"

#define FASTEST_SHOT 1000
#define SLOWEST_BOUNCE 0.4

#define GRAVITY_HELP "The downward speed that it gains in a second."
#define TERMINAL_HELP "The speed at which drag would end its fall; 0 for no drag."
#define BOUNCE_HELP "The share of its speed that it keeps as it bounces off a block."

#define NEVER_RESTS                                                                                \
    "a flight ends where the projectile stops bouncing, so it neither rolls nor stays"
#define FROM_THE_EYES "every shot is aimed from the eyes, and starts there"
#define DENSITY_FIELD(record, member)                                                              \
    WK_NUMBER(record, member, "Density", .inert = "a fluid slows a projectile but never lifts it", \
              .help = "How heavy it is for its size.")
#define STICKING_FIELD(record, member)                                                             \
    WK_BOOL(record, member, "SticksVertically", .inert = NEVER_RESTS,                              \
            .help = "Whether it stays in a wall that it strikes.")
#define MUZZLE_FIELD(record, member, key, meaning)                                                 \
    WK_NUMBER(record, member, key, .inert = FROM_THE_EYES, .help = (meaning))

static const wk_field plain_fields[] = {
    WK_NUMBER(projectile_file, speed, "MuzzleVelocity", .fallback = 20, WK_BETWEEN(0, FASTEST_SHOT),
              .help = "Its first speed, in blocks a second."),
    WK_NUMBER(projectile_file, physics.laws.gravity, "Gravity",
              WK_BETWEEN(-FASTEST_SHOT, FASTEST_SHOT), .help = GRAVITY_HELP),
    WK_NUMBER(projectile_file, physics.laws.terminal_in_air, "TerminalVelocity", WK_AT_LEAST(0),
              .help = TERMINAL_HELP),
    WK_NUMBER(projectile_file, physics.laws.bounciness, "Bounciness", WK_BETWEEN(0, 1),
              .help = BOUNCE_HELP),
    WK_NUMBER(projectile_file, seconds, "TimeToLive",
              .help = "Seconds that it may fly; 10 if left out."),
    WK_NUMBER(projectile_file, radius, "Radius", WK_BETWEEN(0, 16),
              .help = "How near it must pass to hit."),
    WK_NUMBER(projectile_file, damage, "Damage", WK_AT_LEAST(0), .help = "What a hit costs."),
    DENSITY_FIELD(projectile_file, physics.density),
    STICKING_FIELD(projectile_file, physics.sticks),
    MUZZLE_FIELD(projectile_file, muzzle.x, "HorizontalCenterShot",
                 "How far to the side it starts."),
    MUZZLE_FIELD(projectile_file, muzzle.y, "VerticalCenterShot", "How far up or down it starts."),
    MUZZLE_FIELD(projectile_file, muzzle.z, "DepthShot", "How far ahead it starts."),
    WK_BOOL(projectile_file, muzzle_pitches, "PitchAdjustShot", .inert = FROM_THE_EYES,
            .help = "Whether that start tilts with the head."),
};

#define PHYSICS_FIELDS                                                                             \
    WK_NUMBER(physics, gravity, "Gravity", WK_BETWEEN(-FASTEST_SHOT, FASTEST_SHOT),                \
              .help = GRAVITY_HELP),                                                               \
        WK_NUMBER(physics, terminal_in_air, "TerminalVelocityAir", WK_AT_LEAST(0),                 \
                  .help = TERMINAL_HELP),                                                          \
        WK_NUMBER(physics, terminal_in_fluid, "TerminalVelocityWater", WK_AT_LEAST(0),             \
                  .help = "The same in a fluid; 0 for as in air."),                                \
        WK_NUMBER(physics, bounciness, "Bounciness", WK_BETWEEN(0, 1), .help = BOUNCE_HELP),       \
        WK_NUMBER(physics, slowest_bounce, "BounceLimit", .fallback = SLOWEST_BOUNCE,              \
                  WK_AT_LEAST(0),                                                                  \
                  .help = "It lands rather than leave a block more slowly than this."),            \
        WK_INT(physics, bounces, "BounceCount", .fallback = -1,                                    \
               .help = "How often it may bounce; -1 for any number.")

static const wk_field physics_fields[] = {PHYSICS_FIELDS};

const wk_layout physics_layout = WK_LAYOUT(physics, physics_fields);

static const wk_field written_physics_fields[] = {
    PHYSICS_FIELDS,
    DENSITY_FIELD(written_physics, density),
    STICKING_FIELD(written_physics, sticks),
    WK_BOOL(written_physics, rolls, "AllowRolling", .inert = NEVER_RESTS,
            .help = "Whether it rolls on after its last bounce."),
    WK_NUMBER(written_physics, rolling_friction, "RollingFrictionFactor", .inert = NEVER_RESTS,
              .help = "How the ground slows it as it rolls."),
};

static const wk_layout written_physics_layout = WK_LAYOUT(written_physics, written_physics_fields);

static const wk_field muzzle_fields[] = {
    MUZZLE_FIELD(wk_vec3, x, "X", "How far to the side it starts."),
    MUZZLE_FIELD(wk_vec3, y, "Y", "How far up or down it starts."),
    MUZZLE_FIELD(wk_vec3, z, "Z", "How far ahead or behind it starts."),
};

static const wk_layout muzzle_layout = WK_LAYOUT(wk_vec3, muzzle_fields);

static const wk_field response_fields[] = {
    WK_ROOT_INTERACTION(responses, hit, "ProjectileHit", .help = "What runs for whoever it hits."),
    WK_ROOT_INTERACTION(responses, miss, "ProjectileMiss",
                        .help = "What runs where it lands otherwise."),
};

static const wk_layout response_layout = WK_LAYOUT(responses, response_fields);

static const wk_field config_fields[] = {
    WK_NUMBER(projectile_file, speed, "LaunchForce", .fallback = 20, WK_BETWEEN(0, FASTEST_SHOT),
              .help = "Its first speed, in blocks a second."),
    WK_RECORD(projectile_file, physics, "Physics", .layout = &written_physics_layout,
              .partial = true, .help = "How it flies."),
    WK_RECORD(projectile_file, muzzle, "SpawnOffset", .layout = &muzzle_layout, .partial = true,
              .inert = FROM_THE_EYES, .help = "Where it starts, from the shooter."),
    WK_RECORD(projectile_file, responses, "Interactions", .layout = &response_layout,
              .partial = true, .help = "What it does."),
};

/* The plain format has no keys for these. */
static void build_plain(wk_reader *reader, void *record)
{
    (void)reader;
    projectile_file *file = record;
    file->physics.laws.slowest_bounce = SLOWEST_BOUNCE;
    file->physics.laws.bounces = -1;
}

void add_projectile_files(wk_plugin *plugin)
{
    static const char if_missing[] = "the default projectile stands in for it";
    combat *self = plugin->instance;
    WK_ADD_ASSET_KIND(plugin, .name = "Projectile", .folder = "Projectiles",
                      .help = "A projectile that deals plain damage.",
                      .config = WK_LAYOUT(projectile_file, plain_fields), .build = build_plain,
                      .partial = true, .fallback = if_missing);
    self->projectile_kind = wk_add_entry(
        plugin, "asset kind",
        WK_DESCRIBE(wk_asset_kind, .name = "ProjectileConfig", .folder = "ProjectileConfigs",
                    .help = "A projectile that runs interactions where it lands.",
                    .config = WK_LAYOUT(projectile_file, config_fields), .partial = true,
                    .fallback = if_missing));
}
