/* The `game` plugin: the bulk calls of wildkin/game.h. */
#include <wildkin/game.h>
#include <wildkin/npc.h>
#include <wildkin/server/tool.h>

enum { MOST_WAITING_BYTES = 64 << 20, PAYLOAD_ALIGNMENT = 16 };

typedef struct game_settings {
    wk_list events; /* wk_name */
} game_settings;

/* Each is followed by its payload. */
typedef struct kept_event {
    _Alignas(PAYLOAD_ALIGNMENT) uint64_t tick;
    wk_entity entity;
    wk_name type;
    uint32_t size; /* to the next */
} kept_event;

typedef struct game {
    wk_game service; /* first, so that a service handle is also the instance */
    wk_plugin *plugin;
    wk_world *world;
    wk_npcs *npcs;
    game_settings settings;
    wk_map event_types; /* the public ones, by name */
    wk_list waiting;    /* bytes */
    uint32_t taken;     /* of those */
    bool overflowing;
} game;

static const wk_field setting_fields[] = {
    WK_NAME(game_settings, events, "event", .list = true,
            .help = "A type of event to keep for an embedding game; repeat the key, or give *."),
};

/* Between this SDK's struct and the caller's, which may be of another size. */
static void copy_shared(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

static wk_status refuse_item(game *self, const char *noun, uint32_t index)
{
    const char *reason = wk_take_failure(self->plugin);
    return wk_fail(self->plugin, "%s %u: %s", noun, index, reason);
}

static wk_status set_blocks(wk_game *service, const wk_game_box *boxes, size_t size, uint32_t count)
{
    game *self = (game *)service;
    for (uint32_t i = 0; i < count; i++) {
        wk_game_box box;
        copy_shared(&box, sizeof box, (const char *)boxes + i * size, size);
        wk_name block = wk_intern(self->plugin, box.block);
        if (wk_fill_blocks(self->world, box.corner, box.opposite, block) != WK_OK) {
            return refuse_item(self, "box", i);
        }
    }
    return WK_OK;
}

static wk_status check_player(game *self, const wk_game_player *player)
{
    if (!player->name || !*player->name) {
        return wk_fail(self->plugin, "it has no name");
    }
    /* It would be taken for the id of another player. */
    if (*player->name >= '0' && *player->name <= '9') {
        return wk_fail(self->plugin, "its name begins with a digit, as only an id may");
    }
    if (!wk_within_world(player->position)) {
        return wk_fail(self->plugin, "its position is outside the world");
    }
    if (!isfinite(wk_length(player->velocity) + player->yaw + player->pitch) ||
        (uint32_t)player->gait > WK_GAIT_FLYING) {
        return wk_fail(self->plugin, "its velocity, yaw, pitch or gait is out of range");
    }
    return WK_OK;
}

/* The id may be from before a `load`, and the game may have given its struct to another player. */
static wk_entity find_or_join(game *self, const wk_game_player *player)
{
    const char *label = wk_label_of(self->plugin, player->id);
    bool current = label && strcmp(label, player->name) == 0;
    wk_entity id = current ? player->id : wk_find_entity(self->plugin, player->name);
    return wk_player_of(self->world, id)
               ? id
               : wk_put_player(self->world, player->name, player->position);
}

static void pose(game *self, const wk_game_player *player)
{
    wk_place_body(self->world, player->id, player->position);
    wk_body *body = wk_body_of(self->world, player->id);
    body->velocity = player->velocity;
    body->yaw = (float)wk_wrap_angle(player->yaw);
    body->head_yaw = body->yaw;
    body->head_pitch = (float)wk_clamp(player->pitch, -90, 90);
    body->gait = (int8_t)player->gait;
    body->crouching = player->crouching;
}

static wk_status set_players(wk_game *service, wk_game_player *players, size_t size, uint32_t count)
{
    game *self = (game *)service;
    for (uint32_t i = 0; i < count; i++) {
        wk_game_player *given = (wk_game_player *)((char *)players + i * size);
        wk_game_player player;
        copy_shared(&player, sizeof player, given, size);
        player.id = check_player(self, &player) == WK_OK ? find_or_join(self, &player) : 0;
        if (!player.id) {
            return refuse_item(self, "player", i);
        }
        given->id = player.id;
        pose(self, &player);
    }
    return WK_OK;
}

static wk_game_npc describe_npc(game *self, wk_entity id)
{
    const wk_creature *creature = wk_creature_of(self->npcs, id);
    const wk_body *body = wk_body_of(self->world, id);
    wk_npc npc;
    wk_state state = wk_open_npc(self->npcs, id, &npc) ? wk_current_state(&npc) : (wk_state){0};
    return (wk_game_npc){
        .id = id,
        .flock = creature->group,
        .role = wk_spelling(self->plugin, creature->role),
        .appearance = wk_spelling(self->plugin, creature->appearance),
        .state = wk_spelling(self->plugin, state.main),
        .substate = wk_spelling(self->plugin, state.sub),
        .position = body->position,
        .velocity = body->velocity,
        .yaw = body->yaw,
        .pitch = body->pitch,
        .head_yaw = body->head_yaw,
        .head_pitch = body->head_pitch,
        .health = (float)creature->health,
        .max_health = (float)creature->max_health,
        .gait = (wk_gait)body->gait,
        .alive = creature->alive,
    };
}

static uint32_t read_npcs(wk_game *service, wk_game_npc *npcs, size_t size, uint32_t capacity)
{
    game *self = (game *)service;
    const wk_component *minds = self->npcs->minds;
    for (uint32_t row = 0; row < minds->count && row < capacity; row++) {
        wk_game_npc npc = describe_npc(self, minds->entities[row]);
        copy_shared((char *)npcs + row * size, size, &npc, sizeof npc);
    }
    return minds->count;
}

static void forget_taken(game *self)
{
    if (self->taken > 0) {
        char *bytes = self->waiting.items;
        self->waiting.count -= self->taken;
        memmove(bytes, bytes + self->taken, self->waiting.count);
        self->taken = 0;
        self->overflowing = false;
    }
}

static void keep_event(wk_plugin *plugin, const wk_event *event)
{
    game *self = plugin->instance;
    const wk_event_type *type = wk_map_get(plugin, &self->event_types, event->type);
    forget_taken(self);
    uint32_t start = self->waiting.count;
    if (start >= MOST_WAITING_BYTES && !self->overflowing) {
        self->overflowing = true;
        wk_log(plugin, WK_WARNING, "events are being dropped, since the game is not taking them");
    }
    if (!type || self->overflowing) {
        return;
    }
    uint32_t payload = type->config.size;
    uint32_t size = (uint32_t)sizeof(kept_event) + payload + -payload % PAYLOAD_ALIGNMENT;
    wk_list_resize(plugin, &self->waiting, 1, start + size);
    kept_event *kept = (kept_event *)((char *)self->waiting.items + start);
    *kept = (kept_event){plugin->clock->tick, event->entity, event->type, size};
    if (payload > 0) {
        memcpy(kept + 1, event->payload, payload);
    }
}

static uint32_t take_events(wk_game *service, wk_game_event *events, size_t size, uint32_t capacity)
{
    game *self = (game *)service;
    uint32_t count = 0;
    for (; count < capacity && self->taken < self->waiting.count; count++) {
        const kept_event *kept = (const kept_event *)((char *)self->waiting.items + self->taken);
        wk_game_event event = {kept->tick, wk_spelling(self->plugin, kept->type), kept->entity,
                               kept + 1};
        copy_shared((char *)events + count * size, size, &event, sizeof event);
        self->taken += kept->size;
    }
    return count;
}

static const char *spelling(wk_game *service, uint32_t name_or_text)
{
    return wk_spelling(((game *)service)->plugin, name_or_text);
}

static wk_status start(wk_plugin *plugin)
{
    game *self = plugin->instance;
    self->service = (wk_game){.set_blocks = set_blocks,
                              .set_players = set_players,
                              .read_npcs = read_npcs,
                              .take_events = take_events,
                              .spelling = spelling};
    self->plugin = plugin;
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    wk_read_settings(plugin, "game", &(wk_layout)WK_LAYOUT(game_settings, setting_fields),
                     &self->settings);
    if (self->settings.events.count > 0) {
        WK_ADD_LISTENER(plugin, "*", keep_event);
    }
    return wk_offer(plugin, "game", 1, &self->service);
}

static void choose_events(game *self, const char *wanted)
{
    wk_plugin *plugin = self->plugin;
    bool all = strcmp(wanted, "*") == 0;
    const wk_entry *named = wk_find_entry(plugin, "event", wanted);
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "event", i)); i++) {
        if (all || entry == named) {
            wk_map_set(plugin, &self->event_types, wk_intern(plugin, entry->name),
                       (void *)entry->descriptor);
        }
    }
    if (!all && !named && plugin->change == WK_CHANGE_FIRST) {
        wk_log(plugin, WK_WARNING, "game.event: no loaded plugin has the event \"%s\"", wanted);
    }
}

static wk_status ready(wk_plugin *plugin)
{
    game *self = plugin->instance;
    for (uint32_t i = 0; i < self->settings.events.count; i++) {
        choose_events(self, wk_spelling(plugin, WK_ITEMS(wk_name, self->settings.events)[i]));
    }
    const game *previous = plugin->change == WK_CHANGE_RESTORE ? NULL : plugin->previous;
    if (previous && previous->waiting.count > 0) {
        wk_list_resize(plugin, &self->waiting, 1, previous->waiting.count);
        memcpy(self->waiting.items, previous->waiting.items, previous->waiting.count);
        self->taken = previous->taken;
    }
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    game *self = plugin->instance;
    wk_map_free(plugin, &self->event_types);
    wk_list_free(plugin, &self->waiting);
}

WK_PLUGIN(.name = "game", .version = WILDKIN_VERSION, .needs = "npc", .instance_size = sizeof(game),
          .start = start, .ready = ready, .stop = stop);
