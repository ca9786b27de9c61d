/* A walker among blocks. Its footing moves first, as if it neither hovered nor hopped; the body is
 * then lifted above that, as far as the ceiling allows. So a jump gets it nowhere that a path could
 * not. */
#include "controllers/walk.h"

/* Even at a crawl it climbs, and leaves a ledge, as if it walked this fast. */
#define LEAST_PACE 1.0
#define LEAST_LEAP_HEIGHT 0.25
#define HOVER_SPEED 2.0
#define DEEPEST_DESCENT 16

/* One tick's step, as it is worked out. */
typedef struct footstep {
    const traveller *who;
    const walk_config *walk;
    walker *legs;
    wk_box box;
    wk_vec3 move;
    double pace;
    int32_t ledge; /* the level of the step ahead, if `mounts` */
    bool mounts;
} footstep;

static wk_sweep sweep_box(footstep *step, wk_vec3 move)
{
    wk_sweep sweep = wk_sweep_box(step->who->npc->world, &step->box, move, 0);
    step->box.feet = sweep.feet;
    return sweep;
}

static void lower_to_footing(footstep *step)
{
    if (step->legs->lift > 0) {
        sweep_box(step, wk_vec(0, -step->legs->lift, 0));
    }
    double level = layer_of(step->box.feet.y);
    if (fabs(step->box.feet.y - level) < SKIN) {
        step->box.feet.y = level;
    }
}

/* Drops the part of the move that would end in too deep a fall or a hazard, and notes a step up. */
static void look_before_moving(footstep *step, const mobility *body, wk_vec3 *from, double *part,
                               wk_vec3 axis)
{
    wk_vec3 next = wk_add(*from, wk_scale(axis, *part));
    area cells = footprint(*from, body->half_width);
    area next_cells = footprint(next, body->half_width);
    int32_t feet = layer_of(from->y);
    int32_t level = feet;
    step_result result =
        same_area(cells, next_cells) ? STEP_OK : step_onto(body, cells, next_cells, &level);
    if (result == STEP_DROP || result == STEP_HAZARD) {
        *part = 0;
    } else if (result == STEP_OK && level <= feet) {
        *from = next;
    } else if (result == STEP_OK && level - step->legs->departure <= step->walk->climb_height) {
        step->ledge = level;
        step->mounts = true;
    }
}

static bool would_jump(const footstep *step, double rise)
{
    return step->walk->jump_height > 0 && step->walk->max_hover == 0 &&
           rise >= step->walk->least_jump_height;
}

static double climbing_speed(const footstep *step, double rise)
{
    const walk_config *walk = step->walk;
    double speed = walk->climb_constant;
    if (walk->climb_factor != 0) {
        speed = fmax(speed + walk->climb_factor * pow(step->pace, walk->climb_power), LEAST_PACE);
    }
    return would_jump(step, rise) ? speed * walk->jump_force : speed;
}

static void start_arc(walker *legs, double rise, double fall)
{
    legs->arc_time = 0;
    legs->arc_rise = (float)fmax(rise, WK_TICK_SECONDS);
    legs->arc_fall = (float)fmax(fall, WK_TICK_SECONDS);
}

static void hop_onto_step(footstep *step)
{
    const walk_config *walk = step->walk;
    double rise = step->box.feet.y - step->legs->departure;
    double up = walk->jump_height / climbing_speed(step, rise);
    double down = walk->jump_height / (walk->jump_descent_steepness * step->pace);
    if (step->legs->arc_rise == 0 && would_jump(step, rise) &&
        (up + down) * step->pace >= walk->least_jump_distance) {
        start_arc(step->legs, up, down);
    }
}

static void start_descent(footstep *step, wk_body *body)
{
    int32_t level = layer_of(step->box.feet.y);
    area cells = footprint(step->box.feet, step->box.half_width);
    step->legs->phase = WALK_DESCENDING;
    step->legs->drop =
        (float)(level - ground_below(step->who->npc->world, cells, level, DEEPEST_DESCENT));
    body->velocity.y = -step->pace * step->walk->descent_steepness;
}

