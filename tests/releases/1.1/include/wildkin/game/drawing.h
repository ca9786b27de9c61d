/* What to draw: the NPCs near some points, as changes since the last read. Part of
 * <wildkin/game.h>. */
#ifndef WILDKIN_GAME_DRAWING_H
#define WILDKIN_GAME_DRAWING_H

#include <wildkin/detail/game_table.h>
#include <wildkin/world/bodies.h>

#define WK_GAME_VIEWS 1024

/* A view remembers what it has told. Keep one for the whole game, or one for each client. */
struct wk_game_view {
    uint32_t number; /* which one, below WK_GAME_VIEWS */
    uint32_t point_count;
    const wk_vec3 *points; /* with none, all leave and the view is freed */
    float range;           /* an NPC enters this near to a point, and leaves a tenth further out */
    uint32_t limit;        /* only about the nearest so many; zero for all */
    /* Leeway, so that steady motion is no news. Zero tells of every change. */
    float position_slack; /* blocks from where the last position and velocity told would put it */
    float angle_slack;    /* degrees */
    float slack_distance; /* further from all points than this, both grow in proportion; or zero */
};

/* What the body is doing, for a model that has one animation at a time. */
typedef enum wk_game_pose {
    WK_POSE_IDLE,
    WK_POSE_WALK,
    WK_POSE_RUN,
    WK_POSE_JUMP,
    WK_POSE_FALL,
    WK_POSE_CLIMB,
    WK_POSE_FLY,
    WK_POSE_SWIM,
    WK_POSE_ATTACK,
    WK_POSE_DEAD
} wk_game_pose;

enum {
    WK_GAME_ENTERED = 1 << 0,  /* it is new to the view; every flag but LEFT comes with this */
    WK_GAME_LEFT = 1 << 1,     /* out of range, or gone; only `id` and `key` are filled in */
    WK_GAME_MOVED = 1 << 2,    /* position, velocity */
    WK_GAME_TURNED = 1 << 3,   /* yaw, pitch */
    WK_GAME_LOOKED = 1 << 4,   /* head_yaw, head_pitch */
    WK_GAME_ANIMATED = 1 << 5, /* pose and the three animations */
    WK_GAME_HEALTH = 1 << 6,   /* health, max_health */
    WK_GAME_RESTYLED = 1 << 7  /* role, appearance, name, held_item, width, height */
};

/* Every member is up to date, whatever `changes` says. */
struct wk_game_figure {
    wk_entity id;
    uint64_t key; /* see wk_game_key_of */
    uint32_t changes;
    wk_game_pose pose;
    /* What its role plays in each layer, such as "Graze", or "". */
    const char *status_animation;
    const char *action_animation;
    const char *face_animation;
    const char *role;
    const char *appearance; /* its model */
    const char *name;       /* what people call it */
    const char *held_item;
    wk_vec3 position; /* of the feet */
    wk_vec3 velocity; /* blocks a second */
    float yaw;
    float pitch;
    float head_yaw; /* in the world's frame, like yaw */
    float head_pitch;
    float width; /* of its hit box */
    float height;
    float health;
    float max_health;
};

/* Commands know it by wk_entity_number(id). */
struct wk_game_npc {
    wk_entity id;
    wk_entity flock; /* or zero */
    const char *role;
    const char *appearance; /* its model */
    const char *state;      /* compare it in any letter case, like the two above */
    const char *substate;
    wk_vec3 position;
    wk_vec3 velocity;
    float yaw;
    float pitch;
    float head_yaw;
    float head_pitch;
    float health;
    float max_health;
    wk_gait gait;
    bool alive;
};

/* Writes up to `capacity` figures that have changed since this view last told of them, and gives
 * how many it wrote. What does not fit comes first in the next read. A view that is out of range
 * gives zero, with the reason in wk_host_error. [embedder] */
static inline uint32_t wk_game_read_view(wk_host *host, const wk_game_view *view,
                                         wk_game_figure *figures, uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, read_view, game, view, sizeof *view, figures,
                        sizeof *figures, capacity);
}

/* Writes up to `capacity` of all the world's NPCs, changed or not, in no order, and gives how many
 * there are, which may be more. [embedder] */
static inline uint32_t wk_game_read_npcs(wk_host *host, wk_game_npc *npcs, uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, read_npcs, game, npcs, sizeof *npcs, capacity);
}

#endif
