/* What the world tells: keys of `get` and `stats`, `look`, and functions for scenarios. */
#include "blocks/blocks.h"

#include <wildkin/assets/expression.h>

typedef struct look_request {
    wk_vec3 position;
} look_request;

static const wk_field look_fields[] = {
    WK_VECTOR(look_request, position, "position", .required = true, .help = "Where to look."),
};

static const char *name_of_gait(int8_t gait)
{
    static const char *const names[] = {"idle",    "walking", "running",  "sprinting",
                                        "jumping", "falling", "climbing", "flying"};
    return (size_t)gait < WK_COUNT(names) ? names[gait] : "";
}

static wk_name block_name_at(wk_world *world, wk_vec3 position)
{
    return wk_block_type_of(world, wk_block_around(world, position))->name;
}

static void report_surroundings(wk_world *world, const wk_body *body, wk_reply *reply)
{
    const wk_vec3 half_a_block_up = {0, 0.5, 0};
    wk_put_object(reply, "surroundings");
    wk_put_name(reply, "block", block_name_at(world, wk_add(body->position, half_a_block_up)));
    wk_put_name(reply, "block_below",
                block_name_at(world, wk_sub(body->position, half_a_block_up)));
    wk_put_name(reply, "biome", wk_biome_at(world, body->position));
    wk_put_end(reply);
}

static void report_body(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const wk_body *body = wk_body_of(plugin->instance, entity);
    if (!body) {
        return;
    }
    wk_put_vector(reply, "position", body->position);
    wk_put_float(reply, "yaw", body->yaw);
    wk_put_vector(reply, "velocity", body->velocity);
    wk_put_object(reply, "body");
    wk_put_float(reply, "width", 2 * body->half_width);
    wk_put_float(reply, "height", body->height);
    wk_put_float(reply, "head_yaw", body->head_yaw);
    wk_put_string(reply, "gait", name_of_gait(body->gait));
    wk_put_bool(reply, "on_ground", body->on_ground);
    wk_put_bool(reply, "in_fluid", body->in_fluid);
    wk_put_bool(reply, "crouching", body->crouching);
    wk_put_bool(reply, "loaded", !body->unloaded);
    wk_put_end(reply);
    if (!body->unloaded) {
        report_surroundings(plugin->instance, body, reply);
    }
    const wk_player *player = wk_player_of(plugin->instance, entity);
    if (player) {
        wk_put_string(reply, "mode", player->mode == WK_CREATIVE ? "creative" : "adventure");
    }
}

static void report_world(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const world_plugin *self = plugin->instance;
    const wk_sky *sky = wk_sky_of(&self->service);
    wk_put_object(reply, "world");
    wk_put_number(reply, "day", sky->day);
    wk_put_number(reply, "hour", sky->hour);
    wk_put_number(reply, "moon_phase", sky->moon_phase);
    wk_put_name(reply, "weather", sky->weather);
    wk_put_number(reply, "players", self->service.players->count);
    wk_put_number(reply, "dropped_items", self->service.dropped->count);
    wk_put_number(reply, "cached_chunks", cached_chunk_count(self));
    wk_put_number(reply, "edited_chunks", edited_chunk_count(self));
    wk_put_end(reply);
}

static wk_status run_look(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_world *world = plugin->instance;
    wk_vec3 position = ((const look_request *)arguments)->position;
    if (require_within_world(plugin, position) != WK_OK) {
        return WK_FAILED;
    }
    wk_cell cell = wk_cell_of(position);
    wk_put_name(reply, "block", block_name_at(world, position));
    wk_put_number(reply, "ground", wk_ground_height(world, cell.x, cell.z));
    wk_put_name(reply, "biome", biome_at(world, position));
    wk_put_name(reply, "environment", environment_at(world, position));
    wk_put_number(reply, "light", wk_light_at(world, position).total);
    wk_put_bool(reply, "loaded", is_loaded(world, position));
    return WK_OK;
}

/* An entity that is gone is nowhere, so that every comparison of its place fails. */
static const wk_body *body_in(wk_plugin *plugin, const wk_value *argument)
{
    static const wk_body nowhere = {.position = {NAN, NAN, NAN}, .yaw = NAN, .unloaded = true};
    const wk_body *body = wk_body_of(plugin->instance, argument->entity);
    return body ? body : &nowhere;
}

static wk_vec3 point_in(const wk_value *arguments)
{
    return wk_vec(arguments[0].number, arguments[1].number, arguments[2].number);
}

