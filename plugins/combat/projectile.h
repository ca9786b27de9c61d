/* A projectile is an entity with no body: nothing searches for it. */
#ifndef COMBAT_PROJECTILE_H
#define COMBAT_PROJECTILE_H

#include "ballistics.h"
#include "chain.h"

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

/* projectile_list.c */
void add_projectile_list(wk_plugin *plugin);

#endif
