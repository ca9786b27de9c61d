/* The Walk controller's attributes, and its stride. */
#include "controllers/walk.h"

#include <wildkin/assets/checking.h>

#define STAGGER_TICKS WK_TICKS_PER_SECOND

static const wk_field walk_fields[] = {
    CONTROLLER_FIELDS(NULL),
    WK_NUMBER(walk_config, top_speed, "MaxWalkSpeed", .fallback = 3, WK_ABOVE(0),
              .help = "Its top speed over the ground, in blocks a second."),
    WK_NUMBER(walk_config, slowest_walk, "MinWalkSpeed", .fallback = 0.1, WK_AT_LEAST(0),
              .help = "If it walks at all, it walks at least this fast."),
    WK_NUMBER(walk_config, fall_speed, "MaxFallSpeed", .fallback = 8, WK_ABOVE(0),
              .help = "The fastest that it falls."),
    WK_NUMBER(walk_config, sink_speed, "MaxSinkSpeedFluid", .fallback = 4, WK_ABOVE(0),
              .help = "The fastest that it sinks in a fluid."),
    WK_NUMBER(walk_config, gravity, "Gravity", .fallback = 10, WK_ABOVE(0),
              .help = "The speed that it gains in each second of a fall."),
    WK_NUMBER(walk_config, acceleration, "Acceleration", .fallback = 3, WK_ABOVE(0),
              .help = "The speed that it gains in a second; it brakes twice as hard."),
    WK_NUMBER(walk_config, turn_speed, "MaxRotationSpeed", .fallback = 360, WK_ABOVE(0),
              .help = "How fast the body turns, in degrees a second."),
    WK_NUMBER(walk_config, widest_turn, "MaxWalkTurnAngle", .fallback = 90, WK_BETWEEN(0, 180),
              .help = "For a wider turn than this, it stops."),
    WK_NUMBER(walk_config, sharp_turn, "BlendRestTurnAngle", .fallback = 60, WK_BETWEEN(0, 180),
              .help = "For a wider turn than this, it slows down."),
    WK_NUMBER(walk_config, sharp_turn_speed, "BlendRestRelativeSpeed", .fallback = 0.2,
              WK_BETWEEN(0, 1), .help = "The share of top speed that it slows to."),
    WK_NUMBER(walk_config, climb_height, "MaxClimbHeight", .fallback = 1.3, WK_ABOVE(0),
              .help = "The highest step that it gets onto."),
    WK_NUMBER(walk_config, jump_height, "JumpHeight", .fallback = 0.5, WK_AT_LEAST(0),
              .help = "How far a jump rises above the step or gap that it takes."),
    WK_NUMBER(walk_config, least_jump_height, "MinJumpHeight", .fallback = 0.6, WK_AT_LEAST(0),
              .help = "A lower step than this is climbed without a jump."),
    WK_NUMBER(walk_config, least_jump_distance, "MinJumpDistance", .fallback = 0.2, WK_ABOVE(0),
              .help = "It does not jump if that would carry it less far than this."),
    WK_NUMBER(walk_config, jump_force, "JumpForce", .fallback = 1.5, WK_ABOVE(0),
              .help = "How many times faster than a climb a jump rises."),
    WK_NUMBER(walk_config, jump_blending, "JumpBlending", .fallback = 1, WK_BETWEEN(0, 1),
              .help = "The rise of a jump, from 0 for a curve to 1 for a straight line."),
    WK_NUMBER(walk_config, jump_descent_blending, "JumpDescentBlending", .fallback = 1,
              WK_AT_LEAST(0), .help = "The fall of a jump: straight at 0, more curved above."),
    WK_NUMBER(walk_config, jump_descent_steepness, "JumpDescentSteepness", .fallback = 1,
              WK_ABOVE(0), .help = "Blocks down for each block forward, as a jump ends."),
    WK_CHOICE(walk_config, ascent_style, "AscentAnimationType",
              .choices = "Walk|Fly|Idle|Climb|Jump", .fallback_text = "Walk",
              .help = "The gait that it shows on its way up a step."),
    WK_NUMBER(walk_config, climb_factor, "ClimbSpeedMult",
              .help = "It climbs at ClimbSpeedConst plus this times its speed to ClimbSpeedPow."),
    WK_NUMBER(walk_config, climb_power, "ClimbSpeedPow", .fallback = 1,
              .help = "The power of its walking speed in its climbing speed."),
    WK_NUMBER(walk_config, climb_constant, "ClimbSpeedConst", .fallback = 5, WK_ABOVE(0),
              .help = "The fixed part of its climbing speed."),
    WK_NUMBER(walk_config, least_shown_descent, "MinDescentAnimationHeight", .fallback = 1,
              WK_AT_LEAST(0), .help = "On a smaller drop than this it keeps its gait."),
    WK_NUMBER(walk_config, descent_flatness, "DescendFlatness", .fallback = 0.7, WK_BETWEEN(0, 1),
              .help = "The share of its forward speed that it keeps on its way down."),
    WK_NUMBER(walk_config, descent_compensation, "DescendSpeedCompensation", .fallback = 0.9,
              WK_BETWEEN(0, 1), .help = "The share of that loss that it makes up for."),
    WK_CHOICE(walk_config, descent_style, "DescentAnimationType", .choices = "Walk|Idle|Fall",
              .fallback_text = "Fall", .help = "The gait that it shows on its way down."),
    WK_NUMBER(walk_config, descent_steepness, "DescentSteepness", .fallback = 1.4, WK_ABOVE(0),
              .help = "Blocks down for each block forward, as it leaves a ledge."),
    WK_NUMBER(walk_config, descent_blending, "DescentBlending", .fallback = 1.8, WK_AT_LEAST(0),
              .help = "How many times Gravity bends that line downwards."),
    WK_NUMBER(walk_config, drop_height, "MaxDropHeight", .fallback = 3, WK_ABOVE(0),
              .help = "The deepest drop that it takes of its own will."),
    WK_NUMBER(walk_config, relaxed_drop, "MaxDropHeightRelaxedAdjustment", .fallback = 3,
              WK_AT_LEAST(0), .help = "How much further it drops for a motion that relaxes Drop."),
    WK_BLOCK_SET(walk_config, fences, "FenceBlockSet", .fallback_text = "Fence",
                 .help = "Blocks that it never climbs onto."),
    WK_RANGE(walk_config, jump_range, "JumpRange", WK_BETWEEN(0, 10),
             .help = "The widths of the gaps that its paths may leap."),
    WK_BOOL(walk_config, opens_doors, "OpensDoors", .extension = true,
            .help = "Whether its paths lead through shut doors, which it opens."),
    WK_BOOL(walk_config, climbs_ladders, "ClimbsLadders", .extension = true,
            .help = "Whether its paths lead up and down climbable blocks."),
    WK_NUMBER(walk_config, ladder_speed, "LadderSpeed", .extension = true, .fallback = 2.5,
              WK_BETWEEN(0.1, 30), .help = "Its speed on a ladder, in blocks a second."),
    WK_NUMBER(walk_config, min_hover, "MinHover", WK_AT_LEAST(0),
              .help = "The lowest that it hovers over the ground."),
    WK_NUMBER(walk_config, climbing_hover, "MinHoverClimb", WK_AT_LEAST(0),
              .help = "How low its hover sinks while it climbs."),
    WK_NUMBER(walk_config, dropping_hover, "MinHoverDrop", WK_AT_LEAST(0),
              .help = "How low its hover sinks while it drops."),
    WK_BOOL(walk_config, floats_down, "FloatsDown", .fallback = true,
            .help = "Whether one that hovers comes down at a steady speed."),
    WK_NUMBER(walk_config, max_hover, "MaxHover", WK_AT_LEAST(0),
              .help = "The highest that it hovers; 0 keeps it on the ground."),
    WK_NUMBER(walk_config, hover_frequency, "HoverFreq", WK_AT_LEAST(0),
              .help = "How often a second it bobs between MinHover and MaxHover."),
    WK_NUMBER(walk_config, hit_slowdown, "MinHitSlowdown", .fallback = 0.1, WK_BETWEEN(0, 1),
              .help = "The least share of its speed that a hit from behind takes for a second."),
};

