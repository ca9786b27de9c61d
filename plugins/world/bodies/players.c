/* Players: joining, game modes and crouching. */
#include "bodies.h"

#define CROUCH_DEPTH 0.3F

typedef struct joining {
    wk_text name;
    wk_vec3 position;
    double yaw;
} joining;

typedef struct mode_request {
    wk_entity player;
    wk_game_mode mode;
    bool detectable;
} mode_request;

typedef struct crouch_request {
    wk_entity player;
    bool crouching;
} crouch_request;

typedef struct given_key {
    wk_text key;
} given_key;

static const wk_field key_fields[] = {
    WK_TEXT(given_key, key, "key", .help = "What the game knows the player by, for good."),
};

#define GAME_MODES "adventure|creative"

static const wk_field player_fields[] = {
    WK_CHOICE(wk_player, mode, "mode", .choices = GAME_MODES, .help = "The game mode."),
    WK_BOOL(wk_player, detectable, "detectable", .help = "NPCs notice them even in creative mode."),
};

static const wk_field joining_fields[] = {
    WK_TEXT(joining, name, "name", .required = true, .help = "What commands call the player."),
    WK_VECTOR(joining, position, "position", .required = true, .help = "Where the feet go."),
    WK_NUMBER(joining, yaw, "yaw", .keyword = true, .fallback = NAN,
              .help = "Where to face, in degrees; 0 is towards -Z."),
};

static const wk_field mode_fields[] = {
    WK_ENTITY(mode_request, player, "player", .required = true, .help = "Whose mode to set."),
    WK_CHOICE(mode_request, mode, "mode", .required = true, .choices = GAME_MODES,
              .help = "In creative mode a player flies, takes no damage and goes unnoticed."),
    WK_BOOL(mode_request, detectable, "detectable", .keyword = true,
            .help = "NPCs notice them even in creative mode."),
};

static const wk_field crouch_fields[] = {
    WK_ENTITY(crouch_request, player, "player", .required = true, .help = "Who crouches."),
    WK_BOOL(crouch_request, crouching, "crouching", .fallback = true,
            .help = "False stands the player up again."),
};

wk_status require_player(wk_plugin *plugin, wk_entity entity)
{
    if (wk_player_of(plugin->instance, entity)) {
        return WK_OK;
    }
    const char *label = wk_label_of(plugin, entity);
    if (label) {
        return wk_fail(plugin, "\"%s\" is not a player", label);
    }
    return wk_fail(plugin, "entity %llu is not a player", wk_entity_number(entity));
}

static wk_entity join(world_plugin *self, const char *name, wk_vec3 position)
{
    wk_plugin *plugin = self->plugin;
    if (name && wk_set_label(plugin, 0, name) != WK_OK) {
        return 0;
    }
    wk_entity player = wk_create_entity(plugin);
    if (!player) {
        wk_fail(plugin, "the world has no room for another entity");
        return 0;
    }
    if (name) {
        wk_set_label(plugin, player, name);
    }
    wk_attach(plugin, self->service.players, player);
    add_body(&self->service, player, WK_BODY_PLAYER, position, 0);
    wk_emit(plugin, self->events.player_joined, player, NULL, 0);
    return player;
}

wk_text player_key(wk_world *world, wk_entity player)
{
    const world_plugin *self = instance_of(world);
    const given_key *given = wk_get(self->player_keys, player);
    if (given || !wk_player_of(world, player)) {
        return given ? given->key : 0;
    }
    return wk_intern_text(self->plugin, wk_label_of(self->plugin, player));
}

/* The oldest wins, should a command have made a player whose name is another's key. */
wk_entity find_player(wk_world *world, wk_text key)
{
    const world_plugin *self = instance_of(world);
    const char *spelling = wk_spelling(self->plugin, key);
    wk_entity found = 0;
    for (uint32_t row = 0; key && row < world->players->count; row++) {
        wk_entity player = world->players->entities[row];
        const given_key *given = wk_get(self->player_keys, player);
        const char *label = given ? NULL : wk_label_of(self->plugin, player);
        bool matches = given ? given->key == key : label && strcmp(label, spelling) == 0;
        found = matches && (!found || player < found) ? player : found;
    }
    return found;
}

wk_entity join_player(wk_world *world, wk_text key, const char *label, wk_vec3 position)
{
    world_plugin *self = instance_of(world);
    if (require_within_world(self->plugin, position) != WK_OK) {
        return 0;
    }
    if (!key || find_player(world, key)) {
        wk_fail(self->plugin, "a player's key must be neither empty nor another's");
        return 0;
    }
    if (label && wk_set_label(self->plugin, 0, label) != WK_OK) {
        wk_take_failure(self->plugin);
        label = NULL;
    }
    wk_entity player = join(self, label, position);
    if (player) {
        ((given_key *)wk_attach(self->plugin, self->player_keys, player))->key = key;
    }
    return player;
}

