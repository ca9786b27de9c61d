/* The two formats of projectile, and the interactions that launch them. */
#include "aim.h"
#include "projectile.h"

#define FASTEST_SHOT 1000
#define DEFAULT_LIFE_SECONDS 10
#define DEFAULT_RADIUS 0.1
#define SLOWEST_BOUNCE 0.4

typedef struct responses {
    const wk_interaction *hit;
    const wk_interaction *miss;
} responses;

/* A shot keeps only the laws. They come first, so that PHYSICS_FIELDS fits this record too. */
typedef struct written_physics {
    physics laws;
    double density;
    bool sticks;
    bool rolls;
    double rolling_friction;
} written_physics;

/* The record of both asset kinds. */
typedef struct projectile_file {
    double speed;
    written_physics physics;
    wk_vec3 muzzle;
    bool muzzle_pitches;
    double seconds;
    double radius;
    double damage;
    responses responses;
} projectile_file;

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

typedef struct launch_config {
    wk_asset_ref file;
} launch_config;

static const wk_field launch_plain_fields[] = {
    WK_ASSET(launch_config, file, "ProjectileId", .kind = "Projectile", .required = true,
             .help = "A file under Projectiles."),
};

static const wk_field launch_config_fields[] = {
    WK_ASSET(launch_config, file, "Config", .kind = "ProjectileConfig", .required = true,
             .help = "A file under ProjectileConfigs."),
};

static wk_outcome run_launch(wk_plugin *plugin, wk_use *use, const void *record)
{
    combat *self = plugin->instance;
    const launch_config *config = record;
    const projectile_file *file = config->file.data;
    if (!file) {
        file = wk_find_asset(self->assets, self->projectile_kind, self->names.default_projectile);
    }
    if (!file) {
        return WK_GO_FAILED;
    }
    chain *running = chain_of(use);
    const wk_body *body = wk_body_of(self->world, runner_of(use)->holder);
    running->struck = true;
    running->style = STYLE_RANGED;
    projectile shot = {.id = config->file.id,
                       .origin = running->origin,
                       .position = body ? wk_eyes_of(body) : use->position,
                       .physics = file->physics.laws,
                       .radius = file->radius > 0 ? file->radius : DEFAULT_RADIUS,
                       .damage = file->damage,
                       .ticks_left =
                           ticks_in(file->seconds > 0 ? file->seconds : DEFAULT_LIFE_SECONDS),
                       .on_hit = file->responses.hit ? file->responses.hit->key : 0,
                       .on_miss = file->responses.miss ? file->responses.miss->key : 0};
    shot.velocity = launch_velocity(use, shot.position, file->speed, &shot.physics);
    launch_projectile(self, &shot);
    return WK_GO_NEXT;
}

/* The plain format has no keys for these. */
static void build_plain(wk_reader *reader, void *record)
{
    (void)reader;
    projectile_file *file = record;
    file->physics.laws.slowest_bounce = SLOWEST_BOUNCE;
    file->physics.laws.bounces = -1;
}

static const wk_entry *add_kind(wk_plugin *plugin, const char *name, const char *folder,
                                wk_layout layout, wk_build_fn *build, const char *help)
{
    return wk_add_entry(plugin, "asset kind",
                        WK_DESCRIBE(wk_asset_kind, .name = name, .help = help, .folder = folder,
                                    .config = layout, .build = build, .partial = true,
                                    .fallback = "the default projectile stands in for it"));
}

void add_launch_interactions(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    add_kind(plugin, "Projectile", "Projectiles",
             (wk_layout)WK_LAYOUT(projectile_file, plain_fields), build_plain,
             "A projectile that deals plain damage.");
    self->projectile_kind = add_kind(plugin, "ProjectileConfig", "ProjectileConfigs",
                                     (wk_layout)WK_LAYOUT(projectile_file, config_fields), NULL,
                                     "A projectile that runs interactions where it lands.");
    WK_ADD_INTERACTION(plugin, .name = "LaunchProjectile",
                       .help = "Shoots a projectile that deals plain damage.",
                       .config = WK_LAYOUT(launch_config, launch_plain_fields), .run = run_launch);
    WK_ADD_INTERACTION(plugin, .name = "Projectile",
                       .help = "Shoots a projectile that runs interactions.",
                       .config = WK_LAYOUT(launch_config, launch_config_fields), .run = run_launch);
}
