/* The move phase: each NPC's steering and knockback, handed to its controller. */
#include "angles.h"
#include "mover.h"

#include <wildkin/server/locality.h>

#define USUAL_DAMPING 0.5
/* With the usual damping, a shove of 5 blocks a second carries a body about one block. */
#define DAMPING_RATE 10.0
#define LEAST_SHOVE 0.05
#define STRONGEST_IMPULSE 200.0

static inline wk_vec3 finite_within(wk_vec3 vector, double limit)
{
    return isfinite(wk_dot(vector, vector)) ? limit_length(vector, limit) : wk_vec(0, 0, 0);
}

static void take_impulse(const traveller *who, double inertia)
{
    wk_vec3 *impulse = &who->npc->mind->impulse;
    if (impulse->x == 0 && impulse->y == 0 && impulse->z == 0) {
        return;
    }
    wk_vec3 change = finite_within(wk_scale(*impulse, 1 / inertia), STRONGEST_IMPULSE);
    who->mover->shove_x += (float)change.x;
    who->mover->shove_z += (float)change.z;
    who->npc->body->velocity.y += change.y;
    *impulse = wk_vec(0, 0, 0);
}

/* Knockback heeds only walls: it is how a body comes to fall off a cliff. */
static void carry_shove(const traveller *who)
{
    mover *state = who->mover;
    if (state->shove_x == 0 && state->shove_z == 0) {
        return;
    }
    wk_body *body = who->npc->body;
    wk_box box = wk_box_of(body);
    wk_vec3 shove = wk_vec(state->shove_x, 0, state->shove_z);
    wk_sweep sweep = wk_sweep_box(who->npc->world, &box, wk_scale(shove, WK_TICK_SECONDS), 0);
    body->position = sweep.feet;
    if (!area_holds(state->walker.foothold.cells, footprint(sweep.feet, box.half_width))) {
        state->walker.foothold.known = false;
    }

    double damping = who->can->shove_damping > 0 ? who->can->shove_damping : USUAL_DAMPING;
    /* A thrown body keeps its speed until it lands, so that throws can be aimed. */
    bool thrown = who->can->gravity > 0 && !body->in_fluid && state->walker.phase == WALK_FREE &&
                  (body->velocity.y > 0 || !(body->on_ground || state->walker.standing));
    double kept = thrown ? 1 : 1 / (1 + damping * DAMPING_RATE * WK_TICK_SECONDS);
    kept = wk_length(shove) < LEAST_SHOVE ? 0 : kept;
    state->shove_x = sweep.hit_x ? 0 : (float)(shove.x * kept);
    state->shove_z = sweep.hit_z ? 0 : (float)(shove.z * kept);
}

static void read_wishes(const traveller *who, wk_drive *drive)
{
    mover *state = who->mover;
    const intent *wish = &state->intent;
    drive->velocity = finite_within(who->npc->mind->steering.velocity, 1);
    drive->push = wk_vec(wish->push_x, wish->push_y, wish->push_z);
    if (wish->leap && state->journey.plan == PLAN_PATH && next_waypoint(&state->journey)->leap) {
        drive->leap = true;
        drive->landing = next_waypoint(&state->journey)->position;
    }
    if (wish->ladder && state->journey.plan == PLAN_PATH) {
        drive->ladder = true;
        drive->landing = next_waypoint(&state->journey)->position;
    }
    if (state->stagger_ticks > 0) {
        state->stagger_ticks--;
        drive->speed_scale *= 1 - state->stagger;
    }
    turn_body_and_head(who, drive);
}

static void run_controller(const traveller *who, const wk_drive *drive)
{
    wk_npc *npc = who->npc;
    const wk_element *element = active_controller(who->keys, who->mover)->element;
    const wk_controller *type = element->entry->descriptor;
    wk_call outer = npc->thread->call;
    if (wk_enter(npc->thread, element->entry, "move")) {
        npc->element = element;
        type->move(npc, element->config, wk_element_state(npc, element), drive);
        wk_leave(npc->thread, outer);
    }
}

