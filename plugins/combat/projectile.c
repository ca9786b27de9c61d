/* The flight and landing of projectiles. */
#include "projectile.h"

#include "geometry.h"

static void emit_event(combat *self, wk_name type, wk_entity entity, wk_entity victim)
{
    const projectile *shot = wk_get(self->projectiles, entity);
    wk_projectile_event event = {shot->id,       entity,         victim,
                                 shot->position, shot->velocity, shot->physics.gravity};
    wk_emit(self->plugin, type, shot->origin.user, &event, sizeof event);
}

void launch_projectile(combat *self, const projectile *shot)
{
    wk_entity entity = wk_create_entity(self->plugin);
    projectile *row = wk_attach(self->plugin, self->projectiles, entity);
    if (row) {
        *row = *shot;
        emit_event(self, self->events.launched, entity, 0);
    }
}

/* One tick's flight, cut short by whatever it meets first. */
typedef struct flight {
    const combat *combat;
    const projectile *shot;
    wk_vec3 to;
    double share;
    wk_entity victim;
} flight;

static bool meet_body(void *context, const wk_neighbour *candidate)
{
    flight *leg = context;
    const wk_body *body = wk_body_of(leg->combat->world, candidate->entity);
    double share = line_meets_body(leg->shot->position, leg->to, body, leg->shot->radius);
    if (share < leg->share || (share == leg->share && candidate->entity < leg->victim)) {
        leg->share = share;
        leg->victim = candidate->entity;
    }
    return true;
}

/* The outward direction of the face that was hit. At an edge, it is one that faces the flight. */
static wk_vec3 normal_of(const wk_hit *wall, wk_vec3 velocity)
{
    wk_vec3 out = wk_sub(wall->position, wk_cell_centre(wall->cell));
    double x = velocity.x * out.x < 0 ? fabs(out.x) : 0;
    double y = velocity.y * out.y < 0 ? fabs(out.y) : 0;
    double z = velocity.z * out.z < 0 ? fabs(out.z) : 0;
    if (y >= fmax(x, z)) {
        return wk_vec(0, copysign(1, out.y), 0);
    }
    return x >= z ? wk_vec(copysign(1, out.x), 0, 0) : wk_vec(0, 0, copysign(1, out.z));
}

/* False if it stays where it struck. */
static bool bounce(projectile *shot, const wk_hit *wall)
{
    const double clearance = 1e-3;
    physics *laws = &shot->physics;
    wk_vec3 normal = normal_of(wall, shot->velocity);
    double approach = -wk_dot(shot->velocity, normal);
    if (laws->bounces == 0 || approach * laws->bounciness <= laws->slowest_bounce) {
        return false;
    }
    laws->bounces -= laws->bounces > 0;
    shot->velocity =
        wk_scale(wk_add(shot->velocity, wk_scale(normal, 2 * approach)), laws->bounciness);
    shot->position = wk_add(shot->position, wk_scale(normal, clearance));
    return true;
}

static bool is_in_fluid(const combat *self, const projectile *shot)
{
    wk_box box = {.feet = shot->position, .half_width = shot->radius, .height = shot->radius};
    return wk_box_traits(self->world, &box) & WK_BLOCK_FLUID;
}

static void fly(wk_plugin *plugin, wk_entity entity, void *row)
{
    const combat *self = plugin->instance;
    projectile *shot = row;
    if (shot->ticks_left == 0) {
        return;
    }
    bool in_fluid = shot->physics.terminal_in_fluid > 0 && is_in_fluid(self, shot);
    wk_vec3 move = fly_one_tick(&shot->physics, in_fluid, &shot->velocity);
    flight leg = {self, shot, wk_add(shot->position, move), 1, 0};
    wk_ray ray = {shot->position, leg.to, WK_BLOCK_SOLID, NULL};
    wk_hit wall;
    bool stopped = wk_cast_ray(self->world, &ray, &wall);
    if (stopped) {
        leg.share = wall.distance > 0 ? wall.distance / wk_length(move) : 0;
    }
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = shot->position,
                      .range = wk_length(move) + shot->radius + LARGEST_BODY,
                      .except = shot->origin.user};
    wk_each_nearby(self->world, &query, meet_body, &leg);

    shot->position = wk_add(shot->position, wk_scale(move, leg.share));
    stopped = stopped && (leg.victim || !bounce(shot, &wall));
    if (--shot->ticks_left == 0 || stopped || leg.victim || !wk_within_world(shot->position)) {
        shot->ticks_left = 0;
        wk_emit(plugin, self->events.impact, entity, &leg.victim, sizeof leg.victim);
    }
}

