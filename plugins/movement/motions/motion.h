/* What the motions share. */
#ifndef MOVEMENT_MOTIONS_MOTION_H
#define MOVEMENT_MOTIONS_MOTION_H

#include "angles.h"
#include "mover.h"
#include "paths/attributes.h"

#define SPEED_FIELD(record, member, name, usual, about)                                            \
    WK_NUMBER(record, member, name, .fallback = (usual), WK_ABOVE(0), WK_AT_MOST(2),               \
              .help = (about))

static inline bool has_place(const wk_info *info)
{
    return info && info->has & WK_ANYWHERE;
}

/* The body of what the sensor found; NULL when that is only a place. */
static inline const wk_body *body_found(const wk_npc *npc, const wk_info *info)
{
    return info->entity ? wk_body_of(npc->world, info->entity) : NULL;
}

/* What AdjustRangeByHitboxSize adds to a motion's distances. */
static inline double hit_box_allowance(const wk_npc *npc, const pathing *rules, const wk_info *info)
{
    if (!rules->counts_hit_boxes) {
        return 0;
    }
    const wk_body *other = body_found(npc, info);
    return npc->body->half_width + (other ? other->half_width : 0);
}

static inline void face_yaw(wk_npc *npc, double yaw)
{
    wk_steering *steering = wk_steering_of(npc);
    steering->turn = true;
    steering->yaw = (float)yaw;
}

static inline void face_place(wk_npc *npc, wk_vec3 place)
{
    wk_vec3 line = wk_flatten(wk_sub(place, npc->body->position));
    if (wk_dot(line, line) > SKIN) {
        face_yaw(npc, yaw_along(line));
    }
}

static inline wk_progress done_at_goal(wk_nav status)
{
    return status == WK_NAV_AT_GOAL ? WK_DONE : WK_RUNNING;
}

static inline double either_side(wk_random *random)
{
    return wk_random_index(random, 2) ? 1 : -1;
}

/* How a head takes in a sector: in stops from one end to the other and back, or at random. */
typedef struct sweep_style {
    bool random;
    int32_t segments;
} sweep_style;

/* For a struct with the member `sweep`. */
#define SWEEP_FIELDS(record)                                                                       \
    WK_BOOL(record, sweep.random, "PickRandomAngle",                                               \
            .help = "Whether it looks about at random, and not from side to side."),               \
        WK_INT(record, sweep.segments, "ViewSegments", .fallback = 1, WK_ABOVE(0),                 \
               .help = "Into how many moves a sweep from side to side is split.")

/* look.c: the angle of the `turn`th look, counting from 0. */
double sweep_angle(const sweep_style *style, wk_range sector, int32_t turn, wk_random *random);
/* Points the head `angle` degrees from `yaw`, and leaves the body alone. */
void glance(const traveller *who, double yaw, double angle);

#endif
