/* Searching one neighbour grid. The cells of a row lie side by side in memory, so a search reads
 * one run of entries for each row, or two where the table wraps. */
#include "cells.h"

#include <wildkin/server/locality.h>

enum {
    LINES_AHEAD = 4, /* of entries */
    SPOTS_AHEAD = 24,
    CROWD_SAMPLE = 24 /* entries that wk_nearby reads from one run, beyond its capacity */
};

/* A coarse cell's width in blocks, less room for rounding. */
#define VICINITY_RANGE ((double)((1 << COARSE_CELL_BITS) - 1) / SPOTS_IN_A_BLOCK)

/* The cells that a query touches. Columns and rows count from the origin and are not wrapped. */
typedef struct window {
    int32_t first_column;
    int32_t columns;
    int32_t first_row;
    int32_t last_row;
    spot centre;
    int32_t reach; /* the range in fixed point, with room for rounding */
} window;

typedef struct run {
    const grid_entry *first;
    const grid_entry *end;
} run;

static bool is_in_vicinity(const wk_grid *grid, wk_vec3 place)
{
    uint32_t x = vicinity_along(place.x, 0);
    return grid->vicinity[vicinity_along(place.z, 0)][x / CHAR_BIT] >> x % CHAR_BIT & 1;
}

/* A window never covers a cell of the table twice. One that would is centred on the query. */
static inline window open_window(const wk_grid *grid, wk_vec3 centre, double range)
{
    int32_t side = 1 << grid->side_bits;
    int32_t x = fixed_point(centre.x);
    int32_t z = fixed_point(centre.z);
    int32_t reach = fixed_point(range) + 1;
    window open = {.first_column = (x - reach) >> grid->cell_bits,
                   .first_row = (z - reach) >> grid->cell_bits,
                   .last_row = (z + reach) >> grid->cell_bits,
                   .centre = {(uint16_t)x, (uint16_t)z},
                   .reach = reach};
    open.columns = ((x + reach) >> grid->cell_bits) - open.first_column + 1;
    if (open.columns > side) {
        open.first_column = 0;
        open.columns = side;
    }
    if (open.last_row - open.first_row >= side) {
        open.first_row = (z >> grid->cell_bits) - side / 2;
        open.last_row = open.first_row + side - 1;
    }
    return open;
}

/* The window's entries in one row; gives the number of runs. */
static inline uint32_t runs_of_row(const wk_grid *grid, const window *open, int32_t row,
                                   run runs[2])
{
    const grid_entry *entries = grid->entries.items;
    const uint32_t *starts = WK_ITEMS(uint32_t, grid->starts);
    starts += wrapped(grid, row) << grid->side_bits;
    uint32_t side = 1U << grid->side_bits;
    uint32_t first = wrapped(grid, open->first_column);
    uint32_t end = first + (uint32_t)open->columns;
    runs[0] = (run){entries + starts[first], entries + starts[end < side ? end : side]};
    if (end <= side) {
        return 1;
    }
    runs[1] = (run){entries + starts[0], entries + starts[end - side]};
    return 2;
}

static inline bool is_worth_searching(const wk_grid *grid, const wk_query *query)
{
    uint32_t count = grid->entries.count;
    bool vicinity_tells = count < MANY_BODIES && query->range <= VICINITY_RANGE;
    return count > 0 && query->range >= 0 &&
           (!vicinity_tells || is_in_vicinity(grid, query->centre));
}

/* NPCs take their turns roughly in the order of x, so the next queries read on from here. */
static inline void fetch_beyond(const wk_grid *grid, uint32_t end)
{
    if (!grid->sparse && end + SPOTS_AHEAD < grid->entries.count) {
        const char *entries = (const char *)(WK_ITEMS(grid_entry, grid->entries) + end);
        for (size_t line = 0; line < LINES_AHEAD; line++) {
            wk_fetch(entries + line * WK_CACHE_LINE);
        }
        wk_fetch(WK_ITEMS(spot, grid->spots) + end + SPOTS_AHEAD);
    }
}

