/* A game that owns its world: rock below y = 0, and whatever a test puts on it. */
#ifndef TESTS_TOY_GAME_H
#define TESTS_TOY_GAME_H

/* Before cmocka, whose macro `fail` has the name of a member in the SDK. */
#include <wildkin/game.h>
#include <wildkin/world.h>

#include "wilds.h"

enum { AIR = 126, ROCK = 0, DOOR = 300, OPEN_DOOR, LADDER, SLAB, CARPET, LAMP = 65535 };

typedef struct toy_game {
    test_world *world;
    wk_host *host;
    wk_game_cell built[512];
    uint32_t built_count;
    uint32_t chunks_served;
    wk_game_report reports[1024];
    uint32_t report_count;
} toy_game;

#define assert_ok(call) assert_int_equal(call, WK_OK)
#define assert_refused(toy, call, reason)                                                          \
    (assert_int_equal(call, WK_FAILED), assert_contains(wk_host_error((toy)->host), reason))
#define open_toy(toy, ...)                                                                         \
    begin_toy(toy, open_world("world.terrain=game", "game.reports=true", __VA_ARGS__))

static inline void begin_toy(toy_game *toy, test_world *world)
{
    const uint32_t solid = WK_BLOCK_SOLID | WK_BLOCK_OPAQUE;
    const wk_game_block_kind kinds[] = {
        {AIR, .name = "air"},
        {ROCK, "toy:rock", solid, .tags = " Grass ,Soil,"},
        {DOOR, "toy:door", solid | WK_BLOCK_DOOR, .when_used = "toy:open_door"},
        {OPEN_DOOR, "toy:open_door", WK_BLOCK_DOOR, .when_used = "toy:door"},
        {LADDER, "toy:ladder", .traits = WK_BLOCK_CLIMBABLE},
        {SLAB, "toy:slab", solid, .height = 0.5F},
        {CARPET, "toy:carpet", solid, .height = 0.125F},
        {LAMP, "toy:lamp", .glow = 1},
    };
    *toy = (toy_game){.world = world, .host = host_of(world)};
    assert_ok(wk_game_define_blocks(toy->host, kinds, WK_COUNT(kinds)));
}

static inline void serve_chunk(toy_game *toy, wk_cell corner)
{
    uint16_t kinds[16][16][16];
    for (int i = 0; i < 4096; i++) {
        kinds[i / 256][i / 16 % 16][i % 16] = corner.y < 0 ? ROCK : AIR;
    }
    for (uint32_t i = 0; i < toy->built_count; i++) {
        wk_cell at = toy->built[i].cell;
        if ((at.x & ~15) == corner.x && (at.y & ~15) == corner.y && (at.z & ~15) == corner.z) {
            kinds[at.z & 15][at.y & 15][at.x & 15] = toy->built[i].kind;
        }
    }
    assert_ok(wk_game_set_chunk(toy->host, &(wk_game_chunk){corner, .kinds = kinds[0][0]}));
    toy->chunks_served++;
}

static inline void serve_chunks(toy_game *toy)
{
    for (wk_cell corner; wk_game_take_wanted_chunks(toy->host, &corner, 1);) {
        serve_chunk(toy, corner);
    }
}

static inline void build(toy_game *toy, wk_cell low, wk_cell high, uint16_t kind)
{
    for (wk_cell at = low; at.z <= high.z; at.z++) {
        for (at.y = low.y; at.y <= high.y; at.y++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                assert_true(toy->built_count < WK_COUNT(toy->built));
                toy->built[toy->built_count] = (wk_game_cell){at, .kind = kind};
                assert_ok(wk_game_set_cells(toy->host, &toy->built[toy->built_count++], 1));
            }
        }
    }
}

static inline void play(toy_game *toy, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        serve_chunks(toy);
        wk_host_update(toy->host);
    }
}

/* The first report of that type since the game began, or NULL. */
static inline const wk_game_report *reported(toy_game *toy, wk_game_report_type type)
{
    toy->report_count += wk_game_take_reports(toy->host, toy->reports + toy->report_count,
                                              (uint32_t)WK_COUNT(toy->reports) - toy->report_count);
    for (uint32_t i = 0; i < toy->report_count; i++) {
        if (toy->reports[i].type == type) {
            return &toy->reports[i];
        }
    }
    return NULL;
}

static inline const wk_game_report *play_until(toy_game *toy, wk_game_report_type type)
{
    for (int i = 0; i < 900 && !reported(toy, type); i++) {
        play(toy, 1);
    }
    assert_non_null(reported(toy, type));
    return reported(toy, type);
}

static inline wk_entity spawn(toy_game *toy, const char *role, double x, double y, double z)
{
    wk_entity id = wk_game_spawn(toy->host, &(wk_game_spawning){role, .position = {x, y, z}});
    assert_string_equal(wk_host_error(toy->host), "");
    return id;
}

static inline const cJSON *get(toy_game *toy, wk_entity id)
{
    return json_at(ask(toy->world, "get %llu", wk_entity_number(id)), "entity");
}

static inline wk_game_player player_at(double x, double y, double z)
{
    return (wk_game_player){"1337gamer", .position = {x, y, z}, .key = "42", .health = 20,
                            .max_health = 20};
}

/* Writes a role that walks, with those further keys, and gives the setting for its pack. */
static inline const char *add_role(const char *pack, const char *name, const char *keys)
{
    write_file(pack, text_of("Server/NPC/Roles/%s.json", name),
               quoted(text_of("{'Type': 'Generic', 'Appearance': 'Thing', 'NameTranslationKey': "
                              "'thing', 'MaxHealth': 10, 'MotionControllerList': [{'Type': 'Walk', "
                              "'Acceleration': 100}], %s}",
                              keys)));
    return text_of("assets.pack=%s", pack);
}

#define STANDS "'Instructions': [{'BodyMotion': {'Type': 'Nothing'}}]"
#define SEEKS                                                                                      \
    "'Instructions': [{'Sensor': {'Type': 'Player', 'Range': 60}, 'BodyMotion': {'Type': 'Seek', " \
    "'StopDistance': 1, 'SlowDownDistance': 1}}]"

#endif
