/* The first pass of a neighbour query: which of some grid entries may be in range.
 *
 * It works on spots, which are level positions in 16-bit fixed point, so that eight fit in a
 * vector. They wrap round, which can only make two places seem nearer than they are. The sieve
 * never drops an entry that is in range, and the caller measures exactly those that it keeps. */
#ifndef WORLD_SIEVE_H
#define WORLD_SIEVE_H

#include <wildkin/world.h>

enum { SPOTS_IN_A_BLOCK = 16, STRIP_LENGTH = 8, MOST_STRIPS = 8, LONGEST_SIEVED_REACH = 1 << 14 };

typedef struct spot {
    uint16_t x;
    uint16_t z;
} spot;

/* Up to STRIP_LENGTH entries in a row. That many spots must be readable, however few count. */
typedef struct strip {
    uint32_t first;
    uint32_t count;
} strip;

/* Sets bit STRIP_LENGTH * i + k if it keeps entry k of strip i. `limit` is from sieve_limit. */
typedef uint64_t sieve_fn(const spot *spots, const strip *strips, uint32_t count, spot centre,
                          int32_t limit);

/* The vector sieve if it is allowed and this processor has it; otherwise the scalar one. */
sieve_fn *choose_sieve(bool allow_vectors);

/* A coordinate in fixed point, rounded down. What lies far outside the world, NaN included, gives a
 * place on its rim. */
static inline int32_t fixed_point(double coordinate)
{
    const double rim = (1 << 25) - 1;
    double above = coordinate > -rim ? coordinate : -rim;
    double within = above < rim ? above : rim;
    /* Truncation rounds down once the number is positive. */
    return (int32_t)((within + rim) * SPOTS_IN_A_BLOCK) - (int32_t)(rim * SPOTS_IN_A_BLOCK);
}

static inline spot spot_of(wk_vec3 position)
{
    return (spot){(uint16_t)fixed_point(position.x), (uint16_t)fixed_point(position.z)};
}

/* For a range in fixed point, rounded up. Rounding moves two spots apart by up to one unit along
 * each axis. */
static inline int32_t sieve_limit(int32_t reach)
{
    return (reach + 2) * (reach + 2);
}

#endif
