/* The game's players, creatures and things. */
#include "game.h"

#define LARGEST_BODY 64
#define EYE_SHARE 0.9F
/* An item that was dropped so late never expires. */
#define NEVER INT64_MAX

typedef struct loan {
    bool lent;
} loan;

static const wk_field loan_fields[] = {
    WK_BOOL(loan, lent, "lent", .fallback = true, .help = "The game owns it."),
};

static wk_status check_motion(game *self, wk_vec3 position, wk_vec3 velocity, double angles,
                              wk_gait gait)
{
    if (!wk_within_world(position)) {
        return wk_fail(self->plugin, "its position is outside the world");
    }
    if (!isfinite(wk_length(velocity) + angles) || (uint32_t)gait > WK_GAIT_FLYING) {
        return wk_fail(self->plugin, "its velocity, yaw, pitch or gait is out of range");
    }
    return WK_OK;
}

static wk_status check_health(game *self, float health, float max_health)
{
    bool sound = health >= 0 && max_health >= 0 && isfinite(health) && isfinite(max_health);
    return sound ? WK_OK : wk_fail(self->plugin, "its health or max_health is out of range");
}

static wk_body *place(game *self, wk_entity id, wk_vec3 position, wk_vec3 velocity, float yaw)
{
    wk_place_body(self->world, id, position);
    wk_body *body = wk_body_of(self->world, id);
    body->velocity = velocity;
    body->yaw = (float)wk_wrap_angle(yaw);
    body->head_yaw = body->yaw;
    return body;
}

static void mark_lent(game *self, wk_entity id)
{
    wk_attach(self->plugin, self->loans, id);
    wk_attach(self->plugin, self->present, id);
}

static wk_status check_player(game *self, const wk_game_player *player)
{
    if (!player->name || !*player->name) {
        return wk_fail(self->plugin, "it has no name");
    }
    if (!player->key) {
        /* It would be taken for the id of another player. */
        if (*player->name >= '0' && *player->name <= '9') {
            return wk_fail(self->plugin,
                           "its name begins with a digit, as only an id may; give it a key");
        }
    } else if (!(player->max_health > 0)) {
        return wk_fail(self->plugin, "it has a key, and so needs health and max_health");
    } else if ((uint32_t)player->mode > WK_CREATIVE || player->held_count < 0) {
        return wk_fail(self->plugin, "its mode or held_count is out of range");
    } else if (check_health(self, player->health, player->max_health) != WK_OK) {
        return WK_FAILED;
    }
    return check_motion(self, player->position, player->velocity, player->yaw + player->pitch,
                        player->gait);
}

/* The id may be from before a `load`, and the game may have given its struct to another player. */
static wk_entity find_by_name(game *self, const wk_game_player *player)
{
    const char *label = wk_label_of(self->plugin, player->id);
    bool current = label && strcmp(label, player->name) == 0;
    wk_entity id = current ? player->id : wk_find_entity(self->plugin, player->name);
    return wk_player_of(self->world, id)
               ? id
               : wk_put_player(self->world, player->name, player->position);
}

static wk_entity find_by_key(game *self, const wk_game_player *player)
{
    wk_text key = wk_intern_text(self->plugin, player->key);
    bool current = key && wk_player_key(self->world, player->id) == key;
    wk_entity id = current ? player->id : wk_find_player(self->world, key);
    return id ? id : wk_join_player(self->world, key, player->name, player->position);
}

static void set_owned_values(game *self, const wk_game_player *player)
{
    mark_lent(self, player->id);
    wk_puppet *puppet = wk_set_puppet(self->npcs, player->id, player->health, player->max_health);
    wk_name item = wk_intern(self->plugin, player->held_item);
    puppet->held = (wk_stack){item, item ? player->held_count + !player->held_count : 0};
    wk_creature_of(self->npcs, player->id)->name = wk_intern_text(self->plugin, player->name);
    wk_set_mode(self->world, player->id, player->mode);
}

