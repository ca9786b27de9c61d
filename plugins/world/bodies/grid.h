/* A neighbour grid: a snapshot of some bodies, sorted into square cells.
 *
 * The table of cells wraps round, so it serves an endless world; bodies from far away that share a
 * cell fail the distance test. Its shape follows from the number of bodies, and each cell is sorted
 * by x and then by id, so every order here is decided by simulated state alone. */
#ifndef WORLD_GRID_H
#define WORLD_GRID_H

#include "sieve.h"

#include <limits.h>

enum { VICINITY_SIDE = 128 };

typedef struct grid_entry {
    wk_vec3 position;
    wk_entity entity;
} grid_entry;

struct wk_grid {
    wk_list entries; /* of grid_entry, cell by cell */
    wk_list spots;   /* of spot: one for each entry, then a strip of padding */
    wk_list starts;  /* of uint32_t: each cell's first entry, then the number of entries */
    wk_list staged;  /* of grid_entry, in any order: the bodies of the next build */
    bool sparse;     /* it holds a chosen few of the bodies */
    sieve_fn *sieve;
    int32_t cell_bits; /* of a cell's width in fixed point */
    int32_t side_bits;
    struct wk_grid *next;
    /* While it has few bodies: a bit for each coarse cell that holds or adjoins one. */
    uint8_t vicinity[VICINITY_SIDE][VICINITY_SIDE / CHAR_BIT];
};

static inline void stage_body(wk_plugin *plugin, wk_grid *grid, wk_entity entity, wk_vec3 position)
{
    wk_list *staged = &grid->staged;
    if (staged->count < staged->capacity) {
        staged->count++;
    } else {
        wk_list_push(plugin, staged, sizeof(grid_entry));
    }
    WK_ITEMS(grid_entry, *staged)[staged->count - 1] = (grid_entry){position, entity};
}

/* Replaces the grid's bodies with those staged. */
void build_grid(wk_plugin *plugin, wk_grid *grid);
void free_grid(wk_plugin *plugin, wk_grid *grid);

/* Improves on `best`, whose entity is zero while there is none. `accept` may be NULL. */
void nearest_in_grid(const wk_grid *grid, const wk_query *query, wk_accept_fn *accept,
                     void *context, wk_neighbour *best);

/* Adds to the `count` neighbours that `found` holds, and gives the new count. */
uint32_t nearby_in_grid(const wk_grid *grid, const wk_query *query, wk_neighbour *found,
                        uint32_t count, uint32_t capacity);

/* False if `visit` was. */
bool visit_grid(const wk_grid *grid, const wk_query *query, wk_accept_fn *visit, void *context);

static inline wk_neighbour measure_neighbour(const wk_query *query, wk_entity entity,
                                             wk_vec3 position)
{
    wk_vec3 offset = wk_sub(position, query->centre);
    return (wk_neighbour){entity, offset, wk_dot(offset, offset)};
}

static inline bool is_nearer(const wk_neighbour *a, const wk_neighbour *b)
{
    return a->distance_squared < b->distance_squared ||
           (a->distance_squared == b->distance_squared && a->entity < b->entity);
}

/* Inserts into a list that is kept nearest first, and gives its new count. */
static inline uint32_t keep_nearest(wk_neighbour *found, uint32_t count, uint32_t capacity,
                                    const wk_neighbour *candidate)
{
    uint32_t place = count;
    for (; place > 0 && is_nearer(candidate, &found[place - 1]); place--) {
        if (place < capacity) {
            found[place] = found[place - 1];
        }
    }
    if (place < capacity) {
        found[place] = *candidate;
    }
    return count < capacity ? count + 1 : count;
}

#endif
