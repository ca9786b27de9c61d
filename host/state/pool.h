/* The rows of one component. A pool describes itself, so it outlives its plugin. */
#ifndef HOST_POOL_H
#define HOST_POOL_H

#include "record.h"

#include <wildkin/store.h>

/* One index for many pools, of which an entity is in one at most. wk_get checks each row's id, so
 * it never takes another member's row for its own. */
typedef struct shared_index {
    uint32_t *row_of_slot;
    struct pool **holder_of_slot;
    uint32_t slots;
    wk_list members; /* pool * */
    wk_list others;  /* pool *: those of the store that have an index of their own */
} shared_index;

typedef struct pool {
    wk_component rows; /* first, since plugins hold a pointer to it */
    uint32_t capacity;
    shared_index *shared; /* or NULL */
    wk_arena *arena;
    struct shared_layout *owner; /* of `layout` and `defaults` */
    const char *name;
    const wk_layout *layout;
    uint64_t signature;
    void *defaults;
    struct pool *kept; /* or NULL: see kept.h */
    /* For settings: what the ini and the command line said when a plugin last read them. */
    const char *as_written;
    bool has_lists;
    bool unchecked; /* it has rows from outside, which no plugin's table has yet bounded */
} pool;

static inline uint32_t slot_of(wk_entity entity)
{
    return (uint32_t)entity & ((1U << WK_DETAIL_SLOT_BITS) - 1);
}

/* A component named "local:..." notes how this process looks at the world, and is no part of it. */
static inline bool pool_is_local(const pool *rows)
{
    return strncmp(rows->name, "local:", strlen("local:")) == 0;
}

/* See world_settings.h. */
#define SETTINGS_PREFIX "settings:"

static inline bool pool_holds_settings(const pool *rows)
{
    return strncmp(rows->name, SETTINGS_PREFIX, strlen(SETTINGS_PREFIX)) == 0;
}

/* In a list of pointers to pools; NULL if none has that name. */
pool *find_pool(const wk_list *pools, const char *name);

pool *pool_create(names *table, const char *name, const wk_layout *layout);
/* An empty pool that shares the layout of `model`, and may outlast it. */
pool *pool_create_like(const pool *model, const char *name);
/* A deep copy without the kept values, for reading in row order only. */
pool *pool_clone(const pool *rows);
void pool_destroy(pool *rows);

/* Whether `existing` can serve as it is in place of the empty pool `wanted`. */
bool pool_is_like(const pool *existing, const pool *wanted);
/* Adds to `to` migrated copies of the rows of `from` whose entities it lacks. Gives the count of
 * values that it brought within their bounds. */
uint32_t pool_migrate(names *table, const pool *from, pool *to);

/* Moves the pool from `others` to `members`, unless one of its entities is in a member already. */
void pool_share_index(pool *rows, shared_index *index);
void pool_unshare_index(pool *rows);

/* For a pool with an index of its own. */
bool pool_slot_is_taken(const pool *rows, wk_entity entity);
void *pool_attach(pool *rows, wk_entity entity);
void pool_detach(pool *rows, wk_entity entity);
void pool_shuffle(pool *rows, wk_random *random);
/* Brings the rows of these entities to the front, in this order. It passes over the absent. */
void pool_arrange(pool *rows, const wk_entity *order, uint32_t count);

/* Independent of the order of the rows, and zero when there are none. */
uint64_t pool_hash(const names *table, const pool *rows);

#endif
