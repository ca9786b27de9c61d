/* Flocks have no bodies, so `world` cannot put their rows in order. They follow their members'. */
#include "flocks.h"

#include <wildkin/locality.h>

enum { FEWEST_WORTH_ARRANGING = 500, TICKS_BETWEEN = 5 * WK_TICKS_PER_SECOND, FIRST_TICK = 20 };

static void arrange_flocks(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    if (self->flocks->count < FEWEST_WORTH_ARRANGING ||
        plugin->clock->tick % TICKS_BETWEEN != FIRST_TICK) {
        return;
    }
    const wk_component *creatures = self->npcs->creatures;
    wk_list_resize(plugin, &self->order, sizeof(wk_entity), creatures->count);
    for (uint32_t row = 0; row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        WK_ITEMS(wk_entity, self->order)[row] = creature->group;
    }
    wk_arrange_component(plugin, self->flocks, self->order.items, self->order.count);
}

void add_arranging(wk_plugin *plugin)
{
    WK_ADD_SYSTEM(plugin, .name = "arrange flocks", .phase = WK_PHASE_INPUT, .run = arrange_flocks,
                  .help = "Keeps neighbouring flocks near each other in memory.");
}