/* Cuts the window's runs into strips. False if they do not fit. */
static inline bool cut_strips(const wk_grid *grid, const window *open, strip *strips,
                              uint32_t *count)
{
    const grid_entry *entries = grid->entries.items;
    if (open->last_row - open->first_row >= MOST_STRIPS) {
        return false;
    }
    for (int32_t row = open->first_row; row <= open->last_row; row++) {
        run runs[2];
        uint32_t run_count = runs_of_row(grid, open, row, runs);
        for (uint32_t i = 0; i < run_count; i++) {
            uint32_t first = (uint32_t)(runs[i].first - entries);
            uint32_t left = (uint32_t)(runs[i].end - runs[i].first);
            fetch_beyond(grid, first + left);
            if (*count + left / STRIP_LENGTH >= MOST_STRIPS) {
                return false;
            }
            for (; left > STRIP_LENGTH; first += STRIP_LENGTH, left -= STRIP_LENGTH) {
                strips[(*count)++] = (strip){first, STRIP_LENGTH};
            }
            strips[(*count)++] = (strip){first, left};
        }
    }
    return true;
}

/* The bodies in range of a query that touches few. */
typedef struct handful {
    uint32_t count;
    wk_neighbour bodies[MOST_STRIPS * STRIP_LENGTH];
} handful;

/* The usual way to answer a query, with few branches to mispredict. False in a crowd, or for a long
 * range. */
static inline bool gather_handful(const wk_grid *grid, const window *open, const wk_query *query,
                                  handful *near)
{
    strip strips[MOST_STRIPS];
    uint32_t strip_count = 0;
    if (open->reach > LONGEST_SIEVED_REACH || !cut_strips(grid, open, strips, &strip_count)) {
        return false;
    }
    uint64_t kept =
        grid->sieve(grid->spots.items, strips, strip_count, open->centre, sieve_limit(open->reach));
    uint32_t count = 0;
    for (; kept; kept &= kept - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(kept);
        const grid_entry *entry = WK_ITEMS(grid_entry, grid->entries) +
                                  strips[bit / STRIP_LENGTH].first + bit % STRIP_LENGTH;
        wk_neighbour candidate = measure_neighbour(query, entry->entity, entry->position);
        bool in_range = candidate.distance_squared <= query->range * query->range;
        near->bodies[count] = candidate;
        count += in_range & (candidate.entity != query->except);
    }
    near->count = count;
    return true;
}

/* Offers them nearest first, as `accept` is dear and the first is mostly taken. */
static void take_nearest(handful *near, wk_accept_fn *accept, void *context, wk_neighbour *best)
{
    while (near->count > 0) {
        wk_neighbour *nearest = near->bodies;
        for (wk_neighbour *other = nearest + 1; other < near->bodies + near->count; other++) {
            nearest = is_nearer(other, nearest) ? other : nearest;
        }
        if (best->entity && !is_nearer(nearest, best)) {
            return;
        }
        if (!accept || accept(context, nearest)) {
            *best = *nearest;
            return;
        }
        *nearest = near->bodies[--near->count];
    }
}

/* Gives the square of the distance within which a better one may yet be found. */
static double improve_on(run entries, const wk_query *query, wk_accept_fn *accept, void *context,
                         wk_neighbour *best, double limit)
{
    for (const grid_entry *entry = entries.first; entry < entries.end; entry++) {
        wk_neighbour candidate = measure_neighbour(query, entry->entity, entry->position);
        if (candidate.distance_squared <= limit && candidate.entity != query->except &&
            (!best->entity || is_nearer(&candidate, best)) &&
            (!accept || accept(context, &candidate))) {
            *best = candidate;
            limit = candidate.distance_squared;
        }
    }
    return limit;
}

/* Rows are searched from the middle outwards, and the window closes in on the best so far. */
static void search_outwards(const wk_grid *grid, const wk_query *query, wk_accept_fn *accept,
                            void *context, wk_neighbour *best)
{
    const double rounding = 1e-6;
    double limit = best->entity ? best->distance_squared : query->range * query->range;
    window open = open_window(grid, query->centre, query->range);
    int32_t middle = cell_along(grid, query->centre.z);
    for (int32_t away = 0; middle - away >= open.first_row || middle + away <= open.last_row;
         away++) {
        double limit_before = limit;
        for (int32_t row = middle - away; row <= middle + away; row += away ? 2 * away : 1) {
            run runs[2];
            bool inside = row >= open.first_row && row <= open.last_row;
            uint32_t run_count = inside ? runs_of_row(grid, &open, row, runs) : 0;
            for (uint32_t i = 0; i < run_count; i++) {
                limit = improve_on(runs[i], query, accept, context, best, limit);
            }
        }
        if (limit < limit_before) {
            open = open_window(grid, query->centre, fmin(sqrt(limit) + rounding, query->range));
        }
    }
}

