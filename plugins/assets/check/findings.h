/* What `check` found, and the three ways to print it. */
#ifndef ASSETS_CHECK_FINDINGS_H
#define ASSETS_CHECK_FINDINGS_H

#include "instance.h"

typedef struct role_verdict {
    const char *id;
    bool ok;
} role_verdict;

/* A warning or an error. */
typedef struct finding {
    problem problem;         /* with the level that it has here */
    bool game_only;          /* it is an error for the game's sake alone */
    uint32_t count;          /* of the places with this cause */
    struct finding *alike;   /* the next of those */
    uint32_t broken_beneath; /* how many roles of other packs it breaks */
    const char *first_broken;
} finding;

typedef struct findings {
    wk_plugin *plugin;
    wk_list all;   /* finding *, in the order of their places */
    wk_list roles; /* role_verdict */
    uint32_t files;
    uint32_t errors;
    uint32_t warnings;
    uint32_t left_out; /* by a baseline, or as silenced */
    bool overflowed;
    bool has_game;
} findings;

static inline finding *finding_at(const findings *found, uint32_t index)
{
    return WK_ITEMS(finding *, found->all)[index];
}

/* findings.c */
finding *add_finding(findings *found, const problem *from, wk_level level);
void sort_findings(findings *found);
/* Keeps those for which `keep` is true, and counts the errors and warnings anew. */
void filter_findings(findings *found, bool (*keep)(void *context, finding *each), void *context);
bool is_among_codes(wk_plugin *plugin, const wk_list *codes, const char *code);
void silence_findings(findings *found, const wk_list *codes);
/* Makes one finding of those that have one cause. */
void group_findings(findings *found);
void free_findings(findings *found);

/* printing.c */
const char *message_of(wk_plugin *plugin, const finding *each);
void print_finding_as_text(wk_plugin *plugin, const finding *found, bool colour);
void put_annotation(wk_plugin *plugin, const finding *found);
void put_finding_keys(wk_plugin *plugin, wk_reply *reply, const finding *found);
void put_json_finding(wk_plugin *plugin, wk_reply *reply, const finding *each);
void print_findings_as_text(const findings *found, bool colour);
void print_findings_as_json(const findings *found);
void print_findings_for_github(const findings *found);

#endif
