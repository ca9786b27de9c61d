/* What the host does to a record of state, all by its field table. */
#ifndef HOST_RECORD_H
#define HOST_RECORD_H

#include "layout.h"
#include "names.h"

/* Gives a zeroed record its defaults. */
void record_set_defaults(names *table, const wk_layout *layout, void *record);

bool layout_has_lists(const wk_layout *layout);
void free_list(const wk_field *field, wk_list *list);
void record_free_lists(const wk_layout *layout, void *record);
/* Gives a record that was copied byte for byte lists of its own. */
void record_unshare_lists(const wk_layout *layout, void *record);

/* Appends bytes that depend on the record's meaning alone: not on padding, nor on the numbers that
 * names and slots happen to have. This and the next take layouts from layout_copy. */
void record_canonical_bytes(const names *table, const wk_layout *layout, const void *record,
                            buffer *bytes);
void canonical_value(const names *table, const wk_field *field, const void *member, buffer *bytes);

/* The field of `from` whose value carries over to `to`, or NULL. It looks first at index `guess`,
 * as most fields do not move. */
const wk_field *find_counterpart(const wk_layout *from, const wk_field *to, uint32_t guess);

/* How the records of one layout become those of another: worked out once, then run for each. */
typedef struct migration {
    const wk_layout *from;
    const wk_layout *to;
    bool lossy;        /* `to` may have no place for something: see kept.h */
    const char *build; /* a name in `to` of the form "HASH:NAME", or NULL */
    wk_migrate_fn *finish;
    struct migration_step *steps;
    uint32_t count;
} migration;

const migration *migration_plan(wk_arena *arena, const wk_layout *from, const wk_layout *to);
/* A field that is named after one build of its table, as "HASH:NAME", goes with that build. */
bool is_obsolete(const migration *plan, const char *name);
/* `record` has its defaults, and gets copies of the old one's lists. */
void migration_run(const migration *plan, names *table, const void *old_record, void *record);

#endif