static double falling_speed(const footstep *step, const wk_body *body)
{
    const walk_config *walk = step->walk;
    double terminal = body->in_fluid ? walk->sink_speed : walk->fall_speed;
    double gravity = walk->gravity;
    if (walk->max_hover > 0 && walk->floats_down && step->who->npc->creature->alive) {
        terminal = fmin(terminal, step->pace * walk->descent_steepness);
    }
    if (step->legs->phase == WALK_DESCENDING) {
        gravity *= walk->descent_blending;
    }
    return fmax(body->velocity.y - gravity * WK_TICK_SECONDS, -terminal);
}

static void walk_on(footstep *step, wk_body *body)
{
    const walk_config *walk = step->walk;
    walker *legs = step->legs;
    bool was_standing = legs->standing && body->velocity.y <= 0;
    bool in_control = was_standing || legs->phase != WALK_FREE;
    if (legs->phase == WALK_DESCENDING) {
        double loss = (1 - walk->descent_flatness) * (1 - walk->descent_compensation);
        step->move = wk_scale(step->move, 1 - loss);
    }
    if (in_control) {
        mobility rules = mobility_of(step->who, !step->who->mover->intent.reckless, true);
        wk_vec3 from = step->box.feet;
        look_before_moving(step, &rules, &from, &step->move.x, wk_vec(1, 0, 0));
        look_before_moving(step, &rules, &from, &step->move.z, wk_vec(0, 0, 1));
    }
    if (step->mounts && legs->phase != WALK_DESCENDING) {
        double speed = climbing_speed(step, step->ledge - legs->departure);
        step->move.y = fmin(speed * WK_TICK_SECONDS, step->ledge - step->box.feet.y);
        sweep_box(step, step->move);
        legs->phase = WALK_CLIMBING;
        legs->standing = false;
        body->velocity.y = 0;
        return;
    }
    double falling = falling_speed(step, body);
    step->move.y = falling * WK_TICK_SECONDS;
    wk_sweep sweep = sweep_box(step, step->move);
    body->velocity.y = sweep.hit_y ? 0 : falling;
    legs->standing = sweep.on_ground;
    if (sweep.on_ground) {
        if (legs->phase == WALK_CLIMBING) {
            hop_onto_step(step);
        }
        legs->phase = WALK_FREE;
        legs->departure = layer_of(step->box.feet.y);
    } else if (was_standing || legs->phase == WALK_CLIMBING) {
        start_descent(step, body);
    }
}

/* A leap is flat out, and straight to where the path lands. */
static void leap_on(footstep *step, const wk_drive *drive)
{
    walker *legs = step->legs;
    double speed = step->walk->top_speed * drive->speed_scale;
    if (legs->phase != WALK_LEAPING) {
        legs->phase = WALK_LEAPING;
        legs->landing = drive->landing;
        double seconds = wk_length(wk_flatten(wk_sub(legs->landing, step->box.feet))) / speed;
        start_arc(legs, seconds / 2, seconds / 2);
    }
    wk_vec3 left = wk_flatten(wk_sub(legs->landing, step->box.feet));
    step->move = limit_length(left, speed * WK_TICK_SECONDS);
    wk_sweep sweep = sweep_box(step, step->move);
    legs->stride_x = (float)(step->move.x * WK_TICKS_PER_SECOND);
    legs->stride_z = (float)(step->move.z * WK_TICKS_PER_SECOND);
    legs->standing = false;
    bool ended = wk_length(left) <= speed * WK_TICK_SECONDS || legs->arc_rise == 0;
    if (ended || (sweep.hit_x && sweep.hit_z)) {
        legs->phase = WALK_DESCENDING;
        legs->drop = 0;
    }
}