/* The controller is about to look at the columns on either side of the body. */
static void fetch_ground(const wk_npc *npc)
{
    int32_t x = wk_floor(npc->body->position.x);
    int32_t z = wk_floor(npc->body->position.z);
    const wk_chunk *chunk = wk_chunk_at(npc->world, x, z);
    for (int32_t row = z - 1; row <= z + 1; row++) {
        wk_fetch(wk_column_in(chunk, x, row));
    }
}

static void fetch_ahead(const traveller *who)
{
    const wk_npc *npc = who->npc;
    const wk_npcs *npcs = npc->npcs;
    wk_entity later = wk_entity_ahead(npcs->minds, npc->mind);
    wk_fetch_index(npcs->creatures, later);
    wk_fetch_index(npcs->minds, later);
    wk_fetch_index(npc->world->bodies, later);
    wk_fetch_index(npc->role->memory, later);
    wk_fetch_ahead(npcs->creatures, npc->creature, sizeof(wk_creature));
    wk_fetch_ahead(npcs->minds, npc->mind, sizeof(wk_mind));
    wk_fetch_ahead(npc->world->bodies, npc->body, sizeof(wk_body));
    wk_fetch_ahead(npc->role->memory, &who->mover->walker,
                   offsetof(mover, journey) - offsetof(mover, walker));
}

/* A tick that it skips is no break in what it was doing. */
static void skip_tick(const traveller *who)
{
    mover *state = who->mover;
    state->journey.active_until += state->journey.active_until > tick_of(who);
    state->backing_until += state->backing_until > tick_of(who);
    state->patrol.tick += state->patrol.tick == tick_of(who) - 1;
}

/* The controller still takes steps and minds edges, at a top speed that it reaches at once. */
static void drive_rush(const traveller *who, wk_drive *drive)
{
    const double no_inertia = 1e-9;
    drive->speed_scale *=
        who->can->top_speed > 0 ? who->mover->intent.rush_speed / who->can->top_speed : 0;
    drive->inertia = no_inertia;
    drive->turn_left = 0;
}

static void pass_through_blocks(const traveller *who, const wk_drive *drive)
{
    wk_body *body = who->npc->body;
    body->velocity = wk_scale(drive->velocity, drive->speed_scale * who->can->top_speed);
    body->position = wk_add(body->position, wk_scale(body->velocity, WK_TICK_SECONDS));
    body->blocked = false;
    who->mover->walker.foothold.known = false;
}

static void move_npc(wk_plugin *plugin, wk_entity entity, void *row)
{
    (void)row;
    movement *self = plugin->instance;
    wk_npc npc;
    if (!wk_open_npc(self->npcs, entity, &npc) || npc.body->unloaded) {
        return;
    }
    traveller who = traveller_in(self, &npc);
    fetch_ahead(&who);
    const wk_common_keys *common = wk_common_keys_of(self->npcs, npc.role);
    if (npc.mind->dozing || common->unseen) {
        skip_tick(&who);
        return;
    }
    if (!wk_is_level(npc.world)) {
        fetch_ground(&npc);
    }
    if (!who.mover->begun) {
        begin_moving(&who);
    }
    wk_drive drive = {.speed_scale = npc.creature->scales.speed, .inertia = common->inertia};
    if (npc.creature->alive) {
        read_wishes(&who, &drive);
    }
    take_impulse(&who, drive.inertia);
    carry_shove(&who);
    if (who.mover->intent.rushes) {
        drive_rush(&who, &drive);
    }
    if (who.mover->intent.through_blocks) {
        pass_through_blocks(&who, &drive);
    } else {
        run_controller(&who, &drive);
    }
    feel_surroundings(&who);
    npc.body->crouching = who.mover->crouching;
    who.mover->intent = (intent){0};
}

void add_move_system(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    WK_ADD_SYSTEM(plugin, .name = "move", .help = "Turns each NPC's steering into motion.",
                  .phase = WK_PHASE_MOVE, .over = self->npcs->minds, .each = move_npc);
}
