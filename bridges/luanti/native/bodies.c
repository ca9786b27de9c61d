/* Luanti's players and objects, and what they do to NPCs. */
#include "bridge.h"

#include <wildkin/store.h>

static wk_gait gait_at(wk_vec3 velocity)
{
    double speed = hypot(velocity.x, velocity.z);
    return speed > 5 ? WK_GAIT_SPRINTING : speed > 0.2 ? WK_GAIT_WALKING : WK_GAIT_IDLE;
}

static int set_player(lua_State *lua)
{
    wk_game_player player = {.id = id_field(lua, 1, "id"),
                             .name = text_field(lua, 1, "name"),
                             .position = position_field(lua, 1, "position"),
                             .velocity = vector_field(lua, 1, "velocity"),
                             .yaw = yaw_from_luanti(number_field(lua, 1, "yaw")),
                             .pitch =
                                 (float)(-number_field(lua, 1, "pitch") / WK_RADIANS_PER_DEGREE),
                             .crouching = flag_field(lua, 1, "sneaking"),
                             .health = (float)number_field(lua, 1, "health"),
                             .max_health = (float)number_field(lua, 1, "max_health"),
                             .held_item = text_field(lua, 1, "held_item"),
                             .held_count = whole_field(lua, 1, "held_count"),
                             .mode = flag_field(lua, 1, "immortal") ? WK_CREATIVE : WK_ADVENTURE};
    luaL_argcheck(lua, player.name, 1, "it has no name");
    player.key = player.name;
    player.gait = gait_at(player.velocity);
    return answer_id(lua, wk_game_set_players(host_of(lua), &player, 1) == WK_OK ? player.id : 0);
}

static int set_body(lua_State *lua)
{
    wk_game_body body = {.id = id_field(lua, 1, "id"),
                         .role = text_field(lua, 1, "role"),
                         .faction = text_field(lua, 1, "faction"),
                         .item = text_field(lua, 1, "item"),
                         .count = whole_field(lua, 1, "count"),
                         .position = position_field(lua, 1, "position"),
                         .velocity = vector_field(lua, 1, "velocity"),
                         .yaw = yaw_from_luanti(number_field(lua, 1, "yaw")),
                         .width = (float)number_field(lua, 1, "width"),
                         .height = (float)number_field(lua, 1, "height"),
                         .health = (float)number_field(lua, 1, "health"),
                         .max_health = (float)number_field(lua, 1, "max_health")};
    return answer_id(lua, wk_game_set_bodies(host_of(lua), &body, 1) == WK_OK ? body.id : 0);
}

static int spawn(lua_State *lua)
{
    wk_game_spawning spawning = {.role = text_field(lua, 1, "role"),
                                 .position = position_field(lua, 1, "position"),
                                 .yaw = yaw_from_luanti(number_field(lua, 1, "yaw")),
                                 .count = whole_field(lua, 1, "count"),
                                 .find_spot = flag_field(lua, 1, "find_spot")};
    luaL_argcheck(lua, spawning.role, 1, "it has no role");
    return answer_id(lua, wk_game_spawn(host_of(lua), &spawning));
}

static int remove_entity(lua_State *lua)
{
    return answer_status(lua, wk_game_remove(host_of(lua), to_id(lua, 1)));
}

static int hurt(lua_State *lua)
{
    wk_game_hit hit = {.victim = id_field(lua, 1, "victim"),
                       .attacker = id_field(lua, 1, "attacker"),
                       .amount = number_field(lua, 1, "amount"),
                       .knockback = vector_field(lua, 1, "knockback")};
    return answer_status(lua, wk_game_hurt(host_of(lua), &hit));
}

static int interact(lua_State *lua)
{
    return answer_status(lua, wk_game_interact(host_of(lua), to_id(lua, 1), to_id(lua, 2)));
}

static int keep(lua_State *lua)
{
    return answer_status(lua, wk_game_keep(host_of(lua), to_id(lua, 1)));
}

static int key_of(lua_State *lua)
{
    return answer_id(lua, wk_game_key_of(host_of(lua), to_id(lua, 1)));
}

static int find(lua_State *lua)
{
    return answer_id(lua, wk_game_find_npc(host_of(lua), to_id(lua, 1)));
}

static int number_of(lua_State *lua)
{
    lua_pushnumber(lua, (double)wk_entity_number(to_id(lua, 1)));
    return 1;
}

const luaL_Reg body_functions[] = {{"set_player", set_player},
                                   {"set_body", set_body},
                                   {"spawn", spawn},
                                   {"remove", remove_entity},
                                   {"hurt", hurt},
                                   {"interact", interact},
                                   {"key_of", key_of},
                                   {"find", find},
                                   {"number_of", number_of},
                                   {"keep", keep},
                                   {0}};
