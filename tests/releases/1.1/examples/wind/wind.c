/* Offers a service to other mods: see wind.h, and ../tumbleweed for one that uses it. */
#include <wildkin/command.h>
#include <wildkin/maths.h>
#include <wildkin/store.h>

#include "wind.h"

/* One table serves as the saved state and as the command's arguments. */
typedef struct breeze {
    double yaw;
    double strength;
} breeze;

static const wk_field breeze_fields[] = {
    WK_NUMBER(breeze, yaw, "yaw", .required = true, .help = "Where it blows to, in degrees."),
    WK_NUMBER(breeze, strength, "strength", .required = true, WK_BETWEEN(0, 1),
              .help = "From 0, a calm, to 1."),
};

typedef struct wind {
    wind_service service; /* first, so that the handle leads back to the instance */
    wk_component *breeze;
} wind;

static wk_vec3 blowing(const wind_service *service)
{
    const breeze *now = wk_singleton(((const wind *)service)->breeze);
    return wk_scale(wk_heading(now->yaw), now->strength);
}

static wk_status set_wind(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const wind *self = plugin->instance;
    breeze *now = wk_singleton(self->breeze);
    *now = *(const breeze *)arguments;
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    wind *self = plugin->instance;
    self->service.blowing = blowing;
    self->breeze = WK_ADD_COMPONENT(plugin, .name = "breeze", .help = "The world's wind.",
                                    .state = WK_LAYOUT(breeze, breeze_fields), .singleton = true);
    WK_ADD_COMMAND(plugin, .name = "wind", .help = "Sets the wind.",
                   .config = WK_LAYOUT(breeze, breeze_fields), .run = set_wind);
    return wk_offer(plugin, "wind", WIND_MAJOR, &self->service);
}

WK_PLUGIN(.name = "wind", .version = "1.0.0", .instance_size = sizeof(wind), .start = start);
