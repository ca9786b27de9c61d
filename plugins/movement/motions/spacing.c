/* MaintainDistance and Circle: keeping one's place about a target. */
#include "motions/motion.h"

#define STRAFING_SHARE 0.6
/* It is on the side of the target that it was told to take within this many degrees. */
#define ANGLE_TOLERANCE 15.0
/* It aims to stop at least this far inside its range. */
#define RANGE_MARGIN 0.05
/* A circler makes for the point this many degrees ahead. */
#define LEAD_ANGLE 25.0

typedef struct spacing_config {
    wk_range range;
    double depth;
    double threshold;
    double forward_speed;
    double backward_speed;
    double slowing_distance;
    wk_range strafe_time;
    wk_range strafe_pause;
} spacing_config;

typedef enum stance { STANCE_HOLDING, STANCE_CLOSING, STANCE_BACKING } stance;

typedef struct spacing_state {
    stance stance;
    int32_t strafe_ticks;
    int8_t strafe_side;
} spacing_state;

static const wk_field spacing_fields[] = {
    WK_RANGE(spacing_config, range, "DesiredDistanceRange", .required = true,
             .help = "The distances at which it is content."),
    WK_NUMBER(spacing_config, depth, "TargetDistanceFactor", .fallback = 0.5, WK_BETWEEN(0, 1),
              .help = "How far into that range it goes, from 0 for its near edge to 1."),
    WK_NUMBER(spacing_config, threshold, "MoveThreshold", .fallback = 1, WK_ABOVE(0),
              .help = "How far outside the range it must be before it moves."),
    SPEED_FIELD(spacing_config, forward_speed, "RelativeForwardsSpeed", 1,
                "Its share of top speed while it closes in."),
    SPEED_FIELD(spacing_config, backward_speed, "RelativeBackwardsSpeed", 1,
                "Its share of top speed while it backs away."),
    WK_NUMBER(spacing_config, slowing_distance, "MoveTowardsSlowdownThreshold", .fallback = 2,
              WK_AT_LEAST(0), .help = "How far before it stops closing in it slows down."),
    WK_RANGE(spacing_config, strafe_time, "StrafingDurationRange", WK_AT_LEAST(0),
             .help = "Seconds for which it sidles round the target; zero for never."),
    WK_RANGE(spacing_config, strafe_pause, "StrafingFrequencyRange", .fallback = 2,
             .fallback_max = 2, WK_ABOVE(0), .help = "Seconds between two spells of that."),
};

static const wk_field spacing_state_fields[] = {
    WK_CHOICE(spacing_state, stance, "stance", .choices = "holding|closing|backing",
              .help = "Which way it is correcting its distance."),
    WK_INT(spacing_state, strafe_ticks, "strafe_ticks", WK_AT_LEAST(-2e9),
           .help = "Until it starts or stops sidling."),
    WK_INT(spacing_state, strafe_side, "strafe_side", .help = "1 to its right, -1 to its left."),
};

static void start_spacing(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    const spacing_config *spacing = config;
    if (spacing->strafe_time.max > 0) {
        ((spacing_state *)state)->strafe_ticks =
            nearest_ticks(wk_random_in(wk_npc_random(npc), spacing->strafe_pause));
    }
}

static wk_range range_to_keep(const spacing_config *spacing, const wk_passed_values *passed)
{
    wk_range range = spacing->range;
    if (passed->set & WK_PASSES_MIN_RANGE) {
        range = (wk_range){passed->min_range, fmax(range.max, passed->min_range)};
    }
    if (passed->set & WK_PASSES_MAX_RANGE) {
        range = (wk_range){fmin(range.min, passed->max_range), passed->max_range};
    }
    return range;
}

/* 1 to go round the target by its right, -1 by its left, 0 to stay. */
static double side_to_go(const traveller *who, const spacing_config *spacing, spacing_state *own,
                         const wk_info *info, wk_vec3 line)
{
    const wk_body *target = body_found(who->npc, info);
    if (target && info->values.set & WK_PASSES_ANGLE) {
        double error =
            turn_between(yaw_along(wk_scale(line, -1)), target->yaw + info->values.angle);
        return fabs(error) > ANGLE_TOLERANCE ? copysign(1, error) : 0;
    }
    if (spacing->strafe_time.max > 0 && --own->strafe_ticks <= 0) {
        wk_random *random = random_of(who);
        own->strafe_side = (int8_t)(own->strafe_side ? 0 : either_side(random));
        own->strafe_ticks = nearest_ticks(
            wk_random_in(random, own->strafe_side ? spacing->strafe_time : spacing->strafe_pause));
    }
    return own->strafe_side * STRAFING_SHARE;
}

/* It sets off when the distance is no longer tolerated, and goes on to the one that it aims for. */
static stance next_stance(stance now, double distance, wk_range tolerated, wk_range aimed_for)
{
    if (distance > tolerated.max) {
        return STANCE_CLOSING;
    }
    if (distance < tolerated.min) {
        return STANCE_BACKING;
    }
    bool arrived = now == STANCE_CLOSING ? distance <= aimed_for.max : distance >= aimed_for.min;
    return arrived ? STANCE_HOLDING : now;
}

