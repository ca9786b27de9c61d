/* What a scenario's `expect` can ask of the world. */
#include "blocks/blocks.h"

#include <wildkin/assets/expression.h>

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

void add_functions(wk_plugin *plugin)
{
    for (size_t i = 0; i < WK_COUNT(functions); i++) {
        wk_add_entry(plugin, "function", &functions[i]);
    }
}
