/* The commands that Lua may run. */
#include "bridge.h"

#include <string.h>

/* None takes a path, loads code, runs another command or stops the clock. What is not listed, a C
 * mod's commands included, is left to the server's owner and `wildkin ctl`. */
static const char *const allowed[] = {"attack",
                                      "damage",
                                      "disband",
                                      "elements",
                                      "flag",
                                      "get",
                                      "give",
                                      "hold",
                                      "join",
                                      "kill",
                                      "leave",
                                      "list",
                                      "look",
                                      "memory",
                                      "pack ids",
                                      "pack reload",
                                      "path",
                                      "plugin list",
                                      "positions",
                                      "remove",
                                      "role",
                                      "spawn",
                                      "spawner beacon",
                                      "spawner list",
                                      "spawner marker",
                                      "spawner remove",
                                      "spawner suppressor",
                                      "spawner trigger",
                                      "state",
                                      "stats",
                                      "take",
                                      "target",
                                      "task",
                                      "teleport",
                                      "trace",
                                      "trade",
                                      "tree",
                                      "wear",
                                      "why"};

static bool is_allowed(const char *line)
{
    for (size_t i = 0; i < WK_COUNT(allowed); i++) {
        size_t length = strlen(allowed[i]);
        if (strncmp(line, allowed[i], length) == 0 && (!line[length] || line[length] == ' ')) {
            return true;
        }
    }
    return false;
}

static int command(lua_State *lua)
{
    const char *line = luaL_checkstring(lua, 1);
    if (!is_allowed(line) || strpbrk(line, "\r\n")) {
        return refuse(lua, "that command cannot be run from the game");
    }
    const char *reply = wk_host_command(host_of(lua), line);
    push_copy(lua, reply, strlen(reply));
    return 1;
}

const luaL_Reg command_functions[] = {{"command", command}, {0}};
