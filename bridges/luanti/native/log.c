/* The library logs from any thread, and Lua may run on only one: lines wait here in between. */
#include "bridge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void keep_log_line(void *context, wk_level level, const char *source, const char *message)
{
    bridge *self = context;
    pthread_mutex_lock(&self->log_lock);
    if (self->log_count == MAX_LOG_LINES - 1) {
        level = WK_WARNING;
        source = "log";
        message = "too many lines at once: the rest are left out";
    }
    char *text = NULL;
    if (self->log_count < MAX_LOG_LINES && asprintf(&text, "%s: %s", source, message) >= 0) {
        self->log[self->log_count++] = (log_line){level, text};
    }
    pthread_mutex_unlock(&self->log_lock);
}

static uint32_t take_lines(bridge *self, log_line *lines)
{
    pthread_mutex_lock(&self->log_lock);
    uint32_t count = self->log_count;
    memcpy(lines, self->log, count * sizeof *lines);
    self->log_count = 0;
    pthread_mutex_unlock(&self->log_lock);
    return count;
}

void free_log(bridge *self)
{
    log_line lines[MAX_LOG_LINES];
    for (uint32_t count = take_lines(self, lines); count > 0; count--) {
        free(lines[count - 1].text);
    }
}

static int take_log(lua_State *lua)
{
    static const char *const levels[] = {
        [WK_DEBUG] = "info", [WK_INFO] = "action", [WK_WARNING] = "warning", [WK_ERROR] = "error"};
    log_line lines[MAX_LOG_LINES];
    uint32_t count = take_lines(bridge_of(lua), lines);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(lua, 0, 2);
        set_text(lua, "level", levels[lines[i].level]);
        set_text(lua, "text", lines[i].text);
        lua_rawseti(lua, -2, (int)i + 1);
        free(lines[i].text);
    }
    return 1;
}

const luaL_Reg log_functions[] = {{"take_log", take_log}, {0}};