static void tell_x(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_in(plugin, arguments)->position.x;
}

static void tell_y(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_in(plugin, arguments)->position.y;
}

static void tell_z(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_in(plugin, arguments)->position.z;
}

static void tell_yaw(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = body_in(plugin, arguments)->yaw;
}

static void tell_on_ground(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = body_in(plugin, arguments)->on_ground;
}

static void tell_in_fluid(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = body_in(plugin, arguments)->in_fluid;
}

static void tell_loaded(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = !body_in(plugin, arguments)->unloaded;
}

static void tell_distance(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = wk_distance(body_in(plugin, &arguments[0])->position,
                                 body_in(plugin, &arguments[1])->position);
}

static void tell_distance_to(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = wk_distance(body_in(plugin, arguments)->position, point_in(arguments + 1));
}

static void tell_block(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = wk_spelling(plugin, block_name_at(plugin->instance, point_in(arguments)));
}

static void tell_light(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = wk_light_at(plugin->instance, point_in(arguments)).total;
}

static void tell_ground(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = wk_ground_height(plugin->instance, wk_floor(arguments[0].number),
                                      wk_floor(arguments[1].number));
}

static void tell_hour(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    (void)arguments;
    result->number = wk_sky_of(plugin->instance)->hour;
}

static void tell_weather(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    (void)arguments;
    result->string = wk_spelling(plugin, wk_sky_of(plugin->instance)->weather);
}

static void tell_dropped(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const wk_component *all = ((const wk_world *)plugin->instance)->dropped;
    result->number = 0;
    for (uint32_t row = 0; row < all->count; row++) {
        const wk_dropped *dropped = wk_row(all, row);
        if (pattern_matches(arguments[0].string, wk_spelling(plugin, dropped->item))) {
            result->number += dropped->count;
        }
    }
}

#define WHO WK_VALUE_ENTITY
#define NUMBER WK_VALUE_NUMBER
#define STRING WK_VALUE_STRING
#define FUNCTION(word, function, gives, text, ...)                                                 \
    {                                                                                              \
        .size = sizeof(wk_function), .name = (word), .call = (function), .result = (gives),        \
        .help = (text), .arguments = {                                                             \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const wk_function functions[] = {
    FUNCTION("x", tell_x, NUMBER, "The X of someone's feet.", WHO),
    FUNCTION("y", tell_y, NUMBER, "The Y of someone's feet.", WHO),
    FUNCTION("z", tell_z, NUMBER, "The Z of someone's feet.", WHO),
    FUNCTION("yaw", tell_yaw, NUMBER, "Where someone faces, from -180 to 180.", WHO),
    FUNCTION("on_ground", tell_on_ground, WK_VALUE_BOOL, "Whether someone stands on a block.", WHO),
    FUNCTION("in_fluid", tell_in_fluid, WK_VALUE_BOOL, "Whether someone is in a fluid.", WHO),
    FUNCTION("loaded", tell_loaded, WK_VALUE_BOOL, "Whether someone's chunk is loaded.", WHO),
    FUNCTION("distance", tell_distance, NUMBER, "The distance between two bodies' feet.", WHO, WHO),
    FUNCTION("distance_to", tell_distance_to, NUMBER, "From someone's feet to X, Y, Z.", WHO,
             NUMBER, NUMBER, NUMBER),
    FUNCTION("block", tell_block, STRING, "The block at X, Y, Z.", NUMBER, NUMBER, NUMBER),
    FUNCTION("light", tell_light, NUMBER, "The light at X, Y, Z, in percent.", NUMBER, NUMBER,
             NUMBER),
    FUNCTION("ground", tell_ground, NUMBER, "The top of the highest solid block at X, Z.", NUMBER,
             NUMBER),
    FUNCTION("hour", tell_hour, NUMBER, "The time of day, from 0 up to 24.", 0),
    FUNCTION("weather", tell_weather, STRING, "The name of the weather.", 0),
    FUNCTION("dropped", tell_dropped, NUMBER, "How many of an item lie about; * is a wildcard.",
             STRING),
};

void add_reports(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "get", report_body);
    WK_ADD_REPORTER(plugin, "stats", report_world);
    WK_ADD_COMMAND(plugin, .name = "look", .run = run_look, .read_only = true,
                   .help = "Tells the block, ground height, biome and light at a place.",
                   .config = WK_LAYOUT(look_request, look_fields));
    for (size_t i = 0; i < WK_COUNT(functions); i++) {
        wk_add_entry(plugin, "function", &functions[i]);
    }
}