void nearest_in_grid(const wk_grid *grid, const wk_query *query, wk_accept_fn *accept,
                     void *context, wk_neighbour *best)
{
    if (!is_worth_searching(grid, query)) {
        return;
    }
    window open = open_window(grid, query->centre, query->range);
    handful near;
    if (gather_handful(grid, &open, query, &near)) {
        take_nearest(&near, accept, context, best);
    } else {
        search_outwards(grid, query, accept, context, best);
    }
}

/* Narrows a crowded run to the `size` entries on either side of the centre's place in it. */
static run sample_of(const wk_grid *grid, run crowd, int32_t row, const wk_query *query,
                     uint32_t size)
{
    const grid_entry *entries = grid->entries.items;
    const uint32_t *starts = WK_ITEMS(uint32_t, grid->starts);
    starts +=
        wrapped(grid, row) << grid->side_bits | wrapped(grid, cell_along(grid, query->centre.x));
    grid_entry centre = {query->centre, query->except};
    uint32_t low = starts[0];
    for (uint32_t high = starts[1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (comes_before(&entries[middle], &centre)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    ptrdiff_t spare = crowd.end - crowd.first - size;
    ptrdiff_t skipped = entries + low - crowd.first - size / 2;
    skipped = skipped < 0 ? 0 : skipped;
    crowd.first += skipped < spare ? skipped : spare;
    crowd.end = crowd.first + size;
    return crowd;
}

static uint32_t sample_crowd(const wk_grid *grid, const wk_query *query, wk_neighbour *found,
                             uint32_t count, uint32_t capacity)
{
    double limit = query->range * query->range;
    uint32_t sample = CROWD_SAMPLE + capacity;
    window open = open_window(grid, query->centre, query->range);
    for (int32_t row = open.first_row; row <= open.last_row; row++) {
        run runs[2];
        uint32_t run_count = runs_of_row(grid, &open, row, runs);
        for (uint32_t i = 0; i < run_count; i++) {
            run read = runs[i];
            if (read.end - read.first > sample) {
                read = sample_of(grid, read, row, query, sample);
            }
            for (const grid_entry *entry = read.first; entry < read.end; entry++) {
                wk_neighbour candidate = measure_neighbour(query, entry->entity, entry->position);
                if (candidate.distance_squared <= limit && candidate.entity != query->except) {
                    count = keep_nearest(found, count, capacity, &candidate);
                }
            }
        }
    }
    return count;
}

uint32_t nearby_in_grid(const wk_grid *grid, const wk_query *query, wk_neighbour *found,
                        uint32_t count, uint32_t capacity)
{
    if (!is_worth_searching(grid, query)) {
        return count;
    }
    window open = open_window(grid, query->centre, query->range);
    handful near;
    if (!gather_handful(grid, &open, query, &near)) {
        return sample_crowd(grid, query, found, count, capacity);
    }
    for (uint32_t i = 0; i < near.count; i++) {
        count = keep_nearest(found, count, capacity, &near.bodies[i]);
    }
    return count;
}

bool visit_grid(const wk_grid *grid, const wk_query *query, wk_accept_fn *visit, void *context)
{
    if (!is_worth_searching(grid, query)) {
        return true;
    }
    double limit = query->range * query->range;
    window open = open_window(grid, query->centre, query->range);
    for (int32_t row = open.first_row; row <= open.last_row; row++) {
        run runs[2];
        uint32_t run_count = runs_of_row(grid, &open, row, runs);
        for (uint32_t i = 0; i < run_count; i++) {
            for (const grid_entry *entry = runs[i].first; entry < runs[i].end; entry++) {
                wk_neighbour candidate = measure_neighbour(query, entry->entity, entry->position);
                if (candidate.distance_squared <= limit && candidate.entity != query->except &&
                    !visit(context, &candidate)) {
                    return false;
                }
            }
        }
    }
    return true;
}
