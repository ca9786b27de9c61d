/* The module's entry, and the life of its host. */
#include "bridge.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* What the bridge relies on, whatever the ini says. */
static const char *const fixed_settings[] = {"world.terrain=game", "game.reports=true",
                                             "plugins.guard=true"};

/* It lies above this file's folder. Lua is not asked, since a mod can replace what answers. */
static bool find_ini(char path[PATH_MAX])
{
    Dl_info info;
    const char *end = dladdr(fixed_settings, &info) ? strrchr(info.dli_fname, '/') : NULL;
    end = end ? memrchr(info.dli_fname, '/', (size_t)(end - info.dli_fname)) : NULL;
    return end && snprintf(path, PATH_MAX, "%.*s/wildkin.ini", (int)(end - info.dli_fname),
                           info.dli_fname) < PATH_MAX;
}

static int start(lua_State *lua)
{
    char(*pack_settings)[PATH_MAX + 16] = lua_newuserdata(lua, MAX_PACKS * sizeof *pack_settings);
    bridge *self = bridge_of(lua);
    char ini[PATH_MAX];
    if (self->host || !find_ini(ini)) {
        return refuse(lua, self->host ? "it is running already" : "cannot find the mod's folder");
    }
    const char *settings[WK_COUNT(fixed_settings) + MAX_PACKS];
    memcpy(settings, fixed_settings, sizeof fixed_settings);
    uint32_t count = WK_COUNT(fixed_settings);
    for (uint32_t i = 0; i < self->pack_count; i++) {
        pack_path(self, self->packs[i], stpcpy(pack_settings[i], "assets.pack="));
        settings[count++] = pack_settings[i];
    }
    wk_host_options options = {.size = sizeof options,
                               .settings = settings,
                               .setting_count = count,
                               .config_file = ini,
                               .log = keep_log_line,
                               .log_context = self};
    char error[1024];
    self->host = wk_host_open(&options, error, sizeof error);
    return self->host ? answer_status(lua, WK_OK) : refuse(lua, error);
}

/* Runs as Luanti closes its Lua state. In a single-player game the process goes on. */
static int stop(lua_State *lua)
{
    bridge *self = bridge_of(lua);
    wk_host_close(self->host);
    self->host = NULL;
    remove_packs(self);
    free_log(self);
    return 0;
}

static void add_functions(lua_State *lua, int state, const luaL_Reg *functions)
{
    for (; functions->name; functions++) {
        lua_pushvalue(lua, state);
        lua_pushcclosure(lua, functions->func, 1);
        lua_setfield(lua, -2, functions->name);
    }
}

WK_EXPORT int luaopen_wildkin(lua_State *lua);

int luaopen_wildkin(lua_State *lua)
{
    bridge *self = lua_newuserdata(lua, sizeof *self);
    memset(self, 0, sizeof *self);
    pthread_mutex_init(&self->log_lock, NULL);
    int state = lua_gettop(lua);
    lua_newtable(lua);
    add_functions(lua, state, (const luaL_Reg[]){{"__gc", stop}, {0}});
    lua_setmetatable(lua, state);

    const luaL_Reg own[] = {{"start", start}, {0}};
    const luaL_Reg *const all[] = {
        own,           body_functions, command_functions, frame_functions,
        log_functions, pack_functions, region_functions,  terrain_functions};
    lua_newtable(lua);
    for (size_t i = 0; i < WK_COUNT(all); i++) {
        add_functions(lua, state, all[i]);
    }
    return 1;
}
