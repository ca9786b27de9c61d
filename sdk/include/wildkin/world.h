/* The `world` plugin: bodies, and what is near them. */
#ifndef WILDKIN_WORLD_H
#define WILDKIN_WORLD_H

#include <wildkin/assets.h>
#include <wildkin/maths.h>

typedef struct wk_world wk_world;

/* Each kind has its own neighbour grid. Queries take a set of them. */
typedef enum wk_body_kind {
    WK_BODY_NPC = 1 << 0,
    WK_BODY_PLAYER = 1 << 1,
    WK_BODY_ITEM = 1 << 2
} wk_body_kind;

typedef enum wk_gait {
    WK_GAIT_IDLE,
    WK_GAIT_WALKING,
    WK_GAIT_RUNNING,
    WK_GAIT_SPRINTING,
    WK_GAIT_JUMPING,
    WK_GAIT_FALLING,
    WK_GAIT_CLIMBING,
    WK_GAIT_FLYING
} wk_gait;

/* Written in the move phase by its own entity, or serially; so any thread may read any body in
 * the index, think and search phases. */
typedef struct wk_body {
    wk_vec3 position; /* of the feet */
    wk_vec3 velocity; /* blocks a second */
    float yaw;
    float pitch;
    float head_yaw; /* in the world's frame, like yaw */
    float head_pitch;
    float half_width;
    float height;
    float eye_height;
    int8_t kind; /* wk_body_kind */
    int8_t gait; /* wk_gait */
    bool on_ground;
    bool in_fluid;
    bool crouching;
    bool blocked;    /* its last move hit an obstacle */
    bool unloaded;   /* its chunk is unloaded: it neither thinks nor moves, and is not found */
    bool intangible; /* neighbour queries pass it over, as they do the dead */
} wk_body;

typedef struct wk_neighbour {
    wk_entity entity;
    wk_vec3 offset; /* from the query's centre */
    double distance_squared;
} wk_neighbour;

typedef struct wk_query {
    uint32_t kinds; /* of wk_body_kind */
    wk_vec3 centre;
    double range;
    wk_entity except;
} wk_query;

typedef bool wk_accept_fn(void *context, const wk_neighbour *candidate);

typedef struct wk_world_table {
    bool (*nearest)(wk_world *, const wk_query *, wk_accept_fn *, void *context, wk_neighbour *);
    uint32_t (*nearby)(wk_world *, const wk_query *, wk_neighbour *found, uint32_t capacity);
    void (*each_nearby)(wk_world *, const wk_query *, wk_accept_fn *, void *context);
} wk_world_table;

struct wk_world {
    const wk_world_table *table;
    wk_component *bodies;
};

static inline wk_world *wk_world_service(wk_plugin *plugin)
{
    return (wk_world *)wk_service(plugin, "world", 1);
}

/* NULL when the entity is gone or has no body. */
static inline wk_body *wk_body_of(const wk_world *world, wk_entity entity)
{
    return (wk_body *)wk_get(world->bodies, entity);
}

/* The queries below see bodies where the tick found them. They serve on any thread from the think
 * phase on, and in commands. Their order depends on simulated state alone. */

/* The nearest body that `accept`, if given, takes; ties go to the older entity. */
static inline bool wk_nearest(wk_world *world, const wk_query *query, wk_accept_fn *accept,
                              void *context, wk_neighbour *found)
{
    return world->table->nearest(world, query, accept, context, found);
}

/* Up to `capacity` bodies in range, for steering; gives how many. The work is bounded even in a
 * dense crowd, so they need not be the very nearest. */
static inline uint32_t wk_nearby(wk_world *world, const wk_query *query, wk_neighbour *found,
                                 uint32_t capacity)
{
    return world->table->nearby(world, query, found, capacity);
}

/* Visits every body in range, until `visit` returns false. */
static inline void wk_each_nearby(wk_world *world, const wk_query *query, wk_accept_fn *visit,
                                  void *context)
{
    world->table->each_nearby(world, query, visit, context);
}

#endif
