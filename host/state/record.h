/* What the host does to a record of state, all by its field table. */
#ifndef HOST_RECORD_H
#define HOST_RECORD_H

#include "layout.h"
#include "names.h"

/* Gives a zeroed record its defaults. */
void record_set_defaults(names *table, const wk_layout *layout, void *record);

bool layout_has_lists(const wk_layout *layout);
void record_free_lists(const wk_layout *layout, void *record);
/* Gives a record that was copied byte for byte lists of its own. */
void record_unshare_lists(const wk_layout *layout, void *record);

/* Appends bytes that depend on the record's meaning alone: not on padding, nor on the numbers that
 * names and slots happen to have. This and the next take layouts from layout_copy. */
void record_canonical_bytes(const names *table, const wk_layout *layout, const void *record,
                            buffer *bytes);

/* How the records of one layout become those of another: worked out once, then run for each. */
typedef struct migration migration;
const migration *migration_plan(wk_arena *arena, const wk_layout *from, const wk_layout *to);
/* `record` has its defaults, and gets copies of the old one's lists. */
void migration_run(const migration *plan, names *table, const void *old_record, void *record);

#endif