static wk_progress steer_spacing(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const spacing_config *spacing = config;
    spacing_state *own = state;
    if (!has_place(info)) {
        return WK_DONE;
    }
    traveller who = traveller_of(npc);
    wk_steering *steering = wk_steering_of(npc);
    wk_vec3 line = line_to(&who, info->position);
    double distance = wk_length(line);
    wk_range range = range_to_keep(spacing, &info->values);
    double inset = fmax(spacing->depth * (range.max - range.min), RANGE_MARGIN);
    /* An attack's range is a limit, and leaves no room for slack. */
    double slack = info->values.set & WK_PASSES_MAX_RANGE ? 0 : spacing->threshold;
    wk_range tolerated = {range.min - spacing->threshold, range.max + slack};
    wk_range aimed_for = {range.min + inset, range.max - inset};
    own->stance = next_stance(own->stance, distance, tolerated, aimed_for);
    who.mover->intent.focus = info->entity;
    wk_vec3 towards = distance > SKIN ? wk_scale(line, 1 / distance) : wk_heading(npc->body->yaw);
    double side = side_to_go(&who, spacing, own, info, line);
    if (own->stance == STANCE_CLOSING) {
        errand goal = errand_to(info->position, spacing->forward_speed, aimed_for.max);
        goal.slow = goal.stop + spacing->slowing_distance;
        travel(&who, &who.movement->default_pathing, &goal);
        if (who.mover->journey.plan != PLAN_STRAIGHT) {
            return WK_RUNNING;
        }
    } else if (own->stance == STANCE_BACKING) {
        double way = aimed_for.min - distance + RANGE_MARGIN;
        steering->velocity =
            wk_scale(towards, -fmin(spacing->backward_speed, arrival_speed(&who, way, 0)));
        who.mover->backing_until = tick_of(&who) + 2;
    } else if (side != 0) {
        /* Going round on the tangent would spiral outwards. */
        double excess = distance - (range.min + range.max) / 2;
        steering->velocity =
            wk_scale(towards, wk_clamp(excess, -1, 1) * spacing->forward_speed / 2);
    }
    wk_vec3 sidestep = wk_scale(right_of(towards), side * fmin(spacing->forward_speed, 1));
    steering->velocity = wk_add(steering->velocity, sidestep);
    face_place(npc, info->position);
    WK_FOUND(npc, "the target is %.1f away", distance);
    WK_WANTED(npc, "from %g to %g", range.min, range.max);
    return WK_RUNNING;
}

typedef struct circle_config {
    double radius;
    double speed;
    bool clockwise;
    bool faces_centre;
} circle_config;

typedef struct circle_state {
    bool reversed;
} circle_state;

static const wk_field circle_fields[] = {
    WK_NUMBER(circle_config, radius, "Radius", .fallback = 5, WK_ABOVE(0),
              .help = "How far from the centre it keeps."),
    SPEED_FIELD(circle_config, speed, "RelativeSpeed", 1, "Its share of top speed."),
    WK_BOOL(circle_config, clockwise, "Clockwise", .help = "The way round, as seen from above."),
    WK_BOOL(circle_config, faces_centre, "FaceCentre", .help = "Whether it sidles, facing inward."),
};

static const wk_field circle_state_fields[] = {
    WK_BOOL(circle_state, reversed, "reversed", .help = "It has turned back at an obstacle."),
};

static wk_progress steer_circle(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const circle_config *circle = config;
    circle_state *own = state;
    traveller who = traveller_of(npc);
    wk_vec3 centre = has_place(info) ? info->position : npc->mind->leash;
    wk_vec3 position = npc->body->position;
    double lead = circle->clockwise != own->reversed ? -LEAD_ANGLE : LEAD_ANGLE;
    /* Chasing a point ahead settles on a tighter circle than that point's. */
    double radius = circle->radius / cos(LEAD_ANGLE * WK_RADIANS_PER_DEGREE);
    wk_vec3 ahead =
        wk_add(centre, wk_scale(wk_heading(yaw_along(wk_sub(position, centre)) + lead), radius));
    ahead.y = position.y;
    errand goal = errand_to(ahead, circle->speed, 0);
    goal.passing = true;
    who.mover->intent.focus = has_place(info) ? info->entity : 0;
    if (travel(&who, &who.movement->default_pathing, &goal) != WK_NAV_PROGRESSING) {
        own->reversed = !own->reversed;
        forget_plan(&who.mover->journey);
    }
    if (circle->faces_centre) {
        face_place(npc, centre);
    }
    return WK_RUNNING;
}

void add_spacing(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "MaintainDistance", .needs = WK_ANYWHERE,
                       .help = "Faces the target, and closes in or backs away to keep its range.",
                       .config = WK_LAYOUT(spacing_config, spacing_fields),
                       .state = WK_LAYOUT(spacing_state, spacing_state_fields),
                       .start = start_spacing, .steer = steer_spacing);
    WK_ADD_BODY_MOTION(plugin, .name = "Circle", .extension = true,
                       .help = "Goes round the target or, with none, round its leash point.",
                       .config = WK_LAYOUT(circle_config, circle_fields),
                       .state = WK_LAYOUT(circle_state, circle_state_fields),
                       .steer = steer_circle);
}