static void land(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    const projectile *shot = wk_get(self->projectiles, event->entity);
    wk_entity victim = *(const wk_entity *)event->payload;
    if (!shot) {
        return;
    }
    victim = is_passed_over(self, &shot->origin, victim) ? 0 : victim;
    emit_event(self, victim ? self->events.projectile_hit : self->events.projectile_missed,
               event->entity, victim);
    if (victim && shot->damage > 0) {
        wk_damage damage = {.victim = victim,
                            .attacker = shot->origin.user,
                            .amount = shot->damage,
                            .type = self->names.projectile,
                            .hurts_friends = shot->origin.hurts_friends};
        wk_hurt(self->npcs, event->entity, &damage);
    }
    const wk_interaction *first =
        recall_interaction(self, &shot->origin, victim ? shot->on_hit : shot->on_miss);
    if (!first) {
        wk_destroy_entity(plugin, event->entity);
        return;
    }
    chain *running = wk_attach(plugin, self->chains, event->entity);
    running->origin = shot->origin;
    running->struck = true;
    begin_chain(self, event->entity, first, victim);
}

static const wk_field state_fields[] = {
    WK_NAME(projectile, id, "id", .help = "The file that describes it."),
    WK_RECORD(projectile, origin, "origin", .layout = &origin_layout, .help = "Who shot it."),
    WK_VECTOR(projectile, position, "position", .help = "Where it is."),
    WK_VECTOR(projectile, velocity, "velocity", .help = "Blocks a second."),
    WK_RECORD(projectile, physics, "physics", .layout = &physics_layout, .help = "How it flies."),
    WK_NUMBER(projectile, radius, "radius", .help = "How near it must pass to hit."),
    WK_NUMBER(projectile, damage, "damage", .help = "What a hit costs, beside its interaction."),
    WK_INT(projectile, ticks_left, "ticks_left", WK_AT_LEAST(-2e9),
           .help = "How long it may still fly."),
    WK_INT(projectile, on_hit, "on_hit", .help = "The key of what runs when it hits someone."),
    WK_INT(projectile, on_miss, "on_miss", .help = "The key of what runs when it does not."),
};

static const wk_field event_fields[] = {
    WK_NAME(wk_projectile_event, id, "id", .help = "The file that describes it."),
    WK_ENTITY(wk_projectile_event, projectile, "projectile", .help = "The projectile."),
    WK_ENTITY(wk_projectile_event, victim, "victim", .help = "Whom it hit."),
    WK_VECTOR(wk_projectile_event, position, "position", .help = "Where it is."),
    WK_VECTOR(wk_projectile_event, velocity, "velocity", .help = "Blocks a second."),
    WK_NUMBER(wk_projectile_event, gravity, "gravity",
              .help = "Its fall, in blocks a second squared."),
};

static wk_name add_event(wk_plugin *plugin, const char *name, const char *help)
{
    return WK_ADD_EVENT(plugin, .name = name, .help = help,
                        .config = WK_LAYOUT(wk_projectile_event, event_fields));
}

void add_projectiles(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->projectiles =
        WK_ADD_COMPONENT(plugin, .name = "projectile", .help = "Something shot or thrown.",
                         .state = WK_LAYOUT(projectile, state_fields));
    self->events.impact = WK_ADD_EVENT(plugin, .name = "projectile_impact", .apply = land,
                                       .help = "A flight is over.", .internal = true);
    self->events.launched =
        add_event(plugin, WK_EVENT_PROJECTILE_LAUNCHED, "It has shot something.");
    self->events.projectile_hit =
        add_event(plugin, WK_EVENT_PROJECTILE_HIT, "Its shot has hit someone.");
    self->events.projectile_missed = add_event(plugin, WK_EVENT_PROJECTILE_MISSED,
                                               "Its shot has hit a block, or run out of time.");
    WK_ADD_SYSTEM(plugin, .name = "projectiles", .help = "Flies projectiles.",
                  .phase = WK_PHASE_SEARCH, .over = self->projectiles, .each = fly);
}
