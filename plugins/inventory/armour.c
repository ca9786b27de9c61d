/* What worn armour does: it lessens hits, and raises the maximum of stats. */
#include "item_files.h"

int32_t armour_slot_of(const inventory_plugin *self, wk_name item)
{
    return item_asset_of(self, item)->armour.slot - 1;
}

/* False if the list has nothing under that name. */
static bool add_modifiers(const wk_list *named, wk_name name, double *amount, double *share)
{
    for (uint32_t i = 0; i < named->count; i++) {
        const named_modifiers *entry = &WK_ITEMS(named_modifiers, *named)[i];
        if (entry->name != name) {
            continue;
        }
        for (uint32_t j = 0; j < entry->modifiers.count; j++) {
            const modifier *part = &WK_ITEMS(modifier, entry->modifiers)[j];
            bool in_points =
                part->calculation == CALCULATION_ADDITIVE || part->calculation == CALCULATION_FLAT;
            *(in_points ? amount : share) += part->amount;
        }
        return true;
    }
    return false;
}

/* Adds what a worn item takes off a hit of this type: a fixed amount, and a share of the rest. */
static void add_resistance(const inventory_plugin *self, wk_name item, wk_name type, double *amount,
                           double *share)
{
    const armour_values *armour = &item_asset_of(self, item)->armour;
    if (add_modifiers(&armour->resistances, type, amount, share)) {
        *amount += armour->base_resistance;
    }
}

static bool soften_with_armour(wk_plugin *plugin, wk_damage *damage)
{
    const inventory_plugin *self = plugin->instance;
    const wk_list *stacks = stacks_of(self, damage->victim);
    wk_name type = damage->type ? damage->type : self->names.physical;
    double amount = 0;
    double share = 0;
    for (uint32_t i = 0; damage->cause == WK_DAMAGE_COMBAT && i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        if (stored->section == SECTION_ARMOUR) {
            add_resistance(self, stored->stack.item, type, &amount, &share);
        }
    }
    damage->amount = fmax(0, damage->amount - amount) * fmax(0, 1 - share);
    return true;
}

void refit_worn_stats(inventory_plugin *self, wk_entity entity, wk_name item)
{
    const wk_list *touched = &item_asset_of(self, item)->armour.stats;
    for (uint32_t i = 0; i < touched->count; i++) {
        wk_name stat = WK_ITEMS(named_modifiers, *touched)[i].name;
        const wk_list *stacks = stacks_of(self, entity);
        double points = 0;
        double share = 0;
        for (uint32_t j = 0; j < stacks->count; j++) {
            const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[j];
            if (stored->section == SECTION_ARMOUR) {
                add_modifiers(&item_asset_of(self, stored->stack.item)->armour.stats, stat, &points,
                              &share);
            }
        }
        wk_set_worn_bonus(self->npcs, entity, stat, points, share);
    }
}

/* Early, so that what armour takes off in points comes before the shares of effects and guards. */
void add_armour(wk_plugin *plugin)
{
    WK_ADD_NPC_HOOKS(plugin, .name = "armour", .help = "Lets worn armour lessen hits.",
                     .change_damage = soften_with_armour, .early = true);
}
