#ifndef SUPPORT_BLOCK_TRAITS_H
#define SUPPORT_BLOCK_TRAITS_H

#include <wildkin/world.h>

/* The traits of all the blocks from one corner to the other, both included. Any thread. */
static inline uint32_t traits_between(wk_world *world, wk_cell low, wk_cell high)
{
    uint32_t traits = 0;
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            const wk_chunk *holder = wk_chunk_at(world, x, z);
            const wk_column *column = wk_column_in(holder, x, z);
            for (int32_t y = low.y; y <= high.y && y < column->top; y++) {
                traits |= wk_block_type_of(world, wk_block_in(holder, column, y))->traits;
            }
        }
    }
    return traits;
}

#endif
