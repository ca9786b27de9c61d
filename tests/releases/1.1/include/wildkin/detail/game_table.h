/* The `game` service's table of functions. Call them through the wrappers that <wildkin/game.h>
 * includes, which state the contracts. Members are only ever appended. The structs may grow, so
 * each call passes the size that its caller knows. */
#ifndef WILDKIN_DETAIL_GAME_TABLE_H
#define WILDKIN_DETAIL_GAME_TABLE_H

#include <wildkin/host.h>

typedef struct wk_game_block_kind wk_game_block_kind;
typedef struct wk_game_hit wk_game_hit;
typedef struct wk_game_body wk_game_body;
typedef struct wk_game_box wk_game_box;
typedef struct wk_game_cell wk_game_cell;
typedef struct wk_game_chunk wk_game_chunk;
typedef struct wk_game_event wk_game_event;
typedef struct wk_game_figure wk_game_figure;
typedef struct wk_game_npc wk_game_npc;
typedef struct wk_game_player wk_game_player;
typedef struct wk_game_region wk_game_region;
typedef struct wk_game_report wk_game_report;
typedef struct wk_game_sky wk_game_sky;
typedef struct wk_game_spawning wk_game_spawning;
typedef struct wk_game_view wk_game_view;

typedef bool wk_game_accept_fn(void *context, uint64_t key);

typedef struct wk_game wk_game;
struct wk_game {
    wk_status (*set_blocks)(wk_game *, const wk_game_box *, size_t size, uint32_t count);
    wk_status (*set_players)(wk_game *, wk_game_player *, size_t size, uint32_t count);
    uint32_t (*read_npcs)(wk_game *, wk_game_npc *, size_t size, uint32_t capacity);
    uint32_t (*take_events)(wk_game *, wk_game_event *, size_t size, uint32_t capacity);
    const char *(*spelling)(wk_game *, uint32_t name_or_text);

    /* terrain.h */
    wk_status (*define_blocks)(wk_game *, const wk_game_block_kind *, size_t size, uint32_t count);
    uint32_t (*take_wanted_chunks)(wk_game *, wk_cell *, uint32_t capacity);
    wk_status (*set_chunk)(wk_game *, const wk_game_chunk *, size_t size);
    wk_status (*set_cells)(wk_game *, const wk_game_cell *, size_t size, uint32_t count);
    wk_status (*refresh_chunks)(wk_game *, wk_cell corner, wk_cell opposite);
    wk_status (*forget_chunks)(wk_game *, wk_cell corner, wk_cell opposite);

    /* bodies.h */
    wk_status (*set_bodies)(wk_game *, wk_game_body *, size_t size, uint32_t count);
    wk_entity (*spawn)(wk_game *, const wk_game_spawning *, size_t size);
    wk_status (*remove)(wk_game *, wk_entity);
    wk_status (*hurt)(wk_game *, const wk_game_hit *, size_t size);
    wk_status (*interact)(wk_game *, wk_entity player, wk_entity npc);

    /* drawing.h, reports.h */
    uint32_t (*read_view)(wk_game *, const wk_game_view *, size_t view_size, wk_game_figure *,
                          size_t size, uint32_t capacity);
    uint32_t (*take_reports)(wk_game *, wk_game_report *, size_t size, uint32_t capacity);

    /* clock.h */
    uint32_t (*pass_time)(wk_game *, double seconds);
    double (*tick_fraction)(wk_game *);
    wk_status (*set_sky)(wk_game *, const wk_game_sky *, size_t size);

    /* regions.h */
    uint32_t (*occupied_regions)(wk_game *, int32_t side, wk_cell *, uint32_t capacity);
    wk_status (*save_region)(wk_game *, wk_cell corner, wk_cell opposite, bool remove,
                             wk_game_region *, size_t size);
    wk_status (*restore_region)(wk_game *, const void *bytes, size_t byte_count,
                                wk_game_accept_fn *, void *context, wk_game_region *, size_t size);
    uint64_t (*key_of)(wk_game *, wk_entity);
    wk_entity (*find_npc)(wk_game *, uint64_t key);

    wk_status (*keep)(wk_game *, wk_entity npc);
};

/* The body of a wrapper: borrows the service, makes the call, and gives the service back. */
#define WK_DETAIL_GAME_CALL(host, type, absent, function, ...)                                     \
    wk_game *game = (wk_game *)wk_host_borrow(host, "game", 1);                                    \
    if (!game) {                                                                                   \
        return absent;                                                                             \
    }                                                                                              \
    type result = game->function(__VA_ARGS__);                                                     \
    wk_host_give_back(host);                                                                       \
    return result

#endif
