/* Other mods' packs. Lua reads their files under Luanti's own rules and hands over the bytes, which
 * become a zip in a private folder. So the library never opens a path that a mod has named. */
#include "bridge.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

void pack_path(const bridge *self, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%.4000s/%s.zip", self->pack_folder, name);
}

void remove_packs(bridge *self)
{
    for (; self->pack_count > 0; self->pack_count--) {
        char path[PATH_MAX];
        pack_path(self, self->packs[self->pack_count - 1], path);
        unlink(path);
    }
    rmdir(self->pack_folder);
}

static bool is_mod_name(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= MAX_PACK_NAME && name[length] == '\0';
}

static bool is_known(const bridge *self, const char *name)
{
    for (uint32_t i = 0; i < self->pack_count; i++) {
        if (strcmp(self->packs[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool make_folder(bridge *self)
{
    const char *parent = getenv("TMPDIR");
    snprintf(self->pack_folder, PATH_MAX, "%s/wildkin-packs-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(self->pack_folder)) {
        self->pack_folder[0] = '\0';
    }
    return self->pack_folder[0];
}

/* The bytes must last until the archive is closed. */
static bool add_file(zip_t *archive, const char *name, const char *bytes, size_t size)
{
    zip_source_t *source = zip_source_buffer(archive, bytes, size, 0);
    zip_int64_t index = source ? zip_file_add(archive, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0;
}

/* Nothing here allocates in Lua, so the table's strings stay where they are. */
static bool add_assets(lua_State *lua, int files, zip_t *archive)
{
    for (lua_pushnil(lua); lua_next(lua, files); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || lua_type(lua, -1) != LUA_TSTRING) {
            continue;
        }
        size_t size = 0;
        const char *bytes = lua_tolstring(lua, -1, &size);
        const char *name = lua_tostring(lua, -2);
        if (strncmp(name, "Server/", 7) == 0 && !add_file(archive, name, bytes, size)) {
            return false;
        }
    }
    return true;
}

static int put_pack(lua_State *lua)
{
    bridge *self = bridge_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    bool known = is_known(self, name);
    if (!is_mod_name(name) || (!known && (self->host || self->pack_count == MAX_PACKS))) {
        return refuse(lua, "packs are named after their mods, and at most 256 come at the start");
    }
    if (!self->pack_folder[0] && !make_folder(self)) {
        return refuse(lua, strerror(errno));
    }
    char path[PATH_MAX];
    pack_path(self, name, path);
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!archive) {
        return refuse(lua, "cannot write to the temporary folder");
    }
    char text[256];
    snprintf(text, sizeof text, "{\"Group\":\"Luanti\",\"Name\":\"%s\",\"Version\":\"1.0.0\"}",
             name);
    if (!add_file(archive, "manifest.json", text, strlen(text)) || !add_assets(lua, 2, archive) ||
        zip_close(archive) != 0) {
        snprintf(text, sizeof text, "%s", zip_strerror(archive));
        zip_discard(archive);
        return refuse(lua, text);
    }
    if (!known) {
        snprintf(self->packs[self->pack_count++], sizeof *self->packs, "%s", name);
    }
    return answer_status(lua, WK_OK);
}

const luaL_Reg pack_functions[] = {{"put_pack", put_pack}, {0}};
