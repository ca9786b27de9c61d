/* Scenario files: the `test` tool, and the `expect` command that they are written around. */
#include "scenario.h"

static wk_status start(wk_plugin *plugin)
{
    scenario *self = plugin->instance;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    if (!self->assets || !self->world) {
        return WK_FAILED;
    }
    add_history(plugin);
    add_tracks(plugin);
    add_expect(plugin);
    add_functions(plugin);
    add_test_tool(plugin);
    offer_scenarios(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "scenario", .version = WILDKIN_VERSION, .needs = "assets, world",
          .instance_size = sizeof(scenario), .start = start, .stop = release_history);
