/* The problems found in packs. Each is kept once, for `check`, and logged once by a server. */
#ifndef ASSETS_PROBLEMS_H
#define ASSETS_PROBLEMS_H

#include "packs/library.h"

typedef struct problem_place {
    const pack_file *file; /* NULL for a value that stands in no file */
    uint32_t line;         /* zero for a whole pack */
    uint32_t column;
} problem_place;

typedef struct problem {
    wk_level level;
    const char *code;
    const char *message;
    const char *summary; /* "file:line:column: message" */
    problem_place place;
    const problem_place *trail; /* the nearest reference first */
    uint32_t trail_length;
    bool relevant; /* to the packs that are being checked */
} problem;

typedef struct problem_set {
    wk_list all; /* problem * */
    wk_map by_key;
    bool overflowed;
} problem_set;

void report_problem(wk_reader *reader, wk_level level, const wk_json *place, const char *code,
                    const char *format, va_list arguments);

/* Like wk_problem, for what is told once for each pack, wherever in it it comes up again. */
void report_once(wk_reader *reader, const wk_json *place, const char *code, const char *message);

void report_diagnostics(wk_assets *service, const diagnostic *first);

/* For "found ...": such as `the number 3` or `a list`. */
const char *describe_value(wk_reader *reader, const wk_json *value);

#endif
