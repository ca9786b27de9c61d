/* The `world` service's table of functions. Call them through the wrappers that <wildkin/world.h>
 * includes, which state the contracts. Members are only ever appended. */
#ifndef WILDKIN_DETAIL_WORLD_TABLE_H
#define WILDKIN_DETAIL_WORLD_TABLE_H

#include <wildkin/assets.h>
#include <wildkin/maths.h>

typedef struct wk_block_type wk_block_type;
typedef struct wk_body wk_body;
typedef struct wk_chunk wk_chunk;
typedef struct wk_grid wk_grid;
typedef struct wk_hit wk_hit;
typedef struct wk_light wk_light;
typedef struct wk_model wk_model;
typedef struct wk_neighbour wk_neighbour;
typedef struct wk_query wk_query;
typedef struct wk_ray wk_ray;
typedef struct wk_route wk_route;
typedef struct wk_sky wk_sky;
typedef struct wk_sweep wk_sweep;
typedef struct wk_world wk_world;

typedef uint16_t wk_block;
typedef bool wk_accept_fn(void *context, const wk_neighbour *candidate);

typedef struct wk_world_table {
    /* bodies.h */
    bool (*nearest)(wk_world *, const wk_query *, wk_accept_fn *, void *context, wk_neighbour *);
    uint32_t (*nearby)(wk_world *, const wk_query *, wk_neighbour *found, uint32_t capacity);
    void (*each_nearby)(wk_world *, const wk_query *, wk_accept_fn *, void *context);
    wk_body *(*add_body)(wk_world *, wk_entity, uint32_t kind, wk_vec3 position, double yaw);
    void (*size_body)(wk_world *, wk_entity, const wk_model *);
    wk_box (*model_box)(const wk_model *);
    void (*place_body)(wk_world *, wk_entity, wk_vec3 position);
    wk_grid *(*grid_create)(wk_world *);
    void (*grid_fill)(wk_world *, wk_grid *, const wk_entity *entities, uint32_t count);

    /* blocks.h */
    const wk_chunk *(*chunk)(wk_world *, int32_t chunk_x, int32_t chunk_z);
    bool (*is_loaded)(wk_world *, wk_vec3 position);
    uint64_t (*stamp)(wk_world *, wk_vec3 corner, wk_vec3 opposite);
    bool (*block_named)(wk_world *, wk_name, wk_block *);
    bool (*in_set)(wk_world *, const wk_asset_ref *set, wk_block);
    wk_status (*fill)(wk_world *, wk_cell corner, wk_cell opposite, wk_name block);
    bool (*set_block)(wk_world *, wk_cell, wk_name block, wk_entity by);
    bool (*damage_block)(wk_world *, wk_cell, wk_entity by);
    bool (*use_block)(wk_world *, wk_cell, wk_entity by);

    /* collision.h */
    bool (*cast_ray)(wk_world *, const wk_ray *, wk_hit *);
    uint32_t (*box_traits)(wk_world *, const wk_box *);
    void (*sweep)(wk_world *, const wk_box *, wk_vec3 move, double step_height, wk_sweep *);

    /* environment.h */
    void (*light)(wk_world *, wk_vec3 position, wk_light *);
    wk_name (*biome)(wk_world *, wk_vec3 position);
    wk_name (*environment)(wk_world *, wk_vec3 position);
    bool (*matches)(const char *pattern, const char *text);

    /* dropped.h, players.h, routes.h */
    wk_entity (*drop)(wk_world *, wk_name item, int32_t count, wk_vec3 position, wk_vec3 velocity);
    int32_t (*take)(wk_world *, wk_entity dropped, int32_t count);
    wk_entity (*put_player)(wk_world *, const char *name, wk_vec3 position);
    const wk_route *(*route_at)(wk_world *, uint32_t index);
    void (*set_route)(wk_world *, wk_entity owner, wk_name, const wk_vec3 *points, uint32_t count);
    double (*walk_of)(const wk_world *, wk_entity player, wk_vec3 *destination);
    void (*halt)(wk_world *, wk_entity player);
    wk_text (*player_key)(wk_world *, wk_entity player);
    wk_entity (*find_player)(wk_world *, wk_text key);
    wk_entity (*join_player)(wk_world *, wk_text key, const char *label, wk_vec3 position);
    void (*set_mode)(wk_world *, wk_entity player, uint32_t mode);

    /* outside.h */
    const struct wk_outside_table *outside;

    /* bodies.h, since 1.1 */
    wk_range (*model_head_range)(const wk_model *);

    /* players.h, since 1.1 */
    void (*walk)(wk_world *, wk_entity player, wk_vec3 destination, double speed);
} wk_world_table;

/* A mod may use the first three members, as components to run a system over. */
struct wk_world {
    wk_component *bodies;
    wk_component *players;
    wk_component *dropped;

    /* Private. */
    const wk_world_table *table;
    wk_component *own_routes;
    const wk_sky *sky;
    const wk_block_type *block_types;
    const wk_chunk **recent_chunks; /* a cache, any of whose entries may be NULL */
    bool level;
};

#endif
