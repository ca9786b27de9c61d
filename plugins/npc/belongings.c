#include "belongings.h"

#include "interaction/interaction.h"
#include "inventory/inventory.h"
#include "presentation/presentation.h"

const wk_field streak_fields[1] = {
    WK_INT(streak, next_tick, "next_tick", .tick = true, .fallback = -1,
           .help = "The tick in which running again would be a repeat."),
};

bool begins_streak(const wk_npc *npc, streak *state)
{
    uint32_t tick = (uint32_t)belongings_of(npc)->plugin->clock->tick;
    uint32_t expected = (uint32_t)state->next_tick;
    state->next_tick = (int32_t)(tick + 1);
    return expected != tick && expected != tick + 1;
}

wk_progress run_once_a_streak(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    if (begins_streak(npc, state)) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

wk_vec3 beside_body(const wk_body *body, wk_vec3 offset)
{
    wk_vec3 forward = wk_heading(body->yaw);
    wk_vec3 right = wk_vec(-forward.z, 0, forward.x);
    wk_vec3 level = wk_add(wk_scale(right, offset.x), wk_scale(forward, -offset.z));
    return wk_add(body->position, wk_vec(level.x, offset.y, level.z));
}

bool is_in_view(const wk_body *body, wk_vec3 offset, double sector)
{
    bool straight_above = offset.x == 0 && offset.z == 0;
    return sector == 0 || straight_above ||
           fabs(wk_wrap_angle(wk_yaw_of(offset) - body->head_yaw)) <= sector / 2;
}

static wk_status refuse(const belongings *self, wk_entity entity, const char *reason)
{
    const char *label = wk_label_of(self->plugin, entity);
    return label ? wk_fail(self->plugin, "%s %s", label, reason)
                 : wk_fail(self->plugin, "entity %llu %s", wk_entity_number(entity), reason);
}

wk_status require_living(const belongings *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(self->npcs, entity);
    if (!creature) {
        return refuse(self, entity, "is neither an NPC nor a player");
    }
    return creature->alive ? WK_OK : refuse(self, entity, "is dead");
}

wk_status require_player(const belongings *self, wk_entity entity)
{
    return wk_player_of(self->core->world, entity) ? require_living(self, entity)
                                                   : refuse(self, entity, "is not a player");
}

void add_belongings(wk_plugin *plugin)
{
    belongings *self = wk_alloc(plugin, plugin->arena, sizeof *self);
    self->plugin = plugin;
    self->core = plugin->instance;
    self->core->belongings = self;
    self->npcs = &self->core->service;

    add_items(plugin);
    add_drop_lists(plugin);
    add_inventories(plugin);
    add_equipment(plugin);
    add_inventory_elements(plugin);
    add_dropped_item_elements(plugin);
    add_inventory_commands(plugin);
    add_scaling(plugin);

    add_visits(plugin);
    add_visit_elements(plugin);
    add_shops(plugin);
    add_tasks(plugin);
    add_mounts(plugin);
    add_variables(plugin);

    add_looks(plugin);
    add_cues(plugin);
}

void ready_belongings(wk_plugin *plugin)
{
    belongings *self = belongings_in(plugin);
    self->item_kind = wk_find_asset_kind(plugin, "Item");
    self->objective_kind = wk_find_asset_kind(plugin, "Objective");
}
