/* The interactions Projectile and LaunchProjectile. */
#include "geometry.h"
#include "projectile.h"

#define DEFAULT_LIFE_SECONDS 10
#define DEFAULT_RADIUS 0.1
/* A shot follows its target only this many degrees from where the body faces. */
#define WIDEST_SHOT 45.0
#define SPREAD_DISTANCE 10.0
#define LEAD_ROUNDS 3
/* A projectile may launch others where it lands, and so multiply without end. It fails to once the
 * world holds this many. */
#define MOST_PROJECTILES_FROM_PROJECTILES 10000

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

static wk_vec3 stray(wk_random *random, const marksmanship *skill, double distance)
{
    if (wk_random_unit(random) >= skill->miss_chance) {
        return wk_vec(0, 0, 0);
    }
    double most = skill->spread * distance / SPREAD_DISTANCE;
    wk_vec3 offset;
    offset.x = wk_random_between(random, -most, most);
    offset.y = wk_random_between(random, -most, most);
    offset.z = wk_random_between(random, -most, most);
    return offset;
}

/* The velocity with which a projectile leaves `muzzle`. */
static wk_vec3 launch_velocity(wk_use *use, wk_vec3 muzzle, double speed, const physics *laws)
{
    const chain *running = chain_of(use);
    const wk_body *target = wk_body_of(runner_of(use)->combat->world, running->target);
    wk_vec3 line = wk_sub(target ? point_to_hit(target, muzzle.y) : running->aim_point, muzzle);
    if (!running->aims || speed <= 0 ||
        fabs(wk_wrap_angle(wk_yaw_of(line) - use->yaw)) > WIDEST_SHOT) {
        return wk_scale(frame_of(use->yaw, running->pitch, 0).ahead, speed);
    }
    line = wk_add(line, stray(use->random, &running->marksmanship, wk_length(line)));
    trajectory shot = trajectory_to(line, speed, laws, running->high_arc);
    for (int i = 0; target && running->marksmanship.leads && i < LEAD_ROUNDS; i++) {
        wk_vec3 ahead = wk_add(line, wk_scale(wk_flatten(target->velocity), shot.seconds));
        shot = trajectory_to(ahead, speed, laws, running->high_arc);
    }
    return wk_scale(shot.direction, speed);
}

static wk_outcome run_launch(wk_plugin *plugin, wk_use *use, const void *record)
{
    combat *self = plugin->instance;
    const launch_config *config = record;
    const projectile_file *file = config->file.data;
    if (!file) {
        file = wk_find_asset(self->assets, self->projectile_kind, self->names.default_projectile);
        wk_emit(plugin, self->events.stood_in, use->user, NULL, 0);
    }
    if (!file ||
        (is_projectile(use) && self->projectiles->count >= MOST_PROJECTILES_FROM_PROJECTILES)) {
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
                           nonzero_ticks(file->seconds > 0 ? file->seconds : DEFAULT_LIFE_SECONDS),
                       .on_hit = file->responses.hit ? file->responses.hit->key : 0,
                       .on_miss = file->responses.miss ? file->responses.miss->key : 0};
    shot.velocity = launch_velocity(use, shot.position, file->speed, &shot.physics);
    launch_projectile(self, &shot);
    return WK_GO_NEXT;
}

void add_launch_interactions(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "LaunchProjectile",
                       .help = "Shoots a projectile that deals plain damage.",
                       .config = WK_LAYOUT(launch_config, launch_plain_fields), .run = run_launch);
    WK_ADD_INTERACTION(plugin, .name = "Projectile",
                       .help = "Shoots a projectile that runs interactions.",
                       .config = WK_LAYOUT(launch_config, launch_config_fields), .run = run_launch);
}
