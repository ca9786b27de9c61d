/* What the `wind` mod offers to the mods that need it. */
#ifndef WIND_H
#define WIND_H

#include <wildkin/plugin.h>

/* Members are only ever appended. Any other change takes a new major version. */
#define WIND_MAJOR 1

typedef struct wind_service {
    /* Where the wind blows to, with a length from 0 to 1. Any thread. */
    wk_vec3 (*blowing)(const struct wind_service *service);
} wind_service;

/* In start. It lasts until stop. */
static inline const wind_service *wind_service_of(wk_plugin *plugin)
{
    return (const wind_service *)wk_service(plugin, "wind", WIND_MAJOR);
}

#endif
