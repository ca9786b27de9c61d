/* Bodies, their sizes, and what is near them. Part of <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_BODIES_H
#define WILDKIN_WORLD_BODIES_H

#include <wildkin/detail/world_table.h>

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
struct wk_body {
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
};

struct wk_neighbour {
    wk_entity entity;
    wk_vec3 offset; /* from the query's centre */
    double distance_squared;
};

struct wk_query {
    uint32_t kinds; /* of wk_body_kind */
    wk_vec3 centre;
    double range;
    wk_entity except;
    const wk_grid *grid; /* optional: see wk_grid_create */
};

/* An attribute that names a model, as a role's Appearance does. Its member is a wk_asset_ref. */
#define WK_MODEL(...) WK_ASSET(__VA_ARGS__, .kind = "Model")

/* The body's chunk was unloaded or came back, or it walked into an unloaded one; `unloaded` has
 * been changed already. No payload. Players are never unloaded. */
#define WK_EVENT_BODY_UNLOADED "body_unloaded"
#define WK_EVENT_BODY_LOADED "body_loaded"

/* A row, as from wk_get; NULL when the entity is gone or has no body. [any] */
static inline wk_body *wk_body_of(const wk_world *world, wk_entity entity)
{
    return (wk_body *)wk_get(world->bodies, entity);
}

/* Where it sees from. [pure] */
static inline wk_vec3 wk_eyes_of(const wk_body *body)
{
    return wk_vec(body->position.x, body->position.y + body->eye_height, body->position.z);
}

/* Gives the entity a body of the default size, which goes when the entity does. NULL if the entity
 * is gone. [serial] */
static inline wk_body *wk_add_body(wk_world *world, wk_entity entity, wk_body_kind kind,
                                   wk_vec3 position, double yaw)
{
    return world->table->add_body(world, entity, kind, position, yaw);
}

/* Sizes a body from the `data` of a WK_MODEL attribute, with a scale drawn from the entity's random
 * stream; NULL gives the default size. Does nothing without a body. [serial] */
static inline void wk_size_body(wk_world *world, wk_entity entity, const wk_model *model)
{
    world->table->size_body(world, entity, model);
}

/* The size that a model gives at its largest, as a box at the origin; NULL is allowed. [any] */
static inline wk_box wk_model_box(wk_world *world, const wk_model *model)
{
    return world->table->model_box(model);
}

/* How far, in degrees of yaw, a model's head turns without its body; NULL is allowed. [any] */
static inline wk_range wk_model_head_range(wk_world *world, const wk_model *model)
{
    return world->table->model_head_range(model);
}

/* Puts a body somewhere else, at rest. Use it in place of writing `position`, so that queries find
 * the body at once. Does nothing without a body. [serial] */
static inline void wk_place_body(wk_world *world, wk_entity entity, wk_vec3 position)
{
    world->table->place_body(world, entity, position);
}

/* The queries below serve on any thread, in any phase but index. In think, search and move they see
 * bodies where the tick found them, and elsewhere as they are now; but the apply phase may miss one
 * that has come more than 4 blocks in that tick. Their order depends on simulated state alone. */

/* The nearest body that `accept`, if given, takes; ties go to the older entity. [any] */
static inline bool wk_nearest(wk_world *world, const wk_query *query, wk_accept_fn *accept,
                              void *context, wk_neighbour *found)
{
    return world->table->nearest(world, query, accept, context, found);
}

/* Up to `capacity` bodies in range, nearest first, for steering; gives how many. The work is
 * bounded even in a dense crowd, where they need not be the very nearest. [any] */
static inline uint32_t wk_nearby(wk_world *world, const wk_query *query, wk_neighbour *found,
                                 uint32_t capacity)
{
    return world->table->nearby(world, query, found, capacity);
}

/* Visits every body in range, until `visit` returns false. [any] */
static inline void wk_each_nearby(wk_world *world, const wk_query *query, wk_accept_fn *visit,
                                  void *context)
{
    world->table->each_nearby(world, query, visit, context);
}

/* A grid over a chosen few, such as the predators, so that searching for them skips all others. A
 * query that names it looks only there in think, search and move, and ignores it elsewhere: so
 * `accept` must still turn the others down. It lasts until the caller stops. [any] */
static inline wk_grid *wk_grid_create(wk_world *world)
{
    return world->table->grid_create(world);
}

/* Replaces its bodies with these, given in any order. Do so in each tick in which it is used, one
 * thread to a grid. [index] */
static inline void wk_grid_fill(wk_world *world, wk_grid *grid, const wk_entity *entities,
                                uint32_t count)
{
    world->table->grid_fill(world, grid, entities, count);
}

#endif
