/* The plugin's instance, and what its files ask of each other. */
#ifndef WORLD_INSTANCE_H
#define WORLD_INSTANCE_H

#include <stdlib.h>
#include <wildkin/command.h>
#include <wildkin/world.h>

typedef enum terrain_kind { TERRAIN_FLAT, TERRAIN_HILLS, TERRAIN_GAME } terrain_kind;

typedef struct world_settings {
    terrain_kind terrain;
    double relief;
    int32_t load_radius;
    int32_t game_radius;
    double start_hour;
    double day_seconds;
    wk_list weathers;
    double weather_hours;
    double item_seconds;
    bool vectors;
} world_settings;

typedef struct world_plugin {
    wk_world service; /* first, so that a service handle is also the instance */
    wk_plugin *plugin;
    wk_assets *assets;
    world_settings settings;

    struct palette *palette;
    struct chunk_cache *chunks;
    struct neighbourhood *neighbourhood;
    struct climate *climate;
    struct outside *outside;
    bool loading_due; /* a chunk of the game's has come or gone since bodies were last looked at */

    wk_component *edits;
    wk_component *loading;
    wk_component *routes;
    wk_component *walkers;
    wk_component *player_keys;

    struct {
        wk_name block_changed;
        wk_name block_damaged;
        wk_name block_used;
        wk_name blocks_filled;
        wk_name body_loaded;
        wk_name body_unloaded;
        wk_name chunk_loaded;
        wk_name chunk_unloaded;
        wk_name item_dropped;
        wk_name item_expired;
        wk_name mode_changed;
        wk_name player_joined;
        wk_name player_placed;
    } events;
} world_plugin;

static inline world_plugin *instance_of(wk_world *world)
{
    return (world_plugin *)world;
}

/* Zeroed memory that lasts until stop. */
static inline void *allocate(world_plugin *self, size_t size)
{
    return wk_alloc(self->plugin, self->plugin->arena, size);
}

/* Memory to free. As in the host, running out of memory ends the process. */
static inline void *zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

/* Stirs a value into a hash. */
static inline uint64_t mix(uint64_t hash, int64_t value)
{
    wk_random stream = {hash ^ (uint64_t)value * 0xD1342543DE82EF95U};
    return wk_random_bits(&stream);
}

/* plugin.c: refuses the running command if the position is outside the world. */
wk_status require_within_world(wk_plugin *plugin, wk_vec3 position);

/* climate.c */
void add_climate(wk_plugin *plugin);
void publish_sky(world_plugin *self);
wk_name biome_at(wk_world *world, wk_vec3 position);
wk_name environment_at(wk_world *world, wk_vec3 position);

/* loading.c */
void add_loading(wk_plugin *plugin);
bool is_loaded(wk_world *world, wk_vec3 position);
void update_body_loading(world_plugin *self, wk_entity entity, wk_body *body);

/* routes.c */
void add_routes(wk_plugin *plugin);
const wk_route *route_at(wk_world *world, uint32_t index);
void set_route(wk_world *world, wk_entity owner, wk_name name, const wk_vec3 *points,
               uint32_t count);

/* reports.c */
void add_reports(wk_plugin *plugin);

/* functions.c */
void add_functions(wk_plugin *plugin);

#endif
