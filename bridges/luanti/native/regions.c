/* NPCs as strings, for Luanti to store. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

static int occupied_regions(lua_State *lua)
{
    wk_host *host = host_of(lua);
    int32_t side = (int32_t)luaL_checkinteger(lua, 1);
    uint32_t capacity = wk_game_occupied_regions(host, side, NULL, 0);
    wk_cell *corners = lua_newuserdata(lua, capacity * sizeof *corners);
    uint32_t count = wk_game_occupied_regions(host, side, corners, capacity);
    push_cells(lua, corners, count < capacity ? count : capacity);
    return 1;
}

/* Pushes the bytes, then the list of keys. */
static int push_region(lua_State *lua, const wk_game_region *region)
{
    uint64_t *keys = calloc(region->key_count + 1, sizeof *keys);
    if (!keys) {
        abort();
    }
    for (uint32_t i = 0; i < region->key_count; i++) {
        keys[i] = region->keys[i];
    }
    push_copy(lua, region->bytes, region->byte_count);
    lua_createtable(lua, (int)region->key_count, 0);
    for (uint32_t i = 0; i < region->key_count; i++) {
        lua_pushnumber(lua, (double)keys[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    free(keys);
    return 2;
}

static int save_region(lua_State *lua)
{
    wk_cell corner = to_cell(lua, 1);
    wk_cell opposite = to_cell(lua, 2);
    wk_host *host = host_of(lua);
    wk_game_region saved = {0};
    if (wk_game_save_region(host, corner, opposite, lua_toboolean(lua, 3), &saved) != WK_OK) {
        return refuse(lua, wk_host_error(host));
    }
    return push_region(lua, &saved);
}

enum { DEAD_KEYS = 2 };

/* It allocates nothing, so no Lua runs inside the library's call. */
static bool is_alive(void *context, uint64_t key)
{
    lua_State *lua = context;
    lua_pushnumber(lua, (double)key);
    lua_rawget(lua, DEAD_KEYS);
    bool dead = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return !dead;
}

static int restore_region(lua_State *lua)
{
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    luaL_checktype(lua, DEAD_KEYS, LUA_TTABLE);
    wk_host *host = host_of(lua);
    wk_game_region outcome = {0};
    if (wk_game_restore_region(host, bytes, size, is_alive, lua, &outcome) == WK_OK) {
        return push_region(lua, &outcome);
    }
    char reason[512];
    snprintf(reason, sizeof reason, "%s", wk_host_error(host));
    push_region(lua, &outcome);
    lua_pushstring(lua, reason);
    return 3;
}

const luaL_Reg region_functions[] = {{"occupied_regions", occupied_regions},
                                     {"save_region", save_region},
                                     {"restore_region", restore_region},
                                     {0}};
