/* All simulated state: the entities and their pools. It knows nothing of plugins. */
#ifndef HOST_STORE_H
#define HOST_STORE_H

#include "pool.h"

#include <wildkin/maths.h>

/* What every entity has. */
typedef struct identity {
    wk_random random;
    wk_text label;
} identity;

typedef struct store {
    names *names;
    uint64_t seed;
    uint64_t next_number;
    uint32_t slots_used;
    wk_list free_slots;   /* uint32_t */
    wk_list pools;        /* pool *, the identities among them */
    wk_map pools_by_name; /* by the hash of the name in any case */
    shared_index index;
    pool *identities;
    wk_list order;           /* wk_entity: what the pools are being arranged by */
    uint32_t pools_arranged; /* how far that has come */
    wk_map labelled;         /* wk_entity, by the hash of its label in any case */
} store;

store *store_create(names *table, uint64_t seed);
/* Takes over pools that were read back, whatever the outcome. NULL if they contradict each other.
 */
store *store_assemble(names *table, uint64_t seed, uint64_t next_number, const wk_list *pools);
void store_destroy(store *state);

pool *store_find_pool(const store *state, const char *name);
/* Takes the pool over, and destroys any other of its name. */
void store_adopt_pool(store *state, pool *rows);
/* Destroys the pool of that name, if there is one. */
void store_drop_pool(store *state, const char *name);

wk_entity store_create_entity(store *state);
bool store_destroy_entity(store *state, wk_entity entity);
/* Zero takes the label away. The entity must exist, and no other have the label. */
void store_set_label(store *state, wk_entity entity, wk_text label);
/* By number or label; zero when there is none. */
wk_entity store_find_entity(const store *state, const char *word);

static inline identity *store_identity(const store *state, wk_entity entity)
{
    return wk_get(&state->identities->rows, entity);
}

void store_plan_order(store *state, const wk_entity *order, uint32_t count);
/* Between ticks: puts some more pools in the planned order, if any are left. */
void store_arrange_some(store *state);
void store_shuffle(store *state, uint64_t salt);
uint64_t store_hash(const store *state, uint64_t tick);

#endif
