/* The `combat_evaluator` plugin: curves, conditions, and the combat and state evaluators. */
#include "evaluator.h"

static wk_status start(wk_plugin *plugin)
{
    evaluator *self = plugin->instance;
    self->npcs = wk_npc_service(plugin);
    self->combat = wk_combat_service(plugin);
    self->target_family = wk_intern(plugin, "target");
    add_curves(plugin);
    add_conditions(plugin);
    add_scoring(plugin);
    add_balancing(plugin);
    add_fights(plugin);
    add_memory_elements(plugin);
    add_fight_elements(plugin);
    add_combat_actions(plugin);
    add_state_evaluator(plugin);
    add_value_wrapper(plugin);
    add_reports(plugin);
    return WK_OK;
}

WK_PLUGIN(.name = "combat_evaluator", .version = WILDKIN_VERSION, .needs = "combat",
          .instance_size = sizeof(evaluator), .start = start);