static wk_status set_player(game *self, wk_game_player *player)
{
    if (check_player(self, player) != WK_OK) {
        return WK_FAILED;
    }
    player->id = player->key ? find_by_key(self, player) : find_by_name(self, player);
    if (!player->id) {
        return WK_FAILED;
    }
    wk_body *body = place(self, player->id, player->position, player->velocity, player->yaw);
    body->head_pitch = (float)wk_clamp(player->pitch, -90, 90);
    body->gait = (int8_t)player->gait;
    body->crouching = player->crouching;
    if (player->key) {
        set_owned_values(self, player);
    }
    return WK_OK;
}

static wk_status set_players(wk_game *service, wk_game_player *players, size_t size, uint32_t count)
{
    game *self = game_of(service);
    for (uint32_t i = 0; i < count; i++) {
        wk_game_player *given = (wk_game_player *)((char *)players + i * size);
        wk_game_player player;
        copy_shared(&player, sizeof player, given, size);
        if (set_player(self, &player) != WK_OK) {
            return refuse_item(self, "player", i);
        }
        given->id = player.id;
    }
    return WK_OK;
}

static wk_status check_body(game *self, const wk_game_body *body)
{
    if (body->item && (body->role || !*body->item || body->count < 1)) {
        return wk_fail(self->plugin, "an item needs a name and a count above 0, and has no role");
    }
    if (!(body->width >= 0 && body->width <= LARGEST_BODY && body->height >= 0 &&
          body->height <= LARGEST_BODY)) {
        return wk_fail(self->plugin, "its width and height must be from 0 to %d", LARGEST_BODY);
    }
    if (!body->item && !body->role) {
        return wk_fail(self->plugin, "it needs a role or an item");
    }
    if (check_health(self, body->health, body->max_health) != WK_OK) {
        return WK_FAILED;
    }
    return check_motion(self, body->position, body->velocity, body->yaw, WK_GAIT_IDLE);
}

static lying_item *find_lying_item(const game *self, wk_entity id)
{
    const wk_list *items = &self->session->lying_items;
    for (uint32_t i = 0; i < items->count; i++) {
        if (WK_ITEMS(lying_item, *items)[i].id == id) {
            return &WK_ITEMS(lying_item, *items)[i];
        }
    }
    return NULL;
}

wk_entity note_picked_item(game *self, int32_t count)
{
    const wk_list *items = &self->session->lying_items;
    for (uint32_t i = 0; i < items->count; i++) {
        lying_item *item = &WK_ITEMS(lying_item, *items)[i];
        const wk_dropped *left = wk_dropped_of(self->world, item->id);
        if (item->count - (left ? left->count : 0) >= count) {
            item->count -= count;
            return item->id;
        }
    }
    return 0;
}

static void set_item(game *self, const wk_game_body *given)
{
    wk_dropped *dropped = wk_get(self->world->dropped, given->id);
    lying_item *item = find_lying_item(self, given->id);
    dropped->count = given->count > 0 ? given->count : dropped->count;
    dropped->dropped_tick = NEVER;
    if (!item) {
        item = wk_list_push(self->plugin, &self->session->lying_items, sizeof *item);
    }
    *item = (lying_item){given->id, dropped->count};
}

static void forget_gone_items(game *self)
{
    wk_list *items = &self->session->lying_items;
    for (uint32_t i = items->count; i-- > 0;) {
        if (!wk_dropped_of(self->world, WK_ITEMS(lying_item, *items)[i].id)) {
            wk_list_remove(items, sizeof(lying_item), i);
        }
    }
}

static wk_entity make_body(game *self, const wk_game_body *given)
{
    if (given->item) {
        wk_name item = wk_intern(self->plugin, given->item);
        return wk_drop_item(self->world, item, given->count, given->position, given->velocity);
    }
    wk_spawn_request request = {.role = wk_intern(self->plugin, given->role),
                                .position = given->position};
    return wk_spawn(self->npcs, &request, NULL);
}

