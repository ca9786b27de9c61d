/* For a game that embeds Wildkin: blocks and players in, NPCs and events out, in bulk. The `game`
 * plugin serves these calls. Make them between ticks, on the thread that is using the host.
 * After WK_FAILED, wk_host_error has the reason. */
#ifndef WILDKIN_GAME_H
#define WILDKIN_GAME_H

#include <wildkin/host.h>
#include <wildkin/world/bodies.h>

/* One kind of block between two corners, both included. */
typedef struct wk_game_box {
    wk_cell corner;
    wk_cell opposite;
    const char *block; /* such as "Stone", "Water" or "Empty" */
} wk_game_box;

typedef struct wk_game_player {
    const char *name; /* it may not begin with a digit or @ */
    wk_entity id;     /* leave it zero; it is filled in, and spares later calls a look-up */
    wk_vec3 position; /* of the feet */
    wk_vec3 velocity; /* blocks a second */
    float yaw;        /* degrees; 0 faces -Z */
    float pitch;
    wk_gait gait;
    bool crouching;
} wk_game_player;

/* Its strings last as long as the host. Commands know it by wk_entity_number(id). */
typedef struct wk_game_npc {
    wk_entity id;
    wk_entity flock; /* or zero */
    const char *role;
    const char *appearance; /* its model */
    const char *state;      /* compare it in any letter case, like the two above */
    const char *substate;
    wk_vec3 position;
    wk_vec3 velocity;
    float yaw;
    float pitch;
    float head_yaw;
    float head_pitch;
    float health;
    float max_health;
    wk_gait gait;
    bool alive;
} wk_game_npc;

typedef struct wk_game_event {
    uint64_t tick;
    const char *type; /* lasts as long as the host */
    wk_entity entity;
    const void *payload; /* what the event's header says, such as a wk_damage for "damaged" */
} wk_game_event;

/* Private. The structs above may grow, so each call passes the size that the caller knows. */
typedef struct wk_game wk_game;
struct wk_game {
    wk_status (*set_blocks)(wk_game *, const wk_game_box *, size_t size, uint32_t count);
    wk_status (*set_players)(wk_game *, wk_game_player *, size_t size, uint32_t count);
    uint32_t (*read_npcs)(wk_game *, wk_game_npc *, size_t size, uint32_t capacity);
    uint32_t (*take_events)(wk_game *, wk_game_event *, size_t size, uint32_t capacity);
    const char *(*spelling)(wk_game *, uint32_t name_or_text);
};

static inline wk_game *wk_detail_borrow_game(wk_host *host)
{
    return (wk_game *)wk_host_borrow(host, "game", 1);
}

/* Sets the boxes in order, and stops at the first that is refused. [embedder] */
static inline wk_status wk_game_set_blocks(wk_host *host, const wk_game_box *boxes, uint32_t count)
{
    wk_game *game = wk_detail_borrow_game(host);
    if (!game) {
        return WK_FAILED;
    }
    wk_status status = game->set_blocks(game, boxes, sizeof *boxes, count);
    wk_host_give_back(host);
    return status;
}

/* Moves the players, making those who are new, and stops at the first that is refused. A player
 * stays until the command `remove`, and one who has died stays dead until the command `player`.
 * [embedder] */
static inline wk_status wk_game_set_players(wk_host *host, wk_game_player *players, uint32_t count)
{
    wk_game *game = wk_detail_borrow_game(host);
    if (!game) {
        return WK_FAILED;
    }
    wk_status status = game->set_players(game, players, sizeof *players, count);
    wk_host_give_back(host);
    return status;
}

/* Writes up to `capacity` NPCs, in no order, and gives how many there are, which may be more.
 * [embedder] */
static inline uint32_t wk_game_read_npcs(wk_host *host, wk_game_npc *npcs, uint32_t capacity)
{
    wk_game *game = wk_detail_borrow_game(host);
    if (!game) {
        return 0;
    }
    uint32_t count = game->read_npcs(game, npcs, sizeof *npcs, capacity);
    wk_host_give_back(host);
    return count;
}

/* Takes the oldest waiting events, of the types that the setting `game.event` lists, and gives how
 * many it wrote. Their payloads last until the next tick, command, or call that sets or takes.
 * [embedder] */
static inline uint32_t wk_game_take_events(wk_host *host, wk_game_event *events, uint32_t capacity)
{
    wk_game *game = wk_detail_borrow_game(host);
    if (!game) {
        return 0;
    }
    uint32_t count = game->take_events(game, events, sizeof *events, capacity);
    wk_host_give_back(host);
    return count;
}

/* The characters of a name or text in a payload. They last as long as the host. [embedder] */
static inline const char *wk_game_spelling(wk_host *host, uint32_t name_or_text)
{
    wk_game *game = wk_detail_borrow_game(host);
    if (!game) {
        return "";
    }
    const char *spelling = game->spelling(game, name_or_text);
    wk_host_give_back(host);
    return spelling;
}

#endif