static void build_walk(wk_reader *reader, void *config)
{
    walk_config *walk = config;
    require_order(reader, "MinWalkSpeed", walk->slowest_walk, "MaxWalkSpeed", walk->top_speed);
    require_order(reader, "MinHover", walk->min_hover, "MaxHover", walk->max_hover);
    require_order(reader, "MinHoverClimb", walk->climbing_hover, "MinHover", walk->min_hover);
    require_order(reader, "MinHoverDrop", walk->dropping_hover, "MinHover", walk->min_hover);
    walk->top_speed = fmin(walk->top_speed, SPEED_LIMIT);
    walk->slowest_walk = fmin(walk->slowest_walk, walk->top_speed);
    walk->max_hover = fmax(walk->max_hover, walk->min_hover);
}

static void describe_walk(const void *config, wk_abilities *can)
{
    const walk_config *walk = config;
    describe_common(&walk->common, can);
    can->medium = WK_MEDIUM_GROUND;
    can->top_speed = walk->top_speed;
    can->braking = walk->acceleration * BRAKING_FACTOR;
    can->turn_speed = walk->turn_speed;
    can->gravity = walk->gravity;
    can->climb_height = walk->climb_height;
    can->drop_height = walk->drop_height;
    can->relaxed_drop = walk->relaxed_drop;
    can->jump_range = walk->jump_range;
    can->fences = walk->fences;
    can->opens_doors = walk->opens_doors;
    can->ladder_speed = walk->climbs_ladders ? walk->ladder_speed : 0;
}