/* It may be stepping down off the ladder's foot, so this looks as far up as it may drop. */
static bool has_ladder_at_hand(const footstep *step)
{
    int32_t level = layer_of(step->box.feet.y);
    int32_t above = 1 + (int32_t)fmin(step->walk->drop_height, DEEPEST_DESCENT);
    return traits_in(step->who->npc->world, footprint(step->box.feet, step->box.half_width + 1),
                     level - 2, level + above) &
           WK_BLOCK_CLIMBABLE;
}

/* Sideways and upright at once: walls and floors hold back whichever must wait for the other. Gives
 * whether it got anywhere. */
static bool climb_on(footstep *step, wk_body *body, const wk_drive *drive)
{
    walker *legs = step->legs;
    double reach = step->walk->ladder_speed * drive->speed_scale * WK_TICK_SECONDS;
    wk_vec3 start = step->box.feet;
    wk_vec3 left = wk_sub(drive->landing, start);
    step->move = limit_length(wk_flatten(left), reach);
    step->move.y = wk_clamp(left.y, -reach, reach);
    legs->standing = sweep_box(step, step->move).on_ground;
    legs->phase = WALK_ON_LADDER;
    legs->arc_rise = 0;
    legs->departure = layer_of(step->box.feet.y);
    body->velocity.y = (step->box.feet.y - start.y) * WK_TICKS_PER_SECOND;
    return wk_distance(start, step->box.feet) > SKIN;
}

static double arc_height(footstep *step)
{
    const walk_config *walk = step->walk;
    walker *legs = step->legs;
    double peak = fmax(walk->jump_height, LEAST_LEAP_HEIGHT);
    legs->arc_time += (float)WK_TICK_SECONDS;
    if (legs->arc_time < legs->arc_rise) {
        double t = legs->arc_time / legs->arc_rise;
        return peak * (t + t * (1 - t) * (1 - walk->jump_blending));
    }
    double t = (legs->arc_time - legs->arc_rise) / legs->arc_fall;
    if (t < 1) {
        return peak * (1 - pow(t, 1 + walk->jump_descent_blending));
    }
    legs->arc_rise = 0;
    return 0;
}

static double hover_height(footstep *step)
{
    const walk_config *walk = step->walk;
    walker *legs = step->legs;
    double cycle = legs->hover_cycle + walk->hover_frequency * WK_TICK_SECONDS;
    legs->hover_cycle = (float)(cycle - floor(cycle));
    double swing = (1 - cos(2 * WK_PI * cycle)) / 2;
    double wanted = walk->min_hover + swing * (walk->max_hover - walk->min_hover);
    if (!step->who->npc->creature->alive) {
        wanted = 0;
    } else if (legs->phase == WALK_CLIMBING) {
        wanted = walk->climbing_hover;
    } else if (legs->phase == WALK_DESCENDING) {
        wanted = walk->dropping_hover;
    }
    return approach(legs->lift, wanted, HOVER_SPEED * WK_TICK_SECONDS);
}

static void lift_body(footstep *step)
{
    double footing = step->box.feet.y;
    double lift = step->legs->arc_rise > 0 ? arc_height(step) : 0;
    if (step->walk->max_hover > 0) {
        lift = fmax(lift, hover_height(step));
    }
    if (lift > 0) {
        sweep_box(step, wk_vec(0, lift, 0));
    }
    step->legs->lift = step->box.feet.y - footing;
}

