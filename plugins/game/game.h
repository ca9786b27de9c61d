/* The plugin's instance, and what its files ask of each other. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include <wildkin/game.h>
#include <wildkin/npc.h>
#include <wildkin/world/outside.h>

typedef struct game_settings {
    wk_list events; /* of wk_name */
    bool reports;
    int32_t catch_up;
    int64_t key_seed;
} game_settings;

/* Records that wait for the game to take them. */
typedef struct queue {
    wk_list bytes;
    uint32_t taken; /* of those */
    bool overflowing;
} queue;

/* What passes between the game and the library is no state of the world. Instances share it across
 * reloads and restores, and only the running one writes to it. */
typedef struct session {
    uint32_t references;
    wk_arena *arena;
    queue events;
    queue reports;
    wk_list views;       /* of view, by number */
    wk_list lying_items; /* of lying_item */
    double spare_ticks;
    wk_list region_bytes;
    wk_list region_keys;
} session;

typedef struct game {
    wk_game service; /* first, so that a service handle is also the instance */
    wk_plugin *plugin;
    wk_world *world;
    wk_npcs *npcs;
    game_settings settings;
    session *session;
    bool restored; /* the session has yet to be rid of what belongs to the former world */

    wk_component *keys;
    wk_component *attacks;
    wk_component *loans; /* marks what the game has lent to the world */
    wk_component *present;
    uint64_t key_salt;
    wk_name keep_event;
    wk_map event_types;  /* those that `game.event` lists, by name */
    wk_map translations; /* of events into reports, by name */
    bool unreported;     /* while NPCs are removed that live on in a region */
    /* The hit that the game has just told of, and would deal again if it were reported. */
    wk_entity told_victim;
    wk_entity told_attacker;
    uint64_t told_tick;
} game;

static inline game *game_of(wk_game *service)
{
    return (game *)service;
}

/* Between this SDK's struct and the caller's, which may be of another size. */
static inline void copy_shared(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

/* Puts which item of an array it was before the reason given. */
static inline wk_status refuse_item(game *self, const char *noun, uint32_t index)
{
    const char *reason = wk_take_failure(self->plugin);
    return wk_fail(self->plugin, "%s %u: %s", noun, index, reason);
}

/* False for players, and for the game's own creatures. */
static inline bool is_own_npc(const game *self, wk_entity entity)
{
    return wk_get(self->npcs->minds, entity) && !wk_puppet_of(self->npcs, entity);
}

/* queue.c. Room for a record at the end; NULL, with one warning, while the queue is full. */
void *enqueue(game *self, queue *waiting, uint32_t size, const char *noun);
/* The oldest record, which stays until `taken` is raised by its size; NULL if there is none. */
const void *first_in(const queue *waiting);

/* keys.c */
uint64_t key_of(wk_game *service, wk_entity npc);
wk_entity find_npc(wk_game *service, uint64_t key);
/* Zero if it has not been given one. */
uint64_t known_key(const game *self, wk_entity npc);

/* bodies.c */
typedef struct lying_item {
    wk_entity id;
    int32_t count; /* when last seen */
} lying_item;

/* The game's item of which `count` have just been picked up; zero if it was none of the game's. */
wk_entity note_picked_item(game *self, int32_t count);

/* figures.c: an NPC as a view last told of it, or as it is now. */
typedef struct figure {
    wk_vec3 position;
    wk_vec3 velocity;
    float yaw;
    float pitch;
    float head_yaw;
    float head_pitch;
    float health;
    float max_health;
    struct {
        wk_game_pose pose;
        wk_name layers[WK_ANIMATION_FACE + 1];
    } animation;
    struct {
        wk_name role;
        wk_name appearance;
        wk_text name;
        wk_name held_item;
        float width;
        float height;
    } style;
} figure;

figure figure_of(game *self, wk_entity npc);
wk_game_figure spell_out(const game *self, const figure *shape);

/* Each fills in its part of the service, and registers what that needs. */
void add_terrain(game *self);
void add_clock(game *self);
void add_keys(game *self);
void add_bodies(game *self);
void add_requests(game *self);
void add_figures(game *self);
void add_views(game *self);
void add_events(game *self);
void add_reports(game *self);
void add_regions(game *self);

void choose_events(game *self);
void prepare_reports(game *self);
void free_views(game *self);
/* After a restore, drops the events and reports of the former world. */
void settle_session(game *self);

#endif
