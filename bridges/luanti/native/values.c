/* Values on their way between Lua and the library. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

static const wk_vec3 node_centre = {0.5, 0.5, 0.5};

bridge *bridge_of(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

wk_host *host_of(lua_State *lua)
{
    wk_host *host = bridge_of(lua)->host;
    if (!host) {
        luaL_error(lua, "Wildkin is not running");
    }
    return host;
}

uint64_t to_id(lua_State *lua, int index)
{
    double id = lua_tonumber(lua, index);
    return id >= 0 && id < 0x1p63 ? (uint64_t)id : 0;
}

wk_vec3 to_vector(lua_State *lua, int index)
{
    return wk_vec(number_field(lua, index, "x"), number_field(lua, index, "y"),
                  number_field(lua, index, "z"));
}

wk_cell to_cell(lua_State *lua, int index)
{
    return (wk_cell){whole_field(lua, index, "x"), whole_field(lua, index, "y"),
                     whole_field(lua, index, "z")};
}

double number_field(lua_State *lua, int table, const char *name)
{
    lua_getfield(lua, table, name);
    double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return isfinite(number) ? number : 0;
}

int32_t whole_field(lua_State *lua, int table, const char *name)
{
    return (int32_t)fmax(-1e6, fmin(1e6, number_field(lua, table, name)));
}

bool flag_field(lua_State *lua, int table, const char *name)
{
    lua_getfield(lua, table, name);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

uint64_t id_field(lua_State *lua, int table, const char *name)
{
    lua_getfield(lua, table, name);
    uint64_t id = to_id(lua, -1);
    lua_pop(lua, 1);
    return id;
}

wk_vec3 vector_field(lua_State *lua, int table, const char *name)
{
    lua_getfield(lua, table, name);
    wk_vec3 vector = lua_istable(lua, -1) ? to_vector(lua, lua_gettop(lua)) : wk_vec(0, 0, 0);
    lua_pop(lua, 1);
    return vector;
}

wk_vec3 position_field(lua_State *lua, int table, const char *name)
{
    return wk_add(vector_field(lua, table, name), node_centre);
}

const char *text_field(lua_State *lua, int table, const char *name)
{
    lua_getfield(lua, table, name);
    return lua_tostring(lua, -1);
}

void set_number(lua_State *lua, const char *name, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, name);
}

void set_text(lua_State *lua, const char *name, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, name);
}

static void fill_vector(lua_State *lua, wk_vec3 vector)
{
    set_number(lua, "x", vector.x);
    set_number(lua, "y", vector.y);
    set_number(lua, "z", vector.z);
}

/* A table that is there already is filled again, which spares the collector. */
void set_vector(lua_State *lua, const char *name, wk_vec3 vector)
{
    lua_getfield(lua, -1, name);
    if (lua_istable(lua, -1)) {
        fill_vector(lua, vector);
        lua_pop(lua, 1);
        return;
    }
    lua_pop(lua, 1);
    lua_createtable(lua, 0, 3);
    fill_vector(lua, vector);
    lua_setfield(lua, -2, name);
}

void set_position(lua_State *lua, const char *name, wk_vec3 position)
{
    set_vector(lua, name, wk_sub(position, node_centre));
}

void push_cells(lua_State *lua, const wk_cell *cells, uint32_t count)
{
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(lua, 0, 3);
        fill_vector(lua, wk_vec(cells[i].x, cells[i].y, cells[i].z));
        lua_rawseti(lua, -2, (int)i + 1);
    }
}

void push_copy(lua_State *lua, const void *bytes, size_t size)
{
    char *copy = malloc(size + 1);
    if (!copy) {
        abort();
    }
    memcpy(copy, size ? bytes : "", size);
    lua_pushlstring(lua, copy, size);
    free(copy);
}

int refuse(lua_State *lua, const char *reason)
{
    lua_pushnil(lua);
    push_copy(lua, reason, strlen(reason));
    return 2;
}

int answer_status(lua_State *lua, wk_status status)
{
    if (status != WK_OK) {
        return refuse(lua, wk_host_error(host_of(lua)));
    }
    lua_pushboolean(lua, true);
    return 1;
}

int answer_id(lua_State *lua, uint64_t id)
{
    if (!id) {
        return refuse(lua, wk_host_error(host_of(lua)));
    }
    lua_pushnumber(lua, (double)id);
    return 1;
}
