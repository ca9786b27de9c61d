/* The head motions Watch, Observe and Rotate, and the body motion MatchLook. */
#include "motions/motion.h"

/* The head has got there within this many degrees. */
#define GAZE_TOLERANCE 2.0

typedef struct look_config {
    double turn_speed;
    wk_range sector;
    wk_range pause;
    sweep_style sweep;
} look_config;

typedef struct observe_state {
    float angle;
    int32_t looks;
    int32_t pause_ticks;
    bool settled;
} observe_state;

#define TURN_SPEED_FIELD                                                                           \
    SPEED_FIELD(look_config, turn_speed, "RelativeTurnSpeed", 1,                                   \
                "How fast the head turns, as a share of the controller's speed.")

static const wk_field watch_fields[] = {TURN_SPEED_FIELD};

static const wk_field observe_fields[] = {
    WK_RANGE(look_config, sector, "AngleRange", .required = true, WK_BETWEEN(-180, 180),
             .help = "The degrees from straight ahead between which it looks."),
    WK_RANGE(look_config, pause, "PauseTimeRange", .fallback = 2, .fallback_max = 2, WK_AT_LEAST(0),
             .help = "Seconds for which it holds each look."),
    SWEEP_FIELDS(look_config),
    TURN_SPEED_FIELD,
};

static const wk_field observe_state_fields[] = {
    WK_NUMBER(observe_state, angle, "angle", .help = "Where it looks, from straight ahead."),
    WK_INT(observe_state, looks, "looks", WK_BETWEEN(0, 2e9),
           .help = "How many looks it has begun."),
    WK_INT(observe_state, pause_ticks, "pause_ticks", WK_AT_LEAST(-2e9),
           .help = "How long it yet holds this one."),
    WK_BOOL(observe_state, settled, "settled", .help = "The head has got there."),
};

double sweep_angle(const sweep_style *style, wk_range sector, int32_t turn, wk_random *random)
{
    if (style->random) {
        return wk_random_in(random, sector);
    }
    int64_t stop = turn % (2 * (int64_t)style->segments);
    stop = stop <= style->segments ? stop : 2 * (int64_t)style->segments - stop;
    return sector.min + (sector.max - sector.min) * (double)stop / style->segments;
}

void glance(const traveller *who, double yaw, double angle)
{
    wk_steering *steering = wk_steering_of(who->npc);
    steering->look = true;
    steering->head_yaw = (float)wk_wrap_angle(yaw + angle);
    steering->head_pitch = 0;
    who->mover->intent.glancing = true;
}

static wk_progress steer_watch(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    if (!has_place(info)) {
        return WK_DONE;
    }
    const wk_body *target = body_found(npc, info);
    wk_vec3 line = wk_sub(info->position, wk_eyes_of(npc->body));
    line.y += target ? target->eye_height : 0;
    wk_steering *steering = wk_steering_of(npc);
    steering->look = true;
    steering->head_yaw = line.x != 0 || line.z != 0 ? (float)yaw_along(line) : npc->body->head_yaw;
    steering->head_pitch = (float)pitch_along(line);
    steering->head_turn_speed = (float)((const look_config *)config)->turn_speed;
    return WK_RUNNING;
}

static wk_progress steer_observe(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    const look_config *look = config;
    observe_state *own = state;
    traveller who = traveller_of(npc);
    const wk_body *body = npc->body;
    if (own->looks == 0 || (own->settled && --own->pause_ticks <= 0)) {
        wk_random *random = random_of(&who);
        own->angle = (float)sweep_angle(&look->sweep, look->sector, own->looks, random);
        own->pause_ticks = nearest_ticks(wk_random_in(random, look->pause));
        own->looks = own->looks % INT16_MAX + 1;
        own->settled = false;
    }
    own->settled |= fabs(turn_between(body->head_yaw, body->yaw + own->angle)) <= GAZE_TOLERANCE;
    glance(&who, body->yaw, own->angle);
    wk_steering_of(npc)->head_turn_speed = (float)look->turn_speed;
    return WK_RUNNING;
}

typedef struct rotation {
    double speed;
    bool levels;
} rotation;

static const wk_field rotation_fields[] = {
    WK_NUMBER(rotation, speed, "RotationSpeed", .required = true,
              .help = "Degrees a second; above 0 is to the left."),
    WK_BOOL(rotation, levels, "ClearPitch", .fallback = true, .help = "It looks level meanwhile."),
};

static wk_progress steer_rotate(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const rotation *spin = config;
    wk_steering *steering = wk_steering_of(npc);
    steering->look = true;
    steering->head_yaw = (float)wk_wrap_angle(npc->body->head_yaw + spin->speed * WK_TICK_SECONDS);
    steering->head_pitch = spin->levels ? 0 : npc->body->head_pitch;
    double usual = traveller_of(npc).can->head_turn_speed;
    steering->head_turn_speed = usual > 0 ? (float)fmax(fabs(spin->speed) / usual, 1) : 1;
    return WK_RUNNING;
}

static wk_progress match_look(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    traveller_of(npc).mover->intent.match_look = true;
    return WK_RUNNING;
}

void add_looking(wk_plugin *plugin)
{
    WK_ADD_HEAD_MOTION(plugin, .name = "Watch", .help = "Keeps its eyes on the target.",
                       .needs = WK_ANYWHERE, .config = WK_LAYOUT(look_config, watch_fields),
                       .steer = steer_watch);
    WK_ADD_HEAD_MOTION(plugin, .name = "Observe", .help = "Looks about.",
                       .config = WK_LAYOUT(look_config, observe_fields),
                       .state = WK_LAYOUT(observe_state, observe_state_fields),
                       .steer = steer_observe);
    WK_ADD_HEAD_MOTION(plugin, .name = "Rotate",
                       .help = "Turns the head steadily, which drags the body round.",
                       .config = WK_LAYOUT(rotation, rotation_fields), .steer = steer_rotate);
    WK_ADD_BODY_MOTION(plugin, .name = "MatchLook",
                       .help = "Turns the body to where the head points.", .steer = match_look);
}
