/* Building one neighbour grid from the bodies that were staged. */
#include "cells.h"

enum {
    FEW_BODIES = 12, /* so few share a single cell */
    CELLS_PER_BODY = 2,
    LARGEST_SIDE_BITS = 12,
    CELLS_IN_A_TASK = 4096
};

static inline uint32_t cell_of(const wk_grid *grid, wk_vec3 position)
{
    return wrapped(grid, cell_along(grid, position.z)) << grid->side_bits |
           wrapped(grid, cell_along(grid, position.x));
}

/* Shell sort: as quick as insertion for the usual cell of two or three, and never quadratic or
 * allocating in a crowded one. */
static void sort_cell(grid_entry *entries, uint32_t count)
{
    uint32_t gap = 1;
    while (gap < count / 3) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            grid_entry moving = entries[i];
            uint32_t place = i;
            for (; place >= gap && comes_before(&moving, &entries[place - gap]); place -= gap) {
                entries[place] = entries[place - gap];
            }
            entries[place] = moving;
        }
    }
}

static void choose_shape(wk_grid *grid, uint32_t count)
{
    int32_t usual_bits = grid->sparse ? SPARSE_CELL_BITS : FINE_CELL_BITS;
    grid->cell_bits = count < MANY_BODIES ? COARSE_CELL_BITS : usual_bits;
    grid->side_bits = 0;
    while (count > FEW_BODIES && grid->side_bits < LARGEST_SIDE_BITS &&
           1U << 2 * grid->side_bits < CELLS_PER_BODY * count) {
        grid->side_bits++;
    }
}

static void mark_vicinity(wk_grid *grid, const grid_entry *bodies, uint32_t count)
{
    memset(grid->vicinity, 0, sizeof grid->vicinity);
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t across = -1; across <= 1; across++) {
            uint32_t x = vicinity_along(bodies[i].position.x, across);
            for (int32_t down = -1; down <= 1; down++) {
                uint32_t z = vicinity_along(bodies[i].position.z, down);
                grid->vicinity[z][x / CHAR_BIT] |= (uint8_t)(1U << x % CHAR_BIT);
            }
        }
    }
}

/* Sorts a share of the cells, and works out their spots. */
static void finish_cells(wk_plugin *plugin, uint32_t task, void *argument)
{
    (void)plugin;
    const wk_grid *grid = argument;
    grid_entry *entries = grid->entries.items;
    const uint32_t *starts = grid->starts.items;
    uint32_t cells = grid->starts.count - 1;
    uint32_t first = task * CELLS_IN_A_TASK;
    uint32_t end = first + CELLS_IN_A_TASK < cells ? first + CELLS_IN_A_TASK : cells;
    for (uint32_t cell = first; cell < end; cell++) {
        if (starts[cell + 1] - starts[cell] > 1) {
            sort_cell(&entries[starts[cell]], starts[cell + 1] - starts[cell]);
        }
    }
    for (uint32_t i = starts[first]; i < starts[end]; i++) {
        WK_ITEMS(spot, grid->spots)[i] = spot_of(entries[i].position);
    }
}

void build_grid(wk_plugin *plugin, wk_grid *grid)
{
    const grid_entry *staged = grid->staged.items;
    uint32_t count = grid->staged.count;
    choose_shape(grid, count);
    if (count < MANY_BODIES) {
        mark_vicinity(grid, staged, count);
    }
    uint32_t cells = 1U << 2 * grid->side_bits;
    wk_list_resize(plugin, &grid->entries, sizeof(grid_entry), count);
    wk_list_resize(plugin, &grid->starts, sizeof(uint32_t), cells + 1);
    grid_entry *entries = grid->entries.items;
    uint32_t *starts = grid->starts.items;

    /* A counting sort. Each start begins as its cell's end, and moves down as the cell fills. */
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[cell_of(grid, staged[i].position)]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= cells; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }
    for (uint32_t i = 0; i < count; i++) {
        entries[--starts[cell_of(grid, staged[i].position)]] = staged[i];
    }
    wk_list_resize(plugin, &grid->spots, sizeof(spot), count + STRIP_LENGTH);
    wk_parallel(plugin, (cells + CELLS_IN_A_TASK - 1) / CELLS_IN_A_TASK, finish_cells, grid);
    grid->staged.count = 0;
}

void free_grid(wk_plugin *plugin, wk_grid *grid)
{
    wk_list_free(plugin, &grid->entries);
    wk_list_free(plugin, &grid->spots);
    wk_list_free(plugin, &grid->starts);
    wk_list_free(plugin, &grid->staged);
}