static wk_vec3 wanted_share(const walk_config *walk, const wk_drive *drive)
{
    wk_vec3 wish = wk_flatten(drive->velocity);
    if (drive->turn_left > walk->sharp_turn) {
        wish = limit_length(wish, walk->sharp_turn_speed);
    }
    if (drive->turn_left > walk->widest_turn + walk->common.turn_tolerance) {
        wish = wk_vec(0, 0, 0);
    }
    return wk_add(wish, wk_flatten(drive->push));
}

/* Legs do not skid: they carry what speed they can into the new direction, and build on that. Gives
 * the new speed. */
static double take_stride(walker *legs, const walk_config *walk, const wk_drive *drive)
{
    wk_vec3 wish = wanted_share(walk, drive);
    wk_vec3 stride = wk_vec(legs->stride_x, 0, legs->stride_z);
    double top_speed = walk->top_speed * drive->speed_scale;
    double gain = walk->acceleration * WK_TICK_SECONDS / drive->inertia;
    double share = wk_length(wish);
    double speed = 0;
    if (share * top_speed >= walk->common.least_speed && wk_dot(stride, wish) >= 0) {
        double wanted = wk_clamp(share * top_speed, walk->slowest_walk, top_speed);
        double carried = wk_dot(stride, wish) / share;
        speed = approach(carried, wanted, wanted > carried ? gain : gain * BRAKING_FACTOR);
        stride = wk_scale(wish, speed / share);
    } else if (stride.x != 0 || stride.z != 0) {
        double former = wk_length(stride);
        speed = approach(former, 0, gain * BRAKING_FACTOR);
        stride = wk_scale(stride, speed / former);
    }
    legs->stride_x = (float)stride.x;
    legs->stride_z = (float)stride.z;
    return speed;
}

/* Whether it can move to `next` with no look at the blocks. */
static bool keeps_foothold(const traveller *who, wk_vec3 next)
{
    const foothold *hold = &who->mover->walker.foothold;
    const wk_body *body = who->npc->body;
    wk_world *world = who->npc->world;
    if (!hold->known || next.y != hold->level || body->velocity.y != 0) {
        return false;
    }
    /* A world is level again once its last edit is undone, and that may have been underfoot. */
    bool on_level_ground = wk_is_level(world) && hold->level == 0;
    if (on_level_ground && !who->mover->home && who->keys->environments.count == 0) {
        return true;
    }
    area cells = footprint(next, body->half_width);
    return (hold->even ? area_holds(hold->cells, cells) : same_area(hold->cells, cells)) &&
           (int64_t)wk_chunk_at(world, cells.min_x, cells.min_z)->stamp == hold->stamp;
}

static void move_walker(wk_npc *npc, const void *config, void *state, const wk_drive *drive)
{
    (void)state;
    const walk_config *walk = config;
    traveller who = traveller_of(npc);
    walker *legs = &who.mover->walker;
    wk_body *body = npc->body;
    double speed = take_stride(legs, walk, drive);
    wk_vec3 velocity = wk_vec(legs->stride_x, 0, legs->stride_z);
    wk_vec3 next = wk_add(body->position, wk_scale(velocity, WK_TICK_SECONDS));
    body->gait = gait_at(&walk->common, body->gait, speed, walk->top_speed * drive->speed_scale);
    body->pitch = 0;
    if (drive->leap || drive->ladder || !keeps_foothold(&who, next)) {
        step_through_blocks(&who, walk, drive);
        return;
    }
    body->position = next;
    body->velocity = velocity;
    body->blocked = false;
    who.mover->intent.undisturbed = true;
}

/* A hit from behind costs the share of health that it took, and no less than MinHitSlowdown. */
static void stagger(wk_plugin *plugin, const wk_event *event)
{
    movement *self = plugin->instance;
    const wk_damage *damage = event->payload;
    const wk_body *attacker = wk_body_of(self->world, damage->attacker);
    wk_npc npc;
    if (!attacker || !wk_open_npc(self->npcs, event->entity, &npc)) {
        return;
    }
    traveller who = traveller_in(self, &npc);
    const wk_element *active = active_controller(who.keys, who.mover)->element;
    const wk_controller *type = active->entry->descriptor;
    wk_vec3 to_attacker = wk_sub(attacker->position, npc.body->position);
    if (type->move != move_walker || wk_dot(to_attacker, wk_heading(npc.body->yaw)) >= 0) {
        return;
    }
    const walk_config *walk = active->config;
    double wound = fmin(damage->amount / npc.creature->max_health, 0.5);
    who.mover->stagger = (float)fmax(walk->hit_slowdown, wound);
    who.mover->stagger_ticks = STAGGER_TICKS;
}

void add_walk(wk_plugin *plugin)
{
    WK_ADD_CONTROLLER(plugin, .name = "Walk",
                      .help = "Moves over the ground: climbs steps, takes drops, leaps, hovers.",
                      .config = WK_LAYOUT(walk_config, walk_fields), .build = build_walk,
                      .describe = describe_walk, .move = move_walker);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_controller, .name = "MotionController",
                 .config = WK_LAYOUT(walk_config, walk_fields), .build = build_walk,
                 .describe = describe_walk, .move = move_walker);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, stagger);
}
