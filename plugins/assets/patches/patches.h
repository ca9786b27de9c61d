/* Patch files, which change another pack's file without replacing it. There are two dialects, those
 * of the mods Hytalor and Patchwork. Every value of the result still stands where it was written.
 */
#ifndef ASSETS_PATCHES_PATCHES_H
#define ASSETS_PATCHES_PATCHES_H

#include "packs/library.h"
#include "stated_limits.h"

/* The version of the game whose format is read. */
#define GAME_VERSION "0.7.2"

typedef struct patch {
    pack_file file;
    bool is_patchwork;
    uint32_t order;   /* of reading */
    uint32_t targets; /* how many files it has been found to name */
} patch;

typedef struct patch_use {
    const patch *patch;
    struct patch_use *next;
} patch_use;

/* Reads the packs' patches, and applies them to the file tables that have not met them. */
void apply_patches(loading *load);
/* Applies a file's patches again, in silence, after its text has changed. */
void patch_again(wk_plugin *plugin, library *lib, wk_arena *arena, pack_file *file);
/* The last of the file's patches that `check` reports on; NULL if none. */
const pack_file *checked_patch_of(const pack_file *file);

/* The rest is for the files of this folder. */

/* What a value that is made costs of MAX_PATCH_STEPS, beside one that is only looked at. */
enum { STEPS_OF_A_COPY = 20 };

typedef enum failure_kind {
    NO_FAILURE,
    MISFIT,    /* the target lacks what the patch needs */
    MALFORMED, /* so that it would fit no target */
    UNKNOWN    /* it may well be right, but uses what Wildkin cannot do */
} failure_kind;

/* One patch at work on a copy of one file. */
typedef struct patching {
    wk_plugin *plugin;
    library *library;
    wk_arena *arena;
    const pack_file *target;
    wk_json *root;
    failure_kind failure;
    const wk_json *place; /* of the failure */
    const char *message;
    const wk_json *idle; /* the first query that selected nothing */
} patching;

/* Keeps the first failure. Gives false, for the caller to pass on. */
WK_PRINTF(4, 5)
bool fail_patch(patching *job, failure_kind kind, const wk_json *place, const char *format, ...);
/* Counts values that are copied or looked at; false, and a failure, once there were too many. */
bool spend(patching *job, uint32_t steps);

/* The member with exactly this key; NULL when absent or not an object. */
wk_json *exact_member(const wk_json *object, const char *key);
/* Its text, or "". */
const char *text_member(const wk_json *object, const char *key);
/* Fails if the member is there and has another type, which is a bool or a number. */
void require_type(patching *job, const wk_json *object, const char *key, wk_json_type type);
/* NULL beyond the end. */
wk_json *item_at(patching *job, const wk_json *array, int64_t index);
wk_json *deep_copy(patching *job, const wk_json *value);
/* An empty object or array that stands where `place` does. */
wk_json *empty_like(patching *job, const wk_json *place, wk_json_type type);
/* These take `value` into the tree. A NULL `before` is the end. */
void insert_child(patching *job, wk_json *parent, const wk_json *before, wk_json *value);
void set_member(patching *job, wk_json *object, const char *key, wk_json *value);
/* Keeps the node's key and its place among its siblings. */
void overwrite(wk_json *node, const wk_json *value);
void remove_child(patching *job, wk_json *parent, const wk_json *child);
/* Objects merge key by key, and anything else replaces. */
void merge_objects(patching *job, wk_json *into, const wk_json *from);
bool are_equal(patching *job, const wk_json *a, const wk_json *b);
/* Whether the value has all that the matcher declares, with $Equals and $Contains. */
bool fits_matcher(patching *job, const wk_json *value, const wk_json *matcher);

/* Appends each wk_json * that the JsonPath selects in `root`. `place` is where it is written. */
bool select_by_path(patching *job, const wk_json *place, const char *path, wk_json *root,
                    wk_list *found);

typedef struct pointed {
    wk_json *parent;  /* NULL for the root, or if the way there is missing */
    wk_json *node;    /* NULL if absent */
    const char *last; /* the last token */
} pointed;

/* Follows the JSON Pointer that is the string `pointer`. */
pointed follow_pointer(patching *job, const wk_json *pointer, const wk_json *root);
/* The unpatched file at the path that is the string `path`; NULL if no pack has it. */
const wk_json *other_asset(patching *job, const wk_json *path);
/* The file in use for a path from Server/ on, if a file table reads that folder. */
pack_file *file_at_path(wk_plugin *plugin, wk_arena *arena, const library *lib, const char *path,
                        bool *is_read);

void read_patches(loading *load);
/* Adds it to the patches of each file that it names. */
void find_targets(loading *load, patch *used);
/* An error for the game if `certain`, and otherwise a warning. */
void note_bad_patch(loading *load, const patch *bad, const wk_json *place, bool certain,
                    const char *message);

void apply_hytalor(patching *job, const wk_json *root);
void apply_patchwork(patching *job, const wk_json *root);
bool condition_holds(patching *job, const wk_json *condition);

#endif
