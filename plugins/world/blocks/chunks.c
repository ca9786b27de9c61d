/* The cache of chunks. Any thread may add to it; chunks are changed and freed only serially.
 *
 * wk_chunk_at reads `recent` without a lock and comes here when it misses. Each sweep empties
 * `recent`, so the chunks that are still in use show themselves by missing once. */
#include "blocks.h"

#include <pthread.h>

enum {
    SWEEP_TICKS = 30 * WK_TICKS_PER_SECOND,
    RECENT_CHUNKS = 1 << 2 * WK_DETAIL_RECENT_CHUNK_BITS
};

typedef struct chunk_cache {
    pthread_mutex_t lock;
    wk_map chunks;
    tile *flat;    /* the one tile of a flat world, or a game's */
    uint64_t seed; /* that the tiles were made from */
    const wk_chunk *recent[RECENT_CHUNKS];
} chunk_cache;

static tile *share_tile(tile *shared)
{
    __atomic_fetch_add(&shared->references, 1, __ATOMIC_RELAXED);
    return shared;
}

static tile *make_tile(world_plugin *self, int32_t chunk_x, int32_t chunk_z)
{
    tile *made = zeroed(sizeof *made);
    generate_tile(self, chunk_x, chunk_z, made);
    return share_tile(made);
}

static void release_tile(world_plugin *self, tile *shared)
{
    if (shared && __atomic_sub_fetch(&shared->references, 1, __ATOMIC_ACQ_REL) == 0) {
        wk_list_free(self->plugin, &shared->layers);
        free(shared);
    }
}

/* Takes over one reference to `natural`. */
static chunk *make_chunk(world_plugin *self, int32_t chunk_x, int32_t chunk_z, tile *natural)
{
    chunk *made = zeroed(sizeof *made);
    made->view.x = chunk_x;
    made->view.z = chunk_z;
    made->natural = natural;
    compose_chunk(self, made, edits_of_chunk(self, chunk_x, chunk_z));
    return made;
}

static void free_chunk(world_plugin *self, chunk *old)
{
    release_tile(self, old->natural);
    wk_list_free(self->plugin, &old->columns);
    wk_list_free(self->plugin, &old->layers);
    free(old);
}

/* The cached chunk, or else `offered`, which may be NULL and is cached in its place. */
static chunk *look_up(world_plugin *self, int32_t chunk_x, int32_t chunk_z, chunk *offered)
{
    chunk_cache *cache = self->chunks;
    uint64_t key = (uint64_t)chunk_key(chunk_x, chunk_z);
    pthread_mutex_lock(&cache->lock);
    chunk *found = wk_map_get(self->plugin, &cache->chunks, key);
    if (!found && offered) {
        wk_map_set(self->plugin, &cache->chunks, key, offered);
        found = offered;
    }
    if (found) {
        found->wanted = true;
    }
    pthread_mutex_unlock(&cache->lock);
    return found;
}

const wk_chunk *find_chunk(wk_world *world, int32_t chunk_x, int32_t chunk_z)
{
    world_plugin *self = instance_of(world);
    chunk *found = look_up(self, chunk_x, chunk_z, NULL);
    if (!found) {
        /* Generating outside the lock lets two threads make the same chunk; one copy is dropped. */
        tile *flat = self->chunks->flat;
        tile *natural = flat ? share_tile(flat) : make_tile(self, chunk_x, chunk_z);
        chunk *made = make_chunk(self, chunk_x, chunk_z, natural);
        found = look_up(self, chunk_x, chunk_z, made);
        if (found != made) {
            free_chunk(self, made);
        }
    }
    __atomic_store_n(&self->chunks->recent[wk_detail_recent_chunk(chunk_x, chunk_z)], &found->view,
                     __ATOMIC_RELEASE);
    return &found->view;
}

uint32_t cached_chunk_count(const world_plugin *self)
{
    return self->chunks->chunks.count;
}

static void sweep_cache(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    chunk_cache *cache = self->chunks;
    if (plugin->clock->tick % SWEEP_TICKS != SWEEP_TICKS - 1 || cache->chunks.count == 0) {
        return;
    }
    wk_map kept = {0};
    for (uint32_t i = 0; i < cache->chunks.capacity; i++) {
        chunk *cached = cache->chunks.pairs[i].value;
        if (cached && cached->wanted) {
            cached->wanted = false;
            wk_map_set(plugin, &kept, cache->chunks.pairs[i].key, cached);
        } else if (cached) {
            free_chunk(self, cached);
        }
    }
    wk_map_free(plugin, &cache->chunks);
    cache->chunks = kept;
    memset((void *)cache->recent, 0, sizeof cache->recent);
}

static bool has_same_terrain(const world_plugin *self, const world_plugin *other)
{
    for (uint32_t block = 0; block < TERRAIN_BLOCKS; block++) {
        if (self->service.block_types[block].traits != other->service.block_types[block].traits) {
            return false;
        }
    }
    return self->chunks->seed == other->chunks->seed &&
           self->settings.terrain == other->settings.terrain &&
           self->settings.relief == other->settings.relief;
}

/* The previous instance keeps its own references, as it runs on if this change fails. */
void prepare_chunk_cache(world_plugin *self, const world_plugin *previous)
{
    self->chunks->seed = self->plugin->clock->seed;
    if (self->settings.terrain != TERRAIN_HILLS) {
        self->chunks->flat = make_tile(self, 0, 0);
    } else if (previous && has_same_terrain(self, previous)) {
        const wk_map *inherited = &previous->chunks->chunks;
        for (uint32_t i = 0; i < inherited->capacity; i++) {
            const chunk *old = inherited->pairs[i].value;
            if (old) {
                chunk *made = make_chunk(self, old->view.x, old->view.z, share_tile(old->natural));
                wk_map_set(self->plugin, &self->chunks->chunks, inherited->pairs[i].key, made);
            }
        }
    }
}

void free_chunk_cache(world_plugin *self)
{
    chunk_cache *cache = self->chunks;
    if (!cache) {
        return;
    }
    for (uint32_t i = 0; i < cache->chunks.capacity; i++) {
        if (cache->chunks.pairs[i].value) {
            free_chunk(self, cache->chunks.pairs[i].value);
        }
    }
    wk_map_free(self->plugin, &cache->chunks);
    release_tile(self, cache->flat);
    pthread_mutex_destroy(&cache->lock);
}

void add_chunk_cache(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->chunks = allocate(self, sizeof(chunk_cache));
    pthread_mutex_init(&self->chunks->lock, NULL);
    self->service.recent_chunks = self->chunks->recent;
    WK_ADD_SYSTEM(plugin, .name = "forget chunks", .phase = WK_PHASE_INPUT, .run = sweep_cache,
                  .help = "Frees the terrain that nothing has looked at for a while.");
}