static void set_creature(game *self, const wk_game_body *given)
{
    bool mortal = given->max_health > 0;
    wk_set_puppet(self->npcs, given->id, mortal ? given->health : 1,
                  mortal ? given->max_health : 1);
    wk_name faction = wk_intern(self->plugin, given->faction);
    if (faction != wk_faction_of(self->npcs, given->id)) {
        wk_set_faction(self->npcs, given->id, faction);
    }
}

static wk_status set_body(game *self, wk_game_body *given)
{
    if (check_body(self, given) != WK_OK) {
        return WK_FAILED;
    }
    if (!wk_get(self->loans, given->id) || wk_player_of(self->world, given->id)) {
        given->id = make_body(self, given);
    }
    if (!given->id) {
        return wk_fail(self->plugin, "the world has no room for another entity");
    }
    mark_lent(self, given->id);
    wk_body *body = place(self, given->id, given->position, given->velocity, given->yaw);
    body->gait = wk_length(wk_flatten(given->velocity)) > 0 ? WK_GAIT_WALKING : WK_GAIT_IDLE;
    body->half_width = given->width > 0 ? given->width / 2 : body->half_width;
    body->eye_height = given->height > 0 ? given->height * EYE_SHARE : body->eye_height;
    body->height = given->height > 0 ? given->height : body->height;
    if (body->kind == WK_BODY_ITEM) {
        set_item(self, given);
    } else {
        set_creature(self, given);
    }
    return WK_OK;
}

static wk_status set_bodies(wk_game *service, wk_game_body *bodies, size_t size, uint32_t count)
{
    game *self = game_of(service);
    settle_session(self);
    for (uint32_t i = 0; i < count; i++) {
        wk_game_body *given = (wk_game_body *)((char *)bodies + i * size);
        wk_game_body body;
        copy_shared(&body, sizeof body, given, size);
        if (set_body(self, &body) != WK_OK) {
            return refuse_item(self, "body", i);
        }
        given->id = body.id;
    }
    return WK_OK;
}

static wk_status remove_entity(wk_game *service, wk_entity id)
{
    game *self = game_of(service);
    if (!wk_dropped_of(self->world, id)) {
        return wk_remove_creature(self->npcs, id);
    }
    wk_take_dropped(self->world, id, INT32_MAX);
    forget_gone_items(self);
    return WK_OK;
}

/* A save holds whatever the game had lent at the time. What it has not set again by the first tick
 * after a restore would otherwise stand there for ever. */
static void remove_absent(wk_plugin *plugin)
{
    game *self = plugin->instance;
    forget_gone_items(self);
    while (self->loans->count > self->present->count) {
        wk_entity oldest = 0;
        for (uint32_t row = 0; row < self->loans->count; row++) {
            wk_entity id = self->loans->entities[row];
            oldest = !wk_get(self->present, id) && (!oldest || id < oldest) ? id : oldest;
        }
        wk_detach(plugin, self->loans, oldest);
        if (wk_body_of(self->world, oldest)) {
            remove_entity(&self->service, oldest);
        }
    }
}

void add_bodies(game *self)
{
    wk_plugin *plugin = self->plugin;
    const wk_layout layout = WK_LAYOUT(loan, loan_fields);
    self->service.set_players = set_players;
    self->service.set_bodies = set_bodies;
    self->service.remove = remove_entity;
    self->loans = WK_ADD_COMPONENT(plugin, .name = "game_loan", .hidden = true, .state = layout,
                                   .help = "Marks a player, creature or item of the game's.");
    self->present = WK_ADD_COMPONENT(plugin, .name = "local:game_present", .hidden = true,
                                     .state = layout, .help = "The running game has set it.");
    WK_ADD_SYSTEM(plugin, .name = "remove absent bodies", .phase = WK_PHASE_INPUT,
                  .run = remove_absent,
                  .help = "After a restore, removes the game's bodies that it has not set again.");
}
