/* Nodes and mapblocks. A mapblock is a chunk, and a content id the number of a kind. */
#include "bridge.h"

enum { CHUNK_CELLS = WK_GAME_CHUNK_SIDE * WK_GAME_CHUNK_SIDE * WK_GAME_CHUNK_SIDE };

static int define_block(lua_State *lua)
{
    static const struct {
        const char *name;
        uint32_t bit;
    } traits[] = {{"solid", WK_BLOCK_SOLID},   {"fluid", WK_BLOCK_FLUID},
                  {"opaque", WK_BLOCK_OPAQUE}, {"harmful", WK_BLOCK_HARMFUL},
                  {"door", WK_BLOCK_DOOR},     {"climbable", WK_BLOCK_CLIMBABLE}};
    wk_game_block_kind kind = {.number = (uint16_t)whole_field(lua, 1, "number"),
                               .name = text_field(lua, 1, "name"),
                               .height = (float)number_field(lua, 1, "height"),
                               .damage = (float)number_field(lua, 1, "damage"),
                               .glow = (float)number_field(lua, 1, "glow"),
                               .tags = text_field(lua, 1, "tags"),
                               .when_used = text_field(lua, 1, "when_used")};
    luaL_argcheck(lua, kind.name, 1, "it has no name");
    for (size_t i = 0; i < WK_COUNT(traits); i++) {
        kind.traits |= flag_field(lua, 1, traits[i].name) ? traits[i].bit : 0;
    }
    return answer_status(lua, wk_game_define_blocks(host_of(lua), &kind, 1));
}

static int wanted_chunks(lua_State *lua)
{
    wk_cell corners[8];
    push_cells(lua, corners, wk_game_take_wanted_chunks(host_of(lua), corners, WK_COUNT(corners)));
    return 1;
}

static int set_chunk(lua_State *lua)
{
    uint16_t kinds[CHUNK_CELLS];
    wk_game_chunk chunk = {
        .corner = to_cell(lua, 1), .kinds = kinds, .biome = luaL_checkstring(lua, 3)};
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (int i = 0; i < CHUNK_CELLS; i++) {
        lua_rawgeti(lua, 2, i + 1);
        kinds[i] = (uint16_t)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    return answer_status(lua, wk_game_set_chunk(host_of(lua), &chunk));
}

static int refresh_chunks(lua_State *lua)
{
    wk_cell corner = to_cell(lua, 1);
    wk_cell opposite = to_cell(lua, 2);
    return answer_status(lua, wk_game_refresh_chunks(host_of(lua), corner, opposite));
}

static int forget_chunk(lua_State *lua)
{
    wk_cell corner = to_cell(lua, 1);
    return answer_status(lua, wk_game_forget_chunks(host_of(lua), corner, corner));
}

const luaL_Reg terrain_functions[] = {
    {"define_block", define_block},     {"wanted_chunks", wanted_chunks}, {"set_chunk", set_chunk},
    {"refresh_chunks", refresh_chunks}, {"forget_chunk", forget_chunk},   {0}};
