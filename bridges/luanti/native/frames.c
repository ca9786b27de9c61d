/* A server step: passing time, and reading what there is to show. */
#include "bridge.h"

#include <stdlib.h>

enum { BATCH = 256, MAX_VIEW_POINTS = 1024 };

static int advance(lua_State *lua)
{
    wk_game_sky sky = {.hour = lua_tonumber(lua, 2), .daylight = lua_tonumber(lua, 3)};
    wk_host *host = host_of(lua);
    wk_game_set_sky(host, &sky);
    lua_pushnumber(lua, wk_game_advance(host, lua_tonumber(lua, 1)));
    return 1;
}

static const char *pose_name(wk_game_pose pose)
{
    static const char *const names[] = {[WK_POSE_FALL] = "fall",
                                        [WK_POSE_CLIMB] = "climb",
                                        [WK_POSE_FLY] = "fly",
                                        [WK_POSE_SWIM] = "swim",
                                        [WK_POSE_DEAD] = "die"};
    return (size_t)pose < WK_COUNT(names) && names[pose] ? names[pose] : "";
}

/* Only what has changed is written, as there may be thousands in a step. */
static void write_figure(lua_State *lua, const wk_game_figure *figure, double lead_seconds)
{
    set_number(lua, "id", (double)figure->id);
    set_number(lua, "changes", figure->changes);
    if (figure->changes & WK_GAME_MOVED) {
        wk_vec3 lead = wk_scale(figure->velocity, lead_seconds);
        set_position(lua, "position", wk_add(figure->position, lead));
        set_vector(lua, "velocity", figure->velocity);
    }
    if (figure->changes & WK_GAME_TURNED) {
        set_number(lua, "yaw", yaw_to_luanti(figure->yaw));
        set_number(lua, "pitch", figure->pitch * WK_RADIANS_PER_DEGREE);
    }
    if (figure->changes & WK_GAME_ANIMATED) {
        set_text(lua, "pose", pose_name(figure->pose));
        set_text(lua, "status", figure->status_animation);
        set_text(lua, "action", figure->action_animation);
    }
    if (figure->changes & WK_GAME_RESTYLED) {
        set_number(lua, "key", (double)figure->key);
        set_text(lua, "role", figure->role);
        set_text(lua, "appearance", figure->appearance);
        set_text(lua, "name", figure->name);
        set_number(lua, "width", figure->width);
        set_number(lua, "height", figure->height);
    }
}

/* Pushes the table at `index` of a list, making it if there is none. */
static void push_record(lua_State *lua, int list, int index)
{
    lua_rawgeti(lua, list, index);
    if (!lua_istable(lua, -1)) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, list, index);
    }
}

static uint32_t read_points(lua_State *lua, int list, wk_vec3 *points)
{
    size_t length = lua_objlen(lua, list);
    uint32_t count = length < MAX_VIEW_POINTS ? (uint32_t)length : MAX_VIEW_POINTS;
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, list, (int)i + 1);
        points[i] = position_field(lua, lua_gettop(lua), "position");
        lua_pop(lua, 1);
    }
    return count;
}

static int read_view(lua_State *lua)
{
    enum { PLAYERS = 1, OPTIONS, RECORDS };
    luaL_checktype(lua, PLAYERS, LUA_TTABLE);
    luaL_checktype(lua, RECORDS, LUA_TTABLE);
    wk_vec3 points[MAX_VIEW_POINTS];
    wk_game_view view = {.points = points,
                         .point_count = read_points(lua, PLAYERS, points),
                         .range = (float)number_field(lua, OPTIONS, "range"),
                         .position_slack = (float)number_field(lua, OPTIONS, "position_slack"),
                         .angle_slack = (float)number_field(lua, OPTIONS, "angle_slack"),
                         .slack_distance = (float)number_field(lua, OPTIONS, "slack_distance")};
    double step = number_field(lua, OPTIONS, "step");
    wk_host *host = host_of(lua);
    /* Luanti moves its objects after the mods have had their turn, so they are set a step back. */
    double lead_seconds = wk_game_tick_fraction(host) * WK_TICK_SECONDS - step;

    /* One read, since each costs a pass over every NPC. What does not fit comes in the next step.
     */
    uint32_t capacity = 2 * bridge_of(lua)->last_figure_count + BATCH;
    wk_game_figure *figures = malloc(capacity * sizeof *figures);
    uint32_t count = figures ? wk_game_read_view(host, &view, figures, capacity) : 0;
    bridge_of(lua)->last_figure_count = count;
    int written = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (figures[i].changes & ~(uint32_t)(WK_GAME_LOOKED | WK_GAME_HEALTH)) {
            push_record(lua, RECORDS, ++written);
            write_figure(lua, &figures[i], lead_seconds);
            lua_pop(lua, 1);
        }
    }
    free(figures);
    lua_pushinteger(lua, written);
    return 1;
}

static const char *const report_names[] = {
    [WK_GAME_HIT] = "hit",
    [WK_GAME_DROP] = "dropped",
    [WK_GAME_PICKED_UP] = "picked_up",
    [WK_GAME_ITEM_GIVEN] = "item_given",
    [WK_GAME_BLOCK_USED] = "node_used",
    [WK_GAME_BLOCK_SET] = "node_set",
    [WK_GAME_BLOCK_STRUCK] = "node_struck",
    [WK_GAME_SPAWNED] = "spawned",
    [WK_GAME_DIED] = "died",
    [WK_GAME_REMOVED] = "removed",
    [WK_GAME_HURT] = "hurt",
    [WK_GAME_ATTACKED] = "attacked",
    [WK_GAME_SHOT] = "shot",
    [WK_GAME_SHOT_LANDED] = "shot_landed",
    [WK_GAME_SOUND] = "sound",
    [WK_GAME_PARTICLES] = "particles",
    [WK_GAME_SAID] = "said",
    [WK_GAME_INTERACTED] = "interacted",
    [WK_GAME_PROMPT] = "prompt",
    [WK_GAME_SIGNAL] = "signal",
    [WK_GAME_SHOP_OPENED] = "shop_opened",
};

static void push_report(lua_State *lua, const wk_game_report *report)
{
    lua_createtable(lua, 0, 8);
    set_text(lua, "type", report_names[report->type]);
    set_number(lua, "entity", (double)report->entity);
    set_number(lua, "key", (double)report->key);
    set_number(lua, "other", (double)report->other);
    set_text(lua, "name", report->name);
    set_text(lua, "text", report->text);
    set_number(lua, "amount", report->amount);
    set_vector(lua, "vector", report->vector);
    if (report->type >= WK_GAME_BLOCK_USED && report->type <= WK_GAME_BLOCK_STRUCK) {
        set_vector(lua, "position", report->position);
    } else {
        set_position(lua, "position", report->position);
    }
}

static int take_reports(lua_State *lua)
{
    wk_host *host = host_of(lua);
    lua_newtable(lua);
    wk_game_report reports[BATCH];
    int written = 0;
    for (uint32_t count = BATCH; count == BATCH;) {
        count = wk_game_take_reports(host, reports, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            if ((size_t)reports[i].type < WK_COUNT(report_names)) {
                push_report(lua, &reports[i]);
                lua_rawseti(lua, -2, ++written);
            }
        }
    }
    return 1;
}

const luaL_Reg frame_functions[] = {
    {"advance", advance}, {"read_view", read_view}, {"take_reports", take_reports}, {0}};
