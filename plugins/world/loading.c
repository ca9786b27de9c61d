/* Which chunks are loaded. This decides only whether their bodies are active: the memory of their
 * blocks is the chunk cache's business. */
#include "outside/outside.h"
#include "sorted.h"

/* How often players' movements, and those of bodies near the edge, are caught up with. */
enum { UPDATE_TICKS = 10 };

typedef struct chunk_order {
    int64_t key;
    bool loaded;
} chunk_order;

typedef struct near_chunk {
    int64_t key;
    bool wanted; /* during an update */
} near_chunk;

typedef struct loading_state {
    wk_list orders;  /* of chunk_order, sorted: they beat what players' positions say */
    wk_list near;    /* of near_chunk, sorted: loaded because a player is near */
    bool restricted; /* at the last update, some chunk may have been unloaded */
} loading_state;

static const wk_field order_fields[] = {
    WK_INT(chunk_order, key, "key", .help = "The chunk's z and x, in 32 bits each."),
    WK_BOOL(chunk_order, loaded, "loaded", .help = "Whether it is to be loaded."),
};
static const wk_layout order_layout = WK_LAYOUT(chunk_order, order_fields);

static const wk_field near_fields[] = {
    WK_INT(near_chunk, key, "key", .help = "The chunk's z and x, in 32 bits each."),
};
static const wk_layout near_layout = WK_LAYOUT(near_chunk, near_fields);

static const wk_field state_fields[] = {
    WK_RECORD(loading_state, orders, "orders", .list = true, .layout = &order_layout,
              .help = "Chunks that were loaded or unloaded by command."),
    WK_RECORD(loading_state, near, "near", .list = true, .layout = &near_layout,
              .help = "Chunks that are loaded because a player is near."),
    WK_BOOL(loading_state, restricted, "restricted", .help = "Some bodies may be unloaded."),
};

static const wk_field place_fields[] = {
    WK_NUMBER(wk_chunk_event, x, "x", .required = true, .help = "The X of a block in the chunk."),
    WK_NUMBER(wk_chunk_event, z, "z", .required = true, .help = "The Z of a block in the chunk."),
};

static loading_state *state_of(const world_plugin *self)
{
    return wk_singleton(self->loading);
}

static int64_t key_at(wk_vec3 position)
{
    return chunk_key(wk_floor(position.x) >> WK_CHUNK_BITS, wk_floor(position.z) >> WK_CHUNK_BITS);
}

static const chunk_order *order_for(const world_plugin *self, int64_t key)
{
    return sorted_find(&state_of(self)->orders, sizeof(chunk_order), key);
}

/* A body needs the ground under it and the room for its head. */
static bool has_game_chunks(const world_plugin *self, wk_cell feet)
{
    return held_cube(self, (wk_cell){feet.x, feet.y - 1, feet.z}) &&
           held_cube(self, (wk_cell){feet.x, feet.y + 2, feet.z});
}

bool is_loaded(wk_world *world, wk_vec3 position)
{
    const world_plugin *self = instance_of(world);
    if (has_game_terrain(self) && !has_game_chunks(self, wk_cell_of(position))) {
        return false;
    }
    int64_t key = key_at(position);
    const chunk_order *order = order_for(self, key);
    if (order) {
        return order->loaded;
    }
    return self->settings.load_radius == 0 ||
           sorted_find(&state_of(self)->near, sizeof(near_chunk), key);
}

static void announce_chunk(world_plugin *self, int64_t key, bool loaded)
{
    wk_chunk_event corner = {(double)(int32_t)(uint32_t)key * WK_CHUNK_SIZE,
                             (double)(key >> 32) * WK_CHUNK_SIZE};
    wk_name type = loaded ? self->events.chunk_loaded : self->events.chunk_unloaded;
    wk_emit(self->plugin, type, WK_WORLD_ENTITY, &corner, sizeof corner);
}

/* A chunk stays loaded one chunk further out than it loads, so pacing a border does not churn. */
static void want_chunks_around(world_plugin *self, wk_vec3 position, wk_list *added)
{
    wk_list *near = &state_of(self)->near;
    int32_t radius = self->settings.load_radius;
    int32_t middle_x = wk_floor(position.x) >> WK_CHUNK_BITS;
    int32_t middle_z = wk_floor(position.z) >> WK_CHUNK_BITS;
    for (int32_t z = -radius - 1; z <= radius + 1; z++) {
        for (int32_t x = -radius - 1; x <= radius + 1; x++) {
            int64_t key = chunk_key(middle_x + x, middle_z + z);
            near_chunk *found = sorted_find(near, sizeof *found, key);
            if (!found && x * x <= radius * radius && z * z <= radius * radius) {
                found = sorted_add(self->plugin, near, sizeof *found, key);
                sorted_add(self->plugin, added, sizeof key, key);
            }
            if (found) {
                found->wanted = true;
            }
        }
    }
}

