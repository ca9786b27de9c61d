/* What an NPC leaves behind: at its death, or when its corpse goes. */
#include "inventory.h"

#define SCATTER_SPEED 1.5
#define SCATTER_LIFT 3.0

static void scatter(inventory_plugin *self, wk_entity entity, wk_stack stack)
{
    wk_world *world = self->world;
    const wk_body *body = wk_body_of(world, entity);
    wk_vec3 origin = wk_add(body->position, wk_vec(0, body->height / 2, 0));
    wk_vec3 heading = wk_heading(wk_random_between(wk_random_of(self->plugin, entity), 0, 360));
    wk_drop_item(world, stack.item, stack.count, origin,
                 wk_add(wk_scale(heading, SCATTER_SPEED), wk_vec(0, SCATTER_LIFT, 0)));
}

static void empty_storage(inventory_plugin *self, wk_entity entity)
{
    for (uint32_t i = stacks_of(self, entity)->count; i-- > 0;) {
        stored_stack stored = WK_ITEMS(stored_stack, *stacks_of(self, entity))[i];
        if (stored.section == SECTION_STORAGE) {
            put_stack(self, entity, (place){stored.section, stored.slot}, (wk_stack){0});
            scatter(self, entity, stored.stack);
        }
    }
}

static void drop_loot(inventory_plugin *self, wk_entity entity, bool at_death)
{
    const equipment *keys = equipment_of(self, entity);
    const wk_creature *creature = wk_creature_of(self->npcs, entity);
    if (!creature || creature->alive || keys->drops_instantly != at_death ||
        !wk_body_of(self->world, entity)) {
        return;
    }
    wk_stack loot[MAX_DROP_KINDS];
    uint32_t kinds =
        roll_drops(&keys->drop_list, wk_random_of(self->plugin, entity), loot, WK_COUNT(loot));
    for (uint32_t i = 0; i < kinds; i++) {
        scatter(self, entity, loot[i]);
    }
    const inventory *carried = wk_get(self->inventories, entity);
    if (carried && keys->drops_last_picked && carried->last_picked.item) {
        wk_stack picked = carried->last_picked;
        picked.count = wk_take_items(self->npcs, entity, picked);
        scatter(self, entity, picked);
    }
    if (keys->drops_last_picked) {
        empty_storage(self, entity);
    }
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    drop_loot(plugin->instance, event->entity, true);
}

static void hear_removal(wk_plugin *plugin, wk_entity entity)
{
    drop_loot(plugin->instance, entity, false);
}

void add_loot(wk_plugin *plugin)
{
    WK_ADD_NPC_HOOKS(plugin, .name = "loot",
                     .help = "Drops the loot that waits for the corpse to go.",
                     .removing = hear_removal, .early = true);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);
}
