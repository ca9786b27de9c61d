/* `wildkin probe`: puts roles through standard encounters, and tells where they fail their intent.
 */
#include "study.h"

#include <wildkin/server/guests.h>

static bool play(wk_probes *service, wk_host *guest, const char *role, uint32_t which)
{
    wk_plugin *counterpart = wk_guest_plugin(((probe_plugin *)service)->plugin, guest);
    if (!counterpart || which >= ENCOUNTERS) {
        return false;
    }
    stage scene = {guest, counterpart->instance, .role = role};
    bool played = play_encounter(&scene, (encounter)which);
    buffer_free(&scene.script);
    return played;
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_probes_table table = {encounter_at, play};
    probe_plugin *self = plugin->instance;
    *self = (probe_plugin){.service = {&table},
                           .plugin = plugin,
                           .workspace = wk_workspace_service(plugin),
                           .world = wk_world_service(plugin),
                           .instructions = wk_instruction_service(plugin),
                           .outlines = wk_outline_service(plugin),
                           .npcs = wk_npc_service(plugin)};
    const probe_plugin *previous = plugin->change == WK_CHANGE_RESTORE ? plugin->previous : NULL;
    if (previous) {
        self->last_role = previous->last_role;
        self->its_ways = previous->its_ways;
    }
    add_watching(plugin);
    add_probe_tool(plugin);
    return wk_offer(plugin, "probe", 1, &self->service);
}

WK_PLUGIN(.name = "probe", .version = WILDKIN_VERSION, .needs = "combat",
          .instance_size = sizeof(probe_plugin), .start = start);
