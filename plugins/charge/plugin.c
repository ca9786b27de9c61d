/* The `charge` plugin: the body motion Charge, and the sensors and actions that go with it. */
#include "charge.h"

static wk_status start(wk_plugin *plugin)
{
    charge_plugin *self = plugin->instance;
    self->movement = wk_movement_service(plugin);
    self->combat = wk_combat_service(plugin);
    self->world = wk_world_service(plugin);
    add_charge(plugin);
    add_collisions(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "charge", .version = WILDKIN_VERSION, .needs = "movement, combat",
          .instance_size = sizeof(charge_plugin), .start = start);
