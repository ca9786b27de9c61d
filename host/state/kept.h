/* Kept values: what a record held that its present table has no place for. They wait in a pool
 * beside the component's own, go wherever its rows go, and return with a table that fits them. */
#ifndef HOST_KEPT_H
#define HOST_KEPT_H

#include "pool.h"

/* In snapshots and parcels, a component's kept values have its name after this. */
#define KEPT_PREFIX "kept:"

/* Migrates one row of `from` to the entity's row of `to`, with its kept values. Rows from outside
 * are brought within their bounds, and the count of values that this changed is given. */
uint32_t migrate_row(names *table, const migration *plan, const pool *from, uint32_t row, pool *to,
                     wk_entity entity);

/* `pools` were decoded. Takes those of kept values out, and gives each to its component. */
void attach_kept_pools(names *table, wk_list *pools);

#endif
