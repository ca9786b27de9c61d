/* The head motion Aim and the body motion AimCharge. */
#include "aim.h"

typedef struct aim_config {
    double spread;
    double hit_probability;
    bool deflection;
    double turn_speed;
    wk_slot skill;
} aim_config;

#define TURN_SPEED_FIELD                                                                           \
    WK_NUMBER(aim_config, turn_speed, "RelativeTurnSpeed", .fallback = 1, WK_ABOVE(0),             \
              WK_AT_MOST(2), .help = "How fast it turns, as a share of its usual rate.")

static const wk_field aim_fields[] = {
    WK_NUMBER(aim_config, spread, "Spread", .fallback = 1, WK_BETWEEN(0, 5),
              .help = "How many blocks a poor shot may stray for each 10 that it flies."),
    WK_NUMBER(aim_config, hit_probability, "HitProbability", .fallback = 0.33, WK_BETWEEN(0, 1),
              .help = "The share of its shots that fly true."),
    WK_BOOL(aim_config, deflection, "Deflection", .fallback = true,
            .help = "Whether it shoots ahead of a moving target."),
    TURN_SPEED_FIELD,
};

static void build_aim(wk_reader *reader, void *config)
{
    ((aim_config *)config)->skill = wk_claim_slot(reader, "aim", "aim");
}

/* Here and not in `steer`, since stock roles often let Watch win the head. */
static void prepare_aim(wk_npc *npc, const void *config, const wk_info *info)
{
    const aim_config *aim = config;
    marksmanship *skill = wk_slot_memory(npc, aim->skill);
    *skill = (marksmanship){aim->spread, 1 - aim->hit_probability, aim->deflection, info->entity,
                            current_tick(wk_instance_of(npc)) + AIM_TICKS};
}

static wk_progress steer_aim(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const wk_body *target = wk_body_of(npc->world, info->entity);
    wk_vec3 eyes = wk_eyes_of(npc->body);
    wk_vec3 line = wk_sub(target ? point_to_hit(target, eyes.y) : info->position, eyes);
    wk_steering *steering = wk_steering_of(npc);
    steering->look = true;
    steering->head_yaw = (float)wk_yaw_of(line);
    steering->head_pitch = (float)pitch_of(line);
    steering->head_turn_speed = (float)((const aim_config *)config)->turn_speed;
    return WK_RUNNING;
}

static const wk_field charge_fields[] = {TURN_SPEED_FIELD};

static wk_progress steer_charge(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const combat *self = wk_instance_of(npc);
    wk_steering *steering = wk_steering_of(npc);
    steering->turn = !is_attacking(&self->service, npc->id);
    steering->yaw = (float)wk_yaw_of(wk_sub(info->position, npc->body->position));
    steering->turn_speed = (float)((const aim_config *)config)->turn_speed;
    return WK_RUNNING;
}

void add_aim_motions(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "aim", .help = "How well an NPC shoots.",
                       .state = marksmanship_layout);
    WK_ADD_HEAD_MOTION(plugin, .name = "Aim",
                       .help = "Looks at the target, and sets how well it shoots.",
                       .config = WK_LAYOUT(aim_config, aim_fields), .build = build_aim,
                       .needs = WK_ANYWHERE, .prepare = prepare_aim, .steer = steer_aim);
    WK_ADD_BODY_MOTION(plugin, .name = "AimCharge", .help = "Stands, and lines up for a charge.",
                       .config = WK_LAYOUT(aim_config, charge_fields), .needs = WK_ANYWHERE,
                       .steer = steer_charge);
}
