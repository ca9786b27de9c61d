/* What `check` found, and the three ways to print it. */
#ifndef ASSETS_TOOLS_FINDINGS_H
#define ASSETS_TOOLS_FINDINGS_H

#include "instance.h"

typedef struct role_verdict {
    const char *id;
    bool ok;
} role_verdict;

typedef struct findings {
    wk_plugin *plugin;
    wk_list problems; /* problem *: warnings and errors, in the order of their places */
    wk_list roles;    /* role_verdict */
    uint32_t files;
    uint32_t errors;
    uint32_t warnings;
    bool overflowed;
} findings;

/* Reads every file of the packs that are marked as checked. */
findings check_packs(assets_instance *self, bool portable);
void free_findings(findings *found);

void put_json_problem(wk_reply *reply, const problem *each);
void print_findings_as_text(const findings *found, bool colour);
void print_findings_as_json(const findings *found);
void print_findings_for_github(const findings *found);

#endif
