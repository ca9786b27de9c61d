/* The problems found in packs. Each is kept once, for `check`, and logged once by a server. */
#ifndef ASSETS_PROBLEMS_H
#define ASSETS_PROBLEMS_H

#include "packs/library.h"

typedef struct problem_place {
    const pack_file *file; /* NULL for a value that stands in no file */
    uint32_t line;         /* zero for a whole pack */
    uint32_t column;
} problem_place;

/* An id that no loaded pack has, nor one like it, though the game may. */
typedef struct absent_id {
    const char *kind;
    const char *id;
} absent_id;

typedef struct problem {
    uint64_t key;        /* by content, so that it means the same in another world */
    wk_level level;      /* by what Wildkin can run */
    wk_level game_level; /* by what the game loads; never the lower */
    const char *code;
    const char *message;
    const char *summary; /* "file:line:column: message" */
    problem_place place;
    const problem_place *trail; /* the nearest reference first */
    uint32_t trail_length;
    bool relevant; /* to the packs that are being checked */
    absent_id absent;
} problem;

typedef struct problem_set {
    wk_list all; /* problem * */
    wk_map by_key;
    bool overflowed;
} problem_set;

typedef struct met_error {
    problem *problem;
    const char *key;           /* of the value at its place */
    problem_place own_step;    /* the nearest reference on the way that is in a checked file */
    const pack_file *override; /* as the file_usage had it then */
} met_error;

/* What `check` has met while reading one file. */
typedef struct file_usage {
    const pack_file *subject;
    const pack_file *override; /* the last checked file it used that changes a pack beneath */
    wk_list errors;            /* met_error, each problem once */
} file_usage;

typedef struct new_problem {
    wk_level level;
    wk_level game_level;
    const wk_json *place;
    const char *code;
    const char *message;
    bool once_in_pack; /* for a server's log; `check` counts every place */
    absent_id absent;
} new_problem;

void report(wk_reader *reader, new_problem found);
void report_problem(wk_reader *reader, wk_level level, const wk_json *place, const char *code,
                    const char *format, va_list arguments);
void report_game_problem(wk_reader *reader, wk_level in_game, wk_level here, const wk_json *place,
                         const char *code, const char *format, va_list arguments);
/* These count against no file that is being checked. */
void report_diagnostics(wk_assets *service, const diagnostic *first);

/* Tells `check` that the file at hand is built from this one, and so shares its faults. */
void note_built_from(wk_assets *service, const wk_source *source);
/* The checked file by which this one differs from what the other packs hold; NULL if none. */
const pack_file *own_change_in(const pack_file *file);
/* Tells `check` that the file at hand has looked at this one. */
void note_use(wk_assets *service, const pack_file *file);
void note_error(wk_assets *service, met_error error);

/* Its level in the pack where it stands. */
wk_level level_of(const problem *each);

/* For "found ...": such as `the number 3` or `a list`. */
const char *describe_value(wk_reader *reader, const wk_json *value);

#endif
