/* The Lua module that joins Luanti to libwildkin. types/native.lua describes it from Lua's side.
 *
 * Every mod shares one Lua state, so assume that an untrusted mod can call all of it with any
 * arguments. Hence no function takes a path or a setting, and only listed commands run.
 *
 * Whatever allocates in Lua may run a finalizer, which may call this module again. So read all
 * arguments before calling the library, and hold none of its short-lived memory while pushing. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include <lauxlib.h>
#include <limits.h>
#include <pthread.h>
#include <wildkin/game.h>
#include <wildkin/maths.h>

enum { MAX_PACKS = 256, MAX_PACK_NAME = 64, MAX_LOG_LINES = 512 };

typedef struct log_line {
    wk_level level;
    char *text;
} log_line;

typedef struct bridge {
    wk_host *host; /* NULL until `start` succeeds */
    uint32_t last_figure_count;

    char pack_folder[PATH_MAX]; /* private to this process; empty until a pack is put */
    char packs[MAX_PACKS][MAX_PACK_NAME + 1];
    uint32_t pack_count;

    pthread_mutex_t log_lock;
    log_line log[MAX_LOG_LINES];
    uint32_t log_count;
} bridge;

extern const luaL_Reg body_functions[], command_functions[], frame_functions[], log_functions[],
    pack_functions[], region_functions[], terrain_functions[];

/* log.c */
void keep_log_line(void *context, wk_level level, const char *source, const char *message);
void free_log(bridge *self);

/* packs.c */
void pack_path(const bridge *self, const char *name, char path[PATH_MAX]);
void remove_packs(bridge *self);

/* values.c. Luanti centres a node on whole numbers, where a cell begins on them: positions are
 * shifted as they cross. A number that is not finite reads as zero. */
bridge *bridge_of(lua_State *lua);
wk_host *host_of(lua_State *lua); /* raises an error unless it is running */
uint64_t to_id(lua_State *lua, int index);
wk_vec3 to_vector(lua_State *lua, int index);
wk_cell to_cell(lua_State *lua, int index);
double number_field(lua_State *lua, int table, const char *name);
int32_t whole_field(lua_State *lua, int table, const char *name);
bool flag_field(lua_State *lua, int table, const char *name);
uint64_t id_field(lua_State *lua, int table, const char *name);
wk_vec3 vector_field(lua_State *lua, int table, const char *name);
wk_vec3 position_field(lua_State *lua, int table, const char *name);
/* NULL if absent. It stays on the stack, so that it is not collected. */
const char *text_field(lua_State *lua, int table, const char *name);

/* These fill the table at the top of the stack. */
void set_number(lua_State *lua, const char *name, double value);
void set_text(lua_State *lua, const char *name, const char *text);
void set_vector(lua_State *lua, const char *name, wk_vec3 vector);
void set_position(lua_State *lua, const char *name, wk_vec3 position);

void push_cells(lua_State *lua, const wk_cell *cells, uint32_t count);
/* For bytes that the library's next call frees. */
void push_copy(lua_State *lua, const void *bytes, size_t size);
/* Each gives the number of results: a value, or nil and the reason. */
int refuse(lua_State *lua, const char *reason);
int answer_status(lua_State *lua, wk_status status);
int answer_id(lua_State *lua, uint64_t id);

/* Luanti's yaw is in radians, and zero faces +Z. */
static inline float yaw_from_luanti(double yaw)
{
    return (float)wk_wrap_angle(180 - yaw / WK_RADIANS_PER_DEGREE);
}

static inline double yaw_to_luanti(float yaw)
{
    return (180 - yaw) * WK_RADIANS_PER_DEGREE;
}

#endif
