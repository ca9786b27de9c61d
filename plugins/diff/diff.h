/* What the files of the `diff` plugin share. */
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include <support/containers.h>
#include <wildkin/assets/workspace.h>
#include <wildkin/instruction/outline.h>
#include <wildkin/npc.h>
#include <wildkin/probe.h>
#include <wildkin/scenario.h>

enum { OLD, NEW, SIDES };

typedef struct diff_plugin {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_workspace *workspace;
    wk_instructions *instructions;
    wk_outlines *outlines;
    wk_world *world;
    wk_npcs *npcs;
    wk_probes *probes;
    wk_scenarios *scenarios;
    struct timeline *timeline; /* in a guest, while it is being recorded */
} diff_plugin;

/* Where a value stands. The path is from its pack's root. */
typedef struct spot {
    const char *id; /* of the file; NULL for a value that is not there */
    const char *file;
    const char *pack;
    uint32_t line;
    uint32_t column;
} spot;

/* One value that differs: as written in a file, or as resolved in a role. */
typedef struct change {
    const char *path;
    const char *texts[SIDES]; /* as JSON; NULL where it is absent */
    spot spots[SIDES];
    const struct change *cause; /* of a resolved value: the edit that led to it, or itself */
    const char *kind;           /* of an edit: that of its file */
    const char *id;  /* likewise; a patch that stands in another file has that of its target */
    bool is_checked; /* likewise: its file lies in one of the two packs */
} change;

static inline const spot *spot_of(const change *each)
{
    return &each->spots[each->spots[NEW].id ? NEW : OLD];
}

/* The first moment at which the two sides did not do the same. */
typedef struct parting {
    const char *encounter;
    const char *role;
    uint64_t tick;
    const char *texts[SIDES];
} parting;

typedef struct role_diff {
    wk_arena *arena;
    const char *id;
    bool present[SIDES];
    bool passes_check[SIDES];
    const char *verdict; /* "added", "changed" and so on; NULL while it is the same */
    const char *problem; /* why it is broken, or was */
    wk_list values;      /* of change */
    wk_list partings;
    wk_list files; /* of const char *: the ids of the role files that it is made from */
} role_diff;

typedef struct scenario_diff {
    const char *name;
    const char *failures[SIDES]; /* NULL where it passes */
} scenario_diff;

typedef struct comparison {
    wk_plugin *plugin;
    const char *packs[SIDES];
    bool shares_base; /* so whatever differs beneath is the doing of the two packs */
    wk_list settings[SIDES];
    wk_host *guests[SIDES];

    wk_list edits;       /* of change *, in the order of their files */
    wk_map edit_by_spot; /* for every value in an edit */
    wk_map assets;       /* see edits.c */
    bool edits_fallback; /* which any role may use without naming it */
    wk_list roles;       /* of role_diff, by id */
    wk_list scenarios;   /* of scenario_diff: those whose result differs */
} comparison;

diff_plugin *instance_in(const comparison *job, wk_host *guest);
/* Resets the guest if it has ticked. */
void clear_world(const comparison *job, wk_host *guest);

static inline role_diff *role_at(const comparison *job, uint32_t index)
{
    return &WK_ITEMS(role_diff, job->roles)[index];
}

/* values.c */
typedef void difference_fn(void *context, const char *path, const wk_json *old, const wk_json *new);
/* Visits the smallest values that differ. Either may be NULL, for one that came or went. */
void compare_values(const wk_json *old, const wk_json *new, difference_fn *visit, void *context);
change describe_change(wk_arena *arena, const char *path, const wk_json *old, const wk_json *new);

/* edits.c */
void find_edits(comparison *job);
/* Whether the value names an asset that is edited, or one that names such an asset, and so on. */
bool leads_to_edit(comparison *job, const wk_json *value);
/* Whether the edit is in an asset that is no role, and concerns the packs that are compared. */
bool is_asset_edit(const comparison *job, const change *edit);
void find_causes(const comparison *job, role_diff *role);

/* roles.c */
void compare_roles(comparison *job);

/* behaviour.c */
void add_recording(wk_plugin *plugin);
/* On the thread that has the two worlds. */
void compare_encounters(const comparison *job, wk_host *const *worlds, role_diff *role);
void compare_scenarios(comparison *job);

/* report.c. Gives whether anything differs. */
bool print_comparison(const comparison *job, const char *format);

#endif
