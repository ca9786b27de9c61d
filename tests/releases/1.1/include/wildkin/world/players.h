/* Players: bodies of WK_BODY_PLAYER that commands steer. Their bodies show whether they sprint or
 * crouch, and their labels are their names. Part of <wildkin/world.h>. */
#ifndef WILDKIN_WORLD_PLAYERS_H
#define WILDKIN_WORLD_PLAYERS_H

#include <wildkin/detail/world_table.h>

typedef enum wk_game_mode { WK_ADVENTURE, WK_CREATIVE } wk_game_mode;

/* Written only serially, so any thread may read it. */
typedef struct wk_player {
    wk_game_mode mode;
    bool detectable; /* since 1.1: NPCs notice them even in creative mode */
} wk_player;

/* Public; their entity is the player. */
#define WK_EVENT_PLAYER_JOINED "player_joined" /* no payload */
#define WK_EVENT_PLAYER_PLACED "player_placed" /* no payload: one who had joined was moved */
#define WK_EVENT_MODE_CHANGED "mode_changed"   /* a wk_player */

/* For other plugins to emit, in any phase, to slow or hasten a player whom `walk` or `stroll` is
 * moving. Its payload is a double from 0 up, which scales their next move only. Several multiply.
 */
#define WK_EVENT_HINDER_PLAYER "hinder_player"

/* A row, as from wk_get; NULL when the entity is gone or is no player. [any] */
static inline const wk_player *wk_player_of(const wk_world *world, wk_entity entity)
{
    return (const wk_player *)wk_get(world->players, entity);
}

/* Whether it is a player whom NPCs do not notice. Whatever senses creatures should pass over such a
 * one. [any] */
static inline bool wk_is_undetectable(const wk_world *world, wk_entity entity)
{
    const wk_player *player = wk_player_of(world, entity);
    return player && player->mode == WK_CREATIVE && !player->detectable;
}

/* Makes a player, or moves the one of that name. Gives zero, with a reason for the running command,
 * when the name cannot be had or the position is outside the world. [serial] */
static inline wk_entity wk_put_player(wk_world *world, const char *name, wk_vec3 position)
{
    return world->table->put_player(world, name, position);
}

/* What is this player's for good, in this run and the next: the key that a game gave them, or else
 * their name. Keep it, and not the id, to remember a player. Zero for what is no player. [any] */
static inline wk_text wk_player_key(wk_world *world, wk_entity player)
{
    return world->table->player_key(world, player);
}

/* The player with that key; zero while they are not in the world. [any] */
static inline wk_entity wk_find_player(wk_world *world, wk_text key)
{
    return world->table->find_player(world, key);
}

/* Makes a player with a key that no other has, and with that label if it can be had. Fails as
 * wk_put_player does. [serial] */
static inline wk_entity wk_join_player(wk_world *world, wk_text key, const char *label,
                                       wk_vec3 position)
{
    return world->table->join_player(world, key, label, position);
}

/* Emits WK_EVENT_MODE_CHANGED if it is a change. Does nothing for what is no player. [serial] */
static inline void wk_set_mode(wk_world *world, wk_entity player, wk_game_mode mode)
{
    world->table->set_mode(world, player, mode);
}

/* The speed at which `walk` or `stroll` has the player going, and where to; zero, and nowhere, if
 * neither has. Not in the move phase. [any] */
static inline double wk_walk_of(const wk_world *world, wk_entity player, wk_vec3 *destination)
{
    return world->table->walk_of(world, player, destination);
}

/* Does what the command `walk` does, at so many blocks a second. Does nothing for what is no
 * player. Since 1.1. [serial] */
static inline void wk_walk_player(wk_world *world, wk_entity player, wk_vec3 destination,
                                  double speed)
{
    world->table->walk(world, player, destination, speed);
}

/* Ends a player's walk. One who is off the ground falls. [serial] */
static inline void wk_halt_player(wk_world *world, wk_entity player)
{
    world->table->halt(world, player);
}

#endif
