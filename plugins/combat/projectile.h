/* A projectile is an entity with no body: nothing searches for it. */
#ifndef COMBAT_PROJECTILE_H
#define COMBAT_PROJECTILE_H

#include "ballistics.h"
#include "chain.h"

typedef struct responses {
    const wk_interaction *hit;
    const wk_interaction *miss;
} responses;

/* A shot keeps only the laws. They come first, so that PHYSICS_FIELDS fits this record too. */
typedef struct written_physics {
    physics laws;
    double density;
    bool sticks;
    bool rolls;
    double rolling_friction;
} written_physics;

/* The record of both asset kinds. */
typedef struct projectile_file {
    double speed;
    written_physics physics;
    wk_vec3 muzzle;
    bool muzzle_pitches;
    double seconds;
    double radius;
    double damage;
    responses responses;
} projectile_file;

typedef struct projectile {
    wk_name id;
    origin origin;
    wk_vec3 position;
    wk_vec3 velocity;
    physics physics;
    double radius;
    double damage;
    int32_t ticks_left; /* zero once it has landed, while its chain runs */
    int64_t on_hit;     /* keys: see library.h */
    int64_t on_miss;
} projectile;

extern const wk_layout physics_layout;

/* Serial. */
void launch_projectile(combat *self, const projectile *shot);

#endif
