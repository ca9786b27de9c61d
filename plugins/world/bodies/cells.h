/* How places map to a grid's cells, on which building and searching must agree. */
#ifndef WORLD_CELLS_H
#define WORLD_CELLS_H

#include "grid.h"

enum {
    MANY_BODIES = 1024, /* a grid of fewer has coarse cells, and marks its vicinity */
    FINE_CELL_BITS = 6, /* 4 blocks */
    SPARSE_CELL_BITS = 7,
    COARSE_CELL_BITS = 8
};

static inline int32_t cell_along(const wk_grid *grid, double coordinate)
{
    return fixed_point(coordinate) >> grid->cell_bits;
}

static inline uint32_t wrapped(const wk_grid *grid, int32_t cell)
{
    return (uint32_t)cell & ((1U << grid->side_bits) - 1);
}

static inline bool comes_before(const grid_entry *a, const grid_entry *b)
{
    return a->position.x < b->position.x ||
           (a->position.x == b->position.x && a->entity < b->entity);
}

static inline uint32_t vicinity_along(double coordinate, int32_t shift)
{
    return (uint32_t)((fixed_point(coordinate) >> COARSE_CELL_BITS) + shift) % VICINITY_SIDE;
}

#endif
