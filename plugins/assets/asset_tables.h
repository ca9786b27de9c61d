/* The assets of every kind: found by id, read on first use, and then shared. */
#ifndef ASSETS_ASSET_TABLES_H
#define ASSETS_ASSET_TABLES_H

#include "problems.h"
#include "stated_limits.h"

/* Why a reading was given up: a cycle, or a limit. */
typedef struct abort_reason {
    const char *code; /* NULL when there is none */
    const char *message;
    wk_json place;
} abort_reason;

typedef enum asset_progress { ASSET_UNREAD, ASSET_READING, ASSET_READ } asset_progress;

typedef struct asset {
    pack_file *file;
    asset_progress progress; /* once it is ASSET_READ, any thread may use the rest unlocked */
    const void *data;        /* NULL when it is broken */
    const char *first_error;
    const abort_reason *failure;
    problem *error;            /* for `check`: the first, by the game's rules too */
    const pack_file *override; /* likewise: as in its file_usage */
    uint32_t height;           /* of the deepest chain of assets that starts here */
} asset;

/* The assets of one kind. Its shape is fixed in ready. */
typedef struct asset_table {
    const wk_entry *entry;
    const wk_asset_kind *kind;
    const file_table *file_table; /* NULL for a kind without a folder */
    asset *assets;                /* in the file table's order */
    wk_map by_name;
    uint32_t searches; /* for the ids nearest to missing ones */
} asset_table;

/* The assets that are being read, each inside the last. A cycle or a limit abandons all of them and
 * is charged to the outermost alone, so an asset's fate never depends on which was used first. */
typedef struct nesting {
    const asset *stack[MAX_ASSET_DEPTH]; /* NULL for one that is written inline */
    uint32_t depth;
    uint32_t deepest;
    size_t inherited_bytes; /* by the innermost file and what is inline in it */
    abort_reason failure;
} nesting;

/* asset_tables.c */
void fill_asset_tables(wk_assets *service, loading *load);
void free_asset_tables(wk_assets *service);
/* NULL for a kind that is NULL, or was added after ready. */
asset_table *table_of(wk_assets *service, const wk_entry *kind);
const wk_json *get_asset_file(wk_assets *service, const wk_entry *kind, const char *id);
const char *get_asset_id(wk_assets *service, const wk_entry *kind, uint32_t index);
/* Parses the file if need be, and reports what there is to say about its text. */
const wk_json *parsed_root(wk_assets *service, pack_file *file);
/* Reports an id that the table lacks, and what is done `instead`; NULL makes that an error. */
void report_missing_asset(wk_reader *reader, asset_table *from, const wk_json *id,
                          const char *instead);

/* first_use.c */
const void *get_asset(wk_assets *service, const wk_entry *kind, wk_name id);
/* Reads a file that another hides, for its problems alone. */
void read_hidden_file(wk_assets *service, asset_table *from, pack_file *file);
/* Reads a WK_ASSET value. `quiet` is for a default, which nobody can be blamed for. */
void read_asset_ref(wk_reader *reader, const wk_field *field, const wk_json *value, bool quiet,
                    wk_asset_ref *ref);
/* While an asset is being read: gives up on it, and on all those that led to it. */
void abandon(wk_assets *service, const wk_json *place, const char *code, const char *message);

/* parent.c, while an asset is being read: the object with its chain of parents merged in; NULL,
 * with an error, if that cannot be. */
const wk_json *inherit(wk_reader *reader, asset_table *from, const wk_json *object);

#endif