static int8_t gait_of(const footstep *step, int8_t level_gait)
{
    static const int8_t ascents[] = {-1, WK_GAIT_FLYING, WK_GAIT_IDLE, WK_GAIT_CLIMBING,
                                     WK_GAIT_JUMPING};
    static const int8_t descents[] = {-1, WK_GAIT_IDLE, WK_GAIT_FALLING};
    const walk_config *walk = step->walk;
    const walker *legs = step->legs;
    if (legs->phase == WALK_ON_LADDER) {
        return step->move.y != 0 ? WK_GAIT_CLIMBING : WK_GAIT_WALKING;
    }
    if (legs->arc_rise > 0) {
        return WK_GAIT_JUMPING;
    }
    if (legs->phase == WALK_CLIMBING && walk->ascent_style != ASCENT_WALK) {
        return ascents[walk->ascent_style];
    }
    if (legs->phase == WALK_DESCENDING && walk->descent_style != DESCENT_WALK &&
        legs->drop >= walk->least_shown_descent) {
        return descents[walk->descent_style];
    }
    if (legs->phase == WALK_FREE && !legs->standing) {
        return WK_GAIT_FALLING;
    }
    return level_gait;
}

static void note_foothold(const footstep *step)
{
    wk_world *world = step->who->npc->world;
    walker *legs = step->legs;
    foothold *hold = &legs->foothold;
    area cells = footprint(step->box.feet, step->box.half_width);
    int32_t level = layer_of(step->box.feet.y);
    const wk_chunk *chunk = wk_chunk_at(world, cells.min_x, cells.min_z);
    int32_t head = wk_floor(level + step->box.height - SKIN);
    *hold = (foothold){0};
    if (!legs->standing || legs->phase == WALK_ON_LADDER || legs->arc_rise > 0 ||
        step->walk->max_hover > 0 || chunk != wk_chunk_at(world, cells.max_x, cells.max_z) ||
        traits_in(world, cells, level, head) &
            (WK_BLOCK_SOLID | WK_BLOCK_FLUID | WK_BLOCK_HARMFUL)) {
        return;
    }
    uint32_t any = 0;
    uint32_t all = WK_BLOCK_SOLID;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            uint32_t traits = wk_traits_at(world, x, level - 1, z);
            any |= traits;
            all &= traits;
        }
    }
    if (!(any & WK_BLOCK_HARMFUL)) {
        *hold = (foothold){cells, (int64_t)chunk->stamp, level, true, all != 0};
        step->who->mover->intent.undisturbed = true;
    }
}

void step_through_blocks(const traveller *who, const walk_config *walk, const wk_drive *drive)
{
    wk_body *body = who->npc->body;
    walker *legs = &who->mover->walker;
    wk_vec3 stride = wk_vec(legs->stride_x, 0, legs->stride_z);
    double speed = wk_length(stride);
    footstep step = {.who = who,
                     .walk = walk,
                     .legs = legs,
                     .box = wk_box_of(body),
                     .move = wk_scale(stride, WK_TICK_SECONDS),
                     .pace = fmax(speed, LEAST_PACE)};
    lower_to_footing(&step);
    if (legs->phase == WALK_ON_LADDER) {
        body->velocity.y = 0;
        legs->phase = WALK_FREE;
    } else if (body->velocity.y > 0) {
        legs->phase = WALK_FREE;
    }
    bool stuck = false;
    bool takes_off = drive->leap && legs->standing && drive->speed_scale > 0;
    if (takes_off || legs->phase == WALK_LEAPING) {
        leap_on(&step, drive);
    } else if (drive->ladder && has_ladder_at_hand(&step)) {
        stuck = !climb_on(&step, body, drive);
    } else {
        walk_on(&step, body);
    }
    lift_body(&step);
    note_foothold(&step);

    body->velocity.x = (step.box.feet.x - body->position.x) * WK_TICKS_PER_SECOND;
    body->velocity.z = (step.box.feet.z - body->position.z) * WK_TICKS_PER_SECOND;
    body->position = step.box.feet;
    body->on_ground = legs->standing && legs->arc_rise == 0;
    body->gait = gait_of(&step, body->gait);
    /* Brushing along a wall is not being blocked by it. */
    body->blocked = legs->phase == WALK_ON_LADDER
                        ? stuck
                        : legs->standing && wk_length(wk_flatten(body->velocity)) < speed / 2;
}