wk_status require_whole_players(world_plugin *self)
{
    const wk_component *players = self->service.players;
    for (uint32_t row = 0; row < players->count; row++) {
        if (!wk_body_of(&self->service, players->entities[row])) {
            return wk_fail(self->plugin, "player %llu is damaged: it lacks a body",
                           wk_entity_number(players->entities[row]));
        }
    }
    return WK_OK;
}

wk_entity put_player(wk_world *world, const char *name, wk_vec3 position)
{
    world_plugin *self = instance_of(world);
    if (require_within_world(self->plugin, position) != WK_OK) {
        return 0;
    }
    wk_entity player = wk_find_entity(self->plugin, name);
    if (!wk_player_of(world, player)) {
        return join(self, name, position);
    }
    wk_detach(self->plugin, self->walkers, player);
    place_body(world, player, position);
    wk_emit(self->plugin, self->events.player_placed, player, NULL, 0);
    return player;
}

static wk_status run_player(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const joining *request = arguments;
    wk_world *world = plugin->instance;
    wk_entity player = put_player(world, wk_spelling(plugin, request->name), request->position);
    if (!player) {
        return WK_FAILED;
    }
    if (!isnan(request->yaw)) {
        wk_body *body = wk_body_of(world, player);
        body->yaw = (float)wk_wrap_angle(request->yaw);
        body->head_yaw = body->yaw;
    }
    wk_put_entity(reply, "id", player);
    return WK_OK;
}

static void change_mode(world_plugin *self, wk_entity entity, wk_player wanted)
{
    wk_player *player = wk_get(self->service.players, entity);
    if (player->mode != wanted.mode || player->detectable != wanted.detectable) {
        *player = wanted;
        wk_emit(self->plugin, self->events.mode_changed, entity, player, sizeof *player);
    }
}

void set_mode(wk_world *world, wk_entity entity, uint32_t mode)
{
    const wk_player *player = wk_player_of(world, entity);
    if (player) {
        change_mode(instance_of(world), entity,
                    (wk_player){(wk_game_mode)mode, player->detectable});
    }
}

static wk_status run_mode(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const mode_request *request = arguments;
    if (require_player(plugin, request->player) != WK_OK) {
        return WK_FAILED;
    }
    change_mode(plugin->instance, request->player, (wk_player){request->mode, request->detectable});
    return WK_OK;
}

static wk_status run_crouch(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const crouch_request *request = arguments;
    if (require_player(plugin, request->player) != WK_OK) {
        return WK_FAILED;
    }
    wk_body *body = wk_body_of(plugin->instance, request->player);
    size_body(plugin->instance, request->player, NULL);
    body->crouching = request->crouching;
    if (body->crouching) {
        body->height -= CROUCH_DEPTH;
        body->eye_height -= CROUCH_DEPTH;
    }
    return WK_OK;
}

void add_players(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->service.players =
        WK_ADD_COMPONENT(plugin, .name = "player", .hidden = true, .help = "Marks a player.",
                         .state = WK_LAYOUT(wk_player, player_fields));
    self->player_keys = WK_ADD_COMPONENT(plugin, .name = "player_key",
                                         .help = "The key that a game has given a player.",
                                         .state = WK_LAYOUT(given_key, key_fields));
    self->events.player_joined =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_PLAYER_JOINED, .help = "A player was made.");
    self->events.player_placed = WK_ADD_EVENT(plugin, .name = WK_EVENT_PLAYER_PLACED,
                                              .help = "A player was put somewhere else.");
    self->events.mode_changed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_MODE_CHANGED, .help = "A player's game mode changed.",
                     .config = WK_LAYOUT(wk_player, player_fields));

    WK_ADD_COMMAND(plugin, .name = "player", .run = run_player,
                   .help = "Makes a player, or moves one.",
                   .config = WK_LAYOUT(joining, joining_fields));
    WK_ADD_COMMAND(plugin, .name = "mode", .run = run_mode, .help = "Sets a player's game mode.",
                   .config = WK_LAYOUT(mode_request, mode_fields));
    WK_ADD_COMMAND(plugin, .name = "crouch", .run = run_crouch,
                   .help = "Has a player crouch, which halves their speed, or stand up.",
                   .config = WK_LAYOUT(crouch_request, crouch_fields));
}