static void follow_players(world_plugin *self)
{
    wk_list *near = &state_of(self)->near;
    const wk_component *players = self->service.players;
    wk_list added = {0};
    for (uint32_t row = 0; self->settings.load_radius > 0 && row < players->count; row++) {
        const wk_body *body = wk_body_of(&self->service, players->entities[row]);
        if (body) {
            want_chunks_around(self, body->position, &added);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        near_chunk one = WK_ITEMS(near_chunk, *near)[i];
        bool changed = !one.wanted || sorted_find(&added, sizeof one.key, one.key);
        if (changed && self->settings.load_radius > 0 && !order_for(self, one.key)) {
            announce_chunk(self, one.key, one.wanted);
        }
        if (one.wanted) {
            WK_ITEMS(near_chunk, *near)[kept++] = (near_chunk){one.key, false};
        }
    }
    near->count = kept;
    wk_list_free(self->plugin, &added);
}

void update_body_loading(world_plugin *self, wk_entity entity, wk_body *body)
{
    bool unloaded = body->kind != WK_BODY_PLAYER && !is_loaded(&self->service, body->position);
    if (unloaded != body->unloaded) {
        body->unloaded = unloaded;
        wk_name type = unloaded ? self->events.body_unloaded : self->events.body_loaded;
        wk_emit(self->plugin, type, entity, NULL, 0);
    }
}

static void update_loading(world_plugin *self)
{
    loading_state *state = state_of(self);
    bool restricted =
        self->settings.load_radius > 0 || state->orders.count > 0 || has_game_terrain(self);
    if (!restricted && !state->restricted) {
        return;
    }
    state->restricted = restricted;
    follow_players(self);
    const wk_component *bodies = self->service.bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        update_body_loading(self, bodies->entities[row], wk_row(bodies, row));
    }
}

static void update_now_and_then(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    if (plugin->clock->tick % UPDATE_TICKS == 0 || self->loading_due) {
        self->loading_due = false;
        update_loading(self);
    }
}

static wk_status give_order(wk_plugin *plugin, const wk_chunk_event *place, bool loaded)
{
    world_plugin *self = plugin->instance;
    wk_vec3 position = wk_vec(place->x, 0, place->z);
    if (require_within_world(plugin, position) != WK_OK) {
        return WK_FAILED;
    }
    int64_t key = key_at(position);
    if (is_loaded(&self->service, position) != loaded) {
        announce_chunk(self, key, loaded);
    }
    wk_list *orders = &state_of(self)->orders;
    if (loaded && self->settings.load_radius == 0) {
        sorted_remove(orders, sizeof(chunk_order), key);
    } else {
        ((chunk_order *)sorted_add(plugin, orders, sizeof(chunk_order), key))->loaded = loaded;
    }
    update_loading(self);
    return WK_OK;
}

static wk_status run_load(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return give_order(plugin, arguments, true);
}

static wk_status run_unload(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return give_order(plugin, arguments, false);
}

void add_loading(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    const wk_layout place = WK_LAYOUT(wk_chunk_event, place_fields);
    self->loading = WK_ADD_COMPONENT(plugin, .name = "loaded_chunks", .singleton = true,
                                     .hidden = true, .help = "Which chunks are loaded.",
                                     .state = WK_LAYOUT(loading_state, state_fields));
    self->events.chunk_loaded = WK_ADD_EVENT(plugin, .name = WK_EVENT_CHUNK_LOADED, .config = place,
                                             .help = "A chunk's bodies are active again.");
    self->events.chunk_unloaded =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_CHUNK_UNLOADED, .config = place,
                     .help = "A chunk's bodies were put to rest.");
    self->events.body_loaded =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_BODY_LOADED, .help = "A body is active again.");
    self->events.body_unloaded = WK_ADD_EVENT(plugin, .name = WK_EVENT_BODY_UNLOADED,
                                              .help = "A body is at rest in an unloaded chunk.");
    WK_ADD_SYSTEM(plugin, .name = "load chunks", .phase = WK_PHASE_INPUT,
                  .run = update_now_and_then, .help = "Loads and unloads chunks round players.");
    WK_ADD_COMMAND(plugin, .name = "chunk load", .run = run_load, .config = place,
                   .help = "Loads the chunk that holds a block, and keeps it loaded.");
    WK_ADD_COMMAND(plugin, .name = "chunk unload", .run = run_unload, .config = place,
                   .help = "Unloads the chunk that holds a block, until `chunk load`.");
}
