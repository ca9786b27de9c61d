/* The game's players, creatures and things, and what they do to NPCs. Part of <wildkin/game.h>.
 *
 * The library neither moves nor heals nor kills what the game owns. A hit to it comes as a
 * WK_GAME_HIT report, and the game sets whatever health is left. After a save is resumed or loaded,
 * the first tick removes what the game owned then and has not set again. */
#ifndef WILDKIN_GAME_BODIES_H
#define WILDKIN_GAME_BODIES_H

#include <wildkin/detail/game_table.h>
#include <wildkin/world/bodies.h>
#include <wildkin/world/players.h>

struct wk_game_player {
    const char
        *name;    /* any text if there is a `key`; otherwise it may not begin with a digit or @ */
    wk_entity id; /* leave it zero; it is filled in, and spares later calls a look-up */
    wk_vec3 position; /* of the feet */
    wk_vec3 velocity; /* blocks a second */
    float yaw;
    float pitch;
    wk_gait gait;
    bool crouching;

    /* Any text that is this player's for good, such as an account's id; mods remember them by it.
     * With a key the game owns what follows. Without, that is ignored and the library owns it. */
    const char *key;
    float health; /* zero is dead, and more brings them back */
    float max_health;
    const char *held_item; /* or NULL; it is all that NPCs know of what they carry */
    int32_t held_count;    /* zero counts as one */
    wk_game_mode mode;     /* hits pass a creative player by */
};

/* A creature or thing of the game's. Its `role` or `item` counts only when it is made. */
struct wk_game_body {
    wk_entity id; /* zero makes one, and is filled in */
    /* The role that NPCs take it for, so that wolves hunt what passes for a "Sheep". None of
     * its instructions run. For one that passes for nothing, write a role that is in no group. */
    const char *role;
    const char *faction; /* optional: it counts as a member of the NPC group of this name */
    /* Or else it is `count` of this item, which falls, for NPCs to find and pick up. */
    const char *item;
    int32_t count;
    wk_vec3 position; /* of the feet */
    wk_vec3 velocity;
    float yaw;
    float width; /* zero, like a zero height, leaves the role's or an item's */
    float height;
    float health;     /* zero is dead, and more brings it back */
    float max_health; /* zero for a thing without health, which never dies */
};

struct wk_game_spawning {
    const char *role;
    wk_vec3 position;
    float yaw;
    int32_t count;  /* above 1, a flock of so many */
    bool find_spot; /* it goes to a spot nearby where the role can be, or is refused */
};

struct wk_game_hit {
    wk_entity victim;
    wk_entity attacker; /* a player, a body or an NPC; or zero */
    double amount;      /* before the victim's armour and guard */
    wk_vec3 knockback;  /* blocks a second */
    const char *type;   /* such as "Fire"; NULL is "Physical" */
};

/* Sets the players, making those who are new, and stops at the first that is refused. A player
 * stays until wk_game_remove. One without a key who has died stays dead until the command `player`.
 * [embedder] */
static inline wk_status wk_game_set_players(wk_host *host, wk_game_player *players, uint32_t count)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_players, game, players, sizeof *players,
                        count);
}

/* Sets the bodies, and stops at the first that is refused. One stays as it was last set until
 * wk_game_remove; one whose id is gone, as after a `load`, is made anew. [embedder] */
static inline wk_status wk_game_set_bodies(wk_host *host, wk_game_body *bodies, uint32_t count)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, set_bodies, game, bodies, sizeof *bodies,
                        count);
}

/* Makes an NPC or a flock, and gives it or its leader; zero on failure. [embedder] */
static inline wk_entity wk_game_spawn(wk_host *host, const wk_game_spawning *spawning)
{
    WK_DETAIL_GAME_CALL(host, wk_entity, 0, spawn, game, spawning, sizeof *spawning);
}

/* Makes an NPC one that spawning never takes away, as befits one that has been tamed. Refused for
 * what is no NPC. [embedder] */
static inline wk_status wk_game_keep(wk_host *host, wk_entity npc)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, keep, game, npc);
}

/* Takes a player, a body or an NPC out of the world. Refused for one that is gone. [embedder] */
static inline wk_status wk_game_remove(wk_host *host, wk_entity id)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, remove, game, id);
}

/* Strikes an NPC, at once. It reacts as to any hit, and reports tell what came of it. Or tells
 * of a hit that the game has dealt to a player or body of its own, before it sets their health:
 * NPCs notice that, and it is not reported. Refused for any other victim, or a number that is out
 * of range. [embedder] */
static inline wk_status wk_game_hurt(wk_host *host, const wk_game_hit *hit)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, hurt, game, hit, sizeof *hit);
}

/* Has a player use an NPC, with what they hold. It answers in the next tick. Refused if it is out
 * of reach, dead or busy. [embedder] */
static inline wk_status wk_game_interact(wk_host *host, wk_entity player, wk_entity npc)
{
    WK_DETAIL_GAME_CALL(host, wk_status, WK_FAILED, interact, game, player, npc);
}

#endif
