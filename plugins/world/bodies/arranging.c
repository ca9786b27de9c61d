/* Keeps neighbours near each other in memory, where the bodies are too many for the caches. */
#include "bodies.h"
#include "grid.h"

#include <wildkin/server/locality.h>

enum {
    FEWEST_WORTH_ARRANGING = 2000,
    TICKS_BETWEEN = 30 * WK_TICKS_PER_SECOND,
    GROWTH_SHARE = 4, /* a quarter more bodies are arranged without waiting */
    BAND_ROWS = 8
};

/* Bands of cells are read column by column, so that what is near in z comes soon too. */
static void list_in_bands(const wk_grid *grid, wk_entity *order)
{
    const uint32_t *starts = grid->starts.items;
    uint32_t side = 1U << grid->side_bits;
    for (uint32_t band = 0; band < side; band += BAND_ROWS) {
        for (uint32_t column = 0; column < side; column++) {
            for (uint32_t row = band; row < band + BAND_ROWS && row < side; row++) {
                uint32_t cell = row * side + column;
                for (uint32_t i = starts[cell]; i < starts[cell + 1]; i++) {
                    *order++ = WK_ITEMS(grid_entry, grid->entries)[i].entity;
                }
            }
        }
    }
}

void arrange_if_due(wk_plugin *plugin, arranger *last, const wk_grid *grid)
{
    uint32_t count = grid->entries.count;
    bool due = plugin->clock->tick - last->tick >= TICKS_BETWEEN ||
               count > last->order.count + last->order.count / GROWTH_SHARE;
    if (count < FEWEST_WORTH_ARRANGING || !due) {
        return;
    }
    last->tick = plugin->clock->tick;
    wk_list_resize(plugin, &last->order, sizeof(wk_entity), count);
    list_in_bands(grid, last->order.items);
    wk_arrange_rows(plugin, last->order.items, count);
}
